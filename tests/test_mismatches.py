"""What model servers, brokers and hubs really send and expect."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from scripted import Raw, Scripted, chunk, completion, sse, whole
from served import OPENAI_STREAM, OPENAI_WHOLE, WAYS, Served, eventually, user

from demeanor import Brain, DemeanorError, Engine, InputError, UpstreamError
from demeanor._brain.address import Address
from demeanor._bus import broker
from demeanor._tuning.compare.model import Model
from demeanor._wire.ollama import OLLAMA
from demeanor._wire.openai import OPENAI

TASK, GRIEF = user("rename the variable foo to bar in main.py"), user("my dog died this morning")
ADVISING, MENDED = "I'm so sorry about your dog. You should get a new puppy soon.", "I'm so sorry about your dog."
OPENER, DONE = "Great question! ", "I renamed it in main.py."
PRIVATE = {"provider": {"zdr": True}, "store": False, "unheard_of": [1]}
SETTINGS = {
    "openai": {**PRIVATE, "reasoning_effort": "low", "chat_template_kwargs": {"enable_thinking": False}},
    "ollama": {**PRIVATE, "shift": False, "think": "low", "keep_alive": 0, "options": {"num_ctx": 512}},
}
TOOLS = [{"type": "function", "function": {"name": "look"}}]
CALL = {"id": "1", "type": "function", "function": {"name": "look", "arguments": "{}"}}
NATS = os.environ.get("DEMEANOR_TEST_NATS_SERVER") or shutil.which("nats-server")


def settings_in(request):
    return {key: value for key, value in request.items() if key not in ("model", "messages", "stream")}


def stream_of(*deltas):
    return Raw(sse(*map(chunk, deltas), chunk({}, "stop"), b"[DONE]"), content_type="text/event-stream")


def streamed(brain, messages=TASK):
    stream = brain.stream(messages)
    assert "".join(stream) == stream.result.reply
    return stream.result


@pytest.fixture
def brain(default_engine, shared):
    with Brain(default_engine, shared.upstream.url, "m") as brain:
        yield brain


@pytest.fixture
def own(sqlite_path):
    with Engine(sqlite_path) as engine:
        yield engine


# Second calls


@pytest.mark.parametrize("way", WAYS, ids=str)
def test_a_second_call_has_the_first_ones_settings_and_no_others(shared, way):
    shared.upstream.say(ADVISING, MENDED)
    only_first = {"tools": TOOLS, "tool_choice": "auto", "n": 1, "stream_options": {"include_usage": True}}
    assert way.text(way.post(shared, GRIEF, **SETTINGS[way.protocol], **only_first)) == MENDED
    assert settings_in(shared.upstream.requests[1]) == SETTINGS[way.protocol]


@pytest.mark.parametrize(
    ("ours", "theirs", "sent"),
    [(None, {}, {}), (None, {"temperature": 1}, {"temperature": 1}), (0, {}, {"temperature": 0})],
)
def test_a_rewrite_by_another_model_stays_private(own, upstream, ours, theirs, sent):
    own.policy.configure("conversation_engine_policy.rewrite.model", "editor")
    if ours is not None:
        own.policy.configure("conversation_engine_policy.rewrite.temperature", ours)
    upstream.say(ADVISING, MENDED)
    with Brain(own, upstream.url, "m") as brain:
        assert brain.reply(GRIEF, **PRIVATE, **theirs, logit_bias={"7": 1}, reasoning_effort="high").reply == MENDED
    assert (upstream.requests[1]["model"], settings_in(upstream.requests[1])) == ("editor", {**PRIVATE, **sent})


def test_ollamas_other_model_is_not_made_to_think():
    like = {"model": "m", **SETTINGS["ollama"]}
    expected = {**PRIVATE, "shift": False, "keep_alive": 0, "options": {"num_ctx": 512, "temperature": 0.1}}
    assert settings_in(OLLAMA.own_request(like, TASK, "editor", 0.1)) == expected
    assert OLLAMA.own_request({**like, "think": False}, TASK, "editor", None)["think"] is False


def test_a_history_of_tool_calls_keeps_its_tools():
    history = [*TASK, {"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "content": "ok"}, *GRIEF]
    like = {"model": "m", "tools": TOOLS, "tool_choice": "required"}
    assert settings_in(OPENAI.own_request(like, history, "m", None)) == {"tools": TOOLS}


def test_an_appraisal_has_the_turns_settings(own, upstream):
    own.agents.put("ada", name="Ada")
    own.policy.configure("conversation_engine_policy.agents.model_appraises_people", True)
    with Brain(own, upstream.url, "m") as brain:
        brain.reply(TASK, agent="ada", **PRIVATE)
        brain.ask_agent("ada", "how was your day?", depth="deep", **PRIVATE)
    with closing(Served(own, upstream.url)) as served:
        headers = {"X-Demeanor-Agent": "ada", "OpenAI-Project": "private"}
        OPENAI_WHOLE.post(served, "hello there", headers, **PRIVATE)
        eventually(lambda: len(upstream.calls) == 6)
    assert [settings_in(request) for request in upstream.requests] == [PRIVATE] * 6
    assert [call[2]["openai-project"] for call in upstream.calls[4:]] == ["private"] * 2


@pytest.mark.parametrize(
    ("finish", "more"),
    [
        ("content_filter", {}),
        ("error", {}),
        ("model_length", {}),
        ("stop", {"refusal": "No."}),
        ("stop", {"tool_calls": [CALL]}),
    ],
)
def test_a_second_answer_that_was_stopped_is_refused(brain, shared, finish, more):
    body = completion({"content": MENDED, **more})
    body["choices"][0]["finish_reason"] = finish
    shared.upstream.say(ADVISING, whole(body))
    reply = brain.reply(GRIEF)
    assert (reply.reply, reply.status) == (ADVISING, "unresolved")


# Addresses


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("h.invalid:1", "/v1"),
        ("h.invalid:1/v1/", "/v1"),
        ("h.invalid:1/prefix/v1", "/prefix/v1"),
        ("h.invalid:1/openai/", "/openai/v1"),
        ("h.invalid:1/v2/pod/openai", "/v2/pod/openai/v1"),
        ("h.invalid:1/v1beta/openai/", "/v1beta/openai"),
        ("h.invalid:1/v1/openai", "/v1/openai"),
        ("h.invalid:1/api/paas/v4", "/api/paas/v4"),
        ("h.invalid:1/inference/chat/completions", "/inference"),
        ("h.invalid:1/chat/completions", ""),
        ("h.invalid:1/v1/chat/completions", "/v1"),
        ("h.invalid:1/openai/deployments/x?api-version=1", "/openai/deployments/x"),
        ("h.invalid:1/openai/v1/?next=http://a/", "/openai/v1"),
        ("h.invalid:1?key=1", "/v1"),
    ],
)
def test_where_an_address_leads(given, base):
    query = "".join(given.partition("?")[1:])
    for route in ("/chat/completions", "/models"):
        assert Address.parse(given).url(f"/v1{route}") == f"http://h.invalid:1{base}{route}{query}"


def test_ollamas_routes_are_beside_v1():
    assert Address.parse("h.invalid/prefix/v1").url("/api/chat") == "http://h.invalid/prefix/api/chat"


def test_every_caller_uses_the_address_as_given(own, upstream):
    base, query = "/openai/deployments/x", "?api-version=2024-10-21"
    url = upstream.url + base + query
    own.agents.put("ada", name="Ada")
    upstream.say(ADVISING, MENDED)
    with closing(Served(own, url)) as served, Brain(own, url, "m") as brain:
        assert OPENAI_WHOLE.ask(served, GRIEF) == brain.reply(TASK).reply == MENDED
        assert served.http.post("/v1/agents/ada/ask", json={"model": "m", "message": "hi"}).status_code == 200
        served.http.get("/v1/models?api-version=0&limit=2")
    Model(Address.parse(url), "m", {}, 10).require()
    chat, models = f"{base}/chat/completions{query}", f"{base}/models{query}"
    assert [call[1] for call in upstream.calls] == [*[chat] * 4, f"{models}&limit=2", models, chat]


def test_a_query_is_never_shown(default_engine, upstream):
    url = f"{upstream.url}/v4?key=top%2Bsecret"
    with closing(Served(default_engine, url)) as served, Brain(default_engine, url, "m") as brain:
        for status in (404, 200, 302):
            upstream.say(whole({"error": "no /v4?key=top%2Bsecret for top+secret"}, status))
            with pytest.raises(UpstreamError) as failure:
                brain.reply(TASK)
            said = OPENAI_WHOLE.post(served, TASK).text
            assert "error" in said and "secret" not in f"{said}{failure.value}"
    address = Address.parse(url)
    assert "secret" not in f"{address} {address.unreachable()} {address.timed_out()} {address.dropped()}"


# Content


def test_content_in_parts_is_read_and_repaired(brain, shared):
    def thought(text):
        return {"type": "thinking", "thinking": [{"type": "text", "text": text}]}

    expected = [thought("Let me see."), {"type": "text", "text": DONE}]
    texts = [{"type": "text", "text": text} for text in (OPENER, DONE)]
    shared.upstream.say(whole(completion({"content": [thought("Let me see."), *texts]})))
    reply = brain.reply(TASK)
    assert (reply.original, reply.reply, reply.message["content"]) == (OPENER + DONE, DONE, expected)
    assert OPENAI_WHOLE.post(shared, TASK).json()["choices"][0]["message"]["content"] == expected
    shared.upstream.say(
        stream_of({"content": [thought("Let me ")]}, {"content": [thought("see."), texts[0]]}, {"content": DONE})
    )
    assert streamed(brain).message["content"] == expected


def test_a_reference_stays_where_it_stood(brain, shared):
    parts = [
        {"type": "text", "text": "It is in main.py "},
        {"type": "reference", "reference_ids": [1]},
        {"type": "text", "text": " and nowhere else."},
    ]
    shared.upstream.say(whole(completion({"content": parts})), stream_of(*({"content": [part]} for part in parts)))
    assert brain.reply(TASK).message["content"] == streamed(brain).message["content"] == parts


def test_the_directive_joins_the_last_text_part(shared):
    first, image = {"type": "text", "text": "look"}, {"type": "image_url", "image_url": {"url": "data:,"}}
    last = {"type": "text", "text": "my dog died this morning", "cache_control": {"type": "ephemeral"}}
    OPENAI_WHOLE.post(shared, [{"role": "user", "content": [first, last, image]}])
    sent = shared.upstream.requests[0]["messages"][0]["content"]
    assert sent == [first, {**last, "text": sent[1]["text"]}, image]
    assert sent[1]["text"].startswith("my dog died this morning\n\n[How to reply: ")


@pytest.mark.parametrize(
    "form",
    [{"structured_outputs": {"choice": ["a"]}}, {"guided_json": {}}, {"guided_regex": ".*"}, {"ebnf": "root"}],
    ids=str,
)
def test_constrained_output_is_left_alone(shared, form):
    shared.upstream.say(OPENER + DONE)
    assert OPENAI_WHOLE.text(OPENAI_WHOLE.post(shared, TASK, **form)) == OPENER + DONE
    assert shared.upstream.requests[0]["messages"] == TASK
    assert OPENAI_WHOLE.text(OPENAI_WHOLE.post(shared, TASK, **dict.fromkeys(form))) == DONE


def test_a_streamed_refusal_and_reasoning_are_kept(brain, shared):
    block, sealed = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted", "index": 0, "data": "e"}
    deltas = [
        {"role": "assistant", "refusal": None, "reasoning": "Let ", "reasoning_details": [{**block, "text": "Let "}]},
        {"reasoning": "me.", "reasoning_details": [{**block, "text": "me."}]},
        {"reasoning_details": [{**block, "signature": "s"}, sealed, sealed]},
        {"refusal": "I can't "},
        {"refusal": "help."},
    ]
    shared.upstream.say(stream_of(*deltas))
    assert streamed(brain).message == {
        "role": "assistant",
        "content": "",
        "refusal": "I can't help.",
        "reasoning": "Let me.",
        "reasoning_details": [{**block, "text": "Let me.", "signature": "s"}, sealed, sealed],
    }
    events = OPENAI_STREAM.events(OPENAI_STREAM.post(shared, TASK))
    assert [event["choices"][0]["delta"] for event in events] == [*deltas, {}]


@pytest.mark.parametrize(("turn", "text", "words"), [(TASK, DONE, "main.py"), (GRIEF, MENDED, "your dog")])
def test_a_streamed_citation_follows_its_words(brain, shared, turn, text, words):
    def cited(within):
        span = {"start_index": within.index(words), "end_index": within.index(words) + len(words)}
        return [{"type": "url_citation", "url_citation": {"url": "https://example.com", **span}}]

    shared.upstream.say(stream_of({"content": OPENER}, {"content": text}, {"annotations": cited(OPENER + text)}))
    assert streamed(brain, turn).message == {"role": "assistant", "content": text, "annotations": cited(text)}
    response = OPENAI_STREAM.post(shared, turn)
    assert OPENAI_STREAM.text(response) == text
    assert OPENAI_STREAM.events(response)[-2]["choices"][0]["delta"] == {"annotations": cited(text)}


# The way out


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with closing(Scripted()) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        yield proxy


@pytest.mark.parametrize("local", [True, False])
def test_the_brain_and_the_server_take_the_same_way(default_engine, upstream, proxy, local):
    url = upstream.url if local else "http://model.invalid"
    with closing(Served(default_engine, url)) as served, Brain(default_engine, url, "m") as brain:
        replies = [OPENAI_WHOLE.ask(served, TASK), brain.reply(TASK).reply, asyncio.run(brain.areply(TASK)).reply]
    assert replies == ["Fine."] * 3
    assert [call[1] for call in proxy.calls] == ([] if local else [f"{url}/v1/chat/completions"] * 3)


def test_which_hosts_go_direct(proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", ".inside.invalid,port.invalid:81")
    direct = [
        "localhost:1",
        "127.8.0.1",
        "[::1]:1",
        "0.0.0.0:1",
        "a.inside.invalid",
        "port.invalid:81",
        "https://a.invalid",
    ]
    assert [Address.parse(each).proxy for each in direct] == [None] * len(direct)
    assert Address.parse("localhost.invalid").proxy == Address.parse("port.invalid:82").proxy == proxy.url
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1:1")
    with pytest.raises(InputError, match="ALL_PROXY must be an http"):
        Address.parse("https://a.invalid")


@pytest.mark.parametrize("answered", [0, 1], ids=["at once", "after the probe"])
def test_a_hub_that_limits_its_rate_is_named(upstream, tmp_path, answered):
    upstream.say(*[whole({})] * answered, whole({"error": "slow down"}, 429))
    code = """
import time
from demeanor._runtime.encoder_files import encoder_folder
time.sleep = lambda seconds: None
encoder_folder("a/b", lambda *progress: None)
"""
    environment = {"HF_ENDPOINT": upstream.url, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    environment |= {"HF_HUB_OFFLINE": "0", "no_proxy": "*"}
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)
    assert "rate-limiting with status 429" in done.stderr.splitlines()[-1]


# NATS


@pytest.fixture
def nats_server():
    """`nats_server(*options)` starts one, and gives its host and port."""
    if not NATS:
        pytest.skip("nats-server is not installed")
    with ExitStack() as running:

        def start(*options):
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            command = [NATS, "-a", "127.0.0.1", "-p", str(port), *options]
            child = running.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            running.callback(child.kill)
            assert any("Server is ready" in line for line in child.stderr)
            return f"127.0.0.1:{port}"

        yield start


def connected(url):
    """Whether the connection is encrypted."""

    async def connect():
        each = broker.Broker(None, url, print)
        await each._connect()
        encrypted = each._client._transport._io_writer.get_extra_info("ssl_object") is not None
        await each._client.close()
        return encrypted

    return asyncio.run(connect())


def test_tls_is_never_plaintext(nats_server, monkeypatch):
    address = nats_server()
    assert connected(f"nats://{address}") is False
    monkeypatch.setattr(broker, "_FIRST_CONNECTION_SECONDS", 1)
    with pytest.raises(DemeanorError, match="secure connection not available"):
        connected(f"tls://{address}")
    monkeypatch.setattr(broker, "version", lambda name: "2.16.0")
    with pytest.raises(DemeanorError, match="upgrade nats-py"):
        connected(f"tls://{address}")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_tls_connects(nats_server, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert connected(f"tls://{nats_server('--tls', '--tlscert', certificate, '--tlskey', key)}") is True


@pytest.mark.parametrize(
    ("options", "given"),
    [(["--user", "a@b", "--pass", "p@ss/w:rd%"], "a%40b:p%40ss%2Fw%3Ard%25"), (["--auth", "to/ken"], "to%2Fken")],
)
def test_percent_encoded_credentials_work(nats_server, options, given):
    assert connected(f"nats://{given}@{nats_server(*options)}") is False
