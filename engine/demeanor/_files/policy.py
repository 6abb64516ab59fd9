"""Policy rows as YAML. Each table nests by its key columns, and a column at its default is left out.

posture_target: {supportive: {warmth: 0.9}}       one value column: just the value
signal_phrase: {grief: [passed away]}             only keys: a list
signal: {grief: {heavy: 1, carry: 0.9}}           several columns: a mapping
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.spelling import conformed, respelled, spelled, tidy
from demeanor._files.text import Source, located, name_of
from demeanor._files.yaml_ import Map, dump_yaml, packaged_texts, parse_yaml, yaml_texts
from demeanor._policy.rows import Row, Rows, make_row
from demeanor._policy.schemas import schema
from demeanor._policy.tables import REQUIRED, TABLES, Table, table_named

_JSON_TABLES = {name for name, table in TABLES.items() if any(each.type == "json" for each in table.values)}


def default_rows() -> Rows:
    return rows_from(packaged_texts("demeanor.policies"))


def read_rows(source: Source) -> Rows:
    """One file, or every YAML file under a folder."""
    rows = rows_from(yaml_texts(source))
    if not rows:
        raise InputError(f"{name_of(source)} has no policy tables; `demeanor policy export` shows the format")
    return rows


def rows_from(documents: Iterable[tuple[str, str]]) -> Rows:
    """Only the tables that the documents name."""
    rows: Rows = {}
    for name, text in documents:
        document = parse_yaml(text, name, _JSON_TABLES) or Map(1)
        if not isinstance(document, Map):
            raise InputError(f"{name} must map table names to rows; `demeanor policy export` shows the format")
        for key, node in document.items():
            with located(f"{name}, line {document.lines[key]}"):
                table = table_named(tidy(key))
            rows.setdefault(table.name, []).extend(_rows(table, node, {}, name, document.lines[key]))
    return rows


def with_known_names(tables: Rows, rows: Rows) -> Rows:
    """The tables of a file, with each reference spelled as the file or the present rows spell what it names."""
    keys = {name: {str(row.get("key")) for row in (*tables.get(name, ()), *rows.get(name, ()))} for name in TABLES}

    def resolved(table: Table, row: Row) -> Row:
        references = (each for each in table.columns.values() if each.refers)
        return row | {each.name: spelled(row[each.name], keys[str(each.refers)]) for each in references}

    return {name: [resolved(TABLES[name], row) for row in given] for name, given in tables.items()}


def _rows(table: Table, node: Any, known: Row, name: str, line: int) -> Iterator[Row]:
    """`known` has the key columns that the nesting above has given."""
    left = table.key_names[len(known) :]
    if not left:
        bare = node is not None and (table.name in _JSON_TABLES or not isinstance(node, Map))
        given = {table.values[0].name: node} if bare and len(table.values) == 1 else node
        yield _row(table, known, {} if given is None else given, f"{name}, line {line}")
    elif isinstance(node, Map):
        for key, child in node.items():
            yield from _rows(table, child, {**known, left[0]: key}, name, node.lines[key])
    elif isinstance(node, list):
        for item in node:
            given, at = (item, item.line) if isinstance(item, Map) else ({left[0]: item}, line)
            yield _row(table, known, given, f"{name}, line {at}")
    elif node is not None:
        raise InputError(f"{name}, line {line}: {table.name} needs a list or a mapping here, not {shown(node)}")


def _row(table: Table, known: Row, given: Any, place: str) -> Row:
    if not isinstance(given, Mapping):
        hint = f"name one of {', '.join(each.name for each in table.values)}" if table.values else "use a list"
        raise InputError(f"{place}: {table.name} has no one column for the value {shown(given)}; {hint}")
    try:
        row = make_row(table, {**known, **respelled(given, table.columns)})
        row |= {each.name: spelled(row[each.name], each.choices) for each in table.columns.values() if each.choices}
        if table.name == "brain_config":
            row["value"] = conformed(row["value"], schema("config")["$defs"].get(str(row["key"]), {}))
        elif table.name == "regression_case":
            row["body"] = conformed(row["body"], schema("case"))
    except InputError as error:
        hint = "; text with `: ` in it needs quotes" if len(given) == 1 and " " in next(iter(given)).strip() else ""
        raise InputError(f"{place}: {error}{hint}") from error
    return row


def to_yaml(rows: Mapping[str, list[Row]]) -> str:
    return dump_yaml({name: _nested(TABLES[name], each, 0) for name, each in rows.items()})


def _nested(table: Table, rows: list[Row], depth: int) -> Any:
    key = table.key_names[depth]
    if depth < len(table.key) - 1:
        groups: dict[str, list[Row]] = {}
        for row in rows:
            groups.setdefault(row[key], []).append(row)
        return {name: _nested(table, group, depth + 1) for name, group in groups.items()}
    if len(table.values) == 1 and table.values[0].default is REQUIRED:
        return {row[key]: row[table.values[0].name] for row in rows}
    settings = [{each.name: row[each.name] for each in table.values if row[each.name] != each.default} for row in rows]
    if depth:
        return [{key: row[key], **values} if values else row[key] for row, values in zip(rows, settings, strict=True)]
    return {row[key]: values for row, values in zip(rows, settings, strict=True)}
