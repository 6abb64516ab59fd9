"""Which parts of a server are degraded now, and how many turns have had to do without something."""

import os
import time
from collections import Counter

from demeanor._errors import UpstreamError
from demeanor._policy.templates import FAILED
from demeanor._runtime.revisions import Revisions
from demeanor._server.metrics import Metrics
from demeanor._signals.families import Revision
from demeanor._turn.turn import Turn

_SLOW_WRITE_SECONDS = 2
_LOSS_SHOWN_SECONDS = 5  # an idle server has no later write to show that all is well


class Writes:
    """How one kind of background write is going."""

    def __init__(self) -> None:
        self.waiting_since: float | None = None
        self._loss: tuple[float, str] | None = None

    def stored(self) -> None:
        self._loss = None

    def lost(self, cause: object) -> None:
        self._loss = time.monotonic(), str(cause)

    @property
    def trouble(self) -> str | None:
        now, loss, since = time.monotonic(), self._loss, self.waiting_since
        if loss and now - loss[0] < _LOSS_SHOWN_SECONDS:
            return f"rows are being dropped: {loss[1]}"
        if since is not None and now - since > _SLOW_WRITE_SECONDS:
            return f"a write has been waiting for {now - since:.0f} s"
        return None


class Health:
    """Turns are counted, and the state is read, on the event loop. Neither asks the database."""

    def __init__(self, revisions: Revisions, metrics: Metrics) -> None:
        self.telemetry, self.learning = Writes(), Writes()
        self.fallbacks = Counter[str]()
        self._revisions, self._metrics = revisions, metrics
        self._revision = ""
        self._failed_templates: set[str] = set()
        self._missing_encoder: str | None = None

    def decided(self, turn: Turn) -> None:
        self._serving()
        live = self._revisions
        if live.storage_error:
            self._count("database")
        if live.problems and not live.pinned:
            self._count("policy")
        if self._missing_encoder:
            self._count("encoder")

    def ended(self, turn: Turn) -> None:
        """A template can fail as late as the rewrite."""
        if failed := [each for each in turn.contract.reasons if each.startswith(FAILED)]:
            self._count("templates")
            if turn.contract.revision == self._serving().policy.revision:
                self._failed_templates.update(each.removeprefix(FAILED) for each in failed)
        if turn.fault and turn.fault != UpstreamError.__name__:
            self._count("fault")

    def degraded(self, unreachable: str | None) -> dict[str, str]:
        """Each part, with the cause. `unreachable` is what the last try at the model server met."""
        self._serving()
        live, failed = self._revisions, ", ".join(sorted(self._failed_templates))
        causes = {
            "database": live.storage_error or live.store.db.impairment,
            "policy": live.problems and f"an edit was rejected: {live.problems[0]}",
            "encoder": self._missing_encoder,
            "templates": failed and f"these failed in a turn: {failed}",
            "telemetry": self.telemetry.trouble,
            "learning": self.learning.trouble,
            "model_server": unreachable,
        }
        for part, cause in causes.items():
            self._metrics.degraded.labels(part).set(bool(cause))
        return {part: cause for part, cause in causes.items() if cause}

    def _serving(self) -> Revision:
        """A new revision starts with a clean slate."""
        revision = self._revisions.current()
        if revision.policy.revision != self._revision:
            self._revision, self._failed_templates = revision.policy.revision, set()
            self._missing_encoder = _missing_encoder(revision)
        return revision

    def _count(self, cause: str) -> None:
        self.fallbacks[cause] += 1
        self._metrics.fallbacks.labels(cause).inc()


def _missing_encoder(revision: Revision) -> str | None:
    """One that is turned off is not missing."""
    reading = revision.policy.reading
    name, other = os.environ.get("DEMEANOR_ENCODER") or reading["encoder"]["name"], reading["other_languages"]
    if revision.encoder is None and name.lower() not in ("", "none"):
        return f"{name} could not be loaded, so turns are read by their words alone"
    if other["enabled"] and revision.multilingual is None:
        return f"{other['encoder']['name']} could not be loaded, so only English is read"
    return None
