"""A fitted detector: how likely each label of a family is for a text, with the encoder's vector or without."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.features import Floats, Hashes, features, weighted

KERNEL_SHARPNESS = np.float32(2)

# Products of this many rows stay on one thread in OpenBLAS, whose idle threads would spin against the encoder's.
_BLOCK = 1024


@dataclass(frozen=True)
class Detector:
    """Two linear heads side by side: the first half of the columns uses words and vectors, the second words alone."""

    labels: NDArray[np.str_]
    vocabulary: Hashes  # sorted
    idf: Floats
    word_weights: Floats
    bias: Floats
    vectors: Floats  # one for each example; no columns without an encoder
    landmarks: NDArray[np.int64]  # the examples on which the kernel features are centred
    kernel_weights: Floats

    @cached_property
    def names(self) -> list[str]:
        return [str(label) for label in self.labels]

    def logits(self, folded: str) -> Floats:
        found = self._known(features(folded))
        logits: Floats = weighted(self.idf[found]) @ self.word_weights[found].astype(np.float32) + self.bias
        return logits

    def by_words(self, logits: Floats) -> dict[str, float]:
        return self._probabilities(logits[len(self.labels) :])

    def by_meaning(self, logits: Floats, similarities: Floats) -> dict[str, float]:
        kernel = np.exp(KERNEL_SHARPNESS * (similarities[self.landmarks] - 1))
        return self._probabilities(logits[: len(self.labels)] + kernel @ self.kernel_weights)

    def similarities(self, vector: Floats) -> Floats:
        """The cosine between a text and each example."""
        blocks = range(0, len(self.vectors), _BLOCK)
        return np.concatenate([self.vectors[start : start + _BLOCK] @ vector for start in blocks])

    def familiarity(self, words: Sequence[str]) -> float:
        """The share of the words that some example has."""
        hashes = np.array([crc32(word.replace("'", "").encode()) for word in words], dtype=np.uint32)
        return len(self._known(hashes)) / len(words)

    def _known(self, hashes: Hashes) -> NDArray[np.intp]:
        places = self.vocabulary.searchsorted(hashes)
        known: NDArray[np.intp] = places[self.vocabulary.take(places, mode="clip") == hashes]
        return known

    def _probabilities(self, logits: Floats) -> dict[str, float]:
        odds = np.exp(logits - logits.max())
        return dict(zip(self.names, (odds / odds.sum()).tolist(), strict=True))

    def to_bytes(self) -> bytes:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        buffer = io.BytesIO()
        np.savez(buffer, **{**arrays, "vectors": self.vectors.astype(np.float16)})
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Detector":
        with np.load(io.BytesIO(data)) as stored:
            arrays = dict(stored)
        return cls(**{**arrays, "vectors": arrays["vectors"].astype(np.float32)})
