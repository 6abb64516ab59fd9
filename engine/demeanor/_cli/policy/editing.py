"""The `policy` commands that change rows."""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from demeanor._cli.options import profile_option
from demeanor._cli.policy.options import complete_name, draft_option, edit_target, merge_option
from demeanor._cli.terminal import json_option, notify, open_services, print_json, say
from demeanor._errors import DemeanorError, InputError

if TYPE_CHECKING:
    from demeanor._policy.rows import Change
    from demeanor._services import Services


@click.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="SETTING|TABLE", shell_complete=complete_name)
@click.argument("words", nargs=-1, required=True, metavar="[KEY]... [VALUE|COLUMN=VALUE]...")
@click.option("--delete", is_flag=True, help="Delete the row.")
@draft_option
@profile_option
@json_option
def set_row(name: str, words: tuple[str, ...], delete: bool, draft: bool, profile: str | None, as_json: bool) -> None:
    """Change one setting or one row.

    \b
      policy set conversation_engine_enabled false
      policy set conversation_engine_policy.history.depth 4
      policy set posture_target supportive warmth 0.95
      policy set signal_phrase grief "lost my nan" weight=0.8
      policy set signal_phrase grief "lost my nan" --delete
    """
    from demeanor._policy.edits import json_or_text, values_from_words
    from demeanor._policy.tables import GROUPS
    from demeanor._runtime.editor import RowEditor

    services = open_services()
    editor = RowEditor(edit_target(services, draft, profile))
    if "." in name or name in GROUPS:
        if delete or len(words) != 1:
            raise click.UsageError("a setting takes one value, and cannot be deleted")
        editor.configure(name, json_or_text(words[0]))
    elif delete:
        editor.delete(name, *words)
    else:
        editor.set(name, **values_from_words(name, words))
    report_edit(services, draft=draft, as_json=as_json)


@click.command()
@click.argument("names", nargs=-1, metavar="[TABLE]...", shell_complete=complete_name)
@draft_option
@profile_option
def edit(names: tuple[str, ...], draft: bool, profile: str | None) -> None:
    """Edit tables as YAML in $EDITOR. By default: all but the examples."""
    import shutil
    from tempfile import TemporaryDirectory, mkdtemp

    from demeanor._files.policy import read_rows, to_yaml
    from demeanor._files.text import write_text
    from demeanor._policy.profiles import LAYERED
    from demeanor._policy.tables import GROUPS, TABLES, table_named
    from demeanor._runtime.editing import replacing

    chosen = ["brain_config" if name in GROUPS else table_named(name).name for name in names]
    chosen = chosen or [name for name in (LAYERED if profile else TABLES) if not name.endswith("_example")]
    services = open_services()
    target = edit_target(services, draft, profile)
    before = target.rows()
    with TemporaryDirectory(prefix="demeanor-") as folder:
        path = str(Path(folder, "policy.yaml"))
        write_text(path, to_yaml({name: before[name] for name in chosen}))
        try:
            click.edit(filename=path)
        except click.ClickException as error:
            raise InputError(f"nothing was changed, because the editor failed ({error.message})") from error
        try:
            # Compared with the rows as they were opened, so that other people's edits meanwhile are not undone.
            changes = replacing(read_rows(path))(before)
            target.edit(lambda rows: changes, "edit")
        except DemeanorError as error:
            kept = shutil.copy(path, mkdtemp(prefix="demeanor-"))
            database = click.get_current_context().find_root().obj
            # A URL may hold a password.
            where = ["--db", "URL" if "://" in database else database] if database else []
            options = [*(["--draft"] if draft else []), *(["--profile", profile] if profile else [])]
            retry = shlex.join(["demeanor", *where, "policy", "import", kept, *options])
            raise InputError(f"{error}\nYour edit is kept. Mend it and run: {retry}") from error
    if changes:
        report_edit(services, changes, draft=draft)
    else:
        say("Nothing was changed.")


@click.command("import")
@click.argument("path")
@merge_option
@draft_option
@profile_option
@json_option
def import_policy(path: str, merge: bool, draft: bool, profile: str | None, as_json: bool) -> None:
    """Load a YAML file or folder. Each table that it names is replaced; the others stay."""
    from demeanor._policy.rows import changes_between
    from demeanor._runtime.editor import RowEditor

    services = open_services()
    target = edit_target(services, draft, profile, sparing=True)
    before = target.rows()
    RowEditor(target).load(path, merge=merge)
    report_edit(services, changes_between(before, target.rows()), draft=draft, as_json=as_json)


@click.command()
@click.argument("revision", required=False)
@click.option("--profile", metavar="NAME", help="Roll back only this profile's own rows.")
@json_option
def rollback(revision: str | None, profile: str | None, as_json: bool) -> None:
    """Write a stored revision back into the rows. By default: undo the last change."""
    services = open_services()
    services.policy.rollback(revision, profile=profile)
    report_edit(services, as_json=as_json)


def report_edit(
    services: "Services", changes: Sequence["Change"] | None = None, *, draft: bool = False, as_json: bool = False
) -> None:
    """An edit that leaves older faults unmended is stored but does not serve, and exits 1."""
    from demeanor._policy.lint_idle import idle_rules

    state = services.store.state()
    rejected = () if draft else state.problems
    tally = {} if changes is None else _tally(changes)
    if as_json:
        print_json({"revision": state.revision, "rejected": [asdict(each) for each in rejected], **tally})
    else:
        if tally:
            say(f"Rows: {', '.join(f'{count:,} {verb}' for verb, count in tally.items())}.")
        if draft:
            say("It is in the draft. Next: `demeanor policy replay`, then `demeanor policy publish -m WHY`.")
        elif rejected:
            say(f"Saved, but not live: revision {state.revision} goes on serving until these rows are mended:")
            say("\n".join(f"  {problem}" for problem in rejected))
        else:
            say(f"Revision {state.revision} is live.")
    if rejected:
        sys.exit(1)
    for problem in idle_rules(edit_target(services, draft).rows()):
        notify(f"Note: {problem}")


def _tally(changes: Sequence["Change"]) -> dict[str, int]:
    added, removed = sum(not each.old for each in changes), sum(not each.new for each in changes)
    return {"added": added, "changed": len(changes) - added - removed, "removed": removed}
