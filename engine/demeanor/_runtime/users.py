"""`engine.users`: see, set and erase what is kept about a person."""

import builtins
from collections.abc import Mapping
from typing import Any

from demeanor._decide.situation import Leaning
from demeanor._errors import NotFoundError, identifier, shown
from demeanor._runtime.preferences import Preferences
from demeanor._runtime.revisions import Revisions
from demeanor._store.database import Database, Record

# Every table with a `user_id`, and what one row is, so that `export` and `forget` miss nothing.
PERSONAL_TABLES = {
    "user_preference": "preference",
    "preference_event": "preference change",
    "captured_turn": "captured turn",
    "agent_relationship": "agent relationship",
    "bus_hold": "bus hold",
    "bus_familiarity": "familiarity level",
}


def stored_counts(db: Database, user: str | None = None) -> dict[str, dict[str, int]]:
    """For each user, or for one, how many there are of each kind of record."""
    users: dict[str, dict[str, int]] = {}
    where, values = ("user_id <> ''", ()) if user is None else ("user_id = ?", (user,))
    for table, kind in PERSONAL_TABLES.items():
        for row in db.query(f"SELECT user_id, count(*) AS n FROM {table} WHERE {where} GROUP BY user_id", *values):
            users.setdefault(row["user_id"], {})[kind] = row["n"]
    return dict(sorted(users.items()))


class Users:
    def __init__(self, revisions: Revisions, preferences: Preferences) -> None:
        self._revisions, self._preferences, self._db = revisions, preferences, revisions.store.db

    def list(self) -> builtins.list[dict[str, Any]]:
        """Everybody about whom anything is stored: their `id`, and `preferences` with value and present confidence."""
        leanings = self._preferences.of_everyone(self._revisions.policy())
        return [_described(user, leanings.get(user, {})) for user in stored_counts(self._db)]

    def show(self, user: str) -> dict[str, Any]:
        """One user's preferences, and the history of how they came about."""
        stored = self._stored(user)
        if not any(stored.values()):
            raise NotFoundError(f"nothing is stored about the user {shown(user)}")
        columns = ("day", "preference", "source", "value", "confidence")
        return {
            **_described(user, self._preferences.of(user, self._revisions.policy())),
            "history": [{name: event[name] for name in columns} for event in stored["preference_event"]],
        }

    def export(self, user: str) -> dict[str, Any]:
        """`show`, and under `rows` every stored row about the user."""
        return {**self.show(user), "rows": self._stored(user)}

    def set(self, user: str, /, **preferences: float | None) -> None:
        """A preference that is set is certain, and does not fade. None removes one."""
        self._preferences.set(user, preferences, self._revisions.policy())

    def forget(self, user: str) -> bool:
        """Erase everything about the user. False if there was nothing."""
        with self._db.transaction(lock=f"user {identifier(user, 'user')}"):
            erased = sum(self._db.execute(f"DELETE FROM {table} WHERE user_id = ?", user) for table in PERSONAL_TABLES)
        self._db.scrub()
        return erased > 0

    def _stored(self, user: str) -> dict[str, builtins.list[Record]]:
        """By their first columns, which puts events in the order that they happened."""
        sql = "SELECT * FROM {} WHERE user_id = ? ORDER BY 1, 2, 3"
        return {table: self._db.query(sql.format(table), identifier(user, "user")) for table in PERSONAL_TABLES}


def _described(user: str, leanings: Mapping[str, Leaning]) -> dict[str, Any]:
    return {"id": user, "preferences": {name: vars(each) for name, each in sorted(leanings.items())}}
