"""What a release stored opens whole in every later one. formats/ has a filled database of each format."""

import gzip
import json
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from conftest import new_postgres

from demeanor import Engine
from demeanor._store.schema import connect, migrations

FOLDER = Path(__file__).with_name("formats")
FORMATS = sorted(int(path.stem) for path in FOLDER.glob("*.json"))
CACHES = {"vector_cache", "detector_cache"}


@pytest.fixture(params=FORMATS)
def stored(request, monkeypatch):
    """The clock is put back, since preferences and moods fade and telemetry expires."""
    said = json.loads((FOLDER / f"{request.param}.json").read_text(encoding="utf-8"))
    monkeypatch.setattr(time, "time", lambda: said["time"])
    return {**said, "format": request.param}


@pytest.fixture(params=["sqlite", "postgres"] if os.environ.get("DEMEANOR_TEST_POSTGRES") else ["sqlite"])
def db(request, stored, tmp_path):
    script = gzip.decompress((FOLDER / f"{stored['format']}.{request.param}.sql.gz").read_bytes()).decode()
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
            connection.executescript(f"PRAGMA journal_mode = WAL; {script}")
        yield str(tmp_path / "old.db")
        return
    with new_postgres(os.environ["DEMEANOR_TEST_POSTGRES"]) as url:
        with psycopg.connect(url) as connection:
            connection.execute(script)
        yield url


def columns(db):
    with closing(connect(db)) as database:
        return {table: sorted(names) for table, names in database.columns().items()}


def within(old, new):
    """`new` without the keys that `old` lacks, since a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


def test_the_present_format_is_among_them():
    assert max(migrations("sqlite")) == max(migrations("postgres")) == FORMATS[-1]


def test_every_table_is_filled_and_no_row_is_lost(db, sql):
    queries = {table: f"SELECT {', '.join(names)} FROM {table}" for table, names in columns(db).items()}
    before = {table: set(sql(query)) for table, query in queries.items() if table not in CACHES}
    assert [table for table, rows in before.items() if not rows] == []
    with Engine(db) as engine:
        assert engine.score("he crossed the old bridge last night").high_stakes == "grief"
        assert engine.policy.lint() == []
    assert [table for table, rows in before.items() if not rows <= set(sql(queries[table]))] == []


def test_it_gets_the_tables_of_a_new_database(db, seeded):
    """This fails when a released migration is edited. A change of the tables needs a new one."""
    Engine(db).close()
    assert columns(db) == columns(seeded)


def test_it_gives_the_same_answers(cli, stored):
    for each in stored["answers"]:
        assert within(each["answer"], cli.json(*each["command"])) == each["answer"], each["command"]


def test_it_can_be_worked_on(engine, cli, sql, stored, caplog):
    assert engine.repair(stored["contract"], "Noted. Let me know if you need more!").reply == "Noted."
    assert not caplog.records, "the contract's own revision is still there"
    assert cli("policy", "publish", "--note", "the old draft").exit_code == 0
    assert sql("SELECT value FROM posture_target WHERE posture = 'playful' AND dimension = 'energy'") == [(0.33,)]
    sql("INSERT INTO signal_phrase (signal, phrase) VALUES ('outage', 'the kettle is down')")
    assert engine.score("the kettle is down").posture == "urgent"
    first = engine.policy.history()[-1]["revision"]
    engine.policy.rollback(first)
    assert "coder" not in [row["key"] for row in engine.policy.rows("route")]
    assert cli.json("policy", "upgrade", "--dry-run")["conflicts"] == []
    assert engine.users.forget("zoë")


def test_it_rolls_back_under_the_old_names_and_imports_its_old_export(engine, stored, tmp_path):
    revisions = [entry["revision"] for entry in engine.policy.history()]
    assert engine.policy.rollback(revisions[-1]) == revisions[-1]
    assert engine.repair(stored["contract"], "Noted. Let me know if you need more!").reply == "Noted."
    export = tmp_path / "export.yaml"
    export.write_bytes(gzip.decompress((FOLDER / f"{stored['format']}.yaml.gz").read_bytes()))
    assert engine.policy.load(export) == revisions[0]
    assert engine.score("he crossed the old bridge last night").high_stakes == "grief"


def test_the_upgrade_is_announced_until_it_is_made_and_keeps_the_edits(cli, sql):
    assert "`demeanor policy upgrade`" in cli("policy", "history").stderr
    assert cli.json("policy", "upgrade")["conflicts"] == []
    assert cli("policy", "history").stderr == ""
    assert sql("SELECT count(*) FROM signal_example")[0][0] > 9000
    assert sql("SELECT mode FROM route WHERE key = 'coder'") == [("off",)]
    assert sql("SELECT signal FROM signal_phrase WHERE phrase = 'crossed the old bridge'") == [("grief",)]


def test_the_built_in_profiles_work_before_an_upgrade_and_survive_one(engine, cli):
    turn, reply = "how do I reset it?", "Hold **reset**. Is there anything else I can help you with?"
    live = engine.score(turn).revision
    assert engine.repair(engine.score(turn, profile="support"), reply).reply == reply
    assert engine.repair(engine.score(turn, profile="voice"), reply).reply == "Hold reset."
    assert all(engine.score(turn, profile=name).revision == live for name in ("coding", "fiction"))
    assert cli("profile", "create", "inn", "--from", "support").exit_code == 0
    assert cli.json("policy", "upgrade")["conflicts"] == []
    assert engine.repair(engine.score(turn, profile="inn"), reply).reply == reply
