"""What headings, list items and table rows become when they are written as sentences."""

import re

from demeanor._check.checker import Checker
from demeanor._check.spelling import capitalised
from demeanor._text.fold import fold
from demeanor._text.sentences import without_literals

_BAR = re.compile(r"(?<!\\)\|")
_UNDER_HEADER = re.compile(r"[ |:]*-[ |:-]*")
_FIRST_WORDS = re.compile(r"[*_]*([^\W\d_]+)(?:['’]\w+)?[*_]*(?: +(\w+))?")
_ENDED = re.compile(r"[.!?…:;,。！？：][*_)\"”’']*$|[^\w\s*_)\"”’'`\]%°+]$")


def full_stop(line: str) -> str:
    """What the line lacks to end as a sentence."""
    if not line or _ENDED.search(line[-8:]):
        return ""
    return "。" if "\u2e80" <= line[-1] <= "\u9fff" else "."


def numbered(number: int, item: str, checker: Checker) -> str:
    settings = checker.settings["house"]
    if not (checker.covered and 0 < number <= len(settings["ordinals"])):
        return f"{number}: {item}"
    first = _FIRST_WORDS.match(item)
    if first and first[1].capitalize() == settings["ordinals"][number - 1]:
        return item
    if first and first[1].istitle() and len(first[1]) + (first[1] == "A") > 1:
        following = first[2] or ""
        is_verb = following in settings["determiners"]
        if is_verb or (checker.policy.is_ordinary(first[1]) and not following[:1].isupper()):
            item = item[: first.start(1)] + first[1].lower() + item[first.end(1) :]
    return f"{settings['ordinals'][number - 1]}, {item}"


def cells_of(line: str) -> list[str]:
    """Empty if the line is no row of a table."""
    bars = [bar.start() for bar in _BAR.finditer(without_literals(line))]
    if not bars:
        return []
    cells = [line[low + 1 : high] for low, high in zip([-1, *bars], [*bars, len(line)], strict=True)]
    cells = [cell.strip().replace("\\|", "|") for cell in cells]
    return cells[not cells[0] : len(cells) - (not cells[-1])]


def is_under_header(line: str) -> bool:
    return "|" in line and bool(_UNDER_HEADER.fullmatch(line))


def row_as_sentence(cells: list[str], header: list[str]) -> str:
    names = [*header, *[""] * len(cells)]
    parts = [f"{name}: {cell}" if name else cell for name, cell in zip(names, cells, strict=False) if cell]
    return ("; " if any(", " in part for part in parts) else ", ").join(parts)


def as_sentence(item: str, checker: Checker) -> str:
    """Only an ordinary word gets a capital, since a command or a unit would be another with one."""
    first = item.split(" ", 1)[0].rstrip(",.:")
    return capitalised(item) if checker.policy.is_ordinary(fold(first)) else item
