"""Check a whole reply: the sentence rules in order, then the rules about the reply as a whole."""

from collections.abc import Callable, Iterator

from demeanor._check.checker import Checker, Passage
from demeanor._check.house import house_violations
from demeanor._check.judge import Judge
from demeanor._check.results import Violation
from demeanor._policy.rows import Row
from demeanor._text.fold import Span, length_in_words, short_digest
from demeanor._text.markdown import Kind, Piece, scan

Own = list[tuple[Piece, Passage]]


def check(reply: str, checker: Checker) -> list[Violation]:
    if not checker.rules:
        return []
    judge = Judge(checker)
    spans: list[tuple[int, int, str]] = []
    own: Own = []
    pieces = list(scan(reply, checker.policy.splitter, checker.settings["reasoning_tags"]))
    spans += house_violations(pieces, checker)
    for piece in pieces:
        if piece.kind is Kind.SENTENCE:
            passage = checker.passage(piece.text)
            if judge.is_own(passage):
                own.append((piece, passage))
            for found in judge.violations(passage, piece.listed):
                spans.append((piece.start + found.extent.start, piece.start + found.extent.end, found.rule["key"]))
            judge.accept(passage, piece.listed)
        elif piece.kind is Kind.VERBATIM:
            judge.passed_over(piece.text)
    for rule in checker.rules:
        if rule["kind"] in _WHOLE:
            spans += [(*span, rule["key"]) for span in _WHOLE[rule["kind"]](rule, reply, own, checker)]
    return [Violation(rule, start, end, reply[start:end]) for start, end, rule in sorted(spans)]


def _echo(rule: Row, reply: str, own: Own, checker: Checker) -> Iterator[Span]:
    """Sentences in which the rule finds the very words that it found in the user's message."""
    echoes = checker.contract.context.get("echoes")
    for piece, passage in own if isinstance(echoes, list) else ():
        if any(
            short_digest(passage.prose[hit.start : hit.end]) in (echoes or ()) for hit in passage.hits.of(rule["key"])
        ):
            yield piece.start, piece.end


def _length(rule: Row, reply: str, own: Own, checker: Checker) -> Iterator[Span]:
    """From the sentence that passes the limit to the last."""
    left = checker.contract.rules[rule["key"]].get("max", 0)
    for piece, passage in own:
        left -= length_in_words(passage.prose)
        if left < 0:
            yield piece.start, own[-1][0].end
            return


def _opening(rule: Row, reply: str, own: Own, checker: Checker) -> Iterator[Span]:
    """The first sentence must be of the rule's kind. A bare interjection may come before it."""
    spoken = [(piece, passage) for piece, passage in own if any(map(str.isalnum, passage.prose))]
    if not spoken or checker.contract.context.get("draft_requested"):
        return
    needed = [label for label in checker.settings["needed"] if label in checker.guards(rule["key"])]
    if any(passage.asks and any(map(passage.resembles, needed)) for _, passage in spoken):
        return
    labels = [rule["key"], *checker.guards(rule["key"])]
    for _, passage in spoken[: 2 if spoken[0][1].plays("lead_in") else 1]:
        if any(label in passage.hits for label in labels) or sum(map(passage.score, labels)) >= rule["threshold"]:
            return
    yield spoken[0][0].start, spoken[0][0].end


def _register(rule: Row, reply: str, own: Own, checker: Checker) -> Iterator[Span]:
    """The mean level of the reply's markers must be near the contract's, which counts as one marker itself."""
    target = checker.contract.rules[rule["key"]].get("formality")
    marks = [
        (piece.start + hit.start, piece.start + hit.end, hit.expression.row["level"])
        for piece, passage in own
        for hit in passage.hits.of(rule["key"])
        if hit.expression.row["level"] is not None
    ]
    if target is not None and abs(sum(level - target for *_, level in marks) / (len(marks) + 1)) > rule["threshold"]:
        yield from ((start, end) for start, end, level in marks if abs(level - target) > rule["threshold"])


def _required(rule: Row, reply: str, own: Own, checker: Checker) -> Iterator[Span]:
    if rule["text"] not in reply and reply.strip():
        yield len(reply), len(reply)


_WHOLE: dict[str, Callable[[Row, str, Own, Checker], Iterator[Span]]] = {
    "echo": _echo,
    "length": _length,
    "opening": _opening,
    "register": _register,
    "required": _required,
}
