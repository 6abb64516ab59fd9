"""A chat request as a turn: scored and directed on its way in, and mended on its way out."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import aiohttp
from opentelemetry import propagate, trace

from demeanor._brain.block_relay import stream_relay
from demeanor._brain.client import appraise
from demeanor._brain.relay import directed_body, relay_whole, request_in
from demeanor._contract import origin_of
from demeanor._errors import InputError, NotFoundError, UpstreamError
from demeanor._messages import last_user_index
from demeanor._server.bodies import parse_body, within_limits
from demeanor._server.call import BROKEN_OFF, Call
from demeanor._server.metrics import Metrics
from demeanor._server.outcome import outcome_headers, outcome_of
from demeanor._server.routing import Route, route_for
from demeanor._server.workers import LARGE, Workers
from demeanor._services import Services
from demeanor._turn.steps import Steps, arun, run
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Codec, Json, dumps, loads
from demeanor._wire.frames import Frames
from demeanor._wire.limits import awhole

log = logging.getLogger("demeanor")
tracer = trace.get_tracer("demeanor")


@dataclass(frozen=True)
class _Prepared:
    turn: Turn
    codec: Codec
    body: Json  # as the client sent it
    learns: bool  # the turn leaves something to store


@dataclass
class Chat:
    services: Services
    workers: Workers
    metrics: Metrics
    _warnings: set[str] = field(default_factory=set)

    async def turn(self, codec: Codec, call: Call) -> None:
        self.workers.open_turns += 1
        try:
            await self._turn(codec, call)
        finally:
            self.workers.open_turns -= 1

    async def _turn(self, codec: Codec, call: Call) -> None:
        with _span("demeanor.turn", context=propagate.extract(call.request.headers)) as span:
            traced = span.is_recording()
            with _span("demeanor.score") if traced else nullcontext(), self.metrics.decision.time():
                prepared = await self.workers.compute(self._prepare, codec, call, size=len(call.data))
            if prepared is None:
                await call.forward()
                return
            turn = prepared.turn
            self.workers.health.decided(turn)
            if prepared.learns:
                await self.workers.learn(turn)
            try:
                with _span("demeanor.reply") if traced else nullcontext(), turn.noting_failure():
                    await self._relay(prepared, call)
            finally:
                self.workers.record(turn)
                if traced:
                    span.set_attributes({f"demeanor.{name}": value for name, value in outcome_of(turn).items()})

    def _prepare(self, codec: Codec, call: Call) -> _Prepared | None:
        """None if the request passes untouched."""
        body, policy = parse_body(call.data), self.services.revisions.policy()
        client = call.request.scope["client_name"]
        route = route_for(call.request.headers, codec.model(body), codec.user(body), client, policy)
        messages = within_limits({"messages": codec.conversation(body)})["messages"]
        if route.mode == "off" or last_user_index(messages) is None:
            return None
        parties = {"user": route.user, "agent": self._speaker(route), "profile": self._profile(route)}
        request = request_in(codec, body, **parties, observe=route.mode == "observe", strict=False)
        turn = self.services.turns.begin_directed(request)
        if turn.contract.context.get("background_job"):
            return None
        if (directed := directed_body(codec, body, turn)) is not body:
            call.data = dumps(directed)
        seconds = policy.engine["rewrite"]["deadline_seconds"]
        turn.llm = partial(appraise, call.upstream.address, codec, call.headers, body, seconds)
        return _Prepared(turn, codec, body, route.learns and request.is_fresh and self._leaves_trace(turn, route))

    def _leaves_trace(self, turn: Turn, route: Route) -> bool:
        asks, origin = "standing_requests" in turn.contract.context, origin_of(turn.contract)
        if asks and not route.user:
            self._warn_once("a user asked for a lasting preference, but the request had no user id; it was not learned")
        return bool((asks and route.user) or origin.capture or origin.agent)

    def _speaker(self, route: Route) -> str | None:
        """A client can mend its header, but not a route row, so a row's mistake costs only the agent."""
        if route.agent is None or not self.services.states.is_missing(route.agent):
            return route.agent
        if not route.agent_from_row:
            raise InputError(f"X-Demeanor-Agent names the agent {route.agent!r}, which does not exist")
        self._warn_once(f"a route row names the agent {route.agent!r}, which does not exist; going on without it")
        return None

    def _profile(self, route: Route) -> str | None:
        """Lint sees to it that a route row's exists."""
        try:
            self.services.revisions.current().in_profile(route.profile)
        except NotFoundError as error:
            raise InputError(f"X-Demeanor-Profile: {error}") from error
        return route.profile

    def _warn_once(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning("%s", message)

    async def _relay(self, prepared: _Prepared, call: Call) -> None:
        turn, codec = prepared.turn, prepared.codec
        async with call.open() as response:
            if response.ok and codec.streams(prepared.body, response.content_type):
                await self._stream(prepared, call, response)
                return
            data = await awhole(response.content.iter_any())
        if not response.ok and turn.fall_back():
            call.data = dumps(directed_body(codec, prepared.body, turn))
            await self._relay(prepared, call)
            return
        if not response.ok or codec.failed(body := loads(data)):
            turn.model_failed()
        elif await self._drive(prepared, call, relay_whole(turn, codec, body), len(data)):
            data = dumps(body)
        await call.whole(response, data, outcome_headers(turn))

    async def _stream(self, prepared: _Prepared, call: Call, response: aiohttp.ClientResponse) -> None:
        turn, codec, address = prepared.turn, prepared.codec, call.upstream.address
        frames, relay = Frames(codec.boundary), stream_relay(turn, codec)
        await call.start(response, outcome_headers(turn))

        async def emit(items: Sequence[bytes | Json]) -> None:
            await call.write(b"".join(item if isinstance(item, bytes) else codec.frame(item) for item in items))

        async def take(frame: bytes) -> None:
            event = relay.parse(frame := call.without_key(frame))
            steps = relay.take(frame, event)
            is_quick = len(frame) < LARGE and relay.is_quick(event)
            await emit(run(steps, _never) if is_quick else await self._drive(prepared, call, steps, len(frame)))

        try:
            async for data in response.content.iter_any():
                for frame in frames.feed(data):
                    await take(frame)
            # What has no terminator would run into an error that follows it.
            if (event := relay.parse(rest := frames.rest())) or relay.complete:
                await take(codec.frame(event) if event else rest)
            if not relay.complete:
                raise address.dropped()
        except BROKEN_OFF as error:
            if not relay.complete:
                turn.model_failed()
                known = address.timed_out() if isinstance(error, TimeoutError) else address.dropped()
                message = str(error if isinstance(error, UpstreamError) else known)
                await emit(await self.workers.compute(relay.fail, message, size=turn.size))
        await call.write(b"", last=True)

    async def _drive(self, prepared: _Prepared, call: Call, steps: Steps[Any], size: int) -> Any:
        like = prepared.codec.with_model(prepared.body, prepared.turn.model) if prepared.turn.model else prepared.body
        send = partial(call.upstream.answer, prepared.codec, call.headers, like, query=call.query)
        return await arun(steps, send, partial(self.workers.compute, size=prepared.turn.size + size))


def _span(name: str, **options: Any) -> AbstractContextManager[trace.Span]:
    """An exception's message may quote the conversation, so spans carry none."""
    return tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False, **options)


def _never(ask: object) -> str:
    raise UpstreamError("a rewrite was asked for in mid-sentence")
