"""Run regression cases against a revision."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from xml.etree import ElementTree

from demeanor._check.checker import Checker
from demeanor._check.repair import Repair
from demeanor._contract import Contract
from demeanor._decide.decide import Decision
from demeanor._errors import InputError, suggest
from demeanor._files.records import given_rules
from demeanor._files.spelling import respelled, spelled
from demeanor._signals.families import Revision
from demeanor._suite.cases import Case
from demeanor._vocabulary import MIDPOINT

# Decides a batch line (text, history, preferences and so on) by the given revision.
Decide = Callable[[Mapping[str, Any], Revision], Decision]

_CONDITIONAL = ("signal_adjustment", "humor_gate", "clamp", "contract_rule", "directive_line")


@dataclass(frozen=True)
class Outcome:
    case: Case
    failures: list[str]
    decision: Decision | None


def run_case(case: Case, revision: Revision, decide: Decide) -> Outcome:
    try:
        decision = decide(case.body, revision)
        failures = [*_about_contract(case.body["expect"], decision.contract, revision)]
        if "reply" in case.body:
            failures += _about_reply(case.body, decision.contract, revision)
    except InputError as error:
        return Outcome(case, [str(error)], None)
    return Outcome(case, failures, decision)


def never_fired(outcomes: Sequence[Outcome], revision: Revision) -> list[str]:
    """Rows with a condition that held in no case, and signals that no case showed."""
    traces = [outcome.decision.trace for outcome in outcomes if outcome.decision]
    fired = {row for trace in traces for row in (*trace.fired, *trace.reasons.values())}
    rows = [(table, row["key"]) for table in ("signal", *_CONDITIONAL) for row in revision.policy.rows[table]]
    fired |= {("signal", signal) for signal in revision.policy.idle_signals}
    return [f"{table}[{key}]" for table, key in rows if (table, key) not in fired]


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _rules(names: Sequence[str], revision: Revision) -> list[str]:
    return [spelled(name, revision.policy.style_rules) for name in names]


def _about_contract(expect: Mapping[str, Any], contract: Contract, revision: Revision) -> Iterator[str]:
    if contract.posture not in _listed(expect.get("posture", contract.posture)):
        yield f"posture is {contract.posture}, expected {' or '.join(_listed(expect['posture']))}"
    if contract.posture in _listed(expect.get("not_posture", [])):
        yield f"posture must not be {contract.posture}"
    if contract.high_stakes != spelled(expect.get("high_stakes", contract.high_stakes), [contract.high_stakes]):
        yield f"high_stakes is {contract.high_stakes}, expected {expect['high_stakes']}"
    for name, bounds in expect.get("dimensions", {}).items():
        low, high = bounds.get("min", 0), bounds.get("max", 1)
        if not low <= contract.dimensions[name] <= high:
            yield f"{name} is {contract.dimensions[name]}, expected {low} to {high}"
    forbidden = {rule for rule, setting in contract.rules.items() if setting.get("max", 0) == 0}
    for key, among, wanted, failure in (
        ("forbids", forbidden, True, "is permitted"),
        ("permits", forbidden, False, "is forbidden"),
        ("requires", contract.rules, True, "is not in the contract"),
        ("omits", contract.rules, False, "is in the contract"),
    ):
        for rule in _rules(expect.get(key, ()), revision):
            if rule not in revision.policy.style_rules:
                yield f"the rule {rule!r} is unknown; {suggest(rule, revision.policy.style_rules)}"
            elif (rule in among) != wanted:
                yield f"{rule} {failure}"
    for reason in expect.get("reasons", ()):
        if spelled(reason, contract.reasons) not in contract.reasons:
            yield f"the reason {reason} is missing"
    lessons = learned(contract)
    if lessons != respelled(expect.get("learns", lessons), lessons):
        yield f"it learns {lessons or 'nothing'}, expected {expect['learns'] or 'nothing'}"


def learned(contract: Contract) -> dict[str, str]:
    requests = contract.context.get("standing_requests", {})
    return {name: "high" if value > MIDPOINT else "low" for name, value in requests.items()}


def _about_reply(body: Mapping[str, Any], contract: Contract, revision: Revision) -> Iterator[str]:
    if "rules" in body:
        contract = replace(contract, rules=given_rules(body["rules"], revision.policy.style_rules))
    result, expect = Repair(body["reply"], Checker(revision, contract)).result(), body["expect"]
    broken = sorted({violation.rule for violation in result.violations})
    if broken != sorted(_rules(expect.get("violations", broken), revision)):
        yield f"the reply breaks {broken or 'nothing'}, expected {expect['violations'] or 'nothing'}"
    yield from (f"the cut loses {text!r}" for text in expect.get("keeps", ()) if text not in result.reply)
    yield from (f"the cut leaves {text!r}" for text in expect.get("removes", ()) if text in result.reply)


def junit(outcomes: Sequence[Outcome]) -> str:
    def printable(text: str) -> str:  # XML cannot hold control characters
        return "".join(char if char.isprintable() else " " for char in text)

    failed = sum(bool(outcome.failures) for outcome in outcomes)
    suite = ElementTree.Element(
        "testsuite", name="demeanor", tests=str(len(outcomes)), failures=str(failed), errors="0"
    )
    for outcome in outcomes:
        case = ElementTree.SubElement(
            suite, "testcase", classname=printable(outcome.case.source), name=printable(outcome.case.name)
        )
        if outcome.failures:
            ElementTree.SubElement(case, "failure", message=printable("; ".join(outcome.failures)))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(suite, encoding="unicode")}\n'
