"""Mend LiteLLM's response objects. They are copied before an edit, since its cache and its logs hold them too."""

from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Callable
from copy import deepcopy
from functools import partial
from typing import Any

from litellm.types.utils import ModelResponseStream

from demeanor._brain.relay import StreamRelay, relay_whole
from demeanor._server.workers import Workers
from demeanor._turn.steps import Ask, Offload, Steps, arun
from demeanor._turn.streaming import held_back
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI

_UNCHANGED = b"the chunk as it came"


class Replies:
    def __init__(self, turn: Turn, workers: Workers, send: Callable[[Ask], Awaitable[str]]) -> None:
        self._turn, self._workers, self._send = turn, workers, send
        self._relay = StreamRelay(turn, OPENAI)
        self._heard: defaultdict[int, list[str]] = defaultdict(list)
        self._sent: defaultdict[int, list[str]] = defaultdict(list)
        self._last: Any = None
        self._broken = False

    async def whole(self, response: Any) -> Any:
        with self._turn.shielded():
            body = response.model_dump()
            size = sum(len(part.text) for part in OPENAI.parts(body))
            if await self._drive(relay_whole(self._turn, OPENAI, body), size):
                return _edited(response, body, "message")
        return response

    async def stream(self, chunks: AsyncIterable[Any]) -> AsyncGenerator[Any, None]:
        try:
            async for chunk in chunks:
                for each in await self._take(chunk) if isinstance(chunk, ModelResponseStream) else [chunk]:
                    yield each
        except Exception:
            self._turn.model_failed()
            for each in await self._or_let_through(lambda: self._workers.compute(self._relay.abandon)):
                yield each
            raise
        for each in await self._or_let_through(lambda: self._drive(self._relay.flush())):
            yield each

    async def _take(self, chunk: Any) -> list[Any]:
        self._last = chunk
        for choice in chunk.choices:
            self._heard[choice.index].append(choice.delta.content or "")
        return await self._or_let_through(lambda: self._relayed(chunk), chunk)

    async def _relayed(self, chunk: Any) -> list[Any]:
        event = chunk.model_dump()
        offload = _at_once if self._relay.is_quick(event) else self._lane()
        items = await arun(self._relay.take(_UNCHANGED, event), self._send, offload)
        changed = any(each is event for each in items)
        outgoing = _edited(chunk, event, "delta") if changed else chunk
        return [outgoing if each is event or each is _UNCHANGED else each for each in items]

    async def _or_let_through(self, work: Callable[[], Awaitable[list[Any]]], chunk: Any = None) -> list[Any]:
        """After a fault, all that was held back is sent, and the rest of the stream goes as it comes."""
        if self._broken:
            return [] if chunk is None else [chunk]
        with self._turn.shielded():
            ready = [ModelResponseStream(**each) if isinstance(each, dict) else each for each in await work()]
            for choice in (choice for each in ready for choice in each.choices):
                self._sent[choice.index].append(choice.delta.content or "")
            return ready
        self._broken = True
        for choice in () if chunk is None else chunk.choices:
            self._heard[choice.index].pop()
        held = {index: held_back("".join(heard), "".join(self._sent[index])) for index, heard in self._heard.items()}
        events = (OPENAI.text_event(dict(self._last), index, text) for index, text in held.items() if text)
        return [*(ModelResponseStream(**each) for each in events), *([] if chunk is None else [chunk])]

    async def _drive(self, steps: Steps[Any], size: int = 0) -> Any:
        return await arun(steps, self._send, self._lane(size))

    def _lane(self, size: int = 0) -> Offload:
        return partial(self._workers.compute, size=self._turn.size + size)


async def _at_once(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def _edited(original: Any, body: Json, field: str) -> Any:
    choices = deepcopy(original.choices)
    for choice, mended in zip(choices, body["choices"], strict=True):
        message = getattr(choice, field)
        message.content = mended[field].get("content")
        if getattr(message, "annotations", None):
            message.annotations = mended[field].get("annotations")
    return original.model_copy(update={"choices": choices})
