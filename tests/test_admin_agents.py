import httpx
import pytest
from test_admin import SCRIPT, Visitor, fields

from demeanor import Agent, Brain

PAGE, SAVE = "/admin/agent?id=ada", "/agent?"


@pytest.fixture
def admin(server):
    served = server(admin_keys="ana:ana-key")
    with httpx.Client(base_url=served.url, trust_env=False, verify=False, follow_redirects=True, timeout=60) as http:
        admin = Visitor(http)
        admin.sign_in("ana-key")
        yield admin


def test_an_agent_is_created_shaped_and_deleted(admin, engine, upstream):
    page = admin.submit(admin.get("/admin/agents"), "/agents", {"id": "ada", "name": SCRIPT, "preset": "code_review"})
    for changes in [
        {"preset": "risk_analysis"},
        {"openness": "0,9", "goals": f"ship\n{SCRIPT}"},
        {"statements": f"You live in Oslo. You type {SCRIPT}."},
        {"statements": "You live in Rome."},
        {"topic": SCRIPT, "for": f"It calms.\n{SCRIPT}"},
        {"topic": SCRIPT, "against": "It stains."},
    ]:
        page = admin.submit(page, SAVE, changes)
        assert page.status_code == 200, changes
    ada = engine.agents.show("ada")
    assert (ada["openness"], ada["neuroticism"], ada["goals"]) == (0.9, 0.8, ["ship", SCRIPT])
    assert "Rome" in ada["background"] and "Oslo" not in ada["background"]
    engine.agents.create("bob", name="Bob")
    Agent(Brain(engine, upstream.url, "m"), "ada").update_after_turn(
        "Thanks!", "", source_agent="bob", context=SCRIPT, ask_model=False
    )
    page = admin.get(PAGE)
    assert all(each in page.text for each in ("2 versions", "Oslo", "<td>weaken", "It stains.", ">Bob<"))
    assert "<script>" not in page.text + admin.get("/admin/agents").text
    admin.submit(page, "delete", {})
    assert admin.get(PAGE).status_code == 404


def test_a_refused_form_keeps_what_was_typed(admin, engine):
    before = engine.agents.create("ada")
    page = admin.submit(admin.get(PAGE), SAVE, {"openness": "1.5", "name": "Ada"})
    assert page.status_code == 400 and "from 0 to 1, not 1.5" in page.text and fields(page, SAVE)["name"] == "Ada"
    page = admin.submit(admin.get("/admin/agents"), "/agents", {"id": "ada", "name": "Twin"})
    assert "already exists" in page.text and fields(page, "/agents")["name"] == "Twin"
    assert engine.agents.show("ada") == before


def test_a_page_is_saved_whole_or_not_at_all(admin, engine):
    before = engine.agents.create("ada")
    typed = {"openness": ".8", "profile": "voice", "statements": "You like tea.", "for": "It calms."}
    page = admin.submit(admin.get(PAGE), SAVE, typed)
    assert "Give the topic" in page.text and engine.agents.show("ada") == before
    admin.submit(page, SAVE, {"topic": "tea"})
    ada = engine.agents.show("ada")
    assert (ada["openness"], ada["profile"], ada["background"], len(ada["opinions"])) == (
        0.8,
        "voice",
        "I like tea.",
        1,
    )


def test_a_form_that_is_sent_twice_counts_once(admin, engine):
    engine.agents.create("ada")
    engine.agents.add_evidence("ada", "tea", "It helps")
    page, typed = admin.get(PAGE), {"topic": "Tea", "against": "It stains.\nIt costs.", "relation": "contradict"}
    assert ["saved already" in admin.submit(page, SAVE, typed).text for _ in "12"] == [False, True]
    assert [each["relation"] for each in engine.agents.history("ada")["opinions"]] == ["form", "contradict"]


def test_a_stale_page_neither_deletes_an_agent_nor_loses_what_was_typed(admin, engine):
    engine.agents.create("ada")
    page = admin.get(PAGE)
    engine.agents.add_background("ada", "You like tea.")
    refused = admin.submit(page, "delete", {})
    assert refused.status_code == 409 and engine.agents.list()
    admin.submit(refused, "delete", {})
    late = admin.submit(page, SAVE, {"statements": "You keep bees."})
    assert late.status_code == 409 and "You keep bees." in late.text and engine.agents.list() == []
