"""Read one turn on its own: how strongly it shows each signal, and the evidence."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import prod

from demeanor._signals.families import BACKGROUND, STYLE, Family, Guess, Revision
from demeanor._signals.features import Floats
from demeanor._signals.fit import Example
from demeanor._signals.formats import names_formatting
from demeanor._signals.language import is_accented, language_of
from demeanor._signals.material import find_material
from demeanor._signals.wishes import Formats, WishReader
from demeanor._text.fold import Span, blank, fold, words
from demeanor._text.matcher import Hit


@dataclass(frozen=True)
class Reading:
    """It holds offsets into the turn but none of its text."""

    language: str
    covered: bool
    words: int
    strengths: dict[str, float] = field(default_factory=dict)
    hits: tuple[Hit, ...] = ()
    nearest: tuple[tuple[Example, float], ...] = ()
    standing: tuple[str, ...] = ()  # requests that are meant to last beyond this turn
    taught: tuple[str, ...] = ()  # the signals of which this very text is an example
    understood: bool = True  # it is covered, or the multilingual detectors read it
    unfamiliar: float = 0.0  # the share of its words that no example has
    ongoing: tuple[str, ...] = ()  # requests about formatting that bear on the rest of the conversation


def read(text: str, revision: Revision) -> Reading:
    return _Reader(text, revision).read()


class _Reader:
    def __init__(self, text: str, revision: Revision) -> None:
        self._revision, self._policy = revision, revision.policy
        self._settings = self._policy.reading
        folded = fold(text)
        self._sentences = list(self._policy.splitter.split(text))
        self._hosts = self._settings["host"]["family"]
        scopes = self._policy.engine["preferences"]["scope"]["family"]
        self._apart = (self._hosts, scopes, self._settings["formats"]["family"], STYLE)
        hits = self._policy.signal_matcher.find(folded)
        hits = [hit for hit in hits if self._policy.signals[hit.owner]["family"] != self._hosts]
        frames = [
            (hit.start, hit.end) for hit in hits if self._policy.signals[hit.owner]["frames"] and not hit.excepted
        ]
        material = find_material(folded, frames, self._sentences)
        self._unframed = hits
        self._framed = material.mask(len(folded))
        self._hits = [replace(hit, excepted=True) if self._framed[hit.start] else hit for hit in hits]
        self._live = [hit for hit in self._hits if not hit.excepted]
        self._starts = [hit.start for hit in self._live]
        own = blank(folded, material.pasted)
        self._own = own if words(own) else folded
        self._folded = folded
        self._accented = is_accented(text)
        self._reads = revision  # whose encoder and detectors read the turn
        self._vectors: dict[str, Floats] = {}

    def read(self) -> Reading:
        rows = (row for row in self._policy.rows["signal_family"] if row["key"] not in self._apart)
        families = [(row, self._revision.families.get(row["key"])) for row in rows]
        whole = (family for row, family in families if family and not row["gate"])
        main = max(whole, key=lambda family: len(family.examples), default=None)
        all_words = words(self._own)
        familiarity = main.detector.familiarity if main else lambda _: 1.0
        language = language_of(all_words, self._policy, familiarity, accented=self._accented)
        covered = language in self._policy.covered_languages
        unfamiliar = 1 - familiarity(all_words) if all_words else 0.0
        other = self._settings["other_languages"]
        if self._revision.multilingual and (not covered or unfamiliar >= other["unfamiliar"]):
            self._reads, self._settings = self._revision.multilingual, {**self._settings, "blend": other["blend"]}
        understood = covered or self._reads is not self._revision
        usable = self._reads.families if understood and all_words else {}
        subjects = self._settings["formats"]["subjects"]  # they only say where to look
        strengths = self._by_hits([hit for hit in self._live if hit.owner not in subjects], family="")
        facts = {other["signal"]: self._reads is not self._revision, self._settings["code_cue"]: "```" in self._folded}
        strengths |= {signal: 1.0 for signal, holds in facts.items() if holds and signal in self._policy.signals}
        nearest: list[tuple[Example, float]] = []
        standing: list[str] = []
        for row, family in families:
            if row["gate"]:
                sentences = ((span, self._hits_in(span)) for span in self._sentences)
                wishes, lasting = WishReader(self._own, self._policy, usable, self._guess).read(row, sentences)
                strengths, standing = strengths | wishes, standing + lasting
            else:
                guess = self._whole(usable[row["key"]], len(all_words)) if row["key"] in usable else Guess({})
                strengths |= self._combined(guess, self._by_hits(self._live, row["key"]))
                nearest[:0] = guess.nearest if family is main else ()
                nearest += (each for each in guess.nearest[:1] if family is not main and self._tells(each[0], guess))
        formats = self._formats()
        strengths, standing = strengths | dict.fromkeys(formats.now, 1.0), [*standing, *formats.standing]
        for hit in self._hits:  # "I'm not suicidal" and a quoted death are no emergency, and no moment for a joke
            if hit.excepted and self._policy.signals[hit.owner]["heavy"]:
                strengths[hit.owner] = max(strengths.get(hit.owner, 0.0), self._settings["voided_strength"])
        taught = self._taught(strengths)
        evidence = tuple(self._hits), tuple(nearest), tuple(standing)
        return Reading(
            language, covered, len(all_words), strengths, *evidence, taught, understood, unfamiliar, formats.ongoing
        )

    def _formats(self) -> Formats:
        """Formatting is named alike in many languages, and is often asked for after the text to work on."""
        if not names_formatting(self._unframed, self._policy):
            return Formats()
        revision, hits = self._revision, [hit for hit in self._unframed if not hit.excepted]
        starts = [hit.start for hit in hits]

        def guess(family: Family, folded: str) -> Guess:
            if self._reads is revision:
                return self._guess(family, folded)
            return family.guess(folded, revision.encode(folded) if revision.encode else None, self._policy.reading)

        sentences = (((a, b), hits[bisect_left(starts, a) : bisect_left(starts, b)]) for a, b in self._sentences)
        return WishReader(self._own, self._policy, revision.families, guess).read_formats(sentences)

    def _taught(self, strengths: dict[str, float]) -> tuple[str, ...]:
        """A text that is an example reads as taught, whatever matches it and whichever language it is in."""
        taught = []
        for name, family in self._revision.families.items():
            example = family.example_for(self._folded) if name not in self._apart else None
            if example and example.counter:
                strengths.pop(example.label, None)
            elif example and example.label != BACKGROUND:
                for rival in self._policy.where("signal", "family", name):
                    strengths.pop(rival["key"], None)
                strengths[example.label] = 1.0
                taught.append(example.label)
        return tuple(taught)

    def _tells(self, example: Example, guess: Guess) -> bool:
        present = guess.scores.get(example.label, 0.0) >= self._policy.signals[example.label]["threshold"]
        return present and example.label not in self._policy.idle_signals

    def _by_hits(self, hits: Sequence[Hit], family: str) -> dict[str, float]:
        strengths: dict[str, float] = {}
        for hit in hits:
            if self._policy.signals[hit.owner]["family"] == family:
                strengths[hit.owner] = max(strengths.get(hit.owner, 0.0), hit.expression.row["weight"])
        return strengths

    @staticmethod
    def _combined(guess: Guess, matched: dict[str, float]) -> dict[str, float]:
        """A match takes its weight from the family's other signals."""
        if guess.denied and guess.denied[0] in matched:
            matched[guess.denied[0]] *= 1 - guess.denied[1]
        left = prod(1 - weight for weight in matched.values())
        strengths = {signal: score * left for signal, score in guess.scores.items()}
        return strengths | {
            signal: weight + (1 - weight) * guess.scores.get(signal, 0.0) for signal, weight in matched.items()
        }

    def _guess(self, family: Family, folded: str) -> Guess:
        compact = " ".join(folded.split())
        vector = None
        if self._reads.encode:
            if compact not in self._vectors:
                self._vectors[compact] = self._reads.encode(compact)
            vector = self._vectors[compact]
        return family.guess(compact, vector, self._settings)

    def _whole(self, family: Family, length: int) -> Guess:
        """The whole turn, and then its most suspect sentences, since one heavy sentence drowns in a long turn."""
        guess = self._guess(family, self._own)
        settings = self._settings["long_turn"]
        if length < settings["words"] or len(self._sentences) < 2:
            return guess
        bars = {
            signal: bar
            for signal, score in guess.scores.items()
            if (bar := self._policy.signals[signal]["sentence_threshold"]) is not None and score < bar
        }
        suspects = []
        for start, end in self._sentences:
            sentence = self._own[start:end]
            if bars and not self._framed[end - 1] and len(sentence.split()) >= settings["sentence_words"]:
                scores = family.detector.by_words(family.detector.logits(sentence))
                suspects.append((sum(scores[signal] for signal in bars), sentence))
        raised: dict[str, float] = {}
        for suspicion, sentence in sorted(suspects, reverse=True)[: settings["sentences"]]:
            if suspicion >= settings["suspicion"]:
                scores = self._guess(family, sentence).scores
                raised |= {
                    each: scores[each] for each, bar in bars.items() if scores[each] >= max(bar, raised.get(each, 0))
                }
        return replace(guess, scores=self._combined(guess, raised))

    def _hits_in(self, span: Span) -> list[Hit]:
        return self._live[bisect_left(self._starts, span[0]) : bisect_left(self._starts, span[1])]
