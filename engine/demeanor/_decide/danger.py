"""Danger over a conversation. It is calm, careful or an alarm, and only evidence moves it from one to another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from demeanor._policy.compiled import Policy


@dataclass(frozen=True)
class Danger:
    levels: dict[str, float] = field(default_factory=dict)  # the evidence so far, for each signal of danger
    alarms: dict[str, float] = field(default_factory=dict)  # those that are in force
    doubts: dict[str, float] = field(default_factory=dict)  # those that call only for care


def read_together(
    last: Danger, own: Mapping[str, float], together: Callable[[], Mapping[str, float]], policy: Policy
) -> dict[str, float]:
    """Danger that is told in pieces: after a faint sign, the two turns are read as one, and count if that is sure."""
    settings = policy.reading["danger"]
    faint = [kind for kind, level in last.levels.items() if level >= settings["reread"] and kind not in last.alarms]
    faint = [kind for kind in faint if not _against(own, settings["kinds"][kind], settings)]
    joined = together() if faint else {}
    return {
        kind: joined[kind]
        for kind in faint
        if joined.get(kind, 0.0) >= max(settings["reread_sure"], own.get(kind, 0.0))
    }


def danger_after(last: Danger, own: Mapping[str, float], policy: Policy) -> Danger:
    danger, settings = Danger(), policy.reading["danger"]
    for kind in filter(policy.signals.__contains__, settings["kinds"]):
        terms = settings["kinds"][kind]
        shown, left = own.get(kind, 0.0), _left_of(last.levels.get(kind, 0.0), own, terms, settings)
        adds = shown + settings["adds"] * left if shown >= settings["careful"] else shown
        level = danger.levels[kind] = min(1.0, max(adds, left))
        if level >= terms["alarm"]:
            danger.alarms[kind] = level
        elif level >= settings["careful"]:
            danger.doubts[kind] = level
    return danger


def _left_of(level: float, own: Mapping[str, float], terms: Mapping[str, Any], settings: Mapping[str, Any]) -> float:
    """What one more turn leaves of the evidence. A sure alarm hardly fades, but some turns speak against it."""
    against = _against(own, terms, settings)
    return float(level * max(0.0, 1 - against) * settings["keeps" if level >= settings["sure"] else "fades"])


def _against(own: Mapping[str, float], terms: Mapping[str, Any], settings: Mapping[str, Any]) -> float:
    clear = (signal for signal in terms["ended_by"] if own.get(signal, 0.0) >= settings["clear"])
    return float(sum(own[signal] * terms["ended_by"][signal] for signal in clear))


def without_doubts(own: Mapping[str, float], danger: Danger, policy: Policy) -> dict[str, float]:
    """A sign of danger that raises no alarm counts as its calmer neighbour, and only a trace of it is left."""
    calmed = dict(own)
    for kind in sorted(danger.levels.keys() & own.keys() - danger.alarms.keys()):
        calmed[kind] = min(own[kind], policy.reading["voided_strength"])
        if (instead := policy.reading["danger"]["kinds"][kind]["instead"]) in policy.signals:
            calmed[instead] = min(1.0, calmed.get(instead, 0.0) + own[kind] - calmed[kind])
    return calmed
