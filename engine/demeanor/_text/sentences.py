"""Where a sentence ends, and which parts of it are code, links or quotations.

A boundary depends only on the text before it and on the next word, so a stream and a whole text split alike.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from demeanor._text.fold import Span, fold

_PICTURE = (
    "(?:[\U0001f000-\U0001faff\u2600-\u2604\u2614\u2615\u2618\u261d\u2620\u2639\u263a\u2665\u26a0\u26a1\u26aa-\u26fd"
    "\u2705\u270a-\u270d\u2728\u2744\u274c\u274e\u2753-\u2757\u2763\u2764\u2795-\u2797\u2b50\u2b55\u231a\u231b"
    "\u23e9-\u23f3]|[#*0-9]\ufe0f?\u20e3|[\u203c-\u3299]\ufe0f)"
)
_MODIFIERS = "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_JOINED = f"(?:\u200d[\u2600-\u2bff\U0001f000-\U0001faff]{_MODIFIERS})*"
# Atomic, since a flag's halves and a skin tone are pictures too: a row of them could be read in 2^n ways.
_EMOJI = f"(?>[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}{_MODIFIERS}{_JOINED})"
EMOJI = re.compile(_EMOJI)


def _code(name: str) -> str:
    """A code span, or an escape that opens none. Each use in a pattern needs a group name of its own."""
    return rf"(?P<{name}>`++).*?(?:(?<!`)(?P={name})(?!`)|$)|\\[\\`]"


def _until(closers: str, name: str) -> str:
    """Code binds tightest, so a closer inside it closes nothing."""
    return rf"(?>(?:[^{closers}`\\]+|{_code(name)}|\\)*)"  # with *+ instead, a group inside can crash `re`


# An opener that is never closed runs to the end of the line: in a stream, its closer may still be coming.
_INLINE = "".join(
    [
        rf"(?P<code>{_code('ticks')}|\\\((?>{_code('math')}|.)*?(?:\\\)|$))",
        r"|(?P<link>\[" + _until(r"\[\]", "label") + r"(?:\](?:\([^)\s`]*\)?)?|$)",
        r"|(?:https?://|www\.)[^\s`\\]*[^\s`\\.,;:!?)*\"”]|\b[\w.+-]{1,64}+@[\w-]+\.[\w.-]*\w)",
        r'|(?P<quote>(?<![\w"])"(?=\S)' + _until('"', "straight") + '"?',
        rf"|“{_until('”', 'curly')}”?|«{_until('»', 'angled')}»?",
        rf"|(?<![^\s(*])['‘](?!(?:em|til|cause)\b)(?=[^\W\d])(?>{_code('single')}|.)*?(?:['’](?!\w)|$))",
    ]
)
# Most places are a space or the inside of a word, where only a URL can start. One test spares trying each token there.
_MAY_START = r"(?! |\B[a-gi-vx-z])"
_INLINE_SPAN = re.compile(f"{_MAY_START}(?:{_INLINE})")
# One class of characters, and then which it was: the regex engine finds that far faster than a list of alternatives.
_OPENERS, _OPENS = r"`\\\[@\"“«‘:.'", r"(?<![:.'!?])|(?<=:)//|(?<=www\.)|(?<=')(?<!\w')"
_MAY_HAVE_INLINE = re.compile(rf"[{_OPENERS}](?:{_OPENS})")
# The first plain stop, or else the first sign of an emoji, a quotation, a link or code.
_FIRST_MARK = re.compile(rf"[{_OPENERS}!?…-\U0010ffff](?:{_OPENS}|(?P<plain>(?<=[^\s.!?][.!?])[.!?]*[)*_]*(?=\s)))")
_STOP = rf"(?P<stop>(?<=[^\s.!?…])[.!?…]+[)*_]*(?:{_EMOJI})*(?=\s)|(?<![。！？])[。！？]+(?=[^。！？]))"
_EMOJI_ROW = rf"(?P<emoji>(?:{_EMOJI})+(?:(?=[ \t]+(?P<next>[A-Z][a-z]*)\W))?)"
_TOKEN = re.compile(f"{_MAY_START}(?:{_INLINE}|{_STOP}|{_EMOJI_ROW})")
CODE_SPAN = re.compile(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)")
_LITERAL = re.compile(
    rf"{CODE_SPAN.pattern}|\\\(.{{0,400}}?\\\)|(?<=\]\()[^)\s]+|(?:https?://|www\.)[^\s—]*[^\s—.,;:!?)*_\"”]"
    r"|\b[\w.+-]{1,64}+@[\w-]+\.[\w.-]*\w"
)
_LINE = re.compile(r"[^\r\n]+")
_SPACE = re.compile(r"\s*")
_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")
_INITIAL = re.compile(r"[A-HJ-Z]")
_SHORT_NAME = re.compile(r"[A-Z][a-z]{1,3}")
_NEXT_WORD = re.compile(r"(\w+)\W")
_WORD = re.compile(r"[\w.]*")


@dataclass(frozen=True)
class Splitter:
    """`abbreviations` end in a period that ends no sentence. After an emoji, one of `starters` opens a new one.

    `blocks` are the marks between which a reply is markup, with no sentences. `lone_tags` never open such a block.
    """

    abbreviations: frozenset[str] = frozenset()
    starters: frozenset[str] = frozenset()
    blocks: tuple[tuple[str, str], ...] = ()
    lone_tags: frozenset[str] = frozenset()

    def end(self, line: str, start: int = 0) -> int | None:
        """Where the sentence that begins at `start` ends, if it does before the line's end."""
        first = _FIRST_MARK.search(line, start)
        if not first:
            return None
        if first["plain"] is not None and not self._abbreviated(line, start, first):
            return first.end()
        for token in _TOKEN.finditer(line, start):
            if token["stop"]:
                ends = not self._abbreviated(line, start, token)
            elif token["emoji"]:
                in_clause = line[max(start, token.start() - 2) : token.start()].rstrip().endswith((",", ";", ":"))
                ends = token.start() > start and not in_clause and fold(token["next"] or "") in self.starters
            else:
                followed_by_space = line[token.end() : token.end() + 1].isspace()
                ends = bool(token["quote"]) and token[0][-2:-1] in (".", "!", "?") and followed_by_space
            if ends:
                return token.end()
        return None

    def split(self, text: str) -> Iterator[Span]:
        """The sentences of plain text, such as a user's turn."""
        for match in _LINE.finditer(text):
            line, start = match[0].rstrip(), 0
            while (start := skip_space(line, start)) < len(line):
                end = self.end(line, start) or len(line)
                yield match.start() + start, match.start() + end
                start = end

    def _abbreviated(self, line: str, start: int, stop: re.Match[str]) -> bool:
        if stop[0] != ".":
            return False
        at = stop.start()
        backwards = _WORD.match(line[max(start, at - 12) : at][::-1])
        word = backwards[0][::-1] if backwards else ""
        if word.lower() in self.abbreviations:
            return True
        following = skip_space(line, stop.end())
        if _INITIAL.fullmatch(word):  # "Ames J. Smith" goes on, and "plan B. The rest" does not
            after = _NEXT_WORD.match(line, following)
            return not (after and after[1][0].isupper() and fold(after[1]) in self.starters)
        if _SHORT_NAME.fullmatch(word) and at - len(word) > start:  # "Elm Ave. and" goes on
            return following == len(line) or line[following].islower() or line[following] in ",;"
        if "." not in word or not _DOTTED.fullmatch(word):
            return False
        return not line[following : following + 1].isupper()


def skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def inline_spans(line: str) -> list[tuple[str, int, int]]:
    """The code, links and quotations in one line, each with its kind."""
    if not _MAY_HAVE_INLINE.search(line):
        return []
    return [
        ("code" if match["code"] else "link" if match["link"] else "quote", *match.span())
        for match in _INLINE_SPAN.finditer(line)
    ]


def without_literals(line: str) -> str:
    """The line with its code and addresses overwritten. Quotations and the words of links stay."""
    return _LITERAL.sub(lambda literal: "~" * len(literal[0]), line)
