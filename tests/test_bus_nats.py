"""Two worker processes on a real NATS server."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import nats
import pytest
from messages import COMPLETE, REQUEST, RESPONSE, STATE, envelope, request, validated

SERVER = os.environ.get("DEMEANOR_TEST_NATS_SERVER") or shutil.which("nats-server")


@pytest.fixture
def start():
    with ExitStack() as running:

        def run(*command):
            child = running.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            running.callback(child.kill)
            return child

        yield run


def said(child, words):
    assert any(words in line for line in child.stderr), f"it ended before it said {words!r}"
    return child


async def talk(url, count):
    """Each request's answers, and the refusal of a malformed one."""
    client = await nats.connect(url)
    inbox, states = await client.subscribe("answers.*"), await client.subscribe(STATE)
    await client.publish("user.feedback", b"not JSON")
    for number in range(count):
        await client.publish(REQUEST, json.dumps(request(request_id=str(number))).encode(), f"answers.{number}")
    answers = [json.loads((await inbox.next_msg(30)).data) for _ in range(count)]
    refusal = await client.request(REQUEST, json.dumps(request(5)).encode(), 30)
    mood = envelope("emotion.state.current", COMPLETE["emotion.state.current"])
    await client.publish("emotion.state.current", json.dumps(mood).encode())
    validated([json.loads((await states.next_msg(30)).data)])
    assert inbox.pending_msgs == 0
    await client.close()
    return validated(answers), json.loads(refusal.data)


@pytest.mark.skipif(not SERVER, reason="nats-server is not installed")
def test_two_workers_answer_each_request_once_also_after_a_restart(sqlite_path, start):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, serve = f"nats://127.0.0.1:{port}", (SERVER, "-a", "127.0.0.1", "-p", str(port))
    server = said(start(*serve), "Server is ready")
    workers = [start(sys.executable, "-m", "demeanor", "--db", sqlite_path, "bus", "--nats", url) for _ in range(2)]
    for greeting in ("is on", "Back on"):
        if greeting == "Back on":
            server.kill()
            server.wait()
            said(start(*serve), "Server is ready")
        for worker in workers:
            said(worker, greeting)
        answers, refusal = asyncio.run(talk(url, 20))
        assert sorted(int(each["payload"]["request_id"]) for each in answers) == list(range(20))
        assert {each["metadata"]["message_type"] for each in answers} == {RESPONSE}
        assert "payload.user_message" in refusal["error"]
    for worker in workers:
        worker.terminate()
    assert [worker.wait(30) for worker in workers] == [0, 0]


def test_a_bad_url_is_refused_without_its_password(cli):
    result = cli("bus", "--nats", "http://ana:hunter2@127.0.0.1")
    assert result.exit_code == 2 and "nats://" in result.stderr and "hunter2" not in result.stderr
