"""A contract and its explanation, for people."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from demeanor._cli.terminal import console, safe, shortened, table

_COLOURS = {
    "urgent": "red", "serious": "dark_orange", "supportive": "magenta", "listening": "orchid", "celebratory": "yellow",
    "playful": "green", "focused": "blue", "collaborative": "cyan", "reflective": "medium_purple",
    "challenging": "orange3",
}  # fmt: skip
_BAR = 10
_BORDER = 6  # the corners and padding beside a panel's subtitle
_DIMENSION_WIDTH = 37
_KEY_SHOWN, _TURN_SHOWN = 47, 600


def posture_label(posture: str) -> Text:
    return Text(posture, style=f"bold {_COLOURS.get(posture, 'default')}")


def _marked(text: str, spans: Sequence[tuple[int, int, str]]) -> Text:
    """The text with a style on each span."""
    edges = sorted({0, len(text), *(min(edge, len(text)) for start, end, _ in spans for edge in (start, end))})
    result = Text()
    for start, end in pairwise(edges):
        result.append(safe(text[start:end]), next((style for low, high, style in spans if low <= start < high), ""))
    return result


def show_contract(text: str, contract: Mapping[str, Any]) -> None:
    why = contract.get("explanation")
    matches = why["matches"] if why else ()
    spans = [(each["start"], each["end"], "strike" if each["voided"] else "bold underline") for each in matches]
    title = posture_label(contract["posture"]) + Text(
        f" · confidence {contract['confidence']:.2f}", style="not bold default"
    )
    if contract["high_stakes"]:
        title.append(f" · high stakes: {safe(contract['high_stakes'])}", style="bold red")
    rules = ", ".join(
        " ".join([rule, *(f"{'≤' if key == 'max' else '≈'}{value}" for key, value in setting.items())])
        for rule, setting in contract["rules"].items()
    )
    summary = Table.grid(padding=(0, 2))
    summary.add_column(style="dim", no_wrap=True)
    summary.add_column(overflow="fold")
    summary.add_row("turn", _marked(text[:_TURN_SHOWN] + "…" * (len(text) > _TURN_SHOWN), spans))
    for name, value in (
        ("directive", contract["directive"]),
        ("rules", rules),
        ("reasons", ", ".join(contract["reasons"])),
    ):
        summary.add_row(name, Text(safe(value)))
    subtitle = Text(f"revision {contract['revision']} · id {contract['id']}", style="dim")
    colour, screen = _COLOURS.get(contract["posture"], "default"), console()
    if subtitle.cell_len + _BORDER > screen.width:
        summary.add_row("revision", contract["revision"])
        summary.add_row("id", contract["id"])
        subtitle = Text()
    panel = Panel(
        summary, title=title, title_align="left", subtitle=subtitle, subtitle_align="right", border_style=colour
    )
    below = _explanation(why, colour) if why else [_dimensions(contract["dimensions"], colour, screen.width)]
    screen.print(Group(panel, *below))


def _bar(value: float, colour: str) -> Text:
    filled = min(_BAR, round(value * _BAR))
    return Text.assemble(("━" * filled, colour), ("─" * (_BAR - filled), "dim"), f" {value:.2f}", no_wrap=True)


def _row(row: Sequence[str]) -> str:
    key = ", ".join(row[1:])
    return f"{row[0]}[{shortened(key, _KEY_SHOWN)}]" if key else row[0]


def _dimensions(values: Mapping[str, float], colour: str, width: int) -> Table:
    cells = [cell for name, value in values.items() for cell in (Text(f"  {name}", style="dim"), _bar(value, colour))]
    grid, across = Table.grid(padding=(0, 1)), 2 * max(1, min(3, width // _DIMENSION_WIDTH))
    for start in range(0, len(cells), across):
        grid.add_row(*cells[start : start + across])
    return grid


def _explanation(why: Mapping[str, Any], colour: str) -> Iterator[RenderableType]:
    sections = [
        table(
            ("Signal", "Strength", "From earlier turns"),
            [(each["signal"], _bar(each["strength"], colour), each["carried"] or "") for each in why["signals"]],
        ),
        table(
            ("Matched", "Signal", "Row"),
            [
                (each["text"], each["signal"] + " (voided)" * each["voided"], _row(each["row"]))
                for each in why["matches"]
            ],
        ),
        table(
            ("Nearest example", "Signal", "Similarity"),
            [
                (
                    each["text"],
                    "not " * (each["row"][0] != "signal_example") + each["signal"],
                    f"{each['similarity']:.2f}",
                )
                for each in why["nearest"]
            ],
        ),
        table(
            ("Adjusted", "From", "To", "Row"),
            [
                (each["signal"], f"{each['before']:.2f}", f"{each['after']:.2f}", _row(each["row"]))
                for each in why.get("adjustments", ())
            ],
        ),
        table(
            ("Danger", "Evidence so far", "State"),
            [(each["signal"], _bar(each["evidence"], colour), each["state"]) for each in why.get("danger", ())],
        ),
        table(
            ("Posture", "Vote", "From"),
            [
                (
                    posture_label(each["posture"])
                    + Text(" (runner-up)" * (each["posture"] == why["runner_up"]), style="dim"),
                    f"{each['vote']:.2f}",
                    ", ".join(f"posture_vote[{signal}] {vote:.2f}" for signal, vote in each["from"].items()),
                )
                for each in why["votes"]
            ],
        ),
        table(
            ("Dimension", "Value", "Path from posture_target"),
            [(name, _bar(steps[-1]["value"], colour), _path(steps)) for name, steps in why["dimensions"].items()],
        ),
        table(("Rule", "Settled by"), [(rule, _row(row)) for rule, row in why["rules"].items()]),
        table(
            ("Rule", "This row yielded", "To"),
            [(each["rule"], _row(each["row"]), _row(each["to"])) for each in why.get("yielded", ())],
        ),
    ]
    for section in sections:
        if section.rows:
            yield ""
            yield section


def _path(steps: Sequence[Mapping[str, Any]]) -> Text:
    path = Text(f"{steps[0]['value']:.2f}")
    for step in steps[1:]:
        path.append(f" → {step['value']:.2f} ")
        path.append(safe(_row(step["row"][:2])), style="red" if step["stage"] in ("clamp", "humor") else "dim")
    return path
