"""An admin teaches with sentences, and no code changes."""

import json

import pytest

from demeanor._suite import cases

SENTENCE = "the blue folder is on the third shelf"
LEAVING = [
    "I want to cancel my subscription",
    "please close my account, I'm leaving",
    "how do I end my membership",
    "stop my plan at the end of the month",
    "we are switching to a competitor, cancel our contract",
    "I don't want to renew next year",
    "unsubscribe me from the paid plan",
    "terminate my service today",
    "I'm done with this product and want out of my contract",
    "turn off auto renewal, I no longer need it",
]


@pytest.fixture
def small(sql, monkeypatch):
    """Few examples and one case, so that refitting and the suite are quick."""
    sql("DELETE FROM signal_example WHERE length(text) > 25")
    body = json.dumps({"text": SENTENCE, "expect": {"not_posture": "supportive"}})
    sql("INSERT INTO regression_case (key, body) VALUES ('shelf', ?)", body)
    monkeypatch.setattr(cases, "packaged_texts", lambda package: [])


def test_a_new_signal_from_ten_examples_and_a_vote_in_plain_sql(engine, sql):
    unseen, other = "I'd like to cancel our membership before it renews", "how do I sort a list in Python?"
    before = engine.score(other).posture
    assert engine.score(unseen).posture != "listening"
    sql("INSERT INTO signal (key) VALUES ('leaving')")
    for text in LEAVING:
        sql("INSERT INTO signal_example (signal, text) VALUES ('leaving', ?)", text)
    sql("INSERT INTO posture_vote (signal, posture) VALUES ('leaving', 'listening')")
    contract = engine.score(unseen)
    assert (contract.posture, "signal.leaving" in contract.reasons) == ("listening", True)
    assert engine.score(other).posture == before


def test_teach_shows_its_effect_and_not_takes_it_back(cli, sql, small):
    shown = cli("policy", "teach", "grief", SENTENCE).stdout
    assert "-> supportive" in shown and "now fails: shelf" in shown
    undone = cli.json("policy", "teach", "grief", SENTENCE, "--not")
    assert (undone["before"]["failing"], undone["after"]["failing"]) == (["shelf"], [])
    assert undone["after"]["strength"] < 0.1 < 0.9 < undone["before"]["strength"]
    assert sql("SELECT signal FROM signal_example WHERE text = ?", SENTENCE) == []
    assert sql("SELECT signal FROM signal_counterexample WHERE text = ?", SENTENCE) == [("grief",)]


def test_teaching_a_sentence_again_moves_it(engine, sql):
    engine.policy.teach("grief", SENTENCE)
    engine.policy.teach("task", SENTENCE)
    assert sql("SELECT signal FROM signal_example WHERE text = ?", SENTENCE) == [("task",)]


@pytest.mark.parametrize(
    ("words", "message"),
    [(["gref", "x"], "did you mean 'grief'?"), (["grief", " "], "is empty"), (["informal", "x"], "use phrases")],
)
def test_what_cannot_be_taught_is_refused(cli, words, message):
    result = cli("policy", "teach", *words)
    assert result.exit_code == 2
    assert message in result.stderr


VOICEMAILS = "my phone died and the last voicemails are gone with it"


def test_teaching_outranks_adjustments_hints_and_phrases(engine):
    engine.policy.set("signal_adjustment", key="things", signal="grief", condition="signal.grief", scale=0.0)
    engine.policy.set("signal_phrase", signal="task", phrase="phone")
    engine.policy.teach("grief", VOICEMAILS)
    assert engine.score(VOICEMAILS.capitalize() + ".").posture == "supportive"


def test_a_close_paraphrase_moves_with_what_was_taught(engine):
    paraphrase = "we've got a code purple in the west wing"
    assert engine.score(paraphrase).posture != "urgent"
    engine.policy.teach("outage", "we have a code purple in the east wing")
    assert engine.score(paraphrase).posture == "urgent"


def test_a_text_in_another_language_can_be_taught_with_languages_off(engine):
    engine.policy.teach("grief", "бабушки больше нет")
    assert engine.score("Бабушки больше нет").posture == "supportive"


def test_an_adjustment_that_changed_a_reading_is_in_its_explanation(engine):
    engine.policy.set("signal_adjustment", key="damp", signal="grief", condition="signal.grief", scale=0.5)
    changed = engine.explain("my old dog died in the night")["explanation"]["adjustments"]
    assert [each["after"] < each["before"] for each in changed if each["row"] == ["signal_adjustment", "damp"]] == [
        True
    ]


def test_teach_names_what_stands_in_the_way(cli, small):
    cli("policy", "set", "conversation_engine_enabled", "false")
    result = cli("policy", "teach", "grief", SENTENCE)
    assert (result.exit_code, "conversation_engine_enabled" in result.stderr) == (2, True)


def test_a_hosts_wish_is_checked_as_a_system_prompt(cli, small):
    assert cli.json("policy", "teach", "host_closing", "Mind the blue folder.")["reads_as_taught"]
