"""The admin over plain HTTP: who gets in, what stays text, and edits that meet."""

import csv
import html
import io
import json
import re
import time
from contextlib import ExitStack
from copy import deepcopy
from types import SimpleNamespace

import httpx
import pytest

from demeanor._engine import services_of
from demeanor._policy.rows import key_of
from demeanor._policy.tables import GROUPS, TABLES
from demeanor._server import guesses
from demeanor._server.admin.playground import conversation
from demeanor._server.admin.render import row_link
from demeanor._server.settings import Keys
from demeanor._tuning.draft import Draft

SCRIPT = "<script>alert(1)</script>"
_CONTROL = re.compile(r"<input ([^>]*)>|<textarea ([^>]*)>\n(.*?)</textarea>|<select ([^>]*)>(.*?)</select>", re.DOTALL)


def fields(page, action=""):
    """What a browser would send for the page's last form whose address has `action` in it."""
    form = [each for each in re.findall(r"<form.*?</form>", page.text, re.DOTALL) if action in each.partition(">")[0]]
    values = {}
    for box, area, text, select, options in _CONTROL.findall(form[-1]):
        given = dict(re.findall(r'(\w+)="([^"]*)"', box or area or select))
        if select:
            text = (re.search(r'value="([^"]*)" selected', options) or re.search(r'value="([^"]*)"', options))[1]
        if given.get("type") not in ("checkbox", "radio") or "checked" in box:
            values[given["name"]] = html.unescape(given.get("value", text))
    return values


class Visitor:
    def __init__(self, http):
        self.http, self.get = http, http.get

    def sign_in(self, key, address="/admin/sign-in"):
        return self.http.post(address, data={**fields(self.get(address)), "key": key})

    def post(self, path, files=None, **data):
        return self.http.post(path, data={**fields(self.get("/admin/purge"), "sign-out"), **data}, files=files)

    def submit(self, page, action, changes):
        address = [each for each in re.findall(r'method="post" action="([^"]*)"', page.text) if action in each][-1]
        return self.http.post(html.unescape(address), data={**fields(page, action), **changes})


@pytest.fixture
def visitor():
    with ExitStack() as clients:
        options = {"trust_env": False, "verify": False, "follow_redirects": True, "timeout": 120}
        yield lambda served: Visitor(clients.enter_context(httpx.Client(base_url=served.url, **options)))


@pytest.fixture
def served(server):
    return server(admin_keys="ana:ana-key,ben:ben-key", client_keys="client-key")


@pytest.fixture
def ana(visitor, served):
    ana = visitor(served)
    ana.sign_in("ana-key")
    return ana


@pytest.fixture
def ben(visitor, served):
    ben = visitor(served)
    ben.sign_in("ben:ben-key")
    return ben


def drafted(engine):
    return [change.new for change in Draft(services_of(engine)).changes()]


def test_every_page_needs_an_admin_key(served, visitor):
    stranger = visitor(served)
    assert [stranger.sign_in(key).status_code for key in ("", "wrong", "client-key", "ben:ana-key", "é")] == [401] * 5
    routes = [each for each in served.app.routes if re.match("/admin(?!/static|/sign-in)", getattr(each, "path", ""))]
    assert len(routes) > 30
    for route in routes:
        assert stranger.http.request(min(route.methods), route.path).url.path == "/admin/sign-in", route.path


def test_sign_in_returns_to_the_wanted_page_but_to_no_other_site(served, visitor):
    ana = visitor(served)
    signed_in = ana.sign_in("ana-key", ana.get("/admin/users?q=a").url)
    assert signed_in.url.raw_path == b"/admin/users?q=a"
    assert ana.sign_in("ana-key", "/admin/sign-in?next=/admin%3Fdays%3D7").url.raw_path == b"/admin?days=7"
    assert {"HttpOnly", "SameSite=strict", "Path=/admin"} <= set(signed_in.history[0].headers["set-cookie"].split("; "))
    assert signed_in.headers["content-security-policy"].startswith("default-src 'none'")
    assert ana.sign_in("ana-key", f"/admin/sign-in?next={served.url}/healthz").url.path == "/admin"
    assert ana.post("/admin/sign-out").url.path == ana.get("/admin").url.path == "/admin/sign-in"


def test_a_cookie_works_on_any_worker_until_it_expires_or_its_key_goes(ana, server, monkeypatch):
    cookie = ana.http.cookies["demeanor_admin"]

    def admitted(served, cookie):
        return served.http.get("/admin/users", headers={"Cookie": f"demeanor_admin={cookie}"}).status_code == 200

    twin = server(admin_keys="ana:ana-key")
    assert admitted(twin, cookie)
    assert not admitted(twin, f"9{cookie}")
    assert not admitted(server(admin_keys="ana:new-key"), cookie)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert not admitted(twin, cookie)


def test_signing_out_ends_that_session_on_every_worker(ana, served, server, visitor):
    copied = {"Cookie": f"demeanor_admin={ana.http.cookies['demeanor_admin']}"}
    twin, elsewhere = server(admin_keys="ana:ana-key"), visitor(served)
    elsewhere.sign_in("ana-key")
    ana.post("/admin/sign-out")
    assert [each.http.get("/admin/users", headers=copied).status_code for each in (served, twin)] == [303, 303]
    assert elsewhere.get("/admin/users").url.path == "/admin/users"


def test_many_wrong_keys_hold_admin_keys_back_for_a_while_but_not_clients(ana, served, visitor, monkeypatch):
    def call(key, path="/v1/users"):
        return served.http.get(path, headers={"Authorization": f"Bearer {key}"})

    monkeypatch.setattr(guesses, "time", clock := SimpleNamespace(monotonic=lambda: 1e12))
    late = visitor(served)
    assert {call("an old key").status_code for _ in range(2 * guesses.MOST_WRONG_KEYS)} == {401}
    assert {late.sign_in(f"typo {number}").status_code for number in range(guesses.MOST_WRONG_KEYS - 1)} == {401}
    refused = late.sign_in("ben-key")
    assert refused.status_code == 429 and "try again in 60 seconds" in refused.text
    assert (call("ben-key").status_code, call("ben-key").headers["retry-after"]) == (429, "60")
    assert "rejected" not in call("ben-key", "/healthz").json()
    assert call("client-key", "/v1/models").status_code == 200 and ana.get("/admin").url.path == "/admin"
    clock.monotonic = lambda: 1e12 + guesses.WINDOW_SECONDS
    assert late.sign_in("ben-key").url.path == "/admin"


def test_a_key_made_for_one_run_opens_the_admin_and_leaves_the_api_as_it_was(server, visitor):
    served = server(run_key=Keys.parse("for-now", "admin"))
    assert visitor(served).sign_in("for-now").url.path == "/admin"
    assert served.http.get("/v1/users").status_code == 200
    assert visitor(server()).sign_in("").status_code == 401


def test_every_post_needs_the_token_of_its_own_session(ana, ben, served, engine):
    engine.users.set("u1", humor=0.9)
    others = fields(ben.get("/admin/users"), "sign-out")
    for route in served.app.routes:
        if getattr(route, "path", "").startswith("/admin") and "POST" in route.methods:
            for data in ({}, others):
                assert ana.http.post(f"{route.path}?id=u1", data=data).status_code == 403, route.path
    assert engine.users.list()


def test_every_table_and_group_has_a_form_that_changes_nothing_by_itself(ana, engine):
    rows = Draft(services_of(engine)).rows()
    for name, table in TABLES.items():
        if name != "brain_config":
            assert ana.get(f"/admin/tables/{name}").status_code == 200
            page = ana.get(row_link([name, *(key_of(table, rows[name][0]) if rows[name] else ())]))
            assert page.status_code == 200
            assert not rows[name] or fields(page, "/row").keys() <= {"token", "seen", *table.columns}
    for group in GROUPS:
        assert ana.submit(ana.get(f"/admin/policy/{group}"), group, {}).status_code == 200
    for name in ("style_rule", "directive_line", "signal"):
        assert ana.submit(ana.get(row_link([name, rows[name][0]["key"]])), "/row", {}).status_code == 200
    assert drafted(engine) == []


def test_two_admins_on_one_row_get_a_conflict_and_lose_nothing(ana, ben, engine):
    hers, his = (each.get(row_link(["signal", "grief"])) for each in (ana, ben))
    assert ana.submit(hers, "/row", {"threshold": "0.5"}).status_code == 200
    refused = ben.submit(his, "/row", {"description": "A loss."})
    assert refused.status_code == 409 and "somebody else changed this" in refused.text
    assert drafted(engine)[0]["description"] != "A loss."
    ben.submit(refused, "/row", {})
    assert [(row["threshold"], row["description"]) for row in drafted(engine)] == [(0.5, "A loss.")]


def test_removing_a_row_that_another_admin_changed_shows_the_change_first(ana, ben, engine):
    hers, his = (each.get(row_link(["signal_phrase", "grief", "passed away"])) for each in (ana, ben))
    ana.submit(hers, "/row", {"weight": "0.55"})
    refused = ben.post("/admin/tables/signal_phrase/delete", **fields(his, "/row"))
    assert (refused.status_code, fields(refused, "/row")["weight"]) == (409, "0.55")
    assert "Remove it again" in refused.text and drafted(engine)[0]["weight"] == 0.55
    ben.post("/admin/tables/signal_phrase/delete", **fields(refused, "/row"))
    assert drafted(engine) == [None]


def test_the_grid_stages_only_changed_cells_and_marks_bad_ones(ana, ben, engine):
    hers, his = (each.get("/admin/policy/conversation_posture_profiles") for each in (ana, ben))
    refused = ana.submit(hers, "posture_profiles", {"neutral.warmth": "7"})
    assert refused.status_code == 400 and "Neutral, warmth: this is not a number in range" in refused.text
    ana.submit(refused, "posture_profiles", {"neutral.warmth": "0,11"})
    assert ben.submit(his, "posture_profiles", {"neutral.warmth": "0.22"}).status_code == 409
    ben.submit(his, "posture_profiles", {"neutral.energy": "0.33"})
    assert {row["dimension"]: row["value"] for row in drafted(engine)} == {"warmth": 0.11, "energy": 0.33}


def test_an_error_stands_beside_its_field_with_what_was_typed(ana, engine):
    page = ana.get("/admin/policy/conversation_engine_policy")
    refused = ana.submit(page, "engine_policy", {"value.history.depth": "many", "value.history.fade": "0.5"})
    assert re.findall(r'name="([^"]*)"[^>]*aria-invalid', refused.text) == ["value.history.depth"]
    assert drafted(engine) == []
    ana.submit(refused, "engine_policy", {"value.history.depth": "3"})
    assert drafted(engine)[0]["value"]["history"].items() >= {"depth": 3, "fade": 0.5}.items()


def test_a_script_in_a_phrase_stays_text(ana):
    form = ana.get("/admin/tables/signal_phrase/row")
    pages = [
        ana.submit(form, "/row", {"signal": "grief", "phrase": SCRIPT}),
        ana.get("/admin/tables/signal_phrase", params={"q": SCRIPT}),
        ana.get(row_link(["signal_phrase", "grief", SCRIPT])),
        ana.get("/admin/draft"),
        ana.post("/admin/playground", turn=SCRIPT, reply=f"{SCRIPT} Anything else?", policy="draft"),
        ana.post("/admin/draft/replay", files={"file": (SCRIPT, json.dumps({"text": SCRIPT}))}),
        ana.post("/admin/purge", text=SCRIPT),
        ana.post(f"/admin/user?id={SCRIPT}", preference="humor", value="1"),
    ]
    assert [page.status_code for page in pages] == [200] * len(pages)
    assert all("<script>" not in page.text for page in pages)
    assert all("&lt;script&gt;" in page.text for page in pages[1:])


def test_a_template_cannot_reach_python(ana, engine):
    page = ana.get(row_link(["prompt_template", "attach"]))
    refused = ana.submit(page, "/row", {"body": "{{ text.__class__.__mro__ }}"})
    assert refused.status_code == 400
    assert re.findall(r'name="([^"]*)"[^>]*aria-invalid', refused.text) == ["body"]
    assert "&lt;class" not in refused.text and drafted(engine) == []


def test_a_formula_in_the_export_stays_text(ana, engine):
    contract = engine.score("hello")
    engine.record(contract, model="=cmd()")
    assert [row["model"] for row in csv.DictReader(io.StringIO(ana.get("/admin/turns.csv").text))] == ["'=cmd()"]
    assert "=cmd()" in ana.get("/admin").text and "=cmd()" in ana.get(f"/admin/turn?id={contract.id}").text


def test_a_failing_case_stops_publishing_until_it_is_accepted(ana, engine):
    ana.post("/admin/playground", turn="What is the capital of Peru?", action="case", expect="urgent", name="Peru")
    refused = ana.submit(ana.post("/admin/draft/replay"), "/publish", {"note": "a new case", "who": "Ana B"})
    assert refused.status_code == 409 and "Peru" in refused.text and drafted(engine)
    assert "Published" in ana.submit(refused, "/publish", {"accept": "I mislabelled it"}).text
    entry = engine.policy.history()[0]
    assert entry["author"] == "Ana B (ana)" and "I mislabelled it" in entry["note"]


def test_an_sql_edit_under_the_draft_is_a_conflict(ana, engine, sql):
    ana.submit(ana.get(row_link(["signal", "grief"])), "/row", {"description": "Mine."})
    sql("UPDATE signal SET description = 'Theirs.' WHERE key = 'grief'")
    refused = ana.post("/admin/draft/publish", note="mine", fingerprint=Draft(services_of(engine)).fingerprint())
    assert refused.status_code == 409 and "Review the draft" in refused.text and "/publish" not in refused.text
    assert "Theirs." in ana.get("/admin/draft").text
    stale = ana.get("/admin/draft")
    sql("UPDATE signal SET description = 'Newer.' WHERE key = 'grief'")
    refused = ana.submit(stale, "/keep", {})
    assert refused.status_code == 409 and "Newer." in refused.text
    assert "Conflict" not in ana.submit(refused, "/keep", {}).text


def test_an_export_imports_as_a_draft(ana, engine):
    Draft(services_of(engine)).save_case("hi", {"text": "hi", "expect": {"posture": "neutral"}})
    exported = ana.get("/admin/draft.yaml").content
    ana.submit(ana.get("/admin/draft"), "/drop", {"row": '["regression_case", "hi"]'})
    assert drafted(engine) == []
    assert ana.post("/admin/draft/import", files={"file": ("staging.yaml", b"signal: [")}).status_code == 400
    ana.post("/admin/draft/import", files={"file": ("staging.yaml", exported)})
    assert [row["key"] for row in drafted(engine)] == ["hi"]


def test_the_playground_asks_the_model_as_the_proxy_does_and_records_nothing(ana, served, engine, upstream):
    engine.agents.create("vera", name="Vera Lindqvist", preset=engine.policy.rows("agent_preset")[0]["key"])
    turn = "From now on, no emoji. What is a closure?"
    page = ana.post("/admin/playground", turn=turn, user="u1", agent="vera", model="m", action="generate")
    assert page.status_code == 200 and "Fine." in page.text
    assert engine.users.list() == [] and "No turns were recorded" in ana.get("/admin").text
    for address in set(re.findall(r'class="chip" href="([^"]*)"', page.text)):
        assert ana.get(html.unescape(address)).status_code == 200, address
    headers = {"Authorization": "Bearer client-key", "X-Demeanor-Agent": "vera", "X-Demeanor-User": "u1"}
    body = {"model": "m", "messages": [{"role": "user", "content": turn}]}
    served.http.post("/v1/chat/completions", json=body, headers=headers)
    assert "Vera Lindqvist" in str(upstream.requests[0])
    assert upstream.requests[0]["messages"] == upstream.requests[-1]["messages"]


def test_a_users_or_an_agents_page_opens_the_playground_with_them(ana, engine):
    engine.agents.create("vera")
    for kind in ("user", "agent"):
        address = re.search(r'href="([^"]*)">Try a turn', ana.get(f"/admin/{kind}?id=vera").text)[1]
        assert fields(ana.get(address), "/playground")[kind] == "vera"


def test_a_rejected_sql_edit_is_shown_and_can_be_undone(ana, sql):
    sql("INSERT INTO signal_pattern (signal, pattern) VALUES ('grief', '(')")
    assert "signal_pattern[grief, (]" in ana.get("/admin/policy").text
    assert "was rejected" not in ana.submit(ana.get("/admin/rollback"), "/rollback", {}).text
    assert sql("SELECT * FROM signal_pattern WHERE pattern = '('") == []


def test_upgrade_shows_what_it_would_merge_and_what_it_keeps(ana, engine, monkeypatch):
    newer = deepcopy(Draft(services_of(engine)).rows())
    for row in newer["posture"]:
        row["description"] = "Newer."
    monkeypatch.setattr("demeanor._tuning.upgrade.default_rows", lambda: newer)
    engine.policy.set("posture", key="urgent", description="Mine.")
    preview = ana.get("/admin/upgrade")
    assert "10 changes" in preview.text and "Yours: Mine." in preview.text
    ana.submit(preview, "/upgrade", {})
    assert {row["description"] for row in engine.policy.rows("posture")} == {"Newer.", "Mine."}
    assert engine.policy.history()[0]["author"] == "ana"


def test_a_purge_names_the_admin(ana, engine):
    engine.policy.set("signal_phrase", signal="grief", phrase="Hendricks passed")
    ana.submit(ana.post("/admin/purge", text="Hendricks"), "/purge", {"erase": "1"})
    assert engine.policy.history()[0].items() >= {"note": "purge", "author": "ana"}.items()


def test_users_can_be_set_and_forgotten(ana, engine):
    assert ana.post("/admin/user?id=a/b", preference="humor", value="lots").status_code == 400
    ana.post("/admin/user?id=a/b", preference="humor", value="0.9")
    assert engine.users.show("a/b")["preferences"]["humor"]["value"] == 0.9
    ana.post("/admin/user/forget?id=a/b")
    assert engine.users.list() == []


def test_bad_input_gets_a_page_that_names_the_cause(ana):
    for page, status, words in [
        (ana.get("/admin/nowhere"), 404, "no such page"),
        (ana.get("/admin/tables/nothing"), 404, "no such table"),
        (ana.get("/admin/revision?number=99"), 404, "no entry 99"),
        (ana.get("/admin/turn?id=gone"), 404, "has expired"),
        (ana.get("/admin?days=-1"), 400, "whole number"),
        (ana.post("/admin/playground", turn=" "), 400, "what the user said"),
        (ana.post("/admin/playground", turn="hi", teach="greif"), 400, "did you mean"),
        (ana.post("/admin/draft/replay", files={"file": ("turns.csv", b"a,b\n1,2")}), 200, "neither JSON Lines"),
    ]:
        assert page.status_code == status and words in page.text, page.url


@pytest.mark.parametrize(
    ("pasted", "said", "reply"),
    [
        ("[sighs] note to self: rest", ["[sighs] note to self: rest"], ""),
        ("User: a\nb\nAssistant: c\n user : d\nassistant: e", ["a\nb", "c", "d"], "e"),
        ('{"messages": [{"role": "system", "content": "s"}, {"role": "user", "content": "a"}]}', ["s", "a"], ""),
    ],
)
def test_a_pasted_conversation_ends_at_the_users_last_turn(pasted, said, reply):
    messages, after = conversation(pasted)
    assert ([message["content"] for message in messages], after) == (said, reply)


def test_teaching_under_a_profile_changes_only_that_profile_and_says_what_it_did(ana, engine):
    page = ana.post("/admin/playground", turn="the quokka has landed", profile="support", teach="critique")
    assert "now reads this turn as critique in the profile support" in page.text
    assert [(row["profile"], row["target"]) for row in drafted(engine)] == [("support", "signal_example")]
