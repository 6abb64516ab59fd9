"""SQLite, in WAL mode so that readers and one writer do not wait for each other."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from demeanor._errors import StorageError
from demeanor._policy.tables import TABLES, Table
from demeanor._store.database import BRIEF_SECONDS, Database

_BUSY_SECONDS = 15
_SPARE_BYTES = 8 << 20
_EVENTS = ("insert", "replace", "update", "delete")
_FORGET = "DELETE FROM policy_change WHERE id = 0;"
_CAUSES = {
    "SQLITE_NOTADB": "this file is not a database; choose another with --db or DEMEANOR_DB",
    "SQLITE_READONLY": "the database or its folder is read-only",
    "SQLITE_CANTOPEN": "cannot open or create the database; check that its folder is writable",
    "SQLITE_BUSY": f"another program has held the database locked for {_BUSY_SECONDS} s",
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk refused a read or a write; check its free space and any quota",
    "SQLITE_CORRUPT": "the database file is damaged; restore it from a backup",
}


_NO_WAL = "the file is not in WAL mode, and nothing can be written until the program that is using it lets go"


class _Connection(sqlite3.Connection):
    _seconds: float | None = None

    def wait_up_to(self, seconds: float) -> None:
        if seconds != self._seconds:
            self.execute(f"PRAGMA busy_timeout = {int(1000 * seconds)}")
            self._seconds = seconds


class SQLite(Database):
    dialect = "sqlite"
    errors = sqlite3.Error

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._path = path.absolute()
        try:
            if self._path.is_dir():
                raise StorageError(f"{path} is a folder; name a database file, such as {path / 'demeanor.db'}")
            self._path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"cannot create the database {path}: {error.strerror}") from error

    def _connect(self) -> sqlite3.Connection:
        uri = self._path.as_uri()
        if self._path.exists() and not os.access(self._path.parent, os.W_OK) and not Path(f"{self._path}-wal").exists():
            uri += "?immutable=1"  # WAL needs files beside the database, even to read
        connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, factory=_Connection)
        connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            self._pace(connection, brief=self._session.brief)
            connection.execute("PRAGMA secure_delete = ON")
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            is_ours = "schema_migration" in tables  # another program's file is left as it is
            if not tables:
                _use_wal(connection, _BUSY_SECONDS)
            elif is_ours and connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
                self._regain_wal(connection, 0)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _regain_wal(self, connection: _Connection, seconds: float) -> None:
        """A file that was restored from a dump has lost the mode. One that cannot be written does without."""
        try:
            _use_wal(connection, seconds)
        except sqlite3.Error as error:
            if self._timed_out(error):
                self.impairment = f"{self.location}: {_NO_WAL}"
                return
        self.impairment = None

    def tend(self, seconds: float = 0) -> None:
        if self.impairment:
            with self._session.busy:
                self.schema_stamp()  # it connects
                self._regain_wal(self._session.connection, seconds)

    def _pace(self, connection: Any, *, brief: bool) -> None:
        connection.wait_up_to(BRIEF_SECONDS if brief else _BUSY_SECONDS)

    def _timed_out(self, error: BaseException | None) -> bool:
        return _is_busy(error)

    def _begin(self, *, write: bool) -> None:
        if write:  # without WAL, a commit that waits for one reader keeps all other readers out
            self.tend(_BUSY_SECONDS)
            if cause := self.impairment:
                raise StorageError(cause)
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")

    def _lock(self, name: str) -> None:
        """A writer already has the whole file."""

    def _explain(self, error: Exception) -> str:
        name = getattr(error, "sqlite_errorname", "")
        return _CAUSES.get("_".join(name.split("_")[:2]), str(error))

    def columns(self) -> dict[str, list[str]]:
        tables: dict[str, list[str]] = {}
        sql = "SELECT t.name AS owner, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        for row in self.query(sql):
            tables.setdefault(row["owner"], []).append(row["name"])
        return tables

    def schema_stamp(self) -> int:
        return int(self.query("PRAGMA schema_version")[0]["schema_version"])

    def unwatched(self) -> list[str]:
        rows = self.query("SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'")
        present = {(row["tbl_name"], row["name"]) for row in rows}
        return [name for name in TABLES if any((name, f"{name}_on_{event}") not in present for event in _EVENTS)]

    def watch(self, table: str) -> None:
        spec = TABLES[table]
        same_key = " AND ".join(f"{name} = NEW.{name}" for name in spec.key_names)
        old, new = _json(spec, "OLD"), _json(spec, "NEW")

        def logged(action: str, old: str, new: str) -> str:
            return (
                "INSERT INTO policy_change (at, table_name, action, old_row, new_row)"
                f" VALUES (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), '{table}', {action}, {old}, {new});"
                f" {_FORGET} UPDATE policy_state SET edits = edits + 1;"
            )

        # INSERT OR REPLACE fires no delete trigger, so a row in an insert's way is set aside as entry 0 beforehand.
        # It is logged only if the insert then happens: OR IGNORE and ON CONFLICT fire the same first trigger.
        aside = "(SELECT old_row FROM policy_change WHERE id = 0)"
        triggers = {
            "replace": (
                "BEFORE INSERT",
                f"{_FORGET} INSERT INTO policy_change SELECT 0, '', '{table}', 'pending', {_json(spec, table)}, NULL"
                f" FROM {table} WHERE {same_key};",
            ),
            "insert": (
                "AFTER INSERT",
                logged(f"CASE WHEN {aside} IS NULL THEN 'insert' ELSE 'update' END", aside, new),
            ),
            "update": ("AFTER UPDATE", logged("'update'", old, new)),
            "delete": ("AFTER DELETE", logged("'delete'", old, "NULL")),
        }
        for event, (when, body) in triggers.items():
            self.execute(f"DROP TRIGGER IF EXISTS {table}_on_{event}")
            self.execute(f"CREATE TRIGGER {table}_on_{event} {when} ON {table} BEGIN {body} END")

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        if self._session.in_transaction:  # the setting cannot change there
            yield
            return
        self.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self.execute("PRAGMA synchronous = FULL")

    def shrink(self) -> None:
        free, pages, size = (
            self.query(f"PRAGMA {name}")[0][name] for name in ("freelist_count", "page_count", "page_size")
        )
        if free * size > _SPARE_BYTES and free > pages // 4 and not self._session.in_transaction:
            self.execute("VACUUM")

    def scrub(self) -> None:
        self.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _json(table: Table, row: str) -> str:
    """JSON cannot hold a blob, which is what the shell's readfile() gives."""
    cells = (
        f"'{name}', {row}.{name}"
        if column.type in ("number", "integer", "flag")
        else f"'{name}', CAST({row}.{name} AS TEXT)"
        for name, column in table.columns.items()
    )
    return f"json_object({', '.join(cells)})"


def _is_busy(error: BaseException | None) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith("SQLITE_BUSY")


def _use_wal(connection: _Connection, seconds: float) -> None:
    """It holds no lock between tries, so readers go on. Two processes may also be creating the file at once."""
    deadline = time.monotonic() + seconds
    connection.wait_up_to(0)
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
