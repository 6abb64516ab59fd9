"""Find a turn's requests about style, sentence by sentence, and tell those that are meant to last."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Row
from demeanor._signals.families import BACKGROUND, Family, Guess
from demeanor._signals.formats import Wish, at_the_ends, names_formatting, signals_for, wishes_in, with_sequels
from demeanor._signals.material import quotations
from demeanor._signals.requests import Request, matched_request, request_in
from demeanor._text.fold import Span, blank
from demeanor._text.matcher import Hit

_MOST_HITS, _MOST_SENTENCES = 40, 12  # these bound the work on a long turn


class Formats(NamedTuple):
    now: tuple[str, ...] = ()
    standing: tuple[str, ...] = ()
    ongoing: tuple[str, ...] = ()  # a refusal among these holds for the conversation, until one of them undoes it


@dataclass
class WishReader:
    folded: str
    policy: Policy
    families: Mapping[str, Family]
    guess: Callable[[Family, str], Guess]

    def __post_init__(self) -> None:
        self._cues = self.policy.engine["preferences"]
        self._unquoted = blank(self.folded, quotations(self.folded))  # what the user quotes asks for nothing
        self._guesses_left = self.policy.reading["long_turn"]["sentences"]

    def read(self, row: Row, sentences: Iterable[tuple[Span, Sequence[Hit]]]) -> tuple[dict[str, float], list[str]]:
        """The strengths of the family's signals, and those that are standing requests."""
        strengths: dict[str, float] = {}
        standing, left = [], _MOST_SENTENCES
        for (start, end), all_hits in sentences:
            hits = [hit for hit in all_hits[:_MOST_HITS] if self._unquoted[hit.start : hit.end].strip()]
            found = self._requests(row, self._unquoted[start:end], hits) if left else []
            present = [each for each in found if each.strength >= self.policy.signals[each.signal]["threshold"]]
            left -= bool(present)
            is_wish, lasts = self._scope(self.folded[start:end], hits) if present else (True, False)
            for request in found if is_wish else ():
                strengths[request.signal] = max(strengths.get(request.signal, 0.0), request.strength)
            standing += [each.signal for each in present if lasts and each.sureness >= self._cues["sure_to_store"]]
        return strengths, standing

    def read_formats(self, sentences: Iterable[tuple[Span, Sequence[Hit]]]) -> Formats:
        """One sentence can make several requests about formatting."""
        settings = self.policy.reading["formats"]
        family = self.families.get(settings["family"])
        if not family:
            return Formats()
        spans = dict(sentences)
        naming = {
            span: hits
            for span, hits in spans.items()
            if names_formatting((hit for hit in hits if self._unquoted[hit.start : hit.end].strip()), self.policy)
        }
        wishes: list[Wish] = []
        lasting: list[Wish] = []
        ongoing: list[Wish] = []
        chosen = at_the_ends(list(naming), settings["sentences"]["user"])
        for span, (start, end) in zip(
            chosen, with_sequels(chosen, list(spans), self._unquoted, self.policy), strict=True
        ):
            sentence, hits = self._unquoted[start:end], naming[span]
            found = wishes_in(sentence, self.policy, self.guess(family, sentence).scores)
            wishes += found
            sure = [each for each in found if each.may_last]
            lasting += sure if sure and self._scope(self.folded[start:end], hits)[1] else []
            is_passing = any(hit.owner == self._cues["passing_cue"] for hit in hits)
            ongoing += (each for each in found if not is_passing and (each.wanted or each.outright))
        return Formats(*(tuple(signals_for(each, "user", self.policy)) for each in (wishes, lasting, ongoing)))

    def _requests(self, row: Row, sentence: str, hits: Sequence[Hit]) -> list[Request]:
        """An example is as it was taught. Then come strong matches, and the detector if something points to it."""
        family, signals, owners = self.families.get(row["key"]), self.policy.signals, {hit.owner for hit in hits}
        if self._cues["aside_cue"] in owners or not sentence.strip():
            return []
        if family and (example := family.example_for(sentence)) and example.label != BACKGROUND:
            return [] if example.counter else [Request(example.label, 1.0)]
        matched = [hit for hit in hits if signals[hit.owner]["family"] == row["key"]]
        if strong := [hit for hit in matched if hit.expression.row["weight"] >= signals[hit.owner]["threshold"]]:
            return [matched_request(self._unquoted, hit, hits, self.policy) for hit in strong]
        if not (
            family and self._guesses_left and (matched or row["gate"] in owners or self._suspects(family, sentence))
        ):
            return []
        self._guesses_left -= 1
        is_plain = len(sentence.split()) <= self._cues["plain_words"]
        request = request_in(self._unquoted, self.guess(family, sentence).scores, hits, self.policy, plain=is_plain)
        return [request] if request and request.sureness >= self._cues["sure_to_follow"] else []

    def _suspects(self, family: Family, sentence: str) -> bool:
        scores = family.detector.by_words(family.detector.logits(sentence))
        return bool(1 - scores.get(BACKGROUND, 1.0) >= self._cues["suspicion"])

    def _scope(self, sentence: str, hits: Sequence[Hit]) -> tuple[bool, bool]:
        """Whether a request is the user's own wish, and whether it is for good. A short turn is also judged whole."""
        names, owners = self._cues["scope"], {hit.owner for hit in hits}
        family, cued = self.families.get(names["family"]), self._cues["standing_cue"] in owners
        is_short = len(self.folded.split(maxsplit=names["words"])) <= names["words"]
        own, whole = (
            {signal for signal, score in self.guess(family, text).scores.items() if score >= names["threshold"]}
            if family
            else set()
            for text in (sentence, self.folded if is_short else sentence)
        )
        if names["aside"] in whole and (names["aside"] in own or not cued):
            return False, False
        return True, (cued or names["lasting"] in whole) and self._cues["passing_cue"] not in owners
