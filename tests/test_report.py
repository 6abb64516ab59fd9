import csv
import io

import pytest


@pytest.fixture
def turns(engine):
    """One clean turn, one repaired, one left broken, and two that were rated down."""
    grief = "my dog died this morning"
    ids = []
    for text, reply, model, latency in (
        ("rename the variable foo to bar in main.py", "Fixed.", "small", 100),
        ("rename the variable foo to bar in main.py", "Fixed. Anything else?", "small", 100),
        (grief, "I'm so sorry. You should get a puppy.", "=cmd()", 900),
        (grief, "I'm so sorry.", "small", 100),
        (grief, "I'm so sorry.", "small", 100),
    ):
        contract = engine.score(text)
        engine.record(contract, engine.repair(contract, reply), model, latency_ms=latency)
        ids.append(contract.id)
    engine.feedback(ids[3], "down", "wrong_posture")
    engine.feedback(ids[4], "down", "too_short")
    return ids


def test_the_report_has_rates_latency_and_the_three_causes(cli, turns):
    report = cli.json("report")
    assert report["postures"] == {"supportive": 3, "focused": 2}
    assert (report["violation_rate"], report["repair_rate"], report["repair_success"]) == (0.4, 0.4, 0.5)
    assert report["causes"] == {"misread": 1, "policy": 1, "model": 1}
    assert report["latency_ms"] == pytest.approx({"median": 100, "p95": 900}, rel=0.06)
    assert report["by_model"]["small"]["rules"]["generic_offer"]["violation_rate"] == 0.25
    assert [each["turns"] for part in ("by_day", "by_revision") for each in report[part].values()] == [5, 5]
    assert cli.json("report", "--model", "=cmd()")["turns"] == 1
    assert "The model disobeyed" in cli("report").stdout


def test_bad_turns_are_listed_by_cause_and_each_opens(cli, turns):
    assert [turn["contract_id"] for turn in cli.json("report", "--cause", "model")] == [turns[2]]
    assert len(cli.json("report", "--recent", 4)) == 4
    assert "advice unresolved" in cli("report", turns[2]).stdout


def test_a_formula_in_an_exported_cell_stays_text(cli, turns):
    rows = list(csv.DictReader(io.StringIO(cli("report", "--csv", "-").stdout)))
    assert sorted(row["model"] for row in rows) == ["'=cmd()", *["small"] * 4]


def test_an_empty_report_says_how_turns_get_recorded(cli):
    assert "No turns are recorded" in cli("report").stdout
