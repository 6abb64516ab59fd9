"""When storage fails, nothing acknowledged is lost, chat goes on, and what is dropped is counted."""

import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import httpx
import psutil
import psycopg
import pytest

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._errors import StorageError
from demeanor._server.metrics import Metrics
from demeanor._server.workers import Workers
from demeanor._store import sqlite

NEW_PHRASE = "INSERT INTO signal_phrase (signal, phrase, weight) VALUES ('outage', 'code mauve', 1)"

# It dies after the rows of its second edit are written and before they are committed.
DYING_WRITER = """
import os, signal, sys
from demeanor import Engine
from demeanor._store.policy import PolicyStore

engine = Engine(sys.argv[1])
engine.users.set("ana", verbosity=0.1)
print(engine.policy.set("signal_phrase", signal="outage", phrase="code mauve"), flush=True)
write = PolicyStore.write
PolicyStore.write = lambda *arguments: (write(*arguments), os.kill(os.getpid(), signal.SIGKILL))
engine.policy.set("signal_phrase", signal="outage", phrase="code teal")
"""


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


class Served:
    def __init__(self, http, process):
        self.http, self.process = http, process

    def chat(self):
        body = {"model": "m", "user": "ana", "messages": [{"role": "user", "content": "Turn off the hall light"}]}
        response = self.http.post("/v1/chat/completions", json=body)
        assert response.json()["choices"][0]["message"]["content"] == "Done."
        return response.headers["X-Demeanor-Revision"]

    def prefer(self, user):
        return self.http.put(f"/v1/users/{user}", json={"preferences": {"verbosity": 0.1}}).status_code

    def users(self):
        return [user["id"] for user in self.http.get("/v1/users").json()]

    def health(self):
        return self.http.get("/healthz").json()

    def dropped(self):
        return float(re.search(r"^demeanor_telemetry_dropped_total (\S+)", self.http.get("/metrics").text, re.M)[1])


@pytest.fixture
def serving(upstream, tmp_path):
    upstream.say("Done. Anything else?")

    @contextmanager
    def start(db):
        command = [sys.executable, "-m", "demeanor", "--db", db, "serve", "--upstream", upstream.url, "--port", "0"]
        log = tmp_path / "serve.log"  # a file, so that a full disk takes the log too
        with log.open("w") as stderr, subprocess.Popen(command, stderr=stderr) as process:
            try:
                eventually(lambda: "/v1." in log.read_text())
                url = re.search(r"http://[\d.:]+", log.read_text().partition("is at")[2])[0]
                with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                    yield Served(http, psutil.Process(process.pid))
            finally:
                process.kill()

    return start


def recorded(db):
    with Engine(db) as engine:
        return services_of(engine).db.one("SELECT count(*) AS n FROM telemetry")["n"]


def test_a_writer_killed_in_mid_edit_loses_only_that_edit(db):
    writer = subprocess.run([sys.executable, "-c", DYING_WRITER, db], capture_output=True, text=True, timeout=300)
    assert writer.returncode == -signal.SIGKILL, writer.stderr
    with Engine(db) as engine:
        assert engine.score("hello").revision == writer.stdout.strip()
        assert {row["phrase"] for row in engine.policy.rows("signal_phrase")} & {"code mauve", "code teal"} == {
            "code mauve"
        }
        assert engine.users.show("ana")["preferences"]["verbosity"]["value"] == 0.1
        engine.policy.set("signal_phrase", signal="outage", phrase="code teal")


def test_a_killed_server_keeps_what_it_acknowledged(db, serving):
    with serving(db) as server:
        assert server.prefer("ana") == 200
    with Engine(db) as engine:
        assert [user["id"] for user in engine.users.list()] == ["ana"]


def test_chat_goes_on_while_sqlite_is_locked_and_its_telemetry_follows(sqlite_path, serving):
    with serving(sqlite_path) as server, closing(sqlite3.connect(sqlite_path, timeout=30)) as admin:
        revision = server.chat()
        admin.execute("BEGIN EXCLUSIVE")
        admin.execute(NEW_PHRASE)
        assert [server.chat(), server.chat()] == [revision, revision]
        admin.commit()
        eventually(lambda: recorded(sqlite_path) == 3)
        eventually(lambda: server.chat() != revision)
        assert server.dropped() == 0


def test_a_lock_that_outlasts_the_wait_refuses_writes_and_drops_telemetry(sqlite_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.05)
    with Engine(sqlite_path) as engine, closing(sqlite3.connect(sqlite_path)) as admin:
        metrics = Metrics()
        workers = Workers(services_of(engine), metrics)
        before = engine.score("hello")
        admin.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="locked"):
            engine.users.set("ana", verbosity=0.1)
        workers._rows.append({"contract_id": before.id})
        workers.flush()
        assert metrics.registry.get_sample_value("demeanor_telemetry_dropped_total") == 1
        assert engine.score("hello") == before


@contextmanager
def full_disk(server):
    limits = server.process.rlimit(psutil.RLIMIT_FSIZE)
    server.process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    yield
    server.process.rlimit(psutil.RLIMIT_FSIZE, limits)


@contextmanager
def postgres_away(url):
    """What a client sees of a restart: its connections end, and new ones are refused for a while."""
    address, name = url.rsplit("/", 1)
    with psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        yield
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_a_server_outlives_a_full_disk_or_the_loss_of_postgres(db, sql, serving):
    with serving(db) as server:
        assert server.prefer("ana") == 200
        revision = server.chat()
        eventually(lambda: recorded(db) == 1)
        with postgres_away(db) if "://" in db else full_disk(server):
            assert [server.chat(), server.chat()] == [revision, revision]
            assert server.prefer("bo") == 503
            eventually(lambda: server.dropped() == 2)
        eventually(lambda: server.health()["status"] == "ok")
        assert (server.prefer("cy"), server.chat()) == (200, revision)
        assert server.users() == ["ana", "cy"]
        eventually(lambda: recorded(db) == 2)
        sql(NEW_PHRASE)
        eventually(lambda: server.chat() != revision)


def test_a_revision_that_could_not_be_stored_is_stored_later_and_is_the_last_good_one(engine, db, sql, monkeypatch):
    def refuse(*_):
        raise StorageError("the disk is full")

    engine.score("hello")
    sql(NEW_PHRASE)
    with monkeypatch.context() as patch:
        patch.setattr(services_of(engine).store, "activate", refuse)
        revision = engine.score("hello").revision
    monkeypatch.setattr("demeanor._runtime.revisions._RETRY_SECONDS", 0)
    engine.score("hello")
    sql("INSERT INTO signal_pattern (signal, pattern) VALUES ('grief', '(')")
    with Engine(db) as restarted:
        assert restarted.score("hello").revision == revision
