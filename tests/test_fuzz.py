"""The invariants of the fuzz targets on a few inputs, with no fuzzer, so that the targets stay in working order."""

import importlib
from itertools import count
from pathlib import Path

import pytest

TEXTS = [
    "",
    "Great question! Run `zq` first.\r\n\r\n```\nzq?\n```\n- Dr. Rao said “İ. No.” 🎉 Anything else?",
    "<think>Why?</think>好。é \ud83d",
]
STREAMS = [
    'data: {"choices":[{"delta":{"content":"Done. Anything else?"},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n',
    '{"message":{"content":"Done."}}\n{"done":true}\n',
    'data: {"choices":[{"delta":{"content":"Done. "}}]}\r\n\r\ndata: {"\x7f',
]


@pytest.fixture
def targets(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "fuzz")
    return importlib.import_module("targets")


@pytest.mark.parametrize("text", TEXTS)
def test_text(targets, default_engine, text):
    for target in (targets.folding, targets.sentences, targets.markdown, targets.masking):
        target(text)
    targets.cutting(text, default_engine)
    targets.relaying(text, default_engine)


@pytest.mark.parametrize("text", STREAMS)
def test_streams(targets, default_engine, text):
    targets.streams(text, default_engine)


def test_cost_tells_linear_from_quadratic(targets):
    targets.cost("Hello. 🎉!", clock=count().__next__)
    with pytest.raises(AssertionError, match="linear"):
        targets.cost("Hello. ", clock=iter([0, 1, 0, 100] * 3).__next__)
