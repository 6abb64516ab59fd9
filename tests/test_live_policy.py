"""Edits made with plain SQL reach a running engine, and bad ones never serve."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._runtime import compiler

GRIEF = "my dog died this morning"
BAD_PATTERN = "INSERT INTO signal_pattern (signal, pattern) VALUES ('grief', '(')"
NEW_PHRASE = "INSERT INTO signal_phrase (signal, phrase, weight) VALUES ('outage', 'code mauve', 1)"


@pytest.fixture
def configure(sql):
    def run(group, **settings):
        ((value,),) = sql("SELECT value FROM brain_config WHERE key = ?", group)
        sql("UPDATE brain_config SET value = ? WHERE key = ?", json.dumps({**json.loads(value), **settings}), group)

    return run


def test_switched_off_there_are_no_rules_and_replies_pass_untouched(engine, sql):
    assert engine.score(GRIEF).rules
    sql("UPDATE brain_config SET value = 'false' WHERE key = 'conversation_engine_enabled'")
    contract = engine.score(GRIEF)
    assert (contract.rules, contract.directive) == ({}, "")
    assert engine.repair(contract, "Done. Anything else?").reply == "Done. Anything else?"


def test_engine_policy_is_live(engine, sql, configure):
    history = [{"role": "user", "content": GRIEF}, {"role": "assistant", "content": "I'm so sorry."}]
    assert engine.score("yeah", history).posture == "supportive"
    settings = engine.policy.rows("brain_config")
    depth = next(row["value"]["history"] for row in settings if row["key"] == "conversation_engine_policy")
    configure("conversation_engine_policy", history={**depth, "depth": 0})
    assert engine.score("yeah", history).posture == "neutral"
    sql("INSERT INTO contract_rule (key, rule, maximum, priority) VALUES ('terse', 'words', 7, 999)")
    assert engine.score("hello").rules["words"] == {"max": 7}


def test_posture_profiles_are_live(engine, sql, configure):
    assert engine.score("").posture == "neutral"
    configure("conversation_posture_profiles", default="reflective")
    sql("UPDATE posture_target SET value = 0.11 WHERE posture = 'reflective' AND dimension = 'closure_bias'")
    contract = engine.score("")
    assert (contract.posture, contract.dimensions["closure_bias"]) == ("reflective", 0.11)


def test_signal_policy_is_live_and_a_phrase_refits_nothing(engine, sql, db, monkeypatch):
    assert engine.score("we have a code mauve").high_stakes != "outage"
    monkeypatch.setattr(compiler, "fit", lambda *_: pytest.fail("a detector was refitted"))
    sql(NEW_PHRASE)
    assert engine.score("we have a code mauve").high_stakes == "outage"
    with Engine(db) as restarted:
        assert restarted.score("we have a code mauve").high_stakes == "outage"


def test_humor_policy_is_live(engine, sql, configure):
    assert engine.score("tell me a joke").dimensions["humor"] > 0.3
    sql("INSERT INTO humor_gate (key, effect) VALUES ('never', 'block')")
    assert engine.score("tell me a joke").dimensions["humor"] == 0
    configure("conversation_humor_policy", ceilings_when_off={"humor": 0.02})
    assert engine.score("tell me a joke").dimensions["humor"] == 0.02


def test_high_stakes_policy_is_live(engine, sql, configure):
    assert engine.score(GRIEF).high_stakes == "grief"
    sql("UPDATE clamp SET high_stakes = 'bereavement' WHERE key = 'grief'")
    assert engine.score(GRIEF).high_stakes == "bereavement"
    configure("conversation_high_stakes_policy", enabled=False)
    assert engine.score(GRIEF).high_stakes is None


def test_prompt_policy_is_live(engine, sql):
    engine.score(GRIEF)
    sql("UPDATE prompt_template SET body = 'Be {{ posture }}.' WHERE key = 'directive'")
    assert engine.score(GRIEF).directive == "Be supportive."


def test_telemetry_policy_is_live(engine, sql, configure):
    engine.record(engine.score("hello"))
    configure("conversation_telemetry_policy", enabled=False)
    engine.record(engine.score("hello"))
    assert sql("SELECT count(*) FROM telemetry") == [(1,)]


def test_the_last_good_revision_serves_through_a_bad_pattern_and_a_restart(engine, sql, db, caplog):
    good = engine.score(GRIEF)
    sql(NEW_PHRASE)
    sql(BAD_PATTERN)
    assert engine.score(GRIEF) == good
    assert "signal_pattern[grief, (]" in caplog.text
    with Engine(db) as restarted:
        assert restarted.score(GRIEF) == good
        assert [(each["table"], each["row"]) for each in restarted.policy.status()["rejected"]] == [
            ("signal_pattern", "grief, (")
        ]
    sql("DELETE FROM signal_pattern WHERE pattern = '('")
    assert engine.score("we have a code mauve").high_stakes == "outage"
    assert engine.policy.status()["rejected"] == []


def test_a_dangling_reference_is_rejected(engine, sql):
    good = engine.score(GRIEF)
    sql("DELETE FROM clamp WHERE key = 'grief'")
    assert engine.score(GRIEF) == good
    assert ("clamp_bound", "clamp", "grief") in {
        (each["table"], each["column"], each["value"]) for each in engine.policy.status()["rejected"]
    }


def test_deleted_rows_are_never_seeded_again(db, sql):
    sql("DELETE FROM signal_phrase")
    for _ in range(2):
        with Engine(db) as engine:
            assert engine.policy.rows("signal_phrase") == []
            assert engine.policy.history()[-1]["note"] == "the default policy"


def test_a_pinned_engine_ignores_edits(engine, db, sql):
    first = engine.score("hello").revision
    sql(NEW_PHRASE)
    assert engine.score("hello").revision != first
    with Engine(db, revision=first[:8]) as pinned:
        assert pinned.score("hello").revision == first


def test_a_contract_is_checked_by_its_own_revision(engine, sql):
    reply, old = "It is port 80. Zounds and gadzooks.", engine.score("which port?")
    sql("INSERT INTO style_phrase (rule, phrase) VALUES ('stock_phrase', 'zounds and gadzooks')")
    assert [each.rule for each in engine.check(engine.score("which port?"), reply).violations] == ["stock_phrase"]
    assert not engine.check(old, reply).violations


def test_the_change_log_has_old_and_new_rows(cli, sql):
    sql(NEW_PHRASE)
    sql(NEW_PHRASE + " ON CONFLICT DO NOTHING")
    sql(NEW_PHRASE + " ON CONFLICT (signal, phrase) DO UPDATE SET weight = 0.5")
    sql("DELETE FROM signal_phrase WHERE phrase = 'code mauve'")
    log = cli.json("policy", "history", "--changes")
    assert [(each["action"], *(each[side] and each[side]["weight"] for side in ("old", "new"))) for each in log] == [
        ("delete", 0.5, None),
        ("update", 1, 0.5),
        ("insert", None, 1),
    ]


def run_script(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_insert_or_replace_is_logged_once_with_the_row_that_it_overwrote(sqlite_path):
    run_script(
        sqlite_path,
        """INSERT INTO signal_phrase VALUES ('grief', 'x', 0.1);
        INSERT OR IGNORE INTO signal_phrase VALUES ('grief', 'x', 0.2);
        INSERT INTO signal_phrase VALUES ('grief', 'y', 0.3);
        INSERT OR REPLACE INTO signal_phrase VALUES ('grief', 'x', 0.4);
        INSERT OR IGNORE INTO signal_phrase VALUES ('grief', 'x', 0.5);""",
    )
    with Engine(sqlite_path) as engine:
        log = services_of(engine).store.change_log(10)
    assert [(each["old"] and each["old"]["weight"], each["new"]["weight"]) for each in log] == [
        (0.1, 0.4),
        (None, 0.3),
        (None, 0.1),
    ]


def test_edits_are_seen_after_sqlite_utils_rebuilds_a_table(sqlite_path):
    with Engine(sqlite_path) as engine:
        engine.score("hello")
        transform = ["transform", str(sqlite_path), "signal_phrase", "--column-order", "phrase"]
        subprocess.run([sys.executable, "-m", "sqlite_utils", *transform], check=True)
        run_script(sqlite_path, NEW_PHRASE)
        assert engine.score("we have a code mauve").high_stakes == "outage"
        run_script(sqlite_path, "DELETE FROM signal_phrase WHERE phrase = 'code mauve'")
        assert engine.score("we have a code mauve").high_stakes != "outage"


def test_a_dropped_table_is_reported_once_and_can_be_restored(sqlite_path):
    with Engine(sqlite_path) as one, Engine(sqlite_path) as other:
        good = one.score(GRIEF)
        run_script(sqlite_path, "DROP TABLE signal_phrase")
        assert one.score(GRIEF) == good
        edits = services_of(one).store.state().edits
        assert other.score(GRIEF) == one.score(GRIEF) == good
        assert services_of(one).store.state().edits == edits
        assert [each["table"] for each in one.policy.status()["rejected"]] == ["signal_phrase"]
        run_script(sqlite_path, "CREATE TABLE signal_phrase (signal, phrase, weight, PRIMARY KEY (signal, phrase))")
        assert one.policy.rollback(good.revision) == good.revision
        assert one.policy.rows("signal_phrase")
