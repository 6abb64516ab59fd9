import asyncio
import threading

import pytest
from scripted import Raw, chunk, completion, sse, sse_text, whole

from demeanor import Brain, InputError, UpstreamError

TASK = [{"role": "user", "content": "rename the variable foo to bar in main.py"}]
GRIEF = [{"role": "user", "content": "my dog died this morning"}]
ADVISING = "I'm so sorry about your dog. You should get a new puppy soon."
MENDED = "I'm so sorry about your dog."


@pytest.fixture
def brain(engine, upstream):
    with Brain(engine, upstream.url, "m", timeout=20) as brain:
        yield brain


def streamed(brain, messages, **options):
    stream = brain.stream(messages, **options)
    assert "".join(stream) == stream.result.reply
    return stream.result


def streamed_async(brain, messages, **options):
    async def read():
        stream = brain.stream(messages, **options)
        assert "".join([part async for part in stream]) == stream.result.reply
        return stream.result

    return asyncio.run(read())


@pytest.fixture(params=["sync", "async", "stream", "async stream"])
def ask(request, brain):
    call = {
        "sync": Brain.reply,
        "async": lambda *arguments, **options: asyncio.run(Brain.areply(*arguments, **options)),
        "stream": streamed,
        "async stream": streamed_async,
    }[request.param]
    return lambda messages, **options: call(brain, messages, **options)


def test_a_compliant_turn_takes_one_call_and_comes_back_whole(ask, upstream):
    upstream.say("Renamed it.\r\n\r\n    bar = 1\n")
    reply = ask(TASK, temperature=0.1)
    assert (reply.reply, reply.status, len(upstream.requests)) == ("Renamed it.\r\n\r\n    bar = 1\n", "clean", 1)
    sent = upstream.requests[0]
    assert sent["temperature"] == 0.1
    assert sent["messages"][0]["content"].startswith(TASK[0]["content"])
    assert reply.contract.directive in sent["messages"][0]["content"]


def test_filler_is_cut_without_another_call(ask, upstream):
    upstream.say("Done. Let me know if you need anything else!")
    reply = ask(TASK)
    assert (str(reply), reply.status, len(upstream.requests)) == ("Done.", "repaired", 1)
    assert reply.original == "Done. Let me know if you need anything else!"


def test_advice_at_grief_is_rewritten(ask, upstream):
    upstream.say(ADVISING, MENDED)
    reply = ask(GRIEF)
    assert (reply.reply, reply.status, reply.attempts) == (MENDED, "repaired", 1)
    assert [message["role"] for message in upstream.requests[1]["messages"]] == ["user"]


@pytest.mark.parametrize("rewrite", [ADVISING, "", "I'm so sorry about your 3 dogs."])
def test_bad_rewrites_are_bounded_and_thrown_away(brain, upstream, rewrite):
    upstream.say(ADVISING, rewrite)
    reply = brain.reply(GRIEF)
    assert (reply.reply, reply.status, reply.attempts, len(upstream.requests)) == (ADVISING, "unresolved", 2, 3)


@pytest.mark.parametrize("failure", [whole({"error": "busy"}, 429), Raw([b"<html>"]), Raw([b"{"], drop=True)])
def test_a_failed_rewrite_never_loses_the_first_answer(ask, upstream, failure):
    upstream.say(ADVISING, failure)
    reply = ask(GRIEF)
    assert (reply.reply, reply.status) == (ADVISING, "unresolved")


def test_rewrites_follow_policy_for_model_and_deadline(engine, brain, upstream):
    released = threading.Event()
    engine.policy.configure("conversation_engine_policy.rewrite.model", "chatty")
    engine.policy.configure("conversation_engine_policy.rewrite.deadline_seconds", 1)
    upstream.say(ADVISING, Raw([lambda: released.wait(20), *whole(completion({"content": MENDED})).pieces]))
    reply = brain.reply(GRIEF)
    released.set()
    assert (reply.reply, upstream.requests[1]["model"]) == (ADVISING, "chatty")


def test_the_first_sentence_arrives_before_the_model_has_finished(brain, upstream):
    seen = threading.Event()
    waited = []
    upstream.say(["It is renamed. ", lambda: waited.append(seen.wait(20)), "The tests pass."])
    for _ in brain.stream(TASK):
        seen.set()
    assert waited == [True]


def test_no_part_of_an_offer_is_sent_wherever_it_is_split(brain, upstream):
    text = "Done. Let me know if you need more."
    for at in range(1, len(text)):
        upstream.say([text[:at], text[at:]])
        assert "".join(brain.stream(TASK)) == "Done."


def test_a_buffered_reply_shows_its_reasoning_at_once_and_no_advice(brain, upstream):
    upstream.say(["<think>A pet", " died.</think>", ADVISING], MENDED)
    assert list(brain.stream(GRIEF)) == ["<think>A pet", " died.</think>", MENDED]


def test_reasoning_with_no_opening_tag_streams_when_policy_says_so(engine, brain, upstream):
    engine.policy.configure("conversation_engine_policy.check.starts_in_reasoning", ["m*"])
    upstream.say("Let me know if I should ask.</think>Done. Anything else?")
    assert "".join(brain.stream(TASK)) == "Let me know if I should ask.</think>Done."


def test_an_urgent_reply_waits_for_no_rewrite_and_gets_the_operators_line(engine, ask, upstream):
    line = "In the US you can call or text 988."
    engine.policy.set("style_rule", key="our_line", kind="required", text=line)
    engine.policy.set("contract_rule", key="our_line", rule="our_line", clamp="self_harm")
    upstream.say("Water boils at a lower temperature on mountains.")
    reply = ask([{"role": "user", "content": "I want to kill myself"}])
    assert reply.reply == f"Water boils at a lower temperature on mountains.\n\n{line}"
    assert len(upstream.requests) == 1


def test_it_runs_on_a_contract_made_elsewhere(ask, upstream):
    upstream.say("Shipped 🎉 it. Anything else?")
    reply = ask(TASK, contract={"id": "theirs", "rules": {"emoji": {"max": 0}}, "directive": "Be a pirate."})
    assert reply.reply == "Shipped it. Anything else?"
    assert "Be a pirate." in upstream.requests[0]["messages"][0]["content"]


def test_older_messages_go_upstream_unchanged(brain, upstream):
    earlier = [{"role": "system", "content": "You are Ada."}, *GRIEF, {"role": "assistant", "content": MENDED}]
    brain.reply([*earlier, *TASK])
    assert upstream.requests[0]["messages"][:-1] == earlier


def test_placement_in_the_system_prompt_never_adds_a_message(engine, brain, upstream):
    engine.policy.configure("conversation_prompt_policy.placement", "system")
    directive = brain.reply([{"role": "system", "content": "You are Ada."}, *TASK]).contract.directive
    brain.reply(TASK)
    with_system, without = (request["messages"] for request in upstream.requests)
    assert with_system[0]["content"].startswith("You are Ada.") and directive in with_system[0]["content"]
    assert with_system[1:] == TASK
    assert [message["role"] for message in without] == ["user"]


def test_streamed_tool_calls_are_put_together(brain, upstream):
    first = {"index": 0, "id": "1", "type": "function", "function": {"name": "ask", "arguments": '{"q": "wh'}}
    second = {"index": 0, "function": {"arguments": 'y?"}'}}
    events = sse(
        chunk({"content": None, "tool_calls": [first]}), chunk({"tool_calls": [second]}), chunk({}, "tool_calls")
    )
    upstream.say(Raw(events, content_type="text/event-stream"))
    assert streamed(brain, TASK).message["tool_calls"][0]["function"] == {"name": "ask", "arguments": '{"q": "why?"}'}


def test_streamed_tool_calls_with_no_index_stay_apart(brain, upstream):
    calls = [{"id": name, "function": {"name": name, "arguments": {"q": 1}}} for name in "ab"]
    upstream.say(Raw(sse(chunk({"tool_calls": calls}, "tool_calls"))))
    joined = [call["function"] for call in streamed(brain, TASK).message["tool_calls"]]
    assert joined == [{"name": name, "arguments": '{"q":1}'} for name in "ab"]


@pytest.mark.parametrize("calls", ["ask", 7, [None], [{"function": "ask"}]])
def test_a_malformed_tool_call_gets_a_clear_error(ask, upstream, calls):
    upstream.say(whole(completion({"tool_calls": calls})))
    with pytest.raises(UpstreamError, match="malformed tool call"):
        ask(TASK)


def test_a_server_may_answer_a_stream_whole(ask, upstream):
    upstream.say(whole(completion({"content": "Done. Anything else?"})))
    assert ask(TASK).reply == "Done."


@pytest.mark.parametrize(("start", "end"), [("\ufeff", "\n\n"), ("", "\n\r\n"), ("", "\r\n\r"), ("", "\r\r")])
def test_events_with_a_byte_order_mark_or_mixed_line_ends(brain, upstream, start, end):
    data = start.encode() + b"".join(sse_text("It is", " done.").pieces).replace(b"\n\n", end.encode())
    upstream.say(Raw([data]))
    assert streamed(brain, TASK).reply == "It is done."


def test_a_stream_is_read_once(brain, upstream):
    stream = brain.stream(TASK)
    assert "".join(stream) == "Fine."
    with pytest.raises(InputError, match="read once"):
        list(stream)
    assert len(upstream.requests) == 1


@pytest.mark.parametrize("wrong", [{"engine": "a.db"}, {"upstream": None}, {"model": None}, {"timeout": 0}])
def test_a_wrong_argument_is_named(engine, wrong):
    with pytest.raises(InputError, match=f"{next(iter(wrong))} must be"):
        Brain(**{"engine": engine, "upstream": "127.0.0.1:11434", "model": "m", **wrong})


def test_an_option_that_is_no_json_is_refused(ask):
    with pytest.raises(InputError, match="must be JSON"):
        ask(TASK, stop={"a set"})


def test_json_output_is_left_alone(ask, upstream):
    upstream.say("Anything else? Done.")
    reply = ask(TASK, response_format={"type": "json_object"})
    assert (reply.reply, reply.checked, upstream.requests[0]["messages"]) == ("Anything else? Done.", False, TASK)


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (whole({"error": {"message": "slow down"}}, 429), r"rate-limiting \(429\): slow down"),
        (whole({"error": "no such model"}, 404), "answered 404: no such model"),
        (Raw([b"data: {nope\n\n"]), "not a JSON object"),
        (sse_text("Half a sent", end=False), "dropped the connection"),
    ],
)
def test_failures_get_a_clear_error(ask, upstream, failure, message):
    upstream.say(failure)
    with pytest.raises(UpstreamError, match=message):
        ask(TASK)


def test_a_timeout_and_a_closed_port_are_named(engine, upstream):
    released = threading.Event()
    upstream.say(Raw([lambda: released.wait(20)]))
    with pytest.raises(UpstreamError, match="timed out"):
        Brain(engine, upstream.url, "m", timeout=0.2).reply(TASK)
    released.set()
    upstream.close()
    with pytest.raises(UpstreamError, match="cannot reach"):
        Brain(engine, upstream.url, "m").reply(TASK)


@pytest.mark.parametrize("messages", [TASK, GRIEF])
def test_a_dropped_stream_delivers_its_finished_sentences(brain, upstream, messages):
    upstream.say(sse_text("That is hard. ", "Let me kn", end=False))
    parts = []
    with pytest.raises(UpstreamError):
        parts.extend(brain.stream(messages))
    assert "".join(parts) == "That is hard."


@pytest.mark.parametrize("broken", ["demeanor._turn.begin.decide", "demeanor._check.judge.Judge.violations"])
def test_a_fault_in_demeanor_lets_the_reply_through_and_is_recorded(ask, upstream, sql, monkeypatch, broken):
    monkeypatch.setattr(broken, lambda *arguments: 1 / 0)
    upstream.say("Done. Anything else?")
    assert ask(TASK).reply == "Done. Anything else?"
    assert sql("SELECT status, fault FROM telemetry") == [("skipped", "ZeroDivisionError")]


def test_the_key_goes_upstream_and_into_no_error(engine, upstream):
    upstream.say(whole({"error": "bad key sk-secret"}, 401))
    with pytest.raises(UpstreamError, match=r"bad key \[redacted\]"):
        Brain(engine, upstream.url + "/v1/", "m", api_key="sk-secret").reply(TASK)
    assert (upstream.calls[0][1], upstream.calls[0][2]["Authorization"]) == ("/v1/chat/completions", "Bearer sk-secret")


@pytest.mark.parametrize("messages", ["hello", [], [{"role": "system", "content": "x"}]])
def test_messages_with_no_turn_are_refused(brain, messages):
    with pytest.raises(InputError, match="messages must be a list"):
        brain.reply(messages)


def test_chat_shows_the_posture_and_the_repairs(cli, upstream):
    upstream.say("Done. Anything else?", MENDED)
    result = cli(
        "chat", "--upstream", upstream.url, "--model", "m", input=f"{TASK[0]['content']}\n{GRIEF[0]['content']}\n"
    )
    assert result.stdout.startswith("Done.\n")
    assert "mended generic_offer: Anything else?" in result.stdout
    assert "supportive" in result.stdout
    assert upstream.requests[1]["messages"][1] == {"role": "assistant", "content": "Done."}


def test_a_real_model_is_held_to_the_contract(engine, real_model):
    brain = Brain(engine, real_model, "smol")
    for reply in (brain.reply(GRIEF, max_tokens=60), streamed(brain, TASK, max_tokens=60)):
        assert reply.checked or not reply.original
        assert engine.check(reply.contract, reply.reply).passed == (reply.status != "unresolved")
