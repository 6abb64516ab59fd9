"""LiteLLM's own side of a chat: who sent it, what else guards it, and a second call like it."""

import uuid
from typing import Any

import litellm
from litellm.constants import LITELLM_PROXY_ADMIN_NAME
from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.litellm_core_utils.internal_call_metadata import without_budget_reservation
from litellm.types.guardrails import GuardrailEventHooks
from starlette.datastructures import Headers

from demeanor._errors import UpstreamError
from demeanor._turn.steps import Ask
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI

# What LiteLLM keeps among a request's settings about that one call.
_OF_ONE_CALL = {"litellm_logging_obj", "litellm_call_id", "proxy_server_request", "deployment"}
_GUARDING = (GuardrailEventHooks.pre_call, GuardrailEventHooks.during_call, GuardrailEventHooks.post_call)


def identity(data: Json) -> tuple[object, object]:
    """The same in every hook of a request. The call's id alone will not do, since a client can choose it."""
    return data.get("litellm_call_id"), (data.get("proxy_server_request") or {}).get("arrival_time")


def headers_of(data: Json) -> Headers:
    return Headers(data["proxy_server_request"]["headers"])


def user_of(data: Json, key: Any) -> object:
    """The master key's user is nobody in particular."""
    return key.end_user_id or OPENAI.user(data) or (None if key.user_id == LITELLM_PROXY_ADMIN_NAME else key.user_id)


def without_our_headers(data: Json) -> Json:
    """LiteLLM can be set to forward a client's headers to the model."""
    if not isinstance(headers := data.get("headers"), dict):
        return data
    kept = {name: value for name, value in headers.items() if not name.lower().startswith("x-demeanor-")}
    return {**data, "headers": kept}


def has_other_guardrails(data: Json, ours: object) -> bool:
    others = (each for each in litellm.callbacks if isinstance(each, CustomGuardrail) and type(each) is not type(ours))
    in_pipeline = data["metadata"].get("_pipeline_managed_guardrails")
    return bool(in_pipeline) or any(each.should_run_guardrail(data, hook) for each in others for hook in _GUARDING)


async def answer(data: Json, key: Any, ask: Ask) -> str:
    """It enters LiteLLM below the guardrails, and is logged and billed to the key as a call of its own."""
    from litellm.proxy import proxy_server
    from litellm.proxy.route_llm_request import route_request

    try:
        like = {name: value for name, value in data.items() if name not in _OF_ONE_CALL and not name.startswith("_")}
        request = {
            **OPENAI.own_request(like, ask.messages, OPENAI.model(data), ask.temperature),
            "metadata": without_budget_reservation(data["metadata"]),
            "litellm_call_id": str(uuid.uuid4()),
        }
        call = await route_request(request, proxy_server.llm_router, proxy_server.user_model, "acompletion", key)
        body = (await call).model_dump()
    except Exception as error:  # each provider has errors of its own
        raise UpstreamError(f"the second call failed ({type(error).__name__})") from error
    return OPENAI.answer(body)
