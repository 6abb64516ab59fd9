"""An admin's words, such as `posture_target supportive warmth 0.95`, as changes to rows."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from demeanor._errors import InputError, NotFoundError, shown, suggest
from demeanor._policy.defaults import with_default_settings, with_defaults
from demeanor._policy.rows import Change, Row, Rows, indexed, key_of, label, make_row
from demeanor._policy.tables import GROUPS, REQUIRED, table_named


def put_row(rows: Rows, name: str, values: Mapping[str, Any]) -> Change:
    """Add a row, or change the given columns of the row with that key."""
    table = table_named(name)
    if missing := [column for column in table.key_names if column not in values]:
        raise InputError(f"a row of {name} is named by {', '.join(table.key_names)}; {missing[0]} is missing")
    old = indexed(rows, name).get(key_of(table, make_row(table, values)))
    return Change(name, old, make_row(table, {**(old or {}), **values}))


def delete_row(rows: Rows, name: str, key: Sequence[str]) -> Change:
    table = table_named(name)
    old = indexed(rows, name).get(tuple(key))
    if old is None:
        raise NotFoundError(
            f"{name} has no row [{label(tuple(key))}]; its rows are named by {', '.join(table.key_names)}"
        )
    return Change(name, old, None)


def rows_under(rows: Rows, name: str, start: Sequence[str]) -> list[Row]:
    """The rows whose key begins with `start`."""
    table, found = table_named(name), rows[name]
    if len(start) > len(table.key):
        raise InputError(f"too many values: a row of {name} is named by {', '.join(table.key_names)}")
    for column, value in zip(table.key_names, start, strict=False):
        known = {str(row[column]) for row in found}
        if value not in known:
            raise NotFoundError(f"{name} has no row with the {column} {shown(value)}; {suggest(value, known)}")
        found = [row for row in found if str(row[column]) == value]
    return found


def setting_at(rows: Rows, path: str) -> Any:
    value: Any = {row["key"]: row["value"] for row in with_defaults(rows)["brain_config"]}
    for key in path.split("."):
        known = value if isinstance(value, dict) else {}
        if key not in known:
            raise NotFoundError(f"{path} is no setting: {shown(key)} is unknown; {suggest(key, known)}")
        value = known[key]
    return value


def put_setting(rows: Rows, path: str, value: Any) -> Change:
    """`path` is a group, then the keys down to one setting, joined by dots."""
    group, *keys = path.split(".")
    if group not in GROUPS:
        raise InputError(f"group {shown(group)} is unknown; {suggest(group, GROUPS)}")
    old = indexed(rows, "brain_config").get((group,))
    new = deepcopy(old) or {"key": group, "value": {}}
    holder, known = new, with_default_settings(new)
    *parents, last = ["value", *keys]
    for key in parents:
        if not isinstance(known.get(key), dict):
            raise InputError(f"{path} is no setting; `demeanor policy show {group}` lists them")
        holder, known = holder.setdefault(key, {}), known[key]
    holder[last] = value
    return Change("brain_config", old, new)


def json_or_text(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text


def teach(rows: Rows, signal: str, text: str, *, counter: bool) -> list[Change]:
    """Add an example or a counterexample, and drop the rows that say otherwise of the same text."""
    families = {row["key"]: row["family"] for row in rows["signal"]}
    if signal not in families:
        raise InputError(f"signal {shown(signal)} is unknown; {suggest(signal, families)}")
    table, opposite = (
        ("signal_counterexample", "signal_example") if counter else ("signal_example", "signal_counterexample")
    )
    contrary = [Change(opposite, row, None) for row in rows[opposite] if row == {"signal": signal, "text": text}]
    if not counter:
        rivals = {other for other, family in families.items() if family == families[signal] and other != signal}
        contrary += [Change(table, row, None) for row in rows[table] if row["text"] == text and row["signal"] in rivals]
    return [*contrary, put_row(rows, table, {"signal": signal, "text": text})]


def values_from_words(name: str, words: Sequence[str]) -> dict[str, Any]:
    """The columns in order, or by name as `column=value`."""
    table = table_named(name)
    values: dict[str, Any] = {}
    for word in words:
        column, equals, value = word.partition("=")
        if not (equals and column in table.columns):
            if equals and column.isidentifier() and all(key in values for key in table.key_names):
                raise InputError(f"{name} has no column {shown(column)}; {suggest(column, table.columns)}")
            column, value = next((each for each in table.columns if each not in values), ""), word
        if not column:
            raise InputError(f"too many values: {name} has the columns {', '.join(table.columns)}")
        values[column] = json_or_text(value) if table.columns[column].type == "json" else value
    return values


def altered_values(change: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    """The name, old value and new value of each cell or setting that a change touches, apart from its key."""
    table = table_named(change["table"])
    defaults = {column.name: column.default for column in table.values}
    old, new = (_flat({name: (change[side] or defaults)[name] for name in defaults}) for side in ("old", "new"))
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    return [(name, old.get(name), new.get(name)) for name in names]


def _flat(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, dict) and value:
            flat |= _flat(value, f"{prefix}{name}.")
        elif value is not REQUIRED:
            flat[prefix + name] = value
    return flat
