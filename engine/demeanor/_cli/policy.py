"""`demeanor policy`: look at the rows and change them."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.changes import show_changes
from demeanor._cli.terminal import console, json_option, open_engine, print_json, say, table
from demeanor._cli.tuning import COMMANDS
from demeanor._errors import InputError, Problem, suggest

if TYPE_CHECKING:
    from demeanor._engine import Engine
    from demeanor._policy.rows import Change
    from demeanor._runtime.policy import PolicyEditor
    from demeanor._tuning.draft import Draft

_WIDEST_GRID, _LONGEST_GRID = 6, 500


@click.group(commands=COMMANDS)
def policy() -> None:
    """Look at the policy and tune it."""


draft_option = click.option("--draft", is_flag=True, help="Put the edit in the draft, not in the live policy.")
merge_option = click.option("--merge", is_flag=True, help="Add the file's rows, and remove none.")


@policy.command()
@click.argument("name", required=False, metavar="[SETTING|TABLE]")
@click.argument("key", nargs=-1, metavar="[KEY]...")
@json_option
def show(name: str | None, key: tuple[str, ...], as_json: bool) -> None:
    """List the tables, or show settings, or a table's rows that begin with KEY."""
    from demeanor._files.yaml_ import dump_yaml
    from demeanor._policy.edits import rows_under, setting_at
    from demeanor._policy.tables import GROUPS, TABLES

    if name is not None and name.split(".")[0] not in GROUPS and name not in TABLES:
        raise InputError(f"{name!r} is neither a group nor a table; {suggest(name, (*GROUPS, *TABLES))}")
    rows = open_engine().policy._rows()
    found: Any
    view: Any
    if name is None:
        settings = {row["key"]: row["value"] for row in rows["brain_config"]}
        found = {"settings": settings, "tables": {table_name: len(each) for table_name, each in rows.items()}}
        view = table(("Table", "Rows", "Holds"), [(t.name, len(rows[t.name]), t.help) for t in TABLES.values()])
    elif name in TABLES:
        found = rows_under(rows, name, key)
        view = _rows_view(name, found)
    else:
        found = setting_at(rows, ".".join([name, *key]))
        view = dump_yaml({".".join([name, *key]): found}).rstrip()
    if as_json:
        print_json(found)
    elif isinstance(view, str):
        say(view)
    else:
        console().print(view)
        if name is None:
            say("\n  ".join(["\nGroups of settings:", *GROUPS]))


def _rows_view(name: str, rows: list[dict[str, Any]]) -> Any:
    """A grid where one fits, and otherwise the YAML that `policy edit` opens."""
    from demeanor._files.policy import to_yaml
    from demeanor._policy.tables import TABLES

    columns = TABLES[name].columns.values()
    if not rows:
        return f"{name} has no rows."
    if len(rows) == 1:
        return table(("Column", "Value", "Meaning"), [(each.name, rows[0][each.name], each.help) for each in columns])
    if len(rows) > _LONGEST_GRID or len(columns) > _WIDEST_GRID or any(each.type == "json" for each in columns):
        return to_yaml({name: rows}).rstrip()
    return table([each.name for each in columns], [list(row.values()) for row in rows])


def _editor(engine: "Engine", draft: bool) -> "Draft | PolicyEditor":
    from demeanor._tuning.draft import Draft

    return Draft(engine) if draft else engine.policy


def _report(engine: "Engine", draft: bool = False) -> None:
    """An edit that leaves older faults unmended is stored, but does not serve."""
    if draft:
        say("It is in the draft. Next: `demeanor policy replay`, then `demeanor policy publish -m WHY`.")
        return
    state = engine._live.store.state()
    if not state.problems:
        say(f"Revision {state.revision} is live.")
        return
    say(f"Saved, but not live: revision {state.revision} goes on serving until these rows are mended:")
    say("\n".join(f"  {problem}" for problem in state.problems))
    sys.exit(1)


def _tally(changes: Sequence["Change"]) -> str:
    added, removed = sum(not each.old for each in changes), sum(not each.new for each in changes)
    return f"Rows: {added:,} added, {len(changes) - added - removed:,} changed, {removed:,} removed."


@policy.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="SETTING|TABLE")
@click.argument("words", nargs=-1, required=True, metavar="[KEY]... [VALUE|COLUMN=VALUE]...")
@click.option("--delete", is_flag=True, help="Delete the row.")
@draft_option
def set_row(name: str, words: tuple[str, ...], delete: bool, draft: bool) -> None:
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

    engine = open_engine()
    editor = _editor(engine, draft)
    if "." in name or name in GROUPS:
        if delete or len(words) != 1:
            raise click.UsageError("a setting takes one value, and cannot be deleted")
        editor.configure(name, json_or_text(words[0]))
    elif delete:
        editor.delete(name, *words)
    else:
        editor.set(name, **values_from_words(name, words))
    _report(engine, draft)


@policy.command()
@click.argument("names", nargs=-1, metavar="[TABLE]...")
@draft_option
def edit(names: tuple[str, ...], draft: bool) -> None:
    """Edit tables as YAML in $EDITOR. By default: all but the examples."""
    import tempfile

    from demeanor._errors import DemeanorError
    from demeanor._files.policy import read_rows, to_yaml
    from demeanor._files.text import write_text
    from demeanor._policy.tables import GROUPS, TABLES, table_named

    chosen = ["brain_config" if name in GROUPS else table_named(name).name for name in names]
    engine = open_engine()
    editor = _editor(engine, draft)
    before = editor._rows()
    with tempfile.TemporaryDirectory(prefix="demeanor-") as folder:
        path = f"{folder}/policy.yaml"
        write_text(
            path, to_yaml({name: before[name] for name in chosen or TABLES if chosen or not name.endswith("_example")})
        )
        click.edit(filename=path)
        try:
            changes = editor._replacing(read_rows(path))(before)
            editor._edit(lambda rows: changes, "edit")
        except DemeanorError as error:
            import shutil

            kept = shutil.copy(path, f"{tempfile.mkdtemp(prefix='demeanor-')}/policy.yaml")
            raise InputError(f"{error}\nYour edit is kept. Mend it and run: demeanor policy import {kept}") from error
    say(_tally(changes))
    _report(engine, draft)


@policy.command()
@click.argument("file", required=False)
@merge_option
@json_option
def lint(file: str | None, merge: bool, as_json: bool) -> None:
    """Report every problem in the rows, or in a YAML FILE before it is imported."""
    problems = open_engine().policy.lint(file, merge=merge)
    if as_json:
        print_json([asdict(problem) for problem in problems])
    else:
        say("\n".join(map(str, problems)) or "No problems.")
    sys.exit(int(bool(problems)))


@policy.command()
@json_option
def status(as_json: bool) -> None:
    """Show the revision that is serving, and any rejected edit."""
    state = open_engine().policy.status()
    if as_json:
        print_json(state)
    else:
        say(f"Database  {state['database']}\nRevision  {state['revision']}")
        say(f"Engine    {'on' if state['enabled'] else 'off'}")
        say(f"Encoder   {state['encoder'] or 'none: only phrases, patterns and word features'}")
        if state["rejected"]:
            say("The rows were edited and rejected. Mend them, or run `demeanor policy rollback`:")
            say("\n".join(f"  {Problem(**problem)}" for problem in state["rejected"]))
    sys.exit(int(bool(state["rejected"])))


@policy.command()
@click.option("--changes", is_flag=True, help="List the edits to single rows instead, as the triggers logged them.")
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=30, show_default=True, help="How many to list.")
@json_option
def history(changes: bool, limit: int, as_json: bool) -> None:
    """List the revisions that have served, newest first."""
    engine = open_engine()
    entries = engine._live.store.change_log(limit) if changes else engine.policy.history(limit)
    if as_json:
        print_json(entries)
    elif changes:
        show_changes(entries, "No row has been edited.")
    else:
        console().print(table(("#", "Revision", "At", "Author", "Note"), [list(entry.values()) for entry in entries]))


@policy.command()
@click.argument("before", required=False)
@click.argument("after", required=False)
@json_option
def diff(before: str | None, after: str | None, as_json: bool) -> None:
    """Compare two revisions, or one with the rows. By default: the last change."""
    changes = open_engine().policy.diff(before, after)
    if as_json:
        print_json(changes)
    else:
        show_changes(changes)


@policy.command()
@click.argument("revision", required=False)
def rollback(revision: str | None) -> None:
    """Write a stored revision back into the rows. By default: undo the last change."""
    engine = open_engine()
    engine.policy.rollback(revision)
    _report(engine)


@policy.command()
@click.argument("file", required=False)
@click.option("--revision", help="Export this revision instead of the one that is serving.")
def export(file: str | None, revision: str | None) -> None:
    """Write the policy as YAML, to FILE or to standard output."""
    from demeanor._files.text import write_text

    text = open_engine().policy.export(revision)
    if file and file != "-":
        write_text(file, text)
    else:
        click.echo(text.encode(), nl=False)


@policy.command("import")
@click.argument("path")
@merge_option
@draft_option
def import_policy(path: str, merge: bool, draft: bool) -> None:
    """Load a YAML file or folder. Each table that it names is replaced; the others stay."""
    from demeanor._policy.rows import changes_between

    engine = open_engine()
    editor = _editor(engine, draft)
    before = editor._rows()
    editor.load(path, merge=merge)
    say(_tally(changes_between(before, editor._rows())))
    _report(engine, draft)


@policy.command()
@click.argument("signal")
@click.argument("sentence")
@click.option("--not", "counter", is_flag=True, help="The sentence only looks like the signal.")
@json_option
@draft_option
def teach(signal: str, sentence: str, counter: bool, draft: bool, as_json: bool) -> None:
    """Add an example, and show its effect on that sentence and on the suite. The sentence is stored."""
    from functools import partial

    from demeanor._cli.terminal import text_argument
    from demeanor._lines import decide_line
    from demeanor._suite.cases import standard_cases
    from demeanor._suite.run import run_case
    from demeanor._tuning.draft import Draft

    sentence = text_argument(sentence, "the sentence").strip()
    engine = open_engine()
    compiled = Draft(engine).revision if draft else engine._live.current
    revisions = [compiled()]
    _editor(engine, draft).teach(signal, sentence, counter=counter)
    if engine._live.store.state().problems and not as_json and not draft:
        _report(engine)
    revisions.append(compiled())
    decide, cases = partial(decide_line, engine), standard_cases(revisions[1].policy.rows)

    def effect(revision: Any) -> dict[str, Any]:
        decision = decide({"text": sentence}, revision)
        return {
            "posture": decision.contract.posture,
            "strength": round(decision.trace.strengths.get(signal, 0.0), 2),
            "failing": [case.name for case in cases if run_case(case, revision, decide).failures],
        }

    before, after = map(effect, revisions)
    if as_json:
        print_json({"revision": revisions[1].policy.revision, "cases": len(cases), "before": before, "after": after})
        sys.exit(int(bool(engine._live.problems)))
    place = "The draft" if draft else f"Revision {revisions[1].policy.revision} is live, and"
    say(f"{place} stores the sentence; `demeanor policy purge` erases it.")
    say(f"{signal}: {before['strength']} -> {after['strength']}\nposture: {before['posture']} -> {after['posture']}")
    say(f"suite: {len(before['failing'])} -> {len(after['failing'])} of {len(cases)} cases fail")
    for verb, now, then in (("now fails", after, before), ("now passes", before, after)):
        for name in now["failing"]:
            if name not in then["failing"]:
                say(f"  {verb}: {name}")
