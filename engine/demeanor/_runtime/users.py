"""`engine.users`: see, set and erase what is kept about a person."""

import builtins
from collections.abc import Mapping
from typing import Any

from demeanor._decide.situation import Leaning
from demeanor._errors import NotFoundError, identifier, shown
from demeanor._runtime.preferences import Preferences
from demeanor._runtime.revisions import Revisions
from demeanor._store.database import Record

# Every table with a `user_id`, so that `export` and `forget` miss nothing.
PERSONAL_TABLES = (
    "user_preference",
    "preference_event",
    "captured_turn",
    "agent_relationship",
    "bus_hold",
    "bus_familiarity",
)


class Users:
    def __init__(self, revisions: Revisions, preferences: Preferences) -> None:
        self._revisions, self._preferences, self._db = revisions, preferences, revisions.store.db

    def list(self) -> builtins.list[dict[str, Any]]:
        """Each user's `id` and `preferences`, with their value and present confidence."""
        return [_described(*each) for each in self._preferences.of_everyone(self._revisions.policy()).items()]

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

    def set(self, user: str, /, **preferences: float) -> None:
        """A preference that is set is certain, and does not fade."""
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
