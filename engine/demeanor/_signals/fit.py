"""Fit a detector: least squares on word features and a Nyström kernel over sentence vectors, then a temperature.

Time and memory are linear in the examples. Every choice that would be random is made by a hash of the example, so a
fit is repeatable and one more example barely disturbs the rest. The constants here are numerics, not policy.
"""

import math
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from demeanor._signals.detector import KERNEL_SHARPNESS, Detector, Names
from demeanor._signals.features import Floats, Hashes, Indices, features, weighted
from demeanor._signals.rounding import Bytes, in_bytes
from demeanor._text.fold import fold

# Cached detectors are keyed by this. Raise it with any change to features or fitting, and run `make generate`.
FIT_VERSION = 6

_LANDMARKS = 1500
_LANDMARKS_PER_LABEL = 16
_BAND = 256
_BATCH = 64
_SMALLEST_LABEL = 160  # rarer labels are repeated up to this, so that ten examples can be heard among thousands
_MOST_REPEATS = 12
_HELD_OUT = 6  # one example in this many is kept back for the temperature
_EPOCHS = (5, 9)  # without the held-out examples, then with them
_WORD_RATE, _KERNEL_RATE, _BIAS_RATE = 0.25, 0.5, 0.008
_TEMPERATURES = np.geomspace(2, 30, 120, dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Example:
    label: str
    text: str
    counter: bool = False  # it is known only not to have the label


class _Batch:
    """Some examples' features and targets. Their words are kept sparse, over the vocabulary entries that they use."""

    def __init__(self, known: list[Indices], idf: Floats, kernels: Floats, members: list[int], targets: Floats) -> None:
        self._kernels, self._members, self.targets = kernels, np.array(members), np.hstack([targets, targets])
        kernel = self.kernel()
        self.overlap = float(np.abs(kernel @ kernel.T).sum(axis=1).max())
        self.columns, places = np.unique(np.concatenate(known), return_inverse=True)
        self._cells = np.repeat(np.arange(len(known)), [len(each) for each in known]) * len(self.columns) + places
        self._values = np.concatenate([weighted(idf[each]) for each in known])

    def kernel(self) -> Floats:
        """Copied at each use, since copies for all batches would double a fit's memory."""
        return self._kernels.take(self._members, axis=0)

    def words(self) -> Floats:
        dense = np.zeros(len(self.targets) * len(self.columns), np.float32)
        dense[self._cells] = self._values
        return dense.reshape(len(self.targets), -1)


def fit(examples: Sequence[Example], sources: Names, given: Bytes, *, wordless: bool = False) -> Detector:
    """`given` has a vector for each example, and no columns when there is no encoder.

    A `wordless` detector is for texts in another language than the examples, which share their meaning alone.
    """
    labels = sorted({example.label for example in examples if not example.counter})
    targets = np.array([None if each.counter else each.label for each in examples])[:, None] == np.array(labels)
    vectors = given.astype(np.float32)
    scales = _to_length_one(vectors)
    origin = vectors.mean(axis=0)
    vectors -= origin
    shifts = _to_length_one(vectors)
    landmarks = _landmarks(examples) if vectors.size else np.zeros(0, np.int64)
    with ThreadPoolExecutor(1) as beside:  # the kernel is all in BLAS, and the words all in Python
        whitened = beside.submit(_whitened_kernel, vectors, landmarks)
        vocabulary, idf, known = _words(["" if wordless else each.text for each in examples])
        kernel, centre, whitening = whitened.result()
    batches = [
        (held, _Batch([known[each] for each in members], idf, kernel, members, targets[members].astype(np.float32)))
        for held, members in _dealt(examples)
    ]
    everything = [batch for _, batch in batches]

    model = _Model(len(labels), len(vocabulary), len(landmarks))
    model.train([batch for held, batch in batches if not held], _EPOCHS[0])
    temperatures = model.temperatures([batch for held, batch in batches if held] or everything)
    model.train(everything, _EPOCHS[1])

    kernel_weights = whitening @ model.kernel_weights
    model.bias[: len(labels)] -= centre @ kernel_weights
    word_weights, word_scales = in_bytes(model.word_weights * temperatures)
    return Detector(
        labels=np.array(labels),
        vocabulary=vocabulary,
        idf=idf,
        word_weights=word_weights,
        word_scales=word_scales,
        bias=model.bias * temperatures,
        origin=origin,
        sources=sources,
        vectors=given,
        scales=scales * shifts,
        shifts=shifts,
        targets=targets,
        landmarks=landmarks,
        kernel_weights=kernel_weights * temperatures[: len(labels)],
    )


def _to_length_one(rows: Floats) -> Floats:
    """In place. Returns the factors."""
    factors: Floats = 1 / np.sqrt(np.einsum("ij,ij->i", rows, rows) + np.float32(1e-12))
    rows *= factors[:, None]
    return factors


def _hash(example: Example) -> int:
    return crc32(example.text.encode())


def _words(texts: Sequence[str]) -> tuple[Hashes, Floats, list[Indices]]:
    """The vocabulary, how rare each entry is, and each example's entries."""
    found = [features(fold(text)) for text in texts]
    vocabulary, places, counts = np.unique(np.concatenate(found), return_inverse=True, return_counts=True)
    idf = np.log((len(texts) + 1) / counts).astype(np.float32)
    return vocabulary, idf, np.split(places, np.cumsum([len(each) for each in found])[:-1])


def _whitened_kernel(vectors: Floats, landmarks: NDArray[np.int64]) -> tuple[Floats, Floats, Floats]:
    """Each example's kernel features, then the mean that was taken from them and the matrix that whitened them."""
    kernel = vectors @ vectors[landmarks].T
    kernel -= 1  # in place, since this is the largest array of a fit
    kernel *= KERNEL_SHARPNESS
    np.exp(kernel, out=kernel)
    whitening = np.linalg.inv(np.linalg.cholesky(kernel[landmarks] + np.eye(len(landmarks), dtype=np.float32) / 100)).T
    centre = kernel.mean(axis=0)
    kernel -= centre
    # The matrix is triangular, so a band of columns needs only those up to its end. From the right, that is in place.
    for start in reversed(range(0, len(landmarks), _BAND)):
        end = start + _BAND
        kernel[:, start:end] = kernel[:, :end] @ whitening[:end, start:end]
    return kernel, centre, whitening


def _dealt(examples: Sequence[Example]) -> list[tuple[bool, list[int]]]:
    """The examples dealt into batches, each with whether it is held out."""
    sizes = Counter(example.label for example in examples)
    repeats = [min(_MOST_REPEATS, max(1, round(_SMALLEST_LABEL / sizes[example.label]))) for example in examples]
    count = 2 ** max(3, round(math.log2(sum(repeats) / _BATCH)))
    batches: dict[tuple[int, bool], list[int]] = {}
    for index, (example, times) in enumerate(zip(examples, repeats, strict=True)):
        place, rest = divmod(_hash(example), _HELD_OUT)
        for copy in range(times):
            batches.setdefault(((place + copy * 7) % count, rest == 0), []).append(index)
    return [(held, members) for (_, held), members in sorted(batches.items())]


def _landmarks(examples: Sequence[Example]) -> NDArray[np.int64]:
    order = sorted(range(len(examples)), key=lambda index: _hash(examples[index]))
    taken: Counter[str] = Counter()
    chosen = []
    for rank, index in enumerate(order):
        taken[examples[index].label] += 1
        if rank < _LANDMARKS or taken[examples[index].label] <= _LANDMARKS_PER_LABEL:
            chosen.append(index)
    return np.array(chosen, np.int64)


class _Model:
    def __init__(self, labels: int, vocabulary: int, landmarks: int) -> None:
        self._half = labels
        self.word_weights = np.zeros((vocabulary, 2 * labels), np.float32)
        self.kernel_weights = np.zeros((landmarks, labels), np.float32)
        self.bias = np.zeros(2 * labels, np.float32)

    def _scores(self, words: Floats, word_weights: Floats, kernel: Floats) -> Floats:
        scores: Floats = words @ word_weights + self.bias
        scores[:, : self._half] += kernel @ self.kernel_weights
        return scores

    def train(self, batches: list[_Batch], epochs: int) -> None:
        # Near-duplicates in one batch add up to too long a step, so the step shrinks with their overlap.
        brakes = [max(1.0, _KERNEL_RATE * batch.overlap / 2) for batch in batches]
        for step, batch in enumerate(batches * epochs):
            words, kernel, word_weights = batch.words(), batch.kernel(), self.word_weights.take(batch.columns, axis=0)
            error = self._scores(words, word_weights, kernel) - batch.targets
            error *= np.float32((1 - step / (epochs * len(batches))) / brakes[step % len(batches)])
            word_weights -= words.T @ (_WORD_RATE * error)
            self.word_weights[batch.columns] = word_weights
            self.kernel_weights -= kernel.T @ (_KERNEL_RATE * error[:, : self._half])
            self.bias -= _BIAS_RATE * error.sum(axis=0)

    def temperatures(self, batches: list[_Batch]) -> Floats:
        """For each head, the scale at which its scores best predict the labels of unseen examples."""
        scores = np.vstack(
            [self._scores(each.words(), self.word_weights[each.columns], each.kernel()) for each in batches]
        )
        truth = np.vstack([batch.targets[:, : self._half] for batch in batches])
        best = []
        for head in np.hsplit(scores, 2):
            centred = head - head.max(axis=1, keepdims=True)
            losses = [
                truth.sum(axis=1) @ np.log(np.exp(scale * centred).sum(axis=1)) - scale * (centred * truth).sum()
                for scale in _TEMPERATURES
            ]
            best.append(_TEMPERATURES[np.argmin(losses)])
        return np.repeat(np.array(best, np.float32), self._half)
