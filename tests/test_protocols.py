"""Messages, Responses and Ollama's generation through the proxy, with the official clients."""

import json
import threading
from contextlib import closing

import anthropic
import ollama
import openai
import pytest
from dialects import ARGUMENTS, CALL, DIALECTS, GENERATE, MESSAGES, RESPONSES, THINKING, THOUGHT, Cited
from scripted import Raw, spoken, whole
from served import PATIENCE, Served, eventually, user

from demeanor._engine import services_of

every_dialect = pytest.mark.parametrize("dialect", DIALECTS.values(), ids=str)
in_blocks = pytest.mark.parametrize("dialect", [MESSAGES, RESPONSES], ids=str)
both_ways = pytest.mark.parametrize("stream", [False, True], ids=["whole", "stream"])

TASK = "rename the variable foo to bar in main.py"
GRIEF = "my dog died this morning"
OFFER = "Done. Let me know if you need more."
SORRY = "I'm so sorry about your dog."
ADVICE = f"{SORRY} You should get a new puppy."
ERRORS = {MESSAGES: anthropic.APIError, RESPONSES: openai.APIError, GENERATE: ollama.ResponseError}
MARK = {"cache_control": {"type": "ephemeral"}}


def ask(served, dialect, turn, stream, **fields):
    return dialect.texts(dialect.answer(served, turn, stream, **fields))


def post(served, dialect, turn, headers=None, stream=False, **fields):
    return served.http.post(dialect.path, json=dialect.body(turn, stream=stream, **fields), headers=headers)


def recorded(served, response):
    services, contract_id = services_of(served.engine), response.headers["x-demeanor-contract-id"]
    eventually(lambda: services.db.query("SELECT 1 FROM telemetry WHERE contract_id = ?", contract_id))
    return services.telemetry.turn(contract_id)


def sent_headers(call):
    return {name.lower(): value for name, value in call[2].items()}


def tool_round(dialect, text):
    if dialect is RESPONSES:
        call = dialect.whole([CALL])["output"]
        return [*user(text), *call, {"type": "function_call_output", "call_id": "t1", "output": "I got the job!!"}]
    result = [
        {"type": "tool_result", "tool_use_id": "t1", "content": "I got the job!!"},
        {"type": "text", "text": "ok"},
    ]
    return [*user(text), {"role": "assistant", "content": dialect.whole([CALL])["content"]}, *user(result)]


@every_dialect
@both_ways
def test_the_official_clients_get_a_repaired_reply_from_one_call(shared, dialect, stream):
    shared.upstream.say(OFFER)
    assert ask(shared, dialect, TASK, stream) == ["Done."]
    assert [call[:2] for call in shared.upstream.calls] == [("POST", dialect.path)]


@every_dialect
@both_ways
def test_a_turn_is_told_in_headers_and_recorded(shared, dialect, stream):
    shared.upstream.say(f"{SORRY} Let me know if you need more.")
    response = post(shared, dialect, GRIEF, stream=stream)
    assert (response.headers["x-demeanor-posture"], recorded(shared, response)["status"]) == ("supportive", "repaired")
    directed = f"{GRIEF}\n\n[How to reply: {shared.engine.score(GRIEF).directive}]"
    assert shared.upstream.requests == [dialect.body(directed, stream=stream)]
    coded = post(shared, dialect, TASK, {"X-Demeanor-Profile": "coding"}, stream)
    assert coded.headers["x-demeanor-profile"] == "coding"


@every_dialect
@both_ways
@pytest.mark.parametrize("mode", ["observe", "off"])
def test_observing_changes_no_byte(shared, dialect, stream, mode):
    shared.upstream.say(raw := spoken(dialect, [THINKING, OFFER], stream=stream))
    response = post(shared, dialect, TASK, {"X-Demeanor-Mode": mode}, stream)
    assert response.content == b"".join(raw.pieces)
    assert shared.upstream.requests == [dialect.body(TASK, stream=stream)]
    assert mode == "off" or recorded(shared, response)["rules"]["generic_offer"] == "repaired"


@every_dialect
def test_the_first_sentence_arrives_before_the_model_has_finished(shared, dialect):
    heard, waits = threading.Event(), []
    shared.upstream.say(["I renamed it. ", "The tests ", lambda: waits.append(heard.wait(PATIENCE)), "still pass."])
    with shared.http.stream("POST", dialect.path, json=dialect.body(TASK, stream=True)) as response:
        for line in response.iter_lines():
            if "I renamed it." in line:
                heard.set()
    assert waits == [True]


@every_dialect
@both_ways
@pytest.mark.parametrize("cut", [False, True])
def test_a_rewrite_is_taken_only_if_it_ends_naturally(shared, dialect, stream, cut):
    shared.upstream.say(ADVICE, spoken(dialect, [THINKING, SORRY], stream=False, cut=cut))
    assert ask(shared, dialect, GRIEF, stream) == [ADVICE if cut else SORRY]
    assert [call[1] for call in shared.upstream.calls] == [dialect.path] * 2


def test_a_rewrite_that_is_called_complete_at_its_limit_is_refused(shared):
    at_limit = {**RESPONSES.whole([SORRY]), "max_output_tokens": 8, "usage": {"output_tokens": 8}}
    shared.upstream.say(ADVICE, whole(at_limit))
    assert ask(shared, RESPONSES, GRIEF, False) == [ADVICE]


@pytest.mark.parametrize(
    ("dialect", "kept", "dropped"),
    [
        (MESSAGES, {"system": "You are Tern.", "metadata": {"a": "b"}, "inference_geo": "us"}, {}),
        (RESPONSES, {"store": False, "previous_response_id": "r0"}, {"conversation": "c1", "stream_options": {}}),
        (GENERATE, {"system": "You are Tern.", "context": [4], "options": {"num_ctx": 512}, "shift": False}, {}),
    ],
    ids=["messages", "responses", "generate"],
)
def test_a_second_call_has_the_settings_and_query_of_the_first(shared, dialect, kept, dropped):
    shared.upstream.say(ADVICE, SORRY)
    shared.http.post(f"{dialect.path}?beta=true", json=dialect.body(GRIEF, stream=True, novel=1, **kept, **dropped))
    second = shared.upstream.requests[1]
    assert not second.pop("stream", False)
    assert second.keys() == dialect.body(GRIEF, novel=1, **kept).keys()
    assert {name: second[name] for name in kept} == kept and "do not tell them" in json.dumps(second)
    assert [call[1] for call in shared.upstream.calls] == [f"{dialect.path}?beta=true"] * 2


@in_blocks
@both_ways
def test_a_tool_round_passes_intact_and_keeps_the_posture(shared, dialect, stream):
    before = f"{ADVICE} Let me know if you need more."
    shared.upstream.say(
        spoken(dialect, [THINKING, before, CALL], stream=stream), f"{SORRY} Let me know if you need more."
    )
    answer = dialect.answer(shared, user(GRIEF), stream)
    assert dialect.texts(answer) == [ADVICE] and len(shared.upstream.calls) == 1
    if dialect is MESSAGES:
        thought, _, call = answer.content
        assert (thought.thinking, thought.signature, call.input) == (THOUGHT, "c2ln", ARGUMENTS)
    else:
        thought, _, call = answer.output
        assert (thought.summary[0].text, thought.encrypted_content) == (THOUGHT, "c2ln")
        assert json.loads(call.arguments) == ARGUMENTS
    round_ = tool_round(dialect, GRIEF)
    assert ask(shared, dialect, round_, stream) == [SORRY]
    first, second = (each.get("messages") or each["input"] for each in shared.upstream.requests)
    assert second == [*first, *round_[1:]]


@both_ways
def test_generation_keeps_thinking_and_context(shared, stream):
    shared.upstream.say(spoken(GENERATE, [THINKING, OFFER], stream=stream))
    answer = GENERATE.answer(shared, TASK, stream, system="You are Tern.", context=[9], images=[b"png"])
    assert (answer[0].thinking, answer[-1].context, GENERATE.texts(answer)) == (THOUGHT, [1, 2, 3], ["Done."])
    sent = shared.upstream.requests[0]
    assert (sent["system"], sent["context"], sent["images"]) == ("You are Tern.", [9], ["cG5n"])


def test_preferences_are_learned_from_a_person_and_not_from_a_tool_round(server):
    served, asks = server(), "no emoji from now on"
    for dialect in (MESSAGES, RESPONSES):
        post(served, dialect, tool_round(dialect, asks), {"X-Demeanor-User": "tool"})
    post(served, MESSAGES, [*user(asks), {"role": "system", "content": "It is May."}], metadata={"user_id": "ana"})
    post(served, RESPONSES, asks, safety_identifier="bo")
    post(served, GENERATE, asks, {"X-Demeanor-User": "cy"})
    assert sorted(each["id"] for each in served.http.get("/v1/users").json()) == ["ana", "bo", "cy"]


@in_blocks
@pytest.mark.parametrize("marked", [False, True])
def test_the_directive_joins_the_last_text_but_stays_after_a_cache_mark(shared, dialect, marked):
    kind, mark = ("text", MARK) if dialect is MESSAGES else ("input_text", {"prompt_cache_breakpoint": {"mode": "a"}})
    content = [{"type": "image", "source": {"data": "cG5n"}}, {"type": kind, "text": GRIEF, **(mark if marked else {})}]
    post(shared, dialect, user(content))
    request, directive = shared.upstream.requests[0], f"\n\n[How to reply: {shared.engine.score(GRIEF).directive}]"
    after = [content[1], {"type": kind, "text": directive}] if marked else [{"type": kind, "text": GRIEF + directive}]
    assert (request.get("messages") or request["input"]) == user([content[0], *after])


@every_dialect
def test_the_directive_can_go_in_the_system_prompt(server, upstream, cli, dialect):
    assert cli("policy", "set", "conversation_prompt_policy.placement", "system").exit_code == 0
    name = "instructions" if dialect is RESPONSES else "system"
    post(server(), dialect, GRIEF, **{name: "You are Tern."})
    assert upstream.requests[0].pop(name).startswith("You are Tern.\n\n[How to reply: ")
    assert upstream.requests == [dialect.body(GRIEF, stream=False)]


@in_blocks
@both_ways
def test_each_passage_is_mended_and_none_is_emptied(shared, dialect, stream):
    blocks = [
        "Great question! It is in main.py.",
        THINKING,
        "Renamed. Hope this helps!",
        "Let me know if you need more.",
    ]
    shared.upstream.say(spoken(dialect, blocks, stream=stream))
    assert ask(shared, dialect, TASK, stream) == ["It is in main.py.", "Renamed.", "Let me know if you need more."]


@both_ways
def test_a_sentence_that_runs_across_cited_blocks_is_left_whole(shared, stream):
    blocks = ["It moved. Let me know if ", Cited(["bar is ", "wrong"], "bar"), ". Hope this helps!"]
    shared.upstream.say(spoken(MESSAGES, blocks, stream=stream))
    answer = MESSAGES.answer(shared, TASK, stream)
    assert MESSAGES.texts(answer) == [blocks[0], "bar is wrong", blocks[2]]
    assert answer.content[1].citations[0].cited_text == "bar"


@both_ways
def test_annotations_point_at_the_same_words(shared, stream):
    pieces = ["Great question! ", "It is in main.py 🎉 now. ", "The guide ", "says so"]
    shared.upstream.say(spoken(RESPONSES, [Cited(pieces, "The guide")], stream=stream))
    part = RESPONSES.answer(shared, TASK, stream).output[0].content[0]
    assert part.text == ("It is in main.py now. The guide says so" if stream else "".join(pieces))
    assert part.text[part.annotations[0].start_index : part.annotations[0].end_index] == "The guide"
    if stream:
        events = RESPONSES.read(post(shared, RESPONSES, TASK, stream=True).content)
        assert json.dumps(events).count(f'"start_index": {part.annotations[0].start_index},') == 4


def test_text_that_comes_in_no_pieces_is_mended_in_every_copy(shared):
    events = [each for each in RESPONSES.events([OFFER]) if RESPONSES.piece(each) is None]
    shared.upstream.say(Raw([*map(RESPONSES.frame, events)], content_type=RESPONSES.stream_type))
    assert post(shared, RESPONSES, TASK, stream=True).text.count('"Done."') == 4


@pytest.mark.parametrize(
    ("dialect", "fields"),
    [
        *((GENERATE, each) for each in ({"raw": True}, {"suffix": "}"}, {"template": "{{ .Prompt }}"})),
        *((GENERATE, each) for each in ({"format": "json"}, {"prompt": "", "keep_alive": 0}, {"width": 64})),
        (MESSAGES, {"output_config": {"format": {"type": "json_schema", "schema": {}}}}),
        (RESPONSES, {"text": {"format": {"type": "json_object"}}}),
        (RESPONSES, {"background": True}),
        (RESPONSES, {"previous_response_id": "r0", "input": [{"type": "function_call_output", "output": "1"}]}),
    ],
    ids=str,
)
@both_ways
def test_what_is_no_chat_passes_untouched(shared, dialect, fields, stream):
    shared.upstream.say(raw := spoken(dialect, [OFFER], stream=stream))
    assert post(shared, dialect, GRIEF, stream=stream, **fields).content == b"".join(raw.pieces)
    assert shared.upstream.requests == [dialect.body(GRIEF, stream=stream, **fields)]


def test_the_clients_other_calls_pass_untouched(shared):
    shared.upstream.say(whole({"input_tokens": 5, "id": "r1", "data": []}))
    count = shared.anthropic().messages.count_tokens(model="m", messages=user(GRIEF), extra_query={"beta": "true"})
    assert count.input_tokens == 5
    assert shared.upstream.requests == [{"model": "m", "messages": user(GRIEF)}]
    client = shared.openai()
    for call in (client.responses.retrieve, client.responses.cancel, client.responses.input_items.list):
        call("r1")
    client.responses.delete("r1")
    client.responses.input_tokens.count(model="m", input=GRIEF)
    client.responses.compact(model="m", input=GRIEF)
    client.conversations.items.list(client.conversations.create().id, limit=2)
    assert [" ".join(call[:2]) for call in shared.upstream.calls] == [
        "POST /v1/messages/count_tokens?beta=true", "GET /v1/responses/r1", "POST /v1/responses/r1/cancel",
        "GET /v1/responses/r1/input_items", "DELETE /v1/responses/r1", "POST /v1/responses/input_tokens",
        "POST /v1/responses/compact", "POST /v1/conversations", "GET /v1/conversations/r1/items?limit=2",
    ]  # fmt: skip


def test_a_key_works_in_anthropics_header_and_ours_stays_here(server, upstream):
    served = server(client_keys="ours", admin_keys="boss", upstream_key="theirs")
    with pytest.raises(anthropic.AuthenticationError) as caught:
        ask(served, MESSAGES, TASK, False, client=served.anthropic("wrong"))
    assert (caught.value.body["type"], caught.value.body["error"]["type"]) == ("error", "authentication_error")
    client = served.anthropic("ours", default_headers={"anthropic-beta": "a,b"})
    upstream.say(ADVICE, SORRY)
    assert ask(served, MESSAGES, GRIEF, True, client=client) == [SORRY]
    for headers in map(sent_headers, upstream.calls):
        told = [headers[name] for name in ("x-api-key", "anthropic-beta", "anthropic-version")]
        assert told == ["theirs", "a,b", client.default_headers["anthropic-version"]] and "ours" not in str(headers)
    assert served.http.get("/v1/users", headers={"x-api-key": "boss", "Authorization": "Bearer none"}).is_success
    post(server(client_keys="ours"), MESSAGES, TASK, {"x-api-key": "ours"})
    assert "ours" not in str(upstream.calls[2][2])


def test_a_server_with_no_keys_passes_anthropics_key_on(shared):
    post(shared, MESSAGES, TASK, {"x-api-key": "theirs"})
    assert sent_headers(shared.upstream.calls[0])["x-api-key"] == "theirs"


def test_our_own_errors_have_each_protocols_shape(server, upstream):
    served = server(largest_body=1 << 20)
    upstream.close()
    for dialect, error in ERRORS.items():
        with pytest.raises(error, match="cannot reach the model server") as caught:
            ask(served, dialect, TASK, True)
        assert caught.value.status_code == 502
    assert post(served, MESSAGES, TASK).json()["error"]["type"] == "api_error"
    large = served.http.post("/v1/messages/count_tokens", content=b" " * (2 << 20))
    assert (large.status_code, large.json()["error"]["type"]) == (413, "request_too_large")


@every_dialect
def test_too_much_text_is_refused(shared, dialect):
    assert post(shared, dialect, "a" * 4_000_001).status_code == 413


@every_dialect
@pytest.mark.parametrize("into_the_next", [0, 9, 60])
def test_a_stream_that_breaks_off_ends_in_an_error_and_no_half_offer(shared, dialect, into_the_next):
    raw = spoken(dialect, [["It is done. ", "Let me know ", "if you need more."]], stream=True)
    at = next(at for at, each in enumerate(raw.pieces) if b"if you need" in each)
    raw.pieces = [b"".join(raw.pieces[:at]) + raw.pieces[at][:-3][:into_the_next]]
    shared.upstream.say(raw)
    with pytest.raises(ERRORS[dialect], match="model server"):
        ask(shared, dialect, TASK, True)
    events = dialect.read(post(shared, dialect, TASK, stream=True).content)
    assert "".join(filter(None, map(dialect.piece, events))) == "It is done."
    assert dialect is not RESPONSES or [each["sequence_number"] for each in events] == list(range(len(events)))


@in_blocks
def test_the_upstreams_error_in_a_stream_passes_without_its_key(server, upstream, dialect):
    *events, _, _ = dialect.events([OFFER])
    error = {"type": "error", "error": {"type": "overloaded_error", "message": "bad sk-123"}, "sequence_number": 99}
    upstream.say(Raw([*map(dialect.frame, [*events, error])], content_type=dialect.stream_type))
    response = post(served := server(upstream_key="sk-123"), dialect, TASK, stream=True)
    events = dialect.read(response.content)
    assert "".join(filter(None, map(dialect.piece, events))) == "Done."
    assert events[-1]["error"] == {"type": "overloaded_error", "message": "bad [redacted]"}
    assert recorded(served, response)["fault"] == "UpstreamError"


@every_dialect
@both_ways
def test_a_real_model_answers(default_engine, real_model, dialect, stream):
    limit = {
        MESSAGES: {"max_tokens": 20},
        RESPONSES: {"max_output_tokens": 20},
        GENERATE: {"options": {"num_predict": 20}},
    }
    with closing(Served(default_engine, real_model)) as served:
        assert ask(served, dialect, "Name a colour.", stream, model="smol", **limit[dialect])[0].strip()
        response = post(served, dialect, GRIEF, stream=stream, model="smol", **limit[dialect])
        row = recorded(served, response)
    assert (row["posture"], row["fault"], row["directive_applied"]) == ("supportive", None, 1)
    assert row["status"] != "skipped"
