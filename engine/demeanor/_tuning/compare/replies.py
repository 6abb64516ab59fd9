"""Get one reply. Demeanor's takes the Brain's own steps, and its turn is never recorded."""

import asyncio
import time
from functools import partial

from demeanor._brain.client import Client
from demeanor._brain.reply import whole_reply
from demeanor._errors import UpstreamError
from demeanor._tuning.compare.model import Model
from demeanor._tuning.compare.results import REPLY, Result, key_of
from demeanor._tuning.compare.trials import DEMEANOR, Trial
from demeanor._turn.steps import arun
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI


class _Meter(Client):
    """One reply's calls. A turn goes on without a second call that fails, but a measurement must not."""

    def __init__(self, client: Client) -> None:
        super().__init__(client.address, OPENAI, client.seconds)
        self._shared = client
        self.calls = 0
        self.failure: UpstreamError | None = None

    async def asend(self, request: Json, seconds: float | None = None) -> Json:
        self.calls += 1
        try:
            body = await self._shared.asend(request)
            OPENAI.message(body)
        except UpstreamError as error:
            self.failure = error
            raise
        return body


def reply_key(trial: Trial, way: str, model: Model) -> str:
    """The request has the turn, the sampling options, and the prompt or the directive."""
    contract = trial.turn.contract
    policy = (
        (contract.revision, contract.posture, contract.rules, *filter(None, [contract.context.get("profile")]))
        if way == DEMEANOR
        else None
    )
    return key_of(way, model.request(trial.messages[way]), policy)


async def get_reply(trial: Trial, way: str, model: Model) -> Result:
    result: Result = {
        "key": reply_key(trial, way, model),
        "kind": REPLY,
        "turn": trial.line,
        "way": way,
        "model": model.name,
        "options": model.options,
        "reply": None,
        "finish_reason": None,
        "cut_off": False,
        "status": "unchecked",
        "error": None,
    }
    meter, request = _Meter(model.client), model.request(trial.messages[way])
    started, added = time.monotonic(), 0.0
    try:
        body = await meter.asend(request)
    except UpstreamError as error:
        result["error"] = str(error)
    else:
        result |= {"reply": OPENAI.text(body), "finish_reason": OPENAI.finish_reason(body)}
        result["cut_off"] = OPENAI.cut_short(body)
        if way == DEMEANOR:
            answered = time.monotonic()
            result |= await _mended(trial, request, body, meter)
            added = trial.deciding_seconds + time.monotonic() - answered
            started -= trial.deciding_seconds
    if result["error"]:
        result["status"] = "failed"
    seconds = time.monotonic() - started
    return result | {"calls": meter.calls, "seconds": round(seconds, 3), "added_seconds": round(added, 3)}


async def _mended(trial: Trial, request: Json, body: Json, meter: _Meter) -> Result:
    turn = trial.turn
    reply = await arun(whole_reply(turn, body), partial(meter.aanswer, request), asyncio.to_thread)
    result: Result = {
        "reply": reply.reply,
        "status": reply.status if reply.checked else "unchecked",
        "original": reply.original,
        "revision": turn.contract.revision,
        "posture": turn.contract.posture,
        "directive": turn.contract.directive,
    }
    if meter.failure:
        result["error"] = f"in a second call, {meter.failure}"
    elif turn.fault:
        result["error"] = f"the reply passed unchecked after a fault in Demeanor ({turn.fault})"
    return result
