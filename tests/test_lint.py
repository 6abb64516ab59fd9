"""Lint finds every fault, and templates and conditions can do no harm."""

import pytest

from demeanor import DemeanorError
from demeanor._files.policy import default_rows
from demeanor._policy.conditions import Facts, condition
from demeanor._policy.edits import put_row
from demeanor._policy.lint import lint
from demeanor._policy.rows import changed, in_order
from demeanor._policy.sandbox import render


@pytest.fixture(scope="module")
def rows():
    return in_order({**default_rows(), "signal_example": [], "style_example": []})


def faults(rows, table, **values):
    return " ".join(map(str, lint(changed(rows, [put_row(rows, table, values)]))))


def test_the_default_policy_is_sound():
    assert lint(in_order(default_rows())) == []


def test_every_problem_is_reported_at_once_with_a_suggestion(cli, sql):
    sql("INSERT INTO posture_vote (signal, posture) VALUES ('gref', 'suportive')")
    sql("INSERT INTO signal_pattern (signal, pattern) VALUES ('grief', '(?<=a)b')")
    sql("UPDATE posture_target SET value = 7 WHERE posture = 'neutral' AND dimension = 'humor'")
    sql("UPDATE brain_config SET value = '{oops' WHERE key = 'conversation_humor_policy'")
    sql("DELETE FROM brain_config WHERE key = 'conversation_prompt_policy'")
    found = {(each["table"], each["row"], each["value"]): each["suggestion"] for each in cli.json("policy", "lint")}
    assert found == {
        ("posture_vote", "gref, suportive", "gref"): "did you mean 'grief'?",
        ("posture_vote", "gref, suportive", "suportive"): "did you mean 'supportive'?",
        ("signal_pattern", "grief, (?<=a)b", "(?<=a)b"): "fix the pattern, or add it as a phrase if it is literal text",
        ("posture_target", "neutral, humor", 7): "use 0 to 1",
        ("brain_config", "conversation_humor_policy", "{oops"): "use a JSON object",
        ("brain_config", "conversation_prompt_policy", "conversation_prompt_policy"): (
            "add the row, or restore it with `demeanor policy rollback`"
        ),
    }


@pytest.mark.parametrize(
    ("table", "values", "message"),
    [
        ("signal_pattern", {"signal": "grief", "pattern": "a*"}, "matches every text"),
        ("signal_phrase", {"signal": "grief", "phrase": "  "}, "is empty"),
        ("signal_phrase", {"signal": "grief", "phrase": "a\ud800"}, "is not text"),
        ("signal_phrase", {"signal": "grief", "phrase": "a" * 3000}, "shorten it"),
        ("signal_phrase", {"signal": "grief", "phrase": "a", "weight": "nan"}, "use 0 to 1"),
        ("signal", {"key": "grief", "heavy": "very"}, "use 0 or 1"),
        ("signal_counterexample", {"signal": "informal", "text": "a"}, "has examples but no family"),
        ("clamp", {"key": "x", "priority": 1.5}, "is not an integer"),
        ("clamp", {"key": "x", "condition": "signal.greif"}, "did you mean 'signal.grief'?"),
        ("clamp", {"key": "x", "condition": "dimension.humor > 0.5"}, "not known in clamp"),
        ("clamp", {"key": "x", "condition": "signal.grief >"}, "does not parse"),
        ("clamp", {"key": "x", "condition": "print(1)"}, "neither a fact"),
        ("clamp_bound", {"clamp": "grief", "dimension": "humor", "floor": 0.5}, "is above the ceiling"),
        ("style_rule", {"key": "x", "kind": "required"}, "give the required text"),
        ("prompt_template", {"key": "directiv", "body": "x"}, "did you mean 'directive'?"),
        ("regression_case", {"key": "x", "body": {"text": "hi"}}, "'expect' is missing"),
    ],
)
def test_each_kind_of_fault(rows, table, values, message):
    assert message in faults(rows, table, **values)


@pytest.mark.parametrize(
    "template",
    [
        "{{ postur }}",
        "{{ dimensions.humour }}",
        "{% if %}",
        "{{ posture.__class__ }}",
        "{{ posture['__class__'] }}",
        "{{ posture | attr('upper') }}",
        "{{ dimensions.clear() }}",
        "{{ range(10) }}",
        "{{ 'a' * 1000 }}",
        "{{ 9 ** 9 }}",
        "{% include 'other' %}",
    ],
)
def test_a_template_that_is_wrong_or_leaves_the_sandbox_is_refused(rows, template):
    assert faults(rows, "directive_line", key="x", text=template).startswith("directive_line[x].text:")


def test_a_template_treats_its_variables_as_text_and_its_output_is_bounded():
    assert render("{{ text }}", {"text": "{{ 1 + 1 }}"}) == "{{ 1 + 1 }}"
    with pytest.raises(DemeanorError, match="its output is over"):
        render("{% for _ in text %}{{ text }}{% endfor %}", {"text": "a" * 2000})


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("", True),
        ("signal.a", True),
        ("signal.b", False),
        ("signal.b >= 0.2", True),
        ("signal.c < 0.1 and not (signal.b or signal.a > 0.9)", True),
        ("signal.b or signal.a and signal.c", False),
    ],
)
def test_conditions(source, holds):
    assert condition(source).holds(Facts({"signal.a": 0.9, "signal.b": 0.2}, {"signal.a"})) is holds
