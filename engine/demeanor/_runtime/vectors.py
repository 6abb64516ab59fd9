"""One encoder's vectors of examples: those that came with the package, and the rest from the database."""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from demeanor._policy.rows import digest
from demeanor._runtime.encoder import Encoder
from demeanor._runtime.shipped import shipped_vectors
from demeanor._signals.detector import Names
from demeanor._signals.rounding import Bytes, in_bytes
from demeanor._store.caches import Caches
from demeanor._text.fold import fold

Each = Callable[[Callable[[str], bytes], Sequence[str]], list[bytes]]  # does some work on each text


def names_of(texts: Sequence[str]) -> Names:
    return np.array([int(digest(text.encode()), 16) for text in texts], np.uint64)


class Vectors:
    def __init__(self, caches: Caches, encoder: Encoder | None) -> None:
        self._caches, self._encoder = caches, encoder
        self._shipped = shipped_vectors(encoder.identity) if encoder else None
        self._known: dict[str, bytes] = {}  # also those that a read-only database could not take

    def of(self, names: Names) -> Bytes:
        """Raises KeyError if one is nowhere."""
        if self._encoder is None:
            return np.zeros((len(names), 0), np.int8)
        places, others = self._in_package(names)
        if self._shipped and not others.any():
            return np.asarray(self._shipped[1].take(places, axis=0))
        keys = self._fetch(names[others], self._encoder)
        halves = np.frombuffer(b"".join(self._known[key] for key in keys), np.float16)
        own, _ = in_bytes(halves.reshape(len(keys), -1).astype(np.float32))
        if not self._shipped:
            return own
        vectors = np.asarray(self._shipped[1].take(places, axis=0))
        vectors[others] = own
        return vectors

    def make(self, texts: Sequence[str], each: Each) -> None:
        """Encode those that have no vector yet."""
        if (encoder := self._encoder) is None:
            return
        names = names_of(texts)
        _, others = self._in_package(names)
        by_key = dict(zip(self._fetch(names[others], encoder), compress(texts, others), strict=True))
        if new := {key: text for key, text in by_key.items() if key not in self._known}:

            def encode(text: str) -> bytes:
                return encoder.encode(" ".join(fold(text).split())).astype(np.float16).tobytes()

            made = dict(zip(new, each(encode, list(new.values())), strict=True))
            self._caches.put_vectors(encoder.identity, made)
            self._known |= made

    def drop_copies(self) -> None:
        """An older release stored the default examples' vectors in the database."""
        if self._encoder and self._shipped:
            keys = self._caches.vector_hashes(self._encoder.identity)
            _, others = self._in_package(np.array([int(key, 16) for key in keys], np.uint64))
            self._caches.drop_vectors(self._encoder.identity, [*compress(keys, ~others)])

    def _in_package(self, names: Names) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Each one's place there, and which are not there."""
        if not self._shipped:
            return np.zeros(len(names), np.intp), np.ones(len(names), np.bool_)
        places = self._shipped[0].searchsorted(names).clip(max=len(self._shipped[0]) - 1)
        return places, self._shipped[0][places] != names

    def _fetch(self, names: Names, encoder: Encoder) -> list[str]:
        keys = [f"{name:016x}" for name in names.tolist()]
        self._known |= self._caches.vectors(encoder.identity, [key for key in keys if key not in self._known])
        return keys
