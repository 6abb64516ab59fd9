"""A comparison in the terminal: its progress on standard error, and then its report."""

import sys
from collections import Counter
from pathlib import Path

from demeanor._cli.progress import ProgressBar
from demeanor._cli.terminal import console, notify, safe, say, shortened, table
from demeanor._tuning.compare.figures import Figures
from demeanor._tuning.compare.results import Result
from demeanor._tuning.compare.summary import caveats, headline, sections

_LINES_IN_A_LOG = 20
_TURN_SHOWN = 60


class Watch:
    """A bar on a terminal. A run can take an hour, so a log gets a line now and then."""

    def __init__(self, saved: Path) -> None:
        self._saved: Path | None = saved
        self._bar = ProgressBar()
        self._causes: set[str] = set()
        self._what, self._done, self._total = "", 0, 0

    def started(self, what: str, saved: int, total: int) -> None:
        if self._saved:
            notify(f"Results are kept in {self._saved.absolute()}, with the text of the turns and the replies.")
            self._saved = None
        self._what, self._done, self._total = what.capitalize(), saved, total
        notify(f"{self._what}: {saved:,} saved, {total - saved:,} to ask for.")
        if sys.stderr.isatty():
            self._bar(self._what, saved, total)

    def finished(self, result: Result) -> None:
        self._done += 1
        if result["error"] and result["error"] not in self._causes:
            self._causes.add(result["error"])
            self._bar.close()
            notify(f"A call failed: {result['error']}")
        if sys.stderr.isatty():
            self._bar(self._what, self._done, self._total)
        elif self._done == self._total or self._done % max(5, self._total // _LINES_IN_A_LOG) == 0:
            notify(f"{self._what}: {self._done:,} of {self._total:,}")

    def close(self) -> None:
        self._bar.close()


def show_comparison(report: Figures) -> None:
    say(headline(report))
    for section in sections(report):
        say()
        console().print(table(section.headers, section.rows, safe(section.title)))
        for note in section.notes:
            say(note)
    if failures := report["failures"]:
        first = {each["error"]: each for each in reversed(failures)}
        rows = [
            (cause, count, f"{first[cause]['way']}: {shortened(first[cause]['text'], _TURN_SHOWN)}")
            for cause, count in Counter(each["error"] for each in failures).most_common()
        ]
        say()
        console().print(table(("Cause", "Calls", "The first"), rows, "Failed calls"))
    if notes := caveats(report):
        say("\n".join(["", *notes]))
