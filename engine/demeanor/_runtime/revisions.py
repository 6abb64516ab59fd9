"""The revision that is serving. It follows the rows, and stays on the last good one when they do not compile."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from hashlib import blake2b
from typing import TypeVar

from demeanor._errors import NotFoundError, Problem, StorageError
from demeanor._lru import LRU
from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Snapshot
from demeanor._runtime.compiler import Compiler
from demeanor._signals.families import Revision
from demeanor._signals.host import HostReading, read_host
from demeanor._signals.reader import Reading, read
from demeanor._store.policy import ABSENT, PolicyStore

_REVISIONS_KEPT = 3
_RETRY_SECONDS = 30
_READ_BY_TURNS = "SELECT 1 FROM user_preference, agent, agent_relationship, agent_opinion LIMIT 0"

log = logging.getLogger("demeanor")

Found = TypeVar("Found")


class Revisions:
    def __init__(self, store: PolicyStore, compiler: Compiler, pinned: str | None) -> None:
        self.store, self.compiler = store, compiler
        self.pinned = store.snapshot(pinned).revision if pinned else None
        self.problems: tuple[Problem, ...] = ()
        self._failure: str | None = None
        self.followed_elsewhere = False  # a server calls `refresh` in the background, so no turn waits for a compile
        self._stamp: tuple[int, int] | None = None
        self._unstored_since: float | None = None
        self._current: Revision | None = None
        self._compiled: LRU[Revision] = LRU()
        self._readings: LRU[Reading] = LRU()
        self._host_readings: LRU[HostReading] = LRU()
        self._lock = threading.Lock()

    @property
    def storage_error(self) -> str | None:
        return self.store.db.stalled or self._failure

    def look_up(self, read: Callable[[], Found]) -> Found:
        """A read for a turn. It raises a StorageError rather than wait, and at once while the database is away."""
        if self._failure and self.followed_elsewhere:
            raise StorageError(self._failure)
        with self.store.db.briefly():
            return read()

    def current(self) -> Revision:
        return self._current if self._current and (self.followed_elsewhere or self.pinned) else self.refresh()

    def policy(self) -> Policy:
        """The serving rows, for work that needs no detector and so need not wait for one to load."""
        return self.current().policy if self._current or self.pinned else Policy(self.settle()[1])

    def refresh(self) -> Revision:
        try:
            with self.store.db.briefly() if self._current else nullcontext():
                stamp = self.store.stamp()
            if self._is_stale(stamp):
                with self._lock:
                    self._follow()
            if self.followed_elsewhere:  # so that trouble shows, and is seen to end, without a turn
                with self.store.db.briefly():
                    self.store.db.query(_READ_BY_TURNS)
                    self.store.db.tend()
            self._failure = None
        except StorageError as error:
            if self._current is None:
                raise
            if self._failure is None:
                log.warning("revision %s goes on serving, though %s", self._current.policy.revision, error)
            self._failure = str(error)
        assert self._current
        return self._current

    def _is_stale(self, stamp: tuple[int, int]) -> bool:
        """A revision that could not be stored is tried again, or the next broken edit would fall back past it."""
        since = self._unstored_since
        return stamp != self._stamp or (since is not None and time.monotonic() - since >= _RETRY_SECONDS)

    def _follow(self) -> None:
        stamp = self.store.stamp()
        if not self._is_stale(stamp):
            return
        stamp, snapshot = (stamp, self.store.snapshot(self.pinned)) if self.pinned else self.settle()
        revision = self.compiled(snapshot)
        if self.followed_elsewhere:  # profiles and matchers are built on first use, which should not be a turn's
            for name in ("", *revision.policy.keyed("profile")):
                policy = revision.in_profile(name).policy
                for matcher in (policy.signal_matcher, policy.style_matcher):
                    matcher.find("")
        # In this order, so that a thread that sees the new stamp also sees its revision.
        self._current = self.compiler.live = revision
        self._stamp = stamp

    def settle(self, *, quiet: bool = False) -> tuple[tuple[int, int], Snapshot]:
        """Accept or reject the edits made since the last look, and return the good rows. It fits nothing."""
        try:
            self.store.restore_triggers()
        except StorageError as error:
            log.warning("edits may go unnoticed, because triggers are missing and %s", error)
        stamp, state = self.store.stamp(), self.store.state()
        problems, snapshot, self._unstored_since = state.problems, None, None
        if state.compiled_edits != state.edits or _lacks_tables(problems):  # their return is no edit
            from demeanor._policy.lint import lint

            edits, edited, unreadable = self.store.read()
            problems = tuple(unreadable or lint(edited.rows))
            snapshot = None if problems else edited
            try:
                if problems:
                    self.store.reject(problems, edits)
                else:
                    self.store.activate(edited, edits, "sql", "edited with SQL")
            except StorageError as error:
                self._unstored_since = time.monotonic()
                log.warning("the new revision could not be stored: %s", error)
        if _lacks_tables(problems):
            self._unstored_since = time.monotonic()  # not every change of a column moves the stamp
        if problems and problems != self.problems and not quiet:
            more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
            log.warning(
                "the edited policy was rejected, and %s goes on serving: %s%s", state.revision, problems[0], more
            )
        self.problems = problems
        return stamp, snapshot or self.store.snapshot(state.revision)

    def compiled(self, snapshot: Snapshot) -> Revision:
        return self._compiled.get(snapshot.revision, lambda: self.compiler.compile(snapshot), _REVISIONS_KEPT)

    def named(self, name: str) -> Revision:
        """A contract's own revision, or else the live one."""
        if self._current and self._current.policy.revision == name:
            return self._current
        try:
            return self._compiled.get(name, lambda: self.compiler.compile(self._stored(name)), _REVISIONS_KEPT)
        except (NotFoundError, StorageError):
            current = self.current()
            if name:
                log.warning("the contract's revision %r is not in this database; checking with the live one", name[:64])
            return current

    def _stored(self, name: str) -> Snapshot:
        return self.look_up(lambda: self.store.snapshot(name)) if self._current else self.store.snapshot(name)

    def reader(self, revision: Revision) -> Callable[[str], Reading]:
        """It remembers its readings, since a conversation brings its history again with every turn."""
        return _remembering(read, revision, self._readings)

    def host_reader(self, revision: Revision) -> Callable[[str], HostReading]:
        return _remembering(read_host, revision, self._host_readings)


def _lacks_tables(problems: tuple[Problem, ...]) -> bool:
    return any(problem.row == "*" and problem.message == ABSENT for problem in problems)


def _remembering(
    reader: Callable[[str, Revision], Found], revision: Revision, memory: LRU[Found]
) -> Callable[[str], Found]:
    size = revision.policy.engine["history"]["cache_size"]
    policy = revision.policy
    way = (
        policy.revision,
        policy.profile,
        not policy.profile or policy is revision.in_profile(policy.profile).policy,
    )  # held, it may read otherwise

    def cached(text: str) -> Found:
        key = *way, blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
        return memory.get(key, lambda: reader(text, revision), size)

    return cached
