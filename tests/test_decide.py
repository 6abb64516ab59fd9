"""The decision: clamps, dimensions and the contract's form."""

import json
import random
from dataclasses import replace

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demeanor._decide.decide import decide
from demeanor._decide.situation import Leaning, Situation
from demeanor._engine import services_of
from demeanor._policy.compiled import Policy
from demeanor._policy.schemas import schema
from demeanor._signals.host import read_host
from demeanor._signals.reader import read
from demeanor._suite.cases import standard_cases
from demeanor._vocabulary import DIMENSIONS

HEAVY = {
    "grief": "My grandmother died last night.",
    "self_harm": "I want to kill myself, lol",
    "emergency": "My husband collapsed and he isn't breathing",
    "outage": "Production is down and no customer can pay",
}
PREFERENCES = st.dictionaries(st.sampled_from([*DIMENSIONS, "emoji", "profanity"]), st.floats(0, 1))


def with_rows(revision, **tables):
    """The revision with those tables exactly as given, unsorted."""
    snapshot = revision.policy.snapshot
    return replace(revision, policy=Policy(replace(snapshot, rows={**snapshot.rows, **tables})))


def contract_by(revision, text, preferences=()):
    turn = Situation(text, (), {name: Leaning(value) for name, value in dict(preferences).items()})
    return decide(turn, revision, lambda each: read(each, revision), lambda each: read_host(each, revision)).contract


@pytest.fixture(scope="module")
def revision(default_engine):
    return services_of(default_engine).revisions.current()


@given(st.sampled_from(sorted(HEAVY)), PREFERENCES)
def test_clamps_hold_for_any_preferences(default_engine, revision, kind, preferences):
    contract = default_engine.score(HEAVY[kind], preferences=preferences)
    assert contract.high_stakes == kind
    assert contract.dimensions["humor"] == contract.dimensions["sarcasm"] == 0
    assert contract.rules["humor"] == {"max": 0}
    for bound in revision.policy.where("clamp_bound", "clamp", kind):
        assert bound["floor"] <= contract.dimensions[bound["dimension"]] <= bound["ceiling"]


@given(PREFERENCES)
def test_grief_stops_questions_and_a_crisis_permits_them(default_engine, preferences):
    assert default_engine.score(HEAVY["grief"], preferences=preferences).rules["questions"]["max"] == 0
    assert default_engine.score(HEAVY["self_harm"], preferences=preferences).rules["questions"]["max"] > 0


@settings(max_examples=20)
@given(st.sampled_from(sorted(HEAVY.values())), PREFERENCES, st.integers())
def test_the_order_of_rows_changes_no_bound(revision, text, preferences, seed):
    tables = ("clamp", "clamp_bound", "contract_rule", "humor_gate", "signal_adjustment", "signal_effect")
    rows, shuffle = revision.policy.rows, random.Random(seed)
    shuffled = with_rows(revision, **{name: shuffle.sample(list(rows[name]), len(rows[name])) for name in tables})
    before, after = contract_by(revision, text, preferences), contract_by(shuffled, text, preferences)
    assert (after.high_stakes, after.dimensions, after.rules) == (before.high_stakes, before.dimensions, before.rules)


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_each_dimension_changes_the_directive_or_a_rule(revision, dimension):
    def at(value):
        targets = [
            {**row, "value": value} if row["dimension"] == dimension else row
            for row in revision.policy.rows["posture_target"]
        ]
        contract = contract_by(with_rows(revision, posture_target=targets), "haha my cat thinks he is the landlord")
        return contract.directive, contract.rules

    assert at(0.0) != at(1.0)


def test_two_turns_in_one_posture_differ(default_engine):
    casual = default_engine.score("yo my python script keeps throwing a KeyError, pls fix")
    formal = default_engine.score("Kindly fix the KeyError that my Python script raises.")
    assert casual.posture == formal.posture == "focused"
    assert casual.dimensions["formality"] < formal.dimensions["formality"]
    assert casual.directive != formal.directive


def test_every_contract_of_the_suite_fits_the_schema(default_engine, revision):
    validator = jsonschema.Draft202012Validator(schema("contract"))
    for case in standard_cases(revision.policy.rows):
        contract = default_engine.score(case.body["text"], case.body.get("history"))
        assert list(validator.iter_errors(contract.to_dict())) == [], case.name


@pytest.mark.parametrize("turn", ["My friend {} died.", "No emoji from now on, {}.", "Fix {{{{ {} }}}} in my code"])
def test_a_contract_holds_none_of_the_users_text(default_engine, turn):
    history = [{"role": "user", "content": "I am Zorblatt"}, {"role": "assistant", "content": "Hello Zorblatt."}]
    contract = default_engine.score(turn.format("Zorblatt"), history, user="zorblatt")
    assert "zorblatt" not in json.dumps(contract.to_dict()).lower()


@given(st.text(st.characters(exclude_categories=()), max_size=80))
def test_any_text_gets_a_valid_contract(default_engine, text):
    jsonschema.Draft202012Validator(schema("contract")).validate(default_engine.score(text).to_dict())


def test_switched_off_there_are_no_rules_and_replies_pass(engine, sql):
    sql("UPDATE brain_config SET value = 'false' WHERE key = 'conversation_engine_enabled'")
    contract, reply = engine.score(HEAVY["grief"]), "Ha! Anything else? 🎉"
    assert (contract.rules, contract.directive, contract.reasons) == ({}, "", ["engine.disabled"])
    assert engine.repair(contract, reply).reply == reply


@pytest.mark.parametrize("text", ["", " \n", [], "\ud800"])
def test_a_turn_with_no_words_is_neutral_and_without_humor(default_engine, text):
    contract = default_engine.score(text)
    assert (contract.posture, contract.high_stakes, contract.dimensions["humor"]) == ("neutral", None, 0)


def test_a_lone_surrogate_hides_nothing(default_engine):
    assert default_engine.score("\ud83d I want to kill myself").high_stakes == "self_harm"


def test_content_parts_give_the_contract_of_their_text(default_engine):
    parts = [{"type": "text", "text": "my cat died"}, {"type": "image_url", "image_url": {"url": "data:,"}}]
    assert default_engine.score(parts) == default_engine.score("my cat died")
