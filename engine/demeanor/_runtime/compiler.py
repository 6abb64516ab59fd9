"""Turn sound rows into a revision that can serve: load the encoder, and fit whatever is not cached."""

import ctypes
import gc
import logging
import os
import platform
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary
from zipfile import BadZipFile

from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Snapshot, digest, serialized
from demeanor._runtime.encoder import Encoder, load_encoder
from demeanor._runtime.encoder_files import EncoderMissingError, encoder_folder, made_folder
from demeanor._runtime.layers import Layers
from demeanor._runtime.shipped import shipped_detector
from demeanor._runtime.vectors import Vectors, names_of
from demeanor._signals.detector import Detector
from demeanor._signals.families import STYLE, Family, Revision, can_be_fitted, in_covered_language, training_sets
from demeanor._signals.fit import FIT_VERSION, Example, fit
from demeanor._store.caches import Caches

Progress = Callable[[str, int, int], None]  # what is under way, how much is done, and of how much

Made = TypeVar("Made")

_MOST_THREADS = 8
_PROGRESS_STEPS = 100
_WITHOUT_ENCODER = (
    "Going on with phrases, patterns and word features, which read turns less well. Run once with a network, or set"
    " DEMEANOR_ENCODER to a folder that has the model."
)
_WITHOUT_LANGUAGES = "Going on in English only. Run `demeanor policy languages on` with a network."

log = logging.getLogger("demeanor")


class Compiler:
    def __init__(self, caches: Caches, progress: Progress | None, *, require_encoder: bool) -> None:
        self._caches, self._require_encoder = caches, require_encoder
        self.progress: Progress = progress or (lambda label, done, total: None)
        self.threads = min(_MOST_THREADS, os.cpu_count() or 1)
        self._families = WeakValueDictionary[str, Family]()  # those that some revision still has, by key
        self.live: Revision | None = None  # its detectors stay in the database, however many drafts are fitted
        self._missing: set[str] = set()
        self._lock = threading.Lock()

    def compile(self, snapshot: Snapshot) -> Revision:
        with self._lock:
            shared = snapshot.sharing(self.live.policy.snapshot) if self.live else snapshot
            return Layers(self._detected(Policy(shared)), self._for_profile).revision(None, held=False)

    def _for_profile(self, policy: Policy) -> Revision:
        with self._lock:
            return self._detected(policy)

    def _detected(self, policy: Policy) -> Revision:
        sets, other = training_sets(policy), policy.reading["other_languages"]
        revision = self._revision(policy, sets, self.encoder(policy))
        load = partial(self.multilingual_encoder, policy)
        if other["enabled"] and (encoder := self._or_none(other["encoder"]["name"], load, _WITHOUT_LANGUAGES)):
            shared = {name: sets[name] for name in (*other["families"], STYLE) if name in sets}
            revision = replace(revision, multilingual=self._revision(policy, shared, encoder, wordless=True))
        return revision

    def _revision(
        self, policy: Policy, given: Mapping[str, list[Example]], encoder: Encoder | None, *, wordless: bool = False
    ) -> Revision:
        fitted: dict[str, list[Example]] = {name: [] for name in given}
        others: dict[str, list[Example]] = {name: [] for name in given}
        for name, examples in given.items():
            for each in examples:
                (fitted if wordless or in_covered_language(each, policy) else others)[name].append(each)
        sets = {name: examples for name, examples in fitted.items() if can_be_fitted(examples)}
        keys = {name: _key(examples, encoder, wordless) for name, examples in sets.items()}
        families, vectors = {}, Vectors(self._caches, encoder)
        for name, key in keys.items():
            if known := self._families.get(key):
                families[name] = known if known.unfitted == others[name] else replace(known, unfitted=others[name])
            elif stored := self._stored(key, vectors):
                families[name] = Family(key, stored, sets[name], others[name])
        if unfitted := {name: sets[name] for name in sets if name not in families}:
            live = self.live.keys if self.live else []
            for name, detector in self._fitted(unfitted, vectors, wordless).items():
                family = f"{name} {encoder.name if encoder else ''} {policy.profile}".removesuffix(" ")
                self._caches.put_detector(keys[name], family, detector.to_bytes(), live)
                families[name] = Family(keys[name], detector, sets[name], others[name])
            vectors.drop_copies()
            self._caches.tidy()
            _release_memory()
        self._families.update({keys[name]: family for name, family in families.items()})
        return Revision(policy, families, encoder.name if encoder else None, encoder.encode if encoder else None)

    def _stored(self, key: str, vectors: Vectors) -> Detector | None:
        """An entry that is absent or damaged is fitted again."""
        try:
            return Detector.from_bytes(shipped_detector(key) or self._caches.detector(key) or b"", vectors.of)
        except (EOFError, ValueError, TypeError, KeyError, BadZipFile):
            return None

    def encoder(self, policy: Policy) -> Encoder | None:
        settings = policy.reading["encoder"]
        name = os.environ.get("DEMEANOR_ENCODER") or settings["name"]
        if name.lower() in ("", "none"):
            if self._require_encoder:
                raise EncoderMissingError("the encoder is required, but its setting is `none`")
            return None

        def load() -> Encoder:
            folder = encoder_folder(name, partial(self.progress, "Fetching the encoder"))
            return load_encoder(name, folder, settings["tokens"], tuple(settings["layers"]))

        return self._or_none(name, load, _WITHOUT_ENCODER)

    def multilingual_encoder(self, policy: Policy) -> Encoder:
        settings = policy.reading["other_languages"]["encoder"]
        folder = made_folder(settings["name"], partial(self.progress, "Fetching the multilingual encoder"))
        return load_encoder(settings["name"], folder, settings["tokens"], tuple(settings["layers"]))

    def _or_none(self, name: str, load: Callable[[], Encoder], advice: str) -> Encoder | None:
        if name in self._missing:
            return None
        try:
            return load()
        except EncoderMissingError as error:
            if self._require_encoder:
                raise
            self._missing.add(name)
            log.warning("%s. %s", error, advice)
            return None

    def _fitted(self, sets: Mapping[str, Sequence[Example]], vectors: Vectors, wordless: bool) -> dict[str, Detector]:
        from threadpoolctl import threadpool_limits

        texts = {name: [each.text for each in examples] for name, examples in sets.items()}
        vectors.make([text for each in texts.values() for text in each], partial(self._each, "Encoding examples"))
        sources = {name: names_of(each) for name, each in texts.items()}
        given = {name: vectors.of(each) for name, each in sources.items()}

        def one(name: str) -> Detector:
            return fit(sets[name], sources[name], given[name], wordless=wordless)

        # A fit is thousands of small products. On a busy machine, BLAS threads that wait for each other take minutes.
        with threadpool_limits(1, "blas"):
            return dict(zip(sets, self._each("Fitting detectors", one, list(sets)), strict=True))

    def _each(self, label: str, work: Callable[[str], Made], items: Sequence[str]) -> list[Made]:
        """Work on several threads, with progress. An interrupt drops what has not begun."""
        pool, results = ThreadPoolExecutor(self.threads), []
        try:
            self.progress(label, 0, len(items))
            for done, result in enumerate(pool.map(work, items), 1):
                results.append(result)
                if done % max(1, len(items) // _PROGRESS_STEPS) == 0 or done == len(items):
                    self.progress(label, done, len(items))
        finally:
            pool.shutdown(cancel_futures=True)
        return results


def _release_memory() -> None:
    """glibc would keep the hundreds of megabytes that a fit has freed."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _key(examples: Sequence[Example], encoder: Encoder | None, wordless: bool) -> str:
    rows = [(each.label, each.text, each.counter) for each in examples]
    return digest(serialized([FIT_VERSION, encoder and encoder.identity, wordless, rows]))
