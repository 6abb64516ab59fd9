"""What the Brain returns."""

from dataclasses import dataclass
from typing import Any

from demeanor._brain.exchange import Exchange
from demeanor._brain.relay import relay_whole
from demeanor._brain.steps import Steps
from demeanor._brain.wire import OPENAI, Json, tool_calls
from demeanor._check.results import RepairResult
from demeanor._contract import Contract
from demeanor._errors import UpstreamError


@dataclass(frozen=True, kw_only=True)
class Reply(RepairResult):
    """A repair's result, with the contract, the model's own words, and the message with any tool calls."""

    contract: Contract
    original: str
    message: dict[str, Any]
    checked: bool  # False for JSON output, a tool call, or after a fault

    def __str__(self) -> str:
        return self.reply


def whole_reply(exchange: Exchange, body: Json) -> Steps[Reply]:
    parts = OPENAI.parts(body)
    if not parts or not parts[0].message:
        raise UpstreamError("the model server's reply has no message; is it an OpenAI-compatible server?")
    tool_calls(parts[0].message)
    original = parts[0].text
    yield from relay_whole(exchange, body)
    return reply_of(exchange, original, parts[0].text, parts[0].message)


def reply_of(exchange: Exchange, original: str, text: str, message: Json) -> Reply:
    result = exchange.result
    if not isinstance(result, RepairResult):
        found = result.violations if result else []
        result = RepairResult(found, text, "unresolved" if found else "clean", found)
    return Reply(
        violations=result.violations,
        reply=text,
        status=result.status,
        remaining=result.remaining,
        attempts=result.attempts,
        contract=exchange.contract,
        original=original,
        message=message,
        checked=exchange.result is not None,
    )
