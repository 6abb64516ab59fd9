from itertools import pairwise

import pytest
from checking import checker_with, clean_replies, ragged_replies, replies
from hypothesis import given
from hypothesis import strategies as st

from demeanor._check.cutter import Cutter, cut


def streamed(chunks, checker):
    cutter = Cutter(checker)
    return [*map(cutter.feed, chunks), cutter.feed("", final=True)]


@given(replies | ragged_replies, st.lists(st.integers(0, 300)))
def test_any_chunking_equals_the_cut_of_the_whole(default_engine, reply, points):
    checker = checker_with(default_engine)
    chunks = [reply[start:end] for start, end in pairwise([0, *sorted(points), None])]
    assert "".join(streamed(chunks, checker)) == "".join(streamed(reply, checker)) == cut(reply, checker)


@given(clean_replies)
def test_a_clean_reply_arrives_byte_for_byte(default_engine, reply):
    assert "".join(streamed(reply, checker_with(default_engine))) == reply


def test_no_part_of_an_offer_is_sent(default_engine):
    reply, checker = "Done. Let me know if you need more.", checker_with(default_engine)
    for point in range(len(reply) + 1):
        assert "".join(streamed([reply[:point], reply[point:]], checker)) == "Done."


@pytest.mark.parametrize("start", ["```py\nx = ", "<think>Should I", "Here:\n\n    x = ", "| a | b"])
def test_code_and_reasoning_flow_at_once(default_engine, start):
    cutter = Cutter(checker_with(default_engine))
    assert "".join(map(cutter.feed, start)) == start
    assert cutter.feed("y") == "y"


def test_a_sentence_is_sent_as_soon_as_it_ends(default_engine):
    assert "".join(map(Cutter(checker_with(default_engine)).feed, "The port is 5432. It")) == "The port is 5432."


def test_a_model_that_starts_in_reasoning(default_engine):
    cutter = Cutter(checker_with(default_engine), in_reasoning=True)
    assert cutter.feed("Anything else?") == "Anything else?"
    assert cutter.feed("</think>Done. Anything else?", final=True) == "</think>Done."
