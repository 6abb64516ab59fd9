"""What the Brain returns."""

from dataclasses import dataclass
from typing import Any

from demeanor._brain.relay import relay_whole
from demeanor._check.results import RepairResult, status_of
from demeanor._contract import Contract
from demeanor._turn.steps import Steps
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI


@dataclass(frozen=True, kw_only=True)
class Reply(RepairResult):
    """A repair's result, with the contract, the model's own words, and the message with any tool calls."""

    contract: Contract
    original: str
    message: dict[str, Any]
    checked: bool  # False for JSON output, a tool call, or after a fault

    def __str__(self) -> str:
        return self.reply


def whole_reply(turn: Turn, body: Json) -> Steps[Reply]:
    message, original = OPENAI.message(body), OPENAI.text(body)
    yield from relay_whole(turn, OPENAI, body)
    return reply_of(turn, original, OPENAI.text(body), message)


def reply_of(turn: Turn, original: str, text: str, message: Json) -> Reply:
    result = turn.result
    if not isinstance(result, RepairResult):
        found = result.violations if result else []
        result = RepairResult(found, text, status_of(found, found), found)
    return Reply(
        violations=result.violations,
        reply=text,
        status=result.status,
        remaining=result.remaining,
        attempts=result.attempts,
        contract=turn.contract,
        original=original,
        message=message,
        checked=turn.result is not None,
    )
