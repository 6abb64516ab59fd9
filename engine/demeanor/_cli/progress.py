"""Progress of slow work, on standard error."""

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    """A bar on a terminal, and one line elsewhere. Work that is over at once shows nothing."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._label = ""

    def __call__(self, label: str, done: int, total: int) -> None:
        if label != self._label and done < total and total > 1:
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
            click.echo(f"{label}...", err=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._label = None, ""
