"""The proxy: chat in both protocols, and the listed routes that pass straight through."""

import asyncio
import logging
from collections.abc import Coroutine, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import quote

import aiohttp
from opentelemetry import propagate, trace
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from demeanor._brain.client import complete
from demeanor._brain.directive import last_user_index
from demeanor._brain.exchange import Exchange
from demeanor._brain.relay import StreamRelay, relay_whole
from demeanor._brain.steps import Steps, arun, run
from demeanor._brain.wire import OLLAMA, OPENAI, Frames, Json, Protocol, dumps, loads
from demeanor._check.results import RepairResult
from demeanor._engine import Engine
from demeanor._errors import InputError, NotFoundError, UpstreamError
from demeanor._server import routing
from demeanor._server.bodies import parse_body
from demeanor._server.metrics import Metrics
from demeanor._server.upstream import Upstream
from demeanor._server.workers import Workers

# The model server's port also has pull, push, create and delete, so only these are forwarded.
_PASSED = {
    "GET": ("/", "/api/version", "/api/tags", "/api/ps", "/v1/models", "/v1/models/{model:path}"),
    "POST": ("/api/show", "/api/embed", "/api/embeddings", "/api/generate", "/v1/embeddings", "/v1/completions"),
}

log = logging.getLogger("demeanor")
tracer = trace.get_tracer("demeanor")


def _span(name: str, **options: Any) -> AbstractContextManager[trace.Span]:
    """An exception's message may quote the conversation, so spans carry none."""
    return tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False, **options)


@dataclass
class Proxy:
    engine: Engine
    upstream: Upstream
    workers: Workers
    metrics: Metrics
    warned_of_anonymous: bool = False
    warned_of_agents: set[str] = field(default_factory=set)

    def routes(self) -> list[Route]:
        chat = {"/v1/chat/completions": OPENAI, "/chat/completions": OPENAI, "/api/chat": OLLAMA}
        return [
            *(Route(path, _Endpoint(self, protocol), methods=["POST"]) for path, protocol in chat.items()),
            *(
                Route(path, _Endpoint(self, None), methods=[method])
                for method, paths in _PASSED.items()
                for path in paths
            ),
        ]


@dataclass
class _Endpoint:
    """Plain ASGI, so that a client that hangs up cancels its work at any stage."""

    proxy: Proxy
    protocol: Protocol | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        call = _Call(self.proxy, request, await request.body(), send)
        await _unless_disconnected(call.chat(self.protocol) if self.protocol else call.forward(), receive)


async def _unless_disconnected(work: Coroutine[Any, Any, None], receive: Receive) -> None:
    task, gone = asyncio.ensure_future(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([task, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        task.cancel()
        await asyncio.wait([task])
    if not task.cancelled():
        task.result()


class _Call:
    def __init__(self, proxy: Proxy, request: Request, data: bytes, send: Send) -> None:
        self._proxy, self._upstream, self._workers = proxy, proxy.upstream, proxy.workers
        self._request, self._data, self._send = request, data, send
        self._headers = self._upstream.headers(request.headers)
        self._learns = False

    async def forward(self, url: str | None = None) -> None:
        path, query = self._request.scope["path"], self._request.scope["query_string"].decode("latin-1")
        if any(step in (".", "..") for step in path.split("/")):
            raise NotFoundError("no such model")
        url = url or self._upstream.address.root + quote(path, safe="/:@") + (f"?{query}" if query else "")
        async with self._upstream.call(self._request.method, url, self._headers, self._data) as response:
            if not response.ok or response.content_type not in (OPENAI.stream_type, OLLAMA.stream_type):
                await self._upstream.whole(self._send, response, await response.read(), {})
                return
            await self._upstream.start(self._send, response, {})
            lines = Frames(OLLAMA)  # in either protocol, an error is one line
            try:
                async for data in response.content.iter_any():
                    await self._write(b"".join(map(self._upstream.without_key, lines.feed(data))))
            except (UpstreamError, aiohttp.ClientError, TimeoutError):
                return  # an unfinished response tells the client that it was cut off
        await self._write(self._upstream.without_key(lines.rest()), last=True)

    async def chat(self, protocol: Protocol) -> None:
        url = self._upstream.address.url(protocol)
        with _span("demeanor.turn", context=propagate.extract(self._request.headers)) as span:
            with _span("demeanor.score"), self._proxy.metrics.decision.time():
                exchange = await self._workers.compute(self._prepare, protocol)
            if exchange is None:
                await self.forward(url)
                return
            if self._learns:
                await self._workers.learn(exchange)
            try:
                with _span("demeanor.reply"):
                    await self._relay(exchange, url)
            except UpstreamError:
                exchange.fault = UpstreamError.__name__
                raise
            finally:
                self._workers.record(exchange)
                span.set_attributes(
                    {name.replace("x-demeanor-", "demeanor."): value for name, value in _told(exchange).items()}
                )

    def _prepare(self, protocol: Protocol) -> Exchange | None:
        """None if the request passes untouched."""
        body, engine = parse_body(self._data), self._proxy.engine
        route = routing.route_for(
            self._request.headers, body, self._request.scope["client_name"], engine._live.policy()
        )
        if route.mode == "off" or last_user_index(body.get("messages")) is None:
            return None
        exchange = Exchange(engine, protocol, body, observe=route.mode == "observe")
        exchange.prepare(user=route.user, agent=self._speaker(route))
        if exchange.contract.context.get("background_job"):
            return None
        if exchange.request is not body:
            self._data = dumps(exchange.request)
        asks = route.learns and exchange.fresh and "standing_requests" in exchange.contract.context
        origin = exchange.contract._origin
        leaves_trace = bool(origin and (origin.capture or origin.agent)) and exchange.fresh and route.learns
        if exchange.policy:
            seconds = exchange.policy.engine["rewrite"]["deadline_seconds"]
            exchange.llm = partial(complete, self._upstream.address, protocol, body, seconds)
        self._learns = (asks and route.user is not None) or leaves_trace
        if asks and not route.user and not self._proxy.warned_of_anonymous:
            self._proxy.warned_of_anonymous = True
            log.warning("a user asked for a lasting preference, but the request had no user id, so it was not learned")
        return exchange

    def _speaker(self, route: routing.Route) -> str | None:
        """A client can mend its header, but not a route row, so a row's mistake costs only the agent."""
        if route.agent is None or not self._proxy.engine._minds.is_missing(route.agent):
            return route.agent
        if not route.agent_from_row:
            raise InputError(f"X-Demeanor-Agent names the agent {route.agent!r}, which does not exist")
        if route.agent not in self._proxy.warned_of_agents:
            self._proxy.warned_of_agents.add(route.agent)
            log.warning("a route row names the agent %r, which does not exist; going on without it", route.agent)
        return None

    async def _relay(self, exchange: Exchange, url: str) -> None:
        async with self._upstream.call("POST", url, self._headers, self._data) as response:
            if response.ok and exchange.protocol.streams(exchange.request) and not _answered_whole(response, exchange):
                await self._stream(exchange, response)
                return
            data = await response.read()
        if response.ok and not (body := loads(data)).get("error"):
            data = dumps(body) if await self._drive(exchange, relay_whole(exchange, body)) else data
        else:
            exchange.fault = UpstreamError.__name__
        await self._upstream.whole(self._send, response, data, _told(exchange))

    async def _stream(self, exchange: Exchange, response: aiohttp.ClientResponse) -> None:
        protocol, address = exchange.protocol, self._upstream.address
        frames, relay = Frames(protocol), StreamRelay(exchange)
        await self._upstream.start(self._send, response, _told(exchange))

        async def emit(items: list[bytes | Json] | list[Json]) -> None:
            await self._write(b"".join(item if isinstance(item, bytes) else protocol.frame(item) for item in items))

        async def take(frame: bytes) -> None:
            event = relay.parse(frame)
            steps = relay.take(self._upstream.without_key(frame), event)
            await emit(run(steps, _never) if relay.is_quick(event) else await self._drive(exchange, steps))

        try:
            async for data in response.content.iter_any():
                for frame in frames.feed(data):
                    await take(frame)
            await take(frames.rest())
            if not relay.complete:
                raise address.dropped()
        except (UpstreamError, aiohttp.ClientError, TimeoutError) as error:
            if not relay.complete:
                exchange.fault = UpstreamError.__name__
                known = address.timed_out() if isinstance(error, TimeoutError) else address.dropped()
                message = str(error if isinstance(error, UpstreamError) else known)
                await emit([*await self._workers.compute(relay.abandon), protocol.error(message, "server_error")])
        await self._write(b"", last=True)

    async def _drive(self, exchange: Exchange, steps: Steps[Any]) -> Any:
        return await arun(steps, partial(self._upstream.ask, exchange.protocol, self._headers), self._workers.compute)

    async def _write(self, data: bytes, *, last: bool = False) -> None:
        if data or last:
            await self._send({"type": "http.response.body", "body": data, "more_body": not last})


def _never(ask: object) -> Json:
    raise UpstreamError("a rewrite was asked for in mid-sentence")


def _answered_whole(response: aiohttp.ClientResponse, exchange: Exchange) -> bool:
    """Some servers ignore `stream`. One line of Ollama's stream is the same either way."""
    return exchange.protocol is OPENAI and response.content_type == "application/json"


def _told(exchange: Exchange) -> Mapping[str, str]:
    contract = exchange.contract
    headers = {
        "x-demeanor-mode": exchange.mode,
        "x-demeanor-posture": contract.posture,
        "x-demeanor-contract-id": contract.id,
        "x-demeanor-revision": contract.revision,
        "x-demeanor-high-stakes": quote(contract.high_stakes or ""),
        "x-demeanor-status": exchange.result.status if isinstance(exchange.result, RepairResult) else "",
    }
    return {name: value for name, value in headers.items() if value}
