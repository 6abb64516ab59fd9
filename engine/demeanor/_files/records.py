"""Files of records: batches, contracts, histories, agents' profiles, and turns as JSON or CSV."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

from demeanor._contract import Contract, Rules, read_rules
from demeanor._errors import InputError, shown, suggest
from demeanor._files.csv_ import HEADER_WITHIN, csv_records, find_header
from demeanor._files.json_ import json_values, parse_json, syntax_hint
from demeanor._files.spelling import conformed, respelled, tidy
from demeanor._files.text import Source, located, name_of, read_lines, read_text
from demeanor._messages import MOST_MESSAGES, refuse_oversize, spoken, spoken_message, text_of
from demeanor._policy.schemas import schema

Record = dict[str, Any]

LABEL_FIELDS = ("posture", "label", "accept", "expected")

_TEXT_FIELDS = ("text", "turn", "message")
_JSON_FIELDS = ("history", "preferences")
_ID_FIELDS = ("user", "agent", "source_agent", "profile")
_LINE_FIELDS = ("text", *_JSON_FIELDS, *_ID_FIELDS, "reply", "rewrite", "contract", "rules")
_TURN_FIELDS = (*_TEXT_FIELDS, *_JSON_FIELDS, *_ID_FIELDS, *LABEL_FIELDS)
_JSON_START = re.compile(r'\s*(?:\{|\[\s*[][{"])')  # not a title such as [Draft]


def read_batch(source: Source) -> Iterator[tuple[int, Record | InputError]]:
    """Each line that is not blank, by number, as it arrives: its record, or what is wrong with it."""
    for number, line in read_lines(source):
        try:
            yield number, line if isinstance(line, InputError) else _batch_line(line, f"line {number}")
        except InputError as error:
            yield number, error


def _batch_line(line: str, place: str) -> Record:
    if not line.lstrip().startswith("{"):
        hint = syntax_hint(line, 0) or "; a batch has one whole object on each line"
        raise InputError(f"{place} must be a JSON object, not {shown(line)}{hint}")
    value = parse_json(line, place, unique_keys=True)
    with located(place):
        return _line(value)


def _line(value: Record) -> Record:
    refuse_oversize(respelled(value, _LINE_FIELDS))  # before the work on each message
    line: Record = conformed(value, _line_schema())
    return line | {field: line[field].strip() for field in _ID_FIELDS if isinstance(line.get(field), str)}


@cache
def _line_schema() -> dict[str, Any]:
    fields = {**schema("case")["properties"], "contract": schema("contract")}
    return {"properties": {field: fields.get(field, {}) for field in _LINE_FIELDS}}


def given_rules(rules: object, known: Collection[str]) -> Rules:
    """Rules that somebody wrote by hand, in place of a contract's."""
    result = respelled(read_rules(rules), known)
    settings = schema("case")["properties"]["rules"]["additionalProperties"]["properties"]
    for rule, given in result.items():
        if unknown := sorted(given.keys() - settings.keys()):
            raise InputError(f"rule {shown(rule)} has no setting {shown(unknown[0])}; {suggest(unknown[0], settings)}")
    return result


def read_contract(source: Source) -> Record:
    values = [value for _, value in json_values(read_text(source), name_of(source))]
    with located(name_of(source)):
        if len(values) != 1:
            raise InputError(f"it must have one contract, as `demeanor score` prints, not {len(values)}")
        return Contract.from_dict(conformed(values[0], schema("contract"))).to_dict()


def read_history(source: Source) -> list[Record]:
    messages = []
    for place, item in _items(read_text(source), name_of(source), "messages", "history"):
        with located(place):
            messages.append(conformed(item, schema("case")["properties"]["history"]["items"]))
            spoken_message(messages[-1], "message")
            if len(messages) > MOST_MESSAGES:
                raise InputError(f"the history is over the limit of {MOST_MESSAGES:,} messages")
    return messages


def read_objects(source: Source, key: str) -> list[Record]:
    """Objects whose keys are all in lower case."""
    objects = []
    for place, item in _items(read_text(source), name_of(source), key):
        with located(place):
            objects.append(respelled(item, {*map(tidy, item)}))
    return objects


def read_turns(source: Source) -> list[tuple[str, Record]]:
    return turns_from(read_text(source), name_of(source))


def turns_from(text: str, name: str) -> list[tuple[str, Record]]:
    """Batch lines that may have a label, each with its place for messages."""
    turns = []
    is_json = not text.strip() or _JSON_START.match(text)
    for place, item in _items(text, name, "turns") if is_json else _rows(text, name):
        with located(place):
            record = respelled(item, _TURN_FIELDS)
            turn = _line({**record, "text": one_of(record, _TEXT_FIELDS)})
            if turn["text"] is None:
                raise InputError("`text` is missing")
            text_of(turn["text"])
            spoken(turn.get("history"))
        turns.append((place, turn))
    if not turns:
        raise InputError(f"{name} has no turns")
    return turns


def one_of(record: Mapping[str, Any], names: Sequence[str]) -> Any:
    """A field that goes by several names, of which the first is its own."""
    present = [name for name in names if name in record]
    if len(present) > 1 and names[0] not in present:
        raise InputError(f"both `{present[0]}` and `{present[1]}` could be the {names[0]}; name one `{names[0]}`")
    return record[present[0]] if present else None


def _items(text: str, name: str, *keys: str) -> Iterator[tuple[str, Record]]:
    """From a JSON array, an object that has one under one of the keys, or an object on each line."""
    values = json_values(text, name)
    first = list(islice(values, 2))
    items: Iterable[tuple[str, Any]] = chain(first, values)
    if len(first) == 1:
        whole = first[0][1]
        if isinstance(whole, dict):
            whole = next((value for key, value in whole.items() if tidy(key) in keys), whole)
        if isinstance(whole, list):
            items = ((f"{name}, item {number}", item) for number, item in enumerate(whole, 1))
    for place, item in items:
        if not isinstance(item, dict):
            raise InputError(f"{place} must be a JSON object, not {shown(item)}")
        yield place, item


def _rows(text: str, name: str) -> Iterator[tuple[str, Record]]:
    """An empty cell is null, and a list or an object is written as JSON."""
    header = None if text.lstrip().startswith("```") else find_header(text, _TEXT_FIELDS, _TURN_FIELDS)
    if header is None:
        raise InputError(
            f"{name} is neither JSON Lines nor CSV with a `text` column in its first {HEADER_WITHIN} lines"
            + syntax_hint(text.lstrip(), 0)
        )
    for place, cells in csv_records(text, name, header, _TURN_FIELDS):
        record: Record = {column: cell or None for column, cell in cells.items()}
        for column in _JSON_FIELDS:
            if record.get(column):
                record[column] = parse_json(cells[column], f"{place}: {column}", unique_keys=True)
        yield place, record
