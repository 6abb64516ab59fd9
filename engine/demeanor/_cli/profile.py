"""`demeanor profile`."""

import click

from demeanor._cli.policy.changes import show_changes
from demeanor._cli.policy.editing import report_edit
from demeanor._cli.policy.options import draft_option, edit_target
from demeanor._cli.terminal import OrderedGroup, console, json_option, open_services, print_json, record_table, say


@click.group(cls=OrderedGroup)
def profile() -> None:
    """Keep several voices in one database. Edit one with --profile on the `policy` commands."""


@profile.command("list")
@json_option
def list_profiles(as_json: bool) -> None:
    """List the profiles."""
    from demeanor._runtime.profile_editing import listed

    profiles = listed(open_services().live_rows.rows())
    if as_json:
        print_json(profiles)
    else:
        console().print(record_table(("name", "from", "rows", "description"), profiles))


@profile.command()
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """Show where a profile differs from what it is made from."""
    from demeanor._runtime.profile_editing import differences, listed

    rows = open_services().live_rows.rows()
    changes = [change.to_dict() for change in differences(rows, name)]
    found = next((each for each in listed(rows) if each["name"] == name), {"name": name, "from": None})
    if as_json:
        print_json({**found, "changes": changes})
    else:
        say(
            f"{name}, made from {found['from'] or 'the default policy'}. {found.get('description', '')}".rstrip() + "\n"
        )
        show_changes(
            changes, f"It has no rows of its own yet. Add one with `demeanor policy set --profile {name} ...`."
        )


@profile.command()
@click.argument("name")
@click.option("--from", "parent", metavar="NAME", help="The profile that it starts from, and goes on following.")
@click.option("--description", default="", help="What it is for.")
@draft_option
@json_option
def create(name: str, parent: str | None, description: str, draft: bool, as_json: bool) -> None:
    """Create a profile. It starts with no rows of its own."""
    from demeanor._runtime.profile_editing import creating

    services = open_services()
    edit_target(services, draft).edit(creating(name, parent, description), f"create profile {name}")
    report_edit(services, draft=draft, as_json=as_json)


@profile.command()
@click.argument("name")
@draft_option
@json_option
def delete(name: str, draft: bool, as_json: bool) -> None:
    """Delete a profile with its rows and cases. `policy rollback` brings it back."""
    from demeanor._runtime.profile_editing import deleting

    services = open_services()
    agents = [agent["id"] for agent in services.agents.list() if agent["profile"] == name]
    edit_target(services, draft).edit(deleting(name, agents), f"delete profile {name}")
    report_edit(services, draft=draft, as_json=as_json)
