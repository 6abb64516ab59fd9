"""Policy rows as YAML. Each table nests by its key columns, and a column at its default is left out.

posture_target: {supportive: {warmth: 0.9}}       one value column: just the value
signal_phrase: {grief: [passed away]}             only keys: a list
signal: {grief: {heavy: 1, carry: 0.9}}           several columns: a mapping
"""

from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.json_ import tidy_keys
from demeanor._files.text import Source, name_of, read_text
from demeanor._files.yaml_ import dump_yaml, parse_yaml
from demeanor._policy.rows import Row, Rows, make_row
from demeanor._policy.tables import REQUIRED, TABLES, Table, table_named

_TYPED_BY_COLUMN = {name for name, table in TABLES.items() if all(each.type != "json" for each in table.values)}


def yaml_files(folder: Traversable) -> Iterator[Traversable]:
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith("."):  # editors' lock files, macOS's shadows and .git
            continue
        if path.is_dir():
            yield from yaml_files(path)
        elif path.name.lower().endswith((".yaml", ".yml")):
            yield path


def default_rows() -> Rows:
    return rows_from((path.name, path.read_text(encoding="utf-8")) for path in yaml_files(files("demeanor.policies")))


def read_rows(source: Source) -> Rows:
    """One file, or every YAML file under a folder."""
    sources: list[Source] = [str(path) for path in yaml_files(Path(source))] if Path(source).is_dir() else [source]
    rows = rows_from((name_of(each), read_text(each)) for each in sources)
    if not rows:
        raise InputError(f"{name_of(source)} has no policy tables; `demeanor policy export` shows the format")
    return rows


def rows_from(documents: Iterable[tuple[str, str]]) -> Rows:
    """Only the tables that the documents name."""
    rows: Rows = {}
    for name, text in documents:
        document = parse_yaml(text, name, _TYPED_BY_COLUMN) or {}
        if not isinstance(document, dict):
            raise InputError(f"{name} must map table names to rows; `demeanor policy export` shows the format")
        try:
            for key, node in document.items():
                table = table_named(key.strip().lower())
                rows.setdefault(table.name, []).extend(_rows(table, node, {}) if node else ())
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
    return rows


def _rows(table: Table, node: Any, known: Row) -> Iterator[Row]:
    left = table.key_names[len(known) :]
    if not left:
        if table.values and node is not None and (table.values[0].type == "json" or not isinstance(node, Mapping)):
            node = {table.values[0].name: node}
        yield _row(table, known, node or {})
    elif isinstance(node, Mapping):
        for key, child in node.items():
            yield from _rows(table, child, {**known, left[0]: key})
    elif isinstance(node, list):
        for item in node:
            yield _row(table, known, item if isinstance(item, Mapping) else {left[0]: item})
    elif node is not None:
        raise InputError(f"{table.name} needs a list or a mapping of {left[0]} here, not {shown(node)}")


def _row(table: Table, known: Row, node: Any) -> Row:
    if not isinstance(node, Mapping):
        raise InputError(f"{table.name} has no column for the value {shown(node)}")
    try:
        return make_row(table, {**known, **tidy_keys(node)})
    except InputError as error:
        hint = "; text with `: ` in it needs quotes" if len(node) == 1 and " " in next(iter(node)) else ""
        raise InputError(f"line {getattr(node, 'line', '?')}: {error}{hint}") from error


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
