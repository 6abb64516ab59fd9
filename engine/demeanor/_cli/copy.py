"""`demeanor copy`."""

from contextlib import closing

import click

from demeanor._cli.terminal import json_option, open_services, print_json, say


@click.command()
@click.argument("target", metavar="URL|PATH")
@json_option
def copy(target: str, as_json: bool) -> None:
    """Copy a whole SQLite database. The target, such as PostgreSQL, must be empty."""
    from demeanor._store.copy import copy_database
    from demeanor._store.schema import connect

    with closing(connect(target)) as destination:
        counts = copy_database(open_services().db, destination)
    if as_json:
        print_json(counts)
    else:
        say(f"Copied {sum(counts.values()):,} rows of {len(counts)} tables to {destination.location}.")
