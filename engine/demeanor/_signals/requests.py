"""Which request about style a sentence makes, and which way it points.

A detector knows the subject, but "more jokes" and "no more jokes" look much alike to it. So the words vote too: a weak
match names one end of a preference, and each reversal in its clause turns it round.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from demeanor._policy.compiled import Policy
from demeanor._text.matcher import Hit
from demeanor._vocabulary import MIDPOINT

_STOPS = frozenset(",.;:!?")
_TOKEN = re.compile(r"\w+|\S")
_TINY = 1e-9


@dataclass(frozen=True)
class Request:
    signal: str
    strength: float
    sureness: float = 1.0  # that it points this way and not the other


def request_in(
    folded: str, scores: Mapping[str, float], hits: Sequence[Hit], policy: Policy, *, plain: bool
) -> Request | None:
    """`scores` and `hits` are those of one sentence of `folded`. In a `plain`, short one the words count twice."""
    settings, named = policy.engine["preferences"], {hit.owner for hit in hits}
    pairs = {signal: _opposite(signal, policy) for signal in scores if policy.where("preference_cue", "signal", signal)}
    if not pairs:
        return None

    def likelihood(signal: str) -> float:
        odds = settings["word_odds"] if named & {signal, pairs[signal]} else 1
        return float(odds * (scores[signal] + scores.get(pairs[signal], 0.0)))

    one = max(pairs, key=likelihood)
    other = pairs[one]
    votes = sum(
        (1 if hit.owner == one else -1) * (-1) ** _reversals(folded, hit, hits, policy)
        for hit in hits
        if hit.owner in (one, other)
    )
    weight = scores[one] * settings["word_odds"] ** (max(-1, min(1, votes)) * (1 + plain)) + _TINY
    share = weight / (weight + scores.get(other, 0.0) + _TINY) if other else 1.0
    strength = sum(scores[each] for each in (pairs if named & {one, other} else {one, other} & pairs.keys()))
    return Request(one if share >= MIDPOINT else other, min(1.0, strength), max(share, 1 - share))


def matched_request(folded: str, hit: Hit, hits: Sequence[Hit], policy: Policy) -> Request:
    """That of a strong match, which a reversal before it turns round."""
    before = [each for each in hits if each.end <= hit.start]
    turned = policy.where("preference_cue", "signal", hit.owner) and _reversals(folded, hit, before, policy) % 2
    return Request((turned and _opposite(hit.owner, policy)) or hit.owner, hit.expression.row["weight"])


def _reversals(folded: str, subject: Hit, hits: Sequence[Hit], policy: Policy) -> int:
    """Those in the subject's clause. A weak one, such as "than", turns only what follows it."""
    settings = policy.engine["preferences"]
    count = 0
    for hit in hits:
        if hit.owner == settings["reversal_cue"] and not subject.start <= hit.start < subject.end:
            between = _TOKEN.findall(folded, min(hit.end, subject.end), max(hit.start, subject.start))
            reaches = (
                hit.start < subject.start or hit.expression.row["weight"] >= policy.signals[hit.owner]["threshold"]
            )
            count += reaches and not any(token in _STOPS or token in settings["clause_words"] for token in between)
    return count


def _opposite(signal: str, policy: Policy) -> str:
    """The signal that asks for the other end of the same preference, or an empty name if there is none."""
    cue = policy.where("preference_cue", "signal", signal)[0]
    rivals = policy.where("preference_cue", "preference", cue["preference"])
    return next((row["signal"] for row in rivals if (row["value"] - MIDPOINT) * (cue["value"] - MIDPOINT) < 0), "")
