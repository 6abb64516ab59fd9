"""From the record of a turn to why it went badly, what to do, and the rows to do it in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from demeanor._decide.trace import RowRef
from demeanor._policy import tables
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts, condition
from demeanor._policy.profiles import JOINT, in_profile, lineage
from demeanor._policy.rows import Row, Rows, indexed
from demeanor._runtime.telemetry import with_cause
from demeanor._store.database import Record
from demeanor._tuning.report import CAUSES

_REASON_TABLES = {
    "signal": "signal",
    "recent": "signal",
    "outside": "signal",
    "clamp": "clamp",
    "preference": "preference",
    "agent": "influence",
    "profile": "profile",
    "model": "model_choice",
    "humor": "humor_gate",
}

Advice = tuple[str, Iterable[RowRef]]


@dataclass(frozen=True)
class Diagnosis:
    cause: str
    title: str
    advice: str
    rows: list[RowRef]


def profile_of(turn: Record) -> str:
    return next((each.removeprefix("profile.") for each in turn["reasons"] if each.startswith("profile.")), "")


def row_in_force(row: RowRef, turn: Record, policy: Policy) -> RowRef | None:
    """The profile's own row where it has one, and None for a row that has since been removed."""
    name, *key = row
    layers = indexed(policy.rows, "profile_row")
    for profile in reversed(lineage(policy.rows, profile_of(turn))):
        if (own := (profile, name, JOINT.join(key))) in layers:
            return "profile_row", *own
    return row if not key or tuple(key) in indexed(policy.rows, name) else None


def reason_row(reason: str) -> RowRef | None:
    kind, _, key = reason.partition(".")
    if kind not in _REASON_TABLES:
        return None
    return _REASON_TABLES[kind], key.partition(".")[2] if kind == "humor" else key


def diagnosed(turn: Record, policy: Policy) -> Diagnosis | None:
    """An older release knew fewer causes, so what it stored gives way to one of the newer."""
    now = with_cause(turn, policy)["cause"]
    cause = now if now in ("undirected", "upstream", "fault") else turn["cause"]
    if cause not in CAUSES:
        return None
    advice, rows = _ADVISERS[cause](turn, in_profile(policy.rows, profile_of(turn)))
    present = filter(None, (row_in_force(row, turn, policy) for row in rows))
    return Diagnosis(cause, CAUSES[cause], advice, list(dict.fromkeys(present)))


def _reasons(turn: Record, table: str) -> list[RowRef]:
    return [row for row in map(reason_row, turn["reasons"]) if row and row[0] == table]


def _upstream(turn: Record, rows: Rows) -> Advice:
    advice = "It gave no usable answer, so no reply was judged. Check that it is running and has this model."
    if chosen := _reasons(turn, "model_choice"):
        return f"{advice} This row sent the turn to that model.", chosen
    return f"{advice} No row of the policy would change that.", []


def _fault(turn: Record, rows: Rows) -> Advice:
    return f"The reply passed unchecked after a {turn['fault']}. See the server's log at this time, and /healthz.", []


def _undirected(turn: Record, rows: Rows) -> Advice:
    if turn["mode"] != "observe":
        return (
            "The contract had a directive, but the model was called without it. That is so for a request for JSON, and"
            " for a caller of the library that does not pass it on.",
            [],
        )
    routes = [row for row in rows["route"] if row["mode"] == "observe" and fnmatchcase(turn["model"], row["model"])]
    where = "in the route that fits the client" if routes else "where it was set: no route observes this model now"
    return (
        "The turn was only observed: the model was told nothing, and its reply went out as it came. To hold replies to"
        f" the contract, change the mode to enforce {where}. A client can also ask with X-Demeanor-Mode.",
        [("route", row["key"]) for row in routes],
    )


def _misread(turn: Record, rows: Rows) -> Advice:
    signals = _reasons(turn, "signal")
    read = f"It was read as {turn['posture']}" + (", on the signals below" if signals else "")
    return f"{read}. Its text is not in the record: paste it into the playground, and teach the right signal.", signals


def _policy(turn: Record, rows: Rows) -> Advice:
    reason = indexed(rows, "feedback_reason").get((turn["feedback_reason"],))
    if not reason:
        return (
            "The reply was rated down with no reason, though it broke no rule that was left unmended. Look at what"
            f" the {turn['posture']} posture asks for.",
            [("posture", turn["posture"]), *_reasons(turn, "clamp")],
        )
    rule, dimension = reason["rule"], reason["preference"]
    bounds = [("clamp_bound", clamp, dimension) for _, clamp in _reasons(turn, "clamp")]
    found: list[RowRef] = [*bounds, ("posture_target", turn["posture"], dimension)]
    found += [("contract_rule", row["key"]) for row in _settling(rule, turn, rows)]
    said = f"The feedback was “{reason['key'].replace('_', ' ')}”"
    if rule in turn["rules"]:
        found.append(("style_rule", rule))
        return f"{said}, yet the reply was not left breaking the rule {rule}. Make it stricter.", found
    if rule:
        return f"{said}, and the rule “{rule}” was not in the contract. Set it, or move the target.", found
    return f"{said}. Move {dimension or 'a target'} for the {turn['posture']} posture.", found


def _model(turn: Record, rows: Rows) -> Advice:
    left = [rule for rule, outcome in turn["rules"].items() if outcome == "unresolved"]

    def found() -> Iterator[RowRef]:
        for rule in left:
            yield from _lines(rule, turn, rows)
            yield "style_rule", rule
        if not turn["attempts"]:
            yield "brain_config", tables.ENGINE

    rewrite = (
        "A rewrite did not mend it. Reword the directive or the rule's instruction, or use another model."
        if turn["attempts"]
        else "No rewrite was made, as in a stream or when the rewrite settings allow none. Allow one, or say it"
        " plainly in a line of the directive."
    )
    return f"The reply was left breaking {', '.join(left)}. {rewrite}", found()


def _facts(turn: Record) -> Facts:
    """As far as the record tells: it has which signals were present, and not how strongly."""
    facts = Facts()
    for name in (*turn["reasons"], f"posture.{turn['posture']}", "turn.covered", "turn.understood"):
        facts.put(name, 1)
    for name, value in turn["dimensions"].items():
        facts.put(f"dimension.{name}", value)
    for rule in turn["rules"]:
        facts.put(f"rule.{rule}", 0, present=True)
    facts.put("turn.confidence", turn["confidence"])
    return facts


def _settling(rule: str, turn: Record, rows: Rows) -> list[Row]:
    """The row of `contract_rule` that outranked the others, or all that could set the rule if none held."""
    facts, own = _facts(turn), [row for row in rows["contract_rule"] if row["rule"] == rule]
    held = [
        row
        for row in own
        if condition(row["condition"]).holds(facts) and (not row["clamp"] or f"clamp.{row['clamp']}" in facts.present)
    ]
    if not held:
        return [row for row in own if not row["permit"]]
    return [max(held, key=lambda row: (bool(row["clamp"]), row["priority"], not row["permit"], -row["maximum"]))]


def _lines(rule: str, turn: Record, rows: Rows) -> list[RowRef]:
    """The directive's lines that spoke of the rule, or else their table, in which to add one."""
    facts, about = _facts(turn), list[RowRef]()
    for row in sorted(rows["directive_line"], key=lambda row: row["position"]):
        if (when := condition(row["condition"])).holds(facts):
            facts.put(f"line.{row['key']}", 1)
            if f"rule.{rule}" in when.names or re.search(rf"\b{re.escape(rule)}\b", row["text"]):
                about.append(("directive_line", row["key"]))
    return about or [("directive_line",)]


_ADVISERS = {
    "upstream": _upstream,
    "fault": _fault,
    "undirected": _undirected,
    "misread": _misread,
    "policy": _policy,
    "model": _model,
}
