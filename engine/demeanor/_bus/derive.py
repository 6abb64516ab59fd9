"""The numbers and words of an outgoing payload, from facts and the rows of `bus_number` and `bus_word`."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from demeanor._bus.envelope import Json
from demeanor._policy.bus import OUTGOING
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts, Test, condition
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


@lru_cache(maxsize=len(OUTGOING))
def _words(topic: str, policy: Policy) -> dict[str, list[tuple[Test, str]]]:
    words = defaultdict(list)
    for row in sorted(policy.where("bus_word", "topic", topic), key=lambda row: row["position"]):
        words[row["path"]].append((condition(row["condition"]).holds, row["text"]))
    return words


def derived(topic: str, facts: Facts, policy: Policy, known: Json | None = None) -> Json:
    """`known` maps further dotted paths to values that come straight from state."""
    values: Json = {}
    for path, choices in _words(topic, policy).items():
        texts = (text for holds, text in choices if holds(facts))
        if path.endswith("[]"):
            values[path.removesuffix("[]")] = list(texts)
        elif first := next(texts, None):
            values[path] = first
    sections: dict[str, Json] = {"": {}}
    for path, value in (values | numbers(topic, facts, policy) | (known or {})).items():
        parent, _, leaf = path.rpartition(".")
        (sections.get(parent) or _section(sections, parent))[leaf] = value
    return sections[""]


def _section(sections: dict[str, Json], path: str) -> Json:
    if path not in sections:
        parent, _, leaf = path.rpartition(".")
        sections[path] = _section(sections, parent)[leaf] = {}
    return sections[path]
