"""What a sentence of a reply is: its matches, and the detector's opinion, which is asked for only when needed."""

import re
from hashlib import blake2b
from typing import Any

from demeanor._contract import Contract
from demeanor._errors import InputError, shown, suggest
from demeanor._policy.tables import CHECK_KINDS
from demeanor._policy.templates import MESSAGE
from demeanor._signals.families import STYLE, Revision
from demeanor._text.fold import blank, edges, fold, word_runs
from demeanor._text.matcher import Matches
from demeanor._text.sentences import EMOJI, inline_spans

_REMEMBERED = 2048
_DECORATION = re.compile(r"[\s*_(]*")


class Checker:
    """A contract with its policy and detector. It remembers the passages that it read, since a repair looks again."""

    def __init__(self, revision: Revision, contract: Contract) -> None:
        held = any(f"clamp.{clamp}" in contract.reasons for clamp in revision.policy.stakes["held"])
        revision = revision.in_profile(contract.context.get("profile"), held=held)
        named = contract.context.get("overrides")
        scopes = revision.policy.scopes_with_overrides(map(str, named[:2])) if isinstance(named, list) else ()
        clamped = any(reason.startswith("clamp.") for reason in contract.reasons)
        self.revision, self.contract = revision, contract
        self.policy = revision.policy.for_agent(scopes, clamped=clamped)
        self.settings = self.policy.engine["check"]
        known = self.policy.style_rules
        for name in contract.rules:
            if name not in known or known[name]["kind"] == "label":
                checks = (key for key, row in known.items() if row["kind"] in CHECK_KINDS)
                raise InputError(f"the contract's rule {shown(name)} is unknown; {suggest(name, checks)}")
        self.rules = [known[name] for name in contract.rules] if self.policy.enabled else []
        language = contract.context.get("language")
        covered = language is None or str(language).strip().lower() in map(str.lower, self.policy.covered_languages)
        self.covered = covered
        self.family = revision.families.get(STYLE) if covered else None
        self.multilingual = None if covered else revision.multilingual
        self.thorough = contract.posture in self.settings["encoder_postures"]
        attached = self.policy.frame(contract.directive).replace(MESSAGE, "")
        self.directive_runs = frozenset(word_runs(fold(attached), self.settings["leak"]["words"]))
        self._passages: dict[str, Passage] = {}
        self.findings: dict[tuple[str, bool], list[Any]] = {}

    def passage(self, text: str) -> "Passage":
        if text not in self._passages:
            self._passages[text] = Passage(text, self)
        return self._passages[text]

    def familiar(self, word: str) -> bool:
        """Whether some example has the word. A capitalised word that opens a sentence and is not may be a name."""
        return any(family.detector.familiarity([word]) for family in self.revision.families.values())

    def guards(self, rule: str) -> list[str]:
        rows = self.policy.where("style_guard", "rule", rule)
        return [row["label"] for row in rows if not row["context"] or self.contract.context.get(row["context"])]


class Passage:
    """A sentence or a clause. In `prose`, code, links and quotations are blanked, and offsets are those of `text`."""

    def __init__(self, text: str, checker: Checker) -> None:
        self.text, self._checker = text, checker
        self.inline = inline_spans(text)
        masked = blank(text, [span[1:] for span in self.inline], "~") if self.inline else text
        self.emoji = [] if masked.isascii() else [match.span() for match in EMOJI.finditer(masked)]
        self.prose = fold(blank(masked, self.emoji) if self.emoji else masked).replace("*", " ").rstrip(" _)")
        decoration = _DECORATION.match(self.prose)
        self.start = decoration.end() if decoration else 0
        self.hits = Matches(checker.policy.style_matcher, self.prose[self.start :], self.start)
        self._is_suspect: bool | None = None
        self._word_scores: dict[str, float] | None = None
        self._meaning_scores: dict[str, float] | None = None

    @property
    def asks(self) -> bool:
        return self.prose.rstrip("!").endswith(("?", "？"))

    # Before Python 3.12, cached_property holds one lock for all instances, so replies would be checked one at a time.
    @property
    def _by_words(self) -> dict[str, float]:
        if self._word_scores is None:
            self._word_scores = self._read_words()
        return self._word_scores

    @property
    def _by_meaning(self) -> dict[str, float]:
        if self._meaning_scores is None:
            self._meaning_scores = self._read_meaning()
        return self._meaning_scores

    def _read_words(self) -> dict[str, float]:
        family = self._checker.family
        if not family or not any(map(str.isalpha, self.prose)):
            return {}
        return family.detector.by_words(family.detector.logits(self.prose))

    def _read_meaning(self) -> dict[str, float]:
        family, encode, policy = self._checker.family, self._checker.revision.encode, self._checker.policy
        if not family or not self._by_words:
            return {}
        compact = " ".join(self.prose.replace("~", " ").split())
        # Models repeat their filler word for word, and it is what the encoder is mostly asked about.
        key = (
            policy.reading["recall_from"],
            *policy.reading["blend"].items(),
            blake2b(compact.encode(), digest_size=16).digest(),
        )
        return family.remembered.get(
            key, lambda: family.guess(compact, encode(compact) if encode else None, policy.reading).scores, _REMEMBERED
        )

    @property
    def in_any_language(self) -> dict[str, float]:
        """The multilingual detector's scores, for a reply in a language that is not covered."""
        revision = self._checker.multilingual
        if not (revision and revision.encode and STYLE in revision.families and any(map(str.isalpha, self.prose))):
            return {}
        compact, settings = " ".join(self.prose.replace("~", " ").split()), revision.policy.reading
        blend = settings["other_languages"]["blend"]
        return revision.families[STYLE].guess(compact, revision.encode(compact), {**settings, "blend": blend}).scores

    def score(self, label: str) -> float:
        """The detector's score. Outside heavy postures the encoder sees only what the words make suspect."""
        if (
            not self.cued(label)
            or not self._checker.policy.where("style_example", "rule", label)
            or self.hits.excepted(label)
        ):
            return 0.0
        suspicion = self._by_words.get(label, 0.0)
        kind = "cued" if label in self._checker.settings["cues"] else "plain"
        if self._checker.thorough or suspicion >= self._checker.settings["suspicion"][kind]:
            return self._by_meaning.get(label, 0.0)
        return suspicion

    def is_formula(self, label: str) -> bool:
        """Whether it is surely filler, and most like this kind. The kinds blur, so their scores are pooled.

        No cue word is needed, so this is asked only of a short sentence.
        """
        settings, cue = self._checker.settings["formulas"], self._checker.settings["cues"].get(label, label)
        if label not in settings["rules"] or not self._may_be_formula() or self.hits.excepted(cue):
            return False
        scores = {each: self.likeness(each) for each in settings["rules"]}
        return sum(scores.values()) >= settings["sure"] and scores[label] == max(scores.values())

    def _may_be_formula(self) -> bool:
        if self._is_suspect is None:
            settings = self._checker.settings["formulas"]
            self._is_suspect = (
                len(self.prose.split()) in range(*settings["words"])
                and sum(self._by_words.get(each, 0.0) for each in settings["rules"]) >= settings["suspicion"]
            )
        return self._is_suspect

    def likeness(self, label: str) -> float:
        """The detector's best opinion, with no cue asked for. It costs the encoder, so it is for a last look."""
        return 0.0 if self.hits.excepted(label) else self._by_meaning.get(label, 0.0)

    def resembles(self, label: str) -> bool:
        """`has`, with the encoder's opinion whatever the words suggest."""
        threshold = self._checker.policy.style_rules[label]["threshold"]
        return label in self.hits or (self.cued(label) and self.likeness(label) >= threshold)

    @property
    def is_given(self) -> bool:
        """Whether the host or the user supplied this sentence."""
        given = self._checker.contract.context.get("given_sentences")
        words = self._checker.settings["given"]["words"]
        return isinstance(given, list) and any(digest in given for digest in edges(self.text, words))

    def cued(self, label: str) -> bool:
        """A detector is sure of itself even on text unlike all its examples, so a rule can ask for a cue as well."""
        cue = self._checker.settings["cues"].get(label)
        return cue is None or cue in self.hits or self.text in self._checker.policy.taught_sentences

    def has_by_words(self, label: str) -> bool:
        """Enough to excuse a sentence, and it spares the encoder."""
        return self._by_words.get(label, 0.0) >= float(self._checker.policy.style_rules[label]["threshold"])

    def has(self, label: str) -> bool:
        return label in self.hits or self.score(label) >= self._checker.policy.style_rules[label]["threshold"]

    def plays(self, role: str) -> bool:
        """Whether it matches the label that the settings name for one of the checker's own needs."""
        return self._checker.settings["labels"][role] in self.hits

    def matched(self, role: str) -> list[str]:
        """The words by which it plays that role."""
        return [self.prose[hit.start : hit.end] for hit in self.hits.of(self._checker.settings["labels"][role])]
