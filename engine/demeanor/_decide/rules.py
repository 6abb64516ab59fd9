"""A contract's rules, its directive and its model, chosen by the conditions in policy rows."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from demeanor._contract import Rules
from demeanor._decide.trace import Trace
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts, condition
from demeanor._policy.profiles import lineage
from demeanor._policy.rows import Row
from demeanor._policy.templates import Failures, render_row


def choose_rules(policy: Policy, facts: Facts, trace: Trace, stated: Mapping[str, int]) -> Rules:
    """`stated` replaces the maximum of some rows."""
    held: dict[str, list[Row]] = {}
    for row in policy.holding("contract_rule", facts):
        if not row["clamp"] or f"clamp.{row['clamp']}" in facts.present:
            trace.fired.append(("contract_rule", row["key"]))
            held.setdefault(row["rule"], []).append({**row, "maximum": stated.get(row["key"], row["maximum"])})
    rules: Rules = {}
    for name, rows in sorted(held.items()):
        rule, row = policy.style_rules[name], max(rows, key=partial(_rank, policy))
        needed = "turn.understood" if name in policy.reading["other_languages"]["rules"] else "turn.covered"
        if rule["needs_language"] and needed not in facts.present:
            continue
        trace.rules[name] = row["key"]
        if losers := [each["key"] for each in rows if _strictness(each) > _strictness(row)]:
            trace.yielded[name] = losers
        if not row["permit"]:
            rules[name] = _setting(rule["kind"], row["maximum"], facts)
            facts.put(f"rule.{name}", row["maximum"], present=True)
    return rules


def _rank(policy: Policy, row: Row) -> tuple[int, ...]:
    return bool(row["clamp"]), row["priority"], row["key"] in policy.profile_rules, *_strictness(row)


def _strictness(row: Row) -> tuple[int, int]:
    return not row["permit"], -row["maximum"]


def _setting(kind: str, maximum: int, facts: Facts) -> dict[str, Any]:
    if kind == "register":
        return {"formality": round(facts.values["dimension.formality"], 2)}
    return {} if kind in ("opening", "required") else {"max": maximum}


def chosen_model(policy: Policy, posture: str) -> Row | None:
    """A row for the nearer profile wins, and then one for the posture."""
    profiles = ["", *lineage(policy.rows, policy.profile)]
    rows = [
        row for row in policy.rows["model_choice"] if row["posture"] in ("", posture) and row["profile"] in profiles
    ]
    return max(rows, key=lambda row: (profiles.index(row["profile"]), bool(row["posture"])), default=None)


def write_directive(policy: Policy, facts: Facts, variables: dict[str, Any], trace: Trace) -> str:
    """A line's condition can read which of the lines before it hold, so that it need not repeat or contradict them."""
    lines = []
    with Failures() as failed:
        for row in sorted(policy.rows["directive_line"], key=lambda row: row["position"]):
            if condition(row["condition"]).holds(facts):
                line = render_row("directive_line", row["key"], row["text"], variables)
                if line is not None:  # or else the lines that give way to it may speak
                    facts.put(f"line.{row['key']}", 1)
                    trace.fired.append(("directive_line", row["key"]))
                    lines.append(line)
        directive = policy.render("directive", lines=list(filter(None, lines)), **variables)
    trace.reasons.update(failed)
    return directive
