"""`demeanor user`."""

from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.options import assignments
from demeanor._cli.terminal import (
    OrderedGroup,
    console,
    json_option,
    open_engine,
    open_services,
    print_json,
    say,
    table,
)


@click.group(cls=OrderedGroup)
def user() -> None:
    """See, set and erase what is stored about users."""


@user.command("list")
@json_option
def list_users(as_json: bool) -> None:
    """List every user about whom anything is stored. A preference of 0.5 is no leaning."""
    from demeanor._runtime.users import stored_counts

    services = open_services()
    users = services.users.list()
    if as_json:
        print_json(users)
    elif not users:
        say("Nothing is stored about any user.")
    else:
        stored = stored_counts(services.db)
        rows = [(each["id"], _leanings(each["preferences"]), _counted(stored.get(each["id"], {}))) for each in users]
        console().print(table(("User", "Preferences", "Stored"), rows))


def _leanings(preferences: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {each['value']:.2f}" for name, each in preferences.items())


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {kind}{'s' * (count != 1)}" for kind, count in counts.items())


@user.command()
@click.argument("user_id", metavar="ID")
@json_option
def show(user_id: str, as_json: bool) -> None:
    """Show a user's preferences and how they came about."""
    from demeanor._runtime.users import stored_counts

    services = open_services()
    found = services.users.show(user_id)
    if as_json:
        print_json(found)
        return
    rows = [(name, *leaning.values()) for name, leaning in found["preferences"].items()]
    console().print(table(("Preference", "Value", "Confidence"), rows), "")
    steps = [list(each.values()) for each in found["history"]]
    console().print(table(("Day", "Preference", "Source", "Value", "Confidence"), steps, "History"))
    say(f"\nStored: {_counted(stored_counts(services.db, user_id).get(user_id, {}))}.")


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
@click.argument("names", nargs=-1, required=True, metavar="PREFERENCE...")
def unset(user_id: str, names: tuple[str, ...]) -> None:
    """Remove preferences, and keep the user's others."""
    open_engine().users.set(user_id, **{name.replace("-", "_"): None for name in names})
    say(f"Removed {', '.join(names)} for {user_id}.")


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
