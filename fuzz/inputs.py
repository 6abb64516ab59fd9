"""A fuzzer's bytes as text, and as the pieces in which a stream might bring them.

Regular expressions give a fuzzer no coverage to follow, so each byte above ASCII stands for a word that matters.
"""

import random
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import AnyStr

MARK = "zq"

PROSE = (
    *(MARK, f" {MARK} ", f"\n{MARK}\n", "\n", "\n\n", "\r\n", "  ", "    ", ". ", "? ", ", ", " — ", "…", "。", "！"),
    *("`", "``", "```", "\n```\n", "\n~~~\n", "$$", "\\(", "\\)", "> ", "- ", "\n- ", "\n1. ", "## ", "---", "**"),
    *("<think>", "</think>", "[THINK]", "[/THINK]", "https://a.example/b", "www.", "a@b.example", "[1]", "](", " | "),
    *('"', "“", "”", "«", "»", "‘", "’", "é", "İ", "\u0301", "\u00a0", "\u2028", "\u200b", "\ud83d", "好"),
    *("🎉", "🇳", "🏽", "\u200d", "\ufe0f", "\u20e3", "❤", "Dr.", "e.g.", "p.m.", "2.5 mg", "The", "x = 1", "f(x)"),
    *("The port is 5432.", "It works", ", but ", " and ", "If so, restart it.", "See your doctor.", "Dear Sam,"),
    *("Let me know if you need more.", "let me know if you need more", "Hope this helps!", "Great question"),
    *("Certainly!", "How are you feeling about it?", "As an AI, ", "Anything else?", "Sure, "),
)
WIRE = (
    *("data: ", "\n\n", "\r\n", "\r\n\r\n", "\ufeff", ": ping\n\n", "data: [DONE]\n\n", "null", "true", "[]", "{}"),
    *('data: {"choices":[{"delta":{"content":"', 'data: {"choices":[{"delta":{"tool_calls":[{', '"}}]}\n\n'),
    *("}]}}]}\n\n", 'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\n', '{"message":{"content":"'),
    *('"}}\n', '{"done":true}\n', '{"choices":[{', "}]}", '"delta":', '"message":', '"content":', '"index":'),
    *('"tool_calls":', '"function":', '"arguments":', '"annotations":', '"finish_reason":', '"error":', '"id":'),
    *("\\n", "\\ud83d", "🎉", "Done. ", "Anything else? ", "<think>", "</think>", "```"),
)


def spelled(data: bytes, words: Sequence[str] = PROSE) -> str:
    return "".join(chr(byte) if byte < 128 else words[(byte - 128) % len(words)] for byte in data)


def chunkings(whole: AnyStr) -> list[list[AnyStr]]:
    """One unit at a time, and pieces of random size that are the same on each run."""
    chance = random.Random(zlib.crc32(ascii(whole).encode()))
    points = sorted(chance.randrange(len(whole) + 1) for _ in range(1 + len(whole) // 16))
    return [[whole[a:b] for a, b in pairwise([0, *edges, None])] for edges in (range(len(whole)), points)]
