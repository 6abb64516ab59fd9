"""Batch lines, which are also the bodies of the HTTP API, answered by an engine."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from demeanor._contract import Contract
from demeanor._decide.decide import Decision
from demeanor._decide.turn import Turn
from demeanor._engine import Engine
from demeanor._errors import InputError
from demeanor._files.records import given_rules
from demeanor._messages import refuse_oversize
from demeanor._policy.compiled import Policy
from demeanor._signals.families import Revision

Line = Mapping[str, Any]


def decide_line(engine: Engine, line: Line, revision: Revision | None = None) -> Decision:
    return engine._turns.decide(*_fields(line), revision=revision)


def turn_of(engine: Engine, line: Line, policy: Policy) -> Turn:
    return engine._turns.gather(*_fields(line), policy)


def _fields(line: Line) -> tuple[Any, Any, Any, Any, Any, Any]:
    if line.get("text") is None:
        raise InputError("`text` is missing")
    refuse_oversize(line)
    return (
        line["text"],
        line.get("history"),
        line.get("user"),
        line.get("agent"),
        line.get("preferences"),
        line.get("source_agent"),
    )


def check_line(engine: Engine, line: Line, *, repair: bool) -> dict[str, Any]:
    if "reply" not in line:
        raise InputError("`reply` is missing")
    refuse_oversize(line)
    if line.get("contract") is not None:
        contract = Contract.from_dict(line["contract"])
    elif line.get("text") is None:
        raise InputError("give the turn as `text`, or its `contract`")
    else:
        contract = decide_line(engine, line).contract
    if line.get("rules") is not None:
        contract = replace(contract, rules=given_rules(line["rules"], engine._live.policy().style_rules))
    if repair:
        return engine.repair(contract, line["reply"], rewrite=line.get("rewrite")).to_dict()
    return engine.check(contract, line["reply"]).to_dict()
