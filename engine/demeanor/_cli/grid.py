"""Tables that fit any terminal and break no word, so that an id can be copied."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Column, Table
from rich.text import Text

_GAP = 2
_LONGEST_WORD = 36  # a contract's id


@dataclass(frozen=True)
class Grid:
    """Columns where they fit, and otherwise a paragraph for each row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Text]]
    title: str | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self.title:
            yield Text(self.title, style="bold")
        if widths := self._widths(options.max_width - _GAP * (len(self.headers) - 1)):
            columns = (
                Column(Text(header), width=width, overflow="fold")
                for header, width in zip(self.headers, widths, strict=True)
            )
            table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
            for row in self.rows:
                table.add_row(*row)
            yield table
        else:
            for row in self.rows:
                yield from self._paragraph(row, console, options.max_width)

    def _widths(self, room: int) -> list[int] | None:
        """The column with the most to spare gives way first."""
        columns = list(zip(map(Text, self.headers), *self.rows, strict=True))
        least = [max(map(_least_width, column)) for column in columns]
        if sum(least) > room:
            return None
        widths = [min(room, max(_longest(cell.plain.splitlines()) for cell in column)) for column in columns]
        while sum(widths) > room:
            widths[max(range(len(widths)), key=lambda index: widths[index] - least[index])] -= 1
        return widths

    def _paragraph(self, row: Sequence[Text], console: Console, width: int) -> list[Text]:
        lines = [row[0]]
        for header, cell in zip(self.headers[1:], row[1:], strict=True):
            if not cell:
                continue
            field = Text.assemble((f"{header.lower()}: " if header else "", "dim"), cell)
            if lines[-1].cell_len + _GAP + field.cell_len <= width:
                lines[-1] += " " * _GAP
                lines[-1] += field
            else:
                lines += [Text(" " * _GAP) + line for line in field.wrap(console, max(1, width - _GAP))]
        return lines


def _least_width(cell: Text) -> int:
    return cell.cell_len if cell.no_wrap else min(_LONGEST_WORD, _longest(cell.plain.split()))


def _longest(texts: Sequence[str]) -> int:
    return max([1, *map(cell_len, texts)])
