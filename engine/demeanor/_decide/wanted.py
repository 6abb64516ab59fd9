"""What the user wants of the reply, apart from their mood. A yes or a follow-up wants what it refers to."""

from collections.abc import Callable, Mapping

from demeanor._policy.compiled import Policy
from demeanor._signals.reader import Reading
from demeanor._text.fold import fold, words

Strengths = Mapping[str, float]


def wants(strengths: Strengths, policy: Policy) -> dict[str, float]:
    """Those of the signals that name something to deliver."""
    settings = policy.reading["requests"]
    others = (settings["nothing"], settings["accepts"], settings["follows_up"])
    return {
        signal: strength
        for signal, strength in strengths.items()
        if policy.signals[signal]["family"] == settings["family"] and signal not in others
    }


def referred(
    own: Strengths, last: Strengths, said: str, policy: Policy, read: Callable[[str], Reading]
) -> dict[str, float]:
    """The turn's wants, with those of the offer that it accepts, or of the request that it goes on with.

    `said` is the end of the assistant's last message. A yes to no offer goes on with the last request.
    """
    settings = policy.reading["requests"]
    accepts, follows = own.get(settings["accepts"], 0.0), own.get(settings["follows_up"], 0.0)
    found, earlier = wants(own, policy), wants(last, policy)
    offered: dict[str, float] = {}
    if said and accepts + follows >= settings["least"]:
        sentences = [said[start:end] for start, end in policy.splitter.split(said)]
        if offer := next((each for each in reversed(sentences) if "?" in each), sentences[-1] if sentences else ""):
            offered = wants(read(offer).strengths, policy)
    for signal in sorted(earlier.keys() | offered.keys()):
        taken = (accepts + follows) * max(earlier.get(signal, 0.0), offered.get(signal, 0.0))
        found[signal] = min(1.0, found.get(signal, 0.0) + taken)
    return found


def stated_limit(text: str, reading: Reading, policy: Policy) -> dict[str, int]:
    """The number that the user gave as a limit, under the `contract_rule` row whose maximum it replaces."""
    settings = policy.reading["requests"]["limit"]
    matched = (text[hit.start : hit.end] for hit in reading.hits if hit.owner == settings["cue"] and not hit.excepted)
    for match in reversed(list(matched)):
        found = words(fold(match.replace(",", "")))
        if limit := sum(int(word[:6]) if word.isdecimal() else settings["numbers"].get(word, 0) for word in found):
            return {settings["row"]: limit}
    return {}
