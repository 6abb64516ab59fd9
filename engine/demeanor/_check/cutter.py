"""The model-free step of repair. A whole reply is a stream of one chunk, so the two cannot disagree."""

import re

from demeanor._check.checker import Checker
from demeanor._check.clauses import without, without_emoji
from demeanor._check.finders import Finding
from demeanor._check.house import house_for
from demeanor._check.judge import Judge
from demeanor._text.markdown import Kind, Piece, Scanner, opens_in_reasoning, scan

# Each pass removes something from one sentence. One that still has filler after these is left as it came.
_MOST_PASSES = 12
_UNENDED = re.compile(r"[\w`\]%][*_)\"”’']{0,4}$")


def cut(reply: str, checker: Checker) -> str:
    cutter = Cutter(checker, in_reasoning=opens_in_reasoning(reply, checker.settings["reasoning_tags"]))
    return cutter.feed(reply, final=True)


class Cutter:
    """Takes a reply in chunks, and returns each part as soon as it is sure to stay."""

    def __init__(self, checker: Checker, *, in_reasoning: bool = False) -> None:
        self._checker, self._judge = checker, Judge(checker)
        self._scanner = Scanner(checker.policy.splitter, checker.settings["reasoning_tags"], in_reasoning=in_reasoning)
        self._house = house_for(checker)
        self._sent: list[str] = []
        self._last_kept = ""
        self._gap: list[str] = []  # space and list markers, which wait to see whether anything follows them
        self._gap_before_cut: str | None = None
        self._question: tuple[str, Piece] | None = None  # just cut, and needed back if the next sentence leans on it
        self._full_stop = ""  # owed for an emoji that ended a sentence, if the line goes on
        self._said = False  # something of substance has been kept
        self._original: list[Piece] = []  # until then: the reply as it came,
        self._held: list[Piece] = []  # and what would be left of it
        self._through = 0  # where the last piece that was sent ends in the reply

    def feed(self, chunk: str, *, final: bool = False) -> str:
        mark = len(self._sent)
        for piece in self._scanner.feed(chunk, final=final):
            if not self._said:
                self._original.append(piece)
            sent = len(self._sent)
            self._take(piece)
            self._through = piece.end if len(self._sent) > sent else self._through
        if final:
            self._finish()
        return "".join(self._sent[mark:])

    def stop(self, reply: str) -> str:
        """In place of the final chunk: what is still unsent of the reply so far, uncut."""
        return (self._house.finish() if self._house else "") + reply[self._through :]

    def _take(self, piece: Piece, depth: int = 0) -> None:
        if piece.kind in (Kind.SPACE, Kind.MARKER):
            self._gap.append(piece.text)
        elif piece.kind is Kind.SENTENCE:
            self._sentence(piece, depth)
        elif piece.kind is Kind.REASONING and not self._said:
            # Reasoning flows at once, so the promise never to cut the whole reply starts afresh after it.
            self._keep(piece, substance=False)
            self._send(self._held)
            self._original, self._held = [], []
        else:
            self._keep(piece, substance=True)
            if piece.kind is Kind.VERBATIM:
                self._judge.passed_over(piece.text)

    def _sentence(self, piece: Piece, depth: int) -> None:
        passage = self._checker.passage(piece.text)
        same_line = self._gap_before_cut is not None and not _breaks("".join(self._gap))
        if self._question and passage.plays("refers_back") and _breaks("".join(self._gap)) < 2 and self._trim(piece)[0]:
            (gap, question), after = self._question, self._gap
            self._gap, self._gap_before_cut = [gap], None
            self._keep_sentence(self._trim(question, spare="questions")[0] or question.text, question)
            self._gap = after
        text, rule_kind = self._trim(piece)
        if 0 < len(text) < len(piece.text) and depth < _MOST_PASSES:
            *parts, next_line = scan(f"{text}\nA", self._checker.policy.splitter, ())
            del parts[-1:]  # the line break
            openers = tuple(opener for opener, _ in self._checker.settings["reasoning_tags"])
            if next_line.kind is not Kind.SENTENCE or text.startswith(openers):
                text = piece.text  # the cut would open a fence or reasoning, which takes in what follows
            elif len(parts) > 1:  # it laid bare a list marker or a sentence's end, and perhaps more filler
                for part in parts:
                    self._take(part._replace(listed=part.listed or piece.listed), depth + 1)
                self._owe_full_stop(piece)
                return
        if text and not (same_line and passage.emoji and not passage.prose.strip()):
            self._keep_sentence(text, piece)
            return
        gap = self._closed_gap()
        self._question = (gap, piece) if rule_kind == "questions" or passage.asks else None
        self._gap_before_cut, self._gap = gap, []

    def _trim(self, piece: Piece, spare: str = "") -> tuple[str, str]:
        """The sentence less its filler, and the kind of the last rule that cut."""
        text, kind = piece.text, ""
        for _ in range(_MOST_PASSES):
            found = self._judge.violations(self._checker.passage(text), piece.listed) if text else []
            cuttable = [each for each in found if each.cuttable and each.rule["kind"] != spare]
            if not cuttable:
                return text, kind
            finding = min(cuttable, key=lambda each: (each.rule["kind"] == "questions", each.extent.head))
            kind = finding.rule["kind"]
            alike = [each for each in cuttable if each.rule is finding.rule] if kind in ("emoji", "term") else [finding]
            for each in reversed(alike):
                text = _edited(text, each)
            if not any(map(str.isalnum, text)) and not self._checker.passage(text).emoji:
                text = ""
        return piece.text, ""

    def _keep_sentence(self, text: str, piece: Piece) -> None:
        self._judge.accept(self._checker.passage(text), piece.listed)
        self._keep(piece if text == piece.text else piece._replace(text=text), substance=any(map(str.isalnum, text)))
        self._owe_full_stop(piece)

    def _owe_full_stop(self, piece: Piece) -> None:
        kept = self._last_kept
        self._full_stop = "." if kept[-1:] != piece.text[-1] and _UNENDED.search(kept) else ""

    def _keep(self, piece: Piece, *, substance: bool) -> None:
        gap = self._closed_gap()
        if self._full_stop and not _breaks(gap):
            self._held.append(Piece(Kind.SENTENCE, 0, self._full_stop))
        self._held += [Piece(Kind.SPACE, 0, gap), piece] if gap else [piece]
        self._last_kept = piece.text
        self._gap, self._gap_before_cut, self._question, self._full_stop = [], None, None, ""
        self._said = self._said or substance
        if self._said:
            self._send(self._held)
            self._held = []

    def _send(self, pieces: list[Piece]) -> None:
        self._sent += [self._house.take(piece) if self._house else piece.text for piece in pieces]

    def _closed_gap(self) -> str:
        """The space before the next kept text. Where a cut lies between two gaps, the wider one stays."""
        before, after = self._gap_before_cut, "".join(self._gap)
        if before is None:
            return after
        if not _breaks(after):
            marked = before[len(_through_last_break(before)) :].strip()  # the line has its list marker already
            return before if marked else before + after.lstrip()
        lead = _through_last_break(before if _breaks(before) > _breaks(after) else after)
        return (lead if self._sent or self._held else "") + after[len(_through_last_break(after)) :]

    def _finish(self) -> None:
        gap = "".join(self._gap)
        ending = gap if self._gap_before_cut is None else _through_last_break(gap)
        self._send([Piece(Kind.SPACE, 0, ending)] if self._said else self._original)
        if self._house:
            self._sent.append(self._house.finish())
        reply = "".join(self._sent)
        for rule in self._checker.rules:
            if rule["kind"] == "required" and rule["repair"] == "cut" and reply.strip() and rule["text"] not in reply:
                self._sent.append("\n" * max(0, 2 - _breaks(reply[len(reply.rstrip()) :])) + rule["text"])
                reply += self._sent[-1]


def _edited(text: str, finding: Finding) -> str:
    start, end = finding.extent.start, finding.extent.end
    if finding.rule["kind"] == "emoji":
        return without_emoji(text, start, end)
    if finding.replacement is not None:
        return text[:start] + finding.replacement + text[end:]
    return without(text, finding.extent)


def _breaks(gap: str) -> int:
    return gap.count("\n") or gap.count("\r")


def _through_last_break(gap: str) -> str:
    return gap[: max(gap.rfind("\n"), gap.rfind("\r")) + 1]
