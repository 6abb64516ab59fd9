"""One envelope in, a list of envelopes out. It knows no transport, and one thread uses it at a time."""

import logging
import time
from collections.abc import Iterable, Iterator

from demeanor._agents.levels import TraitLevels
from demeanor._bus import holds, publish
from demeanor._bus.effects import Effects, effects_of
from demeanor._bus.envelope import Incoming, Json, opened, sealed
from demeanor._bus.learning import learn
from demeanor._bus.persona import Outgoing, Persona
from demeanor._bus.turns import BusTurns, Decided
from demeanor._errors import StorageError, identifier
from demeanor._policy.bus import CONTEXT, CRISIS, REQUEST, STATE
from demeanor._policy.compiled import Policy
from demeanor._services import Services
from demeanor._store.bus import BusStore
from demeanor._turn.request import Request

TICK_SECONDS = 1.0

_FREQUENT = (CONTEXT, REQUEST)

log = logging.getLogger("demeanor")


class Worker:
    def __init__(
        self, services: Services, agent: str | None = None, user: str | None = None, profile: str | None = None
    ) -> None:
        self._revisions, self._agents = services.revisions, services.states.store
        self._user = None if user is None else identifier(user, "user")
        if agent is None:
            agent = self._revisions.policy().engine["bus"]["default_agent"]
            services.agents.put(agent)
        self.agent: str = self._agents.get(agent)["id"]
        self._persona = Persona(services, agent, TraitLevels(self._agents), BusStore(services.db, agent))
        self._turns = BusTurns(self._persona, profile)
        self._published: object = None
        # So that the first real turn does not wait for the encoder, the matchers and jsonschema to load.
        services.turns.begin(Request.of(agent, agent=agent, profile=profile))
        opened(sealed(STATE, {}, ""), "", None)

    def handle(self, envelope: object, *, awaited: bool = False) -> list[Json]:
        """A repeat has no effect, but is answered again if the sender is waiting. An error leaves nothing changed."""
        return [each for stage in self.stages(envelope, awaited=awaited) for each in stage]

    def stages(self, envelope: object, *, awaited: bool) -> Iterator[list[Json]]:
        """A waiting sender is answered first, so that it does not wait for the disk or for another worker's lock."""
        revision = self._revisions.current()
        policy, settings = revision.policy, revision.policy.engine["bus"]
        message = opened(envelope, settings["source"], self._user)
        if message is None:
            return
        effects = effects_of(message, policy)
        turn = self._turns.decide(message, effects, revision)
        answer = self._turns.answer(message, turn, policy) if turn else []
        if awaited and answer:
            yield _sealed(answer, policy)
        unsent = [] if awaited else answer
        try:
            with self._agents.lock(self.agent):
                if not self._persona.store.claim(message.topic, message.id, time.time(), 60 * settings["seen_minutes"]):
                    return
                out = self._apply(message, effects, turn, policy)
            if turn:
                out += self._turns.express(message, turn, policy)
            if message.topic not in _FREQUENT:  # the mood that these move can wait for the next tick
                out += self._state(policy)
        except StorageError as error:
            if not answer:
                raise
            log.warning("requests are answered, but nothing is stored or published: %s", error)
            out = []
        yield _sealed(unsent + out, policy)

    def tick(self, *, announce: bool = False) -> list[Json]:
        """What is due without a message: check-ins, and the state if it has changed or is to be announced."""
        policy = self._revisions.current().policy
        if announce:
            self._published = None
        try:
            out = self._state(policy)
            for context in holds.ended_crises(self._persona):
                if policy.engine["bus"]["check_in"]:
                    out.append(publish.check_in(context, self._persona.at_rest(policy, context.get("user_id")), policy))
        except StorageError as error:
            self._published = None
            log.warning("the state and check-ins must wait: %s", error)
            return []
        return _sealed(out, policy)

    def _apply(self, message: Incoming, effects: Effects, turn: Decided | None, policy: Policy) -> list[Outgoing]:
        out = self._turns.commit(message, turn, policy) if turn else []
        if message.topic == CRISIS:
            holds.report_crisis(self._persona, message, effects, policy)
        elif effects.members("tone") and message.topic not in _FREQUENT:
            holds.nudge(self._persona, message, effects, policy)
        return out + learn(self._persona, message, effects, policy)

    def _state(self, policy: Policy) -> list[Outgoing]:
        facts = self._persona.at_rest(policy)
        if self._published == (policy.revision, facts):
            return []
        payload = publish.state(self._persona, facts, policy)
        self._published = policy.revision, facts
        return [(STATE, payload)]


def _sealed(messages: Iterable[Outgoing], policy: Policy) -> list[Json]:
    return [sealed(topic, payload, policy.engine["bus"]["source"]) for topic, payload in messages]
