"""The admin's templates, and how values are shown in them. Nothing here makes HTML, so everything is escaped."""

import json
import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from demeanor._policy.edits import altered_values
from demeanor._policy.tables import TABLES
from demeanor._server.admin.visit import link
from demeanor._vocabulary import DIMENSIONS, POSTURES

GAP = "<!-- the rest follows -->"  # where a slow page's result goes

_LONGEST_DIFF = 4000  # in words; comparing is quadratic


def render(template: str, values: Mapping[str, Any]) -> bytes:
    return _templates.get_template(template).render(values).encode(errors="replace")


def row_link(row: Sequence[str]) -> str:
    """`row` is a table's name, then a row's key."""
    name, *key = row
    if name == "brain_config" and key:
        return link(f"/policy/{key[0]}")
    if len(key) == len(TABLES[name].key):
        return link(f"/tables/{name}/row", key=key)
    return link(f"/tables/{name}", q=" ".join(key))


def _marked(text: str, spans: Sequence[Mapping[str, Any]]) -> list[tuple[str, list[Mapping[str, Any]]]]:
    """The text in pieces, each with the spans that cover it."""
    edges = sorted({0, len(text), *(span[end] for span in spans for end in ("start", "end"))})
    return [(text[low:high], [s for s in spans if s["start"] <= low < s["end"]]) for low, high in pairwise(edges)]


def _differences(before: str, after: str) -> list[tuple[str, str]]:
    """The words that went and the words that came, in order; both hold the same text where nothing changed."""
    old, new = (re.findall(r"\S+\s*|\s+", text) for text in (before, after))
    if max(len(old), len(new)) > _LONGEST_DIFF:
        return [(before, after)]
    steps = SequenceMatcher(None, [word.strip() for word in old], [word.strip() for word in new], False).get_opcodes()
    return [("".join(old[a:b]), "".join(old[a:b] if step == "equal" else new[c:d])) for step, a, b, c, d in steps]


def _plain(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else f"{value:g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _words(name: str) -> str:
    return name.replace("_", " ")


def _sentence(text: object) -> str:
    words = str(text)
    return words[:1].upper() + words[1:] + "." * (words[-1:].isalnum() and "\n" not in words)


_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True,
    auto_reload=False,
)  # fmt: skip
_templates.globals.update(
    link=link, row_link=row_link, marked=_marked, differences=_differences, altered_values=altered_values,
    TABLES=TABLES, POSTURES=POSTURES, DIMENSIONS=DIMENSIONS, GAP=GAP,
)  # fmt: skip
_templates.filters.update(
    plain=_plain,
    words=_words,
    sentence=_sentence,
    heading=lambda name: _words(name[:1].upper() + name[1:]),
    percent=lambda share: "–" if share is None else f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}",
    number=lambda amount: "–" if amount is None else f"{amount:,.0f}",
    fixed=lambda value: f"{value:.2f}",
    when=lambda stamp: stamp[:19].replace("T", " "),
    pretty=lambda value: json.dumps(value, indent=2, ensure_ascii=False),
)
