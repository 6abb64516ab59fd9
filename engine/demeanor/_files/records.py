"""Files of turns: a history, or labelled turns as JSON Lines, a JSON array or CSV."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.json_ import lines_in, parse_json, tidy_keys
from demeanor._files.text import LARGEST_FILE, Source, name_of, read_text

Record = dict[str, Any]

_TEXT_COLUMNS = ("text", "turn", "message")
_JSON_COLUMNS = ("history", "preferences")
_JSON_START = re.compile(r"\s*(?:(?:#|//).*\n\s*)?[{[]")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20


def read_history(source: Source) -> list[Record]:
    return read_objects(source, "messages", "history")


def read_objects(source: Source, *keys: str) -> list[Record]:
    """A JSON array, an object that has one under one of the keys, or an object on each line."""
    text, name = read_text(source), name_of(source)
    try:
        value = parse_json(text, name) if text.strip() else []
    except InputError:
        lines = [record for _, record in lines_in(text.encode(), name)]
        if not lines or not isinstance(lines[0], dict):
            raise
        value = [record for _, record in _json_records(text, name)]
    if isinstance(value, dict):
        value = tidy_keys(value)
        value = next((value[key] for key in keys if key in value), [value])
    if not isinstance(value, list):
        raise InputError(f"{name} must hold a list of {keys[0]}, not {shown(value)}")
    return [tidy_keys(each) if isinstance(each, dict) else each for each in value]


def read_turns(source: Source) -> list[tuple[str, Record]]:
    """Each record has `text`, and comes with its place for messages."""
    return turns_from(read_text(source), name_of(source))


def turns_from(text: str, name: str) -> list[tuple[str, Record]]:
    if text.lstrip().startswith("```"):
        raise InputError(f"{name} begins with a Markdown fence; remove it")
    is_json = not text.strip() or _JSON_START.match(text)
    turns = []
    for place, record in _json_records(text, name) if is_json else _csv_records(text, name):
        column = next((column for column in _TEXT_COLUMNS if column in record), None)
        if column is None:
            raise InputError(f"{place} has no `text`")
        turns.append((place, {**record, "text": record[column]}))
    if not any(record["text"] for _, record in turns):
        raise InputError(f"{name} has no turns")
    return turns


def _json_records(text: str, name: str) -> Iterator[tuple[str, Record]]:
    if text.lstrip().startswith("["):
        for number, item in enumerate(parse_json(text, name), 1):
            if not isinstance(item, dict):
                raise InputError(f"{name}, item {number} must be an object, not {shown(item)}")
            yield f"{name}, item {number}", tidy_keys(item)
        return
    for number, record in lines_in(text.encode(), name):
        if isinstance(record, InputError):
            raise InputError(f"{name}, {record}")
        yield f"{name}, line {number}", record


def _csv_records(text: str, name: str) -> Iterator[tuple[str, Record]]:
    csv.field_size_limit(LARGEST_FILE)
    lines = io.StringIO(text.rstrip("\x1a"), newline="").readlines()
    start, delimiter, header = _header(lines, name)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"{name}, line {start + 1}"
    try:
        for cells in reader:
            cells = [cell.strip().replace("\r\n", "\n") for cell in cells]
            if any(cells[len(header) :]):
                raise InputError(f"{place} has more cells than the header; quote text that has {delimiter!r} in it")
            if any(cells) and [cell.lower() for cell in cells] != header:
                yield place, _from_cells(dict(zip(header, cells, strict=False)), place)
            place = f"{name}, line {start + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{place} is not valid CSV: {error}") from error


def _from_cells(cells: dict[str, str], place: str) -> Record:
    """An empty cell is an absent field, unless it is the turn. A list or an object is written as JSON."""
    return {
        column: parse_json(cell, f"{place}: {column}") if column in _JSON_COLUMNS else cell
        for column, cell in cells.items()
        if column and (cell or column in _TEXT_COLUMNS)
    }


def _header(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """The first line that names a text column: a title or blank rows may stand above it."""
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        options = [(next(csv.reader([line], delimiter=mark, skipinitialspace=True), []), mark) for mark in _DELIMITERS]
        cells, delimiter = max(options, key=lambda option: len(option[0]))
        header = [cell.strip().lower() for cell in cells]
        if any(column in header for column in _TEXT_COLUMNS):
            if repeated := [column for column in header if column and header.count(column) > 1]:
                raise InputError(f"{name}, line {index + 1}: the column {shown(repeated[0])} appears twice")
            return index + 1, delimiter, header
    raise InputError(f"{name} is neither JSON Lines nor CSV with a `text` column in its first {_HEADER_WITHIN} lines")
