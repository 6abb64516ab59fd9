"""The stored records of turns, and feedback on them. Nothing here sees the turn's text or stores its user."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from demeanor._errors import InputError, NotFoundError, StorageError, UpstreamError, identifier, shown, suggest
from demeanor._policy.compiled import Policy
from demeanor._runtime.captures import expire_captures, first_day_kept
from demeanor._runtime.preferences import Preferences
from demeanor._store.database import Record
from demeanor._store.telemetry import TelemetryStore

RATINGS = ("up", "down")

_FEEDBACK = ("feedback", "feedback_reason", "adapted")


def with_cause(row: Record, policy: Policy) -> Record:
    """Why a turn went badly, if it did. Neither policy nor model is to blame for a reply that the policy never led."""
    reason = policy.keyed("feedback_reason").get(row["feedback_reason"])
    left = {rule for rule, outcome in row["rules"].items() if outcome == "unresolved"}
    cause: str | None
    if row["fault"] and row["feedback"] != "up":
        cause = "upstream" if row["fault"] == UpstreamError.__name__ else "fault"
    elif row["feedback"] == "up" or not (row["feedback"] or left):
        cause = None
    elif reason and reason["misread"]:
        cause = "misread"
    elif row["mode"] == "observe" or row["directive_supplied"] > row["directive_applied"]:
        cause = "undirected"
    elif reason["rule"] in left if reason else left:
        cause = "model"
    else:
        cause = "misread" if not reason and row["confidence"] < policy.voting["unsure_below"] else "policy"
    return {**row, "cause": cause}


class Telemetry:
    def __init__(self, store: TelemetryStore, preferences: Preferences) -> None:
        self.store, self._preferences = store, preferences
        self._expired_before: list[str] = []

    def write(self, rows: Sequence[Record], policy: Policy) -> None:
        """A turn that is recorded again replaces its row and keeps its feedback."""
        latest = {row["contract_id"]: row for row in rows}
        with self.store.db.unsynced(), self.store.db.transaction(lock="telemetry"):
            old = self.store.get(list(latest))
            for key, row in old.items():
                latest[key] = with_cause({**latest[key], **{name: row[name] for name in _FEEDBACK}}, policy)
            self.store.put(list(latest.values()), list(old.values()))
        self.expire(policy)

    def expire(self, policy: Policy) -> None:
        """Once a day, or when the settings change. A database that cannot be written can still be read."""
        days = [first_day_kept(each["retention_days"]) for each in (policy.telemetry, policy.telemetry["capture"])]
        if days != self._expired_before:
            with suppress(StorageError):
                self.store.expire(days[0])
                expire_captures(self.store.db, policy)
                self._expired_before = days

    def turn(self, contract_id: str) -> Record:
        if row := self.store.get([identifier(contract_id, "the contract id")]).get(contract_id):
            return row
        raise NotFoundError(
            f"no turn is recorded under the contract id {shown(contract_id)}; it was not recorded, or has expired"
        )

    def feedback(
        self, contract_id: str, rating: str, reason: str | None, user: str | None, policy: Policy
    ) -> dict[str, Any]:
        if rating not in RATINGS:
            raise InputError(f"rating {shown(rating)} is unknown; use up or down")
        reasons = policy.keyed("feedback_reason")
        key = "_".join(str(reason).lower().replace("-", " ").replace("_", " ").split()) if reason else None
        if key is not None and key not in reasons:
            raise InputError(f"reason {shown(reason)} is unknown; {suggest(key, reasons)}")
        if user is not None:
            identifier(user, "user")
        with self.store.db.transaction(lock="telemetry"):
            old = self.turn(contract_id)
            adapts = bool(user and key and rating == "down" and reasons[key]["preference"] and not old["adapted"])
            if user and key and adapts:
                self._preferences.nudge(user, {reasons[key]["preference"]: reasons[key]["step"]}, policy)
            new = {**old, "feedback": rating, "feedback_reason": key, "adapted": int(old["adapted"] or adapts)}
            self.store.put([with_cause(new, policy)], [old])
        return {"contract_id": contract_id, "rating": rating, "reason": key, "adapted": adapts}
