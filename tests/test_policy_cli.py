"""The `policy` commands."""

import shlex
import sys
import tempfile
from pathlib import Path

import pytest

WARMTH = ("posture_target", "supportive", "warmth")
BAD_PATTERN = "INSERT INTO signal_pattern (signal, pattern) VALUES ('grief', '(')"
AWKWARD = [
    "no",
    "1.10",
    "007",
    "null",
    "a: b",
    "- #x",
    "two\nlines\n",
    " padded ",
    "cr\r\nlf",
    "👩🏽‍💻",
    "'\"",
    "<<",
    "*a",
]


def revision(cli):
    return cli.json("policy", "history")[0]["revision"]


def warmth(cli):
    return cli.json("policy", "show", *WARMTH)[0]["value"]


def test_show_lists_tables_rows_and_settings(cli):
    overview = cli("policy", "show").stdout
    assert "posture_target" in overview and "conversation_humor_policy" in overview
    assert len(cli.json("policy", "show", "posture_target", "supportive")) == 17
    assert "sentence_threshold" in cli("policy", "show", "signal", "grief").stdout
    assert cli("policy", "show", "signal").stdout.startswith("signal:\n")
    assert cli("policy", "show", "conversation_posture_profiles.default").stdout.endswith(".default: neutral\n")


def test_set_changes_adds_and_deletes_rows_and_settings(cli, sql):
    assert cli("policy", "set", *WARMTH, "0.31").stdout == f"Revision {revision(cli)} is live.\n"
    assert warmth(cli) == 0.31
    cli("policy", "set", "signal_effect", "grief", "verbosity", "-0.25")
    assert cli.json("policy", "show", "signal_effect", "grief", "verbosity")[0]["delta"] == -0.25
    cli("policy", "set", "conversation_engine_policy.history.depth", "3")
    assert cli.json("policy", "show", "conversation_engine_policy.history.depth") == 3
    phrase = "x'); DROP TABLE signal; -- a=b"
    cli("policy", "set", "signal_phrase", "grief", phrase, "weight=0.8")
    assert sql("SELECT weight FROM signal_phrase WHERE phrase = ?", phrase) == [(0.8,)]
    cli("policy", "set", "signal_phrase", "grief", phrase, "--delete")
    assert sql("SELECT weight FROM signal_phrase WHERE phrase = ?", phrase) == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("show signl", "did you mean 'signal'?"),
        ("show signal gref", "did you mean 'grief'?"),
        ("show conversation_engine_policy.histry", "did you mean 'history'?"),
        ("set posture_target suportive warmth 0.5", "did you mean 'supportive'?"),
        ("set posture_target supportive warmth 1.5", "use 0 to 1"),
        ("set posture_target supportive", "dimension is missing"),
        ("set posture_target supportive warmth --delete", "is missing"),
        ("set signal grief treshold=0.5", "did you mean 'threshold'?"),
        ("set signal_phrase grief nothing --delete", "has no row"),
        ("set conversation_engine_policy.history.dept 3", "did you mean 'depth'?"),
        ("set conversation_engine_enabled maybe", "use a JSON boolean"),
        ("rollback", "no earlier revision"),
        ("rollback feedface", "is not in this database"),
        ("import absent.yaml", "cannot read absent.yaml"),
    ],
)
def test_a_refused_command_names_the_cause_and_changes_nothing(cli, sql, words, message):
    result = cli("policy", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert sql("SELECT count(*) FROM policy_change") == [(0,)]


def test_history_diff_and_rollback(cli):
    first, before = revision(cli), warmth(cli)
    cli("policy", "set", *WARMTH, "0.31")
    second = revision(cli)
    assert cli("policy", "diff").stdout == f"~ posture_target[supportive, warmth]\n    value: {before} -> 0.31\n"
    assert f"value: {before} -> 0.31" in cli("policy", "history", "--changes").stdout
    assert [each["new"]["value"] for each in cli.json("policy", "diff", second[:6], first)] == [before]
    assert cli("policy", "rollback").stdout == f"Revision {first} is live.\n"
    assert warmth(cli) == before
    cli("policy", "rollback", second)
    assert [each["revision"] for each in cli.json("policy", "history")] == [second, first, second, first]
    assert f"roll back to {first}" in cli("policy", "history").stdout


def test_rejected_rows_are_reported_and_rolled_back(cli, sql):
    good = revision(cli)
    sql(BAD_PATTERN)
    for words in (["status"], ["lint"], ["set", *WARMTH, "0.31"]):
        result = cli("policy", *words)
        assert (result.exit_code, result.stderr) == (1, "")
        assert "signal_pattern[grief, (]" in result.stdout
        assert "is live" not in result.stdout
    assert "+ signal_pattern[grief, (]" in cli("policy", "diff").stdout
    assert cli("policy", "rollback").stdout == f"Revision {good} is live.\n"
    assert (cli("policy", "lint").stdout, cli("policy", "status").exit_code) == ("No problems.\n", 0)


def test_export_then_import_gives_the_same_revision(cli, sql, tmp_path):
    for text in AWKWARD:
        sql("INSERT INTO signal_phrase (signal, phrase) VALUES ('grief', ?)", text)
        sql("INSERT INTO directive_line (key, text) VALUES (?, ?)", text, text)
    first, exported = (each["revision"] for each in reversed(cli.json("policy", "history")))
    cli("policy", "export", tmp_path / "policy.yaml")
    cli("policy", "rollback")
    assert revision(cli) == first
    result = cli("policy", "import", tmp_path / "policy.yaml")
    assert result.stdout == f"Rows: {2 * len(AWKWARD)} added, 0 changed, 0 removed.\nRevision {exported} is live.\n"
    cli("policy", "import", "-", input=cli("policy", "export", "--revision", first).stdout)
    assert revision(cli) == first


def test_import_replaces_the_named_tables_unless_it_merges(cli, sql):
    ((count,),) = sql("SELECT count(*) FROM signal_phrase")
    document = "signal_phrase: {grief: [no, 1.10, True]}"
    assert "3 added, 0 changed, 0 removed" in cli("policy", "import", "-", "--merge", input=document).stdout
    assert f"0 added, 0 changed, {count:,} removed" in cli("policy", "import", "-", input=document).stdout
    assert sorted(sql("SELECT phrase FROM signal_phrase")) == [("1.10",), ("True",), ("no",)]


def test_a_faulty_file_is_linted_and_refused_whole(cli, sql):
    document = "signal_phrase: {grief: [fine], gref: [typo]}"
    assert [each["value"] for each in cli.json("policy", "lint", "-", input=document)] == ["gref"]
    assert cli("policy", "import", "-", input=document).exit_code == 2
    assert sql("SELECT count(*) FROM policy_change") == [(0,)]


@pytest.fixture
def editor(monkeypatch, tmp_path):
    def replacing(old, new):
        script = "import sys; text = open(sys.argv[1], 'rb').read(); open(sys.argv[1], 'wb')"
        script += f".write(text.replace(b{old!r}, b{new!r}))"
        monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    return replacing


def test_edit_applies_what_the_editor_saved(cli, editor):
    editor("default: neutral", "default: focused")
    assert "0 added, 1 changed, 0 removed" in cli("policy", "edit").stdout
    assert cli.json("policy", "show", "conversation_posture_profiles.default") == "focused"


def test_a_refused_edit_is_kept(cli, editor, tmp_path):
    editor("default: neutral", "default: focussed")
    result = cli("policy", "edit", "conversation_posture_profiles")
    (kept,) = tmp_path.glob("demeanor-*/policy.yaml")
    assert result.exit_code == 2
    assert "did you mean 'focused'?" in result.stderr and str(kept) in result.stderr
    assert "default: focussed" in kept.read_text()


def test_a_refused_draft_edit_names_the_command_that_puts_it_in_the_draft(cli, editor):
    editor("default: neutral", "default: focussed")
    advice = shlex.split(cli("policy", "edit", "brain_config", "--draft").stderr.rpartition("run: ")[2])
    kept = Path(advice[-2])
    kept.write_text(kept.read_text().replace("focussed", "focused"))
    assert advice[:2] == ["demeanor", "--db"] and cli(*advice[3:]).exit_code == 0
    assert len(cli.json("policy", "draft")["changes"]) == 1
    assert cli.json("policy", "show", "conversation_posture_profiles.default") == "neutral"


@pytest.mark.parametrize(("program", "status"), [("true", 0), ("false", 2)])
def test_an_editor_that_saves_nothing_or_fails_changes_nothing(cli, sql, monkeypatch, program, status):
    monkeypatch.setenv("VISUAL", program)
    result = cli("policy", "edit", "signal")
    assert (result.exit_code, "othing was changed" in result.output) == (status, True)
    assert sql("SELECT count(*) FROM policy_change") == [(0,)]


def test_edits_report_in_json(cli, sql):
    first = revision(cli)
    assert cli.json("policy", "set", *WARMTH, "0.31") == {"revision": revision(cli), "rejected": []}
    assert cli.json("policy", "rollback") == {"revision": first, "rejected": []}
    sql(BAD_PATTERN)
    imported = cli.json("policy", "import", "-", "--merge", input="signal_phrase: {grief: [gone west]}")
    assert [each["table"] for each in imported.pop("rejected")] == ["signal_pattern"]
    assert imported == {"revision": first, "added": 1, "changed": 0, "removed": 0}
