"""Whether a rewrite says what the reply said, word for word where that matters.

No list of facts is complete: "left" for "right" is one. So a sentence that may state a fact must keep its words in
their order, apart from padding, and a rewrite may add only sentences that state none.
"""

import re
from collections.abc import Iterator

from demeanor._check.checker import Checker, Passage
from demeanor._text.fold import fold
from demeanor._text.markdown import Kind, scan
from demeanor._text.matcher import Matches

_TOKEN = re.compile(r"\w+|[^\w\s.,;:!?'\"()*_—–…-]")
_CLAUSE = re.compile(r"[^,;:—–]+")


def keeps_wording(reply: str, flagged: bytearray, rewrite: str, checker: Checker) -> bool:
    """`flagged` marks the characters of the reply that broke a rule. Those may go, a whole clause at a time."""
    said: list[str] = []
    skips: dict[int, int] = {}  # from the start of each clause that may go to its end
    for start, passage in _sentences(reply, checker):
        free = states_no_fact(passage, checker)
        for text, broke in _runs(passage.text, flagged[start : start + len(passage.text)]):
            for clause in _CLAUSE.findall(text):
                if (tokens := _tokens(clause, checker)) and (broke or free):
                    skips[len(said)] = len(said) + len(tokens)
                said += tokens

    def onward(places: set[int]) -> set[int]:
        reached = set()
        for place in places:
            while place not in reached:
                reached.add(place)
                place = skips.get(place, place)
        return reached

    places = onward({0})
    for _, passage in _sentences(rewrite, checker):
        after = places
        for token in _tokens(passage.text, checker):
            after = onward({place + 1 for place in after if said[place : place + 1] == [token]})
        places = after | places if states_no_fact(passage, checker) else after
    return len(said) in places


def shares_wording(reply: str, rewrite: str, checker: Checker) -> bool:
    """Whether the rewrite has some clause of the reply."""
    new = " ".join(["", *_tokens(rewrite, checker), ""])
    clauses = (clause for _, passage in _sentences(reply, checker) for clause in _CLAUSE.findall(passage.text))
    return any(f" {' '.join(tokens)} " in new for clause in clauses if (tokens := _tokens(clause, checker)))


def states_no_fact(passage: Passage, checker: Checker) -> bool:
    settings = checker.settings["wording"]
    if passage.plays("measure"):
        return False
    sure = settings["sure_in_tasks" if checker.contract.context.get("task") else "sure"]
    return bool(sum(map(passage.likeness, settings["free"])) >= sure)


def _sentences(text: str, checker: Checker) -> Iterator[tuple[int, Passage]]:
    for piece in scan(text, checker.policy.splitter, checker.settings["reasoning_tags"]):
        if piece.kind is Kind.SENTENCE:
            yield piece.start, checker.passage(piece.text)


def _runs(text: str, marks: bytearray) -> Iterator[tuple[str, bool]]:
    for run in re.finditer(b"\x00+|\x01+", marks):
        yield text[run.start() : run.end()], bool(marks[run.start()])


def _tokens(text: str, checker: Checker) -> list[str]:
    """Words and symbols. Padding goes, or takes the spelling that its row gives."""
    folded, parts, reached = fold(text), [], 0
    for hit in Matches(checker.policy.style_matcher, folded).of(checker.settings["labels"]["padding"]):
        if hit.start >= reached:
            parts += [folded[reached : hit.start], hit.expression.row["replacement"] or ""]
            reached = hit.end
    return _TOKEN.findall(" ".join([*parts, folded[reached:]]))
