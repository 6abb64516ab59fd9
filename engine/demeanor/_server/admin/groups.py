"""The eight groups of the policy: each one's settings and tables, and the grid of postures and dimensions."""

from typing import Any

from demeanor._errors import NotFoundError, shown
from demeanor._policy import tables
from demeanor._policy.defaults import with_default_settings
from demeanor._policy.profiles import LAYERED, SHARED_SETTINGS, key_in
from demeanor._policy.rows import Change, Key, indexed, label, make_row
from demeanor._policy.schemas import schema
from demeanor._runtime.profile_editing import listed
from demeanor._server.admin.editing import NotSavedError, stage_form
from demeanor._server.admin.forms import fill, setting_fields
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to

TITLES = {
    tables.PROFILES: "Postures",
    tables.SIGNALS: "Signals",
    tables.STAKES: "High stakes",
    tables.HUMOR: "Humor",
    tables.ENGINE: "Rules and repair",
    tables.PROMPT: "Prompts",
    tables.TELEMETRY: "Telemetry",
    tables.ENABLED: "On or off",
}

_CONFIG, _TARGET = tables.TABLES["brain_config"], tables.TABLES["posture_target"]


def drafted(visit: Visit, table: str) -> set[Key]:
    """The keys of the rows that the draft changes, in the policy that is being shown."""
    changes = visit.draft.changes()
    layer = [each.new or each.old or {} for each in changes if each.table == "profile_row"]
    own = {key_in(row) for row in layer if (row["profile"], row["target"]) == (visit.under, table)}
    return own | {each.key for each in changes if each.table == table}


def _outline(visit: Visit) -> dict[str, Any]:
    rows = visit.policy.rows()
    known = [
        each for name, each in tables.TABLES.items() if each is not _CONFIG and (name in LAYERED or not visit.under)
    ]
    groups = {
        group: {
            "title": title,
            "help": schema("config")["$defs"][group].get("description", ""),
            "tables": [(table, len(rows[table.name])) for table in known if table.group == group],
        }
        for group, title in TITLES.items()
    }
    return {"groups": groups, "rows": rows, "profiles": listed(rows)}


def _index(visit: Visit) -> Answer:
    return Page("policy.html", _outline(visit))


def _values(visit: Visit, group: str) -> dict[str, Any]:
    if group not in TITLES:
        raise NotFoundError(f"the policy has no group {shown(group)}")
    outline = _outline(visit)
    rows, edited = outline["rows"], drafted(visit, _TARGET.name)
    seen, fields = indexed(rows, _CONFIG.name)[group,], setting_fields(group, rows)
    shared = tuple(".".join(["value", *path, ""]) for owner, *path in SHARED_SETTINGS if visit.under and owner == group)
    fields = [each for each in fields if not f"{each.name}.".startswith(shared)]
    fill(fields, with_default_settings(seen))
    cells = {
        key: {"value": row["value"], "text": str(row["value"]), "edited": key in edited, "error": ""}
        for key, row in indexed(rows, _TARGET.name).items()
        if group == tables.PROFILES
    }
    return {**outline, "group": group, "fields": fields, "seen": seen, "cells": cells, "shared": bool(shared)}


def _group(visit: Visit) -> Answer:
    return Page("group.html", _values(visit, visit.path["group"]))


def _save(visit: Visit) -> Answer:
    """The grid and the settings are one form, and are saved together or not at all."""
    group = visit.path.get("group", tables.PROFILES)
    values = _values(visit, group)
    cells = values["cells"]
    changes = _grid_changes(visit, cells)
    overtaken = any(cell["error"] for cell in cells.values())
    try:
        done = stage_form(visit, _CONFIG, values["fields"], changes, hold=overtaken)
    except NotSavedError as refusal:
        values |= refusal.values
        faults = {each.row: each for each in refusal.problems if each.table == _TARGET.name}
        for key, cell in cells.items():
            if fault := faults.get(label(key)):
                cell["error"] = f"this {fault.message}; {fault.suggestion}"
        if overtaken or (faults and len(faults) == len(refusal.problems)):
            values["error"] = f"nothing was saved{', because of a conflict' * overtaken}; see the marked cells"
        return Page("group.html", values, refusal.status)
    return go_to(f"/policy/{group}", under=visit.under, done=done)


def _grid_changes(visit: Visit, cells: dict[Key, dict[str, Any]]) -> list[Change]:
    changes = []
    for key, cell in cells.items():
        typed, seen = (visit.field(prefix + ".".join(key)) for prefix in ("", "seen."))
        old, new = (make_row(_TARGET, dict(zip(_TARGET.columns, (*key, text), strict=True))) for text in (seen, typed))
        if old != new:
            changes.append(Change(_TARGET.name, old, new))
            cell["text"] = typed
            if cell["value"] not in (old["value"], new["value"]):
                cell["error"] = f"somebody else has set it to {cell['value']}; save again to replace that"
    return changes


ROUTES: Routes = [
    ("GET", "/policy", _index),
    ("GET", "/policy/{group}", _group),
    ("POST", "/policy/{group}", _save),
    ("POST", "/grid", _save),
]
