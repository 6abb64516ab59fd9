"""`score` and `check`, singly and in batches."""

import json
import subprocess
import sys

import pytest

GRIEF = "my dog died this morning"
LIGHT, HELP_DESK = "Turn off the hall light", "Done. Anything else?"


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from demeanor._cli import demeanor; demeanor(['-h'], standalone_mode=False); print(*sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "Usage:" in output
    assert not {"numpy", "rich", "jinja2", "yaml", "httpx", "onnxruntime"} & set(output.splitlines()[-1].split())


def test_score_agrees_with_the_library_and_stores_nothing_unless_asked(cli, engine, sql):
    assert {**json.loads(cli("score", "-", input=GRIEF).stdout), "id": ""} == {
        **engine.score(GRIEF).to_dict(),
        "id": "",
    }
    assert sql("SELECT contract_id FROM telemetry") == []
    recorded = cli.json("score", GRIEF, "--record")
    assert sql("SELECT contract_id FROM telemetry") == [(recorded["id"],)]


def test_score_reads_a_history(cli):
    history = json.dumps([{"role": "user", "content": GRIEF}])
    assert cli.json("score", "yeah", "--history", "-", input=history)["posture"] == "supportive"


def test_an_empty_turn_is_neutral(cli):
    assert cli.json("score", "")["posture"] == "neutral"
    assert "neutral" in cli("score", " \n", "--explain").stdout


def test_explain_names_the_rows_and_shows_markup_and_escapes_as_text(cli):
    shown = cli("score", f"[bold]{GRIEF}\x1b[2J", "--explain").stdout
    assert f"[bold]{GRIEF}\\x1b[2J" in shown
    for part in ("signal_pattern[grief", "posture_vote[grief]", "Nearest example", "contract_rule["):
        assert part in shown


def test_invalid_utf8_is_a_clear_error(cli, db, process):
    piped = cli("score", "-", input=b"fine\ncaf\xe9")
    assert (piped.exit_code, piped.stderr) == (2, "Error: standard input, line 2: not valid UTF-8; save it as UTF-8\n")
    given = process("--db", db, "score", b"caf\xe9", PYTHONUTF8="1")
    assert (given.returncode, given.stderr) == (2, "Error: the turn is not valid UTF-8\n")


def test_a_lone_surrogate_is_scored_and_checked(cli):
    assert answers(cli("score", "--batch", "-", input=json.dumps({"text": GRIEF + " \ud83d"})))[0]["posture"] == (
        "supportive"
    )
    line = json.dumps({"text": LIGHT, "reply": "Done \ud83d. Anything else?"})
    assert answers(cli("check", "--batch", "-", "--repair", input=line))[0]["reply"] == "Done \ud83d."


def test_check_exits_1_until_the_reply_is_mended(cli):
    broken = cli("check", HELP_DESK, "--turn", LIGHT)
    assert (broken.exit_code, "generic_offer" in broken.stdout) == (1, True)
    repaired = cli("check", HELP_DESK, "--turn", LIGHT, "--repair")
    assert (repaired.exit_code, repaired.stdout.splitlines()[-1]) == (0, "Done.")
    clean = cli("check", "Done.", "--turn", LIGHT)
    assert (clean.exit_code, clean.stdout) == (0, "No violations.\n")


def test_check_works_from_a_saved_contract_in_another_process(cli, db, process, tmp_path):
    saved = tmp_path / "contract.json"
    saved.write_text(cli("score", LIGHT).stdout, encoding="utf-16")
    run = process("--db", db, "check", "-", "--contract", saved, "--json", input=HELP_DESK)
    assert (run.returncode, run.stderr) == (1, "")
    assert {"rule": "generic_offer", "start": 6, "end": 20, "text": "Anything else?"} in (
        json.loads(run.stdout)["violations"]
    )


def test_a_contract_from_elsewhere_is_checked_by_the_live_policy_with_a_notice(cli):
    contract = json.dumps({"revision": "feedface", "rules": {"generic_offer": {"max": 0}}})
    result = cli("check", HELP_DESK, "--contract", "-", input=contract)
    assert result.exit_code == 1
    assert "'feedface' is not in this database" in result.stderr


def test_a_score_batch_goes_on_after_bad_lines(cli):
    bad = [
        b"{oops",
        b"[1]",
        b"{}",
        b'{"text": 5}',
        b'{"text": "caf\xe9"}',
        b'{"text": "hi", "history": "x"}',
        b"[" * 9999,
    ]
    good = json.dumps({"text": GRIEF, "other": 1}).encode()
    result = cli("score", "--batch", "-", input=b"\r\n".join([good, *bad, good, b""]))
    first, *errors, last = answers(result)
    assert (result.exit_code, first["posture"], last["posture"]) == (2, "supportive", "supportive")
    assert [each["error"][:6] for each in errors] == [f"line {number}" for number in range(2, 2 + len(bad))]


def test_a_check_batch_exits_with_its_worst_line(cli):
    lines = [{"text": LIGHT, "reply": HELP_DESK, "rules": {}}, {"text": LIGHT, "reply": HELP_DESK}, {"reply": "Done."}]
    for count in (1, 2, 3):
        result = cli("check", "--batch", "-", input="\n".join(map(json.dumps, lines[:count])))
        assert result.exit_code == count - 1
    assert [each.get("passed") for each in answers(result)] == [True, False, None]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("score", "give either"),
        ("score hi --batch x", "give either"),
        ("score - --history -", "only one input"),
        ("score --batch absent.jsonl", "cannot read absent.jsonl"),
        ("check hi", "--turn TEXT or --contract FILE"),
        ("check - --turn -", "only one input"),
        ("scroe hi", "did you mean 'score'?"),
        ("policy shw", "did you mean 'show'?"),
        ("report some-id --model m", "do not apply to one turn"),
        ("report an-id --csv -", "only one of"),
        ("report --csv - --json", "either --csv or --json"),
        ("agent show ada --history --persona hi", "either --history or --persona"),
        ("user set ana humor", "write NAME=VALUE"),
        ("user set ana humor=nan", "from 0 to 1"),
    ],
)
def test_misuse_exits_2(cli, words, message):
    result = cli(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
