import httpx
import pytest
from test_admin import SCRIPT, Visitor, fields

from demeanor import Agent, Brain

PAGE = "/admin/agent?id=ada"


@pytest.fixture
def admin(server):
    served = server(admin_keys="ana:ana-key")
    with httpx.Client(base_url=served.url, trust_env=False, verify=False, follow_redirects=True, timeout=60) as http:
        admin = Visitor(http)
        admin.sign_in("ana-key")
        yield admin


def test_an_agent_is_created_shaped_and_deleted(admin, engine, upstream):
    page = admin.submit(admin.get("/admin/agents"), "/agents", {"id": "ada", "name": SCRIPT, "preset": "code_review"})
    for action, changes in [
        ("preset", {"preset": "risk_analysis"}),
        ("traits", {"openness": "0,9", "goals": f"ship\n{SCRIPT}"}),
        ("background", {"text": f"You live in Oslo. You type {SCRIPT}."}),
        ("background", {"text": "You live in Rome."}),
        ("evidence", {"topic": SCRIPT, "for": f"It calms.\n{SCRIPT}"}),
        ("evidence", {"topic": SCRIPT, "against": "It stains."}),
    ]:
        page = admin.submit(page, action, changes)
        assert page.status_code == 200, action
    ada = engine.agents.show("ada")
    assert (ada["openness"], ada["neuroticism"], ada["goals"]) == (0.9, 0.8, ["ship", SCRIPT])
    assert "Rome" in ada["background"] and "Oslo" not in ada["background"]
    engine.agents.create("bob", name="Bob")
    Agent(Brain(engine, upstream.url, "m"), "ada").update_after_turn(
        "Thanks!", "", source_agent="bob", context=SCRIPT, ask_model=False
    )
    page = admin.get(PAGE)
    assert all(each in page.text for each in ("2 versions", "Oslo", "<td>weaken", "It stains.", ">Bob<"))
    assert "<script" not in page.text + admin.get("/admin/agents").text
    admin.submit(page, "delete", {})
    assert admin.get(PAGE).status_code == 404


def test_a_refused_form_keeps_what_was_typed(admin, engine):
    before = engine.agents.create("ada")
    page = admin.submit(admin.get(PAGE), "traits", {"openness": "1.5", "name": "Ada"})
    assert page.status_code == 400 and "from 0 to 1, not 1.5" in page.text and fields(page, "traits")["name"] == "Ada"
    page = admin.submit(admin.get("/admin/agents"), "/agents", {"id": "ada", "name": "Twin"})
    assert "already exists" in page.text and fields(page, "/agents")["name"] == "Twin"
    assert engine.agents.show("ada") == before
