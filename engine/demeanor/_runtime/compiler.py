"""Turn sound rows into a revision that can serve: load the encoder, and fit whatever is not cached."""

import logging
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary
from zipfile import BadZipFile

import numpy as np

from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Snapshot, digest, serialized
from demeanor._runtime.encoder import Encoder, load_encoder
from demeanor._runtime.encoder_files import EncoderMissingError, encoder_folder, made_folder
from demeanor._runtime.layers import Layers
from demeanor._signals.detector import Detector
from demeanor._signals.families import STYLE, Family, Revision, can_be_fitted, in_covered_language, training_sets
from demeanor._signals.features import Floats
from demeanor._signals.fit import FIT_VERSION, Example, fit
from demeanor._store.caches import Caches
from demeanor._text.fold import fold

Progress = Callable[[str, int, int], None]  # what is under way, how much is done, and of how much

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
        self._missing: set[str] = set()
        self._lock = threading.Lock()

    def compile(self, snapshot: Snapshot) -> Revision:
        with self._lock:
            return Layers(self._detected(Policy(snapshot)), self._for_profile).default

    def _for_profile(self, policy: Policy) -> Revision:
        with self._lock:
            return self._detected(policy)

    def _detected(self, policy: Policy) -> Revision:
        sets, other = training_sets(policy), policy.reading["other_languages"]
        revision = self._revision(policy, sets, self._encoder(policy))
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
        families = {}
        for name, key in keys.items():
            if known := self._families.get(key):
                families[name] = known if known.unfitted == others[name] else replace(known, unfitted=others[name])
            elif stored := self._stored(key):
                families[name] = Family(stored, sets[name], others[name])
        if unfitted := {name: sets[name] for name in sets if name not in families}:
            for name, body in self._fitted(unfitted, encoder, wordless).items():
                family = f"{name} {encoder.name if encoder else ''} {policy.profile}".removesuffix(" ")
                self._caches.put_detector(keys[name], family, body)
                families[name] = Family(Detector.from_bytes(body), sets[name], others[name])
        self._families.update({keys[name]: family for name, family in families.items()})
        return Revision(policy, families, encoder.name if encoder else None, encoder.encode if encoder else None)

    def _stored(self, key: str) -> Detector | None:
        """An entry that is absent or damaged is fitted again."""
        try:
            return Detector.from_bytes(self._caches.detector(key) or b"")
        except (EOFError, ValueError, TypeError, KeyError, BadZipFile):
            return None

    def _encoder(self, policy: Policy) -> Encoder | None:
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

    def _vectors(self, texts: Sequence[str], encoder: Encoder | None) -> dict[str, Floats]:
        if encoder is None:
            return dict.fromkeys(texts, np.zeros(0, np.float32))
        hashes = {text: digest(text.encode()) for text in texts}
        cached = self._caches.vectors(encoder.identity, list(hashes.values()))
        if new := [text for text, key in hashes.items() if key not in cached]:

            def encode(text: str) -> bytes:
                return encoder.encode(" ".join(fold(text).split())).astype(np.float16).tobytes()

            made = dict(zip((hashes[text] for text in new), self._each("Encoding examples", encode, new), strict=True))
            self._caches.put_vectors(encoder.identity, made)
            cached |= made
        return {text: np.frombuffer(cached[key], np.float16).astype(np.float32) for text, key in hashes.items()}

    def _fitted(
        self, sets: Mapping[str, Sequence[Example]], encoder: Encoder | None, wordless: bool
    ) -> dict[str, bytes]:
        from threadpoolctl import threadpool_limits

        vectors = self._vectors([each.text for examples in sets.values() for each in examples], encoder)

        def one(name: str) -> bytes:
            rows = np.array([vectors[each.text] for each in sets[name]], np.float32)
            return fit(sets[name], rows, wordless=wordless).to_bytes()

        # A fit is thousands of small products. On a busy machine, BLAS threads that wait for each other take minutes.
        with threadpool_limits(1, "blas"):
            return dict(zip(sets, self._each("Fitting detectors", one, list(sets)), strict=True))

    def _each(self, label: str, work: Callable[[str], bytes], items: Sequence[str]) -> list[bytes]:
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


def _key(examples: Sequence[Example], encoder: Encoder | None, wordless: bool) -> str:
    rows = [(each.label, each.text, each.counter) for each in examples]
    return digest(serialized([FIT_VERSION, encoder and encoder.identity, wordless, rows]))
