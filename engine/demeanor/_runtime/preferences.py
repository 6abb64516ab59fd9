"""Stored preferences: read as they are today, and changed with a history."""

import time
from collections.abc import Callable, Mapping

from demeanor._decide.preferences import faded, nudged, reinforced
from demeanor._decide.situation import Leaning
from demeanor._errors import InputError, NotFoundError, fraction, identifier, shown, suggest
from demeanor._policy.compiled import Policy
from demeanor._store.database import Database, Record, timestamp
from demeanor._vocabulary import DIMENSIONS, MIDPOINT

_DAY = 86_400
_SET, _REMOVED = "set", "removed"


def checked_preferences(preferences: object, policy: Policy) -> dict[str, Leaning]:
    """Each is a number, or `{value, confidence}` as `list` gives it."""
    if preferences is None:
        return {}
    if not isinstance(preferences, Mapping):
        raise InputError(f'preferences must be an object such as {{"humor": 0.8}}, not {shown(preferences)}')
    known = {*DIMENSIONS, *policy.preferences}
    leanings = {}
    for given, value in preferences.items():
        name = str(given).strip().lower()
        if name not in known:
            raise InputError(f"preference {shown(given)} is unknown; {suggest(name, known)}")
        parts = value if isinstance(value, Mapping) else {"value": value}
        leanings[name] = Leaning(
            fraction(parts.get("value"), f"preference {name}"),
            fraction(parts.get("confidence", 1), f"confidence of {name}"),
        )
    return leanings


def is_retry(row: Record | None, request: str, policy: Policy) -> bool:
    """Whether the row was last changed, a moment ago, by a request with this digest."""
    if not row or not request or row["last_request"] != request:
        return False
    return bool(this_minute() - row["updated"] < policy.engine["preferences"]["retry_seconds"])


def this_minute() -> float:
    """For rows about a user. A finer time would link them to a row of telemetry."""
    return time.time() // 60 * 60


class Preferences:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, user: str, policy: Policy) -> dict[str, Leaning]:
        return {name: _leaning(row, policy) for name, row in self._rows(user).items()}

    def of_everyone(self, policy: Policy) -> dict[str, dict[str, Leaning]]:
        users: dict[str, dict[str, Leaning]] = {}
        for row in self._db.query("SELECT * FROM user_preference ORDER BY user_id, preference"):
            users.setdefault(row["user_id"], {})[row["preference"]] = _leaning(row, policy)
        return users

    def set(self, user: str, preferences: Mapping[str, object], policy: Policy) -> None:
        """None removes one, even one that the policy no longer knows."""
        gone = [str(name).strip().lower() for name, value in preferences.items() if value is None]
        leanings = checked_preferences({name: each for name, each in preferences.items() if each is not None}, policy)
        with self._db.transaction(lock=f"user {identifier(user, 'user')}"):
            if missing := [name for name in gone if name not in self._rows(user)]:
                raise NotFoundError(f"the user {shown(user)} has no preference {shown(missing[0])}")
            self.update(user, dict.fromkeys(gone, lambda old: Leaning(MIDPOINT, 0.0)), _REMOVED, policy)
            sql = "DELETE FROM user_preference WHERE user_id = ? AND preference = ?"
            self._db.execute_many(sql, [(user, name) for name in gone])
            self.update(user, {name: lambda old, new=new: new for name, new in leanings.items()}, _SET, policy)

    def learn(self, user: str, requests: object, request: str, policy: Policy) -> None:
        settings = policy.engine["preferences"]
        asked = checked_preferences(requests, policy) if settings["learn"] else {}
        changes = {name: lambda old, new=new: reinforced(old, new.value, settings) for name, new in asked.items()}
        self.update(user, changes, "request", policy, request)

    def nudge(self, user: str, steps: Mapping[str, float], policy: Policy) -> None:
        settings = policy.engine["preferences"]
        if settings["learn"]:
            changes = {name: lambda old, step=step: nudged(old, step, settings) for name, step in steps.items()}
            self.update(user, changes, "feedback", policy)

    def update(
        self, user: str, changes: Mapping[str, Callable[..., Leaning]], source: str, policy: Policy, request: str = ""
    ) -> None:
        """Each change takes the present leaning, or None, and gives the new one."""
        identifier(user, "user")
        if not changes:
            return
        with self._db.transaction(lock=f"user {user}"):
            rows, now = self._rows(user), this_minute()
            last = self._db.query("SELECT max(number) AS number FROM preference_event WHERE user_id = ?", user)
            number = last[0]["number"] or 0
            for name, change in changes.items():
                if is_retry(old := rows.get(name), request, policy):
                    continue
                number += 1
                new = change(_leaning(old, policy) if old else None)
                row = {"user_id": user, "preference": name, "source": source, **vars(new)}
                self._db.upsert(
                    "user_preference", ["user_id", "preference"], [{**row, "updated": now, "last_request": request}]
                )
                self._db.insert("preference_event", [{**row, "number": number, "day": timestamp(now)[:10]}])
            oldest = number - policy.engine["preferences"]["events_kept"]
            self._db.execute("DELETE FROM preference_event WHERE user_id = ? AND number <= ?", user, oldest)

    def _rows(self, user: str) -> dict[str, Record]:
        rows = self._db.query("SELECT * FROM user_preference WHERE user_id = ?", user)
        return {row["preference"]: row for row in rows}


def _leaning(row: Record, policy: Policy) -> Leaning:
    days = 0 if row["source"] == _SET else max(0, int((time.time() - row["updated"]) // _DAY))
    return faded(Leaning(row["value"], row["confidence"]), days, policy.engine["preferences"])
