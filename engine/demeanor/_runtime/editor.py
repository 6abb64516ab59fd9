"""`engine.policy`: look at the policy and change it. The CLI and the admin are thin shells over these calls."""

import os
from dataclasses import asdict
from typing import Any

from demeanor._errors import InputError, Problem
from demeanor._files.policy import read_rows, to_yaml
from demeanor._policy.edits import delete_row, put_row, put_setting, teach
from demeanor._policy.lint import lint
from demeanor._policy.rows import Snapshot, changes_between
from demeanor._policy.tables import table_named
from demeanor._runtime.editing import Editable, LiveRows, imported, replacing
from demeanor._runtime.revisions import Revisions


class RowEditor:
    """The edits that can be made to the live policy or to the draft. Each returns the resulting revision."""

    def __init__(self, target: Editable) -> None:
        self._target = target

    def set(self, table: str, /, **values: Any) -> str:
        """Add a row, or change some columns of the row with that key."""
        return self._target.edit(lambda rows: [put_row(rows, table, values)], f"set a row of {table}")

    def delete(self, table: str, *key: str) -> str:
        return self._target.edit(lambda rows: [delete_row(rows, table, key)], f"delete a row of {table}")

    def configure(self, setting: str, value: Any) -> str:
        """Change one setting, such as `conversation_engine_policy.history.depth`."""
        return self._target.edit(lambda rows: [put_setting(rows, setting, value)], f"set {setting}")

    def teach(self, signal: str, text: str, *, counter: bool = False) -> str:
        """Add an example of a signal or, with `counter`, a text that only looks like one."""
        return self._target.edit(lambda rows: teach(rows, signal, text, counter=counter), f"teach {signal}")

    def load(self, path: str | os.PathLike[str], *, merge: bool = False) -> str:
        """Import a YAML file or folder. Each table that it names is replaced or, with `merge`, added to."""
        return self._target.edit(replacing(read_rows(path), merge=merge), "import")


class PolicyEditor(RowEditor):
    """Every method that changes rows does so in one transaction, and returns the active revision."""

    def __init__(self, revisions: Revisions) -> None:
        self._live_rows = LiveRows(revisions)
        super().__init__(self._live_rows)
        self._revisions, self._store = revisions, revisions.store

    def status(self) -> dict[str, Any]:
        """The revision that is serving, and why the rows were rejected if they were."""
        self._revisions.settle(quiet=True)
        revision = self._revisions.refresh()
        return {
            "database": self._store.db.location,
            "revision": revision.policy.revision,
            "pinned": bool(self._revisions.pinned),
            "enabled": revision.policy.enabled,
            "encoder": revision.encoder,
            "upgrade_waiting": self._store.upgrade_is_waiting(),
            "rejected": [asdict(problem) for problem in self._revisions.problems],
        }

    def rows(self, table: str) -> list[dict[str, Any]]:
        """A table's rows as they stand, whether or not they compile."""
        return self._target.rows()[table_named(table).name]

    def lint(self, path: str | os.PathLike[str] | None = None, *, merge: bool = False) -> list[Problem]:
        """Every problem in the rows, or in what importing a file would make of them."""
        _, snapshot, unreadable = self._store.read()
        return unreadable or lint(imported(snapshot.rows, read_rows(path), merge=merge) if path else snapshot.rows)

    def history(self, limit: int = 50) -> list[dict[str, Any]]:
        """The revisions that have served, newest first."""
        self._revisions.settle()
        return self._store.history(limit)

    def diff(self, before: str | None = None, after: str | None = None) -> list[dict[str, Any]]:
        """From one revision to another. By default: the rejected edits if there are any, or else the last change."""
        _, good = self._revisions.settle()
        newer = self._store.snapshot(after).rows if after else self._target.rows()
        older = (
            self._store.snapshot(before) if before else good if self._revisions.problems else self._previous() or good
        )
        return [change.to_dict() for change in changes_between(older.rows, newer)]

    def rollback(self, revision: str | None = None, *, author: str | None = None) -> str:
        """Write a stored revision back. By default: undo any rejected edits, or else the last change."""
        _, good = self._revisions.settle(quiet=True)
        target = self._store.snapshot(revision) if revision else good if self._revisions.problems else self._previous()
        if target is None:
            raise InputError("there is no earlier revision to roll back to")
        return self._live_rows.edit(
            lambda rows: changes_between(rows, target.rows), f"roll back to {target.revision}", author
        )

    def export(self, revision: str | None = None) -> str:
        """A revision as YAML; by default the one that is serving."""
        return to_yaml((self._store.snapshot(revision) if revision else self._revisions.settle()[1]).rows)

    def _previous(self) -> Snapshot | None:
        history = self._store.history(2)
        return self._store.snapshot(history[1]["revision"]) if len(history) > 1 else None
