import json
import threading
import time
from contextlib import suppress

import httpx
import ollama
import openai
import pytest
from scripted import Raw, chunk, completion, sse, whole
from served import OLLAMA_STREAM, OPENAI_STREAM, OPENAI_WHOLE, PATIENCE, STREAMS, WAYS, Served, eventually, user

from demeanor import Engine
from demeanor._engine import services_of

every_way = pytest.mark.parametrize("way", WAYS, ids=str)
both_streams = pytest.mark.parametrize("way", STREAMS, ids=str)

TASK = "rename the variable foo to bar in main.py"
GRIEF = "my dog died this morning"
OFFER = "Done. Let me know if you need more."
CLIENT_ERRORS = (openai.APIError, ollama.ResponseError)


def streamed(way, *events, **options):
    if way.protocol == "openai":
        return Raw(sse(*events), content_type="text/event-stream", **options)
    lines = [each if callable(each) else json.dumps(each).encode() + b"\n" for each in events]
    return Raw(lines, content_type="application/x-ndjson", **options)


def piece(way, message):
    if way.protocol == "openai":
        return chunk(message)
    return {"model": "m", "message": {"role": "assistant", "content": "", **message}, "done": False}


def answer(way, *messages, **extra):
    """A response of these pieces of a message. `extra` goes in its last object."""
    merged = {key: value for message in messages for key, value in message.items()}
    if way.protocol == "ollama":
        last = {**piece(way, {} if way.stream else merged), "done": True, **extra}
        return streamed(way, *(piece(way, each) for each in messages), last) if way.stream else whole(last)
    if not way.stream:
        return whole(completion(merged, **extra))
    return streamed(way, *map(chunk, messages), chunk({}, "stop"), {**chunk({}), "choices": [], **extra}, b"[DONE]")


def recorded(served, response):
    def row():
        return services_of(served.engine).db.query("SELECT 1 FROM telemetry WHERE contract_id = ?", contract_id)

    contract_id = response.headers["x-demeanor-contract-id"]
    eventually(row)
    return services_of(served.engine).telemetry.turn(contract_id)


@every_way
def test_the_official_clients_get_a_repaired_reply_from_one_call(shared, way):
    shared.upstream.say(OFFER)
    assert way.ask(shared, TASK) == "Done."
    assert [call[:2] for call in shared.upstream.calls] == [("POST", way.path)]


@every_way
def test_a_reply_that_cutting_cannot_mend_is_rewritten_in_the_same_protocol(shared, way):
    shared.upstream.say("I'm so sorry about your dog. You should get a new puppy.", "I'm so sorry about your dog.")
    assert way.ask(shared, GRIEF) == "I'm so sorry about your dog."
    assert [call[1] for call in shared.upstream.calls] == [way.path] * 2


@both_streams
def test_the_first_sentence_arrives_before_the_model_has_finished(shared, way):
    heard, waits = threading.Event(), []
    shared.upstream.say(["I renamed it. ", "The tests ", lambda: waits.append(heard.wait(PATIENCE)), "still pass."])
    text = ""
    for each in way.pieces(shared, TASK):
        text += each
        if "I renamed it." in text:
            heard.set()
    assert (text, waits) == ("I renamed it. The tests still pass.", [True])


@both_streams
def test_no_part_of_an_offer_is_sent_wherever_it_is_split(shared, way):
    for at in range(1, len(OFFER)):
        shared.upstream.say([OFFER[:at], OFFER[at:]])
        assert way.text(way.post(shared, TASK)) == "Done.", at


@both_streams
@pytest.mark.parametrize("size", [1, 10_000])
def test_a_clean_reply_arrives_intact_in_packets_of_any_size(shared, way, size):
    texts = ["Renamed ", "`größe`.\r\n\r\n", "```py\n  a ? b  \n", "```\n", "It is 20°C.  "]
    raw = answer(way, *({"content": text} for text in texts))
    data = b"".join(raw.pieces).replace(rb"\u00f6", "ö".encode())
    raw.pieces = [data[at : at + size] for at in range(0, len(data), size)]
    shared.upstream.say(raw)
    assert way.ask(shared, TASK) == "".join(texts)


def test_a_clean_whole_response_is_the_same_bytes(shared):
    data = json.dumps(completion({"content": "Renamed it."}), indent=3).encode()
    shared.upstream.say(Raw([data]))
    assert OPENAI_WHOLE.post(shared, TASK).content == data


@every_way
def test_a_bad_reply_gets_the_same_verdict_every_way(shared, way):
    shared.upstream.say(OFFER)
    row = recorded(shared, way.post(shared, TASK))
    assert (row["status"], row["rules"]["generic_offer"], row["model"]) == ("repaired", "repaired", "m")


@every_way
def test_json_output_is_untouched_and_recorded_as_skipped(shared, way):
    reply = json.dumps({"say": OFFER})
    shared.upstream.say(reply)
    form = {"format": "json"} if way.protocol == "ollama" else {"response_format": {"type": "json_object"}}
    response = way.post(shared, TASK, **form)
    assert way.text(response) == reply
    assert shared.upstream.requests == [way.body(TASK, **form)]
    assert recorded(shared, response)["status"] == "skipped"


@every_way
def test_only_the_last_user_message_changes_on_its_way_up(shared, way):
    history = [{"role": "system", "content": "You are Tern."}, *user(TASK), {"role": "assistant", "content": "Done."}]
    postures = set()
    for turn in (GRIEF, "I got the job!!"):
        postures.add(way.post(shared, [*history, *user(turn)], novel={"a": [1]}).headers["x-demeanor-posture"])
        sent = next(each for each in reversed(shared.upstream.requests) if "novel" in each)
        told = sent["messages"][-1]["content"]
        assert sent == way.body([*history, *user(told)], novel={"a": [1]})
        assert told.startswith(turn) and shared.engine.score(turn, history).directive in told
    assert postures == {"supportive", "celebratory"}


@every_way
def test_a_models_own_role_does_not_switch_the_checks_off(shared, way):
    shared.upstream.say(OFFER)
    control = {"role": "control", "content": "thinking"}
    assert way.text(way.post(shared, [control, *user(TASK)])) == "Done."
    assert shared.upstream.requests[0]["messages"][0] == control


@every_way
def test_tool_calls_pass_intact(shared, way):
    arguments = {"q": "Anything else? Let me know."}
    function = {"name": "ask", "arguments": arguments if way.protocol == "ollama" else json.dumps(arguments)}
    raw = answer(way, {"content": None, "tool_calls": [{"index": 0, "id": "t1", "function": function}]})
    shared.upstream.say(raw)
    tools = [{"type": "function", "function": {"name": "ask"}}]
    earlier = [{"role": "assistant", "content": None, "tool_calls": [{"id": "t0"}]}, {"role": "tool", "content": "?"}]
    assert way.post(shared, [*user(TASK), *earlier], tools=tools).content == b"".join(raw.pieces)
    assert (shared.upstream.requests[0]["tools"], shared.upstream.requests[0]["messages"][1:]) == (tools, earlier)


@every_way
@pytest.mark.parametrize("field", ["thinking", "reasoning", "reasoning_content"])
def test_reasoning_usage_and_unknown_fields_survive_an_edit(shared, way, field):
    thought, extra = "Should I joke? Anything else?", {"usage": {"total_tokens": 9}, "eval_count": 7, "novel": [1]}
    shared.upstream.say(answer(way, {field: thought}, {"content": OFFER}, **extra))
    response = way.post(shared, TASK)
    events = way.events(response)
    first = events[0].get("choices", events)[0]
    assert way.text(response) == "Done."
    assert first.get("delta", first.get("message"))[field] == thought
    assert extra.items() <= events[-1].items()


@every_way
def test_an_image_is_forwarded_and_changes_no_posture(shared, way):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 5_000_000}}
    message = {"role": "user", "content": [{"type": "text", "text": "my cat died"}, image]}
    if way.protocol == "ollama":
        message = {"role": "user", "content": "my cat died", "images": ["A" * 5_000_000]}
    assert way.post(shared, [message]).headers["x-demeanor-posture"] == "supportive"
    sent = shared.upstream.requests[0]["messages"][0]
    assert sent["images"] == message["images"] if way.protocol == "ollama" else sent["content"][1:] == [image]


def test_each_of_several_choices_is_repaired(shared):
    create = shared.openai().chat.completions.create
    body = completion({"content": OFFER})
    body["choices"].append({"index": 1, "message": {"content": "Renamed it. Anything else?"}})
    texts = [("Done. Let me kn", 0), ("Renamed it. Anyth", 1), ("ow if you need more.", 0), ("ing else?", 1)]
    events = [*(chunk({"content": text}, index=at) for text, at in texts), chunk({}, "stop", 1), chunk({}, "stop")]
    shared.upstream.say(whole(body), streamed(OPENAI_STREAM, *events, b"[DONE]"))
    expected = ["Done.", "Renamed it."]
    assert [each.message.content for each in create(model="m", messages=user(TASK), n=2).choices] == expected
    choices = [each.choices[0] for each in create(model="m", messages=user(TASK), n=2, stream=True)]
    assert ["".join(each.delta.content or "" for each in choices if each.index == at) for at in (0, 1)] == expected


@every_way
def test_a_reply_with_log_probabilities_is_not_edited(shared, way):
    shared.upstream.say(OFFER)
    assert way.ask(shared, TASK, logprobs=True) == OFFER


@every_way
@pytest.mark.parametrize("status", [404, 429, 500])
def test_an_upstream_error_passes_intact(shared, way, status):
    raw = whole({"error": "no such model"}, status, headers={"Retry-After": "7"})
    shared.upstream.say(raw)
    response = way.post(shared, TASK)
    assert (response.status_code, response.content, response.headers["retry-after"]) == (status, raw.pieces[0], "7")


@both_streams
@pytest.mark.parametrize("fault", ["out of memory", "dropped the connection"])
def test_a_failure_in_mid_stream_follows_the_finished_sentences(shared, way, fault):
    error = {"error": fault if way.protocol == "ollama" else {"message": fault}}
    first = piece(way, {"content": "I renamed it. Let me kn"})
    shared.upstream.say(streamed(way, first, error) if "memory" in fault else streamed(way, first, drop=True))
    heard = []
    with pytest.raises(CLIENT_ERRORS, match=fault):
        heard.extend(way.pieces(shared, TASK))
    assert "".join(heard) == "I renamed it."


@every_way
def test_a_reply_that_is_not_json_is_a_clear_error(shared, way):
    shared.upstream.say(Raw([b"<html>Welcome</html>\n"], content_type="text/html"))
    with pytest.raises(CLIENT_ERRORS, match="model server"):
        way.ask(shared, TASK)


def test_a_model_server_that_is_down_or_silent_is_named(server, upstream):
    served, done = server(timeout=0.2), threading.Event()
    upstream.say(Raw([done.wait]))
    assert OPENAI_WHOLE.post(served, TASK).status_code == 504
    done.set()
    upstream.close()
    for way in WAYS:
        with pytest.raises(CLIENT_ERRORS, match="cannot reach the model server") as caught:
            way.ask(served, TASK)
        assert caught.value.status_code == 502


def test_model_lists_and_embeddings_pass(shared):
    first, second = shared.openai(), shared.ollama()
    shared.upstream.say(whole({"data": [{"id": "m", "embedding": [0.5]}], "id": "hf.co/a/b:q4"}))
    assert first.models.list().data[0].id == "m"
    assert first.models.retrieve("hf.co/a/b:q4").id == "hf.co/a/b:q4"
    assert first.embeddings.create(model="m", input="hi").data[0].embedding == [0.5]
    shared.upstream.say(whole({"models": [{"model": "m"}], "embeddings": [[0.5]], "template": "t", "model_info": {}}))
    assert second.list().models[0].model == second.ps().models[0].model == "m"
    assert (second.embed("m", "hi").embeddings, second.show("m").template) == ([[0.5]], "t")
    assert shared.http.head("/").status_code == shared.http.get("/api/version").status_code == 200
    assert [call[1] for call in shared.upstream.calls] == [
        "/v1/models", "/v1/models/hf.co/a/b:q4", "/v1/embeddings", "/api/tags", "/api/ps", "/api/embed", "/api/show",
        "/", "/api/version",
    ]  # fmt: skip


def test_empty_messages_load_a_model(shared):
    shared.upstream.say(whole({"message": {"role": "assistant"}, "done": True, "done_reason": "unload"}))
    assert shared.ollama().chat("m", [], keep_alive=0).done_reason == "unload"
    assert (shared.upstream.requests[0]["messages"], shared.upstream.requests[0]["keep_alive"]) == ([], 0)


@pytest.mark.parametrize(
    "route",
    ["POST /api/pull", "POST /api/push", "POST /api/create", "POST /api/copy", "DELETE /api/delete",
     "DELETE /v1/models/m", "GET /v1/models/%2e%2e/%2e%2e/api/pull"],
)  # fmt: skip
def test_other_routes_are_not_forwarded(shared, route):
    response = shared.http.request(*route.split())
    assert response.status_code in (404, 405) and response.json()["error"]
    assert shared.upstream.calls == []


@every_way
def test_headers_tell_the_decision(shared, way):
    headers = way.post(shared, GRIEF, {"X-Demeanor-User": "ana", "Cookie": "a=b", "X-Request-Id": "r1"}).headers
    told = [headers[f"x-demeanor-{name}"] for name in ("mode", "posture", "high-stakes", "revision")]
    assert told == ["enforce", "supportive", "grief", shared.engine.score(GRIEF).revision]
    assert ("x-demeanor-status" in headers) is not way.stream
    sent = {name.lower() for name in shared.upstream.calls[0][2]}
    assert sent & {"x-demeanor-user", "cookie", "x-request-id"} == {"x-request-id"}


@every_way
@pytest.mark.parametrize("mode", ["enforce", "off"])
def test_a_client_that_hangs_up_stops_the_model(shared, way, mode):
    first = streamed(way, piece(way, {"content": "word "})).pieces[0] if way.stream else b" "
    shared.upstream.say(Raw([first, lambda: time.sleep(0.01)] * 100 * PATIENCE, content_type="text/event-stream"))
    connection = httpx.stream(
        "POST", shared.url + way.path, json=way.body(TASK), headers={"X-Demeanor-Mode": mode}, timeout=0.3,
        trust_env=False, verify=False,
    )  # fmt: skip
    with suppress(httpx.ReadTimeout), connection:
        eventually(lambda: shared.upstream.calls)
    assert shared.upstream.hung_up.wait(PATIENCE)


def test_two_servers_follow_an_edit_and_a_reply_in_flight_keeps_its_revision(server, upstream, db, sql):
    with Engine(db) as other:
        servers, edited = [server(), server(other)], threading.Event()
        reply = "Done. The kettle is on."
        upstream.say(["Done. ", edited.wait, "The kettle is on."], reply)
        in_flight = OPENAI_STREAM.pieces(servers[0], TASK)
        sql("INSERT INTO style_phrase (rule, phrase) VALUES ('generic_offer', 'the kettle is on')")
        for served in servers:
            eventually(lambda served=served: OLLAMA_STREAM.ask(served, TASK) == "Done.")
        edited.set()
        assert "".join(in_flight) == reply
        servers[1].close()


def test_a_broken_pattern_leaves_the_last_good_policy_serving_even_after_a_restart(server, upstream, db, sql):
    first = server()
    good = first.http.get("/healthz").json()["revision"]
    sql("INSERT INTO signal_pattern (signal, pattern) VALUES ('grief', '(')")
    upstream.say(OFFER)
    with Engine(db) as restarted:
        for served in (first, server(restarted)):
            [problem] = eventually(lambda served=served: served.http.get("/healthz").json()["rejected"])
            assert (problem["table"], problem["value"]) == ("signal_pattern", "(")
            assert served.http.get("/healthz").json()["status"] == "degraded"
            for way in WAYS:
                response = way.post(served, TASK)
                assert (way.text(response), response.headers["x-demeanor-revision"]) == ("Done.", good)
            served.close()


@pytest.fixture(scope="module")
def real(default_engine, real_model):
    served = Served(default_engine, real_model)
    yield served
    served.close()


@every_way
def test_the_real_model_answers_the_official_clients(real, way):
    short = {"options": {"num_predict": 8}} if way.protocol == "ollama" else {"max_tokens": 8}
    assert way.ask(real, "What is the capital of France?", model="smol", **short).strip()
    with pytest.raises(CLIENT_ERRORS, match="not found"):
        way.ask(real, TASK, model="absent")


def test_the_real_server_lists_its_models(real):
    assert "smol:latest" in [each.id for each in real.openai().models.list()]
    assert "smol:latest" in [each.model for each in real.ollama().list().models]


def test_a_modelfiles_system_prompt_survives(real, real_model):
    def prompt(model):
        body = {"model": model, "messages": user(TASK), "stream": False, "_debug_render_only": True}
        return real.http.post("/api/chat", json=body).json()["_debug_info"]["rendered_template"]

    with ollama.Client(real_model, trust_env=False) as direct:
        direct.create("smol-tern", from_="smol", system="You are Tern.")
        try:
            rendered = prompt("smol-tern")
        finally:
            direct.delete("smol-tern")
    assert "You are Tern." in rendered and real.engine.score(TASK).directive in rendered
