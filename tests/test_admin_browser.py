"""The whole tuning loop in a real browser: a misread turn, its explanation, teach, replay, publish, roll back."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from served import eventually

from demeanor._engine import services_of

# One team's own words for a live outage, which no default policy could know.
TURN = "purple folder on the Hendricks account, third one today"
REPLY = "Open the account's page first. Let me know if you need anything else!"
_OFF_THE_NETWORK = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
_PATIENCE_MS = 180_000


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_OFF_THE_NETWORK)
        page = browser.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        expect.set_options(timeout=_PATIENCE_MS)
        yield page
        browser.close()


def test_an_admin_fixes_a_misread_turn_and_rolls_the_fix_back(page, server, engine, upstream):
    served, complaints, fetched = server(admin_keys="ana:ana-key"), [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("request", lambda request: fetched.append(request.url))
    upstream.say(REPLY)

    def chat():
        body = {"model": "m", "messages": [{"role": "user", "content": TURN}]}
        headers = served.http.post("/v1/chat/completions", json=body).headers
        return headers, upstream.requests[-1]["messages"][-1]["content"]

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    def serves_the_newest_revision():
        return services_of(engine).revisions.current().policy.revision == engine.policy.history(1)[0]["revision"]

    first, told = chat()
    misread = first["x-demeanor-posture"]
    assert misread != "urgent"
    reason = next(row["key"] for row in engine.policy.rows("feedback_reason") if row["misread"])
    feedback = {"contract_id": first["x-demeanor-contract-id"], "rating": "down", "reason": reason}
    eventually(lambda: served.http.post("/v1/feedback", json=feedback).is_success)

    page.goto(f"{served.url}/admin")
    page.keyboard.type("ana-key\n")
    expect(page.get_by_text("1 The turn was misread")).to_be_visible()
    follow("See these turns")
    page.locator("tbody a").click()
    expect(page.locator("main")).to_contain_text(feedback["contract_id"])

    follow("Open the playground")
    page.get_by_label("What the user said").fill(TURN)
    page.get_by_label("Model").fill("m")
    press("Generate a reply")
    expect(page.locator("#verdict h2")).to_have_text(misread)
    expect(page.get_by_role("heading", name="Nearest examples")).to_be_visible()
    expect(page.locator("#reply").get_by_title("generic offer")).to_contain_text("Let me know")
    expect(page.locator("#reply del")).to_contain_text("Let me know")
    expect(page.locator("#teach")).to_contain_text("stores this text")

    press("outage")
    expect(page.locator("#verdict h2")).to_have_text("urgent")
    press("Save case")
    expect(page.get_by_role("status")).to_contain_text("expects this turn to be urgent")
    assert chat()[1] == told

    follow("Review the draft")
    turns = {"name": "turns.jsonl", "mimeType": "text/plain", "buffer": json.dumps({"text": TURN}).encode()}
    page.get_by_label("A file of turns").set_input_files(turns)
    press("Replay")
    changed = page.locator("article", has_text="turns.jsonl")
    expect(changed).to_contain_text(f"{misread} → urgent")
    expect(changed).to_contain_text("outage goes from")
    expect(page.locator(".progress").last).to_be_hidden()
    for reason in page.get_by_label("Reason to accept").all():  # refitting can tip a case that was near a threshold
        reason.fill("The fix matters more")
    page.get_by_label("Why").fill("A purple folder is an outage")
    press("Publish")
    expect(page.get_by_role("status")).to_contain_text("Published")
    eventually(serves_the_newest_revision)
    headers, told_now = chat()
    assert headers["x-demeanor-posture"] == "urgent" and told_now != told

    follow("A purple folder is an outage")
    expect(page.locator(".changes")).to_contain_text(TURN)
    follow("History")
    follow("Roll back to this")
    press("Roll back")
    expect(page.get_by_role("status")).to_contain_text("Rolled back")
    eventually(serves_the_newest_revision)
    assert chat()[1] == told
    assert [entry["author"] for entry in engine.policy.history(2)] == ["ana", "ana"]

    follow("Purge a text")
    page.get_by_label("The text").fill("Hendricks")
    press("Find it")
    press("Erase for good")
    expect(page.get_by_role("status")).to_contain_text("erased")
    assert all("Hendricks" not in engine.policy.export(entry["revision"]) for entry in engine.policy.history())

    assert complaints == []
    assert all(url.startswith(f"{served.url}/admin") for url in fetched)
