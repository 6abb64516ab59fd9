"""A fitted detector: how likely each label of a family is for a text, with the encoder's vector or without."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.features import Floats, Hashes, features, unit, weighted

KERNEL_SHARPNESS = np.float32(2)

_JOINT_SHARE, _WORDS_SHARE, _NEIGHBOUR_SHARE = 0.7, 0.2, 0.3
_NEIGHBOURS, _NEIGHBOUR_SHARPNESS = 20, 15
_LEAST_VOTE = 0.02  # so that a label that no neighbour has is unlikely, not impossible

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
    origin: Floats  # the mean of the examples' vectors: what all texts share says nothing about one
    vectors: Floats  # one for each example, measured from the origin; no columns without an encoder
    targets: NDArray[np.bool_]  # for each example, which label it has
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
        """Both heads and the nearest examples together: each errs on different texts."""
        kernel = np.exp(KERNEL_SHARPNESS * (similarities[self.landmarks] - 1))
        joint, words = logits[: len(self.labels)] + kernel @ self.kernel_weights, logits[len(self.labels) :]
        return self._probabilities(
            _JOINT_SHARE * joint + _WORDS_SHARE * words + _NEIGHBOUR_SHARE * self._by_neighbours(similarities)
        )

    def _by_neighbours(self, similarities: Floats) -> Floats:
        count = min(_NEIGHBOURS, len(similarities))
        nearest = np.argpartition(similarities, -count)[-count:]
        weights = np.exp(_NEIGHBOUR_SHARPNESS * similarities[nearest])
        logits: Floats = np.log(weights @ self.targets[nearest] / weights.sum() + _LEAST_VOTE)
        return logits

    def similarities(self, vector: Floats) -> Floats:
        """The cosine between a text and each example."""
        vector = unit(vector - self.origin)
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
