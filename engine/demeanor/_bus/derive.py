"""The numbers and words of an outgoing payload, from facts and the rows of `bus_number` and `bus_word`."""

from collections import defaultdict

from demeanor._bus.envelope import Json
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts, condition
from demeanor._vocabulary import bounded


def numbers(topic: str, facts: Facts, policy: Policy) -> dict[str, float]:
    sums: dict[str, float] = defaultdict(float)
    floors = {}
    for row in policy.where("bus_number", "topic", topic):
        if row["fact"] == "floor":
            floors[row["path"]] = bounded(row["weight"], -1, 1)
        else:
            sums[row["path"]] += row["weight"] * (1 if row["fact"] == "base" else facts.values.get(row["fact"], 0))
    return {path: round(bounded(total, floors.get(path, 0.0), 1.0), 3) + 0.0 for path, total in sums.items()}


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
