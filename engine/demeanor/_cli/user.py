"""`demeanor user`."""

import click

from demeanor._cli.options import assignments
from demeanor._cli.terminal import OrderedGroup, console, json_option, open_engine, print_json, say, table


@click.group(cls=OrderedGroup)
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
    steps = [list(each.values()) for each in found["history"]]
    console().print(table(("Day", "Preference", "Source", "Value", "Confidence"), steps, "History"))


@user.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("user_id", metavar="ID")
@click.argument("words", nargs=-1, required=True, metavar="PREFERENCE=VALUE...")
def set_preferences(user_id: str, words: tuple[str, ...]) -> None:
    """Set preferences, each from 0 to 1.

    \b
      user set ana verbosity=0.1 humor=0.9
    """
    values = assignments(words)
    open_engine().users.set(user_id, **values)
    say(f"Set {', '.join(values)} for {user_id}.")


@user.command()
@click.argument("user_id", metavar="ID")
@click.option("--json", is_flag=True, expose_value=False, help="Print JSON, as it does anyway.")
def export(user_id: str) -> None:
    """Print everything that is stored about a user, as JSON."""
    print_json(open_engine().users.export(user_id))


@user.command()
@click.argument("user_id", metavar="ID")
def forget(user_id: str) -> None:
    """Erase everything that is stored about a user."""
    erased = open_engine().users.forget(user_id)
    say(f"Erased everything about {user_id}." if erased else f"Nothing was stored about {user_id}.")
