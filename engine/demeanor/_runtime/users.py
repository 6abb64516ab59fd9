"""`engine.users`: durable preferences, the only thing that is kept about a person."""

import builtins
import time
from collections.abc import Callable, Mapping
from typing import Any

from demeanor._decide.preferences import faded, nudged, reinforced
from demeanor._decide.turn import Leaning
from demeanor._errors import InputError, NotFoundError, fraction, identifier, shown, suggest
from demeanor._policy.compiled import Policy
from demeanor._runtime.live import Live
from demeanor._store.database import Record, timestamp
from demeanor._vocabulary import DIMENSIONS

_DAY = 86_400
_SET = "set"

# Every table with a `user_id`, so that `export` and `forget` miss nothing.
PERSONAL_TABLES = (
    "user_preference",
    "preference_event",
    "captured_turn",
    "agent_relationship",
    "bus_hold",
    "bus_familiarity",
)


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


class Users:
    def __init__(self, live: Live) -> None:
        self._live, self._db = live, live.store.db

    def list(self) -> builtins.list[dict[str, Any]]:
        """Each user's `id` and `preferences`, with their value and present confidence."""
        users: dict[str, dict[str, Any]] = {}
        policy = self._policy()
        for row in self._db.query("SELECT * FROM user_preference ORDER BY user_id, preference"):
            users.setdefault(row["user_id"], {})[row["preference"]] = vars(_leaning(row, policy))
        return [{"id": user, "preferences": preferences} for user, preferences in users.items()]

    def show(self, user: str) -> dict[str, Any]:
        """One user's preferences, and the history of how they came about."""
        stored = self._stored(user)
        if not any(stored.values()):
            raise NotFoundError(f"nothing is stored about the user {shown(user)}")
        history = sorted(stored["preference_event"], key=lambda event: event["number"])
        return {
            "id": user,
            "preferences": {name: vars(each) for name, each in sorted(self._leanings(user, self._policy()).items())},
            "history": [
                {key: event[key] for key in ("day", "preference", "source", "value", "confidence")} for event in history
            ],
        }

    def export(self, user: str) -> dict[str, Any]:
        """`show`, and under `rows` every stored row about the user."""
        return {**self.show(user), "rows": self._stored(user)}

    def set(self, user: str, /, **preferences: float) -> None:
        """A preference that is set is certain, and does not fade."""
        policy = self._policy()
        leanings = checked_preferences(preferences, policy)
        self._update(user, {name: lambda old, new=new: new for name, new in leanings.items()}, _SET, policy)

    def forget(self, user: str) -> bool:
        """Erase everything about the user. False if there was nothing."""
        with self._db.transaction(lock=f"user {identifier(user, 'user')}"):
            erased = sum(self._db.execute(f"DELETE FROM {table} WHERE user_id = ?", user) for table in PERSONAL_TABLES)
        self._db.scrub()
        return erased > 0

    def _policy(self) -> Policy:
        return self._live.policy()

    def _stored(self, user: str) -> dict[str, builtins.list[Record]]:
        identifier(user, "user")
        return {table: self._db.query(f"SELECT * FROM {table} WHERE user_id = ?", user) for table in PERSONAL_TABLES}

    def _leanings(self, user: str, policy: Policy) -> dict[str, Leaning]:
        rows = self._db.query("SELECT * FROM user_preference WHERE user_id = ?", user)
        return {row["preference"]: _leaning(row, policy) for row in rows}

    def _learn(self, user: str, requests: object, request: str, policy: Policy) -> None:
        settings = policy.engine["preferences"]
        asked = checked_preferences(requests, policy) if settings["learn"] else {}
        changes = {name: lambda old, new=new: reinforced(old, new.value, settings) for name, new in asked.items()}
        self._update(user, changes, "request", policy, request)

    def _nudge(self, user: str, steps: Mapping[str, float], source: str, policy: Policy) -> None:
        settings = policy.engine["preferences"]
        if settings["learn"]:
            changes = {name: lambda old, step=step: nudged(old, step, settings) for name, step in steps.items()}
            self._update(user, changes, source, policy)

    def _update(
        self, user: str, changes: Mapping[str, Callable[..., Leaning]], source: str, policy: Policy, request: str = ""
    ) -> None:
        identifier(user, "user")
        if not changes:
            return
        settings, now = policy.engine["preferences"], time.time()
        with self._db.transaction(lock=f"user {user}"):
            rows = {
                row["preference"]: row
                for row in self._db.query("SELECT * FROM user_preference WHERE user_id = ?", user)
            }
            number = (
                self._db.query("SELECT max(number) AS last FROM preference_event WHERE user_id = ?", user)[0]["last"]
                or 0
            )
            for name, change in changes.items():
                old = rows.get(name)
                if (
                    old
                    and request
                    and old["last_request"] == request
                    and now - old["updated"] < settings["retry_seconds"]
                ):
                    continue
                number += 1
                both = {
                    "user_id": user,
                    "preference": name,
                    "source": source,
                    **vars(change(old and _leaning(old, policy))),
                }
                # The minute, not the second: a finer time would link the user to a row of telemetry.
                row = {**both, "updated": now - now % 60, "last_request": request}
                self._db.upsert("user_preference", ["user_id", "preference"], [row])
                self._db.insert("preference_event", [{**both, "number": number, "day": timestamp(now)[:10]}])
            self._db.execute(
                "DELETE FROM preference_event WHERE user_id = ? AND number <= ?", user, number - settings["events_kept"]
            )


def _leaning(row: Record, policy: Policy) -> Leaning:
    days = 0 if row["source"] == _SET else max(0, int((time.time() - row["updated"]) // _DAY))
    return faded(Leaning(row["value"], row["confidence"]), days, policy.engine["preferences"])
