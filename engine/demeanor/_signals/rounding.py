"""Vectors at one byte a number. Comparing a text with every example is bound by memory, so that makes it quick."""

import numpy as np
import simsimd
from numpy.typing import NDArray

from demeanor._signals.features import Floats, Indices

Bytes = NDArray[np.int8]

_LARGEST = np.float32(np.iinfo(np.int8).max)


def in_bytes(rows: Floats) -> tuple[Bytes, Floats]:
    """Each row rounded, and the factor that restores it."""
    scales = np.abs(rows).max(axis=1, initial=np.float32(1e-12)) / _LARGEST
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def products(rows: Bytes, vector: Bytes) -> Floats:
    """numpy would widen every row first."""
    return np.asarray(simsimd.cdist(vector[None], rows, metric="dot", out_dtype="float32")).reshape(-1)


def highest(values: Floats, count: int) -> Indices:
    """Their places, highest first. Which of several equals argpartition would take depends on the processor."""
    last = max(0, len(values) - count)
    places = (values >= np.partition(values, last)[last]).nonzero()[0]
    ranked: Indices = places[np.argsort(-values[places], kind="stable")[:count]]
    return ranked
