"""Judge a reply's sentences in order. A verdict depends only on what came before, which is what a stream has."""

import re
from dataclasses import replace
from enum import Enum, auto
from string import ascii_lowercase

from demeanor._check.clauses import balanced
from demeanor._check.finders import FINDERS, Finding
from demeanor._check.lens import Lens, View

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
# A line this long that stops without punctuation was probably wrapped, and cutting it would strand the next.
_WRAPPED = 60
_UNFINISHED = ascii_lowercase + ","


class _Draft(Enum):
    """Where the reply is, relative to text that the user asked to have drafted."""

    ABSENT = auto()
    POSSIBLE = auto()  # any sentence may be the draft, unless it talks about the draft
    INSIDE = auto()  # between a salutation and a sign-off


class Judge:
    def __init__(self, lens: Lens) -> None:
        self._lens = lens
        self._counted = [rule for rule in lens.rules if rule["kind"] in FINDERS]
        self._required = [rule["text"] for rule in lens.rules if rule["kind"] == "required"]
        self._counts: dict[str, int] = {}
        self._facts: set[str] = set()
        self._unread: list[View] = []  # kept sentences whose facts nothing has needed yet
        self._draft = _Draft.POSSIBLE if lens.contract.context.get("draft_requested") else _Draft.ABSENT
        self._signed = False
        self._opened = False

    def is_own(self, view: View) -> bool:
        """Whether the sentence is the assistant's own prose, and so is judged."""
        if self._required and any(view.text in text for text in self._required):
            return False
        if self._draft is _Draft.POSSIBLE:
            return view.plays("draft_aside") or (not self._opened and view.plays("draft_preface"))
        return self._draft is _Draft.ABSENT

    def violations(self, view: View, listed: bool) -> list[Finding]:
        """What in this sentence is over its rule's limit; the earliest findings use the allowance."""
        counts = self._counts.copy()
        over = []
        for finding in self._findings(view, listed):
            name = finding.rule["key"]
            counts[name] = counts.get(name, 0) + 1
            if counts[name] > self._lens.contract.rules[name].get("max", 0):
                over.append(replace(finding, cuttable=finding.cuttable and self._may_cut(finding, view, listed)))
        return over

    def accept(self, view: View, listed: bool) -> None:
        """The sentence stays in the reply."""
        for finding in self._findings(view, listed):
            self._counts[finding.rule["key"]] = self._counts.get(finding.rule["key"], 0) + 1
        self._unread.append(view)
        self._opened = True
        requested = self._lens.contract.context.get("draft_requested")
        if view.plays("draft_opening" if requested else "letter_opening"):
            self._draft, self._signed = _Draft.INSIDE, False
        elif self._draft is _Draft.INSIDE and view.plays("draft_closing"):
            self._draft, self._signed = _Draft.POSSIBLE if requested else _Draft.ABSENT, True

    def _findings(self, view: View, listed: bool) -> list[Finding]:
        if not self.is_own(view) and not (
            self._signed and self._draft is _Draft.POSSIBLE and view.plays("draft_postscript")
        ):
            return []
        if (memo := self._lens.findings.get((view.text, listed))) is None:
            memo = self._lens.findings[view.text, listed] = [
                finding
                for rule in self._counted
                if rule["in_lists"] or not listed
                for finding in FINDERS[rule["kind"]](rule, view, self._lens)
                if not self._guarded(finding, view)
            ]
        return memo

    def _guarded(self, finding: Finding, view: View) -> bool:
        clause = view if finding.rule["kind"] in ("emoji", "term") else self._clause(finding, view)
        guards = self._lens.guards(finding.rule["key"])
        return any(guard in clause.hits for guard in guards) or any(map(clause.has, guards))

    def _clause(self, finding: Finding, view: View) -> View:
        return self._lens.view(view.text[finding.extent.start : finding.extent.end])

    def _may_cut(self, finding: Finding, view: View, listed: bool) -> bool:
        if finding.rule["repair"] != "cut":
            return False
        kept = view.hits.of(self._lens.settings["labels"]["protected"])
        if any(hit.start < finding.extent.end and hit.end > finding.extent.start for hit in kept):
            return False
        if finding.rule["kind"] in ("emoji", "term"):
            return True
        clause = self._clause(finding, view)
        if clause.prose.endswith(":") or not balanced(clause.text):
            return False
        if finding.extent.end == len(view.text) >= _WRAPPED and view.text[-1] in _UNFINISHED:
            return False
        if listed and finding.rule["key"] not in view.hits:  # a list is content unless a phrase says otherwise
            return False
        while self._unread:
            self._facts |= _facts(self._unread.pop())
        return _facts(clause) - self._facts <= _facts(self._lens.view(view.text[: finding.extent.head]))


def _facts(view: View) -> set[str]:
    """Numbers, links, citations and commands. Filler that brings a new one is left for the rewrite."""
    spans = ((kind, view.text[start:end]) for kind, start, end in view.inline)
    kept = {text for kind, text in spans if kind == "link" or (kind == "code" and " " in text) or "://" in text}
    return kept | set(_NUMBER.findall(view.text))
