"""`demeanor feedback`."""

import click

from demeanor._cli.terminal import json_option, open_engine, print_json, say


@click.command()
@click.argument("contract_id")
@click.argument("rating", type=click.Choice(["up", "down"], case_sensitive=False))
@click.option("--reason", help="Such as too_long or wrong_posture; `policy show feedback_reason` lists them.")
@click.option("--user", metavar="ID", help="Let the reason move this user's preference a little.")
@json_option
def feedback(contract_id: str, rating: str, reason: str | None, user: str | None, as_json: bool) -> None:
    """Rate a recorded turn. `report --recent N` lists their ids."""
    result = open_engine().feedback(contract_id, rating, reason, user)
    if as_json:
        print_json(result)
    else:
        say(f"Recorded. A preference of {user} moved a step." if result["adapted"] else "Recorded.")
