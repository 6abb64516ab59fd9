"""LiteLLM's hooks. It looks for them on the class itself, so they cannot move to a base class."""

import logging
import weakref
from collections.abc import AsyncGenerator, AsyncIterable
from contextlib import aclosing
from functools import partial
from typing import Any

from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.types.guardrails import GuardrailEventHooks
from litellm.types.utils import ModelResponse

from demeanor._brain.relay import directed_body
from demeanor._errors import InputError, shown
from demeanor._gateway import calls
from demeanor._gateway.backend import cause_of, opening
from demeanor._gateway.exchange import Defaults, Exchange
from demeanor._messages import size_of
from demeanor._vocabulary import FLAGS
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI

_HOOKS = (GuardrailEventHooks.pre_call, GuardrailEventHooks.post_call)
_CHATS = ("completion", "acompletion")

log = logging.getLogger("demeanor")

# The turns under way, each with the guardrail that began it. A request gets one turn, however many of ours it meets.
_OPEN: dict[object, tuple["Guardrail", Exchange, "weakref.finalize[Any, Any]"]] = {}


class Guardrail(CustomGuardrail):  # type: ignore[misc]
    """Directs a LiteLLM proxy's chat completions, and mends their replies. If Demeanor fails, the chat goes on.

    `database` is a path or a postgresql:// URL; by default DEMEANOR_DB, or a file in the user's data folder. `profile`
    and `agent` apply where a request picks none. With `observe`, replies are checked and recorded, and not changed.
    """

    def __init__(
        self,
        *,
        database: str | None = None,
        profile: str | None = None,
        agent: str | None = None,
        observe: bool | str = False,
        **settings: Any,
    ) -> None:
        super().__init__(**{**settings, "supported_event_hooks": list(_HOOKS)})
        if isinstance(settings.get("event_hook"), str | list):  # either half of a turn is of no use alone
            self.event_hook = [hook.value for hook in _HOOKS]
        if (observes := FLAGS.get(str(observe).lower())) is None:
            raise InputError(f"Demeanor's `observe` must be true or false, not {shown(observe)}")
        for name, value in {"database": database, "profile": profile, "agent": agent}.items():
            if not isinstance(value, str | None):
                raise InputError(f"Demeanor's `{name}` must be text, not {shown(value)}")
        self._defaults = Defaults(profile or None, agent or None, observes)
        self._opening = opening(database or None)

    async def async_pre_call_hook(self, user_api_key_dict: Any, cache: Any, data: Json, call_type: str) -> Json:
        try:
            data = calls.without_our_headers(data)
            # A line of a batch file has no logging object, and its reply never comes this way.
            if call_type in _CHATS and data.get("litellm_logging_obj") and calls.identity(data) not in _OPEN:
                return await self._directed(data, user_api_key_dict)
        except Exception as error:  # whatever went wrong here must not cost the user the answer
            log.warning("a chat passed without Demeanor: %s", cause_of(error))
        return data

    async def async_post_call_success_hook(self, data: Json, user_api_key_dict: Any, response: Any) -> Any:
        if not (exchange := self._exchange(data)):
            return response
        try:
            is_chat = isinstance(response, ModelResponse)
            return await exchange.replies(data, user_api_key_dict).whole(response) if is_chat else response
        finally:
            exchange.record()

    async def async_post_call_streaming_iterator_hook(
        self, user_api_key_dict: Any, response: AsyncIterable[Any], request_data: Json
    ) -> AsyncGenerator[Any, None]:
        if not (exchange := self._exchange(request_data)):
            async for chunk in response:
                yield chunk
            return
        try:
            async with aclosing(exchange.replies(request_data, user_api_key_dict).stream(response)) as chunks:
                async for chunk in chunks:
                    yield chunk
        finally:
            _end(calls.identity(request_data))

    async def async_post_call_response_headers_hook(self, data: Json, **rest: Any) -> dict[str, str] | None:
        """It comes before a stream, and after a whole reply."""
        if not (exchange := self._exchange(data)):
            return None
        if exchange.recorded:
            _end(calls.identity(data))
        return exchange.headers()

    async def async_post_call_failure_hook(self, request_data: Json, **rest: Any) -> None:
        if exchange := self._exchange(request_data):
            exchange.turn.model_failed()
            _end(calls.identity(request_data))

    # LiteLLM would run the hooks above again: at a deployment, before it caches the reply, and on retrieved text.

    async def async_pre_call_deployment_hook(self, kwargs: Json, call_type: Any) -> None:
        return None

    async def async_post_call_success_deployment_hook(self, request_data: Json, response: Any, call_type: Any) -> None:
        return None

    async def async_pre_call_hook_on_messages(self, request_data: Json, messages: Any) -> tuple[Any, ...]:
        return tuple(messages)

    async def _directed(self, data: Json, key: Any) -> Json:
        backend = await self._opening.backend()
        # A second call would pass by a guardrail that masks or blocks.
        rewrites = not calls.has_other_guardrails(data, self)
        begin = partial(Exchange.begin, backend, self._defaults, data, key, rewrites=rewrites)
        if not (exchange := await backend.workers.compute(begin, size=size_of(OPENAI.conversation(data)))):
            return data
        if exchange.learns:
            await backend.workers.learn(exchange.turn)
        directed, identity = directed_body(OPENAI, data, exchange.turn), calls.identity(data)
        # No hook tells of a request that is cancelled, so its turn also ends when LiteLLM lets go of it.
        forget = weakref.finalize(data["litellm_logging_obj"], _OPEN.pop, identity, None)
        _OPEN[identity] = self, exchange, forget
        return directed

    def _exchange(self, data: Json) -> Exchange | None:
        found = _OPEN.get(calls.identity(data))
        return found[1] if found and found[0] is self else None


def _end(identity: object) -> None:
    if found := _OPEN.get(identity):
        _, exchange, forget = found
        exchange.record()
        forget()
