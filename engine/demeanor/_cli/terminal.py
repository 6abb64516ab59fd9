"""What commands share: the engine, text arguments, and output in which users' text stays text."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from demeanor._errors import InputError

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from demeanor._engine import Engine

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)")
_UNDECODED = re.compile("[\udc80-\udcff]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def safe(text: str) -> str:
    """Control characters are shown, not obeyed."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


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


class ProgressBar:
    """A bar on a terminal, and one line elsewhere. Work that is over at once shows nothing."""

    _FEW = 1

    def __init__(self) -> None:
        self._bar: Any = None
        self._label = ""

    def __call__(self, label: str, done: int, total: int) -> None:
        if label != self._label and done < total and total > self._FEW:
            self._label = label
            self._start(label, total)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        if done >= total:
            self.close()

    def _start(self, label: str, total: int) -> None:
        self.close()
        self._label = label
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task(label, total=total)
            self._bar.start()
        else:
            notify(f"{label} ({total:,})...")

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._label = None, ""


def open_engine(**options: Any) -> "Engine":
    from demeanor._engine import Engine

    root, bar = click.get_current_context().find_root(), ProgressBar()
    root.call_on_close(bar.close)
    return root.with_resource(Engine(root.obj, progress=bar, **options))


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

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 120)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> "Table":
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(header, overflow="fold") for header in headers)
    grid = Table(*columns, title=title, box=box.SIMPLE_HEAD, title_justify="left", title_style="bold", show_edge=False)
    for row in rows:
        grid.add_row(
            *(cell if isinstance(cell, Text) else Text("" if cell is None else safe(str(cell))) for cell in row)
        )
    return grid
