"""What the rest of the store may ask of a database. SQL is portable and uses `?` for parameters."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, ClassVar
from weakref import WeakSet

from demeanor._errors import StorageError

Record = dict[str, Any]

BRIEF_SECONDS = 0.4

_VALUES_PER_QUERY = 500
_RETRY_SECONDS = 0.2


def timestamp(seconds: float | None = None) -> str:
    moment = datetime.now(UTC) if seconds is None else datetime.fromtimestamp(seconds, UTC)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


class _Session:
    """One thread's connection, closed when the thread ends."""

    def __init__(self) -> None:
        self.connection: Any = None
        self.in_transaction = False
        self.brief = False
        self.busy = threading.RLock()

    def close(self) -> None:
        """A connection that another thread is waiting on is left to that thread."""
        if self.busy.acquire(blocking=False):
            try:
                connection, self.connection = self.connection, None
                if connection is not None:
                    connection.close()
            finally:
                self.busy.release()

    __del__ = close


class Database(ABC):
    dialect: ClassVar[str]
    errors: ClassVar[type[Exception]]

    def __init__(self, location: str) -> None:
        self.location = location  # safe to show: it has no password
        self.stalled: str | None = None  # why brief reads are refused for now
        self.impairment: str | None = None  # what `tend` has yet to put right
        self._stalling = threading.Lock()
        self._closings = 0
        self._local = threading.local()
        self._sessions: WeakSet[_Session] = WeakSet()

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _pace(self, connection: Any, *, brief: bool) -> None:
        """Set how long the connection's next statement may wait."""

    @abstractmethod
    def _timed_out(self, error: BaseException | None) -> bool: ...

    @abstractmethod
    def _begin(self, *, write: bool) -> None: ...

    @abstractmethod
    def _lock(self, name: str) -> None: ...

    @abstractmethod
    def _explain(self, error: Exception) -> str: ...

    @abstractmethod
    def columns(self) -> dict[str, list[str]]:
        """Every table, with its column names."""

    @abstractmethod
    def schema_stamp(self) -> int:
        """A number that changes when triggers may have been dropped."""

    @abstractmethod
    def unwatched(self) -> list[str]:
        """The policy tables that lack a trigger."""

    @abstractmethod
    def watch(self, table: str) -> None:
        """Make the triggers that log a table's edits and raise the counter."""

    @abstractmethod
    def scrub(self) -> None:
        """Drop what the database keeps of deleted rows, as far as a client can."""

    def shrink(self) -> None:  # noqa: B027
        """Give unused space back, where the database does not see to that itself."""

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Writes made here need not wait for the disk. They outlive the process, but a power cut may undo them."""
        yield

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """For reads that a turn can do without. Once one has waited too long, all fail at once until it gets through.

        Inside a transaction it changes nothing.
        """
        session = self._session
        before, session.brief = session.brief, not session.in_transaction
        try:
            if session.brief:
                self.refuse_if_stalled()
            yield
        finally:
            session.brief = before

    def refuse_if_stalled(self) -> None:
        if cause := self.stalled:
            raise StorageError(cause)

    def tend(self) -> None:  # noqa: B027
        """Upkeep that had to be put off. It does not wait."""

    def _stall(self, sql: str, parameters: Any) -> str:
        cause = f"{self.location}: the database is locked, or did not answer within {BRIEF_SECONDS} s"
        with self._stalling:
            if not self.stalled:
                self.stalled = cause
                arguments = self._closings, sql, parameters
                threading.Thread(target=self._recover, args=arguments, name="demeanor-recover", daemon=True).start()
        return cause

    def _recover(self, closings: int, sql: str, parameters: Any) -> None:
        """Repeat the read that stalled, with full patience."""
        try:
            while closings == self._closings:
                try:
                    self.query(sql, *parameters)
                    return
                except StorageError as error:
                    if not self._timed_out(error.__cause__):
                        return
                time.sleep(_RETRY_SECONDS)
        finally:
            self.stalled = None

    def _native(self, sql: str) -> str:
        return sql

    def _lost(self, connection: Any) -> bool:
        return False

    @property
    def _session(self) -> _Session:
        session: _Session | None = getattr(self._local, "session", None)
        if session is None:
            session = self._local.session = _Session()
            self._sessions.add(session)
        return session

    def _run(self, method: str, sql: str, parameters: Any) -> tuple[list[Record], int]:
        session = self._session
        with session.busy:
            return self._run_in(session, method, sql, parameters)

    def _run_in(self, session: _Session, method: str, sql: str, parameters: Any) -> tuple[list[Record], int]:
        may_reconnect = session.connection is not None and not session.in_transaction
        try:
            if session.connection is None:
                if session.in_transaction:
                    raise StorageError(f"{self.location}: the connection was lost")
                session.connection = self._connect()
            self._pace(session.connection, brief=session.brief)
            cursor = session.connection.cursor()
            getattr(cursor, method)(self._native(sql), parameters)
            names = [column[0] for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in (cursor.fetchall() if names else ())], cursor.rowcount
        except self.errors as error:
            if session.connection is not None and self._lost(session.connection):
                session.close()
                if may_reconnect and not self._timed_out(error):
                    return self._run(method, sql, parameters)
            if session.brief and self._timed_out(error):
                raise StorageError(self._stall(sql, parameters)) from error
            raise StorageError(f"{self.location}: {self._explain(error)}") from error

    def query(self, sql: str, *parameters: Any) -> list[Record]:
        return self._run("execute", sql, parameters)[0]

    def one(self, sql: str, *parameters: Any) -> Record | None:
        return next(iter(self.query(sql, *parameters)), None)

    def query_in(self, sql: str, values: Sequence[Any], *parameters: Any) -> Iterator[Record]:
        """For a query that ends in `IN`, over more values than one statement can bind."""
        for start in range(0, len(values), _VALUES_PER_QUERY):
            some = values[start : start + _VALUES_PER_QUERY]
            yield from self.query(f"{sql} ({','.join('?' * len(some))})", *parameters, *some)

    def execute(self, sql: str, *parameters: Any) -> int:
        """Returns the number of rows that it changed."""
        return self._run("execute", sql, parameters)[1]

    def execute_many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            self._run("executemany", sql, rows)

    def insert(self, table: str, rows: Iterable[Mapping[str, Any]], on_conflict: str = "") -> None:
        if rows := list(rows):
            names = list(rows[0])
            sql = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) {on_conflict}"
            self.execute_many(sql, [[row[name] for name in names] for row in rows])

    def upsert(self, table: str, key: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            updates = ", ".join(f"{name} = excluded.{name}" for name in rows[0] if name not in key)
            action = f"DO UPDATE SET {updates}" if updates else "DO NOTHING"
            self.insert(table, rows, f"ON CONFLICT ({', '.join(key)}) {action}")

    @contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[None]:
        """With `lock`, a write that excludes other writers of that name. Without, a read of one consistent state."""
        session = self._session
        if session.in_transaction:
            if lock:
                self._lock(lock)
            yield
            return
        try:
            self._begin(write=bool(lock))
            session.in_transaction = True
            if lock:
                self._lock(lock)
            yield
            self.execute("COMMIT")
        except BaseException:
            if session.connection is not None:
                with suppress(StorageError):
                    self.execute("ROLLBACK")
            raise
        finally:
            session.in_transaction = False

    def close(self) -> None:
        self._closings += 1
        for session in list(self._sessions):
            session.close()
