"""What a newcomer sees first: the demo, the server's log, and a model server that is not there."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from conftest import Cli

DEMO = Path(__file__).parents[1] / "examples" / "demo.py"
GRIEF = {"model": "m\x1b[2J", "messages": [{"role": "user", "content": "my dog died this morning"}]}


@pytest.fixture
def nobody():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


@contextmanager
def serving(db, upstream):
    command = [sys.executable, "-m", "demeanor", "--db", db, "serve", "--port", "0", "--upstream", upstream]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (found := re.search(r"Demeanor is at (\S+),", said)):
                said += process.stderr.readline() or pytest.fail(said)
            yield process, found[1], said
        finally:
            process.terminate()


def demo(db, **environment):
    environment = {**os.environ, "DEMEANOR_DB": str(db), "COLUMNS": "80", **environment}
    return subprocess.check_output([sys.executable, DEMO], env=environment, encoding="utf-8")


def test_the_demo_fits_a_screen_and_ends_with_what_to_do_next(sqlite_path):
    told = demo(sqlite_path)
    lines = told.splitlines()
    assert len(lines) <= 23 and max(map(len, lines)) <= 80
    assert re.findall(r"-> (\w+)", told) == ["supportive", "celebratory", "focused"]
    after = " ".join(told.split("After")[1].split("\n\n")[0].split())
    assert after == "I'm so sorry about your dog. Mornings will feel very quiet for a while."
    assert [line.split()[1] for line in lines[-3:]] == ["audit", "compare", "serve"]


def test_the_demo_reads_a_turn_of_your_own(sqlite_path):
    told = demo(sqlite_path, DEMO_TURN="we're engaged!! \x1b[2J")
    assert "-> celebratory" in told and "\x1b" not in told


def test_serve_logs_each_turn_without_its_text(sqlite_path, upstream):
    upstream.say("I'm so sorry about your dog. Let me know if you need anything else!")
    with serving(sqlite_path, upstream.url) as (process, url, said):
        response = httpx.post(f"{url}/v1/chat/completions", json=GRIEF, timeout=60)
        line = process.stdout.readline()
    assert "Warning" not in said
    assert line.split("  ")[1:] == [
        "m\\x1b[2J", "supportive (grief)", "mended generic_offer", response.headers["x-demeanor-contract-id"] + "\n"
    ]  # fmt: skip


def test_serve_says_that_no_model_server_answers_and_starts(sqlite_path, nobody):
    with serving(sqlite_path, nobody) as (process, url, said):
        assert nobody in said.splitlines()[0] and "--upstream URL" in said.splitlines()[0]
        assert httpx.post(f"{url}/v1/chat/completions", json=GRIEF, timeout=60).status_code == 502
        assert "the model server failed" in process.stdout.readline()


@pytest.mark.parametrize("command", ["chat", "compare"])
@pytest.mark.parametrize("model", [[], ["--model", "m"]])
def test_the_others_say_so_before_they_open_a_database(command, model, nobody, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = Cli("new.db")(command, "--upstream", nobody, *model, input="")
    assert done.exit_code == 2 and nobody in done.stderr and "--upstream URL" in done.stderr
    assert not list(tmp_path.glob("*.db"))
