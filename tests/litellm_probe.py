"""Loaded by a LiteLLM proxy under test, to show what it logs and holds, and to cause faults."""

import gc
import json
from pathlib import Path

from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.integrations.custom_logger import CustomLogger

from demeanor._brain.relay import StreamRelay
from demeanor._check.cutter import Cutter
from demeanor._turn.turn import Turn


class Probe(CustomLogger):
    async def async_log_success_event(self, kwargs, response_obj, start_time, end_time):
        with Path("logged.jsonl").open("a") as file:
            print(json.dumps(kwargs["standard_logging_object"], default=repr), file=file)

    async def async_post_call_response_headers_hook(self, data, request_headers=None, **rest):
        if "x-count-turns" not in (request_headers or {}):
            return None
        gc.collect()
        return {"x-turns": str(sum(type(each) is Turn for each in gc.get_objects()))}


class Mask(CustomGuardrail):
    async def async_pre_call_hook(self, user_api_key_dict, cache, data, call_type):
        return {**data, "messages": json.loads(json.dumps(data["messages"]).replace("Rex", "[NAME]"))}


async def by_key(request, api_key):
    """Stands in for virtual keys, which need a database of LiteLLM's own."""
    from litellm.proxy._types import UserAPIKeyAuth

    return UserAPIKeyAuth(api_key=api_key, user_id=api_key.removeprefix("sk-"), key_alias=api_key)


def _fail_at(word, kind, name):
    real = getattr(kind, name)

    def failing(self, *arguments, **options):
        if word in str(arguments):
            raise ZeroDivisionError(word)
        return real(self, *arguments, **options)

    setattr(kind, name, failing)


_fail_at("CUTTERFAULT", Cutter, "feed")
_fail_at("RELAYFAULT", StreamRelay, "take")
probe = Probe()
