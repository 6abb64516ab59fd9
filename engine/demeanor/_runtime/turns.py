"""One turn between the store and the pure core: what is read before it, and what it leaves behind."""

import logging
import uuid
from collections.abc import Mapping
from dataclasses import replace

from demeanor._character.appraisal import by_rules, with_model
from demeanor._character.profile import Complete, Party, settings_of
from demeanor._check.lens import Lens
from demeanor._contract import Contract, Origin
from demeanor._decide.decide import Decision
from demeanor._decide.turn import Turn
from demeanor._errors import StorageError, identifier
from demeanor._messages import spoken, text_of
from demeanor._policy.compiled import Policy
from demeanor._policy.rows import digest, serialized
from demeanor._runtime.captures import capture, captured
from demeanor._runtime.live import Live
from demeanor._runtime.minds import Minds
from demeanor._runtime.preferences import Preferences, checked_preferences
from demeanor._signals.families import Revision

log = logging.getLogger("demeanor")


class Turns:
    def __init__(self, live: Live, preferences: Preferences, minds: Minds) -> None:
        self._live, self._preferences, self._minds = live, preferences, minds

    def decide(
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
        turn = self.gather(text, history, user, agent, preferences, source_agent, revision.policy)
        turn = replace(turn, outside=outside or {}, nudges=nudges or {})
        decision = self._live.decide(turn, revision)
        asks = user and (agent or "standing_requests" in decision.contract.context)
        request = _retry_digest([user, turn.text, len(turn.history)]) if asks else ""
        origin = Origin(user, request, captured(turn, user, agent, revision.policy))
        if agent and decision.reading and not source_agent:
            origin = replace(origin, agent=agent, text=turn.text, strengths=decision.reading.strengths)
        return replace(decision, contract=replace(decision.contract, id=str(uuid.uuid4()), _origin=origin))

    def gather(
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
                leanings = self._preferences.of(user, policy) | leanings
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

    def lens(self, contract: Contract) -> Lens:
        return Lens(self._live.named(contract.revision), contract)

    def learn(self, contract: Contract, user: str | None, llm: Complete | None = None, reply: str = "") -> None:
        """Store what a person's turn leaves behind: standing requests, a capture, and its effect on the agent."""
        requests, origin = contract.context.get("standing_requests"), contract._origin or Origin(None, "", None)
        user = user or origin.user
        if requests and user and not contract.context.get("machine_written"):
            self._preferences.learn(user, requests, origin.request or _retry_digest(requests), self._live.policy())
        if origin.capture:
            capture(self._live.store.db, {**origin.capture, "user_id": user})
        if origin.agent and not contract.context.get("machine_written"):
            policy = self._live.named(contract.revision).policy
            profile, asked = self._minds.profile(origin.agent, policy), settings_of(policy)["model_appraises_people"]
            felt = with_model(
                by_rules(origin.strengths, policy), origin.text, reply, profile, policy, llm if asked else None
            )
            self._minds.absorb(origin.agent, felt, Party("user", user) if user else None, policy, origin.request)


def _retry_digest(request: object) -> str:
    """Long enough to know a retry by, and too short to tell what was said."""
    return digest(serialized(request))[:6]
