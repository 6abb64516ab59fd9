"""The `policy` commands that only look."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.options import profile_option
from demeanor._cli.policy.changes import show_changes
from demeanor._cli.policy.options import complete_name, edit_target, merge_option
from demeanor._cli.terminal import console, json_option, open_services, print_json, say, table
from demeanor._errors import InputError, Problem, suggest

if TYPE_CHECKING:
    from demeanor._policy.rows import Rows

_WIDEST_GRID, _LONGEST_GRID = 6, 500


@click.command()
@click.argument("name", required=False, metavar="[SETTING|TABLE]", shell_complete=complete_name)
@click.argument("key", nargs=-1, metavar="[KEY]...")
@profile_option
@json_option
def show(name: str | None, key: tuple[str, ...], profile: str | None, as_json: bool) -> None:
    """List the tables, or show settings or rows. With KEY, only the rows whose key begins so."""
    from demeanor._files.yaml_ import dump_yaml
    from demeanor._policy.defaults import with_defaults
    from demeanor._policy.edits import rows_under, setting_at
    from demeanor._policy.tables import GROUPS, TABLES

    if name is not None and name.split(".")[0] not in GROUPS and name not in TABLES:
        raise InputError(f"{name!r} is neither a group nor a table; {suggest(name, (*GROUPS, *TABLES))}")
    rows = with_defaults(edit_target(open_services(), False, profile).rows())
    if name is None:
        _show_overview(rows, as_json)
    elif name in TABLES:
        _show_rows(name, rows_under(rows, name, key), as_json)
    else:
        setting = ".".join([name, *key])
        if as_json:
            print_json(setting_at(rows, setting))
        else:
            say(dump_yaml({setting: setting_at(rows, setting)}).rstrip())


def _show_overview(rows: "Rows", as_json: bool) -> None:
    from demeanor._policy.tables import GROUPS, TABLES

    if as_json:
        settings = {row["key"]: row["value"] for row in rows["brain_config"]}
        print_json({"settings": settings, "tables": {name: len(each) for name, each in rows.items()}})
    else:
        listed = [(name, len(rows[name]), each.help) for name, each in TABLES.items()]
        console().print(table(("Table", "Rows", "Holds"), listed))
        say("\n  ".join(["\nGroups of settings:", *GROUPS]))


def _show_rows(name: str, rows: list[dict[str, Any]], as_json: bool) -> None:
    """A grid where one fits, and otherwise the YAML that `policy edit` opens."""
    from demeanor._files.policy import to_yaml
    from demeanor._policy.tables import TABLES

    columns = TABLES[name].columns.values()
    if as_json:
        print_json(rows)
    elif not rows:
        say(f"{name} has no rows.")
    elif len(rows) == 1:
        cells = [(each.name, rows[0][each.name], each.help) for each in columns]
        console().print(table(("Column", "Value", "Meaning"), cells))
    elif len(rows) > _LONGEST_GRID or len(columns) > _WIDEST_GRID or any(each.type == "json" for each in columns):
        say(to_yaml({name: rows}).rstrip())
    else:
        console().print(table([each.name for each in columns], [list(row.values()) for row in rows]))


@click.command()
@click.argument("file", required=False)
@merge_option
@json_option
def lint(file: str | None, merge: bool, as_json: bool) -> None:
    """Report every problem in the rows. With FILE, those that importing it would leave."""
    problems = open_services().policy.lint(file, merge=merge)
    if as_json:
        print_json([asdict(problem) for problem in problems])
    else:
        say("\n".join(map(str, problems)) or "No problems.")
    sys.exit(int(bool(problems)))


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show the revision that is serving, and any rejected edit."""
    state = open_services().policy.status()
    if as_json:
        print_json(state)
    else:
        say(f"Database  {state['database']}\nRevision  {state['revision']}")
        say(f"Engine    {'on' if state['enabled'] else 'off'}")
        say(f"Encoder   {state['encoder'] or 'none: only phrases, patterns and word features'}")
        say(f"Defaults  {'an upgrade is waiting' if state['upgrade_waiting'] else 'up to date'}")
        if state["rejected"]:
            say("The rows were edited and rejected. Mend them, or run `demeanor policy rollback`:")
            say("\n".join(f"  {Problem(**problem)}" for problem in state["rejected"]))
    sys.exit(int(bool(state["rejected"])))


@click.command()
@click.option("--changes", is_flag=True, help="List the edits to single rows instead, as the triggers logged them.")
@click.option(
    "--limit", type=click.IntRange(1, 1_000_000), default=30, show_default=True, metavar="N", help="The most to list."
)
@json_option
def history(changes: bool, limit: int, as_json: bool) -> None:
    """List the revisions that have served, newest first."""
    services = open_services()
    entries = services.store.change_log(limit) if changes else services.policy.history(limit)
    if as_json:
        print_json(entries)
    elif changes:
        show_changes(entries, "No row has been edited.")
    else:
        console().print(table(("#", "Revision", "At", "Author", "Note"), [list(entry.values()) for entry in entries]))


@click.command()
@click.argument("before", required=False)
@click.argument("after", required=False)
@json_option
def diff(before: str | None, after: str | None, as_json: bool) -> None:
    """Compare two revisions, or one with the rows. By default: the last change."""
    changes = open_services().policy.diff(before, after)
    if as_json:
        print_json(changes)
    else:
        show_changes(changes)


@click.command()
@click.argument("file", required=False)
@click.option("--revision", metavar="REVISION", help="Export this revision instead of the one that is serving.")
@click.option("--profile", metavar="NAME", help="Export the policy as this profile sees it, for `import --profile`.")
def export(file: str | None, revision: str | None, profile: str | None) -> None:
    """Write the policy as YAML, to FILE or to standard output."""
    from demeanor._files.text import write_text

    text = open_services().policy.export(revision, profile=profile)
    if file and file != "-":
        write_text(file, text)
    else:
        click.echo(text.encode(), nl=False)
