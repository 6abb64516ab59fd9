"""Stage one row's form. Whatever goes wrong, the form comes back with what was typed."""

from collections.abc import Sequence
from typing import Any

from demeanor._errors import ConflictError, PolicyError
from demeanor._policy.rows import Change, Row, indexed, key_of, label, make_row
from demeanor._policy.tables import Table
from demeanor._server.admin.forms import Field, edited, place, seen_row
from demeanor._server.admin.visit import Visit


def stage_form(visit: Visit, table: Table, fields: Sequence[Field]) -> tuple[int, dict[str, Any]] | None:
    """None once the edit is in the draft; otherwise a status, and what the form must show."""
    given = seen_row(visit.field("seen"))
    seen = make_row(table, given) if given else None
    start = seen or make_row(table, {})
    new = make_row(table, edited(fields, visit.form, start, start))
    key, present = key_of(table, new), indexed(visit.draft.rows(), table.name)
    moved = seen is None or key_of(table, seen) != key
    if moved and key in present:
        fields[len(table.key) - 1].errors.append("such a row exists already; edit that one")
    refused = {"seen": seen, "error": "nothing was saved; see the marked fields"}
    if any(each.errors for each in fields):
        return 400, refused
    changes = [Change(table.name, None if moved else seen, new)]
    try:
        visit.draft.stage([Change(table.name, seen, None), *changes] if seen and moved else changes)
    except PolicyError as error:
        others = place(error.problems, fields, table.name, label(key))
        return 400, {**refused, "error": PolicyError(others)} if others else refused
    except ConflictError:
        return 409, _conflict(visit, table, fields, seen, key_of(table, seen or new))
    return None


def _conflict(
    visit: Visit, table: Table, fields: Sequence[Field], seen: Row | None, key: tuple[str, ...]
) -> dict[str, Any]:
    """The form now holds this admin's edit on top of the other's, so that saving again loses neither."""
    now = indexed(visit.draft.rows(), table.name).get(key)
    if seen and now:
        edited(fields, visit.form, seen, now)
    return {"seen": now, "theirs": Change(table.name, seen, now).to_dict()}
