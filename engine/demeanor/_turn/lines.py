"""Batch lines as turns. They are also the bodies of the HTTP API, regression cases and captured turns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from demeanor._contract import Contract
from demeanor._decide.decide import Decision
from demeanor._errors import InputError
from demeanor._files.records import given_rules
from demeanor._messages import refuse_oversize
from demeanor._signals.families import Revision
from demeanor._turn.begin import Turns
from demeanor._turn.request import Request

Line = Mapping[str, Any]

_PARTIES = ("user", "agent", "preferences", "source_agent", "profile")


def request_of(line: Line) -> Request:
    if line.get("text") is None:
        raise InputError("`text` is missing")
    refuse_oversize(line)
    return Request.of(line["text"], line.get("history"), **{name: line.get(name) for name in _PARTIES})


def decide_line(turns: Turns, line: Line, revision: Revision | None = None) -> Decision:
    return turns.begin(request_of(line), revision).decision


def check_line(turns: Turns, line: Line, *, repair: bool) -> dict[str, Any]:
    if "reply" not in line:
        raise InputError("`reply` is missing")
    refuse_oversize(line)
    if line.get("contract") is not None:
        turn = turns.begin(Request(contract=Contract.from_dict(line["contract"])))
    elif line.get("text") is None:
        raise InputError("give the turn as `text`, or its `contract`")
    else:
        turn = turns.begin(request_of(line))
    if line.get("rules") is not None:
        rules = given_rules(line["rules"], turn.revision.policy.style_rules)
        turn = turns.begin(Request(contract=replace(turn.contract, rules=rules)))
    return (turn.repair(line["reply"], line.get("rewrite")) if repair else turn.check(line["reply"])).to_dict()
