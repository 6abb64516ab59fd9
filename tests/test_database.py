"""Opening, creating and refusing database files."""

import ctypes
import json
import os
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from demeanor import Engine, StorageError
from demeanor._policy.tables import REQUIRED, TABLES

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1
SQL_TYPES = {"number": "DOUBLE PRECISION", "integer": "INTEGER", "flag": "INTEGER"}


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_migrations_agree_with_the_table_descriptions(seeded, table):
    found = {
        name: (kind, query(seeded, f"SELECT {default or 'NULL'}")[0][0], bool(not_null), key)
        for _, name, kind, not_null, default, key in query(seeded, f"PRAGMA table_info({table.name})")
    }
    assert list(found) == list(table.columns)
    assert found == {
        name: (
            SQL_TYPES.get(column.type, "TEXT"),
            None if column.default is REQUIRED else column.default,
            column.default is not None,
            table.key_names.index(name) + 1 if name in table.key_names else 0,
        )
        for name, column in table.columns.items()
    }


def test_the_default_database_is_in_the_data_folder_unless_the_environment_names_one(
    sqlite_path, monkeypatch, tmp_path
):
    if sys.platform == "linux":
        Engine().close()
        assert query(tmp_path / "data/demeanor/demeanor.db", "SELECT count(*) FROM brain_config") == [(8,)]
    monkeypatch.setenv("DEMEANOR_DB", str(sqlite_path))
    with Engine() as engine:
        assert engine.policy.status()["database"] == str(sqlite_path)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes\n" * 50)
    with pytest.raises(StorageError, match=r"notes\.txt: this file is not a database"):
        Engine(path)
    assert path.read_text() == "my notes\n" * 50


def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "shop.db"
    query(path, "CREATE TABLE orders (id)")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="another program's database"):
        Engine(path)
    assert path.read_bytes() == before


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StorageError, match="is a folder"):
        Engine(tmp_path)


def test_a_newer_database_is_refused(sqlite_path):
    query(sqlite_path, "INSERT INTO schema_migration VALUES (9999, '')")
    with pytest.raises(StorageError, match="written by a newer Demeanor"):
        Engine(sqlite_path)


def test_a_damaged_cache_is_fitted_again(db, sql):
    sql("DELETE FROM signal_example WHERE length(text) > 20")
    with Engine(db) as engine:
        contract = engine.score("hello")
    sql("UPDATE detector_cache SET body = ? WHERE family LIKE ?", b"junk", "situation%")
    with Engine(db) as engine:
        assert engine.score("hello") == contract
    assert sql("SELECT count(*) FROM detector_cache WHERE body = ?", b"junk") == [(0,)]


def obey_file_modes():
    """Root ignores them, unless it gives up the capability before it starts the program."""
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0):
        raise OSError("cannot drop the capability")


@pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux capabilities")
def test_a_read_only_folder_serves_its_database_and_refuses_writes(sqlite_path, tmp_path, process):
    def run(path, *arguments):
        return process("--db", path, *arguments, preexec_fn=obey_file_modes)

    tmp_path.chmod(0o555)
    try:
        scored = run(sqlite_path, "score", "my dog died")
        edited = run(sqlite_path, "policy", "set", "conversation_engine_enabled", "false")
        created = run(tmp_path / "new.db", "score", "hi")
    finally:
        tmp_path.chmod(0o755)
    assert (json.loads(scored.stdout)["posture"], scored.stderr) == ("supportive", "")
    assert (edited.returncode, edited.stderr) == (2, f"Error: {sqlite_path}: the database or its folder is read-only\n")
    assert created.returncode == 2
    assert "check that its folder is writable" in created.stderr


def test_two_processes_start_at_once_on_a_new_database(tmp_path, process):
    path = tmp_path / "new folder?#" / "new.db"
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(lambda _: process("--db", path, "score", "my dog died", DEMEANOR_ENCODER="none"), "ab"))
    assert [run.returncode for run in runs] == [0, 0], [run.stderr for run in runs]
    one, other = ({**json.loads(run.stdout), "id": ""} for run in runs)
    assert one == other
    assert (one["posture"], one["encoder"]) == ("supportive", None)
    assert query(path, "SELECT count(*) FROM policy_history") == [(1,)]
