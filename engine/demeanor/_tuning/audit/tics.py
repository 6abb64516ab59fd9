"""A model's tics: of the phrases that it repeats, those that neither the language nor the topic accounts for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import Any

from demeanor._policy.compiled import Policy
from demeanor._text.fold import fold, words
from demeanor._tuning.audit.bans import Bans
from demeanor._tuning.audit.phrases import Phrase, Prose, Sentence
from demeanor._tuning.audit.sample import Talk

_STEM = 5  # letters; "migrate" and "migration" are one topic
_GIST = 400  # characters of a turn that say what it is about
_MOST_WEIGHED = 400  # candidates of each kind, for each model
_MOST_BANS_TRIED = 6  # times as many as are shown
_MOST_TRIED = 40  # sentences that a ban is tried on


class Tics:
    def __init__(self, policy: Policy, bans: Bans) -> None:
        self._policy, self._bans = policy, bans
        self._settings = policy.engine["audit"]["tics"]
        self._ordinary = frozenset(map(fold, self._settings["ordinary"])).union(*policy.language_words.values())

    @cached_property
    def _examples(self) -> str:
        return _spaced("\n".join(row["text"] for row in self._policy.rows["signal_example"]))

    def of(self, talks: Sequence[Talk]) -> dict[str, list[dict[str, Any]]]:
        """`spared` are tics that no ban can stop without harm."""
        found: dict[str, list[dict[str, Any]]] = {"openings": [], "phrases": [], "spared": []}
        settings = self._settings
        fewest = max(settings["fewest_chats"], int(settings["least_share"] * len(talks)))
        if len(talks) < fewest or not settings["shown"]:
            return found
        prose, users = Prose(talks, self._policy), _Users(talks, self._ordinary, self._examples)
        taken: set[int] = set()  # the words of the tics so far, so that no part of one is shown again
        listed: set[tuple[str, ...]] = set()
        for kind, starts in (("openings", prose.openings), ("phrases", range(len(prose.words)))):
            opens = kind == "openings"
            for phrase in self._ranked(prose.repeated(starts, fewest, settings["merge_share"]), opens=opens):
                size = len(phrase.words)
                fresh = [place for place in phrase.places if taken.isdisjoint(range(place, place + size))]
                if len(fresh) < settings["merge_share"] * len(phrase.places) or phrase.words in listed:
                    continue
                own = _varied(map(prose.sentence_at, phrase.places))
                is_formula = self._is_formula(phrase.words, own)
                if not (opens or is_formula or self._bans.has_a_known_part(phrase.words)):
                    continue
                if self._is_accounted_for(phrase, prose, users):
                    continue
                if opens and is_formula and self._is_as_common_elsewhere(phrase, prose):
                    continue
                tic = self._described(phrase, own, prose, masks=is_formula)
                found[kind if tic["command"] else "spared"].append(tic)
                listed.add(phrase.words)
                taken.update(place + offset for place in fresh for offset in range(size))
                if len(found[kind]) == settings["shown"] or len(listed) >= _MOST_BANS_TRIED * settings["shown"]:
                    break
        return {kind: sorted(each, key=lambda tic: -tic["chats"])[: settings["shown"]] for kind, each in found.items()}

    def _ranked(self, phrases: list[Phrase], *, opens: bool) -> list[Phrase]:
        """By how much text each accounts for, so that a long phrase comes before its parts."""

        def may_be_a_tic(phrase: Phrase) -> bool:
            size = len(phrase.words)
            if self._bans.is_known(phrase.words):
                return True
            if self._ordinary.issuperset(phrase.words):
                return bool(size >= self._settings["plain_words"])
            return opens or size >= self._settings["own_words"]

        ranked = sorted(filter(may_be_a_tic, phrases), key=lambda each: (-each.chats * len(each.words), each.words))
        return ranked[:_MOST_WEIGHED]

    def _is_formula(self, phrase: tuple[str, ...], sentences: Sequence[Sentence]) -> bool:
        """A few plain words in sentences that inform, such as "is given by", are only grammar."""
        settings, marked = self._settings, sum(word not in self._ordinary for word in phrase)
        if (is_known := self._bans.is_known(phrase)) or len(phrase) < settings["own_words"]:
            return is_known
        if marked >= settings["marked_words"] or (marked and len(phrase) > settings["plain_words"]):
            return True
        return 2 * sum(each.loses(phrase) or self._bans.is_a_courtesy(each) for each in sentences) >= len(sentences)

    def _is_as_common_elsewhere(self, opening: Phrase, prose: Prose) -> bool:
        """Then it is listed as a phrase, with all of its chats."""
        chats = {prose.sentence_at(place).chat for place in prose.places_of(opening.words)}
        return bool(opening.chats < self._settings["merge_share"] * len(chats))

    def _is_accounted_for(self, phrase: Phrase, prose: Prose, users: "_Users") -> bool:
        """People say it about as often, or it comes from the user or with a topic."""
        settings = self._settings
        turns = {each.chat: each.turn for each in map(prose.sentence_at, reversed(phrase.places))}
        most = settings["topic_share"] * len(turns)
        return bool(
            len(phrase.places) / len(prose.words) < settings["times_people"] * users.rate_of(phrase.words)
            or sum(users.said(phrase.words, chat) for chat in turns) >= most
            or users.share_a_topic(turns, max(settings["fewest_chats"], most), settings["topic_lift"])
        )

    def _described(self, phrase: Phrase, own: list[Sentence], prose: Prose, *, masks: bool) -> dict[str, Any]:
        def sentences_with(banned: Sequence[str]) -> list[Sentence]:
            """A ban holds wherever its words stand, and not only in this tic."""
            return list(dict.fromkeys([*own, *_varied(map(prose.sentence_at, prose.places_of(banned)))]))

        return {
            "phrase": _as_written(phrase.words, own),
            "chats": phrase.chats,
            "already_cut": all(each.loses(phrase.words) for each in own),
            **self._bans.suggestion(phrase.words, own, sentences_with, masks=masks),
        }


class _Users:
    """What the users said in one model's chats."""

    def __init__(self, talks: Sequence[Talk], ordinary: frozenset[str], examples: str) -> None:
        self._ordinary, self._examples, self._talks = ordinary, examples, talks
        self._said = [_spaced("\n".join(dict.fromkeys(each.turn for each in talk.exchanges))) for talk in talks]
        self._hosts = {host: _spaced(host) for host in {talk.host for talk in talks}}
        self._length = sum(text.count(" ") for text in (examples, *self._said))
        self._topics: Counter[str] = Counter()
        for talk in talks:
            self._topics.update({stem for each in talk.exchanges for stem in self._gist(each.turn)})

    def rate_of(self, phrase: Sequence[str]) -> float:
        """How often people say it, for each of their words."""
        wanted = _spaced(" ".join(phrase))
        return sum(text.count(wanted) for text in (self._examples, *self._said)) / self._length

    def said(self, phrase: Sequence[str], chat: int) -> bool:
        """Whether the host gave the phrase, or the user gave most of its words."""
        whole, stems = _spaced(" ".join(phrase)), self._stems(" ".join(phrase))
        given = sum(f" {stem}" in self._said[chat] for stem in stems)
        return whole in self._hosts[self._talks[chat].host] or 2 * given > len(stems)

    def share_a_topic(self, turns: dict[int, str], enough: float, lift: float) -> bool:
        """Whether some word is in enough of these chats' turns, and far rarer in the other chats."""
        counts = Counter(stem for turn in turns.values() for stem in self._gist(turn))
        others = len(self._talks) - len(turns)
        return others > 0 and any(
            count >= enough and count / len(turns) >= lift * (self._topics[stem] - count) / others
            for stem, count in counts.items()
        )

    def _gist(self, turn: str) -> set[str]:
        return self._stems(fold(turn[:_GIST]))

    def _stems(self, folded: str) -> set[str]:
        return {word[:_STEM] for word in words(folded) if word not in self._ordinary}


def _spaced(text: str) -> str:
    return f" {' '.join(words(fold(text)))} "


def _varied(sentences: Iterator[Sentence]) -> list[Sentence]:
    """One from each of the first few chats."""
    return [next(each) for _, each in islice(groupby(sentences, lambda each: each.chat), _MOST_TRIED)]


def _as_written(phrase: Sequence[str], sentences: Sequence[Sentence]) -> str:
    """With its accents and its usual capitals."""
    pattern = re.compile(r"\b" + r"\s+".join(map(re.escape, phrase)))
    found = (each.text[slice(*match.span())] for each in sentences if (match := pattern.search(fold(each.text))))
    return " ".join((Counter(found).most_common(1) or [(" ".join(phrase), 0)])[0][0].split())
