"""The examples that are nearest to a text.

Comparing a vector with every example's reads so much memory that it takes half as long as the encoder. So the signs of
the vectors, at one bit each, pick a shortlist, and only those are compared in full. The shortlist has more than 99 in
100 of the true nearest, and always an example that equals the text.
"""

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.features import Floats, Indices

Packed = NDArray[np.int16]

_SCALE = np.iinfo(np.int16).max
_SHORTEST_LIST, _EXAMPLES_PER_PLACE = 384, 32


def packed(vectors: Floats) -> Packed:
    """Unit vectors at half the size. Unlike float16, they convert back at the speed of a copy."""
    return np.rint(np.clip(vectors, -1, 1) * _SCALE).astype(np.int16)


def unpacked(vectors: Packed) -> Floats:
    return vectors * np.float32(1 / _SCALE)


class Neighbours:
    def __init__(self, vectors: Packed) -> None:
        self._vectors = vectors
        self._signs = np.ascontiguousarray(_signs(vectors).T)
        self._listed = min(len(vectors), max(_SHORTEST_LIST, len(vectors) // _EXAMPLES_PER_PLACE))

    def nearest(self, vector: Floats, count: int) -> tuple[Indices, Floats]:
        """Their places and their cosines with a unit vector, nearest first."""
        distances = np.bitwise_count(self._signs ^ _signs(vector)[:, None]).sum(axis=0, dtype=np.uint16)
        # A threshold, since which of several equals argpartition takes depends on the processor.
        listed = np.flatnonzero(distances <= np.partition(distances, self._listed - 1)[self._listed - 1])
        cosines = self._vectors.take(listed, axis=0).astype(np.float32) @ vector / _SCALE
        order = np.argsort(-cosines, kind="stable")[:count]
        return listed[order], cosines[order]


def _signs(vectors: Floats | Packed) -> NDArray[np.uint64]:
    bits = np.packbits(vectors > 0, axis=-1)
    if spare := -bits.shape[-1] % 8:
        bits = np.concatenate([bits, np.zeros((*bits.shape[:-1], spare), np.uint8)], axis=-1)
    return bits.view(np.uint64)
