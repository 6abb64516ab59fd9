"""Many phrases and patterns, matched in linear time by RE2.

One pass finds the literal pieces that the patterns need, and only patterns that have theirs are tried. A single
automaton for all of them is several times slower, since it has to build new states for nearly every text.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from typing import Any

import re2

from demeanor._text.fold import Span, fold

_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False
_OPTIONS.never_capture = True

GROUP = re.compile(r"\\(\d)")  # in a replacement

# A filter's own memory is fixed, so a large policy is spread over several.
_BYTES_PER_FILTER = 32_000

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
        compiled = _compiled(_regex(pattern, literal=False).encode())
    except re2.error as error:
        reason = error.args[0]
        return f"is not valid RE2 ({reason.decode(errors='replace') if isinstance(reason, bytes) else reason})"
    return "matches every text" if compiled.search(b"") and compiled.search(b"\x01") else None


def groups_in(pattern: str) -> int:
    return int(_capturing(pattern).groups)


def expanded(hit: Hit, text: str, folded: str) -> str | None:
    """The hit's replacement, with a pattern's groups filled in as `text` spells them."""
    template: str | None = hit.expression.row["replacement"]
    if not template or hit.expression.literal or not GROUP.search(template):
        return template
    regex = _capturing(hit.expression.source)
    match = regex.match(folded, hit.start) or regex.search(folded[hit.start : hit.end].rjust(hit.end))
    if not match or max(map(int, GROUP.findall(template))) > regex.groups:
        return None
    return GROUP.sub(lambda group: text[slice(*match.span(int(group[1])))], template)


class Matcher:
    def __init__(self, expressions: Sequence[Expression]) -> None:
        self.expressions = expressions
        self.regexes = [_regex(each.source, each.literal).encode() for each in expressions]

    @cached_property
    def _filters(self) -> list[tuple[int, Any]]:
        """Each with the index of its first expression."""
        filters = []
        parts = [size // _BYTES_PER_FILTER for size in accumulate(map(len, self.regexes))]
        for _, indices in groupby(range(len(parts)), parts.__getitem__):
            members, each = list(indices), re2.Filter()
            for index in members:
                each.Add(self.regexes[index], _OPTIONS)
            each.Compile()
            filters.append((members[0], each))
        return filters

    def matching(self, data: bytes) -> list[int]:
        return [first + index for first, each in self._filters for index in each.Match(data) or ()]

    def find(self, folded: str) -> list[Hit]:
        """Every hit in folded text, by position."""
        matches = Matches(self, folded)
        return sorted((hit for owner in matches.owners for hit in matches.all(owner)), key=_position)


class Matches:
    """One text's hits by owner. One pass says who has any; finding where costs far more, and waits to be asked."""

    def __init__(self, matcher: Matcher, folded: str, shift: int = 0) -> None:
        self._matcher, self._folded, self._shift, self._data = matcher, folded, shift, folded.encode()
        self._found: dict[str, list[Hit]] = {}
        self.owners: dict[str, list[int]] = {}
        for index in matcher.matching(self._data):
            self.owners.setdefault(matcher.expressions[index].owner, []).append(index)

    def __contains__(self, owner: str) -> bool:
        if owner not in self.owners:
            return False
        expressions = [self._matcher.expressions[index] for index in self.owners[owner]]
        return not any(each.literal or each.exception for each in expressions) or bool(self.of(owner))

    def of(self, owner: str) -> list[Hit]:
        """The hits that no exception voids."""
        return [hit for hit in self.all(owner) if not hit.excepted] if owner in self.owners else []

    def excepted(self, owner: str) -> bool:
        voids = any(self._matcher.expressions[index].exception for index in self.owners.get(owner, ()))
        return voids and any(hit.excepted for hit in self.all(owner))

    def all(self, owner: str) -> list[Hit]:
        if owner not in self._found:
            self._found[owner] = sorted(self._locate(sorted(self.owners[owner])), key=_position)
        return self._found[owner]

    @cached_property
    def _offsets(self) -> list[int] | None:
        folded = self._folded
        return None if len(self._data) == len(folded) else [0, *accumulate(len(char.encode()) for char in folded)]

    def _locate(self, indices: list[int]) -> Iterator[Hit]:
        matched = [(self._matcher.expressions[index], self._matcher.regexes[index]) for index in indices]
        wanted = [pair for pair in matched if not pair[0].exception]
        voided = bytearray()
        for expression, regex in matched if wanted else ():
            if expression.exception:
                voided = voided or bytearray(len(self._folded))
                for start, end in _spans(regex, self._data, self._offsets):
                    voided[start:end] = b"\x01" * (end - start)
        for expression, regex in wanted:
            for start, end in _spans(regex, self._data, self._offsets):
                if not (expression.literal and _inside_word(self._folded, start, end)):
                    yield Hit(expression, start + self._shift, end + self._shift, any(voided[start:end]))


def _position(hit: Hit) -> Span:
    return hit.start, -hit.end


def _spans(regex: bytes, data: bytes, offsets: list[int] | None) -> Iterator[Span]:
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
def _compiled(regex: bytes) -> Any:
    return re2.compile(regex, _OPTIONS)


@lru_cache(maxsize=256)
def _capturing(pattern: str) -> Any:
    return re2.compile("(?i)" + _regex(pattern, literal=False))
