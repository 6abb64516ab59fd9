"""Which way a request about style points.

A detector can tell that a sentence asks for something, but "more jokes" and "no more jokes" look alike to it. So a weak
match names the subject, and each reversal that covers the match turns it into the opposite request.
"""

from collections.abc import Sequence

from demeanor._policy.compiled import Policy
from demeanor._text.matcher import Hit
from demeanor._vocabulary import MIDPOINT


def steered(scores: dict[str, float], hits: Sequence[Hit], policy: Policy) -> dict[str, float]:
    """The detector's scores for one sentence, with those of all requests given to the one that its words name."""
    requests = {signal: score for signal, score in scores.items() if policy.where("preference_cue", "signal", signal)}
    reversals = [hit for hit in hits if hit.owner == policy.engine["preferences"]["reversal_cue"]]
    named = set()
    for hit in hits:
        if hit.owner in requests:
            turns = sum(each.start <= hit.start < each.end for each in reversals)
            named.add(_opposite(hit.owner, policy) if turns % 2 else hit.owner)
    if not (candidates := sorted(named & requests.keys())):
        return scores
    others = {signal: score for signal, score in scores.items() if signal not in requests}
    return others | {max(candidates, key=requests.__getitem__): min(1.0, sum(requests.values()))}


def _opposite(signal: str, policy: Policy) -> str:
    """The signal that asks for the other end of the same preference, or an empty name if there is none."""
    cue = policy.where("preference_cue", "signal", signal)[0]
    rivals = policy.where("preference_cue", "preference", cue["preference"])
    return next((row["signal"] for row in rivals if (row["value"] - MIDPOINT) * (cue["value"] - MIDPOINT) < 0), "")
