import json
import zlib

import pytest

from demeanor import ConflictError
from demeanor._engine import services_of
from demeanor._runtime.editor import RowEditor
from demeanor._tuning.draft import Draft
from demeanor._tuning.purge import purge
from demeanor._tuning.purge.search import Search


def holders(engine, word):
    """Every table that has the word, read without the code under test."""
    db = services_of(engine).db
    found = {
        table
        for table in db.columns()
        if "cache" not in table and word in str(db.query(f"SELECT * FROM {table}")).lower()
    }
    parts = (zlib.decompress(row["body"]).decode() for row in db.query("SELECT body FROM policy_part"))
    return found | {"policy_part" for part in parts if word in part.lower()}


@pytest.mark.parametrize(
    ("text", "stored", "found"),
    [
        ("Tom", "a customer, tomorrow", False),
        ("Tom", "TOM's order", True),
        ("Tom", r"\btom\b", True),
        ("jose  Díaz", "José\nDiaz", True),
        ("+44 20", "call+44 20.", True),
        ("田中", "これは田中さんです", True),
    ],
)
def test_it_matches_whole_words(text, stored, found):
    assert bool(Search(text).spans(stored)) == found


def test_a_text_goes_from_everywhere_and_its_neighbours_stay(engine, sql):
    services = services_of(engine)
    engine.policy.configure("conversation_telemetry_policy.capture.enabled", True)
    engine.policy.set("signal_phrase", signal="grief", phrase="Quillon passed")
    engine.policy.set("posture", key="urgent", description="As Quillon asked.")
    engine.policy.set("profile", key="desk")
    engine.policy.set("profile_row", profile="desk", target="signal_phrase", name="grief / lost Quillon", cells={})
    RowEditor(Draft(services)).set("signal_phrase", signal="grief", phrase="Quillon is gone")
    RowEditor(Draft(services)).set("signal_phrase", signal="grief", phrase="another edit")
    sql("UPDATE policy_history SET note = 'for Quillon' WHERE number = 2")
    engine.record(engine.score("is Quillon in?", user="cy"))
    engine.agents.create(
        "ada", name="Quillon", goals=["find Quillon", "ship"], background="I know Quillon. I like tea."
    )
    engine.agents.add_evidence("ada", "quillon", "He helps")
    engine.agents.add_evidence("ada", "tea", ["Quillon drinks it", "It helps"])
    before = holders(engine, "quillon")
    preview = purge(services, "Quillon", dry_run=True)
    assert len(before) == 12 and holders(engine, "quillon") == before and not preview["kept"]
    assert purge(services, "Quillon", previewed=preview["fingerprint"]) == preview
    assert holders(engine, "quillon") == set()
    ada = engine.agents.show("ada")
    assert (ada["name"], ada["goals"], ada["background"]) == ("ada", ["ship"], "I like tea.")
    assert [each["evidence"] for each in engine.agents.history("ada")["opinions"]] == ["It helps"]
    assert [change.new["phrase"] for change in Draft(services).changes()] == ["another edit"]
    engine.policy.rollback(engine.policy.history()[2]["revision"])


def test_what_does_a_job_is_reported_and_its_history_goes_once_it_is_edited(engine, cli):
    engine.policy.set("directive_line", key="sign", text="Sign as Quillon.")
    engine.policy.set("signal_pattern", signal="grief", pattern=r"\b(quillon|rex) died")
    engine.users.set("quillon", humor=1)
    revision = engine.policy.history(1)[0]["revision"]
    result = cli.json("policy", "purge", "Quillon")
    assert not result["found"] and [each["table"] for each in result["kept"]] == [
        "directive_line",
        "signal_pattern",
        "user",
    ]
    assert "Sign as Quillon." in engine.policy.export(revision)
    engine.policy.set("directive_line", key="sign", text="Sign as the desk.")
    engine.policy.delete("signal_pattern", "grief", r"\b(quillon|rex) died")
    engine.users.forget("quillon")
    assert cli("policy", "purge", "Quillon").exit_code == 0 and holders(engine, "quillon") == set()
    engine.policy.rollback(revision)
    assert "Sign as purged." in engine.policy.export()
    assert "stored nowhere" in cli("policy", "purge", "Quillon").stdout


def test_nothing_goes_that_was_not_previewed(engine):
    engine.agents.create("ada", background="I know Quillon.")
    preview = purge(services_of(engine), "Quillon", dry_run=True)
    engine.agents.create("bob", background="I owe Quillon.")
    with pytest.raises(ConflictError):
        purge(services_of(engine), "Quillon", previewed=preview["fingerprint"])
    assert json.dumps(engine.agents.list()).count("Quillon") == 2


def test_purging_the_policys_own_words_leaves_it_compiling(engine):
    result = purge(services_of(engine), "grief")
    assert result["found"] and {"signal", "clamp"} <= {each["table"] for each in result["kept"]}
    assert services_of(engine).store.state().problems == ()
    engine.policy.rollback()
