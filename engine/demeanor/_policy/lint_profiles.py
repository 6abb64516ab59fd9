"""The faults of profiles: in their own rows, and in the policy that each one makes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from demeanor._errors import Problem, suggest
from demeanor._policy.defaults import with_default_settings
from demeanor._policy.profiles import (
    DEFAULT,
    JOINT,
    LAYERED,
    REMOVED,
    SHARED_SETTINGS,
    in_profile,
    key_in,
    lineage,
    own_rows,
    with_layer,
)
from demeanor._policy.rows import Key, Row, Rows, indexed, key_of, label
from demeanor._policy.tables import STAKES, TABLES

_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,63}", re.ASCII)  # it travels in a header

Lint = Callable[[Rows, Rows], list[Problem]]  # all the rows, and those to read closely
Fault = tuple[str, object, str, str]  # the column, its value, what is wrong, and what to do


def profile_problems(rows: Rows, lint: Lint) -> Iterator[tuple[Key, Problem]]:
    """Each with the key of the row of `profile_row` that is to blame, if one is. The default rows must be sound."""
    if not rows["profile"]:
        return
    faults = [
        (key if name == "profile_row" else (), Problem(name, label(key), *fault))
        for name, faults_of in (("profile", _profile_faults), ("profile_row", _layer_faults))
        for row in rows[name]
        for key in [key_of(TABLES[name], row)]
        for fault in faults_of(row, rows)
    ]
    yield from faults
    broken: set[str] = set()
    for row in () if faults else sorted(rows["profile"], key=lambda row: len(lineage(rows, row["key"]))):
        if row["parent"] in broken:
            broken.add(row["key"])
            continue
        for found in _made_problems(rows, row, lint):
            broken.add(row["key"])
            yield found


def _profile_faults(row: Row, rows: Rows) -> Iterator[Fault]:
    if not _NAME.fullmatch(row["key"]) or row["key"] == DEFAULT:
        yield (
            "key",
            row["key"],
            "is no name for a profile",
            f"use up to 64 letters, digits and `_.-`, and not {DEFAULT!r}",
        )
    if row["key"] in lineage(rows, row["parent"]):
        yield "parent", row["parent"], "leads back to this profile", "make it from another"


def _layer_faults(row: Row, rows: Rows) -> Iterator[Fault]:
    if row["target"] not in LAYERED:
        shared = row["target"] in TABLES
        advice = "edit it without a profile" if shared else suggest(row["target"], LAYERED)
        yield "target", row["target"], "is one table for all profiles" if shared else "is unknown", advice
        return
    table, cells = TABLES[row["target"]], row["cells"]
    columns = [column.name for column in table.values]
    if len(key_in(row)) != len(table.key):
        yield "name", row["name"], f"names no row of {table.name}", f"write {JOINT.join(table.key_names)}"
    elif cells != REMOVED and not isinstance(cells, dict):
        yield "cells", cells, "is neither columns nor a removal", f"write a JSON object, or `{REMOVED}`"
    elif cells != REMOVED and (unknown := sorted(cells.keys() - columns)):
        yield "cells", unknown[0], f"is no column of {table.name}", suggest(unknown[0], columns)
    elif table.name == "brain_config":
        for group, *path in SHARED_SETTINGS:
            if group == row["name"] and _sets(cells, ["value", *path]):
                yield "cells", ".".join([group, *path]), "is one setting for all profiles", "set it without a profile"
    elif clamp := _held_clamp(row, rows):
        advice = "danger and grief are met alike in every profile; edit it without one"
        yield "name", row["name"], f"belongs to the clamp {clamp}, which no profile can change", advice


def _sets(value: object, path: list[str]) -> bool:
    return not path or not isinstance(value, dict) or (path[0] in value and _sets(value[path[0]], path[1:]))


def _held_clamp(row: Row, rows: Rows) -> str | None:
    held, key = with_default_settings(indexed(rows, "brain_config")[STAKES,])["value"]["held"], key_in(row)
    named = [key[0]] if row["target"] in ("clamp", "clamp_bound") else []
    if row["target"] == "contract_rule":
        sides = indexed(rows, "contract_rule").get(key), row["cells"]
        named = [side.get("clamp", "") for side in sides if isinstance(side, dict)]
    return next((str(clamp) for clamp in named if clamp in held), None)


def _made_problems(rows: Rows, profile: Row, lint: Lint) -> Iterator[tuple[Key, Problem]]:
    name, layer = profile["key"], own_rows(rows, profile["key"])
    if not layer:
        return
    made = with_layer(in_profile(rows, profile["parent"]), layer)
    own = {(each["target"], key_in(each)): key_of(TABLES["profile_row"], each) for each in layer}
    takes_a_name = any(each["cells"] == REMOVED and each["target"] not in _NEVER_NAMED for each in layer)
    targets = {target for target, _ in own}
    suspect = {
        target: made[target]
        if takes_a_name and target in LAYERED
        else [row for row in made[target] if (target, key_of(table, row)) in own]
        if target in targets
        else []
        for target, table in TABLES.items()
    }
    by_label = {(target, label(key)): layer_key for (target, key), layer_key in own.items()}
    for problem in lint(made, suspect):
        yield by_label.get((problem.table, problem.row), ()), replace(problem, row=f"{problem.row} in profile {name}")


_NEVER_NAMED = {"contract_rule", "humor_gate", "signal_adjustment"} | {
    name for name, table in TABLES.items() if "key" not in table.columns
}
