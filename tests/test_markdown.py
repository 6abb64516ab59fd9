import pytest
from checking import ragged_replies
from hypothesis import given

from demeanor._text.markdown import Kind, scan
from demeanor._text.sentences import Splitter, inline_spans

SPLITTER = Splitter(frozenset({"dr", "e.g"}), frozenset({"the"}))
TAGS = [["<think>", "</think>"], ["[THINK]", "[/THINK]"]]


@pytest.mark.parametrize(
    ("reply", "sentences"),
    [
        ("Ask Dr. Rao. Take 2.5 mg.", ["Ask Dr. Rao.", "Take 2.5 mg."]),
        ("Set S.M.A.R.T. goals. Go at 6 p.m. Then rest.", ["Set S.M.A.R.T. goals.", "Go at 6 p.m.", "Then rest."]),
        ("One.\r\nTwo!\r\n", ["One.", "Two!"]),
        ("1. First\n2. Second. Third\n- Fourth", ["First", "Second.", "Third", "Fourth"]),
        ("Done!🎉 Next.", ["Done!🎉", "Next."]),
        ("Done 🎉 The rest waits.", ["Done 🎉", "The rest waits."]),
        ('He said "Stop. Now." Then left.', ['He said "Stop. Now."', "Then left."]),
        ("Use `a. b` here. Fine.", ["Use `a. b` here.", "Fine."]),
        ("**Bold.** Plain.", ["**Bold.**", "Plain."]),
        ("好的。再见。", ["好的。", "再见。"]),
        ("好 。再见.。走", ["好 。", "再见.。", "走"]),
        ("Before.\n```\nInside?\n```\nAfter.", ["Before.", "After."]),
        ("````\n```\nInside?\n```\n````\nAfter.", ["After."]),
        ("```\n    ```\nInside?\n```\nAfter.", ["After."]),
        ("- Step\n  ```\n  Inside?\n  ```\nAfter.", ["Step", "After."]),
        ("```\nNever closed?", []),
        ("x = a ? b : c;\nprint(x)\nAfter.", ["After."]),
        ("| a? | b |\n|---|---|\n\n> Quoted?\n\nAfter.", ["After."]),
        ("Run:\n\n    - Inside?\n    ## Inside?\n\nAfter.", ["Run:", "After."]),
        ("steps:\n  - Inside?\nAfter.", ["After."]),
        ("- One\n    - Nested\n\n        1. Deeper", ["One", "Nested", "Deeper"]),
        ("-     Inside?\n- After", ["After"]),
        (" ```\n    ```\nInside?\n```\nAfter.", ["After."]),
        ("```\n\u00a0```\nInside?\n```\nAfter.", ["After."]),
        ('"Never closed\n```\nprint("a")\nInside?\n```\nAfter.', ["After."]),
        ("Done, 🎉 The rest waits.", ["Done, 🎉 The rest waits."]),
        ("<think>Why?</think>After.", ["After."]),
        ("Why?</think>After.", ["After."]),
        ("Close it with `</think>`.", ["Close it with `</think>`."]),
    ],
)
def test_own_sentences(reply, sentences):
    assert [piece.text for piece in scan(reply, SPLITTER, TAGS) if piece.kind is Kind.SENTENCE] == sentences


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("See https://a.example/b`` why? `` now", ["https://a.example/b", "`` why? ``"]),
        ('Say "use `a" why?` here" now', ['"use `a" why?` here"']),
        ("See [the `a[0] why?` entry](b) now", ["[the `a[0] why?` entry](b)"]),
        ("A \\` and `why?` now", ["\\`", "`why?`"]),
        ("«`a`\\(", ["«`a`\\("]),
    ],
)
def test_code_binds_tighter_than_links_and_quotations(line, masked):
    assert [line[start:end] for _, start, end in inline_spans(line)] == masked


@pytest.mark.parametrize("emoji", ["🇳🇴", "👍🏽", "🏽"])
def test_a_row_of_emoji_is_read_one_way(emoji):
    """Trying each way to pair them up would not end."""
    text = f"Done.{emoji * 100}x"
    assert list(SPLITTER.split(text)) == [(0, len(text))]


@pytest.mark.parametrize(("unit", "sentences"), [("好。", 50_000), ('"A." ', 50_000), ("。。", 1)])
def test_a_long_line_with_no_plain_stop(unit, sentences):
    assert len(list(SPLITTER.split(unit * 50_000))) == sentences


@given(ragged_replies)
def test_the_pieces_are_the_reply(reply):
    pieces = list(scan(reply, SPLITTER, TAGS))
    assert "".join(piece.text for piece in pieces) == reply
    assert all(reply[piece.start : piece.end] == piece.text for piece in pieces)
