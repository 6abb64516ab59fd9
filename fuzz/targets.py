"""What must hold for any input. Each target takes a text and asserts; `run.py` feeds them."""

import json
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count, pairwise
from typing import Any

from inputs import MARK, chunkings
from markdown_it import MarkdownIt

from demeanor import Contract, Engine, UpstreamError
from demeanor._brain.address import Address
from demeanor._brain.relay import StreamRelay
from demeanor._brain.stream import Listener
from demeanor._check.cutter import Cutter, cut
from demeanor._engine import services_of
from demeanor._text.fold import blank, encodable, fold, words
from demeanor._text.markdown import Kind, Piece, Scanner, opens_in_reasoning, scan
from demeanor._text.sentences import Splitter, inline_spans
from demeanor._turn.request import Request
from demeanor._turn.steps import run
from demeanor._turn.turn import Turn
from demeanor._wire.codec import Codec
from demeanor._wire.frames import Frames
from demeanor._wire.ollama import OLLAMA
from demeanor._wire.openai import OPENAI

SPLITTER = Splitter(frozenset({"dr", "e.g"}), frozenset({"the"}))
TAGS = [["<think>", "</think>"], ["[THINK]", "[/THINK]"]]
TURN = [{"role": "user", "content": "How do I rename a git branch?"}]
FILLER = ("generic_offer", "questions", "emoji", "flattery", "ai_disclaimer", "stock_phrase")

_COMMONMARK = MarkdownIt("commonmark", {"html": False})
_FENCE = re.compile(r"```|~~~")
_NUMBERED = re.compile(rf"{MARK}\d+{MARK}")


def folding(text: str) -> None:
    folded = fold(text)
    assert len(folded) == len(text), "offsets carry over"
    assert folded == "".join(map(fold, text)), "a character folds alike wherever it stands"
    assert fold(folded) == folded
    assert fold(encodable(text)).encode() == folded.encode(), "RE2 can take it"
    assert all(word and word in folded for word in words(folded))
    spans = [(min(pair), max(pair)) for pair in pairwise(ord(char) % (len(text) + 1) for char in text[:6])]
    covered = {at for start, end in spans for at in range(start, end)}
    assert blank(text, spans, "~") == "".join("~" if at in covered else char for at, char in enumerate(text))


def sentences(text: str) -> None:
    spans = list(SPLITTER.split(text))
    _assert_in_order(spans, text)
    assert not blank(text, spans).strip(), "sentences cover the prose"
    for start, end in spans:
        sentence = text[start:end]
        assert sentence == sentence.strip() and not {"\r", "\n"} & set(sentence)
        _assert_in_order([span[1:] for span in inline_spans(sentence)], sentence)


def markdown(text: str) -> None:
    pieces = list(scan(text, SPLITTER, TAGS))
    _assert_in_order([(piece.start, piece.end) for piece in pieces], text)
    assert "".join(piece.text for piece in pieces) == text
    for chunks in chunkings(text):
        scanner = Scanner(SPLITTER, TAGS, in_reasoning=opens_in_reasoning(text, TAGS))
        streamed = [piece for chunk in chunks for piece in scanner.feed(chunk)] + list(scanner.feed("", final=True))
        assert _merged(streamed) == _merged(pieces), "any chunking gives the whole text's pieces"


def masking(text: str) -> None:
    """No word that CommonMark reads as code is judged. The marks are numbered, since markdown-it gives no offsets."""
    numbers = count()
    text = re.sub(MARK, lambda _: f"{MARK}{next(numbers)}{MARK}", text)
    judged = [piece.text for piece in scan(text, SPLITTER, []) if piece.kind is Kind.SENTENCE]
    prose = " ".join(blank(each, [span[1:] for span in inline_spans(each)]) for each in judged)
    for code in _code(text):
        assert not set(_NUMBERED.findall(code)) & set(_NUMBERED.findall(prose)), f"{code!r} is judged"


def _code(text: str) -> Iterable[str]:
    """The code up to the first sloppy fence, where the scanner parts with CommonMark to read what a model means."""
    for token in _COMMONMARK.parse(text):
        if "$$" in token.content or (token.type != "fence" and _FENCE.search(token.content)):
            return  # a fence of mathematics, one that opens in mid-line, or one that is indented too far
        if token.type == "fence" and token.level and _FENCE.search(token.content + token.info):
            return  # in a list, how deep a closing fence may stand depends on the item
        if token.type in ("fence", "code_block"):
            yield token.content
        if token.type == "fence" and token.level and token.map[1] - token.map[0] < token.content.count("\n") + 2:
            return  # CommonMark ends it with its list item, and takes the closing fence for an opening one
        if token.type == "inline" and "\n" not in token.content:  # a stream cannot wait for a span's next line
            yield from (child.content for child in token.children if child.type == "code_inline")


def cutting(text: str, engine: Engine) -> None:
    checker = _turn(engine, _contract(engine)).checker
    once = cut(text, checker)
    for chunks in chunkings(text):
        cutter = Cutter(checker, in_reasoning=opens_in_reasoning(text, checker.settings["reasoning_tags"]))
        assert "".join(map(cutter.feed, chunks)) + cutter.feed("", final=True) == once, "streamed equals whole"
    rest = iter(text.upper().casefold())
    # What is left may get a capital, a full stop or a space.
    assert all(char in rest for char in re.sub(r"[.。 ]", "", once.upper().casefold())), "a cut only removes"
    assert bool(once.strip()) == bool(text.strip()), "never the whole reply"
    assert once == text or engine.check(checker.contract, text).violations, "a clean reply is untouched"
    # Known exceptions: a cut that leaves an abbreviation last, or takes a lone backtick from before a closing tag.
    assert cut(once, checker) == once, "a second cut finds nothing"


def streams(text: str, engine: Engine) -> None:
    """Bytes from a model server, which are mostly malformed."""
    data, contract = text.encode().replace(b"\x7f", b"\xff"), _contract(engine)
    for codec in (OPENAI, OLLAMA):
        frames = _frames([data], codec)
        assert b"".join(frames) == data
        assert all(_frames(chunks, codec) == frames for chunks in chunkings(data)), "any chunking, the same frames"
        with suppress(UpstreamError):
            _relayed(frames, _turn(engine, contract), codec)
    heard = [_heard(chunks, _turn(engine, contract)) for chunks in ([data], chunkings(data)[1])]
    assert heard[0] == heard[1], "any chunking, the same text and the same error"


def relaying(text: str, engine: Engine) -> None:
    """A reply in sound streams, spelled in each way that the standards allow, arrives as its cut."""
    contract = _contract(engine)
    checker, pieces = _turn(engine, contract).checker, chunkings(text)[1]
    expected = Cutter(checker).feed(text, final=True)
    start, end, blank_line = [(a, b, c) for a in ("", "\ufeff") for b, c in _LINE_ENDS][
        len(text) % (2 * len(_LINE_ENDS))
    ]
    events = [json.dumps(OPENAI.text_event({}, 0, piece)) for piece in pieces]
    sse = (start + "".join(f"data: {event}{end}{blank_line}: ping{end}" for event in [*events, "[DONE]"])).encode()
    assert _heard(chunkings(sse)[1], _turn(engine, contract)) == (expected, None)
    ndjson = b"".join(map(OLLAMA.frame, [*(OLLAMA.text_event({}, 0, piece) for piece in pieces), {"done": True}]))
    for codec, data in ((OPENAI, sse), (OLLAMA, ndjson)):
        assert _relayed(_frames([data], codec), _turn(engine, contract), codec) == expected


# A line's end, and the empty line after it.
_LINE_ENDS = [(a, b) for a in ("\n", "\r\n", "\r") for b in ("\n", "\r\n", "\r") if (a, b) != ("\r", "\n")]


def cost(text: str, clock: Callable[[], float] = time.process_time) -> None:
    """The text repeated, whole or between its ends: ten times as much may take thirty times as long, not a hundred."""
    head, middle, tail = (text[:1], text[1:-1], text[-1:]) if len(text) % 2 else ("", text, "")

    def seconds(length: int) -> float:
        long, started = head + middle * (length // max(len(middle), 1)) + tail, clock()
        for start, end in SPLITTER.split(long):
            inline_spans(long[start:end])
        list(scan(long, SPLITTER, TAGS))
        scanner, chunks = Scanner(SPLITTER, TAGS), [long[at : at + 64] for at in range(0, len(long), 64)]
        for chunk in chunks:
            list(scanner.feed(chunk))
        _frames([chunk.encode(errors="replace") for chunk in chunks], OPENAI)
        return clock() - started

    assert any(30 * seconds(4_000) + 0.02 > seconds(40_000) for _ in range(3)), "cost is linear"


def _assert_in_order(spans: list[Any], text: str) -> None:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert edges == sorted(edges) and all(start < end for start, end in spans), "spans are in the text, and apart"


def _merged(pieces: list[Piece]) -> list[tuple[Any, ...]]:
    """Space, code and reasoning flow as they come, so only their extent counts."""
    merged: list[tuple[Any, ...]] = []
    for piece in pieces:
        if piece.kind in (Kind.SENTENCE, Kind.MARKER):
            merged.append((piece.kind, piece.start, piece.text, piece.listed))
        elif not merged or merged[-1][0] is not piece.kind:
            merged.append((piece.kind, piece.start))
    return merged


@cache
def _contract(engine: Engine) -> Contract:
    return replace(engine.score(TURN[0]["content"]), rules={rule: {"max": 0} for rule in FILLER})


def _turn(engine: Engine, contract: Contract) -> Turn:
    return services_of(engine).turns.begin_directed(Request(messages=TURN, contract=contract, model="m"))


def _frames(chunks: list[bytes], codec: Codec) -> list[bytes]:
    frames = Frames(codec.boundary)
    return [*(frame for chunk in chunks for frame in frames.feed(chunk)), frames.rest()]


def _no_model(ask: object) -> Any:
    raise AssertionError("a stream asked for a rewrite")


def _relayed(frames: list[bytes], turn: Turn, codec: Codec) -> str:
    """The text that a client of the proxy would read."""
    relay, sent = StreamRelay(turn, codec), []
    for frame in frames:
        event = relay.parse(frame)
        relay.is_quick(event)
        sent += [each if isinstance(each, dict) else event for each in run(relay.take(frame, event), _no_model)]
    assert turn.fault in (None, UpstreamError.__name__), "the shield hid a fault of ours"
    return "".join(part.text for event in sent if event for part in codec.parts(event))


def _heard(chunks: list[bytes], turn: Turn) -> tuple[str, str | None]:
    """The text that a caller of `Brain.stream` would read, and the error."""
    listener, texts, failure = Listener(turn, Address.parse("127.0.0.1")), [], None
    try:
        for chunk in [*chunks, None]:
            texts += run(listener.hear(chunk), _no_model)
            listener.raise_failure()
        assert listener.result().reply == "".join(texts)
    except UpstreamError as error:
        texts, failure = texts + listener.abandon(), str(error)
    assert turn.fault is None, "the shield hid a fault of ours"
    return "".join(texts), failure
