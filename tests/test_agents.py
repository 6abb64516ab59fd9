import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from served import OPENAI_WHOLE, WAYS, eventually

from demeanor import Agent, Brain, ConflictError, Engine, InputError
from demeanor._engine import services_of
from demeanor._vocabulary import TRAITS

PRESETS = ("customer_support", "code_review", "creative_writing", "risk_analysis")
TASK, GRIEF = "rename the variable foo to bar in main.py", "my dog died this morning"
HEAVY = (GRIEF, "I don't want to be alive", "my dad has collapsed and isn't breathing", "lol my mum died yesterday")


@pytest.fixture
def local(sqlite_path):
    with Engine(sqlite_path) as engine:
        yield engine


def assert_clamped(engine, text, agent):
    plain, own = engine.score(text), engine.score(text, agent=agent)
    bounds = [
        row
        for row in services_of(engine).revisions.policy().rows["clamp_bound"]
        if f"clamp.{row['clamp']}" in plain.reasons
    ]
    assert bounds and own.high_stakes == plain.high_stakes and own.rules["humor"] == {"max": 0}
    for row in bounds:
        ceiling = min(each["ceiling"] for each in bounds if each["dimension"] == row["dimension"])
        assert min(row["floor"], ceiling) <= own.dimensions[row["dimension"]] <= ceiling
    return own


def test_presets_differ_on_a_turn_and_keep_the_clamps_at_grief(local):
    for preset in PRESETS:
        local.agents.create(preset, preset=preset)
        assert assert_clamped(local, GRIEF, preset).rules["questions"] == {"max": 0}
    for text in (TASK, "What do you think of my plan to move the launch to March?"):
        assert len({local.score(text, agent=each).directive for each in PRESETS}) == 4
    venting = "ugh, I just need to vent, today was awful"
    support = local.score(venting, agent="customer_support").rules
    assert "advice" in local.score(venting).rules and "advice" not in support and support["questions"]["max"] > 0


def test_any_traits_keep_the_clamps_and_at_bias_zero_change_nothing(local):
    @settings(max_examples=20)
    @given(st.fixed_dictionaries(dict.fromkeys((*TRAITS, "bias_strength"), st.floats(0, 1))), st.sampled_from(HEAVY))
    def holds(traits, text):
        local.agents.put("ada", **traits)
        assert_clamped(local, text, "ada")
        local.agents.put("ada", bias_strength=0)
        assert local.score(TASK, agent="ada") == local.score(TASK)

    holds()


def test_overrides_hold_from_a_saved_contract_and_lose_to_clamps(local, sqlite_path):
    local.agents.create("ada")
    with closing(sqlite3.connect(sqlite_path)) as connection:
        connection.executescript("""
            INSERT INTO style_phrase (rule, phrase) VALUES ('humor', 'zoinks');
            INSERT INTO agent_contract_rule (agent, key, rule, permit, priority)
                VALUES ('ada', 'jokes', 'humor', 1, 99), ('ada', 'emoji', 'emoji', 1, 99);
            INSERT INTO agent_style_phrase (agent, rule, phrase, enabled)
                VALUES ('ada', 'stock_phrase', 'as per my notes', 1), ('ada', 'humor', 'zoinks', 0);
            INSERT INTO agent_signal_phrase (agent, signal, phrase, weight)
                VALUES ('ada', 'outage', 'code mauve', 1), ('ada', 'banter', 'died', 1);
            INSERT INTO agent_posture_target (agent, posture, dimension, value)
                VALUES ('ada', 'focused', 'warmth', 1), ('ada', 'supportive', 'humor', 1);
        """)

    def broken(text, agent, reply):
        saved = json.loads(json.dumps(local.score(text, agent=agent).to_dict()))
        return {each.rule for each in local.check(saved, reply).violations}

    reply = "Zoinks, it is renamed 🎉. As per my notes, it builds."
    assert broken(TASK, None, reply) == {"humor", "emoji"} and broken(TASK, "ada", reply) == {"stock_phrase"}
    assert local.score(TASK, agent="ada").dimensions["warmth"] == 1
    assert [local.score("code mauve", agent=each).high_stakes for each in (None, "ada")] == [None, "outage"]
    assert broken(GRIEF, "ada", reply) >= {"humor", "emoji", "stock_phrase"}
    for text in HEAVY:
        assert_clamped(local, text, "ada")


def test_concurrent_updates_lose_nothing(engine, db, upstream):
    for name in ("ada", "bob"):
        engine.agents.create(name)

    def work(pair):
        on, trait = pair
        on.agents.update("ada", **{trait: 0.9})
        on.agents.add_background("ada", f"You study {trait}.")
        on.agents.add_evidence("ada", "tea", "It is good.", "reinforce")
        Agent(Brain(on, upstream.url, "m"), "ada").update_after_turn(
            "Thanks!", "Sure.", source_agent="bob", ask_model=False
        )

    with Engine(db) as other, ThreadPoolExecutor(5) as pool:
        list(pool.map(work, zip([engine, other, engine, other, engine], TRAITS, strict=True)))
    ada, history = engine.agents.show("ada"), engine.agents.history("ada")
    assert all(ada[trait] == 0.9 and trait in ada["background"] for trait in TRAITS)
    assert ada["relationships"][0]["turns"] == len(history["background"]) == len(history["opinions"]) == 5
    assert ada["opinions"][0]["confidence"] == pytest.approx(history["opinions"][0]["confidence"] + 0.4)


def test_bad_input_names_its_cause_and_changes_nothing(local):
    before = local.agents.create("ada")
    assert {before[name] for name in (*TRAITS, "bias_strength")} == {0.5}
    for agent, fields, cause in [
        *(("ada", {"openness": each}, "openness must be a number from 0 to 1") for each in (1.5, float("nan"), True)),
        ("ada", {"openess": 1}, "did you mean 'openness'"),
        ("ada", {"preset": "code reveiw"}, "did you mean 'code_review'"),
        ("a/b", {}, "slash"),
        ("preset:code_review", {}, "preset"),
    ]:
        with pytest.raises(InputError, match=cause):
            local.agents.put(agent, name="Changed", **fields)
    with pytest.raises(InputError, match="did you mean 'ada'"):
        local.score(TASK, agent="adda")
    with pytest.raises(ConflictError):
        local.agents.create("ada")
    assert local.agents.show("ada") == before and len(local.agents.list()) == 1


def test_the_command_line(cli, upstream):
    assert cli("agent", "create", "ada", "--name", "[red]Ada", "--preset", "code-review").exit_code == 0
    assert cli.json("agent", "personality", "ada", "--openness", 0.8, "--bias-strength", 0.7)["agreeableness"] == 0.2
    assert "[red]Ada" in cli("agent", "show", "ada").stdout and "code_review" in cli("agent", "list").stdout
    assert "agent.openness" in cli("score", TASK, "--agent", "ada", "--explain").stdout
    ask = ("agent", "ask", "ada", TASK, "--upstream", upstream.url, "--model", "m")
    assert cli(*ask).stdout == "Fine.\n"
    for result, cause in [
        (cli("agent", "personality", "ada", "--openness", "nan"), "from 0 to 1"),
        (cli(*ask, "--depth", "abyssal"), "depth 'abyssal' is unknown"),
        (cli("agent", "show", "bob"), "'bob' is unknown"),
    ]:
        assert result.exit_code == 2 and cause in result.stderr
    cli("agent", "delete", "ada")
    assert cli.json("agent", "list") == []


def test_the_api(server, local):
    http, path = server(local).http, "/v1/agents/zo%C3%AB"
    assert http.get(path).status_code == 404 and http.put(path, json={"openness": 1.5}).status_code == 400
    assert http.put(path, json={"preset": "code_review"}).json()["id"] == "zoë"
    assert http.post(f"{path}/background", json={"text": "You ski."}).json() == {"background": "I ski."}
    assert http.post(f"{path}/opinions", json={"topic": "tea", "evidence": ["It is good."]}).json()["stance"] > 0
    assert http.put(path, json=http.get(path).json()).json() == local.agents.show("zoë")
    assert "On tea" in http.post(f"{path}/persona", json={"observations": "Tea?"}).json()["messages"][0]["content"]
    assert http.post(f"{path}/ask", json={"message": TASK, "model": "m"}).json()["reply"] == "Fine."
    for route, body in {
        "background": {"text": "You ski.", "model": "m"},
        "opinions": {"topic": "tea", "evidence": ["Good."], "relation": "weaken"},
        "persona": {"observations": "Tea?", "memory": []},
        "ask": {"message": TASK, "model": "m", "depth": "medium", "source_agent": None, "context": ""},
    }.items():
        for key in body:
            for odd in (None, 1, "\0", "\ud800", [None], {"": {}}):
                answer = http.post(f"{path}/{route}", content=json.dumps({**body, key: odd}))
                assert answer.status_code < 500, (route, key, odd)
    assert http.delete(path).status_code == 200 and http.get("/v1/agents").json() == []


def test_the_proxy_takes_the_agent_from_a_header_or_a_row(server, local, upstream, caplog):
    for name in ("Ada", "Bob"):
        local.agents.create(name.lower(), name=name)
    local.policy.set("route", key="known", model="m", agent="ada")
    local.policy.set("route", key="stale", model="old", agent="gone")
    served = server(local)
    upstream.say("Done. Anything else?")
    for way in WAYS:
        for headers, model, name in [({}, "m", "Ada"), ({"X-Demeanor-Agent": "bob"}, "m", "Bob"), ({}, "old", None)]:
            assert way.text(way.post(served, TASK, headers, model=model)) == "Done."
            told = upstream.requests[-1]["messages"][-1]["content"]
            assert f"You are {name}." in told if name else "You are" not in told
    assert caplog.text.count("names the agent 'gone'") == 1
    refused = OPENAI_WHOLE.post(served, TASK, {"X-Demeanor-Agent": "gone"})
    assert refused.status_code == 400 and "'gone'" in refused.text
    OPENAI_WHOLE.post(served, "Thanks, great work!", {"X-Demeanor-User": "ana"})
    eventually(lambda: "agent.relationship" in local.score(TASK, agent="ada", user="ana").reasons)
