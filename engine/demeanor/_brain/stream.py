"""A streamed reply for the library: a model server's bytes in, text out."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator

from demeanor._brain.address import Address
from demeanor._brain.client import Client
from demeanor._brain.exchange import Exchange
from demeanor._brain.relay import StreamRelay
from demeanor._brain.reply import Reply, reply_of
from demeanor._brain.steps import Steps, arun, run
from demeanor._brain.wire import OPENAI, Frames, Json, dumps, loads, tool_calls
from demeanor._contract import Contract
from demeanor._errors import InputError, UpstreamError


class Stream:
    """A reply as it is written, from `Brain.stream`. `contract` is set once iteration starts, `result` when it ends."""

    def __init__(self, client: Client, begin: Callable[[], Exchange]) -> None:
        self._client, self._begin = client, begin
        self.contract: Contract | None = None
        self.result: Reply | None = None

    def __iter__(self) -> Iterator[str]:
        exchange, send = self._start(), self._client.send
        listener = Listener(exchange, self._client.address)
        try:
            with exchange.noting_failure(), self._client.stream(exchange.request) as chunks:
                for data in chunks:
                    yield from run(listener.hear(data), send)
                    listener.raise_failure()
                yield from run(listener.hear(None), send)
                self.result = listener.result()
        except UpstreamError:
            yield from listener.abandon()
            raise
        finally:
            exchange.record()

    async def __aiter__(self) -> AsyncIterator[str]:
        exchange, send = await asyncio.to_thread(self._start), self._client.asend
        listener = Listener(exchange, self._client.address)
        try:
            with exchange.noting_failure():
                async with self._client.astream(exchange.request) as chunks:
                    async for data in chunks:
                        for text in await arun(listener.hear(data), send, asyncio.to_thread):
                            yield text
                        listener.raise_failure()
                for text in await arun(listener.hear(None), send, asyncio.to_thread):
                    yield text
                self.result = listener.result()
        except UpstreamError:
            for text in listener.abandon():
                yield text
            raise
        finally:
            await asyncio.to_thread(exchange.record)

    def _start(self) -> Exchange:
        if self.contract:
            raise InputError("a stream can be read once; its reply is in `result`, and `brain.stream` asks again")
        exchange = self._begin()
        self.contract = exchange.contract
        return exchange


class Listener:
    """Turns a stream's bytes into the text of its first choice."""

    def __init__(self, exchange: Exchange, address: Address) -> None:
        self._exchange, self._address = exchange, address
        self._frames, self._relay = Frames(OPENAI), StreamRelay(exchange)
        self._failure: UpstreamError | None = None
        self._sent: list[str] = []
        self._calls: dict[int, Json] = {}

    def hear(self, data: bytes | None) -> Steps[list[str]]:
        """None is the end. A failure waits for `raise_failure`, so that the text before it is not lost."""
        texts = []
        try:
            for frame in self._frames.feed(data) if data is not None else [self._frames.rest()]:
                # Some servers ignore `stream`, and answer with one JSON object.
                event = loads(frame) if frame.lstrip().startswith(b"{") else self._relay.parse(frame)
                if event and event.get("error"):
                    raise self._address.refusal(None, dumps(event))
                self._join_calls(event)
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
        original = self._relay.voices[0].heard if 0 in self._relay.voices else ""
        return reply_of(self._exchange, original, message["content"], message)

    def _texts(self, event: Json | None) -> list[str]:
        texts = [part.text for part in OPENAI.parts(event or {}) if part.index == 0 and part.text]
        self._sent += texts
        return texts

    def _join_calls(self, event: Json | None) -> None:
        deltas = [call for part in OPENAI.parts(event or {}) if part.index == 0 for call in tool_calls(part.message)]
        for delta in deltas:
            function, index = delta.get("function") or {}, delta.get("index")
            if not isinstance(index, int):  # from a server that numbers no calls, an id opens the next one
                index = len(self._calls) - (bool(self._calls) and not delta.get("id"))
            call = self._calls.setdefault(index, {**delta, "function": {**function, "arguments": ""}})
            arguments = function.get("arguments") or ""
            call["function"]["arguments"] += arguments if isinstance(arguments, str) else dumps(arguments).decode()
