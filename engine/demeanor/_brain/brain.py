"""The Brain: generate, check, repair and return, over any OpenAI-compatible server."""

from typing import Any, Self
from weakref import WeakKeyDictionary

from demeanor._brain.address import Address
from demeanor._brain.caller import Caller
from demeanor._brain.client import Client
from demeanor._brain.reply import Reply
from demeanor._brain.stream import Stream
from demeanor._engine import Engine, services_of
from demeanor._errors import InputError, shown
from demeanor._messages import Messages
from demeanor._wire.openai import OPENAI

_CALLERS: "WeakKeyDictionary[Brain, Caller]" = WeakKeyDictionary()


class Brain:
    """Holds a model's replies to their contracts, and records each turn. It owns no policy.

    `reply`, `areply` and `stream` take OpenAI-style `messages`, and as keywords `user`, `agent`, `profile` and
    `preferences` for scoring, or a `contract` made elsewhere. Other keywords, such as `temperature`, go to the model
    server. `timeout` is how many seconds the server may stay silent.
    """

    def __init__(
        self, engine: Engine, upstream: str, model: str, *, api_key: str | None = None, timeout: float = 300
    ) -> None:
        if not isinstance(engine, Engine):
            raise InputError(f"engine must be an Engine, not {shown(engine)}")
        if not isinstance(model, str):
            raise InputError(f"model must be a model's name, not {shown(model)}")
        if not isinstance(timeout, int | float) or not 0 < timeout < 1e9:
            raise InputError(f"timeout must be a number of seconds above 0, not {shown(timeout)}")
        client = Client(Address.parse(upstream, api_key), OPENAI, timeout)
        self._caller = _CALLERS[self] = Caller(services_of(engine), client, model)

    def reply(self, messages: Messages, **options: Any) -> Reply:
        """The model's reply, checked and repaired."""
        return self._caller.reply(messages, options)

    async def areply(self, messages: Messages, **options: Any) -> Reply:
        """`reply` for asyncio."""
        return await self._caller.areply(messages, options)

    def stream(self, messages: Messages, **options: Any) -> Stream:
        """Iterate over the result, with `for` or `async for`, to get the reply's text as it becomes safe to show."""
        return Stream(self._caller, messages, options)

    def ask_agent(
        self, target: str, message: str, *, source_agent: str | None = None, depth: str = "shallow", **options: Any
    ) -> Reply:
        """Consult an agent; see `Agent.converse`."""
        from demeanor._agents.consult import Agent

        return Agent(self, target).converse(message, depth=depth, source_agent=source_agent, **options)

    def complete(self, prompt: str, temperature: float) -> str:
        """The model's own answer to a prompt, with no contract and no record. It serves as an `llm` argument."""
        return self._caller.complete(prompt, temperature)

    def close(self) -> None:
        """Close the connections to the model server. The engine stays open."""
        self._caller.client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def caller_of(front: Brain) -> Caller:
    """For Demeanor's own code. As an attribute it would be public for good."""
    return _CALLERS[front]
