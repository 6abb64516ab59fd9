"""SQLite, in WAL mode so that readers and one writer do not wait for each other."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from demeanor._errors import StorageError
from demeanor._policy.tables import TABLES, Table
from demeanor._store.database import Database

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
        connection = sqlite3.connect(
            uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute(f"PRAGMA journal_size_limit = {_SPARE_BYTES // 2}")
            if not connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchone():
                _use_wal(connection)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _begin(self, *, write: bool) -> None:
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


def _use_wal(connection: sqlite3.Connection) -> None:
    """This pragma ignores the busy timeout, and two processes may be creating the file at once."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
