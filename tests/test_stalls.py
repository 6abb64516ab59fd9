"""A database that hangs, a huge turn and a huge reply hold up no chat, and health says what is wrong."""

import asyncio
import itertools
import select
import socket
import socketserver
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from urllib.parse import urlsplit

import psycopg
import pytest
from scripted import Raw
from served import OPENAI_STREAM, OPENAI_WHOLE, PATIENCE, WAYS, Served, eventually, user

from demeanor import Brain, Engine
from demeanor._engine import services_of
from demeanor._errors import StorageError, UpstreamError
from demeanor._server import health as health_module
from demeanor._server import workers
from demeanor._store import postgres, sqlite
from demeanor._store.database import Database
from demeanor._turn.begin import Turns
from demeanor._turn.turn import Turn

TASK, OFFER = "Turn off the hall light", "Done. Anything else?"
PARTIES = {"X-Demeanor-User": "ana", "X-Demeanor-Agent": "desk"}
MEBIBYTE = b"x" * (1 << 20)


def health(served):
    return served.http.get("/healthz").json()


def becomes(served, status):
    return eventually(lambda: (state := health(served))["status"] == status and state)


@pytest.fixture
def relay(postgres_url):
    """A way to PostgreSQL that takes connections but passes nothing while `flowing` is clear, as after SIGSTOP."""
    target, flowing = urlsplit(postgres_url), threading.Event()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection((target.hostname, target.port)) as far:
                while True:
                    source = select.select([self.request, far], [], [])[0][0]
                    flowing.wait()
                    if not (data := source.recv(1 << 16)):
                        return
                    (self.request if source is far else far).sendall(data)

    flowing.set()
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads, listener.flowing = True, flowing
        listener.url = postgres_url.replace(f":{target.port}/", f":{listener.server_address[1]}/")
        threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
        yield listener
        flowing.set()
        listener.shutdown()


@contextmanager
def serving(db, upstream):
    upstream.say(OFFER)
    with Engine(db) as engine:
        engine.users.set("ana", verbosity=0.1)
        engine.agents.put("desk")
        with closing(Served(engine, upstream.url)) as served:
            yield served


@pytest.fixture
def asked(monkeypatch):
    """The statements that threads which work on turns have sent."""
    statements, run = [], Database._run

    def noted(self, method, sql, parameters):
        if threading.current_thread().name.startswith("demeanor-compute"):
            statements.append(sql)
        return run(self, method, sql, parameters)

    monkeypatch.setattr(Database, "_run", noted)
    return statements


def chats_go_on(served, asked):
    """For a database that stays out of reach until this returns."""
    with ThreadPoolExecutor(8) as clients:
        assert set(clients.map(lambda way: way.text(way.post(served, TASK, PARTIES)), WAYS * 2)) == {"Done."}
    assert "did not answer" in eventually(lambda: health(served)["degraded"].get("database"))
    asked.clear()
    before = health(served)["fallbacks"].get("database", 0)
    for path, body in {
        "/v1/messages": {"model": "m", "max_tokens": 9, "messages": user(TASK)},
        "/v1/responses": {"model": "m", "input": TASK},
        "/api/generate": {"model": "m", "prompt": TASK, "stream": False},
    }.items():
        assert served.http.post(path, json=body, headers=PARTIES).headers["x-demeanor-status"] == "repaired"
    contract = served.http.post("/v1/score", json={"text": TASK, "user": "ana", "agent": "desk"}).json()
    old = {"contract": {**contract, "revision": "0123456789ab"}, "reply": OFFER, "repair": True}
    assert served.http.post("/v1/check", json=old).json()["reply"] == "Done."
    assert served.http.post("/v1/record", json={"contract": contract}).status_code == 503
    assert asked == []
    assert health(served)["fallbacks"] == {"database": before + 4}
    assert served.metric('demeanor_degraded{part="database"}') == 1


def recovers(served):
    assert becomes(served, "ok")["degraded"] == {}
    plain, own = (served.http.post("/v1/score", json={"text": TASK, "user": name}).json() for name in ("bo", "ana"))
    assert own["dimensions"]["verbosity"] < plain["dimensions"]["verbosity"]


def test_chat_goes_on_while_postgres_is_frozen_and_the_server_can_stop(relay, upstream, asked, monkeypatch):
    monkeypatch.setattr(workers, "_LAST_WAIT_SECONDS", 0.1)
    with serving(relay.url, upstream) as served:
        OPENAI_WHOLE.post(served, TASK, PARTIES)
        relay.flowing.clear()
        chats_go_on(served, asked)
        relay.flowing.set()
        recovers(served)
        relay.flowing.clear()
        assert OPENAI_WHOLE.text(OPENAI_WHOLE.post(served, TASK, PARTIES)) == "Done."


@pytest.mark.parametrize("table", ["user_preference", "agent", "agent_opinion"])
def test_chat_goes_on_while_a_table_is_locked(postgres_url, upstream, asked, table):
    with serving(postgres_url, upstream) as served:
        with psycopg.connect(postgres_url) as admin:
            admin.execute(f"LOCK TABLE {table}")
            chats_go_on(served, asked)
        recovers(served)


def test_the_brain_answers_while_postgres_is_frozen_and_a_write_gives_up(relay, upstream, monkeypatch):
    monkeypatch.setattr(postgres, "_SILENCE_SECONDS", 0.1)
    upstream.say(OFFER)
    with Engine(f"{relay.url}?connect_timeout=2") as engine:
        engine.score("hello")
        assert services_of(engine).db.one("SELECT pg_sleep(0.4), 1 AS n")["n"] == 1  # slow is not frozen
        relay.flowing.clear()
        with pytest.raises(StorageError, match="stopped answering"):
            services_of(engine).db.execute("DELETE FROM user_preference")
        assert Brain(engine=engine, upstream=upstream.url, model="m").reply(user(TASK), user="ana").reply == "Done."


def test_only_the_first_chat_waits_for_a_write_to_a_locked_sqlite(sqlite_path, upstream, monkeypatch):
    monkeypatch.setattr(health_module, "_SLOW_WRITE_SECONDS", 0.1)
    standing = "From now on, never use emoji."
    with serving(sqlite_path, upstream) as served, closing(sqlite3.connect(sqlite_path, timeout=PATIENCE)) as admin:
        admin.execute("BEGIN EXCLUSIVE")
        assert OPENAI_WHOLE.post(served, standing, user="bo").status_code == 200
        monkeypatch.setattr(workers, "_LEARNING_WAIT_SECONDS", 10 * PATIENCE)
        assert OPENAI_WHOLE.post(served, standing, user="cy").status_code == 200
        assert "waiting" in becomes(served, "degraded")["degraded"]["telemetry"]
        admin.commit()
        eventually(lambda: len(served.engine.users.list()) == 3)
        becomes(served, "ok")


def test_dropped_telemetry_shows_until_a_write_succeeds(sqlite_path, upstream, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.05)
    with serving(sqlite_path, upstream) as served, closing(sqlite3.connect(sqlite_path, timeout=PATIENCE)) as admin:
        admin.execute("BEGIN EXCLUSIVE")
        OPENAI_WHOLE.post(served, TASK)
        assert "dropped" in becomes(served, "degraded")["degraded"]["telemetry"]
        admin.commit()
        OPENAI_WHOLE.post(served, TASK)
        becomes(served, "ok")


def journal_mode(path):
    with closing(sqlite3.connect(path, timeout=PATIENCE)) as connection:
        return connection.execute("PRAGMA journal_mode").fetchone()[0]


@pytest.fixture
def restored(sqlite_path, tmp_path):
    with Engine(sqlite_path) as engine:
        engine.users.set("ana", verbosity=0.1)
    path = tmp_path / "restored.db"
    with closing(sqlite3.connect(sqlite_path)) as source, closing(sqlite3.connect(path)) as target:
        target.executescript("\n".join(source.iterdump()))
    assert journal_mode(path) == "delete"
    return path


def test_a_restored_file_gets_wal_back_once_its_reader_lets_go(restored, upstream):
    upstream.say(OFFER)
    with closing(sqlite3.connect(restored)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM telemetry").fetchall()
        with Engine(restored) as engine, closing(Served(engine, upstream.url)) as served:
            for way in WAYS:
                assert way.text(way.post(served, TASK, {"X-Demeanor-User": "ana"})) == "Done."
            eventually(lambda: "telemetry" in health(served)["degraded"])
            state = health(served)
            assert "WAL" in state["degraded"]["database"] and (state["storage_error"], state["fallbacks"]) == (None, {})
            reader.commit()
            recovers(served)
            assert journal_mode(restored) == "wal"
            eventually(lambda: reader.execute("SELECT count(*) FROM telemetry").fetchall() == [(len(WAYS),)])


def test_a_restored_file_that_is_read_only_opens_as_it_is(restored, monkeypatch):
    connect = sqlite3.connect
    with monkeypatch.context() as patch:  # permissions would not bind root
        patch.setattr(sqlite3, "connect", lambda name, **options: connect(f"{name}?mode=ro", **options))
        with Engine(restored) as engine:
            assert engine.score("my dog died this morning").posture == "supportive"
            assert services_of(engine).db.impairment is None
    assert journal_mode(restored) == "delete"
    Engine(restored).close()
    assert journal_mode(restored) == "wal"


@pytest.mark.parametrize("kind", ["turn", "history", "score", "reply", "streamed reply"])
def test_a_small_turn_does_not_wait_for_huge_ones(shared, monkeypatch, kind):
    """The huge work is held where it begins, until the small turn has its answer."""
    text, entered, answered = "word " * 400_000, threading.Event(), threading.Event()

    def hold():
        entered.set()
        answered.wait(2 * PATIENCE)
        raise UpstreamError("that will do")

    decide, hear = Turns._decide, Turn.hear
    monkeypatch.setattr(
        Turns, "_decide", lambda *given: hold() if len(str(given[1].request.messages)) > 1e6 else decide(*given)
    )
    monkeypatch.setattr(Turn, "hear", lambda turn, heard: hold() if len(heard) > 1e6 else hear(turn, heard))
    monkeypatch.setattr(
        shared.upstream, "respond", lambda path, request: [text] if request["model"] == "long" else "Hello."
    )
    send = {
        "turn": lambda: OPENAI_WHOLE.post(shared, text),
        "history": lambda: OPENAI_WHOLE.post(shared, user(text[:1000]) * 2000),
        "score": lambda: shared.http.post("/v1/score", json={"text": text}),
        "reply": lambda: OPENAI_WHOLE.post(shared, TASK, model="long"),
        "streamed reply": lambda: OPENAI_STREAM.post(shared, TASK, model="long"),
    }[kind]
    with ThreadPoolExecutor(5) as clients:
        huge = [clients.submit(send) for _ in range(5)]
        try:
            assert entered.wait(PATIENCE)
            eventually(lambda: shared.metric("demeanor_open_requests") == 6)
            assert OPENAI_WHOLE.text(OPENAI_WHOLE.post(shared, "hi there")) == "Hello."
            assert not any(each.done() for each in huge)
        finally:
            answered.set()


def endless(**options):
    return Raw(itertools.repeat(MEBIBYTE), **options)


@pytest.mark.parametrize("status", [200, 500])
def test_an_endless_reply_meets_the_limit(shared, status):
    shared.upstream.say(endless(status=status))
    response = OPENAI_WHOLE.post(shared, TASK)
    assert response.status_code == 502 and "over the limit of 64 MiB" in response.text
    assert shared.upstream.hung_up.wait(PATIENCE)


def test_an_endless_frame_and_too_much_text_meet_their_limits(shared):
    shared.upstream.say(endless(content_type="text/event-stream"))
    assert "over 64 MiB" in OPENAI_STREAM.post(shared, TASK).text
    shared.upstream.say(["x" * 4_000_001])
    for way in WAYS:
        assert "over the limit of 4,000,000 characters" in way.post(shared, TASK).text


def test_an_endless_second_call_costs_only_the_rewrite(shared):
    advice = "I'm so sorry about your dog. You should get a new puppy."
    shared.upstream.say(advice, endless())
    assert OPENAI_WHOLE.ask(shared, "my dog died this morning") == advice
    assert len(shared.upstream.requests) == 2 and shared.upstream.hung_up.wait(PATIENCE)


def test_a_large_body_of_another_route_passes_whole(shared):
    shared.upstream.say(Raw([MEBIBYTE] * 70))
    with shared.http.stream("POST", "/v1/embeddings", json={}) as response:
        assert sum(map(len, response.iter_bytes())) == 70 << 20


def test_the_brain_has_the_same_limit(default_engine, upstream):
    upstream.say(endless())
    brain = Brain(engine=default_engine, upstream=upstream.url, model="m")
    for ask in (brain.reply, lambda said: asyncio.run(brain.areply(said)), lambda said: list(brain.stream(said))):
        with pytest.raises(UpstreamError, match="64 MiB"):
            ask(user(TASK))


def test_health_recovers_when_a_table_is_renamed_away_and_back(server, sql):
    served = server()
    for table, part in {"signal_phrase": "policy", "user_preference": "database", "policy_state": "database"}.items():
        sql(f"ALTER TABLE {table} RENAME TO elsewhere")
        assert table in becomes(served, "degraded")["degraded"][part]
        assert OPENAI_WHOLE.text(OPENAI_WHOLE.post(served, TASK, user="ana")) == "Fine."
        sql(f"ALTER TABLE elsewhere RENAME TO {table}")
        assert becomes(served, "ok")["rejected"] == []
    assert health(served)["fallbacks"] == {"policy": 1, "database": 2}


def test_health_shows_a_failed_template_until_the_next_revision_and_counts_faults(sqlite_path, upstream, monkeypatch):
    decide = Turns._decide

    def failing(self, turn, *rest):
        decide(self, turn, *rest)
        turn.contract = replace(turn.contract, reasons=[*turn.contract.reasons, "template.failed.directive_line.calm"])

    with serving(sqlite_path, upstream) as served:
        monkeypatch.setattr(Turns, "_decide", failing)
        OPENAI_WHOLE.post(served, TASK)
        monkeypatch.setattr(Turns, "_decide", lambda *given: 1 / 0)
        OPENAI_WHOLE.post(served, TASK)
        monkeypatch.setattr(Turns, "_decide", decide)
        eventually(lambda: health(served)["fallbacks"] == {"templates": 1, "fault": 1})
        assert health(served)["degraded"] == {"templates": "these failed in a turn: directive_line.calm"}
        served.engine.policy.set("signal_phrase", signal="outage", phrase="code mauve")
        becomes(served, "ok")


def test_health_shows_a_template_that_fails_after_the_decision(sqlite_path, upstream, monkeypatch):
    mend = Turn.mend

    def failing(self, *given, **options):
        self.contract = replace(self.contract, reasons=["template.failed.prompt_template.rewrite"])
        return mend(self, *given, **options)

    monkeypatch.setattr(Turn, "mend", failing)
    with serving(sqlite_path, upstream) as served:
        OPENAI_WHOLE.post(served, TASK)
        eventually(lambda: health(served)["fallbacks"] == {"templates": 1})
        assert health(served)["degraded"] == {"templates": "these failed in a turn: prompt_template.rewrite"}


@pytest.mark.parametrize("chosen", [True, False])
def test_health_shows_a_missing_encoder_but_not_one_that_is_turned_off(default_engine, monkeypatch, chosen):
    revision = replace(services_of(default_engine).revisions.current(), encoder=None)
    monkeypatch.setenv("DEMEANOR_ENCODER", "none" if chosen else "lost")
    cause = health_module._missing_encoder(revision)
    assert cause is None if chosen else cause.startswith("lost could not be loaded")


def test_health_shows_a_model_server_that_was_unreachable_at_the_last_try(default_engine, upstream):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with closing(Served(default_engine, f"http://127.0.0.1:{silent.getsockname()[1]}")) as served:
            assert OPENAI_WHOLE.post(served, TASK).status_code == 502
            assert "cannot reach" in becomes(served, "degraded")["degraded"]["model_server"]
            silent.listen()
            with ThreadPoolExecutor(1) as client:
                answer = client.submit(served.http.get, "/api/version")
                with silent.accept()[0] as connection:
                    connection.recv(1 << 16)
                    connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}")
                    assert answer.result().status_code == 200
            assert health(served)["status"] == "ok"


def test_control_characters_in_a_model_name_reach_no_terminal(server, cli):
    served = server()
    OPENAI_WHOLE.post(served, TASK, model="m\x1b]0;owned\x07\x9b2J")
    [turn] = eventually(lambda: cli.json("report", "--recent", 1))
    for arguments in (["--csv", "-"], [], ["--recent", 1], [turn["contract_id"]], ["--json"]):
        shown = cli("report", *arguments).stdout
        assert "owned" in shown and not {*"\x1b\x07\x9b"} & {*shown}
    assert r'"m\x1b]0;owned\x07\x9b2J"' in cli("report", "--csv", "-").stdout
