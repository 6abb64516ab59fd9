"""A server's threads, which keep the encoder, the compiler and the database off the event loop."""

import asyncio
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from demeanor._errors import DemeanorError
from demeanor._policy.lint import lint
from demeanor._server.metrics import Metrics
from demeanor._services import Services
from demeanor._store.database import Record
from demeanor._turn.request import Request
from demeanor._turn.turn import Turn

Result = TypeVar("Result")

_POLL_SECONDS = 0.2
_SWITCH_SECONDS = 0.0005
_MOST_THREADS = 4
_MOST_WAITING = 10_000
_LEARNING_WAIT_SECONDS = 0.5

log = logging.getLogger("demeanor")


class Workers:
    def __init__(self, services: Services, metrics: Metrics, on_turn: Callable[[Turn], None] | None = None) -> None:
        self._services, self._metrics, self._on_turn = services, metrics, on_turn
        self._compute = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1), "demeanor-compute")
        self._learner = ThreadPoolExecutor(1, "demeanor-learn")
        self._learning = threading.BoundedSemaphore(_MOST_WAITING)
        self._rows: deque[Record] = deque()
        self._writing = threading.Lock()
        self._dropping = False
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], daemon=True) for job in (self._follow, self.flush)
        ]

    def start(self) -> None:
        self._services.turns.begin(Request.of("hello"))
        self._services.revisions.followed_elsewhere = True
        self._services.revisions.compiler.threads = 1  # the other cores are for turns
        policy = self._services.revisions.policy()
        policy.style_matcher.find("")
        lint(policy.rows)  # fills the caches of patterns and templates, so that the first edit is as quick as the rest
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        self._compute.shutdown()
        self._learner.shutdown()
        self.flush()
        self._services.revisions.followed_elsewhere = False

    async def compute(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._compute, function, *arguments)

    async def learn(self, turn: Turn) -> None:
        """Normally it is stored before the model is asked. If the database is slow, chat goes on and it follows."""
        if not self._learning.acquire(blocking=False):
            self._metrics.unlearned.inc()
            return
        stored = asyncio.wrap_future(self._learner.submit(self._learn, turn))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(stored), _LEARNING_WAIT_SECONDS)

    def record(self, turn: Turn) -> None:
        self._metrics.count(turn)
        if self._on_turn:
            self._on_turn(turn)
        if len(self._rows) >= _MOST_WAITING:
            self._metrics.dropped.inc()
        elif row := turn.row():
            self._rows.append(row)

    def flush(self) -> None:
        with self._writing:
            rows = [self._rows.popleft() for _ in range(len(self._rows))]
            policy = self._services.revisions.policy()
            unwritten = len(rows)
            try:
                if rows:
                    self._services.recorder.write(rows)
                    unwritten, self._dropping = 0, False
                else:
                    self._services.telemetry.expire(policy)
            except DemeanorError as error:
                if rows and not self._dropping:
                    log.warning("telemetry is being dropped: %s", error)
                self._dropping |= bool(rows)
            finally:
                self._metrics.dropped.inc(unwritten)

    def _follow(self) -> None:
        """The encoder, RE2 and sockets each let go of the GIL, then wait a whole interval if a compile has taken it."""
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            self._services.revisions.refresh()
        finally:
            sys.setswitchinterval(usual)

    def _learn(self, turn: Turn) -> None:
        try:
            turn.learn()
        except DemeanorError as error:
            self._metrics.unlearned.inc()
            log.warning("a standing request was not stored: %s", error)
        finally:
            self._learning.release()

    def _repeat(self, job: Callable[[], object]) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            try:
                job()
            except Exception as error:  # the thread must outlive any fault, or the policy would stop following its rows
                log.warning(
                    "background work failed: %s", error if isinstance(error, DemeanorError) else type(error).__name__
                )
