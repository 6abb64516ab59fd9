"""The ban that would stop a tic. It is tried on the model's own sentences before it is suggested, and never stored."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from demeanor._check.checker import Checker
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

Words = tuple[str, ...]


class Bans:
    def __init__(self, revision: Revision, db: str | None) -> None:
        """`db` is what the commands name with --db."""
        self._revision, self._db = replace(revision, layers=None), db
        self._policy = revision.policy
        self._house = self._policy.engine["check"]["house"]
        self._known = {tuple(fold(each).split()) for each in (*self._house["droppable"], *self._house["stand_ins"])}
        self._contract = replace(unscored(), rules={})

    def is_known(self, phrase: Words) -> bool:
        """Whether policy has it as padding, or has a stand-in for it."""
        return phrase in self._known

    def suggestion(
        self, phrase: Words, own: Sequence[Sentence], sentences_with: Callable[[Words], list[Sentence]]
    ) -> dict[str, Any]:
        """A ban that leaves whole sentences if there is one, or else one whose mask hides nothing that matters."""
        masking = None
        for banned in (phrase, *self._known_parts(phrase)):
            if not (checker := self._banning(banned)):
                continue
            passage = checker.passage(" ".join(banned))
            if any(map(passage.plays, _FACTS)) or "safety_question" in passage.hits:
                break
            results = {each: self._tried(each.text, checker) for each in sentences_with(banned)}
            left = {each: text for each, text in results.items() if not each.is_cut}
            masked = [each for each, text in left.items() if self._house["mask"] in text]
            shown = [each for each in own if results[each] != each.text and (each in masked) == bool(masked)]
            example = min(shown or masked or own, key=lambda each: (each not in left, len(each.text), each.text))
            found = {
                "command": self._command(" ".join(banned)),
                "before": example.text,
                "after": results[example],
                "tried": len(results),
                "masked": len(masked),
            }
            if not masked:
                return found
            if banned == phrase and self._may_be_masked(phrase, checker):
                masking = found
        return masking or {"command": None}

    def _known_parts(self, phrase: Words) -> Iterator[Words]:
        for size in reversed(range(1, len(phrase))):
            yield from filter(self.is_known, (phrase[at : at + size] for at in range(len(phrase) - size + 1)))

    def _may_be_masked(self, phrase: Words, checker: Checker) -> bool:
        """A short phrase has other uses, and a sentence that loses its "not" or its "if" says something else."""
        text = " ".join(phrase)
        qualifies = checker.passage(text).plays("negation") or {*words(text)} & {*self._house["doubts"]}
        return not qualifies and len(phrase) >= self._policy.engine["audit"]["tics"]["own_words"]

    def _banning(self, phrase: Words) -> Checker | None:
        """None if `policy ban` would refuse it."""
        try:
            rows = changed(self._policy.rows, banning_word(" ".join(phrase))(self._policy.rows))
        except InputError:
            return None
        policy = Policy(replace(self._policy.snapshot, rows=rows), self._policy, self._policy.profile)
        return Checker(replace(self._revision, policy=policy), replace(self._contract, rules={BANNED: {"max": 0}}))

    def _tried(self, sentence: str, checker: Checker) -> str:
        """After another sentence, since a reply is never cut to nothing."""
        return cut(f"0.\n\n{sentence}", checker).removeprefix("0.").strip()

    def _command(self, phrase: str) -> str:
        """A phrase has only letters, spaces, hyphens and apostrophes, all of which double quotes keep as they are."""
        db = f" --db {shlex.quote(self._db)}" if self._db else ""
        profile = f" --profile {shlex.quote(self._policy.profile)}" if self._policy.profile else ""
        return f'demeanor{db} policy ban "{phrase}"{profile}'
