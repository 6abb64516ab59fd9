"""CSV as spreadsheets save it: any usual separator, a title above the header, and blank rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from demeanor._errors import InputError, shown
from demeanor._files.spelling import tidy
from demeanor._messages import LONGEST_TEXT

HEADER_WITHIN = 50

_LONGEST_HEADER = 100_000
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)', re.IGNORECASE)  # Excel's own first line


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


def find_header(text: str, needed: Collection[str], known: Collection[str]) -> Header | None:
    """Of the lines with a needed column, the first that has the most known ones: a title may have such a word too."""
    declared = _DECLARED.match(text)
    candidates = (
        Header(number, separator, [tidy(cell) for cell in cells])
        for number, line in enumerate(islice(io.StringIO(text, newline=None), HEADER_WITHIN), 1)
        if len(line) <= _LONGEST_HEADER
        for separator in (declared[1] if declared and declared[1] in _SEPARATORS else _SEPARATORS)
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
    )
    headers = (header for header in candidates if {*header.columns} & {*needed})
    return max(headers, key=lambda header: len({*header.columns} & {*known}), default=None)


def csv_records(text: str, name: str, header: Header, known: Collection[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The known columns of each row below the header, with its place. Blank rows and repeated headers are skipped."""
    columns = header.columns[: max(index for index, column in enumerate(header.columns, 1) if column)]
    if repeated := [column for column in known if columns.count(column) > 1]:
        raise InputError(f"{name}, line {header.line}: the column {shown(repeated[0])} appears twice")
    for place, cells in _rows(text, name, header):
        if any(cells[len(columns) :]):
            raise InputError(f"{place} has more cells than the header; quote text that has {header.separator!r} in it")
        if [tidy(cell) for cell in cells[: len(columns)]] != columns:
            cells += [""] * (len(columns) - len(cells))
            yield place, {column: cell for column, cell in zip(columns, cells, strict=False) if column in known}


def _rows(text: str, name: str, header: Header) -> Iterator[tuple[str, list[str]]]:
    # A strict reader finds unclosed quotes, but also refuses spaces after a closing one.
    lines = io.StringIO(re.sub(rf'" +(?=[{header.separator}\r\n]|\Z)', '"', text), newline=None)
    csv.field_size_limit(max(LONGEST_TEXT, csv.field_size_limit()))
    body = islice(lines, header.line, None)
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True, strict=True)
    done = header.line
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield f"{name}, line {done + 1}", [cell.strip() for cell in cells]
            done = header.line + reader.line_num
    except csv.Error as error:
        hint = 'close each quoted cell, and write a quote inside it as ""'
        raise InputError(f"{name}, line {done + 1} is not valid CSV: {error}; {hint}") from error
