"""The draft: edits that gather until they are published. A database has one, which its admins share."""

import json
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from demeanor._errors import ConflictError, NotFoundError, PolicyError, shown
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
from demeanor._runtime.editing import Editable, Plan, login, new_problems, printable, refuse_stale, replacing, stale
from demeanor._services import Services
from demeanor._signals.families import Revision
from demeanor._store.database import Record
from demeanor._suite.cases import standard_cases

_CASE_NAME = 60
_AND = "\n"  # between the authors of one row


class CaseExistsError(ConflictError):
    def __init__(self, name: str, body: Mapping[str, Any]) -> None:
        super().__init__(f"there is a case named {shown(name)} already")
        self.name, self.body = name, body


def version(value: object) -> str:
    """A short name for something that was shown, which a later write gives back."""
    return digest(serialized(value))


class Draft:
    def __init__(self, services: Services, author: str | None = None) -> None:
        self._services = services
        self._revisions, self._store, self._db = services.revisions, services.store, services.db
        self.author = printable(author or login())

    def frozen(self) -> "Draft":
        """The draft and the live policy as they are now, for a page or a replay that must show one state of both."""
        return _Frozen(self._services, self)

    def changes(self) -> list[Change]:
        stored = self._db.query("SELECT table_name, old_row, new_row FROM policy_draft")
        changes = [Change(row["table_name"], _side(row, "old_row"), _side(row, "new_row")) for row in stored]
        return sorted(changes, key=lambda change: (change.table, change.key))

    def authors(self) -> list[str]:
        return sorted({name for names in self.credits().values() for name in names})

    def credits(self) -> dict[str, list[str]]:
        """Who has edited each changed row, by its `row_id`."""
        return {row["id"]: row["author"].split(_AND) for row in self._db.query("SELECT id, author FROM policy_draft")}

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
        return version([change.to_dict() for change in self.changes()])

    def conflicts(self) -> list[Change]:
        """The draft's changes to rows that have since been changed in the live policy."""
        return stale(self.live().rows, self.changes())

    def stage(self, changes: Sequence[Change]) -> None:
        self.edit(lambda rows: changes, "")

    def save_case(self, name: str | None, body: Mapping[str, Any], replaces: str | None = None) -> str:
        """Returns the case's name. One that comes from the text is numbered, if another turn's case has it.

        With `replaces`, a case is written over only if that is its version.
        """
        start = " ".join(body["text"].split())[:_CASE_NAME].strip()
        key = name or start

        def plan(rows: Rows) -> list[Change]:
            nonlocal key
            cases, new = {case.name: case.body for case in standard_cases(rows)}, dict(body)
            if not name or name == body["text"][:_CASE_NAME]:
                names = (f"{name or start} ({number})" if number > 1 else name or start for number in count(1))
                key = next(each for each in names if each not in cases or _turn(cases[each]) == _turn(body))
            if key in cases and replaces is not None and cases[key] != new and replaces != version(cases[key]):
                raise CaseExistsError(key, cases[key])
            return [put_row(rows, "regression_case", {"key": key, "body": new})]

        self.edit(plan, "")
        return key

    def import_text(self, text: str, name: str = "the file") -> None:
        self.edit(self.sparing(replacing(rows_from([(name, text)]))), "")

    def importing(self) -> Editable:
        return _Importing(self)

    def sparing(self, plan: Plan) -> Plan:
        """An import that leaves pending edits alone, and is refused if it has another change for one of their rows."""

        def spared(rows: Rows) -> list[Change]:
            pending, changes = {(each.table, each.key): each.old for each in self.changes()}, plan(rows)
            if clashes := [each for each in changes if pending.get((each.table, each.key), each.new) != each.new]:
                names = ", ".join(f"{each.table}[{label(each.key)}]" for each in clashes[:5])
                raise ConflictError(
                    f"nothing was imported, because the file and the draft both change {names}; "
                    "undo that in the draft, or publish it, and import again"
                )
            return [each for each in changes if (each.table, each.key) not in pending]

        return spared

    def drop(self, table: str, key: Sequence[str], seen: str | None = None) -> None:
        """`seen` is the version of the change that is to go."""
        with self._store.editing():
            change = next((each for each in self.changes() if (each.table, each.key) == (table, tuple(key))), None)
            if change is None:
                raise NotFoundError(f"the draft does not change {table}[{label(tuple(key))}]")
            if seen not in (None, version(change.to_dict())):
                raise ConflictError("somebody has changed that row since you looked at it, so it was not undone")
            self._db.execute("DELETE FROM policy_draft WHERE id = ?", row_id(table, change.key))

    def keep_mine(self, seen: str | None = None) -> None:
        """Settle every conflict in the draft's favour. `seen` is the version of `settled`."""
        live = self.live()
        with self._store.editing():
            settled, credits = self.settled(live), self.credits()
            if seen not in (None, version([each.to_dict() for each in settled])):
                raise ConflictError("the conflicts have changed since you looked at them, so nothing was settled")
            for change in settled:
                self._put(change, change.key, live.revision, credits[row_id(change.table, change.key)])
            self.seen_beside(live.revision)

    def settled(self, live: Snapshot) -> list[Change]:
        """What the changes that conflict would do to the live rows."""
        return [
            Change(each.table, indexed(live.rows, each.table).get(each.key), each.new)
            for each in stale(live.rows, self.changes())
        ]

    def seen_beside(self, revision: str) -> None:
        self._db.execute("UPDATE policy_draft SET base = ?", revision)

    def discard(self, fingerprint: str | None = None) -> None:
        with self._store.editing():
            if fingerprint not in (None, self.fingerprint()):
                raise ConflictError("somebody has changed the draft since you looked at it, so it was not discarded")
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
            base, credits = self.base() or live.revision, self.credits()
            for change in changes:
                first = staged.get((change.table, change.key))
                if change.new != (first.new if first else change.old):
                    authors = [*credits.get(row_id(change.table, change.key), ()), self.author]
                    self._put(Change(change.table, (first or change).old, change.new), change.key, base, authors)
        return after.revision

    def _put(self, change: Change, key: Key, base: str, authors: Sequence[str]) -> None:
        if change.old == change.new:
            self._db.execute("DELETE FROM policy_draft WHERE id = ?", row_id(change.table, key))
            return
        sides = {"old_row": json.dumps(change.old), "new_row": json.dumps(change.new)}
        author = _AND.join(dict.fromkeys(authors))
        row = {"id": row_id(change.table, key), "table_name": change.table, **sides, "base": base, "author": author}
        self._db.upsert("policy_draft", ["id"], [row])


class _Frozen(Draft):
    def __init__(self, services: Services, draft: Draft) -> None:
        super().__init__(services, draft.author)
        self._live, self._changes = draft.live(), draft.changes()

    def changes(self) -> list[Change]:
        return self._changes

    def live(self) -> Snapshot:
        return self._live


def _turn(case: Mapping[str, Any]) -> dict[str, Any]:
    """A case without the posture that it expects."""
    return {**case, "accepted": None, "expect": {**case["expect"], "posture": None}}


def _side(stored: Record, column: str) -> Row | None:
    row = json.loads(stored[column])
    return row and with_default_columns(TABLES[stored["table_name"]], row)


def row_id(table: str, key: Key) -> str:
    return version([table, key])


class _Importing:
    """The draft as the target of an import, in a profile too."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def rows(self) -> Rows:
        return self._draft.rows()

    def edit(self, plan: Plan, note: str) -> str:
        return self._draft.edit(self._draft.sparing(plan), note)
