"""A database and its workers, opened in the background, so that the gateway neither waits for it nor falls with it."""

import asyncio
import atexit
import logging
import threading
import time
from dataclasses import dataclass
from functools import cache

from demeanor._errors import DemeanorError
from demeanor._runtime.compiler import Progress
from demeanor._server.metrics import Metrics
from demeanor._server.workers import Workers
from demeanor._services import Services

_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.05
_RETRY_SECONDS = 10

log = logging.getLogger("demeanor")


@dataclass(frozen=True)
class Backend:
    services: Services
    workers: Workers


class Opening:
    def __init__(self, database: str | None) -> None:
        self._backend: Backend | None = None
        self._awaited_until = time.monotonic() + _PATIENCE_SECONDS
        self._why_not = "it is still starting"
        threading.Thread(target=self._keep_trying, args=[database], name="demeanor-open", daemon=True).start()

    async def backend(self) -> Backend:
        """Only chats that come just after the start wait for it."""
        while not self._backend and time.monotonic() < self._awaited_until:
            await asyncio.sleep(_POLL_SECONDS)
        if not self._backend:
            raise DemeanorError(self._why_not)
        return self._backend

    def _keep_trying(self, database: str | None) -> None:
        while not self._backend:
            try:
                self._backend = _opened(database, self._compiling)
            except Exception as error:  # a database that is down now may be up later
                if self._why_not != cause_of(error):
                    log.warning("Demeanor could not start, and will keep trying: %s", cause_of(error))
                self._why_not, self._awaited_until = cause_of(error), 0
                time.sleep(_RETRY_SECONDS)

    def _compiling(self, label: str, done: int, total: int) -> None:
        self._why_not = "its policy is still compiling"


@cache
def opening(database: str | None) -> Opening:
    """Guardrails on one database share it, as do those that LiteLLM makes anew when their settings change."""
    return Opening(database)


def cause_of(error: Exception) -> str:
    """Another's error may quote the conversation, so only its kind is told."""
    return str(error) if isinstance(error, DemeanorError) else type(error).__name__


def _opened(database: str | None, progress: Progress) -> Backend:
    services = Services(database, None, progress, require_encoder=False)
    workers = Workers(services, Metrics())
    try:
        workers.start()
    except Exception:
        services.db.close()
        raise
    atexit.register(workers.stop)
    return Backend(services, workers)
