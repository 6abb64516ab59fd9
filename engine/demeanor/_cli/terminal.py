"""What commands share: the engine, text arguments, and output in which users' text stays text."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.progress import ProgressBar
from demeanor._errors import InputError, shown, suggest

if TYPE_CHECKING:
    from rich.console import Console

    from demeanor._cli.grid import Grid
    from demeanor._engine import Engine
    from demeanor._services import Services

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)")
_UNDECODED = re.compile("[\udc80-\udcff]")
_PIPED_WIDTH = 120

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def safe(text: str) -> str:
    """Control characters are shown, not obeyed."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shortened(text: str, most: int) -> str:
    """The start of a text, on one line."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most]}…"


def say(text: str = "") -> None:
    click.echo(safe(text))


def notify(text: str) -> None:
    click.echo(safe(text), err=True)


def print_json(value: object, *, indent: int | None = 2) -> None:
    click.echo(json.dumps(value, indent=indent))


class NoticeHandler(logging.Handler):
    """Each notice once, however many lines of a batch give it."""

    def __init__(self) -> None:
        super().__init__()
        self._last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) != self._last:
            self._last = message
            with suppress(OSError):  # a log on a full disk must not stop the work that it reports on
                notify(f"Note: {message}")


class OrderedGroup(click.Group):
    """Lists its commands in the order given, and meets a typing slip with the nearest one."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, known = args[0], self.list_commands(ctx)
        if name not in known and not name.startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {shown(name)}; {suggest(name, known)}")
        return super().resolve_command(ctx, args)


def open_engine(*, mention_upgrade: bool = True, **options: Any) -> "Engine":
    from demeanor._engine import Engine, services_of

    root, bar = click.get_current_context().find_root(), ProgressBar()
    root.call_on_close(bar.close)
    engine = root.with_resource(Engine(root.obj, progress=bar, **options))
    if mention_upgrade and services_of(engine).store.upgrade_is_waiting():
        notify("This Demeanor has a newer default policy. `demeanor policy upgrade` merges it, and keeps your edits.")
    return engine


def open_services(**options: Any) -> "Services":
    from demeanor._engine import services_of

    return services_of(open_engine(**options))


def text_argument(value: str, name: str) -> str:
    """`-` is standard input."""
    if value == "-":
        from demeanor._files.text import read_text

        return read_text("-")
    if _UNDECODED.search(value):
        raise InputError(f"{name} is not valid UTF-8")
    return value


def console() -> "Console":
    from rich.console import Console

    class Screen(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit 1

    return Screen(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> "Grid":
    from rich.text import Text

    from demeanor._cli.grid import Grid

    def cell(value: object) -> Text:
        return value if isinstance(value, Text) else Text("" if value is None else safe(str(value)))

    return Grid([*map(safe, headers)], [[*map(cell, row)] for row in rows], title)


def record_table(columns: Sequence[str], records: Iterable[Mapping[str, Any]], title: str | None = None) -> "Grid":
    """Some fields of each record, under their own names."""
    headers = [name.replace("_", " ").capitalize() for name in columns]
    return table(headers, ([record[name] for name in columns] for record in records), title)
