"""The Brain: generate, check, repair and return, over any OpenAI-compatible server."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import httpx

from demeanor._brain.address import Address
from demeanor._brain.consult import Agent
from demeanor._brain.directive import Messages
from demeanor._brain.exchange import Exchange
from demeanor._brain.models import complete
from demeanor._brain.relay import StreamRelay, relay_whole
from demeanor._brain.steps import Ask, Steps, arun, run
from demeanor._brain.wire import OPENAI, Frames, Json, dumps, loads
from demeanor._check.results import RepairResult
from demeanor._contract import Contract, as_contract
from demeanor._engine import Engine
from demeanor._errors import InputError, UpstreamError, shown

_WHO = ("user", "agent", "preferences")


@dataclass(frozen=True)
class Reply(RepairResult):
    """A repair's result, with the contract, the model's own words, and the message with any tool calls."""

    contract: Contract = field(kw_only=True)
    original: str = field(kw_only=True)
    message: dict[str, Any] = field(kw_only=True)
    checked: bool = field(kw_only=True)  # False for JSON output, a tool call, or after a fault

    def __str__(self) -> str:
        return self.reply


class Brain:
    """Holds a model's replies to their contracts, and records each turn. It owns no policy.

    Each method takes OpenAI-style `messages`, and as keywords `user`, `agent` and `preferences` for scoring, or a
    `contract` made elsewhere. Other keywords, such as `temperature`, go to the model server.
    """

    def __init__(
        self, engine: Engine, upstream: str, model: str, *, api_key: str | None = None, timeout: float = 300
    ) -> None:
        self._engine, self._model, self._timeout = engine, model, timeout
        self._address = Address.parse(upstream, api_key)
        self._url = self._address.url(OPENAI)

    def reply(self, messages: Messages, **options: Any) -> Reply:
        return self._reply(messages, options)

    async def areply(self, messages: Messages, **options: Any) -> Reply:
        exchange = await asyncio.to_thread(self._begin, messages, options, stream=False)
        try:
            with self._failing(exchange):
                body = await self._asend(Ask(exchange.request, self._timeout))
                return await arun(_whole(exchange, body), self._asend, asyncio.to_thread)
        finally:
            await asyncio.to_thread(exchange.record)

    def stream(self, messages: Messages, **options: Any) -> "Stream":
        """Iterate over the result, with `for` or `async for`, to get the reply's text as it becomes safe to show."""
        return Stream(self, messages, options)

    def ask_agent(
        self, target: str, message: str, source_agent: str | None = None, depth: str = "shallow", **options: Any
    ) -> Reply:
        """Consult an agent; see `Agent.converse`."""
        return Agent(self, target).converse(message, depth, source_agent, **options)

    def complete(self, prompt: str, temperature: float) -> str:
        """The model's own answer to a prompt, with no contract and no record."""
        return complete(self._address, OPENAI, {"model": self._model}, self._timeout, prompt, temperature)

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()
            del self._client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @cached_property
    def _settings(self) -> dict[str, Any]:
        headers = {**self._address.headers, "Content-Type": "application/json"}
        return {"headers": headers, "timeout": self._timeout, "verify": httpx.create_ssl_context()}

    @cached_property
    def _client(self) -> httpx.Client:
        return httpx.Client(**self._settings)

    def _aclient(self) -> httpx.AsyncClient:
        """One for each call: a client belongs to an event loop, and the Brain does not."""
        return httpx.AsyncClient(**self._settings)

    def _reply(self, messages: Messages, options: Mapping[str, Any], *, traceless: bool = False) -> Reply:
        """A traceless turn asks for no rewrite and is not recorded."""
        exchange = self._begin(messages, options, stream=False)
        exchange.rewrites = not traceless
        try:
            with self._failing(exchange):
                return run(_whole(exchange, self._send(Ask(exchange.request, self._timeout))), self._send)
        finally:
            if not traceless:
                exchange.record()

    def _begin(self, messages: Messages, options: Mapping[str, Any], *, stream: bool) -> Exchange:
        if isinstance(messages, str) or not isinstance(messages, Sequence):
            raise InputError(f"messages must be a list of chat messages, not {shown(messages)}")
        forwarded = {key: value for key, value in options.items() if key not in (*_WHO, "contract")}
        request = {"model": self._model, **forwarded, "messages": list(messages), "stream": stream}
        exchange = Exchange(self._engine, OPENAI, request)
        exchange.llm = self.complete
        contract = options.get("contract")
        who = {key: options.get(key) for key in _WHO}
        exchange.prepare(None if contract is None else as_contract(contract), strict=True, **who)
        return exchange

    @contextmanager
    def _failing(self, exchange: Exchange | None = None) -> Iterator[None]:
        try:
            try:
                yield
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                raise self._address.unreachable() from error
            except httpx.TimeoutException as error:
                raise self._address.timed_out() from error
            except httpx.HTTPError as error:
                raise self._address.dropped() from error
        except UpstreamError:
            if exchange:
                exchange.fault = UpstreamError.__name__
            raise

    def _send(self, ask: Ask) -> Json:
        with self._failing():
            return self._body(self._client.post(self._url, content=dumps(ask.request), timeout=ask.seconds))

    async def _asend(self, ask: Ask) -> Json:
        with self._failing():
            async with self._aclient() as client:
                return self._body(await client.post(self._url, content=dumps(ask.request), timeout=ask.seconds))

    def _body(self, response: httpx.Response) -> Json:
        if not response.is_success:
            raise self._address.refusal(response.status_code, response.content)
        body = loads(response.content)
        if body.get("error"):
            raise self._address.refusal(None, response.content)
        return body


class Stream:
    """A reply as it is written. `contract` is set once iteration starts, and `result` when it ends."""

    def __init__(self, brain: Brain, messages: Messages, options: Mapping[str, Any]) -> None:
        self._brain, self._messages, self._options = brain, messages, options
        self.contract: Contract | None = None
        self.result: Reply | None = None

    def __iter__(self) -> Iterator[str]:
        brain = self._brain
        listener = self._listen()
        exchange = listener.exchange
        try:
            with (
                brain._failing(exchange),
                brain._client.stream("POST", brain._url, content=dumps(exchange.request)) as response,
            ):
                if not response.is_success:
                    raise brain._address.refusal(response.status_code, response.read())
                for data in response.iter_bytes():
                    yield from run(listener.hear(data), brain._send)
                    listener.raise_failure()
                yield from run(listener.hear(None), brain._send)
                self.result = listener.result()
        except UpstreamError:
            yield from listener.abandon()
            raise
        finally:
            exchange.record()

    async def __aiter__(self) -> AsyncIterator[str]:
        brain = self._brain
        listener = await asyncio.to_thread(self._listen)
        exchange = listener.exchange
        try:
            with brain._failing(exchange):
                async with (
                    brain._aclient() as client,
                    client.stream("POST", brain._url, content=dumps(exchange.request)) as response,
                ):
                    if not response.is_success:
                        raise brain._address.refusal(response.status_code, await response.aread())
                    async for data in response.aiter_bytes():
                        for text in await arun(listener.hear(data), brain._asend, asyncio.to_thread):
                            yield text
                        listener.raise_failure()
                for text in await arun(listener.hear(None), brain._asend, asyncio.to_thread):
                    yield text
                self.result = listener.result()
        except UpstreamError:
            for text in listener.abandon():
                yield text
            raise
        finally:
            await asyncio.to_thread(exchange.record)

    def _listen(self) -> "_Listener":
        exchange = self._brain._begin(self._messages, self._options, stream=True)
        self.contract = exchange.contract
        return _Listener(exchange, self._brain._address)


class _Listener:
    """Turns a stream's bytes into the text of its first choice."""

    def __init__(self, exchange: Exchange, address: Address) -> None:
        self.exchange, self._address = exchange, address
        self._frames, self._relay = Frames(OPENAI), StreamRelay(exchange)
        self._failure: UpstreamError | None = None
        self._sent: list[str] = []
        self._calls: dict[int, Json] = {}

    def hear(self, data: bytes | None) -> Steps[list[str]]:
        """None is the end. A failure waits for `raise_failure`, so that the text before it is not lost."""
        texts = []
        try:
            for frame in self._frames.feed(data) if data is not None else [self._frames.rest()]:
                event = self._relay.parse(frame)
                if event and event.get("error"):
                    raise self._address.refusal(None, dumps(event))
                for each in (yield from self._relay.take(frame, event)):
                    texts += self._texts(each if isinstance(each, dict) else event)
        except UpstreamError as error:
            self._failure = error
        return texts

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure

    def abandon(self) -> list[str]:
        return [text for event in self._relay.abandon() for text in self._texts(event)]

    def result(self) -> Reply:
        self.raise_failure()
        if not self._relay.complete:
            raise self._address.dropped()
        message: Json = {"role": "assistant", "content": "".join(self._sent)}
        if self._calls:
            message["tool_calls"] = list(self._calls.values())
        return _reply(self.exchange, self._relay.voices[0].heard if 0 in self._relay.voices else "", message)

    def _texts(self, event: Json | None) -> list[str]:
        parts = [part for part in OPENAI.parts(event or {}) if part.index == 0]
        for delta in (delta for part in parts for delta in part.message.get("tool_calls") or ()):
            function = delta.get("function") or {}
            call = self._calls.setdefault(delta.get("index", 0), {**delta, "function": {**function, "arguments": ""}})
            call["function"]["arguments"] += function.get("arguments") or ""
        texts = [part.text for part in parts if part.text]
        self._sent += texts
        return texts


def _whole(exchange: Exchange, body: Json) -> Steps[Reply]:
    parts = OPENAI.parts(body)
    if not parts or not parts[0].message:
        raise UpstreamError("the model server's reply has no message; is it an OpenAI-compatible server?")
    original = parts[0].text
    yield from relay_whole(exchange, body)
    return _reply(exchange, original, parts[0].message)


def _reply(exchange: Exchange, original: str, message: Json) -> Reply:
    text = message["content"] if isinstance(message.get("content"), str) else ""
    result = exchange.result
    if not isinstance(result, RepairResult):
        found = result.violations if result else []
        result = RepairResult(found, text, "unresolved" if found else "clean", found)
    return Reply(
        result.violations, text, result.status, result.remaining, None, result.attempts,
        contract=exchange.contract, original=original, message=message, checked=exchange.result is not None,
    )  # fmt: skip
