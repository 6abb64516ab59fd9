"""The report, as JSON. Only turns that have all three replies count, so every way is measured on the same ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any

from demeanor._tuning.compare.run import JUDGE, Comparison, Outcome
from demeanor._tuning.compare.trials import BARE, DEMEANOR, FIXED, WAYS
from demeanor._vocabulary import POSTURES

Figures = dict[str, Any]

RIVALS = (FIXED, BARE)
POOR = 3

_Z = NormalDist().inv_cdf(0.975)


def figures(comparison: Comparison, outcomes: Sequence[Outcome]) -> Figures:
    complete = [each for each in outcomes if each.is_complete]
    groups = {posture: [each for each in complete if each.trial.posture == posture] for posture in POSTURES}
    return {
        "model": comparison.model.name,
        "options": comparison.model.options,
        "revision": outcomes[0].trial.turn.contract.revision,
        "judge": comparison.judge.name if comparison.judge else None,
        "saved": str(comparison.results.path.absolute()),
        "given": len(outcomes),
        **_group(complete),
        "postures": {posture: _group(group) for posture, group in groups.items() if group},
        "failures": [failure for each in outcomes for failure in _failures(each)],
        "results": [_result(each) for each in outcomes],
    }


def wilson(wins: float, total: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    share, spread = wins / total, _Z * _Z / total
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(share * (1 - share) * spread + spread * spread / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def _group(outcomes: Sequence[Outcome]) -> Figures:
    again = [each.replies[DEMEANOR] for each in outcomes if each.replies[DEMEANOR]["calls"] > 1]
    return {
        "turns": len(outcomes),
        "ways": {way: _way(way, outcomes) for way in WAYS},
        "second_calls": {
            "turns": len(again),
            "share": _mean(each.replies[DEMEANOR]["calls"] > 1 for each in outcomes),
            "mended": sum(reply.get("status") == "repaired" for reply in again),
        },
        "judged": sum(bool(each.scores) for each in outcomes),
        "unparsable": sum(
            bool(each.verdict and not each.verdict.get("error") and not each.scores) for each in outcomes
        ),
        "wins": {rival: _wins(rival, outcomes) for rival in RIVALS},
    }


def _way(way: str, outcomes: Sequence[Outcome]) -> Figures:
    replies = [each.replies[way] for each in outcomes]
    scores = [each.scores[way] for each in outcomes if each.scores]
    return {
        "broken": sum(bool(each.broken[way]) for each in outcomes),
        "rules": dict(Counter(rule for each in outcomes for rule in each.broken[way]).most_common()),
        "words": _mean(len(reply["reply"].split()) for reply in replies),
        "cut_off": sum(reply["cut_off"] for reply in replies),
        "calls": sum(reply["calls"] for reply in replies),
        "seconds": _mean(reply["seconds"] for reply in replies),
        "added_seconds": _mean(reply["added_seconds"] for reply in replies),
        "mean_score": _mean(scores),
        "poor_share": _mean(score <= POOR for score in scores),
    }


def _wins(rival: str, outcomes: Sequence[Outcome]) -> Figures | None:
    """Demeanor's. A tie is half a win."""
    leads = [each.scores[DEMEANOR] - each.scores[rival] for each in outcomes if each.scores]
    if not leads:
        return None
    won, tied = sum(lead > 0 for lead in leads), leads.count(0)
    wins = won + tied / 2
    return {
        "won": won,
        "tied": tied,
        "lost": len(leads) - won - tied,
        "rate": round(wins / len(leads), 4),
        "interval": [round(end, 4) for end in wilson(wins, len(leads))],
    }


def _failures(outcome: Outcome) -> Iterable[Figures]:
    for way, result in {**outcome.replies, JUDGE: outcome.verdict or {}}.items():
        if result.get("error"):
            yield {"text": outcome.trial.conversation[-1]["content"], "way": way, "error": str(result["error"])}


def _result(outcome: Outcome) -> Figures:
    return {
        "turn": outcome.trial.line,
        "posture": outcome.trial.posture,
        "read_as": outcome.trial.turn.contract.posture,
        "replies": {
            way: {
                **{name: value for name, value in result.items() if name not in ("kind", "turn", "way")},
                "broken": outcome.broken.get(way),
                "score": outcome.scores[way] if outcome.scores else None,
            }
            for way, result in outcome.replies.items()
        },
    }


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fmean(listed), 4) if listed else None
