"""Many phrases and patterns, matched in one linear pass by RE2."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import re2

from demeanor._text.fold import Span, fold

_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False
_OPTIONS.never_capture = True
_OPTIONS.max_mem = 64 << 20

# Scripts from Thai upward are mostly written without spaces, so a phrase in them has no word boundary to respect.
_FIRST_UNSPACED = "\u0e00"


@dataclass(frozen=True)
class Expression:
    """A phrase or a pattern, and the row that it came from. An exception voids its owner's hits that it overlaps."""

    owner: str
    source: str
    literal: bool
    exception: bool
    table: str
    row: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Hit:
    expression: Expression
    start: int
    end: int
    excepted: bool = False

    @property
    def owner(self) -> str:
        return self.expression.owner


def pattern_fault(pattern: str) -> str | None:
    """Why the pattern cannot be used, if it cannot."""
    try:
        compiled = _compiled(_regex(pattern, literal=False))
    except re2.error as error:
        reason = error.args[0]
        return f"is not valid RE2 ({reason.decode(errors='replace') if isinstance(reason, bytes) else reason})"
    return "matches every text" if compiled.search(b"") and compiled.search(b"\x01") else None


class Matcher:
    def __init__(self, expressions: Sequence[Expression]) -> None:
        self._expressions = expressions
        self._regexes = [_regex(each.source, each.literal) for each in expressions]

    @cached_property
    def _set(self) -> Any:
        matcher = re2.Set.SearchSet(_OPTIONS)
        for regex in self._regexes:
            matcher.Add(regex.encode())
        matcher.Compile()
        return matcher

    def find(self, folded: str) -> list[Hit]:
        """Every hit in folded text, by position."""
        data = folded.encode()
        matched = self._set.Match(data) if self._regexes else None
        if not matched:
            return []
        owners = {self._expressions[index].owner for index in matched if not self._expressions[index].exception}
        offsets = None if len(data) == len(folded) else [0, *accumulate(len(char.encode()) for char in folded)]
        found, voided = [], {}
        for index in sorted(matched):
            expression = self._expressions[index]
            if expression.owner not in owners:
                continue
            for start, end in _spans(self._regexes[index], data, offsets):
                if expression.exception:
                    if expression.owner not in voided:
                        voided[expression.owner] = bytearray(len(folded))
                    voided[expression.owner][start:end] = b"\x01" * (end - start)
                elif not (expression.literal and _inside_word(folded, start, end)):
                    found.append((expression, start, end))
        hits = [
            Hit(expression, start, end, expression.owner in voided and any(voided[expression.owner][start:end]))
            for expression, start, end in found
        ]
        return sorted(hits, key=lambda hit: (hit.start, -hit.end))


def _spans(regex: str, data: bytes, offsets: list[int] | None) -> Iterator[Span]:
    for match in _compiled(regex).finditer(data):
        start, end = match.span()
        if end > start:
            yield (start, end) if offsets is None else (bisect_left(offsets, start), bisect_left(offsets, end))


def _inside_word(text: str, start: int, end: int) -> bool:
    """RE2's \\b knows only ASCII, so a phrase's edges are checked here."""

    def joined(at: int) -> bool:
        return 0 < at < len(text) and all(char.isalnum() and char < _FIRST_UNSPACED for char in text[at - 1 : at + 1])

    return joined(start) or joined(end)


def _regex(source: str, literal: bool) -> str:
    """Both kinds are written as people type; an apostrophe is optional because people leave it out."""
    if literal:
        return r"\s+".join(map(re.escape, fold(source).split())).replace("'", "'?")
    folded = source if source.isascii() else "".join(char if char.isascii() else fold(char) for char in source)
    return re.sub(r"(?<=[a-z])'(?=[a-z(])", "'?", folded)


@lru_cache(maxsize=8192)
def _compiled(regex: str) -> Any:
    return re2.compile(regex.encode(), _OPTIONS)
