"""The marks inside a line that a `format` rule takes out, and what is written in their place."""

import re
from collections.abc import Iterator

from demeanor._check.checker import Checker
from demeanor._check.spelling import Edit
from demeanor._text.fold import fold
from demeanor._text.sentences import CODE_SPAN, without_literals

_DASH = re.compile(r" ?(?:[—―⸺]+|–|(?<=\S )--(?= )|(?<=[a-z]{2})--(?=[a-z]{2})) ?")
_EMPHASIS = re.compile(r"(?<!\\)(?:\*{1,3}|_{1,3})")
_DUNDER = re.compile(r"__[a-z_]+__")
_UNPACKED = re.compile(r"kw\w*|\w*(?:args|opt(?:ion)?s|params)\b|\w+\)")  # as in f(**kwargs)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\(((?:[^()\s]|\([^()\s]*\))+)(?: \"[^\"]*\")?\)|<(https?://[^<>\s]+)>")
_TOKEN = re.compile(r"[$€£]?\w+")
_NEAR, _MOST_NESTED = 24, 8


def dashes(text: str, checker: Checker, *, listed: bool) -> Iterator[Edit]:
    """Two hyphens between spaces are part of a command, unless a common word follows."""
    prose = without_literals(text)
    found = list(_DASH.finditer(prose))
    for dash in found:
        before, after = prose[max(0, dash.start() - _NEAR) : dash.start()], prose[dash.end() : dash.end() + _NEAR]
        defines = (
            len(found) == 1 and ":" not in prose and (listed or (prose.startswith("**") and before.endswith("**")))
        )
        if " --" not in dash[0] or fold(after).split(" ")[0].split("'")[0] in checker.policy.splitter.starters:
            yield Edit(
                *dash.span(), _between_figures(dash[0], before, after, prose, checker) or _pause(before, after, defines)
            )


def _between_figures(dash: str, before: str, after: str, sentence: str, checker: Checker) -> str | None:
    """A range, a score or a minus keeps its meaning."""
    settings = checker.settings["house"]
    left, right = _TOKEN.findall(fold(before))[-2:], _TOKEN.match(fold(after))
    if not right:
        return None
    figure, short = right[0].lstrip("$€£")[0].isdigit(), dash.strip() == "–"
    if short and figure and not dash.endswith(" ") and (dash.startswith(" ") or not before[-1:].strip("(")):
        return dash.replace("–", "-")
    if not left:
        return None
    figures = figure and (left[-1][-1].isdigit() or before.endswith(("%", "°")) or any(map(str.isdigit, left[-1])))
    named = left[-1] in settings["range_ends"] or any(map(str.isdigit, left[-1]))
    spans = named and (figure or right[0] in settings["range_ends"])
    if " " not in dash:
        return "-" if short or (figures and abs(len(left[-1]) - len(right[0])) <= 1) else None
    if short and (figures or spans):
        return f" {settings['range_word']} " if checker.covered and "=" not in sentence else " - "
    return None


def _pause(before: str, after: str, defines: bool) -> str:
    if not before.strip('*_"“( '):
        return ""
    if not after.strip("*_") or (after[0] in '"”' and not after[1:2].isalnum()):
        return "…"
    if after[0] in ".,;:!?)":
        return ""
    if before[-1] in ".,;:!?":
        return " "
    if "\u2e80" <= before[-1] <= "\u9fff":
        return "，"
    return ": " if defines else ", "


def emphasis(text: str, opened: list[str]) -> list[Edit]:
    """`opened` has the marks that an earlier sentence of the paragraph left open, and is brought up to date."""
    prose = _DUNDER.sub(lambda name: "x" * len(name[0]), without_literals(text))
    edits, waiting = [], list[re.Match[str]]()
    for mark in _EMPHASIS.finditer(prose):
        before, after = prose[max(0, mark.start() - 1) : mark.start()], prose[mark.end() : mark.end() + 1]
        if _is_spaced_script(before) and _is_spaced_script(after) and not (mark[0] == "**" and waiting):
            continue
        if before.strip() and (partner := next((each for each in reversed(waiting) if each[0][0] == mark[0][0]), None)):
            waiting.remove(partner)
            edits += [Edit(*partner.span(), ""), Edit(*mark.span(), "")]
            if len(partner[0]) > len(mark[0]):
                opened.append(mark[0][0])
        elif before.strip() and mark[0][0] in opened:
            opened.remove(mark[0][0])
            edits.append(Edit(*mark.span(), ""))
        elif after.strip() and after not in "./,)" and not _is_spaced_script(before):
            waiting = [*waiting[-_MOST_NESTED:], mark]
    for mark in waiting:
        if mark[0][0] == "*" and (
            prose[mark.end()].isupper() or (len(mark[0]) > 1 and not _UNPACKED.match(prose, mark.end()))
        ):
            opened.append("*")
            edits.append(Edit(*mark.span(), ""))
    return edits


def _is_spaced_script(char: str) -> bool:
    return char.isalnum() and char < "\u0e00"


def links(text: str) -> Iterator[Edit]:
    for link in _LINK.finditer(CODE_SPAN.sub(lambda code: "x" * len(code[0]), text)):
        label, address = (text[slice(*link.span(1))], link[2]) if link[2] else ("", link[3])
        yield Edit(*link.span(), f"{label} ({address})" if label and label != address else address)


def code_marks(text: str) -> Iterator[Edit]:
    return (Edit(*code.span(), code[2].strip()) for code in CODE_SPAN.finditer(text))
