"""How any edit is made: a plan turns rows into changes, which are refused if they are stale or add a problem."""

import getpass
from collections.abc import Callable, Sequence
from typing import Protocol

from demeanor._errors import ConflictError, PolicyError, Problem
from demeanor._files.policy import with_known_names
from demeanor._policy.lint import lint
from demeanor._policy.rows import Change, Rows, Snapshot, changed, changes_between, in_order, indexed, label
from demeanor._runtime.revisions import Revisions
from demeanor._text.fold import encodable

Plan = Callable[[Rows], Sequence[Change]]


class Editable(Protocol):
    """The live rows, or the draft."""

    def rows(self) -> Rows: ...

    def edit(self, plan: Plan, note: str) -> str:
        """Returns the resulting revision."""


class LiveRows:
    def __init__(self, revisions: Revisions) -> None:
        self._revisions, self._store = revisions, revisions.store

    def rows(self) -> Rows:
        """As they stand, whether or not they compile."""
        return self._store.read()[1].rows

    def edit(self, plan: Plan, note: str, author: str | None = None) -> str:
        """Rows that are already broken may be mended a step at a time, but no edit may add a problem."""
        self._revisions.settle(quiet=True)
        with self._store.editing():
            _, before, unreadable = self._store.read()
            if unreadable:
                raise PolicyError(unreadable)
            changes = plan(before.rows)
            refuse_stale(before.rows, changes)
            after = Snapshot.of(changed(before.rows, changes))
            problems = lint(after.rows)
            if problems and (added := new_problems(problems, lint(before.rows))):
                raise PolicyError(added)
            self._store.write([change for change in changes if change.old != change.new])
            edits = self._store.state().edits
            if problems:
                self._store.reject(problems, edits)
            else:
                self._store.activate(after, edits, printable(author or login()), printable(note))
            return self._store.state().revision


def replacing(tables: Rows, *, merge: bool = False) -> Plan:
    def plan(rows: Rows) -> list[Change]:
        wanted = imported(rows, tables, merge=merge)
        if problems := [problem for problem in lint(wanted) if problem.table in tables]:
            raise PolicyError(problems)
        return changes_between(rows, wanted)

    return plan


def imported(rows: Rows, tables: Rows, *, merge: bool) -> Rows:
    result, tables = dict(rows), with_known_names(tables, rows)
    for name, given in tables.items():
        named = indexed(tables, name)
        result[name] = given + [row for key, row in indexed(rows, name).items() if merge and key not in named]
    return in_order(result)


def new_problems(problems: Sequence[Problem], known: Sequence[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem not in known]


def stale(rows: Rows, changes: Sequence[Change]) -> list[Change]:
    """A change carries the row as its author saw it. These are the ones whose row is now something else."""
    tables = {name: indexed(rows, name) for name in {change.table for change in changes}}
    return [each for each in changes if tables[each.table].get(each.key) not in (each.old, each.new)]


def refuse_stale(rows: Rows, changes: Sequence[Change]) -> None:
    if overtaken := stale(rows, changes):
        names = ", ".join(f"{change.table}[{label(change.key)}]" for change in overtaken[:5])
        raise ConflictError(f"somebody else has changed {names} meanwhile; look at it again and redo the edit")


def login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def printable(text: str) -> str:
    return encodable(text).replace("\0", "")
