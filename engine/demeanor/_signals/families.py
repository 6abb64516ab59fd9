"""Which examples each detector is fitted on, and a detector together with the examples that explain it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from zlib import crc32

from demeanor._lru import LRU
from demeanor._policy.compiled import Policy
from demeanor._signals.detector import Detector
from demeanor._signals.features import Floats
from demeanor._signals.fit import Example
from demeanor._signals.language import is_accented, language_of
from demeanor._text.fold import fold, words

Encode = Callable[[str], Floats]

# No row can have an empty key, so neither name can collide with an admin's.
STYLE = ""
BACKGROUND = ""

_MOST_BACKGROUND = 800
_NEAREST_SHOWN = 3


def training_sets(policy: Policy) -> dict[str, list[Example]]:
    """The examples of each signal family, and under STYLE those of reply sentences."""
    sets: dict[str, list[Example]] = {family: [] for family in policy.keyed("signal_family")}
    background = []
    for table in ("signal_example", "signal_counterexample"):
        for row in policy.rows[table]:
            signal = policy.signals[row["signal"]]
            if signal["family"]:
                sets[signal["family"]].append(Example(row["signal"], row["text"], table != "signal_example"))
            if signal["background"] and table == "signal_example" and not is_accented(row["text"]):
                background.append(row["text"])
    background = sorted(background, key=lambda text: crc32(text.encode()))[:_MOST_BACKGROUND]
    for family in policy.rows["signal_family"]:
        if family["gate"] and sets[family["key"]]:
            sets[family["key"]] += [Example(BACKGROUND, text) for text in background]
    sets[STYLE] = [Example(row["rule"], row["text"]) for row in policy.rows["style_example"]]
    return sets


def in_covered_language(example: Example, policy: Policy) -> bool:
    """The others are noise to an English encoder, and would make their own language look familiar."""
    if not is_accented(example.text):
        return True
    return language_of(words(fold(example.text)), policy, lambda _: 0.0, accented=True) in policy.covered_languages


def can_be_fitted(examples: list[Example]) -> bool:
    """One label alone would be certain of every text."""
    return len({each.label for each in examples if not each.counter}) > 1


def _plain(folded: str) -> str:
    return " ".join(folded.split()).rstrip(".")


@dataclass(frozen=True)
class Guess:
    scores: dict[str, float]
    nearest: tuple[tuple[Example, float], ...] = ()
    denied: tuple[str, float] | None = None  # a label that a close counterexample speaks against, and how strongly


@dataclass(frozen=True)
class Family:
    key: str  # names all that the detector was fitted on
    detector: Detector
    examples: list[Example]
    unfitted: list[Example]  # those in other languages, which still count for themselves
    remembered: LRU[dict[str, float]] = field(default_factory=LRU, repr=False, compare=False)  # for its callers' use

    @cached_property
    def _verbatim(self) -> dict[str, Example]:
        return {
            _plain(fold(each.text)): each
            for each in sorted(self.examples + self.unfitted, key=lambda each: each.counter)
        }

    def example_for(self, folded: str) -> Example | None:
        return self._verbatim.get(plain) if (plain := _plain(folded)) else None

    def guess(self, folded: str, vector: Floats | None, settings: Mapping[str, Any]) -> Guess:
        """The detector's scores, drawn toward the nearest example once it is closer than `recall_from`.

        One taught sentence barely moves a fit over thousands, but an admin expects it to count for itself.
        """
        logits, recall_from = self.detector.logits(folded), settings["recall_from"]
        if vector is None:
            scores = self.detector.by_words(logits)
            same = self.example_for(folded)
            nearest = [(same, 1.0)] if same else []
        else:
            scores, places, cosines = self.detector.by_meaning(logits, vector, settings["blend"])
            closest = zip(places[:_NEAREST_SHOWN].tolist(), cosines.tolist(), strict=False)
            nearest = [(self.examples[place], min(1.0, round(cosine, 3))) for place, cosine in closest]
            nearest.sort(key=lambda pair: (-pair[1], not pair[0].counter))
        if not nearest or nearest[0][1] <= recall_from:
            return Guess(scores, tuple(nearest))
        example, closeness = nearest[0][0], ((nearest[0][1] - recall_from) / (1 - recall_from)) ** 2
        if example.counter:
            scores[example.label] = scores.get(example.label, 0.0) * (1 - closeness)
            total = sum(scores.values()) or 1.0
            return Guess(
                {key: score / total for key, score in scores.items()}, tuple(nearest), (example.label, closeness)
            )
        drawn = {key: score * (1 - closeness) + closeness * (key == example.label) for key, score in scores.items()}
        return Guess(drawn, tuple(nearest))


@dataclass(frozen=True)
class Revision:
    """All that deciding and checking need: the compiled rows, their detectors, and the encoder if there is one."""

    policy: Policy
    families: dict[str, Family]
    encoder: str | None
    encode: Encode | None
    multilingual: "Revision | None" = None  # some of the same detectors, for turns in other languages
    layers: "Callable[[object, bool], Revision] | None" = field(default=None, repr=False, compare=False)

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.families.values()] + (self.multilingual.keys if self.multilingual else [])

    def in_profile(self, name: object, *, held: bool = False) -> "Revision":
        """The same revision under a profile, or under none. `held` is for a turn of danger or grief."""
        if self.layers is None or not (name or self.policy.profile):
            return self
        return self.layers(name, held)
