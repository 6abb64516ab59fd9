import csv
import html
import io
import re

import pytest
from test_admin_agents import admin as signed_in

from demeanor._engine import services_of
from demeanor._tuning.diagnosis import diagnosed
from demeanor._tuning.report import report

admin = signed_in

GRIEF, PUPPY = "my dog died this morning", "I'm so sorry. You should get a puppy."


def recorded(engine, text=GRIEF, reply=PUPPY, **changes):
    """A real record, with some of its fields as another way of serving would have left them."""
    services, contract = services_of(engine), engine.score(text, profile=changes.pop("profile", None))
    engine.record(contract, engine.repair(contract, reply), changes.pop("model", "m"))
    if changes:
        services.telemetry.write([services.telemetry.turn(contract.id) | changes], services.revisions.policy())
    return contract.id


def diagnosis(engine, turn):
    services = services_of(engine)
    return diagnosed(services.telemetry.turn(turn), services.revisions.policy())


def test_each_cause_has_its_own_advice_and_rows(engine):
    engine.policy.set("route", key="trial", mode="observe")
    disobeyed = diagnosis(engine, recorded(engine))
    assert disobeyed.cause == "model" and ("style_rule", "advice") in disobeyed.rows
    assert ("directive_line",) in disobeyed.rows
    engine.policy.set("directive_line", key="just_listen", text="Only listen.", condition="rule.advice")
    assert diagnosis(engine, recorded(engine)).rows[0] == ("directive_line", "just_listen")
    observed = diagnosis(engine, recorded(engine, mode="observe", directive_applied=0))
    assert (observed.cause, observed.rows) == ("undirected", [("route", "trial")])
    failed = recorded(engine, fault="UpstreamError", status="skipped", rules={})
    engine.feedback(failed, "down")
    assert (diagnosis(engine, failed).cause, diagnosis(engine, failed).rows) == ("upstream", [])
    short = recorded(engine, reply="I'm so sorry.")
    assert diagnosis(engine, short) is None
    engine.feedback(short, "down", "too_short")
    assert ("posture_target", "supportive", "verbosity") in diagnosis(engine, short).rows
    assert report(services_of(engine))["causes"] == {
        "misread": 0,
        "policy": 1,
        "model": 2,
        "undirected": 1,
        "upstream": 1,
    }


def test_a_turn_under_a_profile_leads_to_the_profiles_row(engine, admin):
    engine.policy.set("profile", key="desk")
    own = {"profile": "desk", "target": "posture_target", "name": "supportive / verbosity"}
    engine.policy.set("profile_row", **own, cells={"value": 0.1})
    services_of(engine).revisions.refresh()
    turn = recorded(engine, reply="I'm so sorry.", profile="desk")
    engine.feedback(turn, "down", "too_short")
    assert ("profile_row", *own.values()) in diagnosis(engine, turn).rows
    page = admin.get("/admin/turn", params={"id": turn}).text
    assert "<dt>Profile<dd>desk" in page
    assert all(
        admin.get(html.unescape(each)).status_code == 200 for each in re.findall('href="(/admin/tables.*?)"', page)
    )


def test_a_count_leads_to_just_its_turns_and_so_does_the_export(engine, admin):
    for number in range(7):
        rules = {"advice": "repaired" if number < 5 else "passed"} | ({"emoji": "unresolved"} if number < 2 else {})
        recorded(engine, rules=rules)
    recorded(engine, model="other")
    page = admin.get("/admin?model=m").text
    assert page.index("5 of 7") < page.index("2 of 2") and '<option value="other"' in page
    counts = re.findall(r'href="(/admin/turns\?[^"]*)">(\d+)(?: of \d+| checked)?<', page)
    assert len(counts) > 6
    for address, count in counts:
        turns = admin.get(html.unescape(address)).text
        export = admin.get(html.unescape(re.search(r'href="(/admin/turns.csv.*?)"', turns)[1])).text
        assert turns.count("/admin/turn?id=") == len(list(csv.DictReader(io.StringIO(export)))) == int(count), address
    assert admin.get("/admin/turns.csv?cause=luck").status_code == 400


@pytest.mark.parametrize(("options", "count"), [(["--rule", "advice"], 2), (["--cause", "model", "--model", "m"], 1)])
def test_the_command_line_narrows_turns_too(engine, cli, options, count):
    for given in ({}, {"model": "other"}, {"reply": "I'm so sorry."}):
        recorded(engine, **given)
    assert len(cli.json("report", *options)) == count
    assert cli("report", "--csv", "-", *options).stdout.count("supportive") == count
