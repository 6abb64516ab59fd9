"""A fitted detector: how likely each label of a family is for a text, with the encoder's vector or without."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.features import Floats, Hashes, Indices, features, unit, weighted
from demeanor._signals.rounding import Bytes, highest, in_bytes, products

Names = NDArray[np.uint64]  # hashes of texts

KERNEL_SHARPNESS = np.float32(2)


@dataclass(frozen=True)
class Detector:
    """Two linear heads side by side: the first half of the columns uses words and vectors, the second words alone."""

    labels: NDArray[np.str_]
    vocabulary: Hashes  # sorted
    idf: Floats
    word_weights: Bytes
    word_scales: Floats
    bias: Floats
    origin: Floats  # the mean of the examples' vectors: what all texts share says nothing about one
    sources: Names  # of the examples
    vectors: Bytes  # theirs, with no columns without an encoder. Many fits share them, so they are stored apart.
    scales: Floats  # vector * scale - origin * shift is measured from the origin, and has length 1
    shifts: Floats
    targets: NDArray[np.bool_]  # for each example, which label it has
    landmarks: NDArray[np.int64]  # the examples on which the kernel features are centred
    kernel_weights: Floats

    @cached_property
    def names(self) -> list[str]:
        return [str(label) for label in self.labels]

    def logits(self, folded: str) -> Floats:
        found = self._known(features(folded))
        values = weighted(self.idf[found]) * self.word_scales[found]
        logits: Floats = values @ self.word_weights.take(found, axis=0).astype(np.float32) + self.bias
        return logits

    def by_words(self, logits: Floats) -> dict[str, float]:
        return self._probabilities(logits[len(self.labels) :])

    def by_meaning(
        self, logits: Floats, vector: Floats, blend: Mapping[str, Any]
    ) -> tuple[dict[str, float], Indices, Floats]:
        """The scores, then the nearest examples and their cosines. Both heads and those examples err on other texts."""
        all_cosines = self._cosines(unit(vector - self.origin))
        kernel = np.exp(KERNEL_SHARPNESS * (all_cosines.take(self.landmarks) - 1))
        joint, words = logits[: len(self.labels)] + kernel @ self.kernel_weights, logits[len(self.labels) :]
        nearest = highest(all_cosines, blend["neighbours"])
        cosines = all_cosines.take(nearest)
        weights = np.exp(blend["sharpness"] * cosines)
        votes = np.log(weights @ self.targets[nearest] / weights.sum() + blend["least_vote"])
        blended = blend["joint_share"] * joint + blend["words_share"] * words + blend["neighbours_share"] * votes
        return self._probabilities(blended), nearest, cosines

    def _cosines(self, vector: Floats) -> Floats:
        """With each example."""
        (rounded,), (scale,) = in_bytes(vector[None])
        cosines = products(self.vectors, rounded) * self.scales
        cosines -= self.shifts * (self.origin @ rounded.astype(np.float32))
        cosines *= scale
        return cosines

    def familiarity(self, words: Sequence[str]) -> float:
        """The share of the words that some example has."""
        hashes = np.array([crc32(word.replace("'", "").encode()) for word in words], dtype=np.uint32)
        return len(self._known(hashes)) / len(words)

    def _known(self, hashes: Hashes) -> Indices:
        places = self.vocabulary.searchsorted(hashes)
        known: Indices = places[self.vocabulary.take(places, mode="clip") == hashes]
        return known

    def _probabilities(self, logits: Floats) -> dict[str, float]:
        values = logits.tolist()  # there are so few that numpy's calls would cost more than the sums
        most = max(values)
        odds = [math.exp(each - most) for each in values]
        total = sum(odds)
        return {name: each / total for name, each in zip(self.names, odds, strict=True)}

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **{field.name: getattr(self, field.name) for field in fields(self) if field.name != "vectors"})
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, vectors_of: Callable[[Names], Bytes]) -> "Detector":
        with np.load(io.BytesIO(data)) as stored:
            return cls(**stored, vectors=vectors_of(stored["sources"]))
