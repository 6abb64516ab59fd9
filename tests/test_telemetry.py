import logging
from pathlib import Path

import pytest

from demeanor import Brain, Engine, InputError, NotFoundError
from demeanor._engine import services_of


def recorded(engine, reply="Done. Anything else?", **who):
    contract = engine.score("rename the variable foo to bar in main.py", **who)
    engine.record(contract, engine.repair(contract, reply), model="qwen3", latency_ms=120)
    return contract


def test_a_turn_is_recorded_with_the_result_of_each_rule(engine):
    contract = recorded(engine)
    row = services_of(engine).telemetry.turn(contract.id)
    assert (row["posture"], row["revision"], row["model"]) == ("focused", contract.revision, "qwen3")
    assert (row["reasons"], row["dimensions"]) == (contract.reasons, contract.dimensions)
    assert (row["rules"]["generic_offer"], row["rules"]["flattery"]) == ("repaired", "passed")
    flags = ("directive_supplied", "directive_applied", "repair_attempted", "repair_succeeded")
    assert [row[flag] for flag in flags] == [1, 1, 1, 1]


def test_scoring_alone_stores_nothing(cli, sql):
    cli("score", "hello")
    assert sql("SELECT count(*) FROM telemetry") == [(0,)]
    cli("score", "hello", "--record")
    assert sql("SELECT status FROM telemetry") == [("skipped",)]


def test_recording_a_turn_again_counts_it_once(engine, sql):
    contract = recorded(engine)
    engine.record(contract, engine.repair(contract, "Done."), model="qwen3")
    assert sql("SELECT name, amount FROM telemetry_total WHERE metric = 'status' AND amount > 0") == [("clean", 1)]


def test_policy_governs_what_is_recorded(engine, sql):
    engine.policy.configure("conversation_telemetry_policy.omit", ["model", "reasons"])
    row = services_of(engine).telemetry.turn(recorded(engine).id)
    assert (row["model"], row["reasons"]) == ("", [])
    engine.policy.configure("conversation_telemetry_policy.enabled", False)
    recorded(engine)
    assert sql("SELECT count(*) FROM telemetry") == [(1,)]


def test_rows_expire(db, engine, sql):
    recorded(engine)
    sql("UPDATE telemetry SET at = '2020-01-01T00:00:00Z'")
    sql("UPDATE telemetry_total SET day = '2020-01-01'")
    with Engine(db) as later:
        contract = recorded(later)
    assert sql("SELECT contract_id FROM telemetry") == [(contract.id,)]
    assert sql("SELECT count(*) FROM telemetry_total WHERE day < '2021'") == [(0,)]


def test_feedback_moves_a_preference_once_however_often_it_is_sent(engine, cli):
    contract = recorded(engine)
    for _ in range(3):
        assert cli("feedback", contract.id, "down", "--reason", "too long", "--user", "ana").exit_code == 0
    assert engine.users.show("ana")["preferences"]["verbosity"]["value"] == 0.4
    assert services_of(engine).telemetry.turn(contract.id)["feedback_reason"] == "too_long"


def test_much_feedback_stays_in_bounds_and_changes_the_contract(engine):
    for _ in range(8):
        engine.feedback(recorded(engine).id, "down", "too_long", "ana")
    assert engine.users.show("ana")["preferences"]["verbosity"]["value"] == 0
    assert recorded(engine, user="ana").dimensions["verbosity"] < recorded(engine).dimensions["verbosity"]


def test_bad_feedback_names_its_cause(engine):
    with pytest.raises(NotFoundError, match="not recorded"):
        engine.feedback("nope", "up")
    with pytest.raises(InputError, match="did you mean 'too_long'"):
        engine.feedback(recorded(engine).id, "down", "too lung")


def test_nothing_links_a_user_to_a_contract(engine):
    contract = engine.score("from now on, no emoji", user="ana-7")
    engine.record(contract)
    engine.feedback(contract.id, "down", "too_long", "ana-7")
    assert contract.id not in str(engine.users.export("ana-7"))
    assert "ana-7" not in str(services_of(engine).telemetry.turn(contract.id)) + str(contract.to_dict()) + repr(
        contract
    )


def test_a_private_phrase_is_in_no_file_and_no_log(sqlite_path, upstream, caplog):
    caplog.set_level(logging.DEBUG)
    secret = "zanzibar marmalade"
    upstream.say(f"I'm sorry about {secret}. You should get another dog. Anything else?")
    with Engine(sqlite_path) as engine:
        turn = [{"role": "user", "content": f"my dog {secret} died. From now on, no emoji."}]
        reply = Brain(engine, upstream.url, "m").reply(turn, user="ana")
        engine.feedback(reply.contract.id, "down", "canned", "ana")
        assert engine.users.list()
        for path in Path(sqlite_path).parent.glob("*.db*"):
            assert b"zanzibar" not in path.read_bytes().lower()
    assert "zanzibar" not in caplog.text
