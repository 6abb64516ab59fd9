"""A streamed reply for the library: a model server's bytes in, text out."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from functools import partial
from typing import Any

from demeanor._brain.address import Address
from demeanor._brain.caller import Caller
from demeanor._brain.relay import StreamRelay
from demeanor._brain.reply import Reply, reply_of
from demeanor._contract import Contract
from demeanor._errors import InputError, UpstreamError
from demeanor._messages import Messages
from demeanor._turn.steps import Steps, arun, run
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Json, dumps, loads
from demeanor._wire.frames import Frames
from demeanor._wire.openai import OPENAI
from demeanor._wire.streamed import StreamedMessage


class Stream:
    """A reply as it is written, from `Brain.stream`. `contract` is set once iteration starts, `result` when it ends."""

    def __init__(self, caller: Caller, messages: Messages, options: Mapping[str, Any]) -> None:
        self._caller, self._client = caller, caller.client
        self._messages, self._options = messages, options
        self.contract: Contract | None = None
        self.result: Reply | None = None

    def __iter__(self) -> Iterator[str]:
        turn, body = self._start()
        send = partial(self._client.answer, body)
        listener = Listener(turn, self._client.address)
        try:
            with turn.noting_failure(), self._client.stream(body) as chunks:
                for data in chunks:
                    yield from run(listener.hear(data), send)
                    listener.raise_failure()
                yield from run(listener.hear(None), send)
                self.result = listener.result()
        except UpstreamError:
            yield from listener.abandon()
            raise
        finally:
            self._caller.record(turn)

    async def __aiter__(self) -> AsyncIterator[str]:
        turn, body = await asyncio.to_thread(self._start)
        send = partial(self._client.aanswer, body)
        listener = Listener(turn, self._client.address)
        try:
            with turn.noting_failure():
                async with self._client.astream(body) as chunks:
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
            await asyncio.to_thread(self._caller.record, turn)

    def _start(self) -> tuple[Turn, Json]:
        if self.contract:
            raise InputError("a stream can be read once; its reply is in `result`, and `brain.stream` asks again")
        turn, body = self._caller.begin(self._messages, self._options, stream=True)
        self.contract = turn.contract
        return turn, body


class Listener:
    """Turns a stream's bytes into the text of its first choice."""

    def __init__(self, turn: Turn, address: Address) -> None:
        self._turn, self._address = turn, address
        self._frames, self._relay = Frames(OPENAI.boundary), StreamRelay(turn, OPENAI)
        self._failure: UpstreamError | None = None
        self._sent: list[str] = []
        self._message = StreamedMessage()

    def hear(self, data: bytes | None) -> Steps[list[str]]:
        """None is the end. A failure waits for `raise_failure`, so that the text before it is not lost."""
        texts = []
        try:
            for frame in self._frames.feed(data) if data is not None else [self._frames.rest()]:
                # Some servers ignore `stream`, and answer with one JSON object.
                event = loads(frame) if frame.lstrip().startswith(b"{") else self._relay.parse(frame)
                if event and OPENAI.failed(event):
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
        text = "".join(self._sent)
        original = self._relay.menders[0].heard if 0 in self._relay.menders else ""
        return reply_of(self._turn, original, text, self._message.with_text(text))

    def _texts(self, event: Json | None) -> list[str]:
        self._message.add(event or {})
        texts = [part.text for part in OPENAI.parts(event or {}) if part.index == 0 and part.text]
        self._sent += texts
        return texts
