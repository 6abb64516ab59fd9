"""Find a database, and bring its tables up to date."""

import os
import re
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from demeanor._errors import InputError, StorageError
from demeanor._extras import needing_extra
from demeanor._policy.tables import TABLES
from demeanor._store.database import Database, timestamp
from demeanor._store.sqlite import SQLite

_MIGRATION = re.compile(r"(\d+)_\w+(?:\.(\w+))?\.sql")
_COMMENT = re.compile(r"--.*")


def connect(target: str | os.PathLike[str] | None) -> Database:
    name = os.fspath(target) if target else os.environ.get("DEMEANOR_DB")
    if not name:
        from platformdirs import user_data_path

        return SQLite(user_data_path("demeanor", appauthor=False) / "demeanor.db")
    if name.startswith(("postgresql://", "postgres://")):
        with needing_extra("postgres"):
            from demeanor._store.postgres import PostgreSQL
        return PostgreSQL(name)
    if "://" in name or name == ":memory:":
        raise InputError("the database must be a file's path or a postgresql:// URL")
    return SQLite(Path(name).expanduser())


def migrations(dialect: str) -> dict[int, str]:
    found = {}
    for path in files("demeanor.sql").iterdir():
        if (match := _MIGRATION.fullmatch(path.name)) and match[2] in (None, dialect):
            found[int(match[1])] = path.read_text(encoding="utf-8")
    return dict(sorted(found.items()))


def migrate(db: Database, seed: Callable[[], None]) -> None:
    """Migrating and seeding are one transaction, so a process that starts alongside sees all of it or none."""
    scripts = migrations(db.dialect)
    if _version(db, max(scripts)) == max(scripts):
        return
    with db.transaction(lock="schema"):
        version = _version(db, max(scripts))
        if not version:
            db.execute("CREATE TABLE schema_migration (number INTEGER PRIMARY KEY, at TEXT NOT NULL)")
        for number, script in scripts.items():
            if number > version:
                for statement in filter(str.strip, _COMMENT.sub("", script).split(";")):
                    db.execute(statement)
                db.insert("schema_migration", [{"number": number, "at": timestamp()}])
        if not version:
            seed()
        else:  # a trigger names its table's columns
            for table in sorted(TABLES.keys() & db.columns().keys()):
                db.watch(table)


def _version(db: Database, newest: int) -> int:
    tables = db.columns()
    if "schema_migration" not in tables:
        if tables and db.dialect == "sqlite":
            raise StorageError(
                f"{db.location} is another program's database; choose a new file with --db or DEMEANOR_DB"
            )
        return 0
    version: int = db.query("SELECT max(number) AS number FROM schema_migration")[0]["number"] or 0
    if version > newest:
        raise StorageError(
            f"{db.location} was written by a newer Demeanor (format {version}; this one reads up to {newest}); "
            "upgrade Demeanor"
        )
    return version
