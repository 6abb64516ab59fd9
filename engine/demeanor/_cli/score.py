"""`demeanor score`."""

import sys
from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.batch import batch_option, run_batch
from demeanor._cli.options import agent_option, history_option, profile_option, user_option
from demeanor._cli.terminal import json_option, open_services, print_json, text_argument


def turn_fields(history: str | None, user: str | None, agent: str | None, profile: str | None) -> dict[str, Any]:
    from demeanor._files.records import read_history

    earlier = None if history is None else read_history(history)
    return {"history": earlier, "user": user, "agent": agent, "profile": profile}


@click.command()
@click.argument("text", required=False)
@history_option
@user_option
@agent_option
@profile_option
@click.option("--explain", is_flag=True, help="Show the evidence and the rows responsible.")
@click.option("--record", is_flag=True, help="Store telemetry, and learn the user's standing requests.")
@batch_option
@json_option
def score(
    text: str | None, history: str | None, user: str | None, agent: str | None, profile: str | None,
    explain: bool, record: bool, batch: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Print the contract for a turn. TEXT may be - for standard input.

    The contract is JSON, except on a terminal without --json.
    """
    if (text is None) == (batch is None):
        raise click.UsageError("give either the turn's TEXT or --batch FILE")
    if [text, history, batch].count("-") > 1:
        raise click.UsageError("only one input can come from standard input")
    from demeanor._turn.lines import request_of
    from demeanor._turn.record import Delivery
    from demeanor._turn.turn import Turn

    defaults = turn_fields(history, user, agent, profile)
    text = text and text_argument(text, "the turn")
    services = open_services()

    def begin(line: Mapping[str, Any]) -> Turn:
        turn = services.turns.begin(request_of({**defaults, **line}))
        if record:
            turn.record(Delivery(directive_applied=False))
        return turn

    def answer(turn: Turn) -> dict[str, Any]:
        return turn.explained() if explain else turn.contract.to_dict()

    if batch is not None:
        sys.exit(run_batch(batch, lambda line: answer(begin(line)), lambda result: 0))
    turn = begin({"text": text})
    if as_json or not (explain or sys.stdout.isatty()):
        print_json(answer(turn))
    else:
        from demeanor._cli.contract_view import show_contract

        show_contract(turn.text, answer(turn))
