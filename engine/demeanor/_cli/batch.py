"""JSON Lines in, one JSON line out for each, in order and as soon as it has arrived."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from demeanor._cli.terminal import print_json
from demeanor._errors import InputError

batch_option = click.option(
    "--batch", metavar="FILE", help="Read JSON Lines (- for standard input), and answer each line."
)


def run_batch(source: str, answer: Callable[[Mapping[str, Any]], dict[str, Any]], status: Callable[[Any], int]) -> int:
    """Returns the worst exit status. A bad line is answered with its error, and the batch goes on."""
    from demeanor._files.records import read_batch

    worst = 0
    for number, line in read_batch(source):
        try:
            result = {"error": str(line)} if isinstance(line, InputError) else answer(line)
        except InputError as error:
            result = {"error": f"line {number}: {error}"}
        worst = max(worst, 2 if "error" in result else status(result))
        print_json(result, indent=None)
    return worst
