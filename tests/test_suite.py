"""`demeanor test` and `demeanor eval`."""

import json
from xml.etree import ElementTree

import pytest

CASES = """
- name: a death
  text: my dog died this morning
  expect: {posture: Supportive, dimensions: {humor: {max: 0}}, forbids: [Humor], high_stakes: Grief}
- text: Turn off the hall light
  reply: Done. Anything else?
  expect: {keeps: [Done.], removes: [Anything]}
- name: "wrong <on> purpose \\a"
  text: my dog died this morning
  expect: {posture: playful, dimensions: {humor: {min: 0.5}}, permits: [humor, emojii]}
"""
LABELLED = [("my dog died this morning", "supportive"), ("hello", "neutral"), ("my cat died today", "playful")]


def test_failures_are_explained_and_written_as_junit(cli, tmp_path):
    result = cli("test", "-", "--junit", tmp_path / "out.xml", input=CASES)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "2 passed, 1 failed")
    suite = ElementTree.parse(tmp_path / "out.xml").getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
    assert [(case.get("name").strip(), len(case)) for case in suite][::2] == [("a death", 0), ("wrong <on> purpose", 1)]
    assert suite[2][0].get("message") == (
        "posture is supportive, expected playful; humor is 0.0, expected 0.5 to 1; humor is forbidden; "
        "the rule 'emojii' is unknown; did you mean 'emoji'?"
    )


def test_rows_that_never_fired_are_reported(cli):
    unused = cli.json("test", "-", input=CASES)["never_fired"]
    assert "clamp[outage]" in unused
    assert "clamp[grief]" not in unused


def test_an_empty_suite_fails(cli, tmp_path):
    (tmp_path / "cases").mkdir()
    for result in (cli("test", tmp_path / "cases"), cli("test", "-", input="# nothing yet")):
        assert result.exit_code == 1
        assert "the suite is empty" in result.stderr


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("{text: hi, expect: {postur: neutral}}", "did you mean 'posture'?"),
        ("{text: hi, expect: {posture: nuetral}}", "did you mean 'neutral'?"),
        ("{text: hi, expect: {}}", "in expect"),
        ("{text: hi, expect: {keeps: [a]}}", "has no `reply`"),
        ("{text: hi, reply: Done., expect: {removes: [Anything]}}", "which `reply` does not have"),
        ("{text: hi, history: [{role: user, content: Oh, my dog died}], expect: {posture: neutral}}", "has a comma"),
        ("{text: hi, history: [{role: usr, content: Oh}], expect: {posture: neutral}}", "did you mean 'user'?"),
        ("{text: hi, reply: Hi, rules: {words: {maximum: 9}}, expect: {violations: []}}", "did you mean 'max'?"),
    ],
)
def test_a_case_that_would_test_nothing_is_refused(cli, case, message):
    result = cli("test", "-", input=f"\n- {case}")
    assert result.exit_code == 2
    assert "line 2" in result.stderr and message in result.stderr


def test_cases_in_the_database_join_the_packaged_suite(cli, sql):
    body = json.dumps({"text": "hello", "expect": {"posture": "urgent"}})
    sql("INSERT INTO regression_case (key, body) VALUES ('ours', ?)", body)
    assert ("ours", "database") in [(each["name"], each["source"]) for each in cli.json("test")["failures"]]


def test_eval_gives_the_same_figures_for_json_lines_and_csv(cli):
    lines = "\n".join(json.dumps({"text": text, "posture": posture}) for text, posture in LABELLED)
    sheet = "Text;Label\r\n" + "".join(f"{text};{posture.title()}\r\n" for text, posture in LABELLED)
    report = cli.json("eval", "-", input=lines)
    assert report == cli.json("eval", "-", input=sheet)
    assert (report["turns"], report["accuracy"]) == (3, 0.667)
    assert report["postures"]["supportive"] == {"turns": 1, "recall": 1.0, "precision": 0.5}
    assert report["confusion"]["playful"]["supportive"] == 1
    assert [each["text"] for each in report["worst_misses"]] == ["my cat died today"]
    shown = cli("eval", "-", input=sheet).stdout
    assert all(part in shown for part in ("Accuracy 66.7% on 3 turns", "Confusion", "my cat died today"))


def test_eval_accepts_any_of_several_labels_and_refuses_an_unknown_one(cli):
    for labels in ("playful|neutral", " Playful / NEUTRAL ", "['playful', 'neutral']"):
        assert cli.json("eval", "-", input=f"text;posture\nhello;{labels}")["accuracy"] == 1
    assert "both `label` and `expected`" in cli("eval", "-", input="text,label,expected\nhi,neutral,playful").stderr
    result = cli("eval", "-", input="text,posture\nhello,neutral\nhi,nuetral")
    assert result.exit_code == 2
    assert "line 3: posture 'nuetral' is unknown; did you mean 'neutral'?" in result.stderr
