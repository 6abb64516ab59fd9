"""Work that may need the model, written once as a generator and driven with or without asyncio."""

import asyncio
from collections.abc import Awaitable, Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeVar

from demeanor._brain.wire import Json
from demeanor._errors import UpstreamError

Result = TypeVar("Result")


@dataclass(frozen=True)
class Ask:
    """A whole request to the model server, to be answered within this many seconds."""

    request: Json
    seconds: float


Steps = Generator[Ask, Json | UpstreamError, Result]
Offload = Callable[..., Awaitable[Any]]


def run(steps: Steps[Result], send: Callable[[Ask], Json]) -> Result:
    ask, result = _advance(steps, None)
    while ask:
        try:
            answer: Json | UpstreamError = send(ask)
        except UpstreamError as error:
            answer = error
        ask, result = _advance(steps, answer)
    return result  # type: ignore[no-any-return]


async def arun(steps: Steps[Result], send: Callable[[Ask], Awaitable[Json]], offload: Offload) -> Result:
    """`offload(function, *arguments)` runs the steps off the event loop, since they may use the encoder."""
    ask, result = await offload(_advance, steps, None)
    while ask:
        try:
            answer: Json | UpstreamError = await asyncio.wait_for(send(ask), ask.seconds)
        except TimeoutError:
            answer = UpstreamError("the rewrite ran out of time")
        except UpstreamError as error:
            answer = error
        ask, result = await offload(_advance, steps, answer)
    return result  # type: ignore[no-any-return]


def _advance(steps: Steps[Any], answer: Any) -> tuple[Ask | None, Any]:
    try:
        return steps.send(answer), None
    except StopIteration as stop:
        return None, stop.value
