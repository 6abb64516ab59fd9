"""A text as purge looks for it: as whole words, whatever their case, accents and spacing."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from demeanor._errors import InputError
from demeanor._text.fold import blank, fold

LONGEST = 20_000
_LETTER = "[^\\W_\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]"  # not of scripts that run words together
_ESCAPE = re.compile(r"\\[a-z]")
_AROUND = 80


@dataclass(frozen=True, order=True)
class Finding:
    table: str
    key: tuple[str, ...]  # of the row, or of whatever owns it
    text: str
    note: str  # what happens to it, or why it stays and what to do


class Search:
    def __init__(self, text: str) -> None:
        words = fold(text).split()
        if not words:
            raise InputError("give the text to erase")
        if len(text) > LONGEST:
            raise InputError(f"give at most {LONGEST:,} characters; a part of the text is enough")
        start = f"(?<!{_LETTER})" if re.match(_LETTER, words[0]) else ""
        end = f"(?!{_LETTER})" if re.match(_LETTER, words[-1][-1]) else ""
        self._pattern = re.compile(start + r"\s+".join(map(re.escape, words)) + end)
        self._longest = max(words, key=len)
        self.found: set[Finding] = set()
        self.kept: set[Finding] = set()

    def spans(self, text: str) -> list[tuple[int, int]]:
        """In a pattern, the `\\b` before a word is no part of it."""
        folded = fold(text)
        if self._longest not in folded:
            return []
        bare = blank(folded, [each.span() for each in _ESCAPE.finditer(folded)])
        return [each.span() for each in list(self._pattern.finditer(folded)) or self._pattern.finditer(bare)]

    def within(self, value: object, but: Collection[str] = ()) -> list[str]:
        """The strings of a JSON value that have the text, outside the fields named by `but`."""
        return [text for text in _texts(value, but) if self.spans(text)]

    def excerpt(self, text: str) -> str:
        start, end = self.spans(text)[0]
        low, high = max(0, start - _AROUND), end + _AROUND
        return "…" * (low > 0) + text[low:high] + "…" * (high < len(text))

    def redacted(self, value: Any) -> Any:
        """With a word in its place that is at home in a name, a pattern and a template alike."""
        if isinstance(value, dict):
            return {key: self.redacted(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.redacted(each) for each in value]
        for start, end in reversed(self.spans(value)) if isinstance(value, str) else ():
            value = f"{value[:start]}purged{value[end:]}"
        return value


def _texts(value: object, but: Collection[str]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([each for key, each in value.items() if key not in but], but)
    elif isinstance(value, list):
        for child in value:
            yield from _texts(child, but)
