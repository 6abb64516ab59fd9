"""The kinds of check that count things in one sentence. Each finds candidates; the judge counts them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from demeanor._check.checker import Checker, Passage
from demeanor._check.clauses import MOST_CLAUSES, Extent, clause_starts, clauses, extent
from demeanor._check.spelling import Edit, capitalised, is_identifier, is_in_a_name, substituted
from demeanor._policy.rows import Row
from demeanor._text.fold import fingerprint, fold, word_runs
from demeanor._text.matcher import Matches, expanded


@dataclass(frozen=True)
class Finding:
    rule: Row
    extent: Extent
    cuttable: bool
    replacement: str | None = None
    literal: bool = False  # a phrase found it, so no detector may excuse it
    guessed: bool = False  # only the detector found it


def _filler(rule: Row, passage: Passage, checker: Checker) -> Iterator[Finding]:
    """Matches, each widened to its clause; failing those, the clauses that the detector flags."""
    reached = 0
    for hit in passage.hits.of(rule["key"])[:MOST_CLAUSES]:
        if hit.start >= reached:
            found = extent(passage, checker, hit.start, hit.end, ends_at_comma=rule["ends_at_comma"])
            reached = found.end
            sure = found.separable or _sure(rule, checker.passage(passage.text[found.start : found.end]))
            yield Finding(rule, found, sure and bool(hit.expression.row["cut"]), literal=hit.expression.literal)
    if reached:
        return
    if checker.multilingual:  # no pattern knows its clauses, so a sentence goes whole or stays
        needed = checker.policy.reading["other_languages"]["rules"].get(rule["key"])
        if needed is not None and passage.in_any_language.get(rule["key"], 0.0) >= needed:
            yield Finding(rule, _whole(passage), cuttable=True, guessed=True)
        return
    cued = passage.cued(rule["key"])
    formula = passage.is_formula(rule["key"])
    flagged = formula or (cued and passage.has(rule["key"]))
    parts = clauses(passage, checker) if cued or flagged else []
    if cued and len(parts) > 1 and rule["cut_threshold"] is not None:
        for start, end in parts:
            if _sure(rule, checker.passage(passage.text[start:end])):
                found = extent(passage, checker, start, end)
                yield Finding(rule, found, found.separable, guessed=True)
                return
    if flagged:
        needed = checker.settings["formulas"]["cut_self_talk" if passage.plays("self_talk") else "cut"]
        certain = formula and passage.likeness(rule["key"]) >= needed
        yield Finding(rule, _whole(passage), len(parts) == 1 and (certain or _sure(rule, passage)), guessed=True)
    elif rule["repeats"] and _repeated(passage, checker):
        yield Finding(rule, _whole(passage), cuttable=False)


def _whole(passage: Passage) -> Extent:
    return Extent(0, 0, len(passage.text), len(passage.text))


def _sure(rule: Row, passage: Passage) -> bool:
    return rule["cut_threshold"] is not None and passage.score(rule["key"]) >= rule["cut_threshold"]


def _repeated(passage: Passage, checker: Checker) -> bool:
    recent = checker.contract.context.get("recent_formulas")
    if not isinstance(recent, list):
        return False
    if fingerprint(passage.text, checker.settings["repeats"]["opening_words"]) in recent:
        return True
    if fingerprint(passage.text, checker.settings["repeats"]["words"]) not in recent:
        return False
    content = checker.settings["labels"]["content"]
    return not (passage.has_by_words(content) or passage.has(content))


def _questions(rule: Row, passage: Passage, checker: Checker) -> Iterator[Finding]:
    """A sentence with a question mark, or one that asks without it."""
    if not passage.asks:
        yield from _filler(rule, passage, checker)
        return
    for start in clause_starts(passage, checker):
        if checker.passage(passage.text[start:]).plays("question_opening"):
            found = extent(passage, checker, start, len(passage.text))
            # A condition before the question goes with it; a statement before it must stay.
            yield Finding(rule, found if found.separable else _whole(passage), cuttable=True)
            return
    yield Finding(rule, _whole(passage), cuttable=len(clause_starts(passage, checker)) == 1)


def _emoji(rule: Row, passage: Passage, checker: Checker) -> Iterator[Finding]:
    if not passage.emoji:
        return
    symbols = Matches(checker.policy.style_matcher, fold(passage.text)).of(checker.settings["labels"]["symbol"])
    meaningful = bytearray(len(passage.text))
    for hit in symbols:
        meaningful[hit.start : hit.end] = b"\x01" * (hit.end - hit.start)
    for start, end in passage.emoji:
        if not meaningful[start]:
            yield Finding(rule, Extent(start, start, end, end), cuttable=True)


def _terms(rule: Row, passage: Passage, checker: Checker) -> Iterator[Finding]:
    for edit, usable in term_edits(rule, passage, checker):
        yield Finding(rule, Extent(edit.start, edit.start, edit.end, edit.end), usable, edit.text or None)


def term_edits(rule: Row, passage: Passage, checker: Checker) -> Iterator[tuple[Edit, bool]]:
    """Each with whether it can be made. A rule that has a capital is about a name, and spares none."""
    reached, text = 0, passage.text
    for hit in passage.hits.of(rule["key"]):
        found, new = text[hit.start : hit.end], expanded(hit, text, passage.prose)
        listed_as = hit.expression.source if hit.expression.literal else ""
        if hit.start < reached:
            continue
        if not new:
            reached = hit.end
            yield Edit(hit.start, hit.end, ""), False
            continue
        about_a_name = hit.expression.row["replacement"][0].isupper() or listed_as[:1].isupper()
        if (
            _is_written(new, text, hit.start, found)
            or is_identifier(text, hit.start, hit.end)
            or (not about_a_name and is_in_a_name(text, hit.start, hit.end, checker))
        ):
            continue
        reached = hit.end
        # A replacement that the rule finds again would be replaced without end, unless it can be known for what it is.
        usable = found.lower() in new.lower() or rule["key"] not in checker.passage(new).hits
        yield substituted(text, hit.start, hit.end, new, checker, listed_as), usable


def _is_written(new: str, text: str, start: int, found: str) -> bool:
    """Whether the words that were found are part of their own replacement, which stands there already."""
    if new.lower() == found.lower():
        return found in (new, capitalised(new))
    places = (start - inside.start() for inside in re.finditer(re.escape(fold(found)), fold(new)))
    return any(at >= 0 and fold(text[at : at + len(new)]) == fold(new) for at in places)


def _leaks(rule: Row, passage: Passage, checker: Checker) -> Iterator[Finding]:
    """The directive said back, or a remark about obeying it. Brackets hide neither."""
    folded = fold(passage.text)
    settings = checker.settings["leak"]
    runs = word_runs(folded, settings["words"])
    copied = sum(run in checker.directive_runs for run in runs) >= settings["share"] * len(runs) > 0
    is_plain = folded == passage.prose and not passage.start
    hits = (
        [] if copied else (passage.hits if is_plain else Matches(checker.policy.style_matcher, folded)).of(rule["key"])
    )
    if copied or (hits and not any(map(str.isalnum, folded[: hits[0].start] + folded[hits[0].end :]))):
        yield Finding(rule, _whole(passage), cuttable=True)
    elif hits:
        start, end = hits[0].start, hits[0].end
        closes = not any(map(str.isalnum, folded[end:]))
        end = len(folded) if closes else end
        yield Finding(rule, Extent(start, start, end, end), closes or not start)


FINDERS: dict[str, Callable[[Row, Passage, Checker], Iterator[Finding]]] = {
    "sentences": _filler,
    "questions": _questions,
    "emoji": _emoji,
    "term": _terms,
    "leak": _leaks,
}
