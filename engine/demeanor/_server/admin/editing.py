"""Stage one row's form. Whatever goes wrong, the form comes back with what was typed."""

from collections.abc import Sequence
from typing import Any

from demeanor._errors import ConflictError, PolicyError, Problem
from demeanor._policy.defaults import with_default_settings
from demeanor._policy.rows import Change, Row, indexed, key_of, label, make_row
from demeanor._policy.tables import Table
from demeanor._runtime.editing import stale
from demeanor._server.admin.forms import Field, edited, place, seen_row
from demeanor._server.admin.visit import Visit


class NotSavedError(Exception):
    """`values` are what the form must show, and `problems` those that have no field in it."""

    def __init__(self, status: int, values: dict[str, Any], problems: Sequence[Problem] = ()) -> None:
        self.status, self.values, self.problems = status, values, problems


def stage_form(
    visit: Visit, table: Table, fields: Sequence[Field], along: Sequence[Change] = (), *, hold: bool = False
) -> str:
    """The row and the changes `along` with it, or none of them. With `hold`, none. Returns the notice to show."""
    given = seen_row(visit.field("seen"))
    seen = make_row(table, given) if given else None
    start = seen or make_row(table, {})
    new = make_row(table, edited(fields, visit.form, start, start))
    rows = visit.policy.rows()
    key, present = key_of(table, new), indexed(rows, table.name)
    moved = seen is None or key_of(table, seen) != key
    now = present.get(key)
    if moved and now not in (None, new):  # the same row is a second click
        fields[len(table.key) - 1].errors.append("such a row exists already; edit that one")
    refused = {"seen": seen, "error": "nothing was saved; see the marked fields"}
    if any(each.errors for each in fields):
        raise NotSavedError(400, refused)
    changes = [Change(table.name, now if moved else seen, new)]
    if seen and moved:
        changes.insert(0, Change(table.name, seen, None))
    elif seen and now and _holds_their_change(visit, table, fields, seen, now):
        changes = [Change(table.name, now, make_row(table, edited(fields, visit.form, seen, now)))]
    elif along and seen == new:
        changes = []
    if hold and not stale(rows, changes):
        raise NotSavedError(409, refused)
    try:
        if not hold:
            return visit.stage([*changes, *along])
    except PolicyError as error:
        others = place(error.problems, fields, table.name, label(key))
        raise NotSavedError(400, {**refused, "error": PolicyError(others)} if others else refused, others) from error
    except ConflictError as error:
        if not stale(visit.policy.rows(), changes):
            raise NotSavedError(409, {**refused, "error": error}) from error
    raise NotSavedError(409, _conflict(visit, table, fields, seen, key_of(table, seen or new)))


def _holds_their_change(visit: Visit, table: Table, fields: Sequence[Field], seen: Row, now: Row) -> bool:
    """As after a save and Back: whatever has changed since the form was drawn is what the form says anyway."""
    if seen == now:
        return False
    typed = make_row(table, edited(fields, visit.form, seen, seen))
    old, theirs, mine = (with_default_settings(r) if table.name == "brain_config" else r for r in (seen, now, typed))
    return all(each.shown(theirs) in (each.shown(old), each.shown(mine)) for each in fields)


def _conflict(
    visit: Visit, table: Table, fields: Sequence[Field], seen: Row | None, key: tuple[str, ...]
) -> dict[str, Any]:
    """The form now holds this admin's edit on top of the other's, so that saving again loses neither."""
    now = indexed(visit.policy.rows(), table.name).get(key)
    if seen and now:
        edited(fields, visit.form, seen, now)
    return {"seen": now, "theirs": Change(table.name, seen, now).to_dict()}
