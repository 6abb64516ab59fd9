"""The form of text that phrases, patterns and word features see."""

import re
import unicodedata
import zlib

Span = tuple[int, int]

_SURROGATE = re.compile("[\ud800-\udfff]")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_UNSPACED = (
    (re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]"), 1.6),  # Han
    (re.compile("[\u3040-\u30ff\uff66-\uff9f]"), 3),  # kana
    (re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]"), 4.5),  # Thai, Lao, Tibetan, Myanmar, Khmer
)
_LOOKALIKES = {**dict.fromkeys("’‘ʼ´′", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑", "-"), "\u200b": " "}


class _Folding(dict[int, str]):
    def __missing__(self, point: int) -> str:
        char = chr(point)
        base = unicodedata.normalize("NFKD", char)
        if char in _LOOKALIKES:
            folded = _LOOKALIKES[char]
        elif 0xD800 <= point <= 0xDFFF:  # RE2 and the tokenizer throw on a lone surrogate
            folded = "\ufffd"
        elif base[0].isascii() and (char.isalnum() or char.isspace()) and all(map(unicodedata.combining, base[1:])):
            folded = base[0].lower()
        else:
            folded = char.lower()[0]
        self[point] = folded
        return folded


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case, straight quotes and no Latin accents. One character gives one, so offsets carry over."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def encodable(text: str) -> str:
    """The text with lone surrogates replaced, so that it can be written as UTF-8."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def words(folded: str) -> list[str]:
    return _WORD.findall(folded)


def length_in_words(text: str) -> float:
    """Scripts that are written without spaces count by the usual length of a word in them."""
    unspaced = 0.0
    for script, letters in () if text.isascii() else _UNSPACED:
        text, count = script.subn(" ", text)
        unspaced += count / letters
    return unspaced + sum(word[0].isalnum() or word[0] == "~" or any(map(str.isalnum, word)) for word in text.split())


def blank(text: str, spans: list[Span], filler: str = " ") -> str:
    """The text with the spans overwritten, at the same length."""
    parts, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            start = max(start, position)
            parts += [text[position:start], filler * (end - start)]
            position = end
    return "".join([*parts, text[position:]])


def fingerprint(text: str, length: int) -> str | None:
    """A short digest of a sentence's first `length` words, or None if it has fewer."""
    opening = words(fold(text))[:length]
    return f"{zlib.crc32(' '.join(opening).encode()):08x}" if len(opening) == length else None


def edges(text: str, length: int) -> set[str]:
    """Digests of a sentence's first words and of its last, so that a corrected typo leaves one of them standing."""
    found = [word.replace("'", "") for word in words(fold(text))]
    sides = (found[:length], found[-length:]) if found else ()
    return {short_digest(" ".join(side)) for side in sides}


def short_digest(text: str) -> str:
    """Of the words alone, in 16 bits: enough to know them again, and shared with countless other phrases."""
    return f"{zlib.crc32(' '.join(words(text)).encode()) & 0xFFFF:04x}"


def word_runs(folded: str, length: int) -> list[tuple[str, ...]]:
    found = words(folded)
    return [tuple(found[start : start + length]) for start in range(len(found) - length + 1)]
