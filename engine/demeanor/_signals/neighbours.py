"""The examples that are nearest to a text.

Comparing a vector with every example's reads so much memory that it takes half as long as the encoder. So the signs of
the vectors, at one bit each, pick a shortlist, and only those are compared in full. The shortlist has more than 99 in
100 of the true nearest, and always an example that equals the text.
"""

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.features import Floats, Indices

Bytes = NDArray[np.int8]
Signs = NDArray[np.uint64]

_LARGEST = np.iinfo(np.int8).max
_SHORTEST_LIST, _EXAMPLES_PER_PLACE = 384, 32


def in_bytes(rows: Floats) -> tuple[Bytes, Floats]:
    """Each row at a quarter of the size, and the factor that restores it."""
    scales = np.abs(rows).max(axis=1, initial=np.float32(1e-12)) / np.float32(_LARGEST)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def signs_of(vectors: Floats) -> Signs:
    bits = np.packbits(vectors > 0, axis=-1)
    if spare := -bits.shape[-1] % 8:
        bits = np.concatenate([bits, np.zeros((*bits.shape[:-1], spare), np.uint8)], axis=-1)
    return bits.view(np.uint64)


def shortlist(signs: Signs, vector: Floats) -> Indices:
    """`signs` has a column for each example."""
    total = signs.shape[1]
    last = min(total, max(_SHORTEST_LIST, total // _EXAMPLES_PER_PLACE)) - 1
    distances = np.bitwise_count(signs ^ signs_of(vector)[:, None]).sum(axis=0, dtype=np.uint16)
    # A threshold, since which of several equals argpartition takes depends on the processor.
    return np.flatnonzero(distances <= np.partition(distances, last)[last])
