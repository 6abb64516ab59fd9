"""PostgreSQL, for several machines."""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import Any
from zlib import crc32

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.errors import ConnectionTimeout, LockNotAvailable

from demeanor._errors import InputError
from demeanor._policy.tables import TABLES
from demeanor._store.database import BRIEF_SECONDS, Database

# A dead server or an editor's open transaction must end in an error, not in a wait without end.
_DEFAULTS: dict[str, Any] = {"connect_timeout": 3, "tcp_user_timeout": 15_000, "application_name": "demeanor"}
_LOCK_TIMEOUT = "15s"
_SILENCE_SECONDS = 15
_LONGEST_SECONDS = 600
_MALFORMED = (
    "the database URL is malformed; write it like postgresql://user:password@host/name,"
    " with %40 for @, %2F for / and %25 for % in the password"
)

# The counter is raised before each statement. Editors then queue on its row, so its value follows the order of commits,
# and TRUNCATE, which no row trigger sees, is counted too.
_FUNCTION = """
CREATE OR REPLACE FUNCTION demeanor_watch() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    IF TG_LEVEL = 'STATEMENT' THEN
        UPDATE policy_state SET edits = edits + 1;
    END IF;
    IF TG_LEVEL = 'ROW' OR TG_OP = 'TRUNCATE' THEN
        INSERT INTO policy_change (at, table_name, action, old_row, new_row) VALUES (
            to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'), TG_TABLE_NAME, lower(TG_OP),
            CASE WHEN TG_OP IN ('UPDATE', 'DELETE') THEN row_to_json(OLD)::text END,
            CASE WHEN TG_OP IN ('UPDATE', 'INSERT') THEN row_to_json(NEW)::text END);
    END IF;
    RETURN NULL;
END $$
"""
_TRIGGERS = {
    "demeanor_count": "BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON {} FOR EACH STATEMENT",
    "demeanor_log": "AFTER INSERT OR UPDATE OR DELETE ON {} FOR EACH ROW",
}
_WORKING_TRIGGERS = (
    "FROM pg_trigger t JOIN pg_class c ON c.oid = t.tgrelid"
    " WHERE t.tgname LIKE 'demeanor%' AND t.tgenabled IN ('O', 'A') AND c.relnamespace = current_schema()::regnamespace"
)


class _Connection(psycopg.Connection[Any]):
    """It gives up by its own clock, since a frozen server enforces no timeout and its kernel still acknowledges."""

    brief = False
    server_answers: Callable[[], bool]

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        return super().wait(self._watched(gen), *arguments, **options)

    def _watched(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes it ten times a second, with nothing ready while the server is silent."""
        started = checked = time.monotonic()
        try:
            awaited = next(steps)
            while True:
                ready = yield awaited
                if not ready and time.monotonic() - checked > (BRIEF_SECONDS if self.brief else _SILENCE_SECONDS):
                    # A server that takes a new connection is only busy with a long statement.
                    if self.brief or checked - started > _LONGEST_SECONDS or not self.server_answers():
                        self.close()
                        raise ConnectionTimeout("the server has stopped answering")
                    checked = time.monotonic()
                awaited = steps.send(ready)
        except StopIteration as stop:
            return stop.value


class PostgreSQL(Database):
    dialect = "postgres"
    errors = psycopg.Error

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # its message may quote the password
            raise InputError(_MALFORMED) from None
        # An unescaped @ or / in a password moves the rest of it into parts that errors show.
        host, port, name = (str(given.get(part, "")) for part in ("host", "port", "dbname"))
        if "@" in host + name or port.strip("0123456789,"):
            raise InputError(_MALFORMED)
        self._parameters: dict[str, Any] = {**_DEFAULTS, **given}
        super().__init__(f"postgresql://{host}{port and ':'}{port}/{name}")

    def _connect(self) -> Any:
        """libpq's shortest timeout is two seconds, so a brief read connects on another thread. A late one is kept."""
        if not self._session.brief:
            return self._open()
        if (opening := getattr(self._local, "opening", None)) is None or (opening.done() and opening.exception()):
            opening = self._local.opening = Future()
            threading.Thread(target=self._open_for, args=[opening], name="demeanor-connect", daemon=True).start()
        if not wait([opening], BRIEF_SECONDS).done:
            raise ConnectionTimeout("the server is slow to take a connection")
        self._local.opening = None
        return opening.result()

    def _open_for(self, opening: Future[Any]) -> None:
        try:
            opening.set_result(self._open())
        except Exception as error:
            opening.set_exception(error)

    def _open(self) -> _Connection:
        connection = _Connection.connect(**self._parameters, autocommit=True)
        connection.server_answers = self._answers
        connection.execute(f"SET lock_timeout = '{_LOCK_TIMEOUT}'")
        return connection

    def _answers(self) -> bool:
        """A refusal is an answer too."""
        try:
            psycopg.connect(**self._parameters).close()
        except psycopg.Error as error:
            return not isinstance(error, ConnectionTimeout)
        return True

    def _pace(self, connection: Any, *, brief: bool) -> None:
        connection.brief = brief

    def _timed_out(self, error: BaseException | None) -> bool:
        return isinstance(error, ConnectionTimeout | LockNotAvailable)

    def _native(self, sql: str) -> str:
        return sql.replace("%", "%%").replace("?", "%s")

    def _lost(self, connection: Any) -> bool:
        return bool(connection.closed or connection.broken)

    def _begin(self, *, write: bool) -> None:
        # Under READ COMMITTED one load of the tables could mix two states.
        self.execute("BEGIN" if write else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def _lock(self, name: str) -> None:
        self.execute("SELECT pg_advisory_xact_lock(?)", crc32(f"demeanor {name}".encode()))

    def _explain(self, error: Exception) -> str:
        return next(iter(str(error).splitlines()), type(error).__name__)

    def columns(self) -> dict[str, list[str]]:
        tables: dict[str, list[str]] = {}
        for row in self.query(
            "SELECT c.relname, a.attname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid"
            " WHERE c.relkind = 'r' AND c.relnamespace = current_schema()::regnamespace"
            " AND a.attnum > 0 AND NOT a.attisdropped"
        ):
            tables.setdefault(row["relname"], []).append(row["attname"])
        return tables

    def schema_stamp(self) -> int:
        total = "sum(t.oid::bigint + hashtext(c.relname))"  # a table takes its triggers along to a new name
        return int(self.query(f"SELECT coalesce({total}, 0) AS stamp {_WORKING_TRIGGERS}")[0]["stamp"])

    def unwatched(self) -> list[str]:
        present = {
            (row["relname"], row["tgname"]) for row in self.query(f"SELECT c.relname, t.tgname {_WORKING_TRIGGERS}")
        }
        return [name for name in TABLES if any((name, trigger) not in present for trigger in _TRIGGERS)]

    def watch(self, table: str) -> None:
        self.execute(_FUNCTION)
        for name, when in _TRIGGERS.items():
            self.execute(f"DROP TRIGGER IF EXISTS {name} ON {table}")
            self.execute(f"CREATE TRIGGER {name} {when.format(table)} EXECUTE FUNCTION demeanor_watch()")

    def scrub(self) -> None:
        """Dead rows go with the server's own vacuum."""
