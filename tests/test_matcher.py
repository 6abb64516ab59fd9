"""Phrases and patterns, at any size of policy."""

from random import Random

import pytest

from demeanor._text.fold import fold
from demeanor._text.matcher import Expression, Matcher


def found(sources, text, literal=True):
    matcher = Matcher([Expression(source, source, literal, False, "table", {}) for source in sources])
    return [(hit.owner, text[hit.start : hit.end]) for hit in matcher.find(fold(text))]


def test_no_rows_match_nothing():
    assert found([], "anything") == []


@pytest.mark.parametrize(
    ("pattern", "text", "matched"),
    [
        (r"\d+", "room 12", "12"),
        (r"[^a-z ]", "a ?", "?"),
        ("УМЕР(ЛА)?", "Она Умерла", "Умерла"),
        ("死", "犬が死んだ", "死"),
    ],
)
def test_a_pattern_needs_no_latin_word(pattern, text, matched):
    assert found([pattern], text, literal=False) == [(pattern, matched)]


def test_each_of_very_many_phrases_is_found():
    phrases = [f"{number * 7919:x} item {number * 104729:x}" for number in range(1, 20_000)]
    some = phrases[::997]
    assert found(phrases, ", ".join(some)) == [(phrase, phrase) for phrase in some]


@pytest.mark.parametrize("letters", ["abcdefghkstuv", "абвгдежзиклмно", "犬猫鳥魚山川空海"])
def test_each_of_many_long_phrases_is_found(letters):
    phrases = ["".join(Random(number).choices(letters, k=2400 // len(letters[0].encode()))) for number in range(200)]
    assert found(phrases, phrases[150]) == [(phrases[150], phrases[150])]
