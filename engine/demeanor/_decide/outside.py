"""Signals that the shared rows did not read from the turn: an agent's own phrases, and another system's."""

from dataclasses import replace

from demeanor._decide.situation import Situation
from demeanor._decide.tone import Read, Tone
from demeanor._decide.trace import Trace
from demeanor._policy.compiled import Policy
from demeanor._signals.families import Revision
from demeanor._signals.reader import Reading
from demeanor._signals.reader import read as read_turn


def with_agent_phrases(shared: Read, revision: Revision, text: str) -> Reading:
    """Overrides rank below the clamps, so a heavy signal keeps the strength that the shared rows give it.

    Where one is present the light signals keep theirs too, since some of them discount heavy ones.
    """
    own, common, signals = read_turn(text, revision), shared(text).strengths, revision.policy.signals
    heavy = {
        name: max(own.strengths.get(name, 0), common.get(name, 0))
        for name in own.strengths | common
        if signals[name]["heavy"]
    }
    grave = any(common.get(name, 0) >= signals[name]["threshold"] for name in heavy)
    return replace(own, strengths=(common if grave else own.strengths) | heavy)


def with_outside(situation: Situation, policy: Policy, tone: Tone, trace: Trace) -> Tone:
    """Outside signals only add weight, and light ones cannot outvote a heavy signal that the turn itself shows."""
    signals = policy.signals
    grave = any(signals[name]["heavy"] and each >= signals[name]["threshold"] for name, each in tone.strengths.items())
    strengths = dict(tone.strengths)
    for name, strength in situation.outside.items():
        if signals[name]["heavy"] or not (grave and policy.where("posture_vote", "signal", name)):
            strengths[name] = max(strength, strengths.get(name, 0.0))
            trace.reasons[f"outside.{name}"] = ("signal", name)
    return replace(tone, strengths=strengths)
