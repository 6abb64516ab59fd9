import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from scripted import completion, whole
from served import user

from demeanor import Agent, Brain, Engine, InputError, LimitError
from demeanor._agents import state

KIND, RUDE, PLAIN = "Thanks, great work!", "You are useless.", "Which port does Postgres use?"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(state, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def team(engine, upstream):
    for name in "abcde":
        engine.agents.create(name, name=name.upper(), goals=["ship it"])
    return Brain(engine, upstream.url, "m")


@pytest.fixture
def local(sqlite_path):
    with Engine(sqlite_path) as engine:
        yield engine


@pytest.fixture
def brain(local, upstream):
    with team(local, upstream) as brain:
        yield brain


def calling(**arguments):
    call = {"id": "t1", "type": "function", "function": {"name": "ask_agent", "arguments": json.dumps(arguments)}}
    return whole(completion({"content": None, "tool_calls": [call]}))


def test_friendly_and_hostile_calls_change_later_contracts(engine, upstream, clock):
    with team(engine, upstream) as brain:
        for _ in range(10):
            brain.ask_agent("a", KIND, source_agent="b", depth="deep", context="standup")
            brain.ask_agent("a", RUDE, source_agent="c", depth="deep")
        liked, stranger, disliked = (engine.score(PLAIN, agent="a", source_agent=each) for each in "bdc")
        assert liked.dimensions["warmth"] > stranger.dimensions["warmth"] > disliked.dimensions["warmth"]
        assert liked.directive != disliked.directive and "agent.relationship" in liked.reasons
        friend, foe = engine.agents.show("a")["relationships"]
        assert friend.items() >= {"type": "agent", "id": "b", "name": "B", "context": "standup", "turns": 10}.items()
        assert "distrust" in Agent(brain, "a").inject_context(PLAIN, source_agent="c")
    clock.now += 600  # past the last write, which is stamped by the real clock
    mood = engine.agents.show("a")["mood"]["valence"]
    clock.now += 3600
    later = engine.agents.show("a")
    assert mood < 0 and later["mood"]["valence"] == pytest.approx(mood / 2, abs=0.001)
    assert later["relationships"] == [friend, foe]


def test_twenty_shallow_calls_leave_the_database_as_it_was(brain, upstream, sqlite_path):
    upstream.say("You should get a new puppy.")
    with closing(sqlite3.connect(sqlite_path)) as watcher:
        before = watcher.execute("PRAGMA data_version").fetchone()
        for message in [KIND, RUDE, "my dog died", "no emoji from now on"] * 5:
            brain.ask_agent("a", message, source_agent="b")
        assert watcher.execute("PRAGMA data_version").fetchone() == before
    assert len(upstream.requests) == 20 and "You are A" not in json.dumps(upstream.requests)


def test_only_a_deep_call_asks_the_model_how_it_went(brain, local, upstream):
    brain.ask_agent("a", PLAIN, source_agent="b", depth="medium")
    (request,) = upstream.requests
    assert all(each in request["messages"][0]["content"] for each in ("You are A.", "ship it", "with B"))
    assert local.agents.show("a")["relationships"] == []
    upstream.say("5432.", '{"valence": -1, "arousal": 0.5}')
    brain.ask_agent("a", PLAIN, source_agent="b", depth="deep")
    assert len(upstream.requests) == 3 and local.agents.show("a")["relationships"][0]["valence"] < 0


def test_a_valence_with_no_effect_is_not_recorded(brain, local, sqlite_path):
    with closing(sqlite3.connect(sqlite_path)) as connection, connection:
        connection.execute("DELETE FROM influence_effect WHERE influence = 'relationship'")
    brain.ask_agent("a", KIND, source_agent="b", depth="medium")
    assert local.agents.show("a")["relationships"] == []


def test_bad_calls_are_refused_before_the_model_is_asked(brain, upstream):
    for given, cause in [
        ({"source_agent": "b", "depth": "depe"}, "did you mean 'deep'"),
        ({"target": "nobody"}, "'nobody' is unknown"),
        ({"source_agent": "nobody"}, "'nobody' is unknown"),
        ({"message": " "}, "message"),
    ]:
        with pytest.raises(InputError, match=cause):
            brain.ask_agent(**{"target": "a", "message": PLAIN, **given})
    with pytest.raises(LimitError, match="a -> a"):
        brain.ask_agent("a", PLAIN, source_agent="a")
    assert not upstream.requests


def test_a_model_calls_the_tool_and_the_inner_call_is_shallow(brain, local, upstream):
    upstream.say(calling(target="b", message=KIND), "It is 5432.", "B says 5432.", "{}")
    assert Agent(brain, "a", peers=["b"]).converse(PLAIN, depth="deep").reply == "B says 5432."
    first, inner, last, _ = upstream.requests
    assert first["tools"][0]["function"]["parameters"]["properties"]["target"]["enum"] == ["b"]
    assert [each["role"] for each in inner["messages"]] == ["user"] and not local.agents.show("b")["relationships"]
    assert last["messages"][-1] == {"role": "tool", "tool_call_id": "t1", "content": "It is 5432."}


@pytest.mark.parametrize(("targets", "chain"), [("ba", "a -> b -> a"), ("bcde", "a -> b -> c -> d -> e")])
def test_cycles_and_long_chains_end(brain, upstream, targets, chain):
    upstream.say(*(calling(target=each, message=PLAIN) for each in targets), "5432.")
    assert Agent(brain, "a", peers=list("abcde")).converse(PLAIN).reply == "5432."
    assert chain in upstream.requests[len(targets)]["messages"][-1]["content"]


def test_a_model_that_keeps_calling_badly_is_told_and_stopped(brain, upstream):
    upstream.say(calling(target="b"), calling(target="c", message=PLAIN), "5432.")
    assert Agent(brain, "a", peers=["b"]).converse(PLAIN).reply == "5432."
    last = upstream.requests[-1]
    assert "tools" not in last and [each["content"][:6] for each in last["messages"][2::2]] == ["Error:"] * 2


def test_deep_calls_are_limited_for_each_pair(engine, upstream, clock):
    engine.policy.configure("conversation_engine_policy.agents.deep_calls_per_minute", 1)
    with team(engine, upstream) as brain:
        brain.ask_agent("a", PLAIN, source_agent="b", depth="medium")
        with pytest.raises(LimitError, match="this minute"):
            brain.ask_agent("a", PLAIN, source_agent="b", depth="deep")
        assert (
            brain.ask_agent("a", PLAIN, source_agent="b").reply
            == brain.ask_agent("a", PLAIN, source_agent="c", depth="medium").reply
            == "Fine."
        )
        clock.now += 60
        assert brain.ask_agent("a", PLAIN, source_agent="b", depth="medium").reply == "Fine."


def test_a_persons_turn_builds_a_relationship_that_forget_erases(engine, upstream, cli, sql):
    with team(engine, upstream) as brain:
        brain.reply(user(KIND), agent="a", user="ana")
    (request,) = upstream.requests
    assert "You are A." in request["messages"][-1]["content"]
    assert "agent.relationship" in engine.score(PLAIN, agent="a", user="ana").reasons
    assert cli("user", "forget", "ana").exit_code == 0
    assert sql("SELECT * FROM agent_relationship") == []
    assert "agent.relationship" not in engine.score(PLAIN, agent="a", user="ana").reasons


FRIENDLY = ["I couldn't have done it without you", "You nailed it", "I always enjoy our chats", "Cheers, that helped",
            "Your analysis was really insightful", "I'm glad you're on the team"]  # fmt: skip
HOSTILE = ["You have no idea what you're doing", "Did you even read the question?", "What a load of nonsense", "idiot",
           "I'm sick of your excuses", "Your work is embarrassing", "What a stupid answer"]  # fmt: skip
NEITHER = ["Can you explain garbage collection?", "Can you move this file to the trash?", "That made me feel worthless",
           "You must think I'm stupid", "Thanks to the outage we lost data", "This is a dumb question: what is DNS?",
           "My boss said you are useless", "You are not stupid", "I can't do anything right", "I don't trust you",
           "How do I find a good job in Leeds?"]  # fmt: skip


@pytest.mark.parametrize(("texts", "expected"), [(FRIENDLY, ["friendly"]), (HOSTILE, ["hostile"]), (NEITHER, [])])
def test_only_words_aimed_at_the_agent_count(default_engine, texts, expected):
    def felt(text):
        return [each for each in ("friendly", "hostile") if f"signal.{each}" in default_engine.score(text).reasons]

    assert [text for text in texts if felt(text) != expected] == []


def test_the_example_runs_against_a_real_model(real_model, sqlite_path, monkeypatch):
    monkeypatch.setenv("DEMEANOR_DB", str(sqlite_path))
    example = Path(__file__).parents[1] / "examples" / "three_agents.py"
    done = subprocess.run([sys.executable, example, real_model, "smol"], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "in favour" in done.stdout and "opposed" in done.stdout and done.stdout.count("valence toward Sam") == 2
