"""How far a piece of filler reaches within its sentence, and what is left when it goes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from demeanor._check.checker import Checker, Passage

# Looking at each clause costs a pass over the sentence, so only this many of one sentence are looked at.
MOST_CLAUSES = 8

_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*[,.!:]?")
_NO_SPACE_BEFORE = ".,;:!?)…。，、；：！？）"
_CLOSING = re.compile(r"[.!?…]*[\s*_)]*$")


@dataclass(frozen=True)
class Extent:
    """Filler spans `start` to `end`. What stays runs up to `head` and from `tail`; the joints lie between."""

    head: int
    start: int
    end: int
    tail: int
    separable: bool = True


@lru_cache(maxsize=16)
def _joints(conjunctions: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """A joint between clauses; any joint, a comma too; and those or a bare conjunction."""
    word = "(?:" + ("|".join(map(re.escape, conjunctions)) or "(?!)") + r")\b,? *"
    mark = r"(?:;| ?[—–](?!\d)| --? )"
    return (
        re.compile(rf"{mark} *(?:{word})?|, {word}"),
        re.compile(rf"(?:{mark}|[,:](?!\d)) *(?:{word})?"),
        re.compile(rf"(?:{mark}|[,:](?!\d)) *(?:{word})?| {word}"),
    )


def clauses(passage: Passage, checker: Checker) -> list[tuple[int, int]]:
    strong, _, _ = _joints(tuple(checker.settings["conjunctions"]))
    edges = [0, *(edge for joint in strong.finditer(passage.prose) for edge in joint.span()), len(passage.text)]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if end > start][-MOST_CLAUSES:]


def clause_starts(passage: Passage, checker: Checker) -> list[int]:
    """Where a clause may begin: at the start, and after every joint."""
    _, any_joint, _ = _joints(tuple(checker.settings["conjunctions"]))
    return [0, *[joint.end() for joint in any_joint.finditer(passage.prose)][-MOST_CLAUSES:]]


def extent(passage: Passage, checker: Checker, start: int, end: int, *, ends_at_comma: bool = False) -> Extent:
    """Widen a match to the clause that it belongs to."""
    strong, any_joint, loose_joint = _joints(tuple(checker.settings["conjunctions"]))
    prose, length = passage.prose, len(passage.text)
    head, separable = 0, True
    end = max(start, len(prose[:end].rstrip(" ,;:—–-")))  # a pattern may take in the joint that follows it
    # What leads up to the match, such as "if you need more,", belongs to it. Look for the joint before that.
    openings = [(0, 0), *(joint.span() for joint in loose_joint.finditer(prose, 0, start))]
    for joint_start, joint_end in openings[:1] + openings[-MOST_CLAUSES:]:
        lead = passage.text[joint_end:start]
        if not any(map(str.isalnum, lead)) or checker.passage(lead).plays("lead_in"):
            head, start = joint_start, joint_end
            break
    else:
        (head, start), separable = openings[-1], False
    if head and checker.passage(passage.text[:head]).plays("fragment"):
        head, start, separable = 0, 0, False
    for joint in islice((any_joint if ends_at_comma else strong).finditer(prose, end), MOST_CLAUSES):
        rest = passage.text[joint.end() :]
        if any(map(str.isalnum, rest)) and (ends_at_comma or not checker.passage(rest).plays("dependent")):
            return Extent(head, start, joint.start(), joint.end(), separable)
    return Extent(head, start, length, length, separable)


def without(text: str, cut: Extent) -> str:
    head, tail = text[: cut.head].rstrip(), text[cut.tail :]
    if head and tail:
        return head + text[cut.end :]
    if head:
        stop = "。" if text[-1] in "。！？" else "."  # no space follows these, so a period would end nothing
        return (head if head[-1] in "*_)" else _CLOSING.sub("", head, count=1)) + stop
    first = tail.split(" ", 1)[0]
    return tail[:1].upper() + tail[1:] if _PLAIN_WORD.fullmatch(first) and first.islower() else tail


def without_emoji(text: str, start: int, end: int) -> str:
    before, after = text[:start].rstrip(" \t"), text[end:].lstrip(" \t")
    if before.endswith("**") and before.count("**") % 2:
        return before + after
    spaced = start > len(before) or text[end : end + 1].isspace() or (before[-1:].isalnum() and after[:1].isalnum())
    joined = (
        not before or not after or after[0] in _NO_SPACE_BEFORE or (after.startswith("**") and before.count("**") % 2)
    )
    return before + (" " if spaced and not joined else "") + after


def balanced(text: str) -> bool:
    """Whether the text can go without leaving half of a bracket or an emphasis behind."""
    return text.count("(") == text.count(")") and text.count("**") % 2 == 0 and text.count("*") % 2 == 0
