"""All that a turn leaves behind is written here: its row of telemetry, which has no text, and what it teaches."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from demeanor._agents.character import Complete
from demeanor._agents.state import AgentStates
from demeanor._check.results import CheckResult, RepairResult, status_of
from demeanor._contract import Contract, origin_of
from demeanor._errors import identifier
from demeanor._policy.compiled import Policy
from demeanor._policy.rows import digest, serialized
from demeanor._runtime.captures import capture
from demeanor._runtime.preferences import Preferences
from demeanor._runtime.revisions import Revisions
from demeanor._runtime.telemetry import Telemetry, with_cause
from demeanor._store.database import Record, timestamp
from demeanor._text.fold import encodable

_LONGEST_CODE = 200


@dataclass(frozen=True)
class Delivery:
    """How the turn went, as whoever ran the model knows it."""

    model: str | None = None
    directive_applied: bool = True
    latency_ms: float | None = None
    repair_ms: float | None = None
    mode: str = "enforce"
    fault: str | None = None


class Recorder:
    def __init__(
        self, revisions: Revisions, telemetry: Telemetry, preferences: Preferences, states: AgentStates
    ) -> None:
        self._revisions, self._telemetry, self._preferences, self._states = revisions, telemetry, preferences, states

    def row(self, contract: Contract, result: CheckResult | None, delivery: Delivery) -> Record | None:
        return turn_record(contract, result, delivery, self._revisions.policy())

    def write(self, rows: Sequence[Record]) -> None:
        self._telemetry.write(rows, self._revisions.policy())

    def learn(self, contract: Contract, user: str | None, llm: Complete | None, reply: str) -> None:
        """Store a person's standing requests, a capture, and the turn's effect on the agent."""
        origin = origin_of(contract)
        user = user or origin.user
        if origin.capture:
            capture(self._revisions.store.db, {**origin.capture, "user_id": user})
        if contract.context.get("machine_written"):
            return
        if user and (requests := contract.context.get("standing_requests")):
            self._preferences.learn(user, requests, origin.request or retry_digest(requests), self._revisions.policy())
        if origin.agent:
            self._states.react(origin, user, reply, llm, self._revisions.named(contract.revision).policy)


def retry_digest(request: object) -> str:
    """Long enough to know a retry by, and too short to tell what was said."""
    return digest(serialized(request))[:6]


def turn_record(contract: Contract, result: CheckResult | None, delivery: Delivery, policy: Policy) -> Record | None:
    """The row for a turn, or None if policy does not record it. Without a result, its checks count as skipped."""
    settings = policy.telemetry
    if not settings["enabled"] or random.random() >= settings["sample_rate"]:
        return None
    repaired = isinstance(result, RepairResult)
    broken = {violation.rule for violation in result.violations} if result else set()
    left = {violation.rule for violation in result.remaining} if isinstance(result, RepairResult) else broken

    def outcome(rule: str) -> str:
        if not result:
            return "skipped"
        return "unresolved" if rule in left else "repaired" if rule in broken else "passed"

    omitted = settings["omit"]
    row = {
        "contract_id": identifier(contract.id, "the contract's id"),
        "at": timestamp(),
        "revision": _code(contract.revision),
        "contract_version": contract.contract_version,
        "model": "" if "model" in omitted else _code(delivery.model or ""),
        "mode": delivery.mode,
        "posture": contract.posture,
        "confidence": contract.confidence,
        "high_stakes": None if "high_stakes" in omitted or not contract.high_stakes else _code(contract.high_stakes),
        "reasons": [] if "reasons" in omitted else [_code(reason) for reason in contract.reasons],
        "dimensions": {} if "dimensions" in omitted else contract.dimensions,
        "directive_supplied": int(bool(contract.directive)),
        "directive_applied": int(bool(contract.directive) and delivery.directive_applied),
        "rules": {_code(rule): outcome(rule) for rule in contract.rules},
        "status": status_of(broken, left) if result else "skipped",
        "repair_attempted": int(repaired and bool(broken)),
        "repair_succeeded": int(repaired and bool(broken) and not left),
        "attempts": result.attempts if isinstance(result, RepairResult) else 0,
        "latency_ms": delivery.latency_ms,
        "repair_ms": delivery.repair_ms,
        "fault": delivery.fault,
        "feedback": None,
        "feedback_reason": None,
        "adapted": 0,
    }
    return with_cause(row, policy)


def _code(text: str) -> str:
    return encodable(text[:_LONGEST_CODE]).replace("\0", "")
