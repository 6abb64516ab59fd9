"""How a durable preference strengthens, yields and fades."""

from collections.abc import Mapping
from typing import Any

from demeanor._decide.situation import Leaning
from demeanor._vocabulary import MIDPOINT, bounded

Settings = Mapping[str, Any]


def faded(leaning: Leaning, days: int, settings: Settings) -> Leaning:
    return Leaning(leaning.value, round(leaning.confidence * 0.5 ** (days / settings["half_life_days"]), 3))


def reinforced(old: Leaning | None, asked: float, settings: Settings) -> Leaning:
    """After a standing request. One that contradicts the preference replaces it."""
    if old is None or (old.value - MIDPOINT) * (asked - MIDPOINT) <= 0:
        return Leaning(asked, settings["first_confidence"])
    value = max(old.value, asked, key=lambda each: abs(each - MIDPOINT))
    return Leaning(value, max(settings["first_confidence"], _gained(old.confidence, settings["gain"])))


def nudged(old: Leaning | None, step: float, settings: Settings) -> Leaning:
    """After one piece of feedback."""
    old = old or Leaning(MIDPOINT, 0.0)
    agrees = (old.value - MIDPOINT) * step >= 0
    return Leaning(round(bounded(old.value + step), 3), _gained(old.confidence, settings["feedback_gain"] * agrees))


def _gained(confidence: float, gain: float) -> float:
    return round(confidence + (1 - confidence) * gain, 3)
