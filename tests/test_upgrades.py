"""A setting or column that a later release adds takes its default, wherever an earlier one stored rows."""

import json
import zlib
from copy import deepcopy

import pytest

from demeanor import Engine
from demeanor._files.policy import default_rows
from demeanor._policy.defaults import default_revision, with_default_settings
from demeanor._policy.rows import Snapshot

GROUP, GRIEF = "conversation_engine_policy", "my dog died this morning"
NOTICE = "`demeanor policy upgrade`"


def settings(sql):
    return json.loads(sql("SELECT value FROM brain_config WHERE key = ?", GROUP)[0][0])


def without_some(value):
    value = deepcopy(value)
    del value["history"]["fade"], value["rewrite"]
    return value


@pytest.fixture
def older(sql):
    sql("UPDATE brain_config SET value = ? WHERE key = ?", json.dumps(without_some(settings(sql))), GROUP)


def test_the_packaged_revision_names_the_packaged_rows():
    assert default_revision() == Snapshot.of(default_rows()).revision, "run: make generate"


def test_every_setting_has_a_default():
    for row in default_rows()["brain_config"]:
        if isinstance(row["value"], dict):
            assert with_default_settings({**row, "value": {}}) == row


def test_live_rows_and_old_revisions_take_the_default(engine, older, cli, default_engine, caplog):
    contract = engine.score(GRIEF)
    assert contract.revision != default_revision() and contract.rules == default_engine.score(GRIEF).rules
    assert engine.policy.lint() == []
    assert cli.json("policy", "show", f"{GROUP}.history.fade") == 0.8
    engine.policy.configure(f"{GROUP}.rewrite.attempts", 0)
    assert cli.json("policy", "show", f"{GROUP}.rewrite")["deadline_seconds"] == 20
    assert cli("check", "--contract", "-", "So sorry.", input=json.dumps(contract.to_dict())).exit_code == 0
    assert engine.policy.rollback(contract.revision) == contract.revision
    assert not caplog.records


def test_an_export_and_a_draft_that_lack_settings_are_taken(engine, sql, cli, tmp_path):
    groups = {row["key"]: row["value"] for row in engine.policy.rows("brain_config")}
    (tmp_path / "old.yaml").write_text(json.dumps({"brain_config": {**groups, GROUP: without_some(groups[GROUP])}}))
    assert cli("policy", "import", "--draft", tmp_path / "old.yaml").exit_code == 0
    assert cli("policy", "publish", "--note", "an old export").exit_code == 0
    assert "rewrite" not in settings(sql) and engine.score(GRIEF).posture == "supportive"


def test_a_wrong_setting_beside_a_missing_one_is_still_refused(older, cli):
    result = cli("policy", "set", f"{GROUP}.rewrite.atempts", "1")
    assert result.exit_code == 2 and "did you mean 'attempts'?" in result.stderr


def test_a_stored_row_that_lacks_a_column_takes_its_default(engine, db, sql, cli):
    contract = engine.score(GRIEF)
    part = json.loads(sql("SELECT parts FROM policy_revision")[0][0])["route"]
    sql(
        "UPDATE policy_part SET body = ? WHERE hash = ?", zlib.compress(b'[{"key":"everything","priority":-100}]'), part
    )
    cli("policy", "set", "--draft", "route", "coder", "model=*coder*")
    sql("UPDATE policy_draft SET new_row = ?", json.dumps({"key": "coder", "model": "*coder*"}))
    assert cli("policy", "publish", "--note", "an old draft").exit_code == 0
    assert sql("SELECT mode FROM route WHERE key = 'coder'") == [("enforce",)]
    with Engine(db) as later:
        assert later.policy.rollback(contract.revision) == contract.revision


def test_a_live_table_that_lacks_a_column_takes_its_default(db, sql):
    if not db.startswith("postgresql:"):
        for event in ("replace", "insert", "update", "delete"):
            sql(f"DROP TRIGGER route_on_{event}")
    sql("ALTER TABLE route DROP COLUMN mode")
    with Engine(db) as engine:
        assert engine.policy.status()["rejected"] == []
        assert [row["mode"] for row in engine.policy.rows("route")] == ["enforce"]


def test_a_new_database_has_no_upgrade_waiting(cli):
    assert not cli.json("policy", "status")["upgrade_waiting"]
    assert NOTICE not in cli("score", "hello").stderr
