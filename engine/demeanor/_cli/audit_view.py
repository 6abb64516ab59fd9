"""An audit in the terminal: the first few of each thing. The page and the JSON have the rest."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from demeanor._cli.terminal import console, safe, say, shortened, table
from demeanor._tuning.audit.replies import UNKNOWN
from demeanor._tuning.audit.run import Report
from demeanor._tuning.audit.wording import caveats, counted, effect_of, headline, share

_ROWS, _MONTHS, _EXAMPLES, _MODELS, _TICS = 12, 6, 2, 3, 3
_KINDS = ("openings", "phrases", "spared")
_TURN, _REPLY, _NAME = 100, 260, 40


def show_audit(report: Report, *, has_page: bool) -> None:
    _print(headline(report), "bold")
    for note in caveats(report):
        say(note)
    if not report["turns"]:
        return
    _show_counts(report)
    if report["examples"]:
        _print("\nThe worst replies", "bold")
    for number, example in enumerate(report["examples"][:_EXAMPLES]):
        _show_example(example, first=not number)
    models = [(model, tics) for model, tics in report["tics"].items() if any(map(tics.get, _KINDS))]
    for model, tics in models[:_MODELS]:
        _show_tics(model, tics)
    if not models:
        say("\nNo tic was found. It takes a phrase that comes up in several unrelated chats.")
    if not has_page:
        say("\nFor charts, and more examples and tics, add --html audit.html.")


def _print(text: str, style: str = "") -> None:
    console().print(Text(safe(text), style))


def _show_counts(report: Report) -> None:
    if report["rules"]:
        described = report["descriptions"]["rules"]
        rows = [(name, share(count, report["turns"]), described[name]) for name, count in report["rules"].items()]
        say()
        console().print(table(("Rule", "Replies", "What it finds"), rows))
    _print("\nReplies that break a rule", "bold")
    months = {} if report["months"].keys() == {UNKNOWN} else report["months"]
    for title, counts in (("posture (how the user's turn was read)", report["postures"]), ("model", report["models"])):
        _show_groups(title, list(counts.items())[:_ROWS], len(counts))
    if months:
        _show_groups("month", list(months.items())[-_MONTHS - (UNKNOWN in months) :], len(months))


def _show_groups(title: str, groups: list[tuple[str, Any]], total: int) -> None:
    from rich.columns import Columns

    say(f"By {title}{f', {len(groups)} of {total:,}' * (len(groups) < total)}:")
    names = [safe(shortened(name, _NAME)) for name, _ in groups]
    width = max(map(len, names))
    cells = [
        Text(f"  {name:<{width}}  {share(each['broken'], each['turns'])}")
        for name, (_, each) in zip(names, groups, strict=True)
    ]
    console().print(Columns(cells, column_first=True))


def _show_example(example: Mapping[str, Any], *, first: bool) -> None:
    from rich.table import Column, Table

    rows = [
        ("User", shortened(example["text"], _TURN)),
        ("Reply", _ends(example["reply"])),
        ("Breaks", f"{', '.join(example['rules'])} ({shortened(example['model'], _NAME)})"),
        ("Cut to", "(the same)" if example["cut"] == example["reply"] else _ends(example["cut"])),
    ]
    if example["remaining"]:
        rows.append(("Then", f"only a rewrite can mend {', '.join(example['remaining'])}"))
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for label, text in rows:
        grid.add_row(label, Text(safe(text)))
    if not first:
        say()
    console().print(grid)


def _ends(text: str) -> str:
    """Filler is mostly at the start and at the end."""
    line = " ".join(text.split())
    return line if len(line) <= _REPLY else f"{line[: _REPLY // 2]} … {line[-_REPLY // 2 :]}"


def _show_tics(model: str, tics: Mapping[str, Any]) -> None:
    name = "the model" if model == UNKNOWN else shortened(model, _NAME)
    _print(f"\nTics of {name}, in {'a sample of ' * tics['sampled']}{counted(tics['chats'], 'chat')}", "bold")
    for verb, kind in (("Opens with", "openings"), ("Says", "phrases")):
        for tic in tics[kind][:_TICS]:
            count, effect = share(tic["chats"], tics["chats"]), effect_of(tic)
            _print(f'{verb} "{tic["phrase"]}" in {count}{f"; {effect}" if effect else ""}')
            say(f"  {tic['command']}")  # never wrapped, so that it can be pasted
    if spared := [f'"{tic["phrase"]}" in {tic["chats"]:,}' for tic in tics["spared"][:_TICS]]:
        _print(f"Not safe to ban: {', '.join(spared)}")
