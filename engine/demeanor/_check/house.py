"""House style, the last step of the cut: bans, punctuation and formatting, which hold in drafts and tables too.

It takes the pieces that the cut kept, and writes only what cannot change, so a stream and a whole reply agree.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from demeanor._check import layout, marks
from demeanor._check.bans import ban_edits
from demeanor._check.checker import Checker
from demeanor._check.finders import term_edits
from demeanor._check.spelling import Edit, applied
from demeanor._policy.rows import Row
from demeanor._text.markdown import LONGEST_SENTENCE, Kind, Piece
from demeanor._text.sentences import without_literals

_MARKS = {
    "dividers": r"(?:-{3,}|\*{3,}|_{3,}|={3,})[ \t]*(?=[\r\n]|$)",
    "headings": r"#{1,6}[ \t]+",
    "lists": r"(?:[-*+•]|(?P<number>\d{1,3})[.)])[ \t]+",
    "block_quotes": r">(?![>=])[ \t]?",
}
_MARK = re.compile("[ \t]*(?:" + "|".join(f"(?P<{name}>{mark})" for name, mark in _MARKS.items()) + ")")
_LINE_MARKS = re.compile("(?:[ \t]*(?:" + "|".join(_MARKS.values()) + "))*")
_LINES = re.compile(r"([^\r\n]*)(\r\n|[\r\n]|$)")
_CODE = re.compile(r"[{}]|\w\(|[=&|<>]{2}|=>|^[\w.\[\]]+ ?[-+*/:]?=|^(?:\$ |//|/\*|#!|<|-- )|^[\w-]+: \S+;$")
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*")
_CLOSING_HASHES = re.compile(r" #+$")
_CODE_INDENT = 4
_MOST_PASSES = 4

Found = tuple[int, int, str]


def house_for(checker: Checker, found: list[Found] | None = None) -> "House | None":
    """With `found` it changes nothing, and notes there what breaks a rule."""
    rules = [rule for rule in checker.rules if rule["kind"] in ("ban", "format", "term")]
    rules = [rule for rule in rules if found is not None or rule["repair"] == "cut"]
    return House(checker, rules, found) if rules else None


def house_violations(pieces: Iterable[Piece], checker: Checker) -> list[Found]:
    found: list[Found] = []
    if house := house_for(checker, found):
        for piece in pieces:
            house.take(piece)
        house.finish()
    return found


class House:
    def __init__(self, checker: Checker, rules: list[Row], found: list[Found] | None) -> None:
        self._checker, self._found = checker, found
        self._formats = {rule["text"]: rule for rule in rules if rule["kind"] == "format"}
        self._worded = [rule for rule in rules if rule["kind"] != "format"]
        self._allowed = {rule["key"]: checker.contract.rules[rule["key"]].get("max", 0) for rule in rules}
        self._gap = ""  # space and marks since the last text
        self._gap_before_drop: str | None = None
        self._loose: list[Piece] = []  # a line that the scanner took for no prose, until it is whole
        self._at = 0  # where the gap ends, when nothing is changed
        self._last = ""  # the last text that was written
        self._line: set[str] = set()  # the marks that opened the current line
        self._number: int | None = None  # of the list item that is about to be written
        self._unended = False  # the line has become a sentence, and may lack its full stop
        self._emphasis: list[str] = []
        self._first_row: tuple[str, str] | None = None  # held, with its gap, since it may be a header
        self._header: list[str] | None = None

    def take(self, piece: Piece) -> str:
        if piece.loose:
            self._loose.append(piece)
            return ""
        ready = self._end_loose_line()
        if piece.kind in (Kind.SPACE, Kind.MARKER):
            self._gap, self._at = self._gap + piece.text, piece.end
            return ready
        if piece.kind is Kind.SENTENCE:
            return ready + self._prose(piece.text, piece.start, replaces=False)
        return ready + self._verbatim(piece.text)

    def finish(self) -> str:
        ready = self._end_loose_line() + self._end_table()
        if self._gap_before_drop is not None and not self._last:
            return ready + str(self._checker.settings["house"]["mask"])
        self._gap_before_drop = None
        stop, self._unended = self._full_stop(), False
        gap = self._gap
        ending = self._opening()
        return ready + stop + (ending if ending == gap else ending.rstrip())

    def _end_loose_line(self) -> str:
        if not self._loose:
            return ""
        line, start = "".join(piece.text for piece in self._loose), self._loose[0].start
        self._loose = []
        lead = _LINE_MARKS.match(line)
        marked = lead.end() if lead else 0
        text = line[marked:].rstrip()
        indent = self._gap[max(self._gap.rfind("\n"), self._gap.rfind("\r")) + 1 :].expandtabs(_CODE_INDENT)
        is_row = line.startswith("|") or layout.is_under_header(line) or (" | " in line and not _CODE.search(line))
        is_indented = indent.isspace() and len(indent) >= _CODE_INDENT and "lists" not in self._line
        if is_indented or (not is_row and not line[:marked].strip() and _CODE.search(without_literals(text))):
            return self._verbatim(line)
        self._gap, self._at = self._gap + line[:marked], start + marked
        if is_row and "tables" in self._formats:
            if self._found is None:
                return self._row(text)
            if line.startswith("|") or layout.is_under_header(line):
                self._is_noted("tables", start, start + len(line))
        replaces = is_row or line[0] == "#" or bool(self._checker.contract.context.get("draft_requested"))
        ready = self._prose(text, start + marked, replaces=replaces) if text else ""
        self._gap += line[marked + len(text) :]
        self._at = start + len(line)
        return ready

    def _verbatim(self, text: str) -> str:
        ready = self._end_table() + self._opening()
        number, self._number, self._unended = self._number, None, False
        self._last, self._line = text, set()
        return ready + (text if number is None else f"{number}: {text}")

    def _prose(self, text: str, start: int, *, replaces: bool) -> str:
        """It `replaces` words only where the cut does not look, and the line is no quotation."""
        ready = self._end_table()
        if (lead := _LINE_MARKS.match(text)) and lead.end() and (not self._last or _has_break(self._gap)):
            self._gap, text, start = self._gap + lead[0], text[lead.end() :], start + lead.end()
            self._at = start
        if not text:
            return ready
        text = self._reworded(text, start, replaces=replaces)
        if not text:
            if self._gap_before_drop is None or _has_break(self._gap):
                self._gap_before_drop = self._gap
            self._gap = ""
            return ready
        return ready + self._written(text, start)

    def _written(self, text: str, start: int) -> str:
        begins = not self._last or _has_break(self._gap)
        opening = self._opening()
        if begins and "headings" in self._line & self._formats.keys() and self._found is None:
            text = _CLOSING_HASHES.sub("", text)
        if "bold" in self._formats:
            self._unended |= begins and bool(_BOLD_LINE.fullmatch(text))
        listed = begins and "lists" in self._line
        if listed and "lists" in self._formats and self._found is None:
            text = text.removeprefix("[ ] ")
        finders: dict[str, Callable[[str], Iterable[Edit]]] = {
            "dashes": partial(marks.dashes, checker=self._checker, listed=listed),
            "bold": partial(marks.emphasis, opened=self._emphasis),
            "links": marks.links,
            "code_marks": marks.code_marks,
        }
        for name, find in finders.items():
            if name in self._formats:
                text = self._edited(text, start, self._formats[name], find(text))
        if self._number is not None:
            text, self._number = layout.numbered(self._number, text, self._checker), None
        elif listed and "lists" in self._formats:
            text = layout.as_sentence(text, self._checker)
        self._last = text or self._last
        return opening + text

    def _reworded(self, text: str, start: int, *, replaces: bool) -> str:
        for rule in self._worded:
            if rule["kind"] == "term" and replaces:
                text = self._edited(text, start, rule, self._terms(rule, text))
        bans = [rule for rule in self._worded if rule["kind"] == "ban"]
        passes = _MOST_PASSES if self._found is None and len(text) <= LONGEST_SENTENCE else 1
        for left in reversed(range(passes)):  # a stand-in, or two words that a drop has joined, may be banned as well
            before = text
            for rule in bans:
                text = self._edited(text, start, rule, ban_edits(rule, text, self._checker, only_masks=not left))
            if text == before:
                break
        return text

    def _terms(self, rule: Row, text: str) -> Iterator[Edit]:
        passage = self._checker.passage(text)
        return (edit for edit, usable in term_edits(rule, passage, self._checker) if usable and not passage.is_given)

    def _edited(self, text: str, start: int, rule: Row, edits: Iterable[Edit]) -> str:
        every, allowed = list(edits), self._allowed[rule["key"]]
        over, self._allowed[rule["key"]] = every[allowed:], max(0, allowed - len(every))
        if self._found is None:
            return applied(text, over)
        self._found += [(start + edit.start, start + edit.end, rule["key"]) for edit in over]
        return text

    def _is_noted(self, name: str, start: int, end: int) -> bool:
        if self._found is not None:
            self._found.append((start, end, self._formats[name]["key"]))
        return self._found is not None

    def _full_stop(self) -> str:
        return layout.full_stop(self._last) if self._unended else ""

    def _opening(self) -> str:
        """The gap less the marks that are forbidden. Items that have become sentences run on in one paragraph."""
        gap, self._gap = self._gap, ""
        if self._gap_before_drop is not None:
            gap = self._gap_before_drop if not _has_break(gap) else gap if self._last else gap.lstrip()
            self._gap_before_drop = None
        if self._last and not _has_break(gap):
            return gap
        stop, was = self._full_stop(), self._line
        lines = []
        for line in _LINES.finditer(gap):
            kept, self._line = self._unmarked(line[1], self._at - len(gap) + line.start())
            if not line[2]:
                lines.append(kept)
                break
            if kept or not line[1].strip() or ">" in line[1]:
                lines.append(kept + line[2])
        opening, gone = "".join(lines), self._line & self._formats.keys()
        self._unended = bool(gone & {"headings", "lists"})
        if opening != gap and not opening.strip():
            breaks = re.findall(r"\r\n|[\r\n]", opening)
            runs_on = "lists" in gone and ("lists" in was or self._last.endswith(":")) and len(breaks) == 1
            opening = "" if not self._last else " " if runs_on else "".join(breaks[:2])
        if gap.count("\n") > 1:
            self._emphasis.clear()
        return stop + opening

    def _unmarked(self, line: str, start: int) -> tuple[str, set[str]]:
        """A line's opening without the forbidden marks, and the kinds of all that it had."""
        kept, kinds, at = "", set(), 0
        while mark := _MARK.match(line, at):
            name, at = next(name for name in _MARKS if mark[name]), mark.end()
            name = "headings" if name == "dividers" and "=" in mark[0] else name
            kinds.add(name)
            if name not in self._formats or self._is_noted(name, start + mark.start(mark.lastgroup or 0), start + at):
                kept += mark[0]
            elif mark["number"]:
                self._number = int(mark["number"])
        return kept + line[at:], kinds

    def _row(self, text: str) -> str:
        ready = self._end_table() if self._gap.count("\n") > 1 else ""
        cells = layout.cells_of(text) or [text]
        if layout.is_under_header(text):
            self._header = layout.cells_of(self._first_row[1]) if self._first_row else self._header or []
            self._gap = ""
            return ready
        if self._header is None and self._first_row is None:
            self._first_row, self._gap = (self._gap, text), ""
            return ready
        if self._header is None:
            return ready + self._end_table() + self._row(text)
        if self._first_row:
            self._gap, self._first_row = self._first_row[0], None
        return ready + self._as_sentence(cells, self._header)

    def _as_sentence(self, cells: list[str], header: list[str]) -> str:
        text = self._reworded(layout.row_as_sentence(cells, header), 0, replaces=True)
        ready, self._unended = self._written(text, 0), True
        return ready

    def _end_table(self) -> str:
        """A row that was held and turned out to head nothing has no names. A pipe between commands stays."""
        is_header = self._header is not None
        held, self._first_row, self._header = self._first_row, None, None
        if not held:
            return ""
        after, self._gap = self._gap, held[0]
        if is_header or held[1].startswith("|"):
            ready = self._as_sentence(layout.cells_of(held[1]), [])
        else:
            ready = self._written(self._reworded(held[1], 0, replaces=False), 0)
        self._gap = after
        return ready


def _has_break(gap: str) -> bool:
    return "\n" in gap or "\r" in gap
