"""The `policy` commands for rare upkeep: a newer default policy, and text that must go."""

import json
from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.policy.changes import show_changes
from demeanor._cli.terminal import json_option, open_services, print_json, say, shortened, text_argument
from demeanor._errors import InputError

_KEY_SHOWN = 40
_NEED_NO_YES = ("captured_turn", "policy_history")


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
@click.option("--dry-run", is_flag=True, help="Show what would go and what would stay, and erase nothing.")
@json_option
def purge(text: str, yes: bool, dry_run: bool, as_json: bool) -> None:
    """Erase a text wherever it is stored, history too. It matches whole words, and says where it must stay."""
    from demeanor._tuning import purge as purging

    services, text = open_services(), text_argument(text, "the text").strip()
    result = purging.purge(services, text, dry_run=True)
    found = result["found"]
    rows = {(each["table"], each["text"]) for each in found if each["table"] not in _NEED_NO_YES}
    if not (yes or dry_run) and len({table for table, _ in rows}) < len(rows):
        raise InputError(
            f"{len(found):,} rows contain that text, and a purge cannot be undone; add --yes to erase them\n"
            + "\n".join(map(_line, found))
        )
    if found and not dry_run:
        result = purging.purge(services, text, previewed=result["fingerprint"])
    if as_json:
        print_json(
            {name: len(each) if name == "rows" else each for name, each in result.items() if name != "fingerprint"}
        )
        return
    if found:
        elsewhere = f"{result['revisions']} stored revisions and {result['other_records']} other records"
        say(f"{'Would erase' if dry_run else 'Erased'} {len(result['rows'])} rows, and their traces in {elsewhere}.")
        say("\n".join(map(_line, found)))
    if result["kept"]:
        say("It stays in these places:")
        say("\n".join(map(_line, result["kept"])))
    elif not found:
        say("That text is stored nowhere, as whole words.")


def _line(finding: Mapping[str, Any]) -> str:
    place = f"{finding['table']}[{shortened(', '.join(finding['key']), _KEY_SHOWN)}]"
    return f"  {place}: {' '.join(finding['text'].split())} ({finding['note']})"
