"""Two admins in a real browser, on the pages for agents, users and purge."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from test_admin_browser import _OFF_THE_NETWORK

LONG = "acct-" + "0123456789abcdef" * 6


@pytest.fixture
def admins(server):
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    served = server(admin_keys="ana:ana-key,ben:ben-key")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_OFF_THE_NETWORK)
        expect.set_options(timeout=60_000)
        pages = [
            browser.new_page(base_url=served.url, viewport={"width": width, "height": 800}) for width in (1280, 360)
        ]
        for page, key in zip(pages, ("ana-key", "ben-key"), strict=True):
            page.goto("/admin")
            page.locator("[name=key]").fill(key)
            page.keyboard.press("Enter")
            expect(page.get_by_role("heading", name="Dashboard")).to_be_visible()
        yield pages
        browser.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_two_admins_shape_one_agent_and_nothing_is_lost(admins, engine):
    ana, ben = admins
    engine.agents.create("ada")
    engine.agents.add_evidence("ada", "tea", "It helps")
    for page in admins:
        page.goto("/admin/agent?id=ada")
    ben.get_by_label("Openness").fill(".8")
    ben.keyboard.press("Enter")
    expect(ben.get_by_role("status")).to_contain_text("saved")

    ana.get_by_label("New statements").fill("You keep bees.")
    ana.get_by_label("Topic").fill("tea")
    ana.get_by_label("Evidence against").fill("It stains")
    button(ana, "Save").click()
    expect(ana.get_by_role("alert")).to_contain_text("Openness is now “0.8”")
    expect(ana.get_by_label("New statements")).to_have_value("You keep bees.")
    button(ana, "Weigh").dblclick()
    expect(ana.get_by_role("status")).to_contain_text("saved")
    ana.reload()
    ada, steps = engine.agents.show("ada"), engine.agents.history("ada")["opinions"]
    assert (ada["openness"], ada["background"], len(steps)) == (0.8, "I keep bees.", 2)

    ben.go_back()
    expect(ben.get_by_label("Openness")).to_have_value(".8")
    ben.get_by_label("Name").fill("Ada")
    button(ben, "Save").click()
    expect(ben.get_by_role("alert")).to_contain_text("Background changed")
    ben.get_by_text("History and removal").click()
    button(ben, "Remove this opinion").click()
    expect(ben.get_by_role("status")).to_contain_text("removed")
    ada = engine.agents.show("ada")
    assert (ada["name"], ada["background"], ada["opinions"]) == ("Ada", "I keep bees.", [])


def test_two_admins_change_and_erase_one_user(admins, engine):
    ana, ben = admins
    engine.users.set(LONG, humor=0.9, verbosity=0.2)
    for page in admins:
        page.goto("/admin/users")
        assert page.evaluate(
            "[...document.querySelectorAll('html, .scroll')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        page.get_by_role("link", name=LONG).click()
    ben.get_by_label("Preference").select_option("humor")
    ben.get_by_label("Value").fill(".1")
    ben.keyboard.press("Enter")
    expect(ben.get_by_role("status")).to_contain_text("is set")

    button(ana, "Remove humor").click()
    expect(ana.get_by_role("alert")).to_contain_text("humor was set to 0.1")
    button(ana, "Remove verbosity").dblclick()
    expect(ana.get_by_role("status")).to_contain_text("removed")
    assert engine.users.show(LONG)["preferences"] == {"humor": {"value": 0.1, "confidence": 1}}

    for page, said in ((ana, "Everything about that user was erased"), (ben, "erased already")):
        page.get_by_text("Forget this user").click()
        button(page, "Erase everything").click()
        expect(page.get_by_role("status")).to_contain_text(said)
    assert engine.users.list() == []


def test_purge_erases_only_what_it_showed_and_back_is_harmless(admins, engine):
    ana, _ = admins
    engine.agents.create("ada", background="I know Quillon. I like tea.")
    ana.goto("/admin/purge")
    ana.get_by_label("The text").fill("quillon")
    ana.keyboard.press("Enter")
    expect(ana.get_by_role("heading", name="It goes from 2 places")).to_be_visible()
    engine.agents.create("bob", goals=["find Quillon"])
    button(ana, "Erase for good").click()
    expect(ana.get_by_role("alert")).to_contain_text("Nothing was erased")
    expect(ana.locator("main")).to_contain_text("find Quillon")
    button(ana, "Erase for good").dblclick()
    expect(ana.get_by_role("status")).to_contain_text("erased")
    ana.go_back()
    expect(ana.get_by_role("heading", name="Purge a text")).to_be_visible()
    assert [(each["background"], each["goals"]) for each in engine.agents.list()] == [("I like tea.", []), ("", [])]
