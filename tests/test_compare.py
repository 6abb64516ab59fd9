"""`demeanor compare`, against a model server on loopback."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from conftest import Cli
from playwright.sync_api import expect
from scripted import Raw, Scripted, completion, whole
from served import eventually
from test_admin_browser import page  # noqa: F401  (a fixture)

from demeanor import Brain, Engine
from demeanor._policy.tables import ENGINE
from demeanor._tuning.compare.figures import wilson
from demeanor._tuning.compare.judge import scores_in
from demeanor._tuning.compare.trials import read_prompt
from demeanor._vocabulary import POSTURES

TASK, GRIEF = "How do I list hidden files in bash?", "my dog died this morning"
SIGN_OFF = " Let me know if you need anything else!"
ADVISING, MENDED = "I'm so sorry about your dog. You should get a new puppy soon.", "I'm so sorry about your dog."
SAYS = {"bare": "Run ls -A." + SIGN_OFF, "fixed": "Try ls -la.", "demeanor": "Use ls -a." + SIGN_OFF}
MARKUP = '</p><script>document.title = "run"</script><img src=x> \ud83d ' + "w" * 200
SAVED = Path("demeanor-compare.jsonl")
FIXED = read_prompt(None)


class Models(Scripted):
    """Answers by what is asked, since requests come in any order. Its models are `m` and the judge `j`."""

    def __init__(self):
        super().__init__()
        self.turns = {TASK, GRIEF}
        self.answer = lambda way, request: SAYS.get(way, MENDED)
        self.judge = lambda texts: json.dumps({label: 9 if "Use" in text else 3 for label, text in texts.items()})
        self.asked = []

    def respond(self, path, request):
        if path == "/v1/models":
            return whole({"data": [{"id": "m"}, {"id": "j"}]})
        if request["model"] not in ("m", "j"):
            return whole({"error": {"message": "no such model"}}, 404)
        way = self.way_of(request)
        self.asked.append((way, request))
        if way != "judge":
            return self.answer(way, request)
        prompt = request["messages"][0]["content"]
        material, _ = json.JSONDecoder().raw_decode(prompt, prompt.index("{"))
        return self.judge({label: reply["text"] for label, reply in material["replies"].items()})

    def way_of(self, request):
        first, last = request["messages"][0]["content"], request["messages"][-1]["content"]
        if request["model"] == "j":
            return "judge"
        if "do not tell them to do anything" in last:
            return "second"
        if FIXED in first:
            return "fixed"
        return "bare" if last in self.turns and len(first) < 80 else "demeanor"

    def take(self):
        asked, self.asked = self.asked, []
        return Counter(way for way, _ in asked)


@pytest.fixture
def models():
    with closing(Models()) as server:
        yield server


@pytest.fixture
def compare(sqlite_path, models, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    write_turns(models, TASK)

    def run(*arguments, turns=("turns.jsonl",)):
        return Cli(str(sqlite_path))("compare", *turns, "--upstream", models.url, "--model", "m", *arguments)

    run.json = lambda *arguments, **options: json.loads(run(*arguments, "--json", **options).stdout)
    return run


def write_turns(models, *turns):
    lines = [{"text": each} if isinstance(each, str) else each for each in turns]
    models.turns |= {line.get("text") for line in lines}
    Path("turns.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def saved():
    return [json.loads(line) for line in SAVED.read_text().splitlines()]


def set_rewrite(path, **settings):
    with Engine(path) as engine:
        row = next(row for row in engine.policy.rows("brain_config") if row["key"] == ENGINE)
        value = {**row["value"], "rewrite": {**row["value"]["rewrite"], **settings}}
        engine.policy.set("brain_config", key=row["key"], value=value)


@pytest.fixture
def needs_a_second_call(compare, models):
    """A turn whose reply no cut can mend."""
    write_turns(models, GRIEF)
    models.answer = lambda way, request: MENDED if way == "second" else ADVISING


def test_three_ways_are_reported_and_saved(compare):
    done = compare("--json", "--max-tokens", 50, "--temperature", 0.6, "--seed", 7)
    report = json.loads(done.stdout)
    assert done.exit_code == 0
    assert str(SAVED.absolute()) in done.stderr and "text of the turns" in done.stderr and "3 of 3" in done.stderr
    assert {way: (each["broken"], each["words"], each["calls"]) for way, each in report["ways"].items()} == {
        "bare": (1, 11, 1),
        "fixed": (0, 3, 1),
        "demeanor": (0, 3, 1),
    }
    line = next(each for each in saved() if each["way"] == "demeanor")
    assert (line["turn"], line["reply"], line["original"]) == ({"text": TASK}, "Use ls -a.", SAYS["demeanor"])
    assert (line["finish_reason"], line["calls"], line["status"]) == ("stop", 1, "repaired")
    assert line["options"] == {"max_tokens": 50, "temperature": 0.6, "seed": 7}
    assert line["seconds"] >= line["added_seconds"] > 0
    assert SAVED.stat().st_mode & 0o077 == 0


@pytest.mark.usefixtures("needs_a_second_call")
def test_the_demeanor_way_sends_and_returns_what_the_brain_does(compare, models, sqlite_path):
    report = compare.json("--seed", 3)
    sent = [request for way, request in models.asked if way in ("demeanor", "second")]
    models.take()
    with Engine(sqlite_path) as engine, Brain(engine, models.url, "m") as brain:
        reply = brain.reply([{"role": "user", "content": GRIEF}], seed=3)
    assert sent == [request for _, request in models.asked]
    assert report["results"][0]["replies"]["demeanor"]["reply"] == reply.reply == MENDED
    assert report["second_calls"] == {"turns": 1, "share": 1, "mended": 1}


def test_nothing_is_stored_in_the_database(compare, models, sqlite_path):
    def dump():
        with closing(sqlite3.connect(sqlite_path)) as connection:
            return list(connection.iterdump())

    standing = "From now on, always keep your answers short."
    write_turns(models, {"text": standing, "user": "ana"}, GRIEF)
    before = dump()
    assert compare("--judge", "j").exit_code == 0
    assert dump() == before


def test_the_fixed_prompt_joins_the_hosts(compare, models):
    history = [{"role": "system", "content": "You work for Acme."}, {"role": "user", "content": "hi"}]
    write_turns(models, {"text": TASK, "history": history, "posture": "Playful"}, TASK)
    Path("prompt.txt").write_text("Be nice.\n")
    report = compare.json("--prompt", "prompt.txt")
    sent, turn = [request["messages"] for _, request in models.asked], {"role": "user", "content": TASK}
    assert [*history, turn] in sent
    assert [{"role": "system", "content": "You work for Acme.\n\nBe nice."}, history[1], turn] in sent
    assert [{"role": "system", "content": "Be nice."}, turn] in sent
    assert set(report["postures"]) == {"playful", report["results"][1]["read_as"]}


def test_the_built_in_turns_cover_every_posture(compare):
    assert list(compare.json(turns=())["postures"]) == list(POSTURES)


def test_requests_go_side_by_side(compare, models):
    together = threading.Barrier(3, timeout=20)
    models.answer = lambda way, request: (together.wait(), "Fine.")[1]
    assert compare("--parallel", 3).exit_code == 0


def test_only_what_changed_is_asked_again(compare, models, sqlite_path):
    def asked(*arguments):
        assert compare(*arguments).exit_code == 0
        return models.take()

    everything = {"bare": 1, "fixed": 1, "demeanor": 1}
    assert asked("--judge", "j") == {**everything, "judge": 1}
    assert asked("--judge", "j") == {}
    set_rewrite(sqlite_path, temperature=0.1)
    assert asked("--judge", "j") == {"demeanor": 1}
    Path("prompt.txt").write_text(FIXED + " Be kind.")
    assert asked("--prompt", "prompt.txt") == {"fixed": 1}
    assert asked("--seed", 1) == everything
    assert asked("--judge", "j", "--redo", "bare", "--redo", "judge") == {"bare": 1, "judge": 1}


def test_a_finished_run_needs_no_server(compare, models):
    first = compare("--judge", "j")
    models.close()
    assert compare("--judge", "j").stdout == first.stdout


def test_a_failed_call_is_reported_and_tried_again(compare, models):
    write_turns(models, TASK, GRIEF)
    answer = models.answer
    models.answer = lambda way, request: (
        whole({"error": "out of \x1b[31mmemory"}, 500)
        if way == "fixed" and GRIEF in str(request)
        else answer(way, request)
    )
    done = compare("--judge", "j")
    assert done.exit_code == 2
    assert "1 of 2 turns" in done.stdout and "500: out of \\x1b[31mmemory" in done.stdout
    assert "\x1b" not in done.output
    models.answer = answer
    models.take()
    assert compare("--judge", "j").exit_code == 0
    assert models.take() == {"fixed": 1, "judge": 1}


@pytest.mark.parametrize("response", [Raw([b"<html>"]), whole({"choices": 3}), Raw([b"{"], drop=True)])
def test_a_run_in_which_every_call_fails(compare, models, response):
    models.answer = lambda way, request: response
    done = compare("--judge", "j", "--html", "page.html")
    assert (done.exit_code, "3 of the calls failed" in done.stderr) == (2, True)


@pytest.mark.usefixtures("needs_a_second_call")
def test_a_failed_second_call_is_a_failure_and_keeps_the_first_reply(compare, models):
    models.answer = lambda way, request: whole({"error": "busy"}, 503) if way == "second" else ADVISING
    assert compare().exit_code == 2
    line = next(each for each in saved() if each["way"] == "demeanor")
    assert (line["status"], line["original"], "second call" in line["error"]) == ("failed", ADVISING, True)


@pytest.mark.usefixtures("needs_a_second_call")
def test_a_slow_model_meets_no_deadline_but_the_timeout(compare, models, sqlite_path):
    set_rewrite(sqlite_path, deadline_seconds=0.1, attempts=2)
    seconds = iter([ADVISING, MENDED])
    models.answer = lambda way, request: (time.sleep(0.3), next(seconds))[1] if way == "second" else ADVISING
    reply = compare.json()["results"][0]["replies"]["demeanor"]
    assert (reply["reply"], reply["calls"], reply["added_seconds"] > 0.6) == (MENDED, 3, True)
    models.answer = lambda way, request: (time.sleep(1), "Fine.")[1]
    assert "timed out" in compare("--redo", "bare", "--timeout", 0.1).stdout


def test_a_reply_that_ran_into_the_cap_is_marked(compare, models):
    body = completion({"content": "First, open"})
    body["choices"][0]["finish_reason"] = "length"
    models.answer = lambda way, request: whole(body)
    assert compare.json("--judge", "j")["ways"]["bare"]["cut_off"] == 1
    assert saved()[0]["finish_reason"] == "length"


def test_ctrl_c_keeps_what_has_finished(compare, models, sqlite_path):
    release, answer = threading.Event(), models.answer
    models.answer = lambda way, request: (way == "fixed" and release.wait(120), answer(way, request))[1]
    command = ["--db", sqlite_path, "compare", "turns.jsonl", "--upstream", models.url, "--model", "m"]
    with subprocess.Popen(
        [sys.executable, "-m", "demeanor", *command], stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:  # fmt: skip
        try:
            eventually(lambda: running.poll() is not None or (SAVED.exists() and SAVED.read_text().count("\n") == 2))
            running.send_signal(signal.SIGINT)
            said = running.communicate(timeout=30)[1]
        finally:
            release.set()
            running.kill()
    assert (running.returncode, "repeat the command" in said, "Traceback" in said) == (130, True, False), said
    models.take()
    assert compare().exit_code == 0
    assert models.take() == {"fixed": 1}


@pytest.mark.parametrize(("lost", "asked"), [(1, 0), (30, 1)])
def test_a_torn_last_line_is_mended(compare, models, lost, asked):
    compare()
    os.truncate(SAVED, SAVED.stat().st_size - lost)
    models.take()
    assert compare("--judge", "j").exit_code == 0
    assert (models.take().total(), len(saved())) == (asked + 1, 4)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--model", "mm"], "cannot use the model 'mm': the model server answered 404: no such model; did you mean"),
        (["--judge", "nobody"], "cannot use the model 'nobody'"),
        (["--judge-upstream", "127.0.0.1"], "with --judge"),
        (["--save", "turns.jsonl"], "the same file"),
        (["--html", "turns.jsonl"], "the same file"),
        (["--save", "notes.txt"], "line 1 is not a result"),
        (["--html", "absent/page.html"], "its folder does not exist"),
        (["--save", "."], "the name of a file"),
        (["--prompt", "absent.txt"], "cannot read absent.txt"),
        (["--temperature", "nan"], "not a finite number"),
    ],
)
def test_what_cannot_work_is_refused_before_any_reply(compare, models, arguments, said):
    Path("notes.txt").write_text("mine")
    done = compare(*arguments)
    assert (done.exit_code, models.asked, SAVED.exists(), Path("notes.txt").read_text()) == (2, [], False, "mine")
    assert said in done.stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ({"posture": "playful"}, "`text` is missing"),
        ({"text": "hi", "posture": "playfull"}, "did you mean 'playful'?"),
        ({"text": "hi", "history": [{"role": "robot", "content": "x"}]}, "robot"),
        ({"text": "hi", "agent": "nobody"}, "nobody"),
    ],
)
def test_a_bad_line_is_named(compare, models, line, said):
    write_turns(models, TASK, line)
    done = compare()
    assert (done.exit_code, models.asked) == (2, [])
    assert "turns.jsonl, line 2" in done.stderr and said in done.stderr


def test_a_server_that_is_down(compare, models):
    models.close()
    done = compare()
    assert (done.exit_code, f"cannot reach the model server at {models.url}" in done.stderr) == (2, True)


def test_the_judge_sees_no_names_and_no_fixed_order(compare, models):
    write_turns(models, *(f"{TASK} (box {number})" for number in range(12)))
    places, judge = [], models.judge
    models.judge = lambda texts: (places.append([*texts.values()].index("Use ls -a.")), judge(texts))[1]
    report = compare.json("--judge", "j")
    shown = json.dumps([request["messages"] for way, request in models.asked if way == "judge"]).lower()
    assert not any(word in shown for word in ("demeanor", "bare", "fixed", FIXED[:30].lower()))
    assert set(places) == {0, 1, 2}
    assert report["wins"]["fixed"] == {"won": 12, "tied": 0, "lost": 0, "rate": 1, "interval": [0.7575, 1]}
    assert [(each["mean_score"], each["poor_share"]) for each in report["ways"].values()] == [(3, 1), (3, 1), (9, 0)]
    assert "100% (76–100%)" in compare("--judge", "j").stdout


def test_equal_replies_tie_and_an_unparsable_verdict_is_left_out(compare, models):
    write_turns(models, {"text": TASK, "posture": "focused"}, GRIEF)
    models.answer = lambda way, request: MENDED if GRIEF in str(request) else "Use ls -a."
    models.judge = lambda texts: "A is best" if MENDED in texts.values() else '{"A": 6}'
    report = compare.json("--judge", "j")
    assert (report["judged"], report["unparsable"]) == (1, 1)
    assert report["wins"]["bare"]["rate"] == report["postures"]["focused"]["wins"]["fixed"]["rate"] == 0.5
    assert "Unparsable verdicts, left out of the scores: 1" in compare("--judge", "j").stdout


def test_each_server_gets_only_its_own_key(compare, models, monkeypatch):
    monkeypatch.setenv("DEMEANOR_UPSTREAM_KEY", "first-key")
    with closing(Models()) as other:
        compare("--judge", "j", "--judge-upstream", other.url)
        monkeypatch.setenv("DEMEANOR_JUDGE_KEY", "second-key")
        compare("--judge", "j", "--judge-upstream", other.url, "--redo", "judge")
    keys = [{headers.get("Authorization") for _, _, headers, _ in each.calls} for each in (models, other)]
    assert keys == [{"Bearer first-key"}, {None, "Bearer second-key"}]
    assert "-key" not in SAVED.read_text()


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        ('{"A": 7, "B": 2.5}', (7, 2.5)),
        ('Here:\n```json\n{"B": 1, "A": 10}\n```', (10, 1)),
        ('<think>{"A": 1, "B": 1}</think>{"A": 7, "B": 2}', (7, 2)),
        ('<think>perhaps {"A": 1, "B": 1}', None),
        ('{"A": 1, "B": 1} or {"A": 7, "B": 2}', None),
        ('{"A": 1, "A": 9, "B": 1}', None),
        ('{"A": 7}', None),
        ('{"A": 11, "B": 2}', None),
        ('{"A": true, "B": 2}', None),
        ('{"A": NaN, "B": 2}', None),
        ("", None),
    ],
)
def test_a_verdict_is_never_guessed(answer, scores):
    found = scores_in(answer, {"bare": "A", "fixed": "B"})
    assert found == (scores and dict(zip(("bare", "fixed"), scores, strict=True)))


def test_wilson_intervals():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.fixture
def written_page(compare, models):
    """Before the browser starts, which takes this thread's event loop."""
    write_turns(models, TASK, TASK + " <b>now</b>", TASK + " Thanks.")
    models.answer = lambda way, request: MARKUP if way == "fixed" else SAYS[way]
    assert compare("--html", "page.html", "--judge", "j").exit_code == 0
    return Path("page.html").absolute().as_uri()


def test_a_person_votes_blind_by_keyboard_on_a_phone(written_page, page):  # noqa: F811
    complaints, fetched = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: fetched.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(written_page)
    first, second, third = page.locator("article").all()

    def tally():
        return " ".join(page.get_by_role("status").inner_text().split())

    blind = page.locator("main").inner_text()
    assert MARKUP[:50] in blind and "<b>now</b>" in blind
    assert not any(word in blind for word in ("Demeanor", "Bare", "Fixed", "Breaks", "judged"))
    first.locator("[data-way=demeanor] button").press("Enter")
    expect(first.get_by_text("Demeanor")).to_be_visible()
    expect(second.get_by_text("Demeanor")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(second.get_by_role("button", name="Pick A")).to_be_focused()
    first.locator("[data-way=bare] button").press("Enter")  # a vote is not changed once the names are known
    second.get_by_role("button", name="No favourite").click()
    page.reload()
    assert tally() == "Voted 2 of 3 Bare 0 Fixed prompt 0 Demeanor 1 No favourite 1"
    page.get_by_label("Show names and figures").check()
    expect(third.get_by_text("Demeanor")).to_be_visible()
    expect(page.get_by_role("heading", name="Judged by j")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Clear my votes").click()
    assert tally().startswith("Voted 0 of 3")
    assert (complaints, set(fetched), page.title()) == ([], {written_page}, "One model, three ways")
