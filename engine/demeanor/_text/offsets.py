"""Where a place in a text is once the text has been edited."""

import re
from bisect import bisect_right
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import accumulate

_TOKEN = re.compile(r"\w+ ?|\W")


def mover(before: str, after: str) -> Callable[[int], int]:
    """A place in what was cut goes to the cut. One past the end keeps its distance from it."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    old_at, new_at = [0, *accumulate(map(len, old))], [0, *accumulate(map(len, new))]
    spans = [
        (old_at[start], old_at[end], new_at[first], new_at[last])
        for _, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
    ]
    starts = [span[0] for span in spans]

    def moved(offset: int) -> int:
        if offset >= len(before) or offset < 0:
            return offset if offset < 0 else offset - len(before) + len(after)
        start, _, first, last = spans[bisect_right(starts, offset) - 1]
        return min(first + offset - start, last)

    return moved
