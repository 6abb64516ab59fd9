"""Put other words into a sentence so that it still reads well: their case, the article before them, and names."""

import re
from typing import NamedTuple

from demeanor._check.checker import Checker
from demeanor._text.fold import fold

_ARTICLE = re.compile(r"(?<![\w'’-])(an?)( +[*_\"“(]*)$", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_WORD_BEFORE = re.compile(r"([^\W\d_][\w'’]*)[ -]$")
_WORD_AFTER = re.compile(r"[ -](?:([a-z]{2,3}) )?([^\W\d_]+)")
_IN_A_PATH = re.compile(r"(?:\w[._]|[\\@#$]|(?<!\w)/|--)\0|\0(?:[._]\w|\()")
_NEAR = 40


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def applied(text: str, edits: list[Edit]) -> str:
    """Of two edits that overlap, the earlier is made."""
    parts, reached = [], 0
    for edit in sorted(edits):
        if edit.start >= reached:
            parts += [text[reached : edit.start], edit.text]
            reached = edit.end
    return "".join([*parts, text[reached:]])


def opens(text: str, at: int) -> bool:
    return not any(map(str.isalnum, text[max(0, at - _NEAR) : at]))


def capitalised(text: str) -> str:
    """A word with a capital of its own, such as iPhone, stays."""
    word = _WORD.search(text)
    if not word or not word[0].islower() or text[: word.start()].strip(" *_(\"“'") or "://" in text.split()[0]:
        return text
    return text[: word.start()] + word[0].capitalize() + text[word.end() :]


def substituted(text: str, start: int, end: int, new: str, checker: Checker, listed_as: str = "") -> Edit:
    """`listed_as` is how the rule spells the old words. Capitals that it has too say nothing about the place."""
    old = text[start:end]
    if old == listed_as and not old.islower():
        new = capitalised(new) if opens(text, start) else new
    elif old.lower() == new.lower():
        pass
    elif old.isupper() and len(old) > 1:
        new = new.upper()
    elif " " in old and old.istitle():
        new = " ".join(map(capitalised, new.split(" ")))
    elif old[0].isupper():
        new = capitalised(new)
    return with_article(text, Edit(start, end, new), checker)


def with_article(text: str, edit: Edit, checker: Checker) -> Edit:
    """The edit, widened to an "a" or "an" before it that no longer fits."""
    article = _ARTICLE.search(text, max(0, edit.start - _NEAR), edit.start)
    following = edit.text + text[edit.end : edit.end + _NEAR]
    word = _WORD.search(following)
    if not (article and word and checker.covered):
        return edit
    shouted = word[0].isupper() and text[edit.start : edit.end].isupper()
    if article[1] == "A" and not (shouted or opens(text, article.start())):  # as in "plan A"
        return edit
    new = "an" if _sounds_a_vowel(word[0].lower() if shouted else word[0], checker) else "a"
    if new == article[1].lower():
        return edit
    if article[1][0] == "A":
        new = new.upper() if shouted and (text.isupper() or not opens(text, article.start())) else new.capitalize()
    return Edit(article.start(), edit.end, new + article[2] + edit.text)


def _sounds_a_vowel(word: str, checker: Checker) -> bool:
    sounds, folded = checker.settings["house"]["sounds"], fold(word)
    if word.isupper() and len(word) <= sounds["longest_initials"]:
        return folded[0] in sounds["letters"]
    starts = [
        (len(start), vowel)
        for vowel in (True, False)
        for start in sounds["an" if vowel else "a"]
        if f"{folded} ".startswith(start)
    ]
    return max(starts, default=(0, False))[1]


def is_identifier(text: str, start: int, end: int) -> bool:
    """Whether the words are part of a path, a domain, a tag or a call."""
    return bool(_IN_A_PATH.search(f"{text[max(0, start - 2) : start]}\0{text[end : end + 2]}"))


def is_in_a_name(text: str, start: int, end: int, checker: Checker) -> bool:
    """A capitalised word next to another, where neither owes its capital to a sentence's start or a headline."""
    if not text[start].isupper() or text[start:end].isupper():
        return False
    headline = text.rstrip("*_: ")[-1:].isalnum() and all(
        word[0].isupper() for word in _WORD.findall(text) if len(word) > 3
    )
    before, after = _WORD_BEFORE.search(text, max(0, start - _NEAR), start), _WORD_AFTER.match(text, end)
    neighbours = [(before[1], headline or opens(text, before.start()))] if before else []
    if after and checker.covered and after[1] in (None, *checker.settings["house"]["name_links"]):
        neighbours.append((after[2], headline))
    return any(
        word[0].isupper() and len(word) > 1 and not (doubtful and checker.policy.is_ordinary(word))
        for word, doubtful in neighbours
    )
