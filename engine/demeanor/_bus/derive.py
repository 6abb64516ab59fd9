"""The numbers and words of an outgoing payload, from facts and the rows of `bus_number` and `bus_word`."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from demeanor._bus.envelope import Json
from demeanor._policy.bus import OUTGOING
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts, condition
from demeanor._vocabulary import bounded


@dataclass
class _Sum:
    base: float = 0.0
    floor: float = 0.0
    terms: list[tuple[str, float]] = field(default_factory=list)


@lru_cache(maxsize=len(OUTGOING) + 1)
def _sums(topic: str, policy: Policy) -> dict[str, _Sum]:
    sums: dict[str, _Sum] = defaultdict(_Sum)
    for row in policy.where("bus_number", "topic", topic):
        each = sums[row["path"]]
        if row["fact"] == "floor":
            each.floor = bounded(row["weight"], -1, 1)
        elif row["fact"] == "base":
            each.base = row["weight"]
        else:
            each.terms.append((row["fact"], row["weight"]))
    return sums


def numbers(topic: str, facts: Facts, policy: Policy) -> dict[str, float]:
    values = {}
    for path, each in _sums(topic, policy).items():
        total = each.base
        for fact, weight in each.terms:
            total += weight * facts.values.get(fact, 0.0)
        values[path] = round(bounded(total, each.floor, 1.0), 3) + 0.0
    return values


def derived(topic: str, facts: Facts, policy: Policy, known: Json | None = None) -> Json:
    """`known` maps further dotted paths to values that come straight from state."""
    values: Json = {}
    for row in sorted(policy.where("bus_word", "topic", topic), key=lambda row: row["position"]):
        holds = condition(row["condition"]).holds(facts)
        if row["path"].endswith("[]"):
            values.setdefault(row["path"], []).extend([row["text"]] if holds else [])
        elif holds:
            values.setdefault(row["path"], row["text"])
    payload: Json = {}
    for path, value in (values | numbers(topic, facts, policy) | (known or {})).items():
        *parents, leaf = path.removesuffix("[]").split(".")
        node = payload
        for name in parents:
            if not isinstance(node.get(name), dict):
                node[name] = {}
            node = node[name]
        node[leaf] = value
    return payload
