"""One self-contained page, with no script: the charts, the worst replies and the tics."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from itertools import pairwise
from typing import Any

from jinja2 import Environment, StrictUndefined

from demeanor._tuning.audit import wording
from demeanor._tuning.audit.replies import UNKNOWN
from demeanor._tuning.audit.run import Report

_DATA = files(__package__) / "data"
_LONGEST_SHOWN = 6000  # characters of a message, half from each end
_GAP = "\n\n[…]\n\n"


def page(report: Report, visible: Callable[[str], str]) -> str:
    """`visible` spells out the characters that would act on the text around them."""
    template, style = ((_DATA / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css"))
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    return environment.from_string(template).render(
        report=report, wording=wording, marked=_marked, ends=_ends, unknown=UNKNOWN, style=style
    )


def _ends(text: str) -> str:
    half = _LONGEST_SHOWN // 2
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:half]}{_GAP}{text[-half:]}"


def _marked(example: Mapping[str, Any]) -> list[tuple[str, list[str]]]:
    """The reply in stretches, each with the rules that it breaks."""
    reply, half = example["reply"], _LONGEST_SHOWN // 2
    shown = [(0, len(reply))] if len(reply) <= _LONGEST_SHOWN else [(0, half), (len(reply) - half, len(reply))]
    stretches: list[tuple[str, list[str]]] = []
    for low, high in shown:
        spans = [each for each in example["violations"] if each["start"] < high and low < each["end"]]
        edges = {low, high, *(min(high, max(low, each[side])) for each in spans for side in ("start", "end"))}
        stretches += [(_GAP, [])] * bool(low)
        stretches += [
            (reply[start:end], sorted({each["rule"] for each in spans if each["start"] <= start < each["end"]}))
            for start, end in pairwise(sorted(edges))
        ]
    return stretches
