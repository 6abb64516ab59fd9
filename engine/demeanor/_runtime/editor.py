"""`engine.policy`: look at the policy and change it. The CLI and the admin are thin shells over these calls."""

import os
from dataclasses import asdict
from typing import Any

from demeanor._errors import InputError, Problem
from demeanor._files.built_in import with_built_in
from demeanor._files.policy import read_rows, to_yaml
from demeanor._policy.edits import delete_row, put_row, put_setting, teach
from demeanor._policy.lint import lint
from demeanor._policy.lint_idle import idle_rules
from demeanor._policy.profiles import LAYERED, in_profile, own_rows, require
from demeanor._policy.rows import Change, Rows, Snapshot, changes_between
from demeanor._policy.tables import table_named
from demeanor._runtime.editing import Editable, LiveRows, imported, replacing
from demeanor._runtime.profile_editing import beside_built_in, restoring, under_profile
from demeanor._runtime.revisions import Revisions

_LONGEST_SEARCH = 100


class RowEditor:
    """The edits that can be made to the live policy or to the draft. Each returns the resulting revision."""

    def __init__(self, target: Editable) -> None:
        self._target = target

    def set(self, table: str, /, **values: Any) -> str:
        """Add a row, or change some columns of the row with that key."""

        def plan(rows: Rows) -> list[Change]:
            return [put_row(rows, table, values)]

        names_one = values.get("profile") or values.get("parent")
        return self._target.edit(beside_built_in(plan) if names_one else plan, f"set a row of {table}")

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
        """Every problem in the rows, or in what importing a file would make of them; or else the idle rules."""
        _, snapshot, unreadable = self._store.read()
        rows = snapshot.rows if unreadable or not path else imported(snapshot.rows, read_rows(path), merge=merge)
        return unreadable or lint(rows) or idle_rules(rows)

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

    def in_profile(self, profile: str) -> RowEditor:
        """`set`, `delete`, `configure`, `teach` and `load` for one profile, which keeps only what differs."""
        return RowEditor(under_profile(self._live_rows, profile))

    def rollback(self, revision: str | None = None, *, author: str | None = None, profile: str | None = None) -> str:
        """Write a stored revision back. By default: undo any rejected edits, or else the last change.

        With `profile`, only that profile's own rows go back, by default to before their last change.
        """
        _, good = self._revisions.settle(quiet=True)
        if profile and (name := require(with_built_in(good.rows), profile)):
            earlier = self._store.snapshot(revision) if revision else self._before_change_of(name, good)
            note = f"roll profile {name} back to {earlier.revision}"
            return self._live_rows.edit(restoring(name, earlier.rows), note, author)
        # The problems may be the live revision's own, if it is older than a rule of lint.
        has_rejected = self._revisions.problems and changes_between(self._live_rows.rows(), good.rows)
        target = self._store.snapshot(revision) if revision else good if has_rejected else self._previous()
        if target is None:
            raise InputError("there is no earlier revision to roll back to")
        return self._live_rows.edit(
            lambda rows: changes_between(rows, target.rows), f"roll back to {target.revision}", author
        )

    def export(self, revision: str | None = None, *, profile: str | None = None) -> str:
        """A revision as YAML; by default the one that is serving. With `profile`, the tables as that one sees them."""
        rows = (self._store.snapshot(revision) if revision else self._revisions.settle()[1]).rows
        if profile and (name := require(whole := with_built_in(rows), profile)):
            rows = {table: each for table, each in in_profile(whole, name).items() if table in LAYERED}
        return to_yaml(rows)

    def _before_change_of(self, name: str, now: Snapshot) -> Snapshot:
        own = own_rows(with_built_in(now.rows), name)
        for entry in self._store.history(_LONGEST_SEARCH):
            earlier = self._store.snapshot(entry["revision"])
            if own_rows(with_built_in(earlier.rows), name) != own:
                return earlier
        raise InputError(f"profile {name!r} has no earlier rows in the last {_LONGEST_SEARCH} revisions")

    def _previous(self) -> Snapshot | None:
        history = self._store.history(2)
        return self._store.snapshot(history[1]["revision"]) if len(history) > 1 else None
