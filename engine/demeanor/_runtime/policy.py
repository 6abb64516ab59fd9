"""`engine.policy`: look at the policy and change it. The CLI and the admin are thin shells over these calls."""

import getpass
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from demeanor._errors import ConflictError, InputError, PolicyError, Problem
from demeanor._files.policy import read_rows, to_yaml, with_known_names
from demeanor._policy.edits import delete_row, put_row, put_setting, teach
from demeanor._policy.lint import lint
from demeanor._policy.rows import Change, Rows, Snapshot, changed, changes_between, in_order, indexed, label
from demeanor._policy.tables import table_named
from demeanor._runtime.live import Live
from demeanor._text.fold import encodable

Plan = Callable[[Rows], Sequence[Change]]


class RowEditor(ABC):
    """The edits that can be made to the live policy or to the draft. Each returns the resulting revision."""

    def set(self, table: str, /, **values: Any) -> str:
        """Add a row, or change some columns of the row with that key."""
        return self._edit(lambda rows: [put_row(rows, table, values)], f"set a row of {table}")

    def delete(self, table: str, *key: str) -> str:
        return self._edit(lambda rows: [delete_row(rows, table, key)], f"delete a row of {table}")

    def configure(self, setting: str, value: Any) -> str:
        """Change one setting, such as `conversation_engine_policy.history.depth`."""
        return self._edit(lambda rows: [put_setting(rows, setting, value)], f"set {setting}")

    def teach(self, signal: str, text: str, *, counter: bool = False) -> str:
        """Add an example of a signal or, with `counter`, a text that only looks like one."""
        return self._edit(lambda rows: teach(rows, signal, text, counter=counter), f"teach {signal}")

    def load(self, path: str | os.PathLike[str], *, merge: bool = False) -> str:
        """Import a YAML file or folder. Each table that it names is replaced or, with `merge`, added to."""
        return self._edit(self._replacing(read_rows(path), merge=merge), "import")

    @staticmethod
    def _replacing(tables: Rows, *, merge: bool = False) -> Plan:
        def plan(rows: Rows) -> list[Change]:
            wanted = _imported(rows, tables, merge=merge)
            if problems := [problem for problem in lint(wanted) if problem.table in tables]:
                raise PolicyError(problems)
            return changes_between(rows, wanted)

        return plan

    @abstractmethod
    def _rows(self) -> Rows: ...

    @abstractmethod
    def _edit(self, plan: Plan, note: str) -> str: ...


class PolicyEditor(RowEditor):
    """Every method that changes rows does so in one transaction, and returns the active revision."""

    def __init__(self, live: Live) -> None:
        self._live, self._store = live, live.store

    def status(self) -> dict[str, Any]:
        """The revision that is serving, and why the rows were rejected if they were."""
        self._live.settle(quiet=True)
        revision = self._live.refresh()
        return {
            "database": self._store.db.location,
            "revision": revision.policy.revision,
            "pinned": bool(self._live.pinned),
            "enabled": revision.policy.enabled,
            "encoder": revision.encoder,
            "upgrade_waiting": self._store.upgrade_is_waiting(),
            "rejected": [asdict(problem) for problem in self._live.problems],
        }

    def rows(self, table: str) -> list[dict[str, Any]]:
        """A table's rows as they stand, whether or not they compile."""
        return self._rows()[table_named(table).name]

    def lint(self, path: str | os.PathLike[str] | None = None, *, merge: bool = False) -> list[Problem]:
        """Every problem in the rows, or in what importing a file would make of them."""
        _, snapshot, unreadable = self._store.read()
        return unreadable or lint(_imported(snapshot.rows, read_rows(path), merge=merge) if path else snapshot.rows)

    def history(self, limit: int = 50) -> list[dict[str, Any]]:
        """The revisions that have served, newest first."""
        self._live.settle()
        return self._store.history(limit)

    def diff(self, before: str | None = None, after: str | None = None) -> list[dict[str, Any]]:
        """From one revision to another. By default: the rejected edits if there are any, or else the last change."""
        _, good = self._live.settle()
        newer = self._store.snapshot(after).rows if after else self._rows()
        older = self._store.snapshot(before) if before else good if self._live.problems else self._previous() or good
        return [change.to_dict() for change in changes_between(older.rows, newer)]

    def rollback(self, revision: str | None = None, *, author: str | None = None) -> str:
        """Write a stored revision back. By default: undo any rejected edits, or else the last change."""
        _, good = self._live.settle(quiet=True)
        target = self._store.snapshot(revision) if revision else good if self._live.problems else self._previous()
        if target is None:
            raise InputError("there is no earlier revision to roll back to")
        return self._edit(lambda rows: changes_between(rows, target.rows), f"roll back to {target.revision}", author)

    def export(self, revision: str | None = None) -> str:
        """A revision as YAML; by default the one that is serving."""
        return to_yaml((self._store.snapshot(revision) if revision else self._live.settle()[1]).rows)

    def _rows(self) -> Rows:
        return self._store.read()[1].rows

    def _previous(self) -> Snapshot | None:
        history = self._store.history(2)
        return self._store.snapshot(history[1]["revision"]) if len(history) > 1 else None

    def _edit(self, plan: Plan, note: str, author: str | None = None) -> str:
        """Rows that are already broken may be mended a step at a time, but no edit may add a problem."""
        self._live.settle(quiet=True)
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


def _imported(rows: Rows, tables: Rows, *, merge: bool) -> Rows:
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
