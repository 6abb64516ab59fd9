"""The kinds of check that count things in one sentence. Each finds candidates; the judge counts them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from demeanor._check.clauses import MOST_CLAUSES, Extent, clause_starts, clauses, extent
from demeanor._check.lens import Lens, View
from demeanor._policy.rows import Row
from demeanor._text.fold import fingerprint


@dataclass(frozen=True)
class Finding:
    rule: Row
    extent: Extent
    cuttable: bool
    replacement: str | None = None


def _filler(rule: Row, view: View, lens: Lens) -> Iterator[Finding]:
    """Matches, each widened to its clause; failing those, the clauses that the detector flags."""
    reached = 0
    for hit in view.hits.of(rule["key"])[:MOST_CLAUSES]:
        if hit.start >= reached:
            found = extent(view, lens, hit.start, hit.end, ends_at_comma=rule["ends_at_comma"])
            reached = found.end
            sure = found.separable or _sure(rule, lens.view(view.text[found.start : found.end]))
            yield Finding(rule, found, sure and bool(hit.expression.row["cut"]))
    if reached:
        return
    cued = view.cued(rule["key"])
    flagged = cued and view.has(rule["key"])
    parts = clauses(view, lens) if cued and rule["cut_threshold"] is not None else []
    if len(parts) > 1:
        for start, end in parts:
            if _sure(rule, lens.view(view.text[start:end])):
                found = extent(view, lens, start, end)
                yield Finding(rule, found, found.separable)
                return
    if flagged:
        yield Finding(rule, _whole(view), len(parts) == 1 and _sure(rule, view))
    elif rule["repeats"] and _repeated(view, lens):
        yield Finding(rule, _whole(view), cuttable=False)


def _whole(view: View) -> Extent:
    return Extent(0, 0, len(view.text), len(view.text))


def _sure(rule: Row, view: View) -> bool:
    return rule["cut_threshold"] is not None and view.score(rule["key"]) >= rule["cut_threshold"]


def _repeated(view: View, lens: Lens) -> bool:
    recent = lens.contract.context.get("recent_formulas")
    if not isinstance(recent, list) or fingerprint(view.text, lens.settings["repeats"]["words"]) not in recent:
        return False
    content = lens.settings["labels"]["content"]
    return not (view.has_by_words(content) or view.has(content))


def _questions(rule: Row, view: View, lens: Lens) -> Iterator[Finding]:
    """A sentence with a question mark, or one that asks without it."""
    if not view.asks:
        yield from _filler(rule, view, lens)
        return
    for start in clause_starts(view, lens):
        if lens.view(view.text[start:]).plays("question_opening"):
            found = extent(view, lens, start, len(view.text))
            # A condition before the question goes with it; a statement before it must stay.
            yield Finding(rule, found if found.separable else _whole(view), cuttable=True)
            return
    yield Finding(rule, _whole(view), cuttable=len(clause_starts(view, lens)) == 1)


def _emoji(rule: Row, view: View, lens: Lens) -> Iterator[Finding]:
    for start, end in view.emoji:
        yield Finding(rule, Extent(start, start, end, end), cuttable=True)


def _terms(rule: Row, view: View, lens: Lens) -> Iterator[Finding]:
    reached = 0
    for hit in view.hits.of(rule["key"]):
        found, replacement = view.text[hit.start : hit.end], hit.expression.row["replacement"]
        written = [replacement, replacement[0].upper() + replacement[1:]] if replacement else []
        if hit.start < reached or any(
            len(each) >= len(found) and view.text.startswith(each, hit.start) for each in written
        ):
            continue
        reached = hit.end
        if replacement and found[0].isupper():
            replacement = written[1]
        # A replacement that holds the term would be replaced again without end.
        usable = (
            bool(replacement)
            and found != replacement
            and (rule["key"] not in lens.view(replacement).hits or replacement.lower().startswith(found.lower()))
        )
        yield Finding(rule, Extent(hit.start, hit.start, hit.end, hit.end), usable, replacement)


FINDERS: dict[str, Callable[[Row, View, Lens], Iterator[Finding]]] = {
    "sentences": _filler,
    "questions": _questions,
    "emoji": _emoji,
    "term": _terms,
}
