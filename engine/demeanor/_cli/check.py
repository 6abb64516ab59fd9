"""`demeanor check`."""

import sys
from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.batch import batch_option, run_batch
from demeanor._cli.options import agent_option, history_option, profile_option, user_option
from demeanor._cli.score import turn_fields
from demeanor._cli.terminal import console, json_option, open_services, print_json, say, table, text_argument


@click.command()
@click.argument("reply", required=False)
@click.option("--turn", metavar="TEXT", help="The user's turn, which is scored first.")
@click.option("--contract", metavar="FILE", help="A contract saved from `demeanor score`.")
@history_option
@user_option
@agent_option
@profile_option
@click.option("--repair", is_flag=True, help="Also cut the filler, and print what is left.")
@batch_option
@json_option
def check(
    reply: str | None, turn: str | None, contract: str | None, history: str | None, user: str | None,
    agent: str | None, profile: str | None, repair: bool, batch: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Check a reply against a contract. REPLY may be - for standard input.

    Exits 1 if the reply breaks a rule; with --repair, only if one is still broken.
    """
    if (reply is None) == (batch is None):
        raise click.UsageError("give either the REPLY or --batch FILE")
    if None not in (turn, contract) or (turn, contract, batch) == (None, None, None):
        raise click.UsageError("give either --turn TEXT or --contract FILE")
    if [reply, turn, contract, history, batch].count("-") > 1:
        raise click.UsageError("only one input can come from standard input")
    from demeanor._files.records import read_contract
    from demeanor._turn.lines import check_line

    defaults = {**turn_fields(history, user, agent, profile), "text": turn and text_argument(turn, "the turn")}
    if contract is not None:
        defaults["contract"] = read_contract(contract)
    reply = reply and text_argument(reply, "the reply")
    services = open_services()

    def answer(line: Mapping[str, Any]) -> dict[str, Any]:
        return check_line(services.turns, {**defaults, **line}, repair=repair)

    if batch is not None:
        sys.exit(run_batch(batch, answer, _status))
    result = answer({"reply": reply})
    if as_json:
        print_json(result)
    else:
        _show(result)
    sys.exit(_status(result))


def _status(result: Mapping[str, Any]) -> int:
    return int(bool(result.get("remaining", result["violations"])))


def _show(result: Mapping[str, Any]) -> None:
    if result["passed"]:
        say("No violations.")
    else:
        rows = [
            (each["rule"], f"{each['start']}-{each['end']}", each["text"] or "(missing)")
            for each in result["violations"]
        ]
        console().print(table(("Violation", "At", "Text"), rows))
    if "reply" in result:
        left = ", ".join(sorted({each["rule"] for each in result["remaining"]}))
        say(f"\nReply ({result['status']}{f'; a rewrite is needed for {left}' if left else ''}):\n{result['reply']}")
