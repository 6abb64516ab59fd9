"""Two admins in a real browser, with stale pages, Back and double clicks: no edit is lost silently."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from demeanor._engine import services_of
from demeanor._runtime.editor import RowEditor
from demeanor._server.admin import drafts
from demeanor._tuning.draft import Draft

GRIEF = "/tables/signal/row?key=grief"
POSTURES = "/policy/conversation_posture_profiles"
_OFF_THE_NETWORK = ["--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_MS = 120_000


class Admin:
    def __init__(self, browser, url, key):
        self.page, self.url = browser.new_page(), url
        self.page.set_default_timeout(_PATIENCE_MS)
        self.go("/profiles")
        with self.page.expect_event("load"):
            self.page.locator("[name=key]").press_sequentially(f"{key}\n")

    def go(self, path):
        self.page.goto(f"{self.url}/admin{path}")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, name):
        with self.page.expect_event("load"):
            self.page.get_by_role("button", name=name).first.press("Enter")

    def save(self, path, **typed):
        self.go(path)
        for label, text in typed.items():
            self.field(label).fill(text)
        self.press("Save")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_OFF_THE_NETWORK)


@pytest.fixture
def admins(browser, server, engine):
    served = server(admin_keys="ana:ana-key,ben:ben-key")
    ana, ben = (Admin(browser, served.url, key) for key in ("ana-key", "ben-key"))
    draft = Draft(services_of(engine))
    yield SimpleNamespace(ana=ana, ben=ben, rows=lambda: [change.new for change in draft.changes()])
    ana.page.close()
    ben.page.close()


def test_back_and_stale_pages_lose_no_edit(admins):
    ana, ben = admins.ana, admins.ben
    ana.save(GRIEF, Description="Hers.")
    ana.page.go_back()
    ana.field("Threshold").fill("0.55")
    ana.press("Save")
    ana.sees("Saved to the draft")  # her own save is no conflict

    ben.save(GRIEF, Threshold=".6")
    ana.page.go_back()
    expect(ana.field("Threshold")).to_have_value("0.55")
    ana.field("Description").fill("Hers again.")
    ana.press("Save")
    ana.sees("Conflict")
    expect(ana.field("Description")).to_have_value("Hers again.")
    assert [(row["description"], row["threshold"]) for row in admins.rows()] == [("Hers.", 0.6)]

    ana.go("/draft")
    ben.save(GRIEF, Threshold="0.65")
    ana.press("Undo")
    ana.sees("it was not undone")
    ana.sees("by ana, ben")
    ben.save(GRIEF, Threshold="0.7")
    ana.page.get_by_text("Discard the draft").click()
    ana.press("Discard all")
    ana.sees("it was not discarded")
    ana.press("Undo")
    assert admins.rows() == []


def test_the_postures_page_saves_all_that_was_typed_or_none_of_it(admins):
    ana, ben = admins.ana, admins.ben
    ana.go(POSTURES)
    ben.save(POSTURES, **{"neutral warmth": "0.22"})
    ana.field("neutral warmth").fill(".11")
    ana.field("Unsure blend").fill(".45")
    ana.press("Save")
    ana.sees("somebody else has set it to 0.22")
    assert [row["value"] for row in admins.rows()] == [0.22]
    ana.press("Save")
    settings, cell = admins.rows()
    assert (settings["value"]["unsure_blend"], cell["value"]) == (0.45, 0.11)


def test_only_what_was_reviewed_is_published_once_and_each_edit_is_credited(admins, engine, monkeypatch):
    ana, ben = admins.ana, admins.ben
    ben.save("/tables/posture/row?key=urgent", Description="His.")
    replay = drafts.replay

    def interrupted(services, *rest):
        RowEditor(Draft(services, "cy")).set("posture", key="neutral", description="Unseen.")
        return replay(services, *rest)

    monkeypatch.setattr(drafts, "replay", interrupted)
    ana.go("/draft")
    ana.press("Replay")
    ana.sees("edited during this replay")
    expect(ana.page.get_by_role("button", name="Publish")).to_have_count(0)
    ana.go("/draft")
    ana.press("Replay")
    ana.field("Why").fill("Clearer")
    form = ana.page.locator("main form").evaluate("form => Object.fromEntries(new FormData(form))")
    with ana.page.expect_event("load"):
        ana.page.get_by_role("button", name="Publish").dblclick()
    ana.sees("Edited by ben, cy · published by ana")
    assert "Published." in ana.page.request.post(f"{ana.url}/admin/draft/publish", form=form).text()
    assert [entry["note"] for entry in engine.policy.history()] == ["Clearer", "the default policy"]
    ana.go("/revision?number=2")
    expect(ana.page.locator(".changes li", has_text="His.")).to_contain_text("by ben")

    ana.go("/history")
    ana.page.get_by_role("link", name="Roll back to this").click()
    ana.sees("2 changes to the live policy")
    engine.policy.set("posture", key="playful", description="Later.")
    ana.press("Roll back")
    ana.sees("nothing was done")
    ana.sees("3 changes to the live policy")


def test_the_playground_survives_back_and_keeps_a_case_of_the_same_name(admins):
    ana = admins.ana
    ana.page.set_viewport_size({"width": 375, "height": 667})
    ana.go("/playground")
    ana.field("What the user said").fill("What is the capital of Peru?")
    ana.press("Read this turn")
    expect(ana.page.locator("#verdict h2")).to_be_in_viewport()
    ana.go("/draft")
    ana.page.go_back(wait_until="commit")
    expect(ana.page.locator("#verdict")).to_contain_text("capital of Peru", timeout=_PATIENCE_MS)
    for text in ("What is the capital of Peru?", "hello"):
        ana.page.locator("[name=turn]").fill(text)
        ana.field("Name").fill("mine")
        ana.press("Save case")
    ana.sees("there is a case named “mine” already")
    assert "Peru" in admins.rows()[0]["body"]["text"]
    ana.press("Replace that case")
    assert [row["body"]["text"] for row in admins.rows()] == ["hello"]


def test_a_profile_is_made_edited_and_deleted_in_the_draft(admins):
    ana, ben = admins.ana, admins.ben
    ana.field("Name").fill("desk")
    ana.page.get_by_label("Made from").select_option("support")
    ana.press("Create")
    ben.go("/profile?name=desk")
    ana.page.get_by_role("link", name="Edit its policy").click()
    ana.page.get_by_role("link", name="Postures").click()
    ana.field("neutral warmth").fill("0.91")
    ana.press("Save")
    assert admins.rows()[1] == {
        "profile": "desk", "target": "posture_target", "name": "neutral / warmth", "cells": {"value": 0.91},
    }  # fmt: skip
    ana.go("/draft")
    ana.sees("profile desk Posture target neutral · warmth")
    for outcome in ("it was not deleted", "Saved to the draft"):
        ben.page.get_by_text("Delete this profile").click()
        ben.press("Delete in the draft")
        ben.sees(outcome)
    assert admins.rows() == []


def test_a_house_rule_works_after_one_step(admins, engine):
    ana, ben = admins.ana, admins.ben
    ben.go("/house")
    ana.save("/house", Replace="cheap", With="affordable")
    ana.sees("Live now: “cheap” becomes “affordable”")
    assert engine.policy.history(1)[0]["author"] == "ana"
    services_of(engine).revisions.refresh()
    assert "affordable" in engine.repair(engine.score("Any rooms?"), "It is a cheap room.").reply
    ben.field("Ban").fill("Cheap")
    ben.press("Save")
    ben.sees("has changed since you looked")
    expect(ben.field("Ban")).to_have_value("Cheap")
    ben.press("Remove cheap")
    ben.sees("is removed")
    ana.save("/house?under=support&to=draft", Ban="synergy")
    ana.sees("In the draft for the profile support")
    assert {row["profile"] for row in admins.rows()} == {"support"}
