"""How a turn strikes an agent, and how its mood and relationships move."""

from collections.abc import Mapping

from demeanor._agents.answers import consult, json_object, signed
from demeanor._agents.character import Appraisal, Character, Complete, settings_of
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._vocabulary import bounded


def by_rules(strengths: Mapping[str, float], policy: Policy) -> Appraisal:
    facts = Facts()
    policy.put_signals(facts, "signal", strengths)
    rows = policy.holding("appraisal", facts)
    return Appraisal(*(bounded(sum(row[name] for row in rows), -1, 1) for name in ("valence", "arousal")))


def with_model(
    rules: Appraisal, message: str, reply: str, character: Character, policy: Policy, complete: Complete | None
) -> Appraisal:
    answer = json_object(consult(complete, policy, "appraise", name=character.name, message=message, reply=reply)) or {}
    share = settings_of(policy)["model_share"]

    def blended(name: str) -> float:
        said, ruled = signed(answer.get(name)), float(getattr(rules, name))
        return ruled if said is None else ruled * (1 - share) + said * share

    return Appraisal(blended("valence"), blended("arousal"))


def moved(level: float, push: float, step: float) -> float:
    """A step shrinks as the level nears the end that it is pushed toward, so no run of turns saturates it."""
    return round(bounded(level + step * (push - abs(push) * level), -1, 1), 4)


def faded(mood: Appraisal, seconds: float, policy: Policy) -> Appraisal:
    """By whole minutes, so that contracts made together are equal."""
    left = 0.5 ** (max(0, seconds) // 60 / settings_of(policy)["mood_half_life_minutes"])
    return Appraisal(round(mood.valence * left, 3) + 0.0, round(mood.arousal * left, 3) + 0.0)
