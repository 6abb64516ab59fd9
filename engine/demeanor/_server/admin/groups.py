"""The eight groups of the policy: each one's settings and tables, and the grid of postures and dimensions."""

from typing import Any

from demeanor._errors import ConflictError, NotFoundError, PolicyError, shown
from demeanor._policy import tables
from demeanor._policy.defaults import with_default_settings
from demeanor._policy.rows import Change, indexed, label, make_row
from demeanor._policy.schemas import schema
from demeanor._server.admin.editing import stage_form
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


def _outline(visit: Visit) -> dict[str, Any]:
    rows = visit.draft.rows()
    listed = [table for table in tables.TABLES.values() if table is not _CONFIG]
    groups = {
        group: {
            "title": title,
            "help": schema("config")["$defs"][group].get("description", ""),
            "tables": [(table, len(rows[table.name])) for table in listed if table.group == group],
        }
        for group, title in TITLES.items()
    }
    return {"groups": groups, "rows": rows}


def _index(visit: Visit) -> Answer:
    return Page("policy.html", _outline(visit))


def _values(visit: Visit, group: str) -> dict[str, Any]:
    if group not in TITLES:
        raise NotFoundError(f"the policy has no group {shown(group)}")
    outline = _outline(visit)
    rows, edited = outline["rows"], {change.key for change in visit.draft.changes() if change.table == _TARGET.name}
    seen, fields = indexed(rows, _CONFIG.name)[group,], setting_fields(group, rows)
    fill(fields, with_default_settings(seen))
    cells = {
        key: {"value": row["value"], "text": str(row["value"]), "edited": key in edited, "error": ""}
        for key, row in indexed(rows, _TARGET.name).items()
        if group == tables.PROFILES
    }
    return {**outline, "group": group, "fields": fields, "seen": seen, "cells": cells}


def _group(visit: Visit) -> Answer:
    return Page("group.html", _values(visit, visit.path["group"]))


def _save_settings(visit: Visit) -> Answer:
    group = visit.path["group"]
    values = _values(visit, group)
    if refusal := stage_form(visit, _CONFIG, values["fields"]):
        return Page("group.html", values | refusal[1], refusal[0])
    return go_to(f"/policy/{group}", done="saved")


def _save_grid(visit: Visit) -> Answer:
    values, changes = _values(visit, tables.PROFILES), []
    for key, cell in values["cells"].items():
        typed, seen = (visit.field(prefix + ".".join(key)) for prefix in ("", "seen."))
        old, new = (make_row(_TARGET, dict(zip(_TARGET.columns, (*key, text), strict=True))) for text in (seen, typed))
        if old != new:
            changes.append(Change(_TARGET.name, old, new))
            cell["text"] = typed
            if cell["value"] not in (old["value"], new["value"]):
                cell["error"] = f"somebody else has set it to {cell['value']}; save again to replace that"
    try:
        visit.draft.stage(changes)
    except ConflictError:
        return Page("group.html", {**values, "error": "nothing was saved, because of a conflict; see the grid"}, 409)
    except PolicyError as error:
        faults = {problem.row: f"this {problem.message}; {problem.suggestion}" for problem in error.problems}
        for key, cell in values["cells"].items():
            cell["error"] = faults.get(label(key), "")
        return Page("group.html", {**values, "error": "nothing was saved; see the marked cells"}, 400)
    return go_to(f"/policy/{tables.PROFILES}", done="saved")


ROUTES: Routes = [
    ("GET", "/policy", _index),
    ("GET", "/policy/{group}", _group),
    ("POST", "/policy/{group}", _save_settings),
    ("POST", "/grid", _save_grid),
]
