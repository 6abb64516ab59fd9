import logging
import os
import re
import subprocess
import sys
import threading

import ollama
import openai
import pytest
from scripted import Raw, sse, whole
from served import OLLAMA_WHOLE, OPENAI_WHOLE, PATIENCE, WAYS, eventually, user

from demeanor import InputError
from demeanor._brain.address import Address
from demeanor._messages import LONGEST_TEXT, MOST_MESSAGES
from demeanor._server.settings import Keys, Settings

KEYS = {"client_keys": "family:c1,c2", "admin_keys": "a1"}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def status(served, headers):
    return OPENAI_WHOLE.post(served, "hello", headers).status_code


@pytest.mark.parametrize(
    "headers",
    [{"Host": "foreign.example"}, {"Host": "localhost.foreign.example"}, {"Host": "foreign.example@localhost"},
     {"Origin": "https://foreign.example"}, {"Origin": "null"}, {"Origin": "http://localhost:1"},
     {"Host": "foreign.example", "Origin": "http://foreign.example"}],
    ids=str,
)  # fmt: skip
def test_a_foreign_host_or_origin_is_refused(shared, headers):
    assert status(shared, headers) == 403
    for path in ("/healthz", "/v1/users", "/api/tags"):
        response = shared.http.get(path, headers=headers)
        assert response.status_code == 403 and "--allow-" in response.text
    assert shared.upstream.calls == []


def test_the_servers_own_names_and_pages_are_let_in(shared):
    for headers in ({"Host": "LocalHost:1"}, {"Host": "[::1]:1"}, {"Origin": shared.url}):
        assert status(shared, headers) == 200


def test_hosts_and_origins_can_be_allowed(server):
    page = "https://chat.example"
    served = server(allowed_hosts=("Proxy.example",), allowed_origins=(page,), **KEYS)
    asking = {
        "Origin": page,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    assert served.http.options(OPENAI_WHOLE.path, headers=asking).headers["access-control-allow-origin"] == page
    response = OPENAI_WHOLE.post(served, "hello", {"Host": "proxy.example:80", "Origin": page, **bearer("c1")})
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, page)
    assert status(served, {"Origin": "https://foreign.example", **bearer("c1")}) == 403


def test_clients_and_admins_have_separate_keys(server, upstream):
    served = server(**KEYS)
    with pytest.raises(openai.AuthenticationError, match="needs a key"):
        served.openai("wrong").models.list()
    assert upstream.calls == []
    callers = [{}, bearer("family"), bearer("c1"), bearer("c2"), bearer("a1")]
    assert [status(served, each) for each in callers] == [401, 401, 200, 200, 200]
    for path, expected in {
        "/v1/users": [401, 401, 403, 403, 200],
        "/metrics": [401, 401, 200, 200, 200],
        "/healthz": [200] * 5,
    }.items():
        assert [served.http.get(path, headers=each).status_code for each in callers] == expected
    assert "rejected" not in served.http.get("/healthz").json()
    assert served.ollama(headers=bearer("c1")).chat("m", user("hello")).message.content == "Fine."
    assert not any(name.lower() == "authorization" for call in upstream.calls for name in call[2])


def test_a_server_with_no_keys_passes_the_clients_key_on(shared):
    status(shared, bearer("theirs"))
    assert shared.upstream.calls[0][2]["authorization"] == "Bearer theirs"


@pytest.mark.parametrize(
    ("clients", "admins", "cause"),
    [("", "", "needs keys"), ("c", "", "needs keys"), ("", "a", "needs keys"), ("k", "k", "differ")],
)
def test_any_address_but_loopback_needs_both_kinds_of_key(upstream, clients, admins, cause):
    with pytest.raises(InputError, match=cause):
        Settings(Address.parse(upstream.url), "0.0.0.0", Keys.parse(clients, "client"), Keys.parse(admins, "admin"))


def test_serve_refuses_to_start_with_the_cause(cli, shared):
    for arguments, cause in [(["--host", "foreign.invalid"], "needs keys"), (["--port", shared.port], "cannot listen")]:
        done = cli("serve", "--upstream", shared.upstream.url, *arguments)
        assert done.exit_code == 2 and cause in done.stderr and "Traceback" not in done.stderr


def test_serve_takes_its_keys_from_the_environment_and_prints_none(db, sql, upstream):
    keys = {f"DEMEANOR_{name}": f"secret-{name}" for name in ("CLIENT_KEYS", "ADMIN_KEYS", "UPSTREAM_KEY")}
    command = [sys.executable, "-m", "demeanor", "--db", db, "serve", "--upstream", f"{upstream.url}/v1", "--port", "0"]
    with subprocess.Popen(command, env={**os.environ, **keys}, stderr=subprocess.PIPE, text=True) as serving:
        try:
            said = next(line for line in serving.stderr if "Demeanor is at" in line)
            url = re.search(r"http://[\d.:]+", said)[0]
            with ollama.Client(url, headers=bearer("secret-CLIENT_KEYS"), timeout=PATIENCE, trust_env=False) as client:
                assert client.chat("m", user("hello")).message.content == "Fine."
        finally:
            serving.terminate()
        said += serving.stderr.read()
    assert "without a user id" in said and "secret" not in said and "Traceback" not in said
    assert upstream.calls[0][2]["Authorization"] == "Bearer secret-UPSTREAM_KEY"
    assert sql("SELECT count(*) FROM telemetry") == [(1,)]


def test_a_key_that_is_a_common_word_stays_in_a_reply_with_no_error(server, upstream):
    upstream.say(raw := whole({"error": None, "output": "Start ollama first."}))
    assert server(upstream_key="ollama").http.post("/v1/responses", json={}).content == raw.pieces[0]


def test_the_upstreams_key_is_in_no_reply_or_log(server, upstream, caplog):
    caplog.set_level(logging.DEBUG)
    key = "sk-upstream-0123456789"
    served, error = server(upstream_key=key), {"error": {"message": f"bad key {key}"}}
    for way in WAYS:
        framed = whole(error).pieces[0] + b"\n" if way.protocol == "ollama" else sse(error)[0]
        late = Raw([framed[:35], framed[35:]], content_type="text/event-stream") if way.stream else whole(error)
        for reply in (whole(error, 401, headers={"X-Echo": key}), late):
            upstream.say(reply)
            for mode in ("enforce", "off"):
                response = way.post(served, "hello", {"X-Demeanor-Mode": mode, **bearer("theirs")})
                assert "bad key [redacted]" in response.text, (way, mode)
                assert key not in str(response.headers.multi_items())
    assert {call[2]["Authorization"] for call in upstream.calls} == {f"Bearer {key}"}
    assert key not in caplog.text + served.http.get("/healthz").text + served.http.get("/metrics").text


def test_a_redirect_is_not_followed(shared):
    shared.upstream.say(Raw([], 307, headers={"Location": f"{shared.upstream.url}/elsewhere"}))
    response = OPENAI_WHOLE.post(shared, "hello")
    assert response.status_code == 502 and "redirects" in response.text
    assert len(shared.upstream.calls) == 1


def test_a_large_body_is_refused_whether_or_not_its_length_is_declared(server, upstream):
    served, data = server(largest_body=1 << 20), b" " * (1 << 20) + b"{}"
    for path in ("/api/chat", "/v1/embeddings", "/v1/score"):
        for content in (data, iter([data])):
            response = served.http.post(path, content=content)
            assert response.status_code == 413 and "1 MiB" in response.text
    assert upstream.calls == []
    assert served.metric('demeanor_refused_total{status="413"}') == 6


@pytest.mark.parametrize("path", ["/api/chat", "/v1/chat/completions", "/v1/score"])
def test_too_much_history_text_or_nesting_is_refused(shared, path):
    name = "history" if path == "/v1/score" else "messages"
    for options, code, cause in [
        ({"json": {name: user("a") * (MOST_MESSAGES + 1)}}, 413, "20,000 messages"),
        ({"json": {name: user("a" * (LONGEST_TEXT + 1))}}, 413, "4,000,000 characters"),
        ({"content": b"[" * 65 + b"]" * 65}, 400, "64 levels"),
        ({"content": b"[" * 100_000}, 400, "64 levels"),
        ({"content": b'{"a": "\xff"}'}, 400, "UTF-8"),
        ({"content": b"[]"}, 400, "JSON object"),
    ]:
        response = shared.http.post(path, **options)
        assert response.status_code == code and cause in response.text
    assert shared.upstream.calls == []


def test_a_long_chat_is_well_inside_the_limits(shared):
    history = [*user("How does this work? " * 20), {"role": "assistant", "content": "Like so. " * 100}] * 1000
    assert OLLAMA_WHOLE.post(shared, [*history, *user("my dog died")]).headers["x-demeanor-posture"] == "supportive"


def test_one_request_too_many_is_refused_until_there_is_room(server, upstream):
    served, done = server(most_requests=1), threading.Event()
    upstream.say(["One ", done.wait, "moment."], "Fine.")
    with served.http.stream("POST", "/api/chat", json={"messages": user("hello")}):
        response = OPENAI_WHOLE.post(served, "hello")
        assert (response.status_code, response.headers["retry-after"]) == (429, "1")
        assert served.http.get("/healthz").status_code == 200
        done.set()
    eventually(lambda: status(served, {}) == 200)
