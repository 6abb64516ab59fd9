"""The `policy` commands for rare upkeep: a newer default policy, and text that must go."""

import json

import click

from demeanor._cli.policy.changes import show_changes
from demeanor._cli.terminal import json_option, open_services, print_json, say, shortened, text_argument
from demeanor._errors import InputError

_ROWS_SHOWN, _TEXT_SHOWN = 10, 100


@click.command()
@click.argument("path", required=False)
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@json_option
def upgrade(path: str | None, dry_run: bool, as_json: bool) -> None:
    """Merge a newer default policy into yours. It is this version's, or the one in PATH; your own changes stay."""
    from demeanor._tuning import upgrade as upgrading

    result = upgrading.upgrade(open_services(mention_upgrade=False), path, dry_run=dry_run)
    if as_json:
        print_json(result)
        return
    if dry_run:
        show_changes(result["changes"], "Nothing would change.")
    else:
        say(f"{len(result['changes']):,} rows changed. Revision {result['revision']} is live.")
    for each in result["conflicts"]:
        kept, default = (json.dumps(each[side], ensure_ascii=False) for side in ("kept", "default"))
        place = f"{each['table']}[{', '.join(each['key'])}] {each['column']}".rstrip()
        say(f"CONFLICT {place}: kept {kept}; the default is now {default}")


@click.command()
@click.argument("text")
@click.option("--yes", is_flag=True, help="Go ahead even if several different rows contain the text.")
@json_option
def purge(text: str, yes: bool, as_json: bool) -> None:
    """Erase a text, from history too. Every example, phrase, case and captured turn that contains it goes."""
    from demeanor._tuning import purge as purging

    services, text = open_services(), text_argument(text, "the text").strip()
    rows = purging.purge(services, text, dry_run=True)["rows"]
    if not yes and len({table for table, _ in rows}) < len(rows):
        some = "".join(f"\n  {table}: {shortened(name, _TEXT_SHOWN)}" for table, name in rows[:_ROWS_SHOWN])
        raise InputError(
            f"{len(rows):,} rows contain that text, and a purge cannot be undone; add --yes to erase them{some}"
        )
    result = purging.purge(services, text)
    if as_json:
        print_json({**result, "rows": len(result["rows"])})
    else:
        elsewhere = f"{result['revisions']} stored revisions and {result['other_records']} other records"
        say(f"Erased {len(result['rows'])} rows, and their traces in {elsewhere}.")
