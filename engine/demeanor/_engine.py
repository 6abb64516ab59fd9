"""The Engine: the library's front door."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakKeyDictionary

from demeanor._check.results import CheckResult, RepairResult
from demeanor._contract import Contract, as_contract
from demeanor._errors import InputError, shown
from demeanor._runtime.compiler import Progress
from demeanor._services import Services
from demeanor._turn.record import Delivery
from demeanor._turn.request import Request
from demeanor._turn.turn import Turn

if TYPE_CHECKING:
    from demeanor._runtime.editor import PolicyEditor

Content = str | Sequence[Mapping[str, Any]]
History = Sequence[Mapping[str, Any]] | None

_SERVICES: "WeakKeyDictionary[Engine, Services]" = WeakKeyDictionary()


class Engine:
    """Scores turns and checks replies by the policy in a database. One instance can serve many threads.

    `db` is a path or a postgresql:// URL; by default DEMEANOR_DB, or a file in the user's data folder. A new database
    is seeded with the default policy. `revision` pins a stored revision, and `require_encoder` makes a missing encoder
    an error. `progress(label, done, total)` is called during slow work, such as the first compile.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        revision: str | None = None,
        require_encoder: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._services = _SERVICES[self] = Services(db, revision, progress, require_encoder=require_encoder)
        self.users = self._services.users
        self.agents = self._services.agents
        if require_encoder:
            self._services.revisions.current()

    @property
    def policy(self) -> "PolicyEditor":
        return self._services.policy

    def score(
        self,
        text: Content,
        history: History = None,
        user: str | None = None,
        agent: str | None = None,
        *,
        preferences: Mapping[str, Any] | None = None,
        source_agent: str | None = None,
        profile: str | None = None,
    ) -> Contract:
        """The contract for a turn. It stores nothing. `preferences` outrank those stored for `user`.

        `agent` is the one that speaks, and `source_agent` the one that it speaks to, if that is no person.
        `profile` outranks the agent's own.
        """
        request = Request.of(
            text, history, user=user, agent=agent, preferences=preferences, source_agent=source_agent, profile=profile
        )
        return self._services.turns.begin(request).contract

    def explain(
        self,
        text: Content,
        history: History = None,
        user: str | None = None,
        agent: str | None = None,
        *,
        preferences: Mapping[str, Any] | None = None,
        source_agent: str | None = None,
        profile: str | None = None,
    ) -> dict[str, Any]:
        """The contract as JSON, with the evidence for it and the rows responsible under `explanation`."""
        request = Request.of(
            text, history, user=user, agent=agent, preferences=preferences, source_agent=source_agent, profile=profile
        )
        return self._services.turns.begin(request).explained()

    def check(self, contract: Contract | Mapping[str, Any], reply: str) -> CheckResult:
        return self._resume(contract).check(reply)

    def repair(self, contract: Contract | Mapping[str, Any], reply: str, *, rewrite: str | None = None) -> RepairResult:
        """Cut filler, with no model. If more is needed, the result has a `rewrite_request`.

        Run that, and call again with the answer as `rewrite`. It is kept if it breaks no rule and changes no fact.
        """
        return self._resume(contract).repair(reply, rewrite)

    def record(
        self,
        contract: Contract | Mapping[str, Any],
        result: CheckResult | None = None,
        model: str | None = None,
        *,
        user: str | None = None,
        directive_applied: bool = True,
        latency_ms: float | None = None,
    ) -> None:
        """Store telemetry for a turn, and learn its standing requests. `user` defaults to the one scored for."""
        number = isinstance(latency_ms, int | float) and not isinstance(latency_ms, bool)
        if latency_ms is not None and not (number and 0 <= latency_ms < 1e12):
            raise InputError(f"latency_ms must be a number from 0 up, not {shown(latency_ms)}")
        turn = self._resume(contract, user)
        turn.result = result
        turn.record(Delivery(model, directive_applied, latency_ms))

    def feedback(
        self, contract_id: str, rating: str, reason: str | None = None, user: str | None = None
    ) -> dict[str, Any]:
        """Rate a recorded turn `up` or `down`. With a user, a reason moves a preference a little, once."""
        return self._services.telemetry.feedback(contract_id, rating, reason, user, self._services.revisions.policy())

    def close(self) -> None:
        self._services.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _resume(self, contract: Contract | Mapping[str, Any], user: str | None = None) -> Turn:
        return self._services.turns.begin(Request(contract=as_contract(contract), user=user))


def services_of(front: Engine) -> Services:
    """For Demeanor's own adapters. As an attribute it would be public for good."""
    return _SERVICES[front]
