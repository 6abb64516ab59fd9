"""The Engine: the library's front door, which joins the store to the pure core."""

import logging
import os
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from demeanor._character.appraisal import by_rules, with_model
from demeanor._character.profile import Complete, Party, settings_of
from demeanor._check.check import check
from demeanor._check.lens import Lens
from demeanor._check.repair import Repair
from demeanor._check.results import CheckResult, RepairResult
from demeanor._contract import Contract, Origin, as_contract
from demeanor._decide.decide import Decision
from demeanor._decide.explain import explanation
from demeanor._decide.turn import Turn
from demeanor._errors import InputError, StorageError, identifier, shown
from demeanor._messages import spoken, text_of
from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Snapshot, digest, serialized
from demeanor._runtime.agents import Agents
from demeanor._runtime.captures import capture, captured
from demeanor._runtime.compiler import Compiler, Progress
from demeanor._runtime.live import Live
from demeanor._runtime.minds import Minds
from demeanor._runtime.telemetry import Delivery, Telemetry, turn_record
from demeanor._runtime.users import Users, checked_preferences
from demeanor._signals.families import Revision
from demeanor._store.caches import Caches
from demeanor._store.policy import PolicyStore
from demeanor._store.schema import connect, migrate
from demeanor._store.telemetry import TelemetryStore

if TYPE_CHECKING:
    from demeanor._runtime.policy import PolicyEditor

Content = str | Sequence[Mapping[str, Any]]
History = Sequence[Mapping[str, Any]] | None

log = logging.getLogger("demeanor")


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
        self._db = connect(db)
        store = PolicyStore(self._db)
        migrate(self._db, lambda: store.seed(_default_policy()))
        self._live = Live(store, Compiler(Caches(self._db), progress, require_encoder=require_encoder), revision)
        self.users = Users(self._live)
        self._telemetry = Telemetry(TelemetryStore(self._db), self.users)
        self._minds = Minds(self._live)
        self.agents = Agents(self._live, self._minds)
        if require_encoder:
            self._live.current()

    @cached_property
    def policy(self) -> "PolicyEditor":
        from demeanor._runtime.policy import PolicyEditor

        return PolicyEditor(self._live)

    def score(
        self,
        text: Content,
        history: History = None,
        user: str | None = None,
        agent: str | None = None,
        *,
        preferences: Mapping[str, Any] | None = None,
        source_agent: str | None = None,
    ) -> Contract:
        """The contract for a turn. It stores nothing. `preferences` outrank those stored for `user`.

        `agent` is the one that speaks, and `source_agent` the one that it speaks to, if that is no person.
        """
        return self._decide(text, history, user, agent, preferences, source_agent).contract

    def explain(
        self,
        text: Content,
        history: History = None,
        user: str | None = None,
        agent: str | None = None,
        *,
        preferences: Mapping[str, Any] | None = None,
        source_agent: str | None = None,
    ) -> dict[str, Any]:
        """The contract as JSON, with the evidence for it and the rows responsible under `explanation`."""
        return explained(self._decide(text, history, user, agent, preferences, source_agent), text)

    def check(self, contract: Contract | Mapping[str, Any], reply: str) -> CheckResult:
        return CheckResult(check(_reply(reply), self._lens(as_contract(contract))))

    def repair(self, contract: Contract | Mapping[str, Any], reply: str, *, rewrite: str | None = None) -> RepairResult:
        """Cut filler, with no model. If more is needed, the result has a `rewrite_request`.

        Run that, and call again with the answer as `rewrite`. It is kept if it breaks no rule and changes no fact.
        """
        repair = Repair(_reply(reply), self._lens(as_contract(contract)))
        if rewrite is not None and repair.request():
            repair.offer(_reply(rewrite))
        return repair.result()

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
        contract = as_contract(contract)
        self._learn(contract, user)
        policy = self._live.policy()
        if row := turn_record(contract, result, Delivery(model, directive_applied, latency_ms), policy):
            self._telemetry.write([row], policy)

    def feedback(
        self, contract_id: str, rating: str, reason: str | None = None, user: str | None = None
    ) -> dict[str, Any]:
        """Rate a recorded turn `up` or `down`. With a user, a reason moves a preference a little, once."""
        return self._telemetry.feedback(contract_id, rating, reason, user, self._live.policy())

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _decide(
        self,
        text: object,
        history: object = None,
        user: str | None = None,
        agent: str | None = None,
        preferences: object = None,
        source_agent: str | None = None,
        *,
        revision: Revision | None = None,
        outside: Mapping[str, float] | None = None,
        nudges: Mapping[str, float] | None = None,
    ) -> Decision:
        revision = revision or self._live.current()
        turn = self._turn(text, history, user, agent, preferences, source_agent, revision.policy)
        turn = replace(turn, outside=outside or {}, nudges=nudges or {})
        decision = self._live.decide(turn, revision)
        asks = user and (agent or "standing_requests" in decision.contract.context)
        request = digest(serialized([user, turn.text, len(turn.history)]))[:6] if asks else ""
        origin = Origin(user, request, captured(turn, user, agent, revision.policy))
        if agent and decision.reading and not source_agent:
            origin = replace(origin, agent=agent, text=turn.text, strengths=decision.reading.strengths)
        return replace(decision, contract=replace(decision.contract, id=str(uuid.uuid4()), _origin=origin))

    def _turn(
        self,
        text: object,
        history: object,
        user: str | None,
        agent: str | None,
        preferences: object,
        source_agent: str | None,
        policy: Policy,
    ) -> Turn:
        leanings = checked_preferences(preferences, policy)
        if user is not None and identifier(user, "user") and not self._live.storage_error:
            try:
                leanings = self.users._leanings(user, policy) | leanings
            except StorageError as error:
                log.warning("going on without the user's preferences: %s", error)
        turn = Turn(text_of(text), spoken(history), leanings)
        if agent is None:
            return turn
        profile = self._minds.profile(identifier(agent, "agent"), policy)
        party = Party("user", user) if user else None
        if source_agent is not None:
            party = Party("agent", self._minds.profile(identifier(source_agent, "source_agent"), policy).id)
        influences = profile.influences(self._minds.valence(agent, party))
        return replace(turn, influences=influences, overrides=policy.scopes_with_overrides(profile.scopes))

    def _lens(self, contract: Contract) -> Lens:
        return Lens(self._live.named(contract.revision), contract)

    def _learn(self, contract: Contract, user: str | None, llm: Complete | None = None, reply: str = "") -> None:
        """Store what a person's turn leaves behind: standing requests, a capture, and its effect on the agent."""
        requests, origin = contract.context.get("standing_requests"), contract._origin or Origin(None, "", None)
        user = user or origin.user
        if requests and user and not contract.context.get("machine_written"):
            self.users._learn(user, requests, origin.request or digest(serialized(requests))[:6], self._live.policy())
        if origin.capture:
            capture(self._db, {**origin.capture, "user_id": user})
        if origin.agent and not contract.context.get("machine_written"):
            policy = self._live.named(contract.revision).policy
            profile, asked = self._minds.profile(origin.agent, policy), settings_of(policy)["model_appraises_people"]
            felt = with_model(
                by_rules(origin.strengths, policy), origin.text, reply, profile, policy, llm if asked else None
            )
            self._minds.absorb(origin.agent, felt, Party("user", user) if user else None, policy, origin.request)


def explained(decision: Decision, text: object) -> dict[str, Any]:
    return {**decision.contract.to_dict(), "explanation": explanation(decision, text_of(text))}


def _reply(reply: object) -> str:
    if not isinstance(reply, str):
        raise InputError(f"reply must be a string, not {shown(reply)}")
    return reply


def _default_policy() -> Snapshot:
    from demeanor._files.policy import default_rows

    return Snapshot.of(default_rows())
