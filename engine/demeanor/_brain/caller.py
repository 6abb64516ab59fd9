"""Runs turns against one model. The Brain is its public front."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from demeanor._agents.character import Complete
from demeanor._brain.client import Client
from demeanor._brain.relay import directed_body, request_in
from demeanor._brain.reply import Reply, whole_reply
from demeanor._contract import as_contract
from demeanor._errors import DemeanorError, InputError, shown
from demeanor._messages import Messages
from demeanor._services import Services
from demeanor._turn.steps import arun, run
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI

_PARTIES = ("user", "agent", "preferences", "profile")

log = logging.getLogger("demeanor")


class Caller:
    def __init__(self, services: Services, client: Client, model: str) -> None:
        self.services, self.client, self.model = services, client, model

    def begin(
        self, messages: Messages, options: Mapping[str, Any], *, stream: bool = False, rewrites: bool = True
    ) -> tuple[Turn, Json]:
        """The turn, and the request that goes to the model server."""
        if isinstance(messages, str) or not isinstance(messages, Sequence):
            raise InputError(f"messages must be a list of chat messages, not {shown(messages)}")
        body = self._body(messages, options, stream=stream)
        fields = {key: options.get(key) for key in _PARTIES}
        if options.get("contract") is not None:
            fields = {"contract": as_contract(options["contract"])}
        turn = self.services.turns.begin_directed(request_in(OPENAI, body, allows_rewrites=rewrites, **fields))
        turn.llm = self.appraiser(options)
        return turn, directed_body(OPENAI, body, turn)

    def reply(self, messages: Messages, options: Mapping[str, Any], *, traceless: bool = False) -> Reply:
        """A traceless turn asks for no rewrite and is not recorded."""
        turn, body = self.begin(messages, options, rewrites=not traceless)
        try:
            with turn.noting_failure():
                return run(whole_reply(turn, self.client.send(body)), partial(self.client.answer, body))
        finally:
            if not traceless:
                self.record(turn)

    async def areply(self, messages: Messages, options: Mapping[str, Any]) -> Reply:
        turn, body = await asyncio.to_thread(self.begin, messages, options)
        try:
            with turn.noting_failure():
                steps = whole_reply(turn, await self.client.asend(body))
                return await arun(steps, partial(self.client.aanswer, body), asyncio.to_thread)
        finally:
            await asyncio.to_thread(self.record, turn)

    def complete(self, prompt: str, temperature: float) -> str:
        return self.client.complete(OPENAI.request(self.model, [], {}, stream=False), prompt, temperature)

    def appraiser(self, options: Mapping[str, Any]) -> Complete:
        """For a turn that was asked for with these options."""
        return partial(self.client.appraise, self._body([], options, stream=False))

    def _body(self, messages: Messages, options: Mapping[str, Any], *, stream: bool) -> Json:
        forwarded = {key: value for key, value in options.items() if key not in (*_PARTIES, "contract")}
        return OPENAI.request(self.model, messages, forwarded, stream=stream)

    def record(self, turn: Turn) -> None:
        """A failure costs the record, not the reply."""
        try:
            self.services.db.refuse_if_stalled()
            turn.record()
        except DemeanorError as error:
            log.warning("the turn was not recorded: %s", error)
