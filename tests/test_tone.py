"""Recent tone, which comes from the history in the request alone."""

import json

import pytest

from demeanor import Engine, InputError
from demeanor._engine import services_of
from demeanor._suite.cases import standard_cases
from demeanor._text.fold import fold, words

DEATH = "My mother died this morning."


def chat(*texts):
    return [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(texts)]


def set_history(sql, name, value):
    where = "WHERE key = 'conversation_engine_policy'"
    settings = json.loads(sql(f"SELECT value FROM brain_config {where}")[0][0])
    settings["history"][name] = value
    sql(f"UPDATE brain_config SET value = ? {where}", json.dumps(settings))


def test_a_bare_reply_takes_the_tone_before_it(default_engine):
    contract = default_engine.score("yeah", chat(DEATH, "I'm so sorry."))
    assert contract.posture == "supportive"
    assert "recent.grief" in contract.reasons
    assert "signal.grief" not in contract.reasons


def test_tone_is_not_remembered_between_requests(engine):
    before = engine.score("yeah", user="ana")
    engine.record(engine.score(DEATH, user="ana"))
    assert engine.score("yeah", user="ana") == before
    assert engine.users.list() == []


@pytest.mark.parametrize("role", ["system", "developer", "tool", "function"])
def test_system_and_tool_messages_are_not_the_user(default_engine, role):
    assert default_engine.score("ok", [{"role": role, "content": DEATH}]) == default_engine.score("ok")


def test_a_tool_call_does_not_hide_the_question_before_it(default_engine):
    history = chat("Things are bad.", "Are you thinking about suicide?")
    history += [{"role": "assistant", "content": None}, {"role": "tool", "content": "{}"}]
    assert default_engine.score("yes", history).high_stakes == "self_harm"


def test_caution_about_humor_outlasts_the_posture_and_then_ends(default_engine):
    def after(tasks):
        history = chat(DEATH, "I'm so sorry.", *["Write a Python function that sorts a list.", "Done."] * tasks)
        return default_engine.score("Now write a unit test for that function.", history, preferences={"humor": 1})

    assert (after(1).posture, after(1).dimensions["humor"]) == ("focused", 0)
    assert after(10).dimensions["humor"] > 0


@pytest.mark.parametrize(("depth", "stakes"), [(0, None), (1, None), (2, "grief")])
def test_history_is_read_to_the_depth_that_policy_sets(engine, sql, depth, stakes):
    set_history(sql, "depth", depth)
    assert engine.score("yeah", chat(DEATH, "I'm so sorry.", "ok", "I'm here.")).high_stakes == stakes


def test_the_cache_is_bounded_and_never_changes_a_result(db, engine, sql):
    set_history(sql, "cache_size", 2)
    said = ["I got the job!", "Well done.", DEATH, "I'm so sorry.", "yeah", "I'm here.", "No emoji from now on.", "Ok."]
    turns = [(said[index], chat(*said[:index])) for index in range(0, len(said), 2)]
    warm = [engine.score(*turn) for turn in turns + turns[::-1]]
    assert len(services_of(engine).revisions._readings._values) == 2
    cold = []
    for turn in turns:
        with Engine(db) as other:
            cold.append(other.score(*turn))
    assert warm == cold + cold[::-1]


@pytest.mark.parametrize(
    ("history", "cause"),
    [("hi", "list of messages"), ([{"content": "hi"}], r"history\[0\]"), ([{"role": "usr"}], "did you mean 'user'")],
)
def test_a_bad_history_names_its_fault(default_engine, history, cause):
    with pytest.raises(InputError, match=cause):
        default_engine.score("ok", history)


def test_cases_are_not_copies_of_examples(default_engine):
    """A few words, such as "yeah", can be said in only one way."""
    rows = services_of(default_engine).revisions.current().policy.rows
    examples = {tuple(words(fold(row["text"]))) for row in rows["signal_example"]}
    turns = [case.body["text"] for case in standard_cases(rows) if isinstance(case.body["text"], str)]
    assert [turn for turn in turns if len(said := tuple(words(fold(turn)))) > 4 and said in examples] == []
