"""What the user wants of the style: their durable preferences, and what this turn asks for."""

from collections.abc import Iterable

from demeanor._decide.dimensions import Dimensions
from demeanor._decide.situation import Situation
from demeanor._decide.tone import Tone
from demeanor._decide.trace import Trace
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._policy.rows import Row
from demeanor._vocabulary import MIDPOINT


def asked_for(policy: Policy, signals: Iterable[str]) -> dict[str, Row]:
    """What the signals ask for; a later signal overrules an earlier one."""
    return {row["preference"]: row for signal in signals for row in policy.where("preference_cue", "signal", signal)}


def apply_preferences(
    situation: Situation, policy: Policy, tone: Tone, dimensions: Dimensions, facts: Facts, trace: Trace
) -> None:
    settings = policy.engine["preferences"]
    leanings = {name: (each.value, each.confidence) for name, each in situation.preferences.items()}
    refused = {name: row for name, row in asked_for(policy, tone.ongoing).items() if row["value"] < MIDPOINT}
    leanings |= {name: (row["value"], 1.0) for name, row in (asked_for(policy, tone.standing) | refused).items()}
    for name in policy.preferences:
        facts.put(f"preference.{name}", MIDPOINT, present=False)
    for name, (value, confidence) in sorted(leanings.items()):
        if confidence >= settings["least_confidence"] and value != MIDPOINT:
            weight = policy.preferences[name]["weight"] if name in policy.preferences else settings["default_weight"]
            dimensions.pull(name, value, weight * confidence, "preference", ("preference", name))
            facts.put(f"preference.{name}", value, present=True)
            trace.reasons[f"preference.{name}"] = ("preference", name) if name in policy.preferences else None


def apply_requests(policy: Policy, present: list[str], dimensions: Dimensions, facts: Facts) -> None:
    """What this turn asks for stands in for the preference."""
    for name, row in asked_for(policy, reversed(present)).items():
        dimensions.pull(name, row["value"], 1.0, "request", ("preference_cue", row["signal"], name))
        facts.put(f"preference.{name}", row["value"], present=True)
        facts.put(f"request.{name}", row["value"], present=True)
