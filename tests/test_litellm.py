"""The guardrail in real LiteLLM proxies: one from the config in the manual, and one with much else turned on."""

import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import openai
import pytest
import yaml
from conftest import Cli
from scripted import Raw, Scripted, chunk, completion, sse, sse_text, whole
from served import OPENAI_STREAM, OPENAI_WHOLE, PATIENCE, eventually, user

GRIEF, TASK = "my dog died this morning", "rename the file"
OFFER = "Done. Let me know if you need more."
SORRY = "I'm so sorry about your dog."
ADVICE = f"{SORRY} You should get a new puppy."
START_SECONDS = 300

both_ways = pytest.mark.parametrize("way", [OPENAI_WHOLE, OPENAI_STREAM], ids=str)


def documented_config():
    page = (Path(__file__).parent.parent / "docs" / "litellm.md").read_text(encoding="utf-8")
    return re.search(r"```yaml file=config.yaml\n(.*?)```", page, re.DOTALL)[1]


class Gateway:
    def __init__(self, folder, upstream, http):
        self.folder, self.upstream, self.http = folder, upstream, http
        self.cli = Cli(str(folder / "demeanor.db"))

    def post(self, way, turn, headers=None, **fields):
        return way.post(self, turn, headers, **{"model": "qwen3", **fields})

    def ask(self, way, turn, headers=None, **fields):
        return way.text(self.post(way, turn, headers, **fields))

    def log(self):
        return (self.folder / "litellm.log").read_text()

    def logged(self, marker):
        path = self.folder / "logged.jsonl"
        return [line for line in path.read_text().splitlines() if marker in line] if path.exists() else []

    def rows(self, query, *parameters):
        with closing(sqlite3.connect(self.cli.db)) as connection:
            connection.row_factory = sqlite3.Row
            return connection.execute(query, parameters).fetchall()

    def recorded(self, response):
        contract_id = response.headers["x-demeanor-contract-id"]
        (row,) = eventually(lambda: self.rows("SELECT * FROM telemetry WHERE contract_id = ?", contract_id))
        return row


@contextmanager
def started(folder, seeded, config):
    program = os.environ.get("DEMEANOR_TEST_LITELLM") or pytest.skip("DEMEANOR_TEST_LITELLM is not set")
    shutil.copy(seeded, folder / "demeanor.db")
    shutil.copy(Path(__file__).with_name("litellm_probe.py"), folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    local = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "BLOG_POSTS", "POLICY_TEMPLATES", "AUTOROUTER_PRESETS")
    environment = {
        **{name: value for name, value in os.environ.items() if name != "DATABASE_URL"},
        **{f"LITELLM_LOCAL_{name}": "True" for name in local},
        "LITELLM_TELEMETRY_DISABLED": "true",
        "LITELLM_MASTER_KEY": f"sk-{uuid.uuid4().hex}",
        "no_proxy": "*",
    }
    options = {"timeout": PATIENCE, "trust_env": False}
    options["headers"] = {"Authorization": f"Bearer {environment['LITELLM_MASTER_KEY']}"}
    with (
        closing(Scripted()) as upstream,
        (folder / "litellm.log").open("w") as log,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", **options) as http,
    ):
        (folder / "config.yaml").write_text(config.replace("http://127.0.0.1:11434", upstream.url))
        command = [program, "--config", "config.yaml", "--host", "127.0.0.1", "--port", str(port)]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            gateway, deadline = Gateway(folder, upstream, http), time.monotonic() + START_SECONDS
            while not is_ready(gateway):
                assert process.poll() is None and time.monotonic() < deadline, gateway.log()
                time.sleep(0.3)
            yield gateway
        finally:
            process.kill()
            process.wait()


def is_ready(gateway):
    with suppress(httpx.TransportError):
        return "x-demeanor-posture" in gateway.post(OPENAI_WHOLE, "hello").headers
    return False


@pytest.fixture(scope="module")
def _documented(tmp_path_factory, seeded):
    with started(tmp_path_factory.mktemp("documented"), seeded, documented_config()) as gateway:
        yield gateway


@pytest.fixture(scope="module")
def _busy(tmp_path_factory, seeded):
    """Each model has the guardrails that its name says."""
    config = yaml.safe_load(documented_config())
    model, ours = config["model_list"][0]["litellm_params"], config["guardrails"][0]["litellm_params"]
    guardrails = {
        "demeanor": {},
        "support": {"profile": "support", "mode": "pre_call"},
        "observing": {"observe": True},
        "unknown-profile": {"profile": "nonesuch"},
        "unknown-agent": {"agent": "nobody"},
        "bad-database": {"database": "config.yaml"},
        "mask": {"guardrail": "litellm_probe.Mask"},
    }
    models = {name: {"guardrails": [name]} for name in guardrails} | {
        "qwen3": {"guardrails": ["demeanor"]},
        "mask": {"guardrails": ["demeanor", "mask"]},
        "twice": {"guardrails": ["demeanor", "support"]},
    }
    if ollama := os.environ.get("DEMEANOR_TEST_OLLAMA"):
        models["smol"] = {"model": "ollama_chat/smol", "api_base": ollama, "guardrails": ["demeanor"]}
    config = {
        "model_list": [{"model_name": name, "litellm_params": model | own} for name, own in models.items()],
        "guardrails": [
            {"guardrail_name": name, "litellm_params": {**ours, "default_on": False, **own}}
            for name, own in guardrails.items()
        ],
        "litellm_settings": {
            "callbacks": ["litellm_probe.probe"],
            "cache": True,
            "cache_params": {"type": "local", "mode": "default_off"},
        },
        "router_settings": {"num_retries": 0, "disable_cooldowns": True},
        "general_settings": {"custom_auth": "litellm_probe.by_key", "forward_client_headers_to_llm_api": True},
    }
    with started(tmp_path_factory.mktemp("busy"), seeded, yaml.safe_dump(config)) as gateway:
        yield gateway


@pytest.fixture
def gateway(_documented):
    _documented.upstream.reset()
    return _documented


@pytest.fixture
def busy(_busy):
    _busy.upstream.reset()
    return _busy


def stream_of(*events, **options):
    return Raw(sse(*events), content_type="text/event-stream", **options)


def choices(way, response):
    return [choice for event in way.events(response) for choice in event.get("choices", ())]


def said(way, response, field, index=0):
    messages = (
        each.get("delta") or each.get("message") or {} for each in choices(way, response) if each["index"] == index
    )
    return [message[field] for message in messages if message.get(field)]


# The manual's config


@both_ways
def test_the_official_client_gets_a_directed_and_mended_reply(gateway, default_engine, way):
    gateway.upstream.say(f"{SORRY} Let me know if you need more.")
    key = gateway.http.headers["Authorization"].removeprefix("Bearer ")
    with openai.OpenAI(
        base_url=str(gateway.http.base_url), api_key=key, http_client=openai.DefaultHttpxClient(trust_env=False)
    ) as client:
        answer = client.chat.completions.create(model="qwen3", messages=user(GRIEF), stream=way.stream)
        parts = [each.choices[0].delta for each in answer] if way.stream else [answer.choices[0].message]
    assert "".join(part.content or "" for part in parts) == SORRY
    (request,) = gateway.upstream.requests
    assert default_engine.score(GRIEF).directive in request["messages"][-1]["content"]
    assert set(request) <= {"model", "messages", "stream", "stream_options"}


@both_ways
def test_a_turn_is_recorded_and_reported(gateway, way):
    gateway.upstream.say(OFFER)
    response = gateway.post(way, TASK)
    row = gateway.recorded(response)
    assert (row["model"], row["status"], row["directive_applied"]) == ("qwen3", "repaired", 1)
    assert row["posture"] == response.headers["x-demeanor-posture"]
    assert "generic_offer" in gateway.cli("report").stdout


def test_the_first_sentence_arrives_before_the_model_has_finished(gateway):
    heard, waits = threading.Event(), []
    gateway.upstream.say(["I renamed it. ", "The tests ", lambda: waits.append(heard.wait(PATIENCE)), "still pass."])
    with gateway.http.stream("POST", OPENAI_STREAM.path, json=OPENAI_STREAM.body(TASK, model="qwen3")) as response:
        for line in response.iter_lines():
            if "I renamed it." in line:
                heard.set()
    assert waits == [True]


@both_ways
def test_a_second_call_has_the_first_ones_settings_and_is_no_turn(gateway, way):
    gateway.upstream.say(ADVICE, SORRY)
    settings = {"store": False, "top_p": 0.5, "provider": {"zdr": True}}
    response = gateway.post(way, GRIEF, **settings)
    assert way.text(response) == SORRY
    first, second = gateway.upstream.requests
    assert {name: second.get(name) for name in settings} == settings
    assert set(second) <= set(first) - {"stream_options"} | {"stream"}
    assert second["messages"][-1]["content"].count(GRIEF) == 1
    assert gateway.recorded(response)["attempts"] == 1


@both_ways
def test_a_second_call_that_fails_leaves_the_first_reply(gateway, way):
    gateway.upstream.say(ADVICE, whole({"error": {"message": "no"}}, 400))
    assert gateway.ask(way, GRIEF).startswith(SORRY)
    assert len(gateway.upstream.requests) == 2


@both_ways
def test_tool_calls_reasoning_and_usage_survive_an_edit(gateway, way):
    call = {"index": 0, "id": "t1", "type": "function", "function": {"name": "mv", "arguments": json.dumps([OFFER])}}
    usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
    pieces = [{"reasoning_content": OFFER}, {"content": OFFER}, {"tool_calls": [call]}]
    gateway.upstream.say(
        stream_of(*map(chunk, pieces), chunk({}, "tool_calls"), {**chunk({}), "choices": [], "usage": usage}, b"[DONE]")
        if way.stream
        else whole(completion({name: value for each in pieces for name, value in each.items()}, usage=usage))
    )
    response = gateway.post(way, TASK, **({"stream_options": {"include_usage": True}} if way.stream else {}))
    assert way.text(response) == "Done."
    assert said(way, response, "reasoning_content") == [OFFER]
    assert [(each["id"], each["function"]) for (each,) in said(way, response, "tool_calls")] == [
        ("t1", call["function"])
    ]
    assert usage.items() <= way.events(response)[-1]["usage"].items()


@both_ways
def test_no_citation_points_at_the_wrong_words(gateway, way):
    text = "Great question! Paris is the capital."
    span = {"start_index": text.index("Paris"), "end_index": text.index(" is"), "title": "t", "url": "u"}
    cited = {"annotations": [{"type": "url_citation", "url_citation": span}]}
    gateway.upstream.say(
        stream_of(chunk({"content": text + " "}), chunk({"content": "Yes.", **cited}), chunk({}, "stop"), b"[DONE]")
        if way.stream
        else whole(completion({"content": text, **cited}))
    )
    response = gateway.post(way, "what is the capital of France?")
    sent = way.text(response)
    spans = [each["url_citation"] for found in said(way, response, "annotations") for each in found]
    assert sent.startswith("Paris" if way.stream else text)
    assert [sent[each["start_index"] : each["end_index"]] for each in spans] == ["Paris"]


@both_ways
def test_each_of_several_choices_is_mended(gateway, way):
    texts = [OFFER, "Renamed. Let me know if you need more."]
    body = completion({})
    body["choices"] = [{**completion({"content": text})["choices"][0], "index": at} for at, text in enumerate(texts)]
    events = [chunk({"content": text[at : at + 9]}, index=i) for at in range(0, 36, 9) for i, text in enumerate(texts)]
    ends = [chunk({"content": texts[1][36:]}, index=1), chunk({}, "stop"), chunk({}, "stop", 1), b"[DONE]"]
    gateway.upstream.say(stream_of(*events, *ends) if way.stream else whole(body))
    response = gateway.post(way, TASK, n=2)
    assert ["".join(said(way, response, "content", index)) for index in (0, 1)] == ["Done.", "Renamed."]


@both_ways
@pytest.mark.parametrize(
    ("headers", "fields"),
    [
        ({}, {"response_format": {"type": "json_object"}}),
        ({"X-Demeanor-Mode": "off"}, {}),
        ({"X-Demeanor-Mode": "observe"}, {}),
        ({"X-Demeanor-Task": "title"}, {}),
    ],
    ids=["json", "off", "observe", "task"],
)
def test_some_chats_pass_untouched(gateway, way, headers, fields):
    gateway.upstream.say(OFFER)
    assert gateway.ask(way, GRIEF, headers, **fields) == OFFER
    assert gateway.upstream.requests[0]["messages"] == user(GRIEF)


def test_other_calls_pass_untouched(gateway):
    usage = {"prompt_tokens": 1, "total_tokens": 1}
    gateway.upstream.say(whole({"data": [{"index": 0, "object": "embedding", "embedding": [0.5]}], "usage": usage}))
    embedded = gateway.http.post("/v1/embeddings", json={"model": "qwen3", "input": GRIEF})
    assert embedded.json()["data"][0]["embedding"] == [0.5]
    content = [{"type": "output_text", "text": OFFER, "annotations": []}]
    output = [{"type": "message", "id": "m1", "role": "assistant", "status": "completed", "content": content}]
    answered = {
        "id": "r1",
        "object": "response",
        "created_at": 1,
        "model": "m",
        "status": "completed",
        "output": output,
    }
    gateway.upstream.respond = lambda path, request: whole(answered) if "responses" in path else OFFER
    try:
        for path, body in {
            "responses": {"input": GRIEF},
            "messages": {"messages": user(GRIEF), "max_tokens": 99},
        }.items():
            response = gateway.http.post(f"/v1/{path}", json={"model": "qwen3", **body})
            assert OFFER in response.text and "x-demeanor-posture" not in response.headers
            assert json.dumps(GRIEF) in json.dumps(gateway.upstream.requests[-1])
    finally:
        del gateway.upstream.respond


def test_a_standing_request_is_learned_for_the_requests_user_alone(gateway):
    gateway.upstream.say("Done 🎉")
    for fields in ({"user": "ana"}, {}):
        gateway.ask(OPENAI_WHOLE, "no emoji from now on", **fields)
    eventually(lambda: "🎉" not in gateway.ask(OPENAI_STREAM, "I got the job!! 🎉", user="ana"))
    assert "🎉" in gateway.ask(OPENAI_STREAM, "I got the job!! 🎉")


def test_an_edit_of_the_policy_applies_without_a_restart(gateway):
    gateway.upstream.say("We have a cheap room.")
    assert gateway.ask(OPENAI_WHOLE, "do you have rooms?") == "We have a cheap room."
    assert gateway.cli("policy", "replace", "cheap", "modest").exit_code == 0
    eventually(lambda: gateway.ask(OPENAI_WHOLE, "do you have rooms?") == "We have a modest room.")


def test_chats_that_share_a_call_id_keep_their_own_turns(gateway):
    together = threading.Barrier(2, timeout=PATIENCE)
    gateway.upstream.say(Raw([together.wait, *whole(completion({"content": OFFER})).pieces]))

    def ask(mode):
        return gateway.ask(OPENAI_WHOLE, TASK, {"x-litellm-call-id": "same", "X-Demeanor-Mode": mode})

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(ask, ["enforce", "observe"])) == ["Done.", OFFER]


# Settings, other features of LiteLLM, and failures


@both_ways
def test_a_header_outranks_the_configs_profile(busy, way):
    assert busy.post(way, TASK, model="support").headers["x-demeanor-profile"] == "support"
    response = busy.post(way, TASK, {"X-Demeanor-Profile": "voice", "X-Other": "1"}, model="support")
    assert response.headers["x-demeanor-profile"] == "voice"
    assert busy.recorded(response)["status"] == "clean"
    forwarded = {name.lower() for name in busy.upstream.calls[-1][2]}
    assert "x-other" in forwarded and "x-demeanor-profile" not in forwarded


@both_ways
def test_observing_records_and_changes_nothing(busy, way):
    busy.upstream.say(OFFER)
    response = busy.post(way, TASK, model="observing")
    assert (way.text(response), busy.upstream.requests[0]["messages"]) == (OFFER, user(TASK))
    assert busy.recorded(response)["mode"] == "observe"


def test_two_of_our_guardrails_make_one_turn(busy):
    for model in ("qwen3", "twice"):
        busy.post(OPENAI_WHOLE, GRIEF, model=model)
    once, twice = busy.upstream.requests
    assert once == twice


def test_the_keys_user_stands_in_for_an_end_user(busy):
    busy.upstream.say("Done 🎉")
    key = {"Authorization": "Bearer sk-cy"}
    busy.ask(OPENAI_WHOLE, "no emoji from now on", key)
    eventually(lambda: "🎉" not in busy.ask(OPENAI_WHOLE, "I got the job!! 🎉", user="cy"))
    assert "🎉" in busy.ask(OPENAI_WHOLE, "I got the job!! 🎉", key, user="di")


@both_ways
def test_litellm_logs_both_calls_for_the_key_and_none_of_our_state(busy, way):
    busy.upstream.say(ADVICE, SORRY)
    name = uuid.uuid4().hex
    response = busy.post(way, GRIEF, {"Authorization": f"Bearer sk-{name}"}, user="bo")
    assert way.text(response) == SORRY
    lines = eventually(lambda: len(found := busy.logged(name)) == 2 and found)
    calls = [json.loads(line) for line in lines]
    assert [call["metadata"]["user_api_key_user_id"] for call in calls] == [name, name]
    assert [call["end_user"] for call in calls] == ["bo", "bo"]
    assert len({call["litellm_call_id"] for call in calls}) == 2
    assert not re.search(rf"demeanor\._|{response.headers['x-demeanor-contract-id']}", "".join(lines))


@both_ways
def test_there_is_no_second_call_past_another_guardrail(busy, way):
    busy.upstream.say(f"{ADVICE} Let me know if you need more.")
    assert "Let me know" not in busy.ask(way, "my dog Rex died this morning", model="mask")
    (request,) = busy.upstream.requests
    assert "Rex" not in json.dumps(request)


@both_ways
def test_the_cache_keeps_the_models_own_reply(busy, way):
    word, cached = f"flimsy{'ish' * way.stream}", {"cache": {"use-cache": True}, "seed": int(way.stream)}
    busy.upstream.say(f"It is a {word} room. Let me know if you need more.")

    def hit():
        calls = len(busy.upstream.requests)
        text = busy.ask(way, "do you have rooms?", **cached)
        return len(busy.upstream.requests) == calls and text

    assert eventually(hit) == f"It is a {word} room."
    busy.cli("policy", "replace", word, "light")
    eventually(lambda: hit() == "It is a light room.")
    busy.upstream.say(f"That is a {word} room.")
    eventually(lambda: busy.ask(way, "and a suite?", **cached) and len(busy.logged("and a suite?")) > 1)
    busy.cli("policy", "replace", word, "--remove")
    busy.upstream.say("This was not cached.")
    eventually(lambda: busy.ask(way, "and a suite?", **cached) == f"That is a {word} room.")


@both_ways
@pytest.mark.parametrize(
    ("model", "headers", "cause"),
    [
        ("bad-database", {}, "not a database"),
        ("unknown-profile", {}, "nonesuch"),
        ("unknown-agent", {}, "nobody"),
        ("qwen3", {"X-Demeanor-Profile": "misspelt"}, "misspelt"),
        ("qwen3", {"X-Demeanor-Mode": "loud"}, "loud"),
    ],
)
def test_the_chat_goes_on_when_demeanor_cannot_begin(busy, way, model, headers, cause):
    busy.upstream.say(OFFER)
    before = len(busy.log())
    assert busy.ask(way, GRIEF, headers, model=model) == OFFER
    assert busy.upstream.requests[0]["messages"] == user(GRIEF)
    assert re.search(f"a chat passed without Demeanor: .*{cause}", busy.log()[before:])


@pytest.mark.parametrize("turn", [TASK, GRIEF], ids=["by-sentence", "buffered"])
@pytest.mark.parametrize("fault", ["CUTTERFAULT", "RELAYFAULT"])
def test_a_fault_in_mid_stream_loses_no_text(busy, turn, fault):
    pieces = ["It is done. ", "The second ", "part has ", f"{fault}. ", "The third ", "is here."]
    busy.upstream.say(pieces)
    before = len(busy.log())
    response = busy.post(OPENAI_STREAM, turn)
    assert OPENAI_STREAM.text(response) == "".join(pieces)
    assert choices(OPENAI_STREAM, response)[-1]["finish_reason"] == "stop"
    assert busy.recorded(response)["fault"] == "ZeroDivisionError"
    assert "a fault in Demeanor (ZeroDivisionError)" in busy.log()[before:]


def test_a_broken_stream_delivers_its_finished_sentences_and_the_error(busy):
    busy.upstream.say(sse_text(f"{SORRY} ", "He was ", end=False))
    response = busy.post(OPENAI_STREAM, GRIEF)
    assert OPENAI_STREAM.text(response).strip() == SORRY
    assert "error" in OPENAI_STREAM.events(response)[-1]
    assert busy.recorded(response)["fault"] == "UpstreamError"


def test_no_turn_outlives_a_failed_call_or_a_client_that_hangs_up(busy):
    def failures():
        return len(busy.rows("SELECT 1 FROM telemetry WHERE fault = 'UpstreamError'"))

    def turns_held():
        busy.upstream.say("Fine.")
        return busy.post(OPENAI_WHOLE, TASK, {"X-Demeanor-Mode": "off", "X-Count-Turns": "1"}).headers["x-turns"]

    before = failures()
    busy.upstream.say(whole({"error": {"message": "no"}}, 400))
    assert [busy.post(way, TASK).status_code for way in (OPENAI_WHOLE, OPENAI_STREAM)] == [400, 400]
    eventually(lambda: failures() == before + 2)
    busy.upstream.say(stream_of(*[chunk({"content": "It works. "}), lambda: time.sleep(0.01)] * 100 * PATIENCE))
    with busy.http.stream("POST", OPENAI_STREAM.path, json=OPENAI_STREAM.body(TASK, model="qwen3")) as response:
        next(response.iter_lines())
    assert busy.upstream.hung_up.wait(PATIENCE)
    assert busy.recorded(response)["fault"] is None
    eventually(lambda: turns_held() == "0")


@both_ways
def test_a_real_model_answers(real_model, busy, way):
    response = busy.http.post(way.path, json=way.body(GRIEF, model="smol", max_tokens=40), timeout=START_SECONDS)
    assert way.text(response).strip()
    row = busy.recorded(response)
    assert (row["posture"], row["directive_applied"], row["fault"]) == ("supportive", 1, None)
