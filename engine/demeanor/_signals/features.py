"""Word features: words, word pairs, stems and endings, each named by its CRC so that no text is kept."""

import re
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Hashes = NDArray[np.uint32]
Indices = NDArray[np.intp]

_TOKEN = re.compile(rb"[a-z0-9\x80-\xff]+|[?!]")
_STEM, _ENDING = 5, 3
_LONGEST_KEPT = 2000


def features(folded: str) -> Hashes:
    """Several detectors read each sentence."""
    return _of_a_sentence(folded) if len(folded) <= _LONGEST_KEPT else _features(folded)


def _features(folded: str) -> Hashes:
    tokens = _TOKEN.findall(folded.encode().replace(b"'", b""))
    long_words = [token for token in set(tokens) if len(token) >= _STEM]
    names = {
        *tokens,
        *map(b" ".join, pairwise([b"^", *tokens, b"$"])),
        *[token[:_STEM] + b"~" for token in long_words],
        *[b"~" + token[-_ENDING:] for token in long_words],
        b"#%d" % min(7, len(tokens).bit_length()),
    }
    return np.array(sorted(set(map(crc32, names))), dtype=np.uint32)


_of_a_sentence = lru_cache(maxsize=32)(_features)


def weighted(idf: Floats) -> Floats:
    """One text's feature values. The constant keeps a text with few known words from looking sure of them."""
    return idf / np.float32((float(idf @ idf) + 200) ** 0.5)


def unit(vectors: Floats) -> Floats:
    """One vector, or each row, at length 1. A vector of zeros stays as it is."""
    scaled: Floats = vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + np.float32(1e-12))
    return scaled
