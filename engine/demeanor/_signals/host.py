"""Read a system or developer message: what the host asks of every reply. It never says anything of the user."""

import re
from dataclasses import dataclass
from itertools import islice

from demeanor._signals.families import Family, Revision
from demeanor._signals.formats import at_the_ends, names_formatting, signals_for, wishes_in, with_sequels
from demeanor._signals.material import supplied
from demeanor._text.fold import Span, blank, fold, words

_CLAUSE = re.compile(r"[^,;:]+")


@dataclass(frozen=True)
class HostReading:
    """It holds offsets into the message but none of its text."""

    strengths: dict[str, float]
    wording: tuple[Span, ...]  # what the host spells out for the assistant to say


def read_host(text: str, revision: Revision) -> HostReading:
    policy, settings = revision.policy, revision.policy.reading["host"]
    strengths: dict[str, float] = {}
    folded = fold(_ends(text, settings["characters"]))
    asking: list[str] = []
    banned: list[Span] = []
    naming: list[Span] = []
    for start, end in policy.splitter.split(folded):
        hits = [hit for hit in policy.signal_matcher.find(folded[start:end]) if not hit.excepted]
        if names_formatting(hits, policy, host=True):
            naming.append((start, end))
        bans = [(hit.start, hit.end) for hit in hits if hit.owner == settings["ban_cue"]]
        for hit in hits:
            # A match that takes in the ban's first word, such as "never break character", has allowed for it.
            inside = any(low < hit.start < high for low, high in bans)
            if policy.signals[hit.owner]["family"] == settings["family"] and not inside:
                strengths[hit.owner] = max(strengths.get(hit.owner, 0.0), hit.expression.row["weight"])
        sentence = " ".join(blank(folded[start:end], bans).split())
        clauses = [each.strip() for each in _CLAUSE.findall(sentence) if len(each.split()) >= settings["clause_words"]]
        asking += [sentence, *clauses]  # one sentence may ask for several things
        banned += [(start + low, start + high) for low, high in bans]
    if family := revision.families.get(settings["family"]):
        for sentence in _most_telling(asking, family, revision):
            vector = revision.encode(sentence) if revision.encode else None
            for signal, score in family.guess(sentence, vector, policy.reading).scores.items():
                if score >= policy.signals[signal]["threshold"] and signal != settings["other"]:
                    strengths[signal] = max(strengths.get(signal, 0.0), score)
    strengths |= dict.fromkeys(_formats(folded, naming, revision), 1.0)
    wording = (span for span in supplied(folded) if not any(low <= span[0] <= high for low, high in banned))
    skipped, half = len(text) - len(folded), settings["characters"] // 2
    shifted = ((low + skipped, high + skipped) if low >= half else (low, high) for low, high in wording)
    return HostReading(strengths, tuple(islice(shifted, policy.engine["check"]["given"]["sentences"])))


def _formats(folded: str, naming: list[Span], revision: Revision) -> list[str]:
    policy, settings = revision.policy, revision.policy.reading["formats"]
    family = revision.families.get(settings["family"])
    if not family:
        return []
    wishes = []
    chosen = at_the_ends(naming, settings["sentences"]["host"])
    for start, end in with_sequels(chosen, list(policy.splitter.split(folded)), folded, policy):
        sentence = folded[start:end]
        vector = revision.encode(sentence) if revision.encode else None
        wishes += wishes_in(sentence, policy, family.guess(sentence, vector, policy.reading).scores, host=True)
    return signals_for(wishes, "host", policy)


def _ends(text: str, most: int) -> str:
    """A long prompt has its rules at the top or the bottom, and documents in between."""
    return text if len(text) <= most else text[: most // 2] + text[len(text) - most // 2 :]


def _most_telling(sentences: list[str], family: Family, revision: Revision) -> list[str]:
    """The encoder is slow, so the words alone choose which sentences it reads."""
    settings, detector = revision.policy.reading["host"], family.detector
    worded = dict.fromkeys(sentence for sentence in sentences if len(words(sentence)) > 1)
    ranked = sorted(worded, key=lambda each: detector.by_words(detector.logits(each)).get(settings["other"], 0.0))
    return ranked[: settings["sentences"]]
