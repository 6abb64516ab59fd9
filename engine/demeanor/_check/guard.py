"""The guard on rewrites: style may change, and facts may not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from demeanor._check.checker import Checker, Passage
from demeanor._check.results import Violation
from demeanor._check.wording import keeps_wording, shares_wording
from demeanor._policy.tables import COUNTED_KINDS
from demeanor._text.fold import fold, words
from demeanor._text.markdown import Kind, scan

_NUMBER = re.compile(r"(?<![\w.])[-−]?[$€£]?\d+(?:[.,:/]\d+)*%?|\d+(?:[.,:/]\d+)*")
_NAME = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+")
_CLAUSE_END = re.compile(r"[,;:.!?—–]")
_STEM = 4


@dataclass
class _Facts:
    exact: set[tuple[str, str]] = field(default_factory=set)  # a kind of fact, and its text
    doses: dict[str, None] = field(default_factory=dict)  # in order, since which goes with what is not known
    names: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    negations: set[frozenset[str]] = field(default_factory=set)  # for each, the stems that it governs
    affirmed: set[str] = field(default_factory=set)


def objection(reply: str, violations: Sequence[Violation], rewrite: str, checker: Checker) -> str | None:
    """Why the rewrite must be thrown away, if it must. It names a kind of fact and never quotes one."""
    if not any(map(str.isalnum, rewrite)):
        return "it is empty"
    flagged = [each for each in violations if checker.policy.style_rules[each.rule]["kind"] in COUNTED_KINDS]
    marks = _marks(reply, flagged)
    everything, needed = _facts(reply, _marks(reply), checker), _facts(reply, marks, checker)
    new = _facts(rewrite, _marks(rewrite), checker)
    if lost := needed.exact - new.exact:
        return f"it loses a {min(lost)[0]}"
    if added := {fact for fact in new.exact - everything.exact if fact[0] != "referral"}:
        return f"it adds or changes a {min(added)[0]}"
    if list(needed.doses) != list(new.doses):
        return "it changes the order of doses"
    if needed.names - new.words:
        return "it loses a name"
    if new.names - everything.words:
        return "it adds a name"
    still_negated = frozenset().union(*new.negations)
    if not all(old & still_negated or old in new.negations for old in needed.negations):
        return "it loses a negation"
    negated = frozenset().union(*everything.negations)
    if any(scope & everything.affirmed and not scope & negated for scope in new.negations):
        return "it adds a negation"
    if checker.contract.context.get("words_are_the_answer") and not shares_wording(reply, rewrite, checker):
        return "it drops the answer"
    worded = [each for each in violations if checker.policy.style_rules[each.rule]["kind"] == "register"]
    if not keeps_wording(reply, _marks(reply, flagged + worded), rewrite, checker):
        return "it changes words that may state a fact"
    return None


def loses_vitals(reply: str, fresh: str, checker: Checker) -> str | None:
    """Of a reply that missed the point, code, links, doses and referrals must stay, and no amount may change."""
    old, new = (_facts(text, _marks(text), checker).exact for text in (reply, fresh))
    if lost := {kind for kind, _ in old - new} - {"number"}:
        return f"it loses a {min(lost)}"
    if any(kind == "number" for kind, _ in new - old):
        return "it adds a number"
    before, after = (set(checker.passage(text).matched("measure")) for text in (reply, fresh))
    return "it changes an amount or a time" if before - after and after - before else None


def _marks(text: str, flagged: Sequence[Violation] = ()) -> bytearray:
    marks = bytearray(len(text))
    for violation in flagged:
        marks[violation.start : violation.end] = b"\x01" * (violation.end - violation.start)
    return marks


def _facts(text: str, marks: bytearray, checker: Checker) -> _Facts:
    """The facts of a text. Flagged spans may go whole, so they give only their referrals and doses."""
    facts = _Facts()
    labels = checker.settings["labels"]
    for piece in scan(text, checker.policy.splitter, checker.settings["reasoning_tags"]):
        if piece.kind is Kind.VERBATIM and piece.text.strip():
            facts.exact.add(("line of code", piece.text.strip()))
        elif piece.kind is Kind.SENTENCE:
            passage = checker.passage(piece.text)
            vital = False
            for role in ("referral", "dose", "protected"):
                for hit in passage.hits.of(labels[role]):
                    vital = True
                    kind = "protected phrase" if role == "protected" else role
                    facts.exact.add((kind, passage.prose[hit.start : hit.end].replace(" ", "")))
                    if role == "dose":
                        facts.doses[passage.prose[hit.start : hit.end].replace(" ", "")] = None
            if not vital and any(marks[piece.start : piece.end]):
                passage = checker.passage(
                    "".join(c for c, mark in zip(piece.text, marks[piece.start : piece.end], strict=True) if not mark)
                )
            _collect(passage, checker, facts)
    return facts


def _collect(passage: Passage, checker: Checker, facts: _Facts) -> None:
    common = checker.policy.splitter.starters
    facts.exact |= {
        ("link, citation or piece of code", passage.text[a:b]) for kind, a, b in passage.inline if kind != "quote"
    }
    facts.exact |= {("number", number) for number in _NUMBER.findall(passage.text)}
    facts.words |= {word.removesuffix("'s") for word in words(fold(passage.text))}
    first = len(passage.text) - len(passage.text.lstrip(" *_(\"“'"))
    capitals = [(fold(match[0]), match.start()) for match in _NAME.finditer(passage.text)]
    familiar = checker.familiar
    facts.names |= {
        name
        for name, at in capitals
        if name not in common and (at > first or not familiar(name)) and name in facts.words
    }

    def stems(text: str) -> list[str]:
        return [word[:_STEM] for word in words(text) if word not in common]

    reach = 0
    for hit in passage.hits.of(checker.settings["labels"]["negation"]):
        facts.affirmed.update(stems(passage.prose[reach : hit.start]))
        stop = _CLAUSE_END.search(passage.prose, hit.end)
        reach = stop.start() if stop else len(passage.prose)
        facts.negations.add(frozenset(stems(passage.prose[hit.end : reach])[:2]))
    facts.affirmed.update(stems(passage.prose[reach:]))
