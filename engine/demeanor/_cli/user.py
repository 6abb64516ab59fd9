"""`demeanor user` and `demeanor feedback`."""

import click

from demeanor._cli.terminal import console, json_option, open_engine, print_json, say, table
from demeanor._errors import InputError


@click.group()
def user() -> None:
    """See, set and erase users' durable preferences."""


@user.command("list")
@json_option
def list_users(as_json: bool) -> None:
    """List every user with their preferences. 0.5 is no leaning."""
    users = open_engine().users.list()
    if as_json:
        print_json(users)
    elif not users:
        say("No preferences are stored.")
    else:
        rows = [
            (each["id"], name, *leaning.values()) for each in users for name, leaning in each["preferences"].items()
        ]
        console().print(table(("User", "Preference", "Value", "Confidence"), rows))


@user.command()
@click.argument("user_id", metavar="ID")
@json_option
def show(user_id: str, as_json: bool) -> None:
    """Show a user's preferences and how they came about."""
    found = open_engine().users.show(user_id)
    if as_json:
        print_json(found)
        return
    rows = [(name, *leaning.values()) for name, leaning in found["preferences"].items()]
    console().print(table(("Preference", "Value", "Confidence"), rows), "")
    console().print(
        table(
            ("Day", "Preference", "Source", "Value", "Confidence"),
            [list(each.values()) for each in found["history"]],
            "History",
        )
    )


@user.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("user_id", metavar="ID")
@click.argument("words", nargs=-1, required=True, metavar="PREFERENCE=VALUE...")
def set_preferences(user_id: str, words: tuple[str, ...]) -> None:
    """Set preferences, each from 0 to 1: `user set ana verbosity=0.1 humor=0.9`."""
    from demeanor._policy.edits import json_or_text

    parts = [part for word in words for part in word.removeprefix("--").split("=", 1)]
    if len(parts) % 2:
        raise InputError(f"{parts[-1]!r} has no value; write it like verbosity=0.1")
    values = {
        name.replace("-", "_"): json_or_text(f"0{value}" if value.startswith(".") else value)
        for name, value in zip(parts[::2], parts[1::2], strict=True)
    }
    open_engine().users.set(user_id, **values)
    say(f"Set {', '.join(values)} for {user_id}.")


@user.command()
@click.argument("user_id", metavar="ID")
@json_option
def export(user_id: str, as_json: bool) -> None:
    """Print everything that is stored about a user, as JSON."""
    print_json(open_engine().users.export(user_id))


@user.command()
@click.argument("user_id", metavar="ID")
def forget(user_id: str) -> None:
    """Erase everything that is stored about a user."""
    erased = open_engine().users.forget(user_id)
    say(f"Erased everything about {user_id}." if erased else f"Nothing was stored about {user_id}.")


@click.command()
@click.argument("contract_id")
@click.argument("rating", type=click.Choice(["up", "down"], case_sensitive=False))
@click.option("--reason", help="Such as too_long, too_jokey or wrong_posture; see the table feedback_reason.")
@click.option("--user", "user_id", metavar="ID", help="Let the reason move this user's preference a little.")
@json_option
def feedback(contract_id: str, rating: str, reason: str | None, user_id: str | None, as_json: bool) -> None:
    """Rate a recorded turn."""
    result = open_engine().feedback(contract_id, rating, reason, user_id)
    if as_json:
        print_json(result)
    else:
        say(f"Recorded.{f' A preference of {user_id} moved a step.' if result['adapted'] else ''}")
