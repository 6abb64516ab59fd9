"""Judge a reply's sentences in order. A verdict depends only on what came before, which is what a stream has."""

import re
from dataclasses import replace
from enum import Enum, auto
from string import ascii_lowercase

from demeanor._check.checker import Checker, Passage
from demeanor._check.clauses import balanced
from demeanor._check.finders import FINDERS, Finding

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_MARKUP = re.compile(r"<[/|]?\w[^<>\s]{0,40}>")
_NAME = re.compile(r"(?<=[\w.,] )[A-ZÀ-Þ][^\W\d_]+")
# What is left of "Great question, Sam!" is no sentence.
_LONE_NAME = re.compile(r"[A-ZÀ-Þ][^\W\d_]+[.!]*")
# "TOWER: Hold your heading." From there on the reply is a script.
_SPEAKER = re.compile(r"\W{0,3}[A-ZÀ-Þ][A-ZÀ-Þ\d .'-]{1,30}(?: \([^()]{1,40}\))?\**:")
# A line this long that stops without punctuation was probably wrapped, and cutting it would strand the next.
_WRAPPED = 60
_UNFINISHED = ascii_lowercase + ","


class _Draft(Enum):
    """Where the reply is, relative to text that the user asked to have drafted."""

    ABSENT = auto()
    POSSIBLE = auto()  # any sentence may be the draft, unless it talks about the draft
    INSIDE = auto()  # between a salutation and a sign-off


class Judge:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._counted = [rule for rule in checker.rules if rule["kind"] in FINDERS]
        self._required = [rule["text"] for rule in checker.rules if rule["kind"] == "required"]
        self._counts: dict[str, int] = {}
        self._facts: set[str] = set()
        self._unread: list[Passage] = []  # kept sentences whose facts nothing has needed yet
        self._draft = _Draft.POSSIBLE if checker.contract.context.get("draft_requested") else _Draft.ABSENT
        self._signed = False
        self._opened = False
        self._apologised = False
        self._answered = False  # it has said more than a bare yes or no
        self._told = False  # it has done more than ask

    def is_own(self, passage: Passage) -> bool:
        """Whether the sentence is the assistant's own prose, and so is judged."""
        if self._required and any(passage.text in text for text in self._required):
            return False
        if passage.is_given or _is_scripted(passage):
            return False
        if self._draft is _Draft.POSSIBLE:
            opens = not self._opened and not self._checker.contract.context.get("story")
            return passage.plays("draft_aside") or (opens and passage.plays("draft_preface"))
        return self._draft is _Draft.ABSENT

    def violations(self, passage: Passage, listed: bool) -> list[Finding]:
        """What in this sentence is over its rule's limit; the earliest findings use the allowance."""
        counts = self._counts.copy()
        over = []
        for finding in self._findings(passage, listed):
            name = finding.rule["key"]
            counts[name] = counts.get(name, 0) + 1
            if counts[name] > self._checker.contract.rules[name].get("max", 0):
                over.append(replace(finding, cuttable=finding.cuttable and self._may_cut(finding, passage, listed)))
        return over

    def accept(self, passage: Passage, listed: bool) -> None:
        """The sentence stays in the reply."""
        for finding in self._findings(passage, listed):
            self._counts[finding.rule["key"]] = self._counts.get(finding.rule["key"], 0) + 1
        self._unread.append(passage)
        self._opened = True
        self._answered = self._answered or len(passage.prose.split()) > 1 or not passage.plays("refers_back")
        self._told = self._told or not passage.asks
        self._apologised = self._apologised or passage.plays("apology")
        requested = self._checker.contract.context.get("draft_requested")
        if passage.plays("draft_opening" if requested else "letter_opening"):
            self._draft, self._signed = _Draft.INSIDE, False
        elif self._draft is _Draft.INSIDE and passage.plays("draft_closing"):
            self._draft, self._signed = _Draft.POSSIBLE if requested else _Draft.ABSENT, True
        elif self._draft is _Draft.ABSENT and _is_scripted(passage):
            self._draft = _Draft.POSSIBLE

    def passed_over(self, verbatim: str) -> None:
        """What was asked for in a fenced block is complete, as a letter is at its sign-off."""
        self._signed = self._signed or "`" in verbatim

    def _findings(self, passage: Passage, listed: bool) -> list[Finding]:
        postscript = self._signed and self._draft is _Draft.POSSIBLE and passage.plays("draft_postscript")
        if not self.is_own(passage) and (not postscript or passage.is_given):
            return self._in_a_draft(passage)
        if (memo := self._checker.findings.get((passage.text, listed))) is None:
            memo = self._checker.findings[passage.text, listed] = [
                finding
                for rule in self._counted
                if rule["in_lists"] or not listed
                for finding in FINDERS[rule["kind"]](rule, passage, self._checker)
                if not self._guarded(finding, passage)
            ]
        return [finding for finding in memo if not self._is_needed_here(finding, passage)]

    def _in_a_draft(self, passage: Passage) -> list[Finding]:
        """A leak, and the house's replacements unless somebody supplied the sentence."""
        supplied = passage.is_given or any(passage.text in text for text in self._required)
        return [
            finding
            for rule in self._counted
            if (rule["kind"] == "leak" and passage.text.startswith("[")) or (rule["kind"] == "term" and not supplied)
            for finding in FINDERS[rule["kind"]](rule, passage, self._checker)
            if rule["kind"] == "leak" or (finding.replacement and not self._guarded(finding, passage))
        ]

    def _is_needed_here(self, finding: Finding, passage: Passage) -> bool:
        """The first apology, an answer that sounds like a closer, and a question that proposes something new."""
        if finding.rule["kind"] in ("emoji", "term", "leak") or finding.rule["repair"] != "cut" or finding.literal:
            return False
        clause, context = self._clause(finding, passage), self._checker.contract.context
        if not self._apologised and clause.plays("apology"):
            return True
        closer = finding.rule["kind"] == "sentences" and not finding.rule["ends_at_comma"]
        asked = context.get("polar_question") or (closer and (context.get("question") or context.get("requested")))
        if asked and finding.guessed and not self._answered and (closer or finding.extent.end < len(passage.text)):
            return True
        if not clause.asks or not context.get("task"):
            return False
        return self._brings_facts(finding, passage) or (clause.plays("approval") and bool(self._facts_so_far()))

    def _brings_facts(self, finding: Finding, passage: Passage) -> bool:
        clause = self._clause(finding, passage)
        if not (brought := _facts(clause, names=clause.asks and bool(self._checker.contract.context.get("task")))):
            return False
        before = self._checker.passage(passage.text[: finding.extent.head])
        return not brought - self._facts_so_far() <= _facts(before, names=True)

    def _facts_so_far(self) -> set[str]:
        while self._unread:
            self._facts |= _facts(self._unread.pop(), names=True)
        return self._facts

    def _guarded(self, finding: Finding, passage: Passage) -> bool:
        clause = passage if finding.rule["kind"] in ("emoji", "term") else self._clause(finding, passage)
        guards = self._checker.guards(finding.rule["key"])
        if any(guard in clause.hits for guard in guards):
            return True
        if finding.literal or finding.rule["kind"] in ("emoji", "term"):
            return any(map(clause.has, guards)) and not finding.literal
        return any(map(clause.resembles, guards))

    def _clause(self, finding: Finding, passage: Passage) -> Passage:
        return self._checker.passage(passage.text[finding.extent.start : finding.extent.end])

    def _may_cut(self, finding: Finding, passage: Passage, listed: bool) -> bool:
        if finding.rule["repair"] != "cut":
            return False
        kept = passage.hits.of(self._checker.settings["labels"]["protected"])
        if any(hit.start < finding.extent.end and hit.end > finding.extent.start for hit in kept):
            return False
        if finding.rule["kind"] in ("emoji", "term"):
            return True
        clause = self._clause(finding, passage)
        if finding.rule["kind"] == "leak":
            return balanced(clause.text)
        if clause.prose.endswith(":") or not balanced(clause.text):
            return False
        asks_only = clause.asks and not (self._told or finding.extent.head or finding.literal)
        if (
            asks_only
            and self._checker.contract.context.get("task")
            and (finding.guessed or finding.rule["kind"] == "questions")
        ):
            return False  # a task that is met with questions alone may need every answer
        if not finding.extent.head and _LONE_NAME.fullmatch(passage.text, finding.extent.tail):
            return False
        ends_the_line = finding.extent.end == len(passage.text)
        if ends_the_line and _looks_hard_wrapped(passage.text):
            return False
        if listed and finding.rule["key"] not in passage.hits:  # a list is content unless a phrase says otherwise
            return False
        return not self._brings_facts(finding, passage)


def _is_scripted(passage: Passage) -> bool:
    return bool(_SPEAKER.match(passage.text)) or passage.plays("agent_step")


def _looks_hard_wrapped(line: str) -> bool:
    return len(line) >= _WRAPPED and line[-1] in _UNFINISHED


def _facts(passage: Passage, *, names: bool) -> set[str]:
    """Amounts, times, links, citations, commands and markup. Filler that brings a new one stays."""
    spans = ((kind, passage.text[start:end]) for kind, start, end in passage.inline)
    kept = {text for kind, text in spans if kind == "link" or (kind == "code" and " " in text) or "://" in text}
    return kept | {
        *_NUMBER.findall(passage.text),
        *passage.matched("measure"),
        *_MARKUP.findall(passage.text),
        *(_NAME.findall(passage.text) if names else ()),
    }
