"""Fit a detector: least squares on word features and a Nyström kernel over sentence vectors, then a temperature.

Time and memory are linear in the examples. Every choice that would be random is made by a hash of the example, so a
fit is repeatable and one more example barely disturbs the rest. The constants here are numerics, not policy.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.detector import KERNEL_SHARPNESS, Detector
from demeanor._signals.features import Floats, Indices, features, unit, weighted
from demeanor._signals.neighbours import packed
from demeanor._text.fold import fold

# Cached detectors are keyed by this. Raise it with any change to features or fitting.
FIT_VERSION = 4

_LANDMARKS = 1500
_LANDMARKS_PER_LABEL = 16
_BATCH = 64
_SMALLEST_LABEL = 160  # rarer labels are repeated up to this, so that ten examples can be heard among thousands
_MOST_REPEATS = 12
_HELD_OUT = 6  # one example in this many is kept back for the temperature
_EPOCHS = (5, 9)  # without the held-out examples, then with them
_WORD_RATE, _KERNEL_RATE, _BIAS_RATE = 0.25, 0.5, 0.008
_TEMPERATURES = np.geomspace(2, 30, 120, dtype=np.float32)


@dataclass(frozen=True)
class Example:
    label: str
    text: str
    counter: bool = False  # it is known only not to have the label


@dataclass(frozen=True)
class _Batch:
    members: Indices
    columns: Indices  # the vocabulary entries that the batch uses
    cells: Indices
    values: Floats

    def words(self) -> Floats:
        dense = np.zeros(len(self.members) * len(self.columns), np.float32)
        dense[self.cells] = self.values
        return dense.reshape(len(self.members), -1)


def fit(examples: Sequence[Example], vectors: Floats) -> Detector:
    """`vectors` has a row for each example, and no columns when there is no encoder."""
    labels = sorted({example.label for example in examples if not example.counter})
    targets = np.array(
        [[each.label == label and not each.counter for label in labels] for each in examples], np.float32
    )
    hashes = [crc32(example.text.encode()) for example in examples]
    found = [features(fold(example.text)) for example in examples]
    vocabulary, places, counts = np.unique(np.concatenate(found), return_inverse=True, return_counts=True)
    idf = np.log((len(examples) + 1) / counts).astype(np.float32)
    columns = np.split(places, np.cumsum([len(each) for each in found])[:-1])
    values = [weighted(idf[each]) for each in columns]

    origin = vectors.mean(axis=0)
    vectors = unit(vectors - origin)
    landmarks = _landmarks(examples, hashes) if vectors.size else np.zeros(0, np.int64)
    kernel = np.exp(KERNEL_SHARPNESS * (vectors @ vectors[landmarks].T - 1))
    whitening = np.linalg.inv(np.linalg.cholesky(kernel[landmarks] + np.eye(len(landmarks), dtype=np.float32) / 100)).T
    centre = kernel.mean(axis=0)
    model = _Model((kernel - centre) @ whitening, np.hstack([targets, targets]), len(vocabulary))

    sizes = Counter(example.label for example in examples)
    repeats = [min(_MOST_REPEATS, max(1, round(_SMALLEST_LABEL / sizes[example.label]))) for example in examples]
    batch_count = 2 ** max(3, round(math.log2(sum(repeats) / _BATCH)))
    buckets: dict[tuple[bool, int], list[int]] = {}
    for index, (number, times) in enumerate(zip(hashes, repeats, strict=True)):
        for copy in range(times):
            buckets.setdefault((number % _HELD_OUT == 0, (number // _HELD_OUT + copy * 7) % batch_count), []).append(
                index
            )
    batches = {key: _batch(buckets[key], columns, values) for key in sorted(buckets, key=lambda key: key[::-1])}

    model.train([batch for (held, _), batch in batches.items() if not held], _EPOCHS[0])
    temperatures = model.temperatures([batch for (held, _), batch in batches.items() if held] or list(batches.values()))
    model.train(list(batches.values()), _EPOCHS[1])

    kernel_weights = whitening @ model.kernel_weights
    model.bias[: len(labels)] -= centre @ kernel_weights
    return Detector(
        labels=np.array(labels),
        vocabulary=vocabulary,
        idf=idf,
        word_weights=(model.word_weights * temperatures).astype(np.float16),
        bias=model.bias * temperatures,
        origin=origin,
        vectors=packed(vectors),
        targets=targets.astype(np.bool_),
        landmarks=landmarks,
        kernel_weights=kernel_weights * temperatures[: len(labels)],
    )


def _landmarks(examples: Sequence[Example], hashes: list[int]) -> NDArray[np.int64]:
    order = sorted(range(len(examples)), key=hashes.__getitem__)
    taken: Counter[str] = Counter()
    chosen = []
    for rank, index in enumerate(order):
        taken[examples[index].label] += 1
        if rank < _LANDMARKS or taken[examples[index].label] <= _LANDMARKS_PER_LABEL:
            chosen.append(index)
    return np.array(chosen, np.int64)


def _batch(members: list[int], columns: list[Indices], values: list[Floats]) -> _Batch:
    used, places = np.unique(np.concatenate([columns[index] for index in members]), return_inverse=True)
    lines = np.repeat(np.arange(len(members)), [len(columns[index]) for index in members])
    return _Batch(np.array(members), used, lines * len(used) + places, np.concatenate([values[i] for i in members]))


class _Model:
    def __init__(self, kernel: Floats, targets: Floats, vocabulary_size: int) -> None:
        self._kernel, self._targets, self._half = kernel, targets, targets.shape[1] // 2
        self.word_weights = np.zeros((vocabulary_size, targets.shape[1]), np.float32)
        self.kernel_weights = np.zeros((kernel.shape[1], self._half), np.float32)
        self.bias = np.zeros(targets.shape[1], np.float32)

    def _scores(self, batch: _Batch, words: Floats, kernel: Floats) -> Floats:
        scores: Floats = words @ self.word_weights[batch.columns] + self.bias
        scores[:, : self._half] += kernel @ self.kernel_weights
        return scores

    def train(self, batches: list[_Batch], epochs: int) -> None:
        # Near-duplicates in one batch add up to too long a step, so the step shrinks with their overlap.
        kernels = (self._kernel[batch.members] for batch in batches)
        brakes = [max(1.0, _KERNEL_RATE * float(np.abs(each @ each.T).sum(axis=1).max()) / 2) for each in kernels]
        for step, batch in enumerate(batches * epochs):
            words, kernel = batch.words(), self._kernel[batch.members]
            error = self._scores(batch, words, kernel) - self._targets[batch.members]
            error *= np.float32((1 - step / (epochs * len(batches))) / brakes[step % len(batches)])
            self.word_weights[batch.columns] -= _WORD_RATE * (words.T @ error)
            self.kernel_weights -= _KERNEL_RATE * (kernel.T @ error[:, : self._half])
            self.bias -= _BIAS_RATE * error.sum(axis=0)

    def temperatures(self, batches: list[_Batch]) -> Floats:
        """For each head, the scale at which its scores best predict the labels of unseen examples."""
        scores = np.vstack([self._scores(batch, batch.words(), self._kernel[batch.members]) for batch in batches])
        truth = np.vstack([self._targets[batch.members, : self._half] for batch in batches])
        best = []
        for head in np.hsplit(scores, 2):
            centred = head - head.max(axis=1, keepdims=True)
            losses = [
                truth.sum(axis=1) @ np.log(np.exp(scale * centred).sum(axis=1)) - scale * (centred * truth).sum()
                for scale in _TEMPERATURES
            ]
            best.append(_TEMPERATURES[np.argmin(losses)])
        return np.repeat(np.array(best, np.float32), self._half)
