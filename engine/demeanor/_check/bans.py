"""Take a banned word out of a sentence with no model: a stand-in, or nothing where the rest stands, or else a mask."""

import re
from collections.abc import Iterable, Iterator

from demeanor._check.checker import Checker
from demeanor._check.spelling import Edit, capitalised, is_in_a_name, opens, substituted, with_article
from demeanor._policy.rows import Row
from demeanor._text.fold import Span, fold, words
from demeanor._text.matcher import Hit, Matches, expanded
from demeanor._text.sentences import inline_spans, without_literals

_PAUSE_BEFORE = re.compile(r" ?[,，、—–;] ?$")
_PAUSE_AFTER = re.compile(r" ?[,，、—–:;!！]+ *")
_END = re.compile(r"[.!?…。！？]*[\s*_)\"”]*$")
_NEXT = re.compile(r" +([^\W_]+)(?: ([^\W_]+))?")


def ban_edits(rule: Row, text: str, checker: Checker, *, only_masks: bool) -> Iterator[Edit]:
    prose = _prose(text)
    reached = 0
    for hit in Matches(checker.policy.style_matcher, prose.rstrip()).of(rule["key"]):
        if hit.start >= reached:
            reached = hit.end
            mask = Edit(hit.start, hit.end, checker.settings["house"]["mask"])
            ways = () if only_masks else _ways_out(hit, text, prose, checker)
            yield next((edit for edit in ways if _is_clean(edit, hit, checker)), mask)


def _prose(text: str) -> str:
    return fold(without_literals(text)).replace("*", " ")


def _is_clean(edit: Edit, hit: Hit, checker: Checker) -> bool:
    return hit.owner not in Matches(checker.policy.style_matcher, _prose(edit.text))


def _ways_out(hit: Hit, text: str, prose: str, checker: Checker) -> Iterator[Edit]:
    """From the best to the worst. A name or a quotation is never reworded, since the reader could not tell."""
    settings, start, end = checker.settings["house"], hit.start, hit.end
    if replacement := expanded(hit, text, prose):
        yield substituted(text, start, end, replacement, checker)
    quoted = any(kind == "quote" and low < start < high for kind, low, high in inline_spans(text))
    if quoted or is_in_a_name(text, start, end, checker):
        return
    droppable = next(_around(hit, prose, settings["droppable"]), None)
    low, high = droppable[1] if droppable else (start, end)
    yield from _as_an_aside(text, low, high, sure=bool(droppable), checker=checker)
    following = _NEXT.match(text, high)
    if following and opens(text, low) and " " in prose[low:high] and checker.covered:
        first, second, link = fold(following[1]), fold(following[2] or ""), settings["clause_word"]
        starts_a_clause = first in (link, *settings["subjects"]) or prose[low:high].endswith(f" {link}")
        if starts_a_clause and not _qualifies(prose[low:high], checker):
            at = following.start(2 if first == link and second and second not in settings["verbs"] else 1)
            yield Edit(low, following.end(), capitalised(text[at : following.end()]))
    for phrase, span in _around(hit, prose, settings["stand_ins"]):
        yield substituted(text, *span, settings["stand_ins"][phrase], checker)
    if droppable and following and fold(following[1]) not in settings["not_after_a_modifier"]:
        rest = capitalised(following[1]) if opens(text, low) else following[1]
        yield with_article(text, Edit(low, following.end(1), rest), checker)
    others = words(f"{prose[:start]} {prose[end:]}")
    if " " in prose[start:end] and {*others} <= {*settings["padding"]} and without_literals(text) == text:
        yield Edit(0, len(text), "")  # round a mask, these words would say nothing


def _around(hit: Hit, prose: str, phrases: Iterable[str]) -> Iterator[tuple[str, Span]]:
    """The listed phrases that stand round the hit, longest first."""
    for phrase in sorted(phrases, key=len, reverse=True):
        at = prose.find(fold(phrase), max(0, hit.end - len(phrase)), hit.start + len(phrase))
        if at >= 0 and not (prose[max(0, at - 1) : at].isalnum() or prose[at + len(phrase) :][:1].isalnum()):
            yield phrase, (at, at + len(phrase))


def _qualifies(phrase: str, checker: Checker) -> bool:
    """Whether the sentence could say the opposite without it."""
    return checker.passage(phrase).plays("negation") or bool({*words(phrase)} & {*checker.settings["house"]["doubts"]})


def _as_an_aside(text: str, start: int, end: int, *, sure: bool, checker: Checker) -> Iterator[Edit]:
    """Words that stand alone between pauses. Unless they are `sure` to be padding, they may be an item or an answer."""
    before, after, ends = (
        _PAUSE_BEFORE.search(text, max(0, start - 3), start),
        _PAUSE_AFTER.match(text, end),
        _END.match(text, end),
    )
    if not sure and (_qualifies(text[start:end].lower(), checker) or checker.passage(text[start:end]).plays("measure")):
        return
    if opens(text, start) and ends:
        if sure or " " in text[start:end] or "!" in ends[0]:
            yield Edit(0, len(text), "")
    elif opens(text, start) and after:
        rest = text[after.end() :].split(" ", 1)[0]
        if (sure or not rest.endswith(",")) and ":" not in after[0]:
            yield Edit(start, after.end() + len(rest), capitalised(rest))
    elif before and sure and ends:
        yield Edit(before.start(), end, "")
    elif before and sure and after:
        yield Edit(start, after.end(), "")
