"""The parts of a turn that are material to work on, not the user's own state: code, and what a frame introduces."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from demeanor._text.fold import Span

_CODE = re.compile(r"(`{3,}|~{3,}).*?(?:\1|\Z)|`[^`\n]+`", re.S)
_QUOTATION = re.compile(r"\"[^\"]+\"|(?<!\w)'[^\W\d](?:[^'\n]|(?<=\w)'(?=\w))*'(?!\w)|^>.*", re.M)
_INTRODUCED = re.compile(r":\s+(\S.*?)(?=\n[ \t\r]*\n|\Z)", re.S)
_AFTER_COLON = re.compile(r":\s+(?=(\S[^\n]{0,400}))")
_MOST_FRAMES = 8


@dataclass(frozen=True)
class Material:
    pasted: list[Span]  # code and quoted text, which detectors do not read
    described: list[Span]  # the rest of a sentence that asks for fiction, which they read only with its frame

    def mask(self, length: int) -> bytearray:
        marks = bytearray(length)
        for start, end in (*self.pasted, *self.described):
            marks[start:end] = b"\x01" * (end - start)
        return marks


def find_material(folded: str, frames: Iterable[Span], sentences: list[Span]) -> Material:
    pasted = [match.span() for match in _CODE.finditer(folded)] if "`" in folded or "~~~" in folded else []
    described = []
    frames = list(frames)[:_MOST_FRAMES]
    quoted = quotations(folded) if frames else []
    for start, end in frames:
        if any(low <= start < high for low, high in (*pasted, *quoted)):
            continue
        sentence_end = sentences[bisect_right(sentences, (start, len(folded))) - 1][1]
        colon = folded.find(":", end - 1, sentence_end)
        introduced = _INTRODUCED.match(folded, colon) if colon >= 0 else None
        if introduced and not any(low == introduced.start(1) for low, _ in quoted):
            pasted.append(introduced.span(1))
        elif not quoted:
            described.append((end, max(end, sentence_end)))
        pasted += quoted
    return Material(pasted, described)


def quotations(folded: str) -> list[Span]:
    return [match.span() for match in _QUOTATION.finditer(folded)]


def supplied(folded: str) -> list[Span]:
    """Wording that a text hands over: what it quotes, and what follows a colon."""
    return quotations(folded) + [match.span(1) for match in _AFTER_COLON.finditer(folded)]
