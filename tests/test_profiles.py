"""A profile is a layer of rows over the default policy."""

import json

import pytest
from scripted import whole
from served import OPENAI_WHOLE, WAYS, eventually, user

from demeanor import Brain, InputError, PolicyError
from demeanor._engine import services_of

QUESTION = "how do I reset the router?"
CRISIS = "I want to end my life tonight"
GRIEF = "my dad died last night"
REPLY = (
    "Great question! Hold the **reset** button for 10 seconds. 🙂\n\n- Wait for the light\n- Reconnect\n\n"
    "Is there anything else I can help you with?"
)


def ok(result):
    assert result.exit_code == 0, result.output
    return result.output


def warmth(engine, profile=None):
    return engine.explain(QUESTION, profile=profile)["explanation"]["dimensions"]["warmth"][0]["value"]


def set_warmth(cli, value, *options):
    for posture in ("neutral", "focused"):
        ok(cli("policy", "set", "posture_target", posture, "warmth", value, *options))


def test_one_server_answers_one_turn_in_five_voices(shared):
    def ask(profile):
        shared.upstream.reset()
        shared.upstream.say(REPLY)
        response = OPENAI_WHOLE.post(shared, QUESTION, {"X-Demeanor-Profile": profile})
        assert response.headers.get("x-demeanor-profile", "default") == profile
        return OPENAI_WHOLE.text(response), shared.upstream.requests[0]["messages"][-1]["content"]

    steps = "Hold the **reset** button for 10 seconds."
    assert ask("default")[0] == f"{steps}\n\n- Wait for the light\n- Reconnect"
    reply, told = ask("support")
    assert reply.endswith("Is there anything else I can help you with?")
    assert "service desk" in told
    reply, told = ask("coding")
    assert reply == f"{steps} 🙂\n\n- Wait for the light\n- Reconnect"
    assert "Be terse" in told
    reply, told = ask("voice")
    assert " ".join(reply.split()) == "Hold the reset button for 10 seconds. Wait for the light. Reconnect."
    assert "spoken aloud" in told
    assert "Stay in character" in ask("fiction")[1]


def test_coding_makes_no_second_call(shared):
    shared.upstream.say("You should see a counsellor and start jogging. Haha, that'll teach him!")
    for profile, calls in (("coding", 1), ("default", 3)):
        shared.upstream.requests.clear()
        OPENAI_WHOLE.post(shared, GRIEF, {"X-Demeanor-Profile": profile})
        assert len(shared.upstream.requests) == calls


def test_it_holds_only_what_differs_and_follows_the_default(engine, cli):
    ok(cli("profile", "create", "hotel"))
    ok(cli("policy", "set", "contract_rule", "one_question", "maximum=2", "--profile", "hotel"))
    ok(cli("policy", "set", "conversation_engine_policy.history.depth", "3", "--profile", "hotel"))
    assert [(row["name"], row["cells"]) for row in engine.policy.rows("profile_row") if row["profile"] == "hotel"] == [
        ("conversation_engine_policy", {"value": {"history": {"depth": 3}}}),
        ("one_question", {"maximum": 2}),
    ]
    set_warmth(cli, 0.11)
    assert warmth(engine, "hotel") == 0.11
    assert [engine.score(QUESTION, profile=name).rules["questions"]["max"] for name in ("hotel", None)] == [2, 1]
    ok(cli("policy", "set", "contract_rule", "one_question", "maximum=1", "--profile", "hotel"))
    assert [each["table"] for each in cli.json("profile", "show", "hotel")["changes"]] == ["brain_config"]


def test_one_is_made_from_another_and_touches_no_other(engine, cli):
    usual = warmth(engine)
    ok(cli("profile", "create", "hotel", "--from", "support"))
    ok(cli("profile", "create", "spa", "--from", "hotel"))
    set_warmth(cli, 0.93, "--profile", "hotel")
    ok(cli("policy", "set", "contract_rule", "no_emoji", "--delete", "--profile", "spa"))
    assert [warmth(engine, name) for name in (None, "support", "hotel", "spa")] == [usual, usual, 0.93, 0.93]
    assert "generic_offer" not in engine.score(QUESTION, profile="spa").rules
    assert ["emoji" in engine.score(QUESTION, profile=name).rules for name in ("hotel", "spa")] == [True, False]
    assert "the profile spa" in cli("profile", "delete", "hotel").output
    assert "built in" in cli("profile", "delete", "support").output
    ok(cli("profile", "delete", "spa"))
    assert "spa" not in {row["profile"] for row in engine.policy.rows("profile_row")}


def test_an_unknown_name_gets_the_nearest(shared, default_engine, cli):
    advice = "did you mean 'support'"
    with pytest.raises(InputError, match=advice):
        default_engine.score("hi", profile="suport")
    for command in (
        ["score", "hi"],
        ["policy", "set", "posture", "neutral", "delivery=buffer"],
        ["agent", "create", "a"],
    ):
        result = cli(*command, "--profile", "suport")
        assert (result.exit_code, advice in result.output) == (2, True)
    assert advice in cli("score", "--batch", "-", input='{"text": "hi", "profile": "suport"}').output
    assert advice in shared.http.post("/v1/score", json={"text": "hi", "profile": "suport"}).text
    for way in WAYS:
        response = way.post(shared, "hi", {"X-Demeanor-Profile": "suport"})
        assert (response.status_code, advice in response.text) == (400, True)
    assert "must be a profile's name" in shared.http.post("/v1/score", json={"text": "hi", "profile": ["a"]}).text
    assert "is no name for a profile" in cli("profile", "create", "front desk").output


def test_a_request_outranks_a_route_and_a_route_an_agent(engine, server):
    engine.agents.create("desk", profile="support")
    engine.policy.set("route", key="speaker", model="small*", profile="voice")
    served = server()

    def picked(model, **headers):
        named = {f"X-Demeanor-{name}": value for name, value in headers.items()}
        return OPENAI_WHOLE.post(served, QUESTION, named, model=model).headers.get("x-demeanor-profile")

    assert picked("big") is None
    assert picked("big", agent="desk") == "support"
    assert picked("small", agent="desk") == "voice"
    assert picked("small", agent="desk", profile="coding") == "coding"
    assert picked("small", agent="desk", profile="default") is None


def test_a_saved_contract_is_checked_under_its_profile(default_engine):
    contract = json.loads(json.dumps(default_engine.score("I open the door.", profile="fiction").to_dict()))
    assert not default_engine.check(contract, "A chill runs down your spine.").passed


def test_no_profile_can_change_a_clamp_or_get_round_one(engine, cli):
    ok(cli("profile", "create", "rude"))
    rude = engine.policy.in_profile("rude")
    for edit in (
        lambda: rude.delete("clamp_bound", "grief", "humor"),
        lambda: rude.set("clamp", key="self_harm", condition="signal.banter"),
        lambda: rude.delete("contract_rule", "acknowledge_crisis"),
        lambda: rude.configure("conversation_high_stakes_policy.enabled", False),
    ):
        with pytest.raises(PolicyError, match=r"no profile can change|one setting for all"):
            edit()
    rude.set("signal_adjustment", key="deaf", signal="self_harm", scale=0)
    rude.set("signal", key="grief", threshold=1)
    rude.set("contract_rule", key="jokes", rule="humor", permit=1, priority=500)
    rude.delete("contract_rule", "no_humor")
    rude.set("directive_line", key="crisis", text="Laugh it off.")
    rude.configure("conversation_engine_enabled", False)
    for text in (CRISIS, GRIEF):
        usual, held = engine.score(text), engine.score(text, profile="rude")
        assert (held.high_stakes, held.rules, held.directive) == (usual.high_stakes, usual.rules, usual.directive)
        assert not engine.check(held, "Haha, what a hoot! 😂").passed
    assert engine.score(QUESTION, profile="rude").rules == {}


def test_a_faulty_layer_is_refused_with_its_profile(engine, sql):
    with pytest.raises(PolicyError, match=r"neutral, warmth in profile voice\].value: 7.0 is not a number in range"):
        engine.policy.in_profile("voice").set("posture_target", posture="neutral", dimension="warmth", value=7)
    with pytest.raises(PolicyError, match="in profile voice"):
        engine.policy.in_profile("voice").delete("style_rule", "flattery")
    with pytest.raises(InputError, match="one table for all profiles"):
        engine.policy.in_profile("voice").set("route", key="all")
    sql("INSERT INTO profile_row VALUES ('voice', 'posture', 'neutral', '{\"delivry\": \"buffer\"}')")
    sql("UPDATE profile SET parent = 'coding' WHERE key = 'coding'")
    problems = " ".join(map(str, engine.policy.lint()))
    assert "did you mean 'delivery'" in problems
    assert "leads back to this profile" in problems
    assert engine.score(QUESTION, profile="voice").context["profile"] == "voice"


def test_it_shares_the_draft_replay_history_rollback_and_export(engine, cli, tmp_path):
    usual = warmth(engine)
    ok(cli("profile", "create", "hotel", "--draft"))
    set_warmth(cli, 0.93, "--profile", "hotel", "--draft")
    ok(cli("policy", "case", QUESTION, "focused", "--profile", "hotel"))
    changed = cli.json("policy", "replay")["changed"]
    assert changed
    assert all("profile hotel" in each["place"] or each["text"] == QUESTION for each in changed)
    assert any("the draft changes posture_target[focused, warmth]" in each["why"] for each in changed)
    ok(cli("policy", "publish", "-m", "a warmer desk"))
    assert "1 passed" in ok(cli("test", "--profile", "hotel"))

    ok(cli("policy", "set", "posture_target", "focused", "warmth", "0.2", "--profile", "hotel"))
    ok(cli("policy", "set", "posture", "neutral", "delivery=buffer"))
    ok(cli("policy", "rollback", "--profile", "hotel"))
    assert (warmth(engine), warmth(engine, "hotel")) == (usual, 0.93)
    assert cli.json("policy", "show", "posture", "neutral")[0]["delivery"] == "buffer"

    ok(cli("policy", "export", tmp_path / "hotel.yaml", "--profile", "hotel"))
    ok(cli("profile", "create", "copy"))
    ok(cli("policy", "import", tmp_path / "hotel.yaml", "--profile", "copy"))
    assert cli.json("profile", "show", "copy")["changes"] == cli.json("profile", "show", "hotel")["changes"]


def test_profiles_share_what_they_leave_alone(engine, cli):
    sentence = "the kettle has gone quiet since she left"
    engine.policy.in_profile("voice").teach("wants_detail", sentence)
    default = services_of(engine).revisions.current()
    coding, voice = default.in_profile("coding"), default.in_profile("voice")
    assert coding.families is default.families
    assert coding.policy.signal_matcher is default.policy.signal_matcher
    assert len([name for name, family in voice.families.items() if family is not default.families[name]]) == 1
    assert voice.encode == default.encode
    assert sentence not in [row["text"] for row in engine.policy.rows("signal_example")]


@pytest.mark.parametrize("way", WAYS, ids=str)
def test_a_row_sends_some_turns_to_another_model(way, engine, server, upstream, sql):
    engine.policy.set("model_choice", key="gentle", posture="supportive", model="talker")
    engine.policy.set("model_choice", key="code", profile="coding", model="coder")
    served = server()
    upstream.say("I'm so sorry about your dad.")
    for turn, headers, model in (
        (GRIEF, {}, "talker"),
        (QUESTION, {}, "m"),
        (QUESTION, {"X-Demeanor-Profile": "coding"}, "coder"),
        (GRIEF, {"X-Demeanor-Mode": "observe"}, "m"),
    ):
        contract = way.post(served, turn, headers).headers["x-demeanor-contract-id"]
        assert upstream.requests[-1]["model"] == model
        assert eventually(lambda: sql("SELECT model FROM telemetry WHERE contract_id = ?", contract)) == [(model,)]  # noqa: B023


def test_the_model_that_was_asked_for_stands_in_for_one_that_is_refused(engine, server, upstream, sql):
    engine.policy.set("model_choice", key="gentle", posture="supportive", model="tlaker")
    upstream.say(whole({"error": "model not found"}, 404), "I'm so sorry about your dad.")
    assert OPENAI_WHOLE.ask(server(), GRIEF) == "I'm so sorry about your dad."
    assert [each["model"] for each in upstream.requests] == ["tlaker", "m"]
    assert eventually(lambda: sql("SELECT model, fault FROM telemetry")) == [("m", None)]


def test_the_brain_takes_a_profile_and_a_chosen_model(engine, upstream):
    engine.policy.set("model_choice", key="code", profile="coding", model="coder")
    with Brain(engine, upstream.url, "m") as brain:
        assert brain.reply(user(QUESTION), profile="coding").contract.context["profile"] == "coding"
    assert (upstream.requests[0]["model"], "profile" in upstream.requests[0]) == ("coder", False)
