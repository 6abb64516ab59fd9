"""A matcher for rows that differ a little from another's. It shares that one's automaton, which takes megabytes."""

from collections.abc import Sequence

from demeanor._text.matcher import Expression, Matcher


class LayeredMatcher(Matcher):
    def __init__(self, under: Matcher, expressions: Sequence[Expression]) -> None:
        """An expression is shared if it comes from the very same row."""
        rows, below = ({id(each.row) for each in side} for side in (expressions, under.expressions))
        self._under, self._own = under, Matcher([each for each in expressions if id(each.row) not in below])
        self._hidden = {index for index, each in enumerate(under.expressions) if id(each.row) not in rows}
        self.expressions = [*under.expressions, *self._own.expressions]
        self.regexes = under.regexes + self._own.regexes

    def matching(self, data: bytes) -> list[int]:
        shared = [index for index in self._under.matching(data) if index not in self._hidden]
        return shared + [len(self._under.expressions) + index for index in self._own.matching(data)]
