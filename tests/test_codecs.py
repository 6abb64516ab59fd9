"""What holds for every codec, whatever the text and wherever the network cuts it."""

import copy
import json
from itertools import groupby, pairwise

import pytest
from checking import clean_replies, ragged_replies, replies
from dialects import CALL, DIALECTS, THINKING, Dialect, joined, pieces_of
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import chunk, completion, sse, whole

from demeanor._brain.block_relay import stream_relay
from demeanor._brain.relay import relay_whole, request_in
from demeanor._engine import services_of
from demeanor._turn.steps import run
from demeanor._wire.blocks import BlockCodec
from demeanor._wire.codecs import CODECS
from demeanor._wire.frames import Frames

TASK = "rename the variable foo to bar in main.py"


class Completions(Dialect):
    def body(self, turn, **fields):
        return {"model": "m", "messages": [{"role": "user", "content": turn}], **fields}

    def whole(self, blocks):
        return completion({"content": joined(blocks[0])})

    def events(self, blocks):
        return [*(chunk({"content": each}) for each in pieces_of(blocks[0])), chunk({}, "stop", novel=1)]

    def frame(self, event):
        return sse(event)[0]

    def piece(self, event):
        return event["choices"][0]["delta"].get("content")


class OllamaChat(Completions):
    frame = DIALECTS["/api/generate"].frame

    def whole(self, blocks, done=True):
        return {"model": "m", "message": {"role": "assistant", "content": joined(blocks[0])}, "done": done}

    def events(self, blocks):
        return [*(self.whole([each], False) for each in pieces_of(blocks[0])), self.whole([""])]

    def piece(self, event):
        return None if event["done"] else event["message"]["content"]


SERVERS = {**DIALECTS, "/v1/chat/completions": Completions(), "/api/chat": OllamaChat()}
every_codec = pytest.mark.parametrize("codec", CODECS, ids=lambda codec: codec.route)
points = st.lists(st.integers(0, 9000), max_size=12)


def cut_at(whole, points):
    return [whole[start:end] for start, end in pairwise([0, *sorted(each % (len(whole) + 1) for each in points), None])]


def blocks_for(codec, texts):
    text = st.builds(cut_at, texts.filter(str.strip), points)
    if isinstance(codec, BlockCodec):
        return st.lists(text | st.sampled_from([THINKING, CALL]), min_size=1, max_size=3)
    return st.lists(text, min_size=1, max_size=1)


def begin(engine, codec):
    request = request_in(codec, SERVERS[codec.route].body(TASK), allows_rewrites=False)
    return services_of(engine).turns.begin_directed(request)


def relayed(engine, codec, events, cuts):
    turn, frames, sent = begin(engine, codec), Frames(codec.boundary), []
    relay = stream_relay(turn, codec)
    for data in cut_at(b"".join(map(SERVERS[codec.route].frame, events)), cuts):
        for frame in frames.feed(data):
            sent += run(relay.take(frame, relay.parse(frame)), None)
    assert relay.complete and turn.fault is None
    return [codec.event(each) if isinstance(each, bytes) else each for each in sent]


def outline(server, events):
    """The stream, whatever pieces its text is in."""
    lines = []
    for is_text, run_ in groupby(events, lambda event: server.piece(event) is not None):
        if is_text:
            lines.append("".join(map(server.piece, run_)))
        else:
            lines += [{**each, "sequence_number": 0} for each in run_]
    return lines


@every_codec
@settings(max_examples=30)
@given(st.data(), points)
def test_with_nothing_to_mend_the_client_gets_what_was_sent(default_engine, codec, data, cuts):
    server, blocks = SERVERS[codec.route], data.draw(blocks_for(codec, clean_replies))
    body = server.whole(blocks)
    assert not run(relay_whole(begin(default_engine, codec), codec, body), None) and body == server.whole(blocks)
    events = list(server.events(blocks))
    assert outline(server, relayed(default_engine, codec, events, cuts)) == outline(server, events)


@every_codec
@settings(max_examples=30)
@given(st.data(), points)
def test_a_stream_cut_at_any_byte_says_what_the_whole_reply_does(default_engine, codec, data, cuts):
    server, blocks = SERVERS[codec.route], data.draw(blocks_for(codec, replies | ragged_replies))
    if codec.route == "/v1/messages":  # a stream cannot know that a sentence will run on into the next block
        blocks = [each for block in blocks for each in (block, THINKING)]
    body = server.whole(blocks)
    run(relay_whole(begin(default_engine, codec), codec, body), None)
    texts = [part.text for part in codec.parts(body)]
    sent = relayed(default_engine, codec, server.events(blocks), cuts)
    assert all(each.strip() for each in texts)
    assert [each for each in outline(server, sent) if isinstance(each, str)] == texts or (
        not isinstance(codec, BlockCodec) and "".join(map(codec.text, sent)) == texts[0]
    )
    if codec.route == "/v1/responses":
        assert sent[-1]["response"] == body
        assert [each["sequence_number"] for each in sent] == list(range(len(sent)))


def damaged(value):
    """Copies of the JSON, each with one value of the wrong kind."""
    yield from (None, 7, "x", [None], {"type": []})
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for each in damaged(value[key]):
            changed = copy.copy(value)
            changed[key] = each
            yield changed


@pytest.mark.parametrize("route", DIALECTS)
def test_a_malformed_request_goes_upstream_or_is_refused(shared, route):
    text = [{"type": "text", "text": "hi", "cache_control": {}}]
    turn = "hi" if route == "/api/generate" else [{"role": "user", "content": text, "type": "message"}]
    shared.upstream.say(whole(DIALECTS[route].whole(["Fine."])))
    for body in damaged(
        DIALECTS[route].body(turn, system=text, instructions="a", metadata={"user_id": "a"}, stream=False)
    ):
        assert shared.http.post(route, content=json.dumps(body)).status_code == (200 if isinstance(body, dict) else 400)


@pytest.mark.parametrize("codec", [each for each in CODECS if each.route in DIALECTS], ids=lambda codec: codec.route)
def test_a_malformed_reply_is_relayed_without_a_fault(default_engine, codec):
    server, turn = DIALECTS[codec.route], begin(default_engine, codec)
    events = list(server.events([["Done. Hope this helps!"]]))
    for body in damaged(server.whole(["Done. Hope this helps!"])):
        if isinstance(body, dict):
            run(relay_whole(turn, codec, body), None)
    for stream in damaged(events):
        if isinstance(stream, list) and all(isinstance(each, dict) for each in stream):
            relay = stream_relay(turn, codec)
            for frame in map(codec.frame, stream):
                relay.is_quick(event := relay.parse(frame))
                run(relay.take(frame, event), None)
    assert turn.fault is None
