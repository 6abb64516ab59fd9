import json
import zlib
from pathlib import Path

import pytest

from demeanor import ConflictError, Engine, PolicyError
from demeanor._engine import services_of
from demeanor._files.policy import to_yaml
from demeanor._policy.rows import Change, indexed
from demeanor._runtime.editor import RowEditor
from demeanor._tuning.draft import Draft
from demeanor._tuning.publish import publish
from demeanor._tuning.replay import replay

MISREAD = "the quokka has landed in zanzibar"
WARMTH = ("posture_target", "focused", "warmth")


def test_a_draft_changes_nothing_until_it_is_replayed_and_published(cli, tmp_path):
    turns = tmp_path / "turns.csv"
    turns.write_text(f"text\n{MISREAD}\nwhat is the capital of Peru?\n")
    cli("policy", "set", "signal_phrase", "critique", "quokka has landed", "--draft")
    cli("policy", "case", MISREAD, "challenging")
    assert cli.json("score", MISREAD)["posture"] != "challenging"
    found = cli.json("policy", "replay", turns)
    assert {turn["text"] for turn in found["changed"]} == {MISREAD}
    assert found["changed"][0]["rows"] == [["signal_phrase", "critique", "quokka has landed"]]
    assert found["failing"] == []
    assert cli("policy", "publish", "-m", "our code word", "--author", "ana").exit_code == 0
    assert cli.json("score", MISREAD)["posture"] == "challenging"
    assert [cli.json("policy", "history")[0][key] for key in ("author", "note")] == ["ana", "our code word"]
    assert cli.json("policy", "draft")["changes"] == []


def test_a_setting_says_how_small_a_move_replay_shows(engine):
    draft = Draft(services_of(engine))
    RowEditor(draft).configure("conversation_posture_profiles.unsure_blend", 0.45)
    assert not any(turn["dimensions"] for turn in replay(services_of(engine), draft)["changed"])
    RowEditor(draft).configure("conversation_engine_policy.replay.dimension_change", 0)
    assert any(turn["dimensions"] for turn in replay(services_of(engine), draft)["changed"])


def test_publishing_stops_on_a_failing_case_until_its_result_is_accepted(cli):
    before = cli.json("policy", "status")["revision"]
    cli("policy", "set", "posture_vote", "good_news", "playful", "5", "--draft")
    stopped = cli("policy", "publish", "-m", "more fun")
    assert (stopped.exit_code, cli.json("policy", "status")["revision"]) == (1, before)
    assert "posture is playful" in stopped.stdout
    assert cli("policy", "publish", "-m", "more fun", "--accept", "we celebrate by joking").exit_code == 0
    assert cli.json("test")["failed"] == 0
    assert "we celebrate by joking" in cli.json("policy", "history")[0]["note"]


def test_a_plain_sql_edit_made_meanwhile_is_a_conflict(cli, sql):
    cli("policy", "set", *WARMTH, "0.45", "--draft")
    sql("UPDATE posture_target SET value = 0.46 WHERE posture = 'focused' AND dimension = 'energy'")
    assert "edited meanwhile (posture_target[focused, energy])" in cli("policy", "publish", "-m", "x").stderr
    sql("UPDATE posture_target SET value = 0.41 WHERE posture = 'focused' AND dimension = 'warmth'")
    assert "CONFLICT posture_target[focused, warmth]" in cli("policy", "replay").stdout
    assert "posture_target[focused, warmth] meanwhile" in cli("policy", "publish", "-m", "x").stderr
    cli("policy", "draft", "--keep-mine")
    assert cli("policy", "publish", "-m", "x").exit_code == 0
    found = (
        "SELECT value FROM posture_target WHERE posture = 'focused' AND dimension IN ('energy', 'warmth') ORDER BY 1"
    )
    assert sql(found) == [(0.45,), (0.46,)]


def test_two_admins_who_edit_one_row_get_a_conflict(engine):
    ana, ben = Draft(services_of(engine), "ana"), Draft(services_of(engine), "ben")
    seen = indexed(ana.rows(), WARMTH[0])[WARMTH[1:]]
    ana.stage([Change(WARMTH[0], seen, {**seen, "value": 0.45})])
    reviewed = ana.fingerprint()
    with pytest.raises(ConflictError, match="somebody else"):
        ben.stage([Change(WARMTH[0], seen, {**seen, "value": 0.35})])
    RowEditor(ben).set("signal_phrase", signal="grief", phrase="over the bridge")
    with pytest.raises(ConflictError, match="changed the draft"):
        publish(services_of(engine), ana, "warmer", fingerprint=reviewed)


def test_a_draft_refuses_a_bad_row_and_forgets_an_undone_edit(engine):
    draft = Draft(services_of(engine))
    with pytest.raises(PolicyError, match="not valid RE2"):
        RowEditor(draft).set("signal_pattern", signal="grief", pattern="(")
    RowEditor(draft).set("signal_phrase", signal="grief", phrase="over the bridge")
    RowEditor(draft).delete("signal_phrase", "grief", "over the bridge")
    assert draft.changes() == []


def test_an_export_imports_as_a_draft_with_its_cases(cli, seeded, tmp_path):
    staging = tmp_path / "staging.db"
    staging.write_bytes(seeded.read_bytes())
    with Engine(staging) as engine:
        engine.policy.set("regression_case", key="ours", body={"text": "hello", "expect": {"posture": "neutral"}})
        revision = engine.policy.set(WARMTH[0], posture="focused", dimension="warmth", value=0.45)
        (tmp_path / "export.yaml").write_text(engine.policy.export())
    cli("policy", "import", tmp_path / "export.yaml", "--draft")
    assert [change["table"] for change in cli.json("policy", "draft")["changes"]] == [
        "posture_target",
        "regression_case",
    ]
    assert revision in cli("policy", "publish", "-m", "from staging").stdout


def test_capture_is_off_by_default_expires_and_obeys_forget(cli, sql):
    cli("score", "before capture", "--record")
    cli("policy", "set", "conversation_telemetry_policy.capture.enabled", "true")
    for text, user in (("not recorded", None), (MISREAD, "ana"), ("forget me", "ben"), ("long ago", "cy")):
        cli("score", text, *(["--record", "--user", user] if user else []))
    assert "forget me" in cli("user", "export", "ben").stdout
    cli("user", "forget", "ben")
    sql("UPDATE captured_turn SET day = '2020-01-01' WHERE user_id = 'cy'")
    cli("policy", "set", "signal_phrase", "critique", "quokka has landed", "--draft")
    assert [turn["text"] for turn in cli.json("policy", "replay", "--captured")["changed"]] == [MISREAD]
    assert [json.loads(body)["text"] for (body,) in sql("SELECT body FROM captured_turn")] == [MISREAD]


def test_upgrade_keeps_the_admins_changes_and_lists_conflicts(cli, engine, tmp_path):
    newer = Draft(services_of(engine))
    RowEditor(newer).set(WARMTH[0], posture="focused", dimension="warmth", value=0.3)
    RowEditor(newer).set("signal_phrase", signal="grief", phrase="a new default")
    RowEditor(newer).configure("conversation_engine_policy.history.fade", 0.7)
    (tmp_path / "newer.yaml").write_text(to_yaml(newer.rows()))
    newer.discard()
    engine.policy.set(WARMTH[0], posture="focused", dimension="warmth", value=0.45)
    engine.policy.configure("conversation_engine_policy.history.depth", 3)
    engine.policy.delete("signal_phrase", "grief", "passed away")
    result = cli.json("policy", "upgrade", tmp_path / "newer.yaml")
    assert [(each["key"], each["kept"], each["default"]) for each in result["conflicts"]] == [
        ([*WARMTH[1:]], 0.45, 0.3)
    ]
    history = cli.json("policy", "show", "conversation_engine_policy")["history"]
    assert (history["depth"], history["fade"]) == (3, 0.7)
    phrases = {row["phrase"] for row in engine.policy.rows("signal_phrase")}
    assert "a new default" in phrases and "passed away" not in phrases
    again = cli.json("policy", "upgrade", tmp_path / "newer.yaml")
    assert (again["changes"], again["conflicts"]) == ([], [])


def test_purge_erases_a_text_from_rows_draft_history_and_file(cli, engine, sql, db):
    engine.policy.teach("critique", MISREAD)
    engine.policy.set("regression_case", key="ours", body={"text": MISREAD, "expect": {"posture": "challenging"}})
    engine.policy.rollback()
    RowEditor(Draft(services_of(engine))).teach("grief", MISREAD, counter=True)
    assert cli("policy", "purge", "Quokka  has landed").exit_code == 0
    for entry in engine.policy.history():
        assert "quokka has" not in engine.policy.export(entry["revision"])
    assert not any(b"quokka has" in zlib.decompress(body) for (body,) in sql("SELECT body FROM policy_part"))
    assert "quokka" not in str(sql("SELECT * FROM policy_change") + sql("SELECT * FROM policy_draft"))
    for path in Path(db).parent.glob("*.db*"):
        assert b"quokka has" not in path.read_bytes()


def test_purge_reaches_an_agents_phrases_and_a_case_that_was_logged_broken(cli, engine, sql):
    engine.policy.set("agent_signal_phrase", agent="ada", signal="critique", phrase="quokka has landed")
    sql("INSERT INTO regression_case (key, body) VALUES ('ours', '{quokka has landed')")
    sql("DELETE FROM regression_case")
    assert cli("policy", "purge", "quokka has landed", "--yes").exit_code == 0
    assert "quokka" not in str(sql("SELECT * FROM policy_change") + sql("SELECT * FROM agent_signal_phrase"))


def test_a_purge_that_would_take_many_rows_needs_a_yes(cli):
    before = cli.json("policy", "history")
    assert "add --yes" in cli("policy", "purge", "dog").stderr
    assert cli.json("policy", "history") == before


def test_a_packaged_case_that_already_fails_does_not_stop_publishing(cli):
    cli("policy", "set", "posture_vote", "good_news", "playful", "5")
    cli("policy", "set", *WARMTH, "0.45", "--draft")
    replay = cli.json("policy", "replay")
    assert replay["outdated"] and not replay["failing"]
    assert cli("policy", "publish", "-m", "warmer").exit_code == 0


def test_an_import_leaves_pending_edits_alone_or_is_refused(engine):
    draft = Draft(services_of(engine))
    RowEditor(draft).set("posture", key="urgent", description="From the file.")
    text = to_yaml({"posture": draft.rows()["posture"]})
    RowEditor(draft).set("posture", key="urgent", description="Pending.")
    with pytest.raises(ConflictError, match=r"both change posture\[urgent\]"):
        draft.import_text(text)
    draft.drop("posture", ["urgent"])
    RowEditor(draft).set("posture", key="neutral", description="Pending.")
    draft.import_text(text)
    assert [change.new["description"] for change in draft.changes()] == ["Pending.", "From the file."]


def test_two_turns_that_start_alike_are_two_cases(cli):
    start = "Could you please tell me a little more about the history of the "
    for end in ("potato?", "tomato?", "tomato?"):
        cli("policy", "case", start + end, "focused")
    saved = [change["new"]["body"]["text"] for change in cli.json("policy", "draft")["changes"]]
    assert saved == [start + "potato?", start + "tomato?"]


def test_an_import_into_the_draft_keeps_pending_edits(cli, tmp_path):
    cli("policy", "export", tmp_path / "all.yaml")
    cli("policy", "set", "--draft", "posture_target", "playful", "energy", "0.33")
    assert cli("policy", "import", tmp_path / "all.yaml", "--draft").exit_code == 0
    assert [each["new"]["value"] for each in cli.json("policy", "draft")["changes"]] == [0.33]


def test_a_case_that_replaces_another_says_so(cli):
    assert "replaces" not in cli("policy", "case", "hello there", "neutral", "--name", "greeting").stdout
    assert '{"posture": "neutral"}' in cli("policy", "case", "hi!", "playful", "--name", "greeting").stdout
