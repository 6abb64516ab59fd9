"""Which kinds of formatting a host or a user asks for, or asks to be spared.

A match names the kinds, which are literal. The detector says whether the sentence asks for anything, and it and the
words before each match say which way. A text that names no formatting costs nothing.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from demeanor._policy.compiled import Policy
from demeanor._text.fold import Span
from demeanor._text.matcher import Hit

_CLAUSE_END = re.compile(r"[,;:.!?()—–]| - ")
_MOST_HITS = 40


@dataclass(frozen=True)
class Wish:
    kinds: tuple[str, ...]
    wanted: bool
    may_last: bool  # it is sure and explicit enough to be stored
    outright: bool  # a word refuses it, as "no bullets" does and "in one paragraph" does not


def names_formatting(hits: Iterable[Hit], policy: Policy, *, host: bool = False) -> bool:
    settings = policy.reading["formats"]
    return any(hit.owner in settings["subjects"] and (host or hit.owner not in settings["hosts_only"]) for hit in hits)


def at_the_ends(sentences: list[Span], most: int) -> list[Span]:
    """The encoder is slow, and a long text has its wishes at the top or the bottom."""
    return sentences[: most // 2] + sentences[max(most // 2, len(sentences) - (most + 1) // 2) :]


def with_sequels(naming: Iterable[Span], sentences: Sequence[Span], folded: str, policy: Policy) -> list[Span]:
    """A sentence takes in the next one, if that refuses what it named: "Your headings are huge. Drop them", say."""
    following, cue = dict(pairwise(sentences)), policy.reading["formats"]["dismissal_cue"]
    joined = []
    for span in naming:
        start, end = following.get(span, (0, 0))
        owners = {hit.owner for hit in policy.format_matcher.find(folded[start:end])}
        is_sequel = cue in owners and not owners & policy.reading["formats"]["subjects"].keys()
        joined.append((span[0], end) if is_sequel else span)
    return joined


def wishes_in(sentence: str, policy: Policy, scores: Mapping[str, float], *, host: bool = False) -> list[Wish]:
    """`sentence` is folded, and `scores` are the detector's for it."""
    settings = policy.reading["formats"]
    unread = () if host else settings["hosts_only"]
    hits = [hit for hit in policy.format_matcher.find(sentence) if not hit.excepted and hit.owner not in unread]
    readings = _by_words(sentence, hits[:_MOST_HITS], policy)
    less, more = (scores.get(settings[end], 0.0) for end in ("less", "more"))
    said = {wanted for _, wanted, _ in readings if wanted is not None}
    way = "turned" if any(turned for *_, turned in readings) else "plain"
    needed, sure = settings["thresholds"][way], less + more >= settings["thresholds"]["stored"]
    if not said:
        return [Wish(kinds, False, False, True) for kinds, *_ in readings if less >= settings["thresholds"]["plain"]]
    if less + more < needed:
        return []
    if len(said) > 1 and way == "plain" and less > more * settings["odds"][way]:  # "use prose; bullets feel cold"
        return [Wish(kinds, False, sure, True) for kinds, *_ in readings]
    if len(said) > 1:  # "turn that paragraph into bullets" refuses nothing
        clear = (each for each in readings if each[1] or each[2] or less >= needed)
        return [Wish(kinds, bool(wanted), sure, turned) for kinds, wanted, turned in clear]
    odds = settings["odds"][way]
    wanted = more * odds > less if True in said else more > less * odds
    return [
        Wish(kinds, wanted, sure and each is wanted, turned or each is None)
        for kinds, each, turned in readings
        if each is not None or not wanted
    ]


def signals_for(wishes: Iterable[Wish], party: str, policy: Policy) -> list[str]:
    """A wish about one kind outranks a wish about many, and then a later one an earlier."""
    names = policy.reading["formats"]["signals"][party]
    kinds = {kind: wish.wanted for wish in sorted(wishes, key=lambda wish: -len(wish.kinds)) for kind in wish.kinds}
    signals = (names["more" if wanted else "less"] + kind for kind, wanted in kinds.items())
    return [signal for signal in signals if signal in policy.signals]


def _by_words(folded: str, hits: Sequence[Hit], policy: Policy) -> list[tuple[tuple[str, ...], bool | None, bool]]:
    """For each subject: its kinds, whether they are wanted (None for a medium), and whether a word says which way."""
    settings = policy.reading["formats"]
    readings: list[tuple[tuple[str, ...], bool | None, bool]] = []
    reached, last, refused = 0, "", False
    for hit in hits:
        subject = settings["subjects"].get(hit.owner)
        if not subject or hit.start < reached:
            continue
        between = [each for each in hits if reached <= each.start and each.end <= hit.start]
        stops = [each.end for each in between if each.owner == settings["clause_cue"]]
        pauses = [mark.end() for mark in _CLAUSE_END.finditer(folded, max(reached, hits[0].start), hit.start)]
        clause = max([*stops, *(each for each in pauses if folded[each - 1] != ":")], default=0)
        turns = sum(each.owner == settings["reversal_cue"] and each.start >= clause for each in between)
        is_alike = last == subject["means"]
        if last and any(each.owner == settings["exception_cue"] for each in between):
            refused = not refused if is_alike else refused
        elif (
            turns
            or not is_alike
            or any(each.owner in (settings["clause_cue"], settings["verb_cue"]) for each in between)
        ):
            refused = turns % 2 == 1
        verdict = None if turns else _verdict_after(folded, hit, hits, policy)
        refused = refused if verdict is None else not verdict
        wanted = None if subject["means"] == "medium" else refused == (subject["means"] == "plain")
        readings.append((tuple(subject["kinds"]), wanted, refused or verdict is not None))
        reached, last = hit.end, subject["means"]
    return readings


def _verdict_after(folded: str, subject: Hit, hits: Sequence[Hit], policy: Policy) -> bool | None:
    """As in "lists are fine" and "bold and tables don't work" and "lists look cold, so avoid them"."""
    settings = policy.reading["formats"]
    if any(hit.owner == settings["dismissal_cue"] and hit.start >= subject.end for hit in hits):
        return False
    last = subject.end
    for hit in (hit for hit in hits if hit.start >= subject.end):
        if hit.owner in settings["subjects"]:
            last = hit.end
        elif "," in folded[last : hit.start]:  # the verdict is on something else
            break
        else:
            if hit.owner in (settings["approval_cue"], settings["complaint_cue"]):
                return bool(hit.owner == settings["approval_cue"])
            if hit.owner in (settings["clause_cue"], settings["verb_cue"]) or ";" in folded[subject.end : hit.start]:
                break
    return None
