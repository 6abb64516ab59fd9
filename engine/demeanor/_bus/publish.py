"""Outgoing payloads that have more than derived numbers and words."""

import time
from collections.abc import Mapping
from datetime import timedelta

from demeanor._bus.derive import derived
from demeanor._bus.envelope import Json, moment, new_id
from demeanor._bus.persona import Outgoing, Persona
from demeanor._policy.bus import DECISION, EXPRESSIONS, INITIATIVE, LEARNING, MEMORY, STATE
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._vocabulary import TRAITS, bounded


def of_kind(kind: str, facts: Facts, policy: Policy) -> dict[str, float]:
    rows = policy.where("facet", "kind", kind)
    return {row["key"]: facts.values.get(f"facet.{row['key']}", float(row["value"])) for row in rows}


def _entries(levels: Mapping[str, float], name: str, amount: str) -> list[Json]:
    return [{name: key, amount: value} for key, value in sorted(levels.items(), key=lambda pair: -pair[1])]


def state(persona: Persona, facts: Facts, policy: Policy) -> Json:
    settings = policy.engine["drift"]
    stability = {
        trait: round(bounded(1 - abs(facts.values[f"drift.{trait}"]) / (settings["bound"] or 1)), 3) for trait in TRAITS
    }
    changes = [
        {"trait": step["name"], "change": step["change"], "trigger": step["cause"], "timestamp": step["at"]}
        for step in persona.facets.history(persona.agent, settings["events_shown"])
    ]
    known = {
        "trait_vector.big_five": {trait: facts.values[f"trait.{trait}"] for trait in TRAITS},
        **{f"trait_vector.hexaco.{name}": value for name, value in of_kind("hexaco", facts, policy).items()},
        "trait_vector.characteristic_adaptations": of_kind("adaptation", facts, policy),
        "value_system.core_values": _entries(of_kind("value", facts, policy), "value", "strength"),
        "value_system.preferences.topics": _entries(of_kind("interest", facts, policy), "topic", "interest"),
        "value_system.ethical_boundaries": of_kind("boundary", facts, policy),
        "development_metrics.trait_stability": stability,
        "development_metrics.recent_significant_changes": changes,
    }
    return derived(STATE, facts, policy, known)


def expressions(facts: Facts, policy: Policy, about: Json) -> list[Outgoing]:
    own = {"value_weights": of_kind("value", facts, policy), "goal_priorities": of_kind("goal", facts, policy)}
    return [
        (topic, derived(topic, facts, policy, about | own if topic == DECISION else about)) for topic in EXPRESSIONS
    ]


def memory(facts: Facts, policy: Policy, trigger: str, changes: Mapping[str, float]) -> list[Outgoing]:
    """Nothing unless it was significant. It is made without sight of the message, and without the user's signals."""
    own = Facts()
    for name, value in facts.values.items():
        if not name.startswith(("signal.", "clamp.")):
            own.put(name, value, name in facts.present)
    settings, values, now = policy.engine["bus"], of_kind("value", own, policy), time.time()
    response, implications = "experience_data.personality_response", "experience_data.learning_implications"
    known = {
        "experience_id": new_id(),
        "timestamp": moment(now),
        "experience_data.trigger.type": trigger,
        f"{response}.trait_activations": _entries(of_kind("adaptation", own, policy), "trait", "activation"),
        f"{response}.value_activations": _entries(values, "value", "activation"),
        f"{implications}.trait_adjustments": [
            {"trait": name, "adjustment": change} for name, change in changes.items() if name not in values
        ],
        f"{implications}.value_reinforcements": [
            {"value": name, "reinforcement": change} for name, change in changes.items() if name in values
        ],
        "storage_parameters.consolidation_schedule": {
            name: moment(now + timedelta(days).total_seconds()) for name, days in settings["review_days"].items()
        },
    }
    payload = derived(MEMORY, own, policy, known)
    significant = payload["experience_data"]["trigger"].get("significance", 0) >= settings["significant"]
    return [(MEMORY, payload)] if significant else []


def learned(kind: str, data: Json, changes: Mapping[str, float], facts: Facts, policy: Policy) -> Outgoing:
    adjustments = [
        {"trait": name, "direction": "increase" if change > 0 else "decrease", "magnitude": abs(change)}
        for name, change in changes.items()
    ]
    known = {
        "learning_event_id": new_id(),
        "learning_type": kind,
        "learning_data": data,
        "module_learning_directives.personality.trait_adjustments": adjustments,
    }
    return LEARNING, derived(LEARNING, facts, policy, known)


def check_in(context: Json, facts: Facts, policy: Policy) -> Outgoing:
    known = {"initiative_id": new_id(), "timing.earliest": moment(), "context": context}
    return INITIATIVE, derived(INITIATIVE, facts, policy, known)
