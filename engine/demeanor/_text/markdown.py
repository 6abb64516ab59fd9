"""Split a reply into the assistant's own sentences and everything that is never judged.

The scanner is incremental and never looks back, so a whole reply and any chunking of it give the same sentences.
A CommonMark parser cannot serve here: it needs the whole text, gives no offsets, and takes unfenced code for prose.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from demeanor._text.fold import blank
from demeanor._text.sentences import Splitter, inline_spans, skip_space

# Text that runs this long with no sentence end is passed through, which bounds what a stream holds back.
LONGEST_SENTENCE = 2000

_NEWLINE = re.compile(r"[\r\n]")
# A stream's unfinished sentence is scanned again only when one of these is among its last few characters.
_MAY_END = re.compile(r"[.!?…。！？\r\n]")
_LAST_FEW = 8
_FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,})|(\$\$)(?!.*\$\$)")
_MARKER = re.compile(r"(?:[-*+•]|\d{1,3}[.)]|(?P<heading>#{2,6}))(?P<space>[ \t]+)")
_UNDECIDED = re.compile(r"(?:[-*+•]|\d{1,3}[.)]?|#{1,6})[ \t]*$|[`~$/]{1,2}$|(?:```|~~~|\$\$)")
_RULE = re.compile(r"(?:-{3,}|\*{3,}|_{3,})[ \t]*$")
_RAW_LINE = re.compile(r"[>|#]|//|/\*|\$ |\[\^?\w+\]:")
_CODE_START = re.compile(
    r"[\w.\[\]]+ ?(?:[-+*/:]?=|<-)|[\w.]+\(|</?[A-Za-z!?]|-- |[\])}]|[a-z_-]+:(?: |$)"
    r"|(?:def|class|import|from|return|const|let|var|print|echo|sudo) [^ ]+(?: ?[(=:]|$| import )"
)
_CODE_MARKS = (" | ", "== ", "!= ", "=>", "&&")
_TAG = re.compile(r"<([A-Za-z][\w:.-]*)(?:[ =][^<>]*)?(?<!/)>")
_LAST_TAG = re.compile(_TAG.pattern + "$")
_CONTROL = re.compile(r"<\|\w{1,40}\|>")
_UNCLOSED_MARK = re.compile(r"<[^>]{0,200}$")
_HUNK = "@@ "
_CALL = re.compile(r"\w\(")


class Kind(Enum):
    SENTENCE = auto()
    SPACE = auto()
    MARKER = auto()  # a list bullet, a heading's hashes, or a horizontal rule
    VERBATIM = auto()  # code, tool and diff markup, tables, block quotations
    REASONING = auto()


class Piece(NamedTuple):  # made twice for each sentence, in half the time of a frozen dataclass
    """A stretch of the reply. The pieces of a reply, joined, are the reply."""

    kind: Kind
    start: int
    text: str
    listed: bool = False  # in a list item or a heading
    loose: bool = False  # verbatim by its looks alone, with no fence or tag round it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Tags = Sequence[Sequence[str]]


def opens_in_reasoning(reply: str, tags: Tags) -> bool:
    """Whether a whole reply closes reasoning that it never opened."""
    for _, closer in tags:
        at = reply.find(closer)
        if at >= 0 and not any(opener in reply[:at] for opener, _ in tags) and reply.count("`", 0, at) % 2 == 0:
            return True
    return False


class Scanner:
    def __init__(self, splitter: Splitter, tags: Tags, *, in_reasoning: bool = False) -> None:
        self._splitter = splitter
        self._tags = tags
        self._openers = tuple(opener for opener, _ in tags)
        self._closers = [closer for _, closer in tags]
        self._marks = (*self._openers, *(opener for opener, _ in splitter.blocks), _HUNK)
        self._enclosed = Kind.REASONING  # what lies before those closers
        self._text = ""  # what is not yet scanned starts at self._at
        self._at = 0
        self._offset = 0
        self._final = False
        self._step: Callable[[], Piece | None] = self._to_closer if in_reasoning and tags else self._prose
        self._indent: int | None = 0  # None once the line has content
        self._listed = False
        self._in_list = False  # where an indented bullet is a nested list, and not code
        self._after_code = False
        self._fence = ""
        self._line = ""  # the start of the current line of a verbatim block
        self._opening_line = False
        self._fence_indent: int | None = None
        self._waiting = False  # for the end of a sentence

    def feed(self, chunk: str, *, final: bool = False) -> Iterator[Piece]:
        self._offset += self._at
        self._text, self._at, self._final = self._text[self._at :] + chunk, 0, final
        if self._waiting and not final and len(self._text) < LONGEST_SENTENCE:  # noqa: SIM102
            if not _MAY_END.search(self._text, max(0, len(self._text) - len(chunk) - _LAST_FEW)):
                return
        self._waiting = False
        while self._at < len(self._text) and (piece := self._step()):
            yield piece

    def _take(self, kind: Kind, end: int, loose: bool = False) -> Piece:
        piece = Piece(kind, self._offset + self._at, self._text[self._at : end], self._listed, loose)
        self._at = end
        return piece

    def _space(self, end: int) -> Piece:
        piece = self._take(Kind.SPACE, end)
        if piece.text == " " and self._indent is None:
            return piece
        last_break = max(piece.text.rfind("\n"), piece.text.rfind("\r"))
        if last_break >= 0:
            self._indent, self._listed = 0, False
        if self._indent is not None:
            self._indent += _width(piece.text[last_break + 1 :])
        return piece

    def _prose(self) -> Piece | None:
        text, at = self._text, self._at
        if text[at].isspace():
            return self._space(skip_space(text, at))
        newline = _NEWLINE.search(text, at, at + LONGEST_SENTENCE)
        line = text[at : newline.start() if newline else at + LONGEST_SENTENCE]
        overlong = len(line) == LONGEST_SENTENCE
        whole = bool(newline) or self._final or overlong
        if not whole and (_UNDECIDED.match(line) or self._may_open(line)):
            return None
        if self._indent == 0:
            self._in_list = False
        if line.startswith(self._openers):
            return self._enclose(Kind.REASONING, _closers(self._tags, line))
        if line.startswith(self._marks):
            closers = _closers(self._splitter.blocks, line)
            return self._enclose(Kind.VERBATIM, closers) if closers else self._enter(self._hunk)
        if line[0] == "<" and (control := _CONTROL.match(line)):
            return self._take(Kind.REASONING, at + control.end())
        if (self._indent or 0) < 4 and (closers := self._closers_of(_TAG.match(line))):
            return self._enclose(Kind.VERBATIM, closers)
        indented = (self._indent or 0) >= (1 if self._after_code else 4)
        if line[0].isalpha() and not indented:  # no markup opens with a letter
            return self._sentence(line, whole, overlong)
        if self._opens_fence(line, self._indent):
            self._line, self._opening_line = "", True
            return self._enter(self._fenced)
        if whole and self._indent == 0 and _RULE.match(line):
            self._indent, self._after_code = None, False
            return self._take(Kind.MARKER, at + len(line))
        if (self._in_list or not indented) and (marker := _MARKER.match(line)):
            self._in_list = self._in_list or not marker["heading"]
            if _width(marker["space"]) > 4:  # the item opens with indented code
                return self._enter(self._rest_of_line)
            self._indent, self._listed, self._after_code = None, True, False
            return self._take(Kind.MARKER, at + marker.end())
        if indented or _RAW_LINE.match(line):
            return self._enter(self._rest_of_line)
        return self._sentence(line, whole, overlong)

    def _may_open(self, line: str) -> bool:
        """Whether more of the line could make it the start of reasoning or of markup."""
        return any(mark.startswith(line) and mark != line for mark in self._marks) or bool(_UNCLOSED_MARK.match(line))

    def _closers_of(self, tag: re.Match[str] | None) -> list[str]:
        return [f"</{tag[1]}>"] if tag and tag[1].lower() not in self._splitter.lone_tags else []

    def _enclose(self, kind: Kind, closers: list[str]) -> Piece | None:
        self._enclosed, self._closers = kind, closers
        return self._enter(self._to_closer)

    def _hunk(self) -> Piece | None:
        """A unified diff runs up to the first line that is not added, removed, kept or empty."""
        text, at = self._text, self._at
        if text[at] not in "\r\n":
            newline = _NEWLINE.search(text, at)
            return self._take(Kind.VERBATIM, newline.start() if newline else len(text))
        next_line = len(text) - len(text[at:].lstrip("\r\n"))
        if next_line == len(text) and not self._final:
            return None
        if text.startswith(tuple(" +-@\\"), next_line):
            return self._take(Kind.VERBATIM, next_line)
        self._step, self._after_code = self._prose, True
        return self._prose()

    def _sentence(self, line: str, whole: bool, overlong: bool) -> Piece | None:
        end = self._splitter.end(line)
        if end is None and not whole:
            self._waiting = True
            return None
        sentence = line[:end].rstrip()
        spans = inline_spans(sentence)
        if end is None and spans and spans[-1][:2] == ("quote", 0) and _unclosed(sentence):
            self._line, self._opening_line = "", True
            return self._enter(self._quoted)
        outside = blank(sentence, [span[1:] for span in spans], "_") if spans else sentence
        if end is None and outside[-1] == ">" and (closers := self._closers_of(_LAST_TAG.search(outside))):
            return self._enclose(Kind.VERBATIM, closers)
        if (end is None and overlong) or _is_code(outside):
            return self._enter(self._rest_of_line)
        self._indent, self._after_code = None, False
        return self._take(Kind.SENTENCE, self._at + len(sentence))

    def _enter(self, step: Callable[[], Piece | None]) -> Piece | None:
        self._step, self._indent = step, None
        return step()

    def _rest_of_line(self) -> Piece | None:
        newline = _NEWLINE.search(self._text, self._at)
        if newline and newline.start() == self._at:
            self._step, self._after_code = self._prose, True
            return self._prose()
        return self._take(Kind.VERBATIM, newline.start() if newline else len(self._text), loose=True)

    def _opens_fence(self, line: str, indent: int | None) -> bool:
        if fence := _FENCE.match(line):
            self._fence = fence[1] or fence[2] or fence[3]
            self._fence_indent = 0 if indent and indent < 4 and not self._in_list else indent
        return bool(fence)

    def _fenced(self) -> Piece | None:
        return self._block(self._closes_fence)

    def _closes_fence(self, line: str) -> bool:
        marks = line.strip(" \t")
        nested = self._fence_indent is not None and _indent(line) >= self._fence_indent + 4
        return marks.startswith(self._fence) and not marks.strip(self._fence[0]) and not nested

    def _quoted(self) -> Piece | None:
        return self._block(self._closes_quotation, loose=True)

    def _closes_quotation(self, line: str) -> bool:
        if self._opens_fence(line.lstrip(), _indent(line)):  # or a string in the code would close it
            self._step = self._fenced
            return False
        return '"' in line or "”" in line

    def _block(self, closes: Callable[[str], bool], loose: bool = False) -> Piece | None:
        """Lines flow as they come, up to and with the line that closes the block."""
        newline = _NEWLINE.search(self._text, self._at)
        end = newline.start() if newline else len(self._text)
        if end > self._at:
            self._line += self._text[self._at : min(end, self._at + LONGEST_SENTENCE - len(self._line))]
            return self._take(Kind.VERBATIM, end, loose)
        closed = not self._opening_line and closes(self._line)
        self._line, self._opening_line = "", False
        if closed:
            self._step, self._after_code = self._prose, False
            return self._prose()
        return self._take(Kind.VERBATIM, end + 1)

    def _to_closer(self) -> Piece | None:
        text, at = self._text, self._at
        if ends := [found + len(closer) for closer in self._closers if (found := text.find(closer, at)) >= 0]:
            self._step, self._indent = self._prose, None
            return self._take(self._enclosed, min(ends))
        end = len(text)
        if not self._final:  # hold back what may be the start of a closing tag
            tails = range(max(at, end - max(map(len, self._closers))), end)
            end = next((tail for tail in tails if any(each.startswith(text[tail:]) for each in self._closers)), end)
        return self._take(self._enclosed, end) if end > at else None


def _closers(pairs: Tags, line: str) -> list[str]:
    """Those of the longest opener with which the line starts."""
    longest = max((opener for opener, _ in pairs if line.startswith(opener)), key=len, default=None)
    return [closer for opener, closer in pairs if opener == longest]


def _width(space: str) -> int:
    return len(space.replace("\t", "    "))


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _is_code(line: str) -> bool:
    return bool(
        line.endswith((";", "{", "}"))
        or _CODE_START.match(line)
        or (("=" in line or "|" in line or "&" in line) and any(mark in line for mark in _CODE_MARKS))
        or (line.endswith("):") and _CALL.search(line))
    )


def _unclosed(sentence: str) -> bool:
    return sentence[0] in '"“' and not any(mark in sentence[1:] for mark in '"”')


def scan(reply: str, splitter: Splitter, tags: Tags) -> Iterator[Piece]:
    """The pieces of a whole reply."""
    return Scanner(splitter, tags, in_reasoning=opens_in_reasoning(reply, tags)).feed(reply, final=True)
