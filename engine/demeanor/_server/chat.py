"""A chat request as a turn: scored and directed on its way in, and mended on its way out."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import quote

import aiohttp
from opentelemetry import propagate, trace

from demeanor._brain.client import complete
from demeanor._brain.directive import last_user_index
from demeanor._brain.exchange import Exchange
from demeanor._brain.relay import StreamRelay, relay_whole
from demeanor._brain.steps import Steps, arun, run
from demeanor._brain.wire import OPENAI, Frames, Json, Protocol, dumps, loads
from demeanor._check.results import RepairResult
from demeanor._engine import Engine
from demeanor._errors import InputError, UpstreamError
from demeanor._server.bodies import parse_body
from demeanor._server.call import BROKEN_OFF, Call
from demeanor._server.metrics import Metrics
from demeanor._server.routing import Route, route_for
from demeanor._server.workers import Workers
from demeanor._server.wrappers import unwrapped

log = logging.getLogger("demeanor")
tracer = trace.get_tracer("demeanor")


@dataclass
class Chat:
    engine: Engine
    workers: Workers
    metrics: Metrics
    _warnings: set[str] = field(default_factory=set)

    async def turn(self, protocol: Protocol, call: Call) -> None:
        with _span("demeanor.turn", context=propagate.extract(call.request.headers)) as span:
            traced = span.is_recording()
            with _span("demeanor.score") if traced else nullcontext(), self.metrics.decision.time():
                prepared = await self.workers.compute(self._prepare, protocol, call)
            if prepared is None:
                await call.forward()
                return
            exchange, learns = prepared
            if learns:
                await self.workers.learn(exchange)
            try:
                with _span("demeanor.reply") if traced else nullcontext(), exchange.noting_failure():
                    await self._relay(exchange, call)
            finally:
                self.workers.record(exchange)
                if traced:
                    span.set_attributes({f"demeanor.{name}": value for name, value in _outcome(exchange).items()})

    def _prepare(self, protocol: Protocol, call: Call) -> tuple[Exchange, bool] | None:
        """The turn, and whether it leaves anything to store. None if the request passes untouched."""
        body, policy = parse_body(call.data), self.engine._live.policy()
        route = route_for(call.request.headers, body, call.request.scope["client_name"], policy)
        if route.mode == "off" or last_user_index(body.get("messages")) is None:
            return None
        exchange = Exchange(self.engine, protocol, body, observe=route.mode == "observe")
        agent, contract = self._speaker(route), None
        with exchange.shielded():
            if own := unwrapped(body["messages"], policy):
                contract = self.engine.score(*own, route.user, agent)
        exchange.prepare(contract, user=route.user, agent=agent)
        if exchange.contract.context.get("background_job"):
            return None
        if exchange.request is not body:
            call.data = dumps(exchange.request)
        seconds = policy.engine["rewrite"]["deadline_seconds"]
        exchange.llm = partial(complete, call.upstream.address, protocol, body, seconds)
        return exchange, route.learns and exchange.fresh and self._leaves_trace(exchange, route)

    def _leaves_trace(self, exchange: Exchange, route: Route) -> bool:
        asks, origin = "standing_requests" in exchange.contract.context, exchange.contract._origin
        if asks and not route.user:
            self._warn_once("a user asked for a lasting preference, but the request had no user id; it was not learned")
        return bool((asks and route.user) or (origin and (origin.capture or origin.agent)))

    def _speaker(self, route: Route) -> str | None:
        """A client can mend its header, but not a route row, so a row's mistake costs only the agent."""
        if route.agent is None or not self.engine._minds.is_missing(route.agent):
            return route.agent
        if not route.agent_from_row:
            raise InputError(f"X-Demeanor-Agent names the agent {route.agent!r}, which does not exist")
        self._warn_once(f"a route row names the agent {route.agent!r}, which does not exist; going on without it")
        return None

    def _warn_once(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning("%s", message)

    async def _relay(self, exchange: Exchange, call: Call) -> None:
        async with call.open() as response:
            if response.ok and _is_stream(response, exchange):
                await self._stream(exchange, call, response)
                return
            data = await response.read()
        if not response.ok or (body := loads(data)).get("error"):
            exchange.fault = UpstreamError.__name__
        elif await self._drive(exchange, call, relay_whole(exchange, body)):
            data = dumps(body)
        await call.whole(response, data, _headers(exchange))

    async def _stream(self, exchange: Exchange, call: Call, response: aiohttp.ClientResponse) -> None:
        protocol, address = exchange.protocol, call.upstream.address
        frames, relay = Frames(protocol), StreamRelay(exchange)
        await call.start(response, _headers(exchange))

        async def emit(items: Sequence[bytes | Json]) -> None:
            await call.write(b"".join(item if isinstance(item, bytes) else protocol.frame(item) for item in items))

        async def take(frame: bytes) -> None:
            event = relay.parse(frame)
            steps = relay.take(call.without_key(frame), event)
            await emit(run(steps, _never) if relay.is_quick(event) else await self._drive(exchange, call, steps))

        try:
            async for data in response.content.iter_any():
                for frame in frames.feed(data):
                    await take(frame)
            await take(frames.rest())
            if not relay.complete:
                raise address.dropped()
        except BROKEN_OFF as error:
            if not relay.complete:
                exchange.fault = UpstreamError.__name__
                known = address.timed_out() if isinstance(error, TimeoutError) else address.dropped()
                message = str(error if isinstance(error, UpstreamError) else known)
                await emit([*await self.workers.compute(relay.abandon), protocol.error(message, "server_error")])
        await call.write(b"", last=True)

    async def _drive(self, exchange: Exchange, call: Call, steps: Steps[Any]) -> Any:
        send = partial(call.upstream.ask, exchange.protocol, call.headers)
        return await arun(steps, lambda ask: send(ask.request), self.workers.compute)


def _span(name: str, **options: Any) -> AbstractContextManager[trace.Span]:
    """An exception's message may quote the conversation, so spans carry none."""
    return tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False, **options)


def _never(ask: object) -> Json:
    raise UpstreamError("a rewrite was asked for in mid-sentence")


def _is_stream(response: aiohttp.ClientResponse, exchange: Exchange) -> bool:
    """Some servers ignore `stream`. One line of Ollama's stream is the same either way."""
    whole = exchange.protocol is OPENAI and response.content_type == "application/json"
    return exchange.protocol.streams(exchange.request) and not whole


def _outcome(exchange: Exchange) -> dict[str, str]:
    contract = exchange.contract
    facts = {
        "mode": exchange.mode,
        "posture": contract.posture,
        "contract_id": contract.id,
        "revision": contract.revision,
        "high_stakes": quote(contract.high_stakes or ""),
        "status": exchange.result.status if isinstance(exchange.result, RepairResult) else "",
    }
    return {name: value for name, value in facts.items() if value}


def _headers(exchange: Exchange) -> dict[str, str]:
    return {f"x-demeanor-{name.replace('_', '-')}": value for name, value in _outcome(exchange).items()}
