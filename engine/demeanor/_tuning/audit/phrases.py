"""Runs of words that come up in many chats, each grown to its longest form."""

import re
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from sys import intern

from demeanor._policy.compiled import Policy
from demeanor._text.fold import blank, fold
from demeanor._text.markdown import Kind, scan
from demeanor._text.sentences import inline_spans
from demeanor._tuning.audit.sample import Talk

_LONGEST = 16  # words; it bounds the work on a passage that is repeated whole
_BREAK = ""
# A word that stands free of paths, numbers and identifiers; or else anything that parts two words but a space.
_TOKEN = re.compile(r"([^\W\d_]++(?:['-][^\W\d_]++)*+)(?![\w(]|[./\\]\w)|[\w./\\'-]+|\S")

Places = Sequence[int]


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]
    places: Places  # where it starts, among the prose's words
    chats: int


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    chat: int
    turn: str  # what its reply answers
    left: str | None  # if the policy cuts it or a part of it already: all that it leaves of the reply, folded

    def loses(self, phrase: Sequence[str]) -> bool:
        return self.left is not None and " ".join(phrase) not in self.left


class Prose:
    """One model's own sentences, as one row of words. Code, quotations, names and punctuation are breaks in it."""

    def __init__(self, talks: Sequence[Talk], policy: Policy) -> None:
        self.words = [_BREAK]
        self.openings = array("I")
        self._chats = array("I", [0])
        self._starts = array("I")
        self._sentences: list[Sentence] = []
        heard: set[tuple[str, str]] = set()  # branches of one chat have exchanges in common
        for chat, talk in enumerate(talks):
            for exchange in talk.exchanges:
                if (exchange.turn, exchange.reply) in heard:
                    continue
                heard.add((exchange.turn, exchange.reply))
                opens, folded = True, fold(exchange.cut)
                for piece in scan(exchange.reply, policy.splitter, policy.engine["check"]["reasoning_tags"]):
                    if piece.kind is Kind.SENTENCE:
                        left = None if exchange.cut == exchange.reply or piece.text in exchange.cut else folded
                        self._add(Sentence(piece.text, chat, exchange.turn, left), opens=opens)
                    opens = opens and piece.kind not in (Kind.SENTENCE, Kind.VERBATIM)

    def _add(self, sentence: Sentence, *, opens: bool) -> None:
        text = blank(sentence.text, [span[1:] for span in inline_spans(sentence.text)], "~").lstrip("*_ ")
        words = [
            intern(match[1]) if match[1] and not _is_name(match, text) else _BREAK
            for match in _TOKEN.finditer(fold(text))
        ]
        if opens:
            self.openings.append(len(self.words))
        self._starts.append(len(self.words))
        self._sentences.append(sentence)
        self.words += [*words, _BREAK]
        self._chats.extend([sentence.chat] * (len(words) + 1))

    def sentence_at(self, place: int) -> Sentence:
        return self._sentences[bisect_right(self._starts, place) - 1]

    def places_of(self, words: Sequence[str]) -> Iterator[int]:
        place, wanted = 0, list(words)
        try:
            while place := self.words.index(wanted[0], place + 1):
                if self.words[place : place + len(wanted)] == wanted:
                    yield place
        except ValueError:
            return

    def repeated(self, starts: Iterable[int], fewest: int, merge_share: float) -> list[Phrase]:
        """Those in at least `fewest` chats. One gives way to a longer one that has `merge_share` of its chats."""
        found = []
        growing = self._grown((), starts, fewest)
        while growing:
            phrase = growing.pop()
            longer = self._grown(phrase.words, phrase.places, fewest) if len(phrase.words) < _LONGEST else []
            growing += longer
            enough = max(fewest, merge_share * phrase.chats)
            if all(each.chats < enough for each in longer) and not any(self._beside(phrase.places, -1, enough)):
                found.append(phrase)
        return found

    def _grown(self, words: tuple[str, ...], places: Iterable[int], fewest: int) -> list[Phrase]:
        return [Phrase((*words, word), at, chats) for word, at, chats in self._beside(places, len(words), fewest)]

    def _beside(self, places: Iterable[int], offset: int, fewest: float) -> Iterator[tuple[str, Places, int]]:
        """Each word that stands so far from the places in enough chats, with those places and chats."""
        groups: dict[str, array[int]] = defaultdict(partial(array, "I"))
        for place in places:
            if word := self.words[place + offset]:
                groups[word].append(place)
        for word, group in groups.items():
            if len(group) >= fewest and (chats := len(set(map(self._chats.__getitem__, group)))) >= fewest:
                yield word, group, chats


def _is_name(match: re.Match[str], text: str) -> bool:
    """A capital inside a sentence, on more than one letter."""
    return match.start() > 0 and text[match.start()].isupper() and len(match[1].partition("'")[0]) > 1
