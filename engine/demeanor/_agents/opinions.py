"""Opinions: evidence that the host supplies, weighed by an agent's traits and background."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from demeanor._agents.answers import consult, json_object, signed
from demeanor._agents.background import stems_of
from demeanor._agents.character import Character, Complete, settings_of
from demeanor._policy.compiled import Policy
from demeanor._text.fold import fold
from demeanor._vocabulary import bounded

RELATIONS = ("reinforce", "weaken", "contradict")

_CLAUSE_END = re.compile(r"[.,;:]")


@dataclass(frozen=True)
class Evidence:
    text: str
    stance: float | None = None  # from -1, against the topic, to 1, for it; None leaves it to the model or the words


@dataclass(frozen=True)
class Opinion:
    topic: str
    text: str
    stance: float
    confidence: float


def judged(topic: str, evidence: Sequence[Evidence], policy: Policy, complete: Complete | None) -> list[Evidence]:
    """Each piece with a stance: the host's, or else the model's, or else that of its words. Traits play no part."""
    unknown = [each.text for each in evidence if each.stance is None]
    answer = consult(complete, policy, "judge_evidence", topic=topic, evidence=unknown) if unknown else ""
    numbered = json_object(answer) or {}
    said = {text: signed(numbered.get(str(number))) for number, text in enumerate(unknown, 1)}

    def stance(text: str) -> float:
        value = said[text]
        return _by_words(text, policy) if value is None else value

    return [each if each.stance is not None else replace(each, stance=stance(each.text)) for each in evidence]


def _by_words(text: str, policy: Policy) -> float:
    """A word of value 0, such as "reduces", reverses the next word, or else the last; alone, it counts against."""
    total = 0.0
    for clause in _CLAUSE_END.split(fold(text)):
        sign, values, position = 1, [], 0
        for hit in policy.table_matcher("evidence_word").find(clause):
            if hit.start < position:
                continue
            position = hit.end
            if value := hit.expression.row["value"]:
                values.append(sign * value)
            sign = 1 if value else -sign
        total += sum(values[:-1]) + sign * values[-1] if values else min(0, sign)
    return bounded(total, -1, 1)


def _appeal(text: str, character: Character, policy: Policy) -> float:
    """How much the themes of a text suit the agent."""
    themes = {
        hit.expression.source: hit.expression.row for hit in policy.table_matcher("opinion_theme").find(fold(text))
    }
    return sum(row["weight"] * character.lean(row["trait"]) for row in themes.values())


def formed(topic: str, evidence: Sequence[Evidence], character: Character, policy: Policy) -> Opinion:
    settings = settings_of(policy)["opinions"]
    known = stems_of(character.background, policy) - stems_of(topic, policy)
    weights = [
        math.exp(settings["trait_gain"] * bounded(_appeal(each.text, character, policy), -1, 1))
        * (1 + settings["background_gain"] * character.bias_strength * bool(known & stems_of(each.text, policy)))
        for each in evidence
    ]
    pulls = [weight * (each.stance or 0) for weight, each in zip(weights, evidence, strict=True)]
    plain = sum(each.stance or 0 for each in evidence) / len(evidence)
    stance = bounded(sum(pulls) / sum(weights) + settings["topic_gain"] * _appeal(topic, character, policy), -1, 1)
    side = math.copysign(1, stance)
    # Sure when there is much evidence and it agrees, and surer where the traits pull the same way as it does.
    support = abs(plain) * len(evidence) / (len(evidence) + settings["half_evidence"]) * (side * plain > 0)
    confidence = (
        settings["base_confidence"]
        + settings["evidence_gain"] * support
        + settings["fit_gain"] * side * (stance - plain)
    )
    ranked = sorted(zip(pulls, evidence, strict=True), key=lambda pair: -side * pair[0])
    text = policy.render(
        "opinion",
        topic=topic,
        reasons=[each.text for pull, each in ranked if side * pull > 0] or [ranked[0][1].text],
        doubts=[each.text for pull, each in reversed(ranked) if side * pull < 0],
    )
    return Opinion(topic, text, round(stance, 3) + 0.0, round(bounded(confidence), 3))


def relation_of(opinion: Opinion, evidence: Evidence, policy: Policy, complete: Complete | None) -> str:
    """For evidence whose caller did not say. Rules alone never call it a contradiction."""
    side = "for" if opinion.stance >= 0 else "against"
    answer = consult(
        complete,
        policy,
        "relate_evidence",
        topic=opinion.topic,
        side=side,
        opinion=opinion.text,
        evidence=evidence.text,
    )
    named = [relation for relation in RELATIONS if relation[:-1] in answer.lower()]
    if len(named) == 1:
        return named[0]
    agreement = (evidence.stance or 0) * math.copysign(1, opinion.stance)
    return "reinforce" if agreement > 0 else "weaken" if agreement < 0 else "neutral"


def revised(opinion: Opinion, relation: str, policy: Policy) -> Opinion:
    settings = settings_of(policy)["opinions"]
    step = {"reinforce": settings["reinforce"], "weaken": -settings["weaken"]}.get(relation, 0)
    return replace(opinion, confidence=round(bounded(opinion.confidence + step), 3))


def turned(opinion: Opinion, evidence: Sequence[Evidence], character: Character, policy: Policy) -> Opinion:
    settings = settings_of(policy)["opinions"]
    stance = -math.copysign(settings["contradicted_stance"], opinion.stance)
    opposite = [replace(each, stance=stance) for each in evidence]
    text = formed(opinion.topic, opposite, replace(character, bias_strength=0), policy).text
    return Opinion(opinion.topic, text, stance, settings["contradicted_confidence"])
