"""One chat through the gateway as a turn, from the request to its record."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from demeanor._brain.relay import request_in
from demeanor._contract import origin_of
from demeanor._errors import NotFoundError
from demeanor._gateway import calls
from demeanor._gateway.backend import Backend
from demeanor._gateway.replies import Replies
from demeanor._messages import last_user_index
from demeanor._server.outcome import outcome_headers
from demeanor._server.routing import route_for
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI


@dataclass(frozen=True)
class Defaults:
    """From the guardrail's config. A request's header and a route row outrank the profile and the agent."""

    profile: str | None
    agent: str | None
    observe: bool


@dataclass
class Exchange:
    """It holds nothing of LiteLLM's but the messages, so it cannot keep a request alive."""

    backend: Backend
    turn: Turn
    learns: bool  # the turn leaves something to store
    recorded: bool = False

    @classmethod
    def begin(cls, backend: Backend, defaults: Defaults, data: Json, key: Any, *, rewrites: bool) -> Self | None:
        """None if the request passes untouched. It uses the encoder and the database."""
        services = backend.services
        user, policy = calls.user_of(data, key), services.revisions.policy()
        route = route_for(calls.headers_of(data), OPENAI.model(data), user, key.key_alias or "", policy)
        if route.mode == "off" or last_user_index(OPENAI.conversation(data)) is None:
            return None
        profile, agent = route.profile or defaults.profile, route.agent or defaults.agent
        services.revisions.current().in_profile(profile)  # it names one that is unknown
        if agent and services.states.is_missing(agent):
            raise NotFoundError(f"the agent {agent!r} does not exist")
        observe = defaults.observe or route.mode == "observe"
        request = request_in(OPENAI, data, user=route.user, agent=agent, profile=profile, observe=observe, strict=False)
        turn = services.turns.begin_directed(replace(request, allows_rewrites=rewrites))
        if turn.contract.context.get("background_job"):
            return None
        turn.model = request.model  # LiteLLM has allowed the key this model, and no other
        origin = origin_of(turn.contract)
        leaves_trace = (route.user and "standing_requests" in turn.contract.context) or origin.capture or origin.agent
        return cls(backend, turn, bool(leaves_trace) and route.learns and not observe and request.is_fresh)

    def replies(self, data: Json, key: Any) -> Replies:
        return Replies(self.turn, self.backend.workers, partial(calls.answer, data, key))

    def record(self) -> None:
        if not self.recorded:
            self.recorded = True
            with self.turn.shielded():
                self.backend.workers.record(self.turn)

    def headers(self) -> dict[str, str]:
        return outcome_headers(self.turn)
