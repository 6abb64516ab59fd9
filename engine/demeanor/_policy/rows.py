"""A whole policy as plain rows: their canonical form, their content hash, and the changes between two sets."""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from demeanor._errors import InputError, shown, suggest
from demeanor._policy.tables import REQUIRED, TABLES, Column, Table
from demeanor._vocabulary import FLAGS

Row = dict[str, Any]
Rows = dict[str, list[Row]]
Key = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    """One row added (no `old`), removed (no `new`) or altered."""

    table: str
    old: Row | None
    new: Row | None

    @property
    def key(self) -> Key:
        return key_of(TABLES[self.table], self.new or self.old or {})

    def to_dict(self) -> dict[str, Any]:
        return {"table": self.table, "key": list(self.key), "old": self.old, "new": self.new}


def key_of(table: Table, row: Mapping[str, Any]) -> Key:
    return tuple([str(row[name]) for name in table.key_names])


def label(key: Key) -> str:
    """A row's key as messages show it."""
    return ", ".join(part if len(part) <= 60 else part[:57] + "..." for part in key)


def make_row(table: Table, given: Mapping[str, Any]) -> Row:
    """A row with its defaults and types. A value that fits no type is kept as it is, for lint to report."""
    for name in given:
        if name not in table.columns:
            raise InputError(f"{table.name} has no column {shown(name)}; {suggest(name, table.columns)}")
    return {
        name: _typed(column, given[name]) if name in given else None if column.default is REQUIRED else column.default
        for name, column in table.columns.items()
    }


def with_default_columns(table: Table, stored: Row) -> Row:
    """A row that was stored before its table had all of today's columns."""
    return stored if len(stored) == len(table.columns) else make_row(table, stored)


def _typed(column: Column, value: Any) -> Any:
    if column.type == "json":
        return value
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if value is None:
        return "" if column.default == "" or (column.refers and column.default is not REQUIRED) else None
    if value == "" and column.default is None:
        return None
    if column.type == "flag":
        flag = FLAGS.get(str(value).strip().lower())
        return value if flag is None else int(flag)
    if column.type in ("number", "integer"):
        with suppress(TypeError, ValueError, OverflowError):
            number = float(value.replace(",", ".") if isinstance(value, str) and column.type == "number" else value)
            if math.isfinite(number) and not isinstance(value, bool):
                return int(number) if column.type == "integer" and number.is_integer() else number + 0.0
        return str(value)
    return json.dumps(value) if isinstance(value, bool | int | float) else value


def in_order(rows: Mapping[str, Iterable[Row]]) -> Rows:
    """Every table, sorted by key. Nothing downstream can then depend on the order in which rows were written."""
    return {name: sorted(rows.get(name, ()), key=lambda row: key_of(table, row)) for name, table in TABLES.items()}


def serialized(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass(frozen=True)
class Snapshot:
    """Ordered rows, named by their content. `parts` has the hash of each table that has rows."""

    revision: str
    parts: dict[str, str]
    rows: Rows

    @classmethod
    def of(cls, rows: Mapping[str, Iterable[Row]]) -> "Snapshot":
        ordered = in_order(rows)
        parts = {name: digest(serialized(_as_named(TABLES[name], each))) for name, each in ordered.items() if each}
        return cls(digest(serialized(parts)), parts, ordered)

    def sharing(self, other: "Snapshot") -> "Snapshot":
        """The same, with the other's objects for the rows that both have, so that a revision costs what it changes."""
        rows = {}
        for name, own in self.rows.items():
            if self.parts.get(name) == other.parts.get(name) and own == other.rows[name]:
                rows[name] = other.rows[name]
            else:
                known = indexed(other.rows, name)
                rows[name] = [same if (same := known.get(key_of(TABLES[name], row))) == row else row for row in own]
        return Snapshot(self.revision, self.parts, rows)


def _as_named(table: Table, rows: list[Row]) -> list[Row]:
    """A column that was added counts only where it is set, so that older rows keep their revision's name."""
    unset = {column.name: column.default for column in table.values if column.added}
    if not unset:
        return rows
    return [{name: cell for name, cell in row.items() if name not in unset or cell != unset[name]} for row in rows]


def indexed(rows: Rows, name: str) -> dict[Key, Row]:
    table = TABLES[name]
    return {key_of(table, row): row for row in rows.get(name, ())}


def changes_between(before: Rows, after: Rows) -> list[Change]:
    changes = []
    for name in TABLES:
        if before.get(name) != after.get(name):
            old, new = indexed(before, name), indexed(after, name)
            keys = sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
            changes += [Change(name, old.get(key), new.get(key)) for key in keys]
    return changes


def changed(rows: Rows, changes: Iterable[Change]) -> Rows:
    """Ordered rows with the changes made. A table that has none is the same list."""
    touched: dict[str, dict[Key, Row]] = {}
    for change in changes:
        if change.table not in touched:
            touched[change.table] = indexed(rows, change.table)
        if change.new is None:
            touched[change.table].pop(change.key, None)
        else:
            touched[change.table][change.key] = change.new
    return rows | {name: [table[key] for key in sorted(table)] for name, table in touched.items()}
