"""The draft: edits that gather until they are published. A database has one, which its admins share."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from demeanor._errors import NotFoundError, PolicyError
from demeanor._files.policy import rows_from
from demeanor._policy.edits import put_row
from demeanor._policy.lint import lint
from demeanor._policy.rows import (
    Change,
    Key,
    Row,
    Rows,
    Snapshot,
    changed,
    digest,
    indexed,
    label,
    serialized,
    with_default_columns,
)
from demeanor._policy.tables import TABLES
from demeanor._runtime.editing import Plan, login, new_problems, printable, refuse_stale, replacing, stale
from demeanor._services import Services
from demeanor._signals.families import Revision
from demeanor._store.database import Record


class Draft:
    def __init__(self, services: Services, author: str | None = None) -> None:
        self._revisions, self._store, self._db = services.revisions, services.store, services.db
        self.author = printable(author or login())

    def changes(self) -> list[Change]:
        stored = self._db.query("SELECT table_name, old_row, new_row FROM policy_draft")
        changes = [Change(row["table_name"], _side(row, "old_row"), _side(row, "new_row")) for row in stored]
        return sorted(changes, key=lambda change: (change.table, change.key))

    def authors(self) -> list[str]:
        return sorted(row["author"] for row in self._db.query("SELECT DISTINCT author FROM policy_draft"))

    def live(self) -> Snapshot:
        return self._revisions.settle(quiet=True)[1]

    def base(self) -> str | None:
        """The live revision that the draft was last seen beside."""
        row = self._db.one("SELECT base FROM policy_draft LIMIT 1")
        return row["base"] if row else None

    def rows(self) -> Rows:
        return changed(self.live().rows, self.changes())

    def revision(self) -> Revision:
        """The draft, compiled. It is not stored, and serves nobody."""
        snapshot = Snapshot.of(self.rows())
        if problems := lint(snapshot.rows):
            raise PolicyError(problems)
        return self._revisions.compiled(snapshot)

    def fingerprint(self) -> str:
        """It changes with the draft, so that nobody publishes edits that they have not seen."""
        return digest(serialized([change.to_dict() for change in self.changes()]))

    def conflicts(self) -> list[Change]:
        """The draft's changes to rows that have since been changed in the live policy."""
        return stale(self.live().rows, self.changes())

    def stage(self, changes: Sequence[Change]) -> None:
        self.edit(lambda rows: changes, "")

    def save_case(self, name: str, body: Mapping[str, Any]) -> None:
        self.edit(lambda rows: [put_row(rows, "regression_case", {"key": name, "body": dict(body)})], "")

    def import_text(self, text: str, name: str = "the file") -> None:
        self.edit(replacing(rows_from([(name, text)])), "")

    def drop(self, table: str, key: Sequence[str]) -> None:
        if not self._db.execute("DELETE FROM policy_draft WHERE id = ?", _id(table, tuple(key))):
            raise NotFoundError(f"the draft does not change {table}[{label(tuple(key))}]")

    def keep_mine(self) -> None:
        """Settle every conflict in the draft's favour."""
        live = self.live()
        with self._store.editing():
            for change in stale(live.rows, self.changes()):
                now = indexed(live.rows, change.table).get(change.key)
                self._put(Change(change.table, now, change.new), change.key, live.revision)
            self.seen_beside(live.revision)

    def seen_beside(self, revision: str) -> None:
        self._db.execute("UPDATE policy_draft SET base = ?", revision)

    def discard(self) -> None:
        self._db.execute("DELETE FROM policy_draft")

    def edit(self, plan: Plan, note: str) -> str:
        live = self.live()
        with self._store.editing():
            staged = {(change.table, change.key): change for change in self.changes()}
            before = changed(live.rows, staged.values())
            changes = plan(before)
            refuse_stale(before, changes)
            after = Snapshot.of(changed(before, changes))
            if (problems := lint(after.rows)) and (added := new_problems(problems, lint(before))):
                raise PolicyError(added)
            base = self.base() or live.revision
            for change in changes:
                first = staged.get((change.table, change.key), change)
                self._put(Change(change.table, first.old, change.new), change.key, base)
        return after.revision

    def _put(self, change: Change, key: Key, base: str) -> None:
        if change.old == change.new:
            self._db.execute("DELETE FROM policy_draft WHERE id = ?", _id(change.table, key))
            return
        sides = {"old_row": json.dumps(change.old), "new_row": json.dumps(change.new)}
        row = {"id": _id(change.table, key), "table_name": change.table, **sides, "base": base, "author": self.author}
        self._db.upsert("policy_draft", ["id"], [row])


def _side(stored: Record, column: str) -> Row | None:
    row = json.loads(stored[column])
    return row and with_default_columns(TABLES[stored["table_name"]], row)


def _id(table: str, key: Key) -> str:
    return digest(serialized([table, key]))
