"""The Brain: generate, check, repair and return, over any OpenAI-compatible server."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Self

from demeanor._brain.address import Address
from demeanor._brain.client import Client
from demeanor._brain.consult import Agent
from demeanor._brain.directive import Messages
from demeanor._brain.exchange import Exchange
from demeanor._brain.reply import Reply, whole_reply
from demeanor._brain.steps import Ask, arun, run
from demeanor._brain.stream import Stream
from demeanor._brain.wire import OPENAI
from demeanor._contract import as_contract
from demeanor._engine import Engine
from demeanor._errors import InputError, shown

_WHO = ("user", "agent", "preferences")


class Brain:
    """Holds a model's replies to their contracts, and records each turn. It owns no policy.

    `reply`, `areply` and `stream` take OpenAI-style `messages`, and as keywords `user`, `agent` and `preferences` for
    scoring, or a `contract` made elsewhere. Other keywords, such as `temperature`, go to the model server. `timeout`
    is how many seconds the server may stay silent.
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
        self._engine, self._model = engine, model
        self._client = Client(Address.parse(upstream, api_key), OPENAI, timeout)

    def reply(self, messages: Messages, **options: Any) -> Reply:
        """The model's reply, checked and repaired."""
        return self._reply(messages, options)

    async def areply(self, messages: Messages, **options: Any) -> Reply:
        """`reply` for asyncio."""
        exchange, client = await asyncio.to_thread(self._begin, messages, options, stream=False), self._client
        try:
            with exchange.noting_failure():
                body = await client.asend(Ask(exchange.request, client.seconds))
                return await arun(whole_reply(exchange, body), client.asend, asyncio.to_thread)
        finally:
            await asyncio.to_thread(exchange.record)

    def stream(self, messages: Messages, **options: Any) -> Stream:
        """Iterate over the result, with `for` or `async for`, to get the reply's text as it becomes safe to show."""
        return Stream(self._client, partial(self._begin, messages, options, stream=True))

    def ask_agent(
        self, target: str, message: str, *, source_agent: str | None = None, depth: str = "shallow", **options: Any
    ) -> Reply:
        """Consult an agent; see `Agent.converse`."""
        return Agent(self, target).converse(message, depth=depth, source_agent=source_agent, **options)

    def complete(self, prompt: str, temperature: float) -> str:
        """The model's own answer to a prompt, with no contract and no record. It serves as an `llm` argument."""
        return self._client.complete({"model": self._model}, prompt, temperature)

    def close(self) -> None:
        """Close the connections to the model server. The engine stays open."""
        self._client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _reply(self, messages: Messages, options: Mapping[str, Any], *, traceless: bool = False) -> Reply:
        """A traceless turn asks for no rewrite and is not recorded."""
        exchange, client = self._begin(messages, options, stream=False), self._client
        exchange.rewrites = not traceless
        try:
            with exchange.noting_failure():
                return run(whole_reply(exchange, client.send(Ask(exchange.request, client.seconds))), client.send)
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
