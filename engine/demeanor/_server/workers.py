"""A server's threads, which keep the encoder, the compiler and the database off the event loop."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, TypeVar

from demeanor._errors import DemeanorError
from demeanor._policy.lint import lint
from demeanor._server.health import Health
from demeanor._server.metrics import Metrics
from demeanor._services import Services
from demeanor._store.database import Record
from demeanor._turn.request import Request
from demeanor._turn.turn import Turn

Result = TypeVar("Result")

LARGE = 20_000  # characters or bytes

_POLL_SECONDS = 0.2
_SWITCH_SECONDS = 0.0005
_MOST_THREADS = 4
_MOST_WAITING = 10_000
_LEARNING_WAIT_SECONDS = 0.4
_LAST_WAIT_SECONDS = 5
_TINY, _HUGE = 4000, 400_000

log = logging.getLogger("demeanor")


class Workers:
    def __init__(self, services: Services, metrics: Metrics, on_turn: Callable[[Turn], None] | None = None) -> None:
        self._services, self._metrics, self._on_turn = services, metrics, on_turn
        self.health = Health(services.revisions, metrics)
        # Work waits only behind work of its own size.
        self._small = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1), "demeanor-compute")
        self._large = ThreadPoolExecutor(2, "demeanor-large")
        self._huge = ThreadPoolExecutor(1, "demeanor-huge")
        self.open_turns = 0
        self._lessons = SimpleQueue[tuple[Turn, Future[None]] | None]()
        self._learns_late = False
        self._learning = threading.BoundedSemaphore(_MOST_WAITING)
        self._rows: deque[Record] = deque()
        self._writing = threading.Lock()
        self._dropping = False
        self._stopping = threading.Event()
        # Daemons, so that a database that hangs cannot keep the process alive.
        jobs = (self._keep_following, self._keep_flushing, self._keep_learning)
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]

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
        self._lessons.put(None)
        deadline = time.monotonic() + _LAST_WAIT_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        if any(thread.is_alive() for thread in self._threads):
            log.warning("stopping with background work unfinished; telemetry that was waiting may be lost")
        for lane in (self._small, self._large, self._huge):
            lane.shutdown(cancel_futures=True)
        self._services.revisions.followed_elsewhere = False

    async def compute(self, function: Callable[..., Result], *arguments: Any, size: int = 0) -> Result:
        """`size` is that of the text to be worked on."""
        if size < _TINY and self.open_turns == 1:  # nobody is kept waiting, and waking two threads costs a tenth of it
            return function(*arguments)
        lane = self._small if size < LARGE else self._large if size < _HUGE else self._huge
        return await asyncio.get_running_loop().run_in_executor(lane, function, *arguments)

    async def learn(self, turn: Turn) -> None:
        """Normally it is stored before the model is asked. If the database is slow, chat goes on and it follows."""
        if not self._learning.acquire(blocking=False):
            self._metrics.unlearned.inc()
            self.health.learning.lost("too many are waiting")
            return
        stored = Future[None]()
        self._lessons.put((turn, stored))
        if not (self._learns_late or self._services.revisions.storage_error):
            await asyncio.wait([asyncio.wrap_future(stored)], timeout=_LEARNING_WAIT_SECONDS)
            self._learns_late = not stored.done()

    def record(self, turn: Turn) -> None:
        self._metrics.count(turn)
        self.health.ended(turn)
        if self._on_turn:
            self._on_turn(turn)
        if len(self._rows) >= _MOST_WAITING:
            self._metrics.dropped.inc()
            self.health.telemetry.lost("too many are waiting")
        elif row := turn.row():
            self._rows.append(row)

    def flush(self) -> None:
        with self._writing:
            rows = [self._rows.popleft() for _ in range(len(self._rows))]
            policy = self._services.revisions.policy()
            unwritten = len(rows)
            self.health.telemetry.waiting_since = time.monotonic()
            try:
                if rows:
                    self._services.recorder.write(rows)
                    unwritten, self._dropping = 0, False
                    self.health.telemetry.stored()
                else:
                    self._services.telemetry.expire(policy)
            except DemeanorError as error:
                if rows and not self._dropping:
                    log.warning("telemetry is being dropped: %s", error)
                if rows:
                    self._dropping = True
                    self.health.telemetry.lost(error)
            finally:
                self.health.telemetry.waiting_since = None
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
            self._learns_late = self._learns_late and not self._lessons.empty()
            self.health.learning.stored()
        except DemeanorError as error:
            self._metrics.unlearned.inc()
            self.health.learning.lost(error)
            log.warning("a standing request was not stored: %s", error)
        finally:
            self._learning.release()

    def _keep_learning(self) -> None:
        for turn, stored in iter(self._lessons.get, None):
            _survive(self._learn, turn)
            stored.set_result(None)
            del turn  # it holds the conversation, and the next may be long in coming

    def _keep_following(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            _survive(self._follow)

    def _keep_flushing(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            _survive(self.flush)
        _survive(self.flush)


def _survive(job: Callable[..., object], *arguments: object) -> None:
    try:
        job(*arguments)
    except Exception as error:  # the thread must outlive any fault, or the policy would stop following its rows
        log.warning("background work failed: %s", error if isinstance(error, DemeanorError) else type(error).__name__)
