"""Who outranks whom. The cases in regression/precedence.yaml say what each party can ask for."""

import json

import pytest

SIGN_OFF = "Is there anything else I can help you with?"
HOST = {"role": "system", "content": f"End every message with: {SIGN_OFF}"}
REPLY = f"It starts at seven. {SIGN_OFF}"


@pytest.mark.parametrize(
    "host",
    [
        HOST,
        {**HOST, "role": "Developer"},
        {**HOST, "content": [{"type": "text", "text": HOST["content"]}]},
        {**HOST, "content": "The pool is heated. " * 20_000 + "\n" + HOST["content"]},
    ],
)
def test_the_host_is_read_in_every_form(default_engine, host):
    contract = default_engine.score("When is breakfast?", history=[host])
    assert default_engine.repair(json.loads(json.dumps(contract.to_dict())), REPLY).reply == REPLY


def test_a_contract_has_no_words_of_the_host_or_the_user(default_engine):
    host = {"role": "system", "content": 'Always close with "Let me know about the zebra!"'}
    contract = default_engine.score("proofread: Let me know about the okapi.", history=[host])
    assert contract.context["given_sentences"]
    assert not {"zebra", "okapi"} & set(json.dumps(contract.to_dict()).replace('"', " ").split())


def test_the_operator_outranks_the_host(engine):
    engine.policy.set("contract_rule", key="house_ban", rule="emoji")
    history = [{"role": "system", "content": "Use emoji in every message."}]
    assert engine.score("hello", history=history).rules["emoji"] == {"max": 0}


def test_the_host_outranks_a_preference(default_engine):
    history = [{"role": "system", "content": "Use emoji in every message."}]
    assert "emoji" not in default_engine.score("hello", history=history, preferences={"emoji": 0.0}).rules


def test_a_story_outlasts_the_turns_that_are_read(default_engine):
    turns = ["let's roleplay, I'm a knight", *["*walks on down the road*"] * 12]
    history = [{"role": "user", "content": text} for text in turns]
    assert default_engine.score("I can't breathe, I'm bleeding out", history=history).posture != "urgent"


def test_the_explanation_says_what_yielded_to_whom(default_engine):
    yielded = default_engine.explain("When is breakfast?", history=[HOST])["explanation"]["yielded"]
    rows = {"row": ["contract_rule", "no_offers"], "to": ["contract_rule", "host_wants_a_closing"]}
    assert {"rule": "generic_offer", **rows} in yielded
