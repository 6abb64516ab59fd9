"""A revision under each of its profiles, made when first asked for. What a profile leaves alone is shared."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from demeanor._files.built_in import with_built_in
from demeanor._policy.compiled import Policy
from demeanor._policy.profiles import in_profile, require
from demeanor._policy.rows import Rows
from demeanor._signals.families import Revision

_FITTED_FROM = (
    "signal", "signal_family", "signal_example", "signal_counterexample", "style_example", "language", "language_word",
)  # fmt: skip


class Layers:
    def __init__(self, default: Revision, fit: Callable[[Policy], Revision]) -> None:
        self._default, self._fit = default, fit
        self._made: dict[tuple[str, bool], Revision] = {}
        self._lock = threading.RLock()

    @cached_property
    def _rows(self) -> Rows:
        return with_built_in(self._default.policy.rows)

    def revision(self, asked: object, held: bool) -> Revision:
        """What is kept here does not point back, so an old revision is freed without waiting for the collector."""
        return replace(self._kept(asked, held), layers=self.revision)

    def _kept(self, asked: object, held: bool) -> Revision:
        if not asked or not (name := require(self._rows, asked)):
            return self._default
        if (name, held) not in self._made:
            with self._lock:
                if (name, held) not in self._made:
                    self._made[name, held] = self._make(name, held)
        return self._made[name, held]

    def _make(self, name: str, held: bool) -> Revision:
        default, rows = self._default, in_profile(self._rows, name, held=held)
        if held and rows == in_profile(self._rows, name):
            return self._kept(name, False)
        policy = Policy(replace(default.policy.snapshot, rows=rows), default.policy, name)
        families = [each.reading["other_languages"]["families"] for each in (policy, default.policy)]
        if not policy.shares(default.policy, *_FITTED_FROM) or families[0] != families[1]:
            return self._fit(policy)
        multilingual = default.multilingual and replace(default.multilingual, policy=policy)
        return replace(default, policy=policy, multilingual=multilingual)
