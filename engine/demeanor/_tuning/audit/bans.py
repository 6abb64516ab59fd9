"""The ban that would stop a tic. It is tried on the model's own sentences before it is suggested, and never stored."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from demeanor._check.checker import Checker, Passage
from demeanor._check.cutter import cut
from demeanor._contract import unscored
from demeanor._errors import InputError
from demeanor._policy.compiled import Policy
from demeanor._policy.house import BANNED, banning_word
from demeanor._policy.rows import changed
from demeanor._signals.families import Revision
from demeanor._text.fold import fold, words
from demeanor._tuning.audit.phrases import Sentence

_FACTS = ("protected", "referral", "dose", "measure")  # roles of the checker's labels
_BEFORE = "A"

Words = tuple[str, ...]


class Bans:
    def __init__(self, revision: Revision, db: str | None) -> None:
        """`db` is what the commands name with --db."""
        self._revision, self._db = replace(revision, layers=None), db
        self._policy = revision.policy
        self._house = self._policy.engine["check"]["house"]
        self._known = {tuple(fold(each).split()) for each in (*self._house["droppable"], *self._house["stand_ins"])}
        self._checker = Checker(self._revision, unscored())

    def is_known(self, phrase: Words) -> bool:
        """Whether policy has it as padding, or has a stand-in for it."""
        return phrase in self._known

    def has_a_known_part(self, phrase: Words) -> bool:
        return self.is_known(phrase) or any(self._known_parts(phrase))

    def is_a_courtesy(self, sentence: Sentence) -> bool:
        """Whether it looks like one of the kinds of sentence that carry no fact."""
        passage, labels = Passage(sentence.text, self._checker), self._policy.engine["audit"]["tics"]["factless"]
        return any(
            label in passage.hits or passage.has_by_words(label)
            for label in labels
            if label in self._policy.style_rules
        )

    def suggestion(
        self, phrase: Words, own: Sequence[Sentence], sentences_with: Callable[[Words], list[Sentence]], *, masks: bool
    ) -> dict[str, Any]:
        """A ban that leaves whole sentences if there is one, or else, with `masks`, one that hides nothing vital."""
        masking = None
        for banned in (phrase, *self._known_parts(phrase)):
            if not (checker := self._banning(banned)):
                continue
            passage = checker.passage(" ".join(banned))
            if any(map(passage.plays, _FACTS)):
                break
            results = {each: _tried(each, banned, checker) for each in sentences_with(banned)}
            masked = [each for each, text in results.items() if text and self._house["mask"] in text]
            example = min(masked or own, key=lambda each: (each not in own, each.loses(banned), len(each.text)))
            found = {
                "command": self._command(" ".join(banned)),
                "before": example.text,
                "after": results[example],
                "tried": len(results),
                "masked": len(masked),
            }
            if not masked:
                return found
            if masks and banned == phrase and not self._qualifies(passage):
                masking = found
        return masking or {"command": None}

    def _known_parts(self, phrase: Words) -> Iterator[Words]:
        for size in reversed(range(1, len(phrase))):
            yield from filter(self.is_known, (phrase[at : at + size] for at in range(len(phrase) - size + 1)))

    def _qualifies(self, phrase: Passage) -> bool:
        """A sentence that loses its "not" or its "if" says something else, unless they belong to known filler."""
        if any(rule in phrase.hits for rule in self._checker.settings["formulas"]["rules"]):
            return False
        return phrase.plays("negation") or not {*words(phrase.prose)}.isdisjoint(self._house["doubts"])

    def _banning(self, phrase: Words) -> Checker | None:
        """None if `policy ban` would refuse it."""
        try:
            rows = changed(self._policy.rows, banning_word(" ".join(phrase))(self._policy.rows))
        except InputError:
            return None
        policy = Policy(replace(self._policy.snapshot, rows=rows), self._policy, self._policy.profile)
        return Checker(replace(self._revision, policy=policy), replace(unscored(), rules={BANNED: {"max": 0}}))

    def _command(self, phrase: str) -> str:
        """A phrase has only letters, spaces, hyphens and apostrophes, all of which double quotes keep as they are."""
        db = f" --db {shlex.quote(self._db)}" if self._db else ""
        profile = f" --profile {shlex.quote(self._policy.profile)}" if self._policy.profile else ""
        return f'demeanor{db} policy ban "{phrase}"{profile}'


def _tried(sentence: Sentence, banned: Words, checker: Checker) -> str | None:
    """None if the words are cut already. It is tried after another sentence, since a reply is never cut to nothing."""
    if sentence.loses(banned):
        return None
    return cut(f"{_BEFORE}\n\n{sentence.text}", checker).removeprefix(_BEFORE).strip()
