"""`demeanor score`."""

import sys
from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.batch import batch_option, run_batch
from demeanor._cli.options import agent_option, history_option, user_option
from demeanor._cli.terminal import json_option, open_engine, print_json, text_argument


def turn_fields(history: str | None, user: str | None, agent: str | None) -> dict[str, Any]:
    from demeanor._files.records import read_history

    return {"history": None if history is None else read_history(history), "user": user, "agent": agent}


@click.command()
@click.argument("text", required=False)
@history_option
@user_option
@agent_option
@click.option("--explain", is_flag=True, help="Show the evidence and the rows responsible.")
@click.option("--record", is_flag=True, help="Store telemetry, and learn the user's standing requests.")
@batch_option
@json_option
def score(
    text: str | None, history: str | None, user: str | None, agent: str | None,
    explain: bool, record: bool, batch: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Print the contract for a turn. TEXT may be - for standard input.

    The contract is JSON, except on a terminal without --json.
    """
    if (text is None) == (batch is None):
        raise click.UsageError("give either the turn's TEXT or --batch FILE")
    if [text, history, batch].count("-") > 1:
        raise click.UsageError("only one input can come from standard input")
    from demeanor._decide.explain import explained
    from demeanor._lines import decide_line

    defaults = turn_fields(history, user, agent)
    text = text and text_argument(text, "the turn")
    engine = open_engine()

    def answer(line: Mapping[str, Any]) -> dict[str, Any]:
        decision = decide_line(engine, {**defaults, **line})
        if record:
            engine.record(decision.contract, directive_applied=False)
        return explained(decision, line["text"]) if explain else decision.contract.to_dict()

    if batch is not None:
        sys.exit(run_batch(batch, answer, lambda result: 0))
    contract = answer({"text": text})
    if as_json or not (explain or sys.stdout.isatty()):
        print_json(contract)
    else:
        from demeanor._cli.contract_view import show_contract

        show_contract(text or "", contract)
