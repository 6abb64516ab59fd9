"""The admin's templates, and how values are shown in them. Nothing here makes HTML, so everything is escaped."""

import json
import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from demeanor._policy.edits import altered_values
from demeanor._policy.profiles import LAYERED, REMOVED, key_in
from demeanor._policy.tables import TABLES
from demeanor._server.admin.visit import link
from demeanor._tuning.draft import row_id, version
from demeanor._vocabulary import DIMENSIONS, POSTURES

GAP = "<!-- the rest follows -->"  # where a slow page's result goes

_LONGEST_DIFF = 4000  # in words; comparing is quadratic


def render(template: str, values: Mapping[str, Any]) -> bytes:
    return _templates.get_template(template).render(values).encode(errors="replace")


def row_link(row: Sequence[str], under: str = "") -> str:
    """`row` is a table's name, then a row's key."""
    name, *key = row
    if name == "brain_config" and key:
        return _link_under(under, f"/policy/{key[0]}")
    if len(key) == len(TABLES[name].key):
        return _link_under(under, f"/tables/{name}/row", key=key)
    return _link_under(under, f"/tables/{name}", q=" ".join(key))


def links_under(profile: str) -> dict[str, Any]:
    """A page that shows a profile keeps to it, in its links to whatever a profile can change."""
    return {"under": profile, "link": partial(_link_under, profile), "row_link": partial(row_link, under=profile)}


def _link_under(profile: str, path: str, /, **query: Any) -> str:
    _, section, table, *_ = f"{path}//".split("/")
    layered = section in ("policy", "house") or (section == "tables" and table in LAYERED)
    return link(path, **{"under": layered and profile, **query})


def _described(change: Mapping[str, Any]) -> dict[str, Any]:
    """A change as it is listed. One to a profile's layer is told as a change to the row that it lies over."""
    old, new, table, key, profile = change["old"], change["new"], change["table"], change["key"], ""
    verb, values = "added" if not old else "removed" if not new else "changed", altered_values(change)
    if table == "profile_row" and (old or new)["target"] in TABLES:
        profile, table, key = key[0], key[1], list(key_in(old or new))
        verb = "reset" if not new else "removed" if new["cells"] == REMOVED else "changed" if old else "set"
        values = [(name.removeprefix("cells."), was, now) for name, was, now in values if name != "cells"]
    return {"verb": verb, "table": table, "key": key, "profile": profile, "cells": values}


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
    link=link, row_link=row_link, marked=_marked, differences=_differences, described=_described,
    row_id=row_id, version=version, LAYERED=LAYERED,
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
