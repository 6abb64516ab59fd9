"""A profile as a layer over the default rows: what it makes of them, and the rows of `profile_row` behind an edit.

Where the default policy finds danger or grief, a profile is `held`: only the rows that cannot weaken a clamp count.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from demeanor._errors import InputError, NotFoundError, shown, suggest
from demeanor._policy import tables
from demeanor._policy.rows import Change, Key, Row, Rows, indexed, key_of, make_row
from demeanor._policy.tables import TABLES, Table

DEFAULT = "default"  # the name under which a request asks for no profile
REMOVED = "removed"
JOINT = " / "
HIGHEST_PRIORITY = 99  # of a held profile's rows of `contract_rule`

_WHOLE_INSTALL = ("profile", "route", "model_choice", "regression_case", "feedback_reason", "facet", "appraisal")
LAYERED = tuple(
    name
    for name in TABLES
    if not name.startswith((*_WHOLE_INSTALL, "agent_", "bus_", "background_", "opinion_", "evidence_"))
)
SHARED_SETTINGS = (
    (tables.TELEMETRY,),
    (tables.STAKES,),
    (tables.SIGNALS, "encoder"),
    (tables.SIGNALS, "other_languages", "enabled"),
    (tables.SIGNALS, "other_languages", "encoder"),
    *((tables.ENGINE, name) for name in ("agents", "drift", "bus", "replay")),
)


def require(rows: Rows, name: object) -> str:
    """The name of a profile that exists, or "" for the default."""
    known = [row["key"] for row in rows["profile"]]
    if name in (None, "", DEFAULT):
        return ""
    if not isinstance(name, str):
        raise InputError(f"profile must be a profile's name, not {shown(name)}")
    if name not in known:
        raise NotFoundError(f"profile {shown(name)} is unknown; {suggest(name, [*known, DEFAULT])}")
    return name


def lineage(rows: Rows, name: str) -> list[str]:
    """From the profile that lies on the default up to this one. It stops short of a loop, which lint reports."""
    parents, line = {row["key"]: row["parent"] for row in rows["profile"]}, list[str]()
    while name in parents and name not in line:
        line.insert(0, name)
        name = parents[name]
    return line


def own_rows(rows: Rows, name: str) -> list[Row]:
    return [row for row in rows["profile_row"] if row["profile"] == name]


def key_in(layer_row: Row) -> Key:
    return tuple(layer_row["name"].split(JOINT, len(TABLES[layer_row["target"]].key) - 1))


def in_profile(rows: Rows, name: str, *, held: bool = False) -> Rows:
    """A table that the profile leaves alone is the same list, so that what was compiled from it can be shared."""
    default = rows
    for each in lineage(rows, name):
        layer = own_rows(rows, each)
        rows = with_layer(rows, _harmless(layer, default) if held else layer)
    return rows


def with_layer(rows: Rows, layer: Iterable[Row]) -> Rows:
    touched: dict[str, dict[Key, Row]] = {}
    for each in layer:
        table, key = TABLES[each["target"]], key_in(each)
        if table.name not in touched:
            touched[table.name] = indexed(rows, table.name)
        if each["cells"] == REMOVED:
            touched[table.name].pop(key, None)
        else:
            touched[table.name][key] = _altered(table, key, touched[table.name].get(key), each["cells"])
    return rows | {name: [found[key] for key in sorted(found)] for name, found in touched.items()}


def _altered(table: Table, key: Key, old: Row | None, cells: Mapping[str, Any]) -> Row:
    if table.name == "brain_config" and old:
        cells = {"value": _patched(old["value"], cells.get("value", {}))}
    return make_row(table, {**(old or {}), **cells, **dict(zip(table.key_names, key, strict=True))})


def _patched(value: Any, patch: Any) -> Any:
    """A JSON merge patch: mappings merge, and null takes a key away."""
    if not (isinstance(value, dict) and isinstance(patch, dict)):
        return patch
    merged = value | {key: _patched(value.get(key), each) for key, each in patch.items()}
    return {key: each for key, each in merged.items() if each is not None}


def _patch(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: _patch(old.get(key), new.get(key)) for key in {**old, **new} if old.get(key) != new.get(key)}


def _harmless(layer: Iterable[Row], default: Rows) -> Iterator[Row]:
    """It may add rules and lines, but not change how danger is read, nor a rule or a line that the default has."""
    for each in layer:
        table, cells = TABLES[each["target"]], each["cells"]
        group = each["name"] if table.name == "brain_config" else table.group
        if group == tables.SIGNALS and table.name == "brain_config":
            if assumed := cells.get("value", {}).get("host", {}).get("assumed"):  # no more than any host could ask
                known = {row["key"] for row in default["signal"]}
                yield {**each, "cells": {"value": {"host": {"assumed": [one for one in assumed if one in known]}}}}
        elif group in (tables.SIGNALS, tables.STAKES, tables.ENABLED) or table.name == "posture_vote":
            continue
        elif table.name not in ("contract_rule", "directive_line", "style_guard"):
            yield each
        elif key_in(each) not in indexed(default, table.name):
            outranks = cells != REMOVED and (cells.get("clamp") or cells.get("priority", 0) > HIGHEST_PRIORITY)
            yield {**each, "cells": {**cells, "clamp": "", "priority": HIGHEST_PRIORITY}} if outranks else each


def as_layer(rows: Rows, name: str, changes: Iterable[Change]) -> list[Change]:
    """Changes to the rows as a profile sees them, as changes to `profile_row`. It keeps only what differs."""
    below = in_profile(rows, [*reversed(lineage(rows, name)), ""][1])
    layer, under, result = indexed(rows, "profile_row"), dict[str, dict[Key, Row]](), []
    for change in (each for each in changes if each.old != each.new):
        if change.table not in LAYERED:
            raise InputError(f"{change.table} is one table for all profiles; edit it without a profile")
        if change.table not in under:
            under[change.table] = indexed(below, change.table)
        key = {"profile": name, "target": change.table, "name": JOINT.join(change.key)}
        inherited = under[change.table].get(change.key)
        new = None if inherited == change.new else {**key, "cells": _cells(TABLES[change.table], inherited, change.new)}
        if (old := layer.get(key_of(TABLES["profile_row"], key))) != new:
            result.append(Change("profile_row", old, new))
    return result


def _cells(table: Table, inherited: Row | None, new: Row | None) -> object:
    if new is None:
        return REMOVED
    old = inherited or {column.name: column.default for column in table.values}
    return {
        each.name: _patch(old[each.name], new[each.name]) for each in table.values if old[each.name] != new[each.name]
    }
