"""The built-in profiles, for rows that were stored before the package had them.

Stored rows stay as they are until somebody edits a profile or upgrades, so until then these are added on reading.
"""

import logging
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from demeanor._policy.profiles import JOINT, LAYERED
from demeanor._policy.rows import Change, Row, Rows, changed, indexed, key_of
from demeanor._policy.tables import TABLES

BUILT_IN = ("coding", "fiction", "support", "voice")

# Newer default rows that the built-in layers lean on. Older rows get them inside each layer.
_LEANED_ON = ("formatting.yaml",)

log = logging.getLogger("demeanor")


def with_built_in(rows: Rows) -> Rows:
    return changed(rows, missing_built_in(rows))


def missing_built_in(rows: Rows) -> list[Change]:
    """Without the rows that need something else that these rows lack."""
    names = set(BUILT_IN) - {row["key"] for row in rows["profile"]}
    if not names:
        return []
    from demeanor._policy.lint import faulty_layer_rows

    packaged = _packaged("profiles.yaml")
    profiles = [Change("profile", None, row) for row in packaged["profile"] if row["key"] in names]
    own = [row for row in packaged["profile_row"] if row["profile"] in names]
    layers = [Change("profile_row", None, row) for row in (*_leaned_on(rows, names), *own)]
    whole = len(layers)
    while faulty := faulty_layer_rows(changed(rows, profiles + layers)) & {each.key for each in layers}:
        layers = [each for each in layers if each.key not in faulty]
    if len(layers) < whole:
        log.warning("the built-in profiles work only in part until `demeanor policy upgrade` brings the rows they need")
    return profiles + layers


def _leaned_on(rows: Rows, names: set[str]) -> Iterator[Row]:
    for target, newer in (pair for name in _LEANED_ON for pair in _packaged(name).items() if pair[0] in LAYERED):
        table, known = TABLES[target], indexed(rows, target)
        for row in newer if target.startswith("style_") and target != "style_example" else ():
            if (key := key_of(table, row)) not in known:
                cells = {each.name: row[each.name] for each in table.values if row[each.name] != each.default}
                yield from (
                    {"profile": name, "target": target, "name": JOINT.join(key), "cells": cells} for name in names
                )


@cache
def _packaged(name: str) -> Rows:
    from demeanor._files.policy import rows_from

    return rows_from([(name, (files("demeanor.policies") / name).read_text(encoding="utf-8"))])
