"""What differs on PostgreSQL. Everything else runs on both databases through the `db` fixture."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from conftest import Cli, new_postgres

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._errors import DemeanorError

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")

NEW_PHRASE = "INSERT INTO signal_phrase (signal, phrase, weight) VALUES ('outage', 'code mauve', 1)"
MAUVE = "we have a code mauve"


@pytest.fixture
def db(postgres_url):
    return postgres_url


@pytest.fixture
def empty():
    server = os.environ.get("DEMEANOR_TEST_POSTGRES") or pytest.skip("DEMEANOR_TEST_POSTGRES is not set")
    with new_postgres(server) as url:
        yield url


def test_an_edit_that_commits_late_is_seen_and_so_is_one_that_queued_behind_it(engine, db, sql):
    before = engine.score(MAUVE).revision
    with ThreadPoolExecutor(1) as pool, psycopg.connect(db) as slow:
        slow.execute(NEW_PHRASE)
        queued = pool.submit(sql, NEW_PHRASE.replace("mauve", "teal"))
        assert engine.score(MAUVE).revision == before
    queued.result()
    assert [engine.score(text).high_stakes for text in (MAUVE, "we have a code teal")] == ["outage", "outage"]


def test_truncate_is_an_edit(engine, sql):
    before = engine.score("hello").revision
    sql("TRUNCATE signal_phrase")
    assert engine.score("hello").revision != before
    assert sql("SELECT table_name, action FROM policy_change") == [("signal_phrase", "truncate")]


def test_a_tenth_keeps_its_value_and_the_revision_is_that_of_sqlite(engine, sql, sqlite_path):
    sql("UPDATE posture_target SET value = 0.1 WHERE posture = 'neutral' AND dimension = 'energy'")
    with Engine(sqlite_path) as other:
        revision = other.policy.set("posture_target", posture="neutral", dimension="energy", value=0.1)
    assert engine.score("hello").revision == revision
    assert {"posture": "neutral", "dimension": "energy", "value": 0.1} in engine.policy.rows("posture_target")


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TRIGGER demeanor_count ON signal_phrase",
        "ALTER TABLE signal_phrase DISABLE TRIGGER USER",
        "ALTER TABLE signal_phrase ENABLE REPLICA TRIGGER demeanor_count",
    ],
)
def test_triggers_are_restored_and_the_edit_that_they_missed_is_seen(engine, sql, damage):
    assert engine.score(MAUVE).high_stakes != "outage"
    sql(damage)
    sql(NEW_PHRASE)
    assert engine.score(MAUVE).high_stakes == "outage"
    assert services_of(engine).db.unwatched() == []


def test_two_processes_seed_one_database_once(empty, process):
    def start(_):
        return process("--db", empty, "policy", "status", "--json", DEMEANOR_ENCODER="none")

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(start, range(2))
    assert (first.returncode, second.returncode) == (0, 0), first.stderr + second.stderr
    assert first.stdout == second.stdout
    with Engine(empty) as engine:
        assert len(engine.policy.history()) == 1


def test_a_killed_connection_is_made_again(engine, sql):
    engine.users.set("ana", verbosity=0.1)
    assert sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name = 'demeanor'"
    )
    engine.users.set("ana", humor=0.9)
    assert set(engine.users.show("ana")["preferences"]) == {"verbosity", "humor"}


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ana:sesame@127.0.0.1:{port}/chat",
        "postgresql://ana@127.0.0.1:{port}/chat?password=sesame",
        "postgresql://ana:sesame%zz@127.0.0.1:{port}/chat",
        "postgresql://ana:open@sesame@127.0.0.1:{port}/chat?hostaddr=127.0.0.1",
        "postgresql://127.0.0.1:{port}/sesame@127.0.0.1/chat",
    ],
)
def test_no_error_shows_the_password(url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = Cli(url.format(port=deaf.getsockname()[1]))("policy", "status")
    assert result.exit_code == 2
    assert "postgresql://" in result.stderr
    assert "sesame" not in result.output


def test_copy_takes_every_row_and_refuses_a_used_target(sqlite_path, empty):
    def contents(engine):
        return {
            table: sorted(
                ([row[name] for name in sorted(row)] for row in services_of(engine).db.query(f"SELECT * FROM {table}")),
                key=str,
            )
            for table in services_of(engine).db.columns()
            if table not in ("schema_migration", "vector_cache", "detector_cache")
        } | {
            table: services_of(engine).db.one(f"SELECT count(*) AS n FROM {table}")
            for table in ("vector_cache", "detector_cache")
        }

    with Engine(sqlite_path) as source:
        source.policy.set("signal_phrase", signal="outage", phrase="code mauve", weight=1)
        source.users.set("ana", verbosity=0.1)
        source.record(source.score(MAUVE), model="m")
        assert Cli(str(sqlite_path))("copy", empty).exit_code == 0
        with Engine(empty) as target:
            assert contents(target) == contents(source)
            assert target.score(MAUVE, user="ana") == source.score(MAUVE, user="ana")
            target.policy.delete("signal_phrase", "outage", "code mauve")
            again = Cli(str(sqlite_path))("copy", empty)
            assert (again.exit_code, "already holds" in again.stderr) == (2, True)
            assert target.score(MAUVE).high_stakes != "outage"


def test_a_pinned_revision_ignores_edits_and_an_unknown_one_is_refused(engine, db, sql):
    pinned = engine.score(MAUVE)
    sql(NEW_PHRASE)
    assert engine.score(MAUVE).high_stakes == "outage"
    with Engine(db, revision=pinned.revision[:8]) as production:
        assert production.score(MAUVE) == pinned
    with pytest.raises(DemeanorError, match="is not in this database"):
        Engine(db, revision="0000ffff")


def test_a_server_that_requires_the_encoder_does_not_start_without_it(db, process, upstream, tmp_path):
    arguments = ("--db", db, "serve", "--upstream", upstream.url, "--port", 0, "--require-encoder")
    result = process(*arguments, DEMEANOR_ENCODER=str(tmp_path))
    assert (result.returncode, "the encoder folder" in result.stderr) == (2, True)
