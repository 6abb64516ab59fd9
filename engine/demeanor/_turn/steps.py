"""Work that may need the model, written once as a generator and driven with or without asyncio."""

import asyncio
from collections.abc import Awaitable, Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeVar

from demeanor._errors import UpstreamError
from demeanor._messages import Messages

Result = TypeVar("Result")


@dataclass(frozen=True)
class Ask:
    """A call to the model, in no protocol. Its answer is the text of the reply, within this many seconds."""

    messages: Messages
    model: str
    temperature: float | None
    seconds: float


Steps = Generator[Ask, str | UpstreamError, Result]
Offload = Callable[..., Awaitable[Any]]


def run(steps: Steps[Result], send: Callable[[Ask], str]) -> Result:
    ask, result = _advance(steps, None)
    while ask:
        try:
            answer: str | UpstreamError = send(ask)
        except UpstreamError as error:
            answer = error
        ask, result = _advance(steps, answer)
    return result  # type: ignore[no-any-return]


async def arun(steps: Steps[Result], send: Callable[[Ask], Awaitable[str]], offload: Offload) -> Result:
    """`offload(function, *arguments)` runs the steps off the event loop, since they may use the encoder."""
    ask, result = await offload(_advance, steps, None)
    while ask:
        try:
            answer: str | UpstreamError = await asyncio.wait_for(send(ask), ask.seconds)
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
