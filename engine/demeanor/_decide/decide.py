"""The decision, in the order of precedence from weakest to strongest, so that the clamps have the last word."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from demeanor._contract import Contract, unscored
from demeanor._decide.context import banned_words, context_of
from demeanor._decide.dimensions import Dimensions
from demeanor._decide.formulas import worn_opening
from demeanor._decide.outside import with_agent_phrases, with_outside
from demeanor._decide.rules import choose_rules, chosen_model, write_directive
from demeanor._decide.situation import Situation
from demeanor._decide.tone import Read, Tone, follow
from demeanor._decide.trace import Trace
from demeanor._decide.wanted import stated_limit, wants
from demeanor._decide.wishes import apply_preferences, apply_requests
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._policy.tables import ENABLED, SIGNALS
from demeanor._signals.families import Revision
from demeanor._signals.host import HostReading
from demeanor._signals.reader import Reading


@dataclass(frozen=True)
class Decision:
    contract: Contract
    reading: Reading | None  # None when the engine is switched off
    trace: Trace


def decide(situation: Situation, revision: Revision, read: Read, read_host: Callable[[str], HostReading]) -> Decision:
    policy, trace, facts = revision.policy.for_agent(situation.overrides), Trace(), Facts()
    if policy.profile:
        trace.reasons[f"profile.{policy.profile}"] = ("profile", policy.profile)
    trace.reasons |= {f"overrides.{scope}": None for scope in situation.overrides}
    if any(row["agent"] in situation.overrides for row in policy.rows["agent_signal_phrase"]):
        read = partial(with_agent_phrases, read, replace(revision, policy=policy))
    if not policy.enabled:
        return _switched_off(revision)
    host = {text: read_host(text) for text in situation.host}
    asked = sorted((strength, signal) for each in host.values() for signal, strength in each.strengths.items())
    asked += [(1.0, signal) for signal in policy.reading["host"]["assumed"]]
    reading, tone = follow(situation, policy, read, {signal: strength for strength, signal in asked})
    tone = with_outside(situation, policy, tone, trace)
    posture, confidence = _vote(policy, tone, reading, trace)
    present = _note_situation(policy, reading, tone, facts, trace)
    facts.put(f"posture.{posture}", 1)
    facts.put("turn.confidence", confidence)
    facts.put("turn.repetitive", worn_opening(situation, policy) is not None)

    dimensions = Dimensions(policy, posture, trace)
    if confidence < policy.voting["unsure_below"]:
        trace.reasons["unsure"] = None
        dimensions.blend(policy.voting["default"], policy.voting["unsure_blend"])
    for influence, level in situation.influences.items():
        if level and policy.where("influence_effect", "influence", influence):
            dimensions.apply_influence(influence, level)
            trace.reasons[f"agent.{influence}"] = ("influence", influence)
    for name, shift in situation.nudges.items():
        dimensions.shift(name, shift, "nudge", ("bus_label",))
        trace.reasons[f"nudge.{name}"] = None
    apply_preferences(situation, policy, tone, dimensions, facts, trace)
    for signal in present:
        dimensions.apply_signal(signal, tone.strengths[signal])
    apply_requests(policy, present, dimensions, facts)

    clamps = policy.holding("clamp", facts) if policy.stakes["enabled"] else []
    for clamp in clamps:
        facts.put(f"clamp.{clamp['key']}", 1)
        trace.reasons[f"clamp.{clamp['key']}"] = ("clamp", clamp["key"])
        trace.fired.append(("clamp", clamp["key"]))
    _gate_humor(policy, dimensions, facts, trace)
    dimensions.clamp(clamps)
    values = dimensions.final()
    for name, value in values.items():
        facts.put(f"dimension.{name}", value)

    kinds = [clamp for clamp in clamps if clamp["high_stakes"]]
    terms: dict[str, Any] = {
        "posture": posture,
        "confidence": confidence,
        "high_stakes": max(kinds, key=lambda clamp: clamp["priority"])["high_stakes"] if kinds else None,
        "context": context_of(situation, policy, reading, host, facts),
        "dimensions": values,
        "rules": choose_rules(policy, facts, trace, stated_limit(situation.text, reading, policy)),
    }
    if banned := banned_words(terms["rules"], policy):
        terms["context"]["banned_words"] = banned
    if choice := chosen_model(policy, posture):
        terms["context"]["model"] = choice["model"]
        trace.reasons[f"model.{choice['key']}"] = ("model_choice", choice["key"])
    if not revision.encoder:
        trace.reasons["encoder.missing"] = None
    directive = write_directive(policy, facts, terms, trace)
    contract = Contract(policy.revision, revision.encoder, reasons=list(trace.reasons), directive=directive, **terms)
    return Decision(contract, reading, trace)


def _switched_off(revision: Revision) -> Decision:
    policy, trace = revision.policy, Trace(reasons={"engine.disabled": ("brain_config", ENABLED)})
    posture = policy.voting["default"]
    values = Dimensions(policy, posture, trace).final()
    contract = replace(
        unscored(),
        revision=policy.revision,
        encoder=revision.encoder,
        posture=posture,
        context={"profile": policy.profile} if policy.profile else {},
        dimensions=values,
        reasons=list(trace.reasons),
    )
    return Decision(contract, None, trace)


def _vote(policy: Policy, tone: Tone, reading: Reading, trace: Trace) -> tuple[str, float]:
    """Cues tip a close vote, so they have none on a text that was taught. Nor has a mere trace of danger."""
    taught = any(policy.where("posture_vote", "signal", signal) for signal in reading.taught)
    totals: dict[str, float] = defaultdict(float)
    for signal, strength in tone.strengths.items():
        is_cue = not policy.signals[signal]["family"] and signal in reading.strengths
        if (taught and is_cue) or (signal in tone.danger.levels and strength <= policy.reading["voided_strength"]):
            continue
        for row in policy.where("posture_vote", "signal", signal):
            totals[row["posture"]] += strength * row["weight"]
            trace.votes.append((signal, row["posture"], strength * row["weight"]))
    trace.ranking = sorted(
        ((name, vote) for name, vote in totals.items() if vote > 0), key=lambda pair: (-pair[1], pair)
    )
    if not trace.ranking or trace.ranking[0][1] < policy.voting["least_vote"]:
        return policy.voting["default"], 0.0
    posture, vote = trace.ranking[0]
    shares = [(each / vote) ** policy.voting["confidence_exponent"] for _, each in trace.ranking]
    return posture, round(1 / sum(shares), 2)


def _note_situation(policy: Policy, reading: Reading, tone: Tone, facts: Facts, trace: Trace) -> list[str]:
    """Set the facts about the situation, and return the signals that are present, strongest first."""
    policy.put_signals(facts, "signal", tone.strengths)
    policy.put_signals(facts, "recent", tone.recent)
    for name, strengths in (("heavy", tone.strengths), ("recent_heavy", tone.recent)):
        facts.put(f"turn.{name}", sum(each for signal, each in strengths.items() if policy.signals[signal]["heavy"]))
    requested = min(1.0, sum(wants(tone.strengths, policy).values()))
    facts.put("turn.requested", requested, requested >= policy.reading["requests"]["threshold"])
    facts.put("turn.careful", max(tone.danger.doubts.values(), default=0.0))
    facts.put("turn.unfamiliar", reading.unfamiliar)
    facts.put("turn.words", reading.words)
    facts.put("turn.covered", reading.covered)
    facts.put("turn.understood", reading.understood)
    present = [signal for signal in tone.strengths if f"signal.{signal}" in facts.present]
    present.sort(key=lambda signal: (-tone.strengths[signal], signal))
    trace.strengths = tone.strengths
    trace.carried = {signal: each - tone.own.get(signal, 0.0) for signal, each in tone.strengths.items()}
    for signal in present:
        own = tone.own.get(signal, 0.0) >= policy.signals[signal]["threshold"]
        if own or f"outside.{signal}" not in trace.reasons:
            trace.reasons[f"{'signal' if own else 'recent'}.{signal}"] = ("signal", signal)
    trace.reasons |= {f"careful.{signal}": ("brain_config", SIGNALS) for signal in tone.danger.doubts}
    trace.fired += [("signal_adjustment", row["key"]) for row in tone.adjustments]
    trace.adjusted = [
        (row["key"], row["signal"], reading.strengths.get(row["signal"], 0.0), tone.own.get(row["signal"], 0.0))
        for row in tone.adjustments
    ]
    trace.danger = tone.danger
    trace.fired += [("signal", signal) for signal in tone.asked]
    if not reading.covered:
        trace.reasons[f"language.{'other' if reading.understood else 'not_covered'}.{reading.language}"] = None
    return present


def _gate_humor(policy: Policy, dimensions: Dimensions, facts: Facts, trace: Trace) -> None:
    gates = policy.holding("humor_gate", facts)
    trace.fired += [("humor_gate", row["key"]) for row in gates]
    blocks = [row for row in gates if row["effect"] == "block"]
    for row in blocks or gates:
        trace.reasons[f"humor.{row['effect']}.{row['key']}"] = ("humor_gate", row["key"])
    if blocks or not gates:
        cause = ("humor_gate", blocks[0]["key"]) if blocks else ("humor_gate",)
        for dimension, ceiling in policy.humor["ceilings_when_off"].items():
            dimensions.cap(dimension, ceiling, "humor", cause)
