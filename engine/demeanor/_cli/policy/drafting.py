"""The `policy` commands that take a draft from edits to publication."""

import json
import sys
from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.options import agent_option, history_option, profile_option
from demeanor._cli.policy.changes import show_changes
from demeanor._cli.policy.editing import report_edit
from demeanor._cli.terminal import json_option, open_services, print_json, say, shortened, text_argument
from demeanor._vocabulary import POSTURES

_TEXT_SHOWN = 100


@click.command()
@click.argument("row", nargs=-1, metavar="[TABLE KEY...]")
@click.option("--drop", is_flag=True, help="Take that row's change out of the draft.")
@click.option("--keep-mine", is_flag=True, help="Settle every conflict in the draft's favour.")
@click.option("--discard", is_flag=True, help="Empty the draft.")
@json_option
def draft(row: tuple[str, ...], drop: bool, keep_mine: bool, discard: bool, as_json: bool) -> None:
    """Show the draft. Edits go into it with --draft on set, edit, teach and import."""
    from demeanor._tuning.draft import Draft

    if drop != bool(row):
        raise click.UsageError("--drop takes a table and the key of a row")
    pending = Draft(open_services())
    if drop:
        pending.drop(row[0], row[1:])
    if keep_mine:
        pending.keep_mine()
    if discard:
        pending.discard()
    changes, conflicts = ([change.to_dict() for change in each] for each in (pending.changes(), pending.conflicts()))
    if as_json:
        print_json({"changes": changes, "conflicts": conflicts, "authors": pending.authors()})
    else:
        show_changes(changes, "The draft is empty.")
        _show_conflicts(conflicts)


def _show_conflicts(conflicts: list[dict[str, Any]]) -> None:
    for change in conflicts:
        say(f"CONFLICT {change['table']}[{', '.join(change['key'])}] has since changed in the live policy")
    if conflicts:
        say("Settle with `demeanor policy draft --keep-mine`, or `--drop TABLE KEY...`.")


@click.command()
@click.argument("text")
@click.argument("posture", type=click.Choice(POSTURES), metavar="POSTURE")
@click.option("--name", help="The case's name. Default: the start of the turn.")
@history_option
@agent_option
@profile_option
def case(
    text: str, posture: str, name: str | None, history: str | None, agent: str | None, profile: str | None
) -> None:
    """Save a turn in the draft as a regression case. The turn is stored."""
    from demeanor._files.records import read_history
    from demeanor._runtime.profile_editing import under_profile
    from demeanor._tuning.draft import CaseExistsError, Draft

    text = text_argument(text, "the turn").strip()
    extras = {"history": read_history(history) if history else None, "agent": agent, "profile": profile}
    body = {"text": text, **{key: value for key, value in extras.items() if value}, "expect": {"posture": posture}}
    services = open_services()
    under_profile(Draft(services), profile)  # it refuses an unknown one
    try:
        Draft(services).save_case(name or text[:60], body, replaces="")
    except CaseExistsError as error:
        Draft(services).save_case(error.name, body)
        say(f"It replaces the case of that name, which expected {json.dumps(error.body.get('expect', {}))}.")
    say("The case is in the draft. It stores the turn's text, which `demeanor policy purge` erases.")


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--captured", is_flag=True, help="Also replay the captured turns.")
@click.option(
    "--limit", type=click.IntRange(0), default=20, show_default=True, metavar="N", help="The most turns to list."
)
@click.option("--profile", metavar="NAME", help="Under this profile. Default: none, and each one that the draft edits.")
@json_option
def replay(files: tuple[str, ...], captured: bool, profile: str | None, limit: int, as_json: bool) -> None:
    """Show what the draft would change. It runs the suite, and any turns in FILE (JSON Lines or CSV)."""
    from demeanor._files.records import read_turns
    from demeanor._tuning import replay as replaying
    from demeanor._tuning.draft import Draft

    services = open_services()
    turns = [
        *(turn for file in files for turn in read_turns(file)),
        *(replaying.captured_turns(services) if captured else ()),
    ]
    result = replaying.replay(services, Draft(services).frozen(), turns, profile=profile)
    if as_json:
        print_json(result)
    else:
        for turn in result["changed"][:limit]:
            _show_turn(turn)
        _show_summary(result, limit)
    sys.exit(int(bool(result["failing"] or result["conflicts"])))


def _show_turn(turn: Mapping[str, Any]) -> None:
    say(f'"{shortened(turn["text"], _TEXT_SHOWN)}"  ({turn["place"]})')
    moved = turn["posture"][0] != turn["posture"][1]
    pairs = {"posture": turn["posture"], "high stakes": turn["high_stakes"], **({} if moved else turn["dimensions"])}
    pairs |= {f"rule {rule}": [_setting(each) for each in sides] for rule, sides in turn["rules"].items()}
    lines = [f"{name}: {old} -> {new}" for name, (old, new) in pairs.items() if old != new]
    if not lines and turn["directive"]:
        lines = [f"directive was: {turn['directive'][0]}", f"directive now: {turn['directive'][1]}"]
    say("".join(f"  {line}\n" for line in [*lines, f"because {'; '.join(turn['why'])}"]))


def _setting(setting: Mapping[str, Any] | None) -> str:
    return "off" if setting is None else f"at most {setting['max']}" if "max" in setting else "on"


def _show_summary(result: Mapping[str, Any], limit: int) -> None:
    changed = len(result["changed"])
    listed = f" (the first {limit} are listed)" if changed > limit else ""
    say(f"The draft edits {result['rows_changed']:,} rows; {changed:,} of {result['turns']:,} turns change{listed}.")
    for move in result["posture_moves"]:
        say(f"  {move['from']} -> {move['to']}: {move['turns']:,}")
    for name in result["fixed"]:
        say(f"FIXED {name}")
    for each in result["failing"]:
        say(f"{'STILL FAILS' if each['failed_before'] else 'FAILS'} {each['name']}: {'; '.join(each['failures'])}")
    _show_conflicts(result["conflicts"])
    if outdated := result["outdated"]:
        say(f"{len(outdated)} packaged cases fail with or without the draft; `demeanor policy upgrade` may mend them.")
    say(f"{result['cases'] - len(result['failing']) - len(outdated)} of {result['cases']} cases pass.")


@click.command()
@click.option("--note", "-m", required=True, help="Why the policy changes.")
@click.option("--author", help="Who changes it. Default: your login name.")
@click.option("--accept", metavar="REASON", help="Make the failing cases expect their new results.")
@json_option
def publish(note: str, author: str | None, accept: str | None, as_json: bool) -> None:
    """Make the draft live, if every case passes."""
    from demeanor._tuning import publish as publishing
    from demeanor._tuning.draft import Draft

    services = open_services()
    try:
        publishing.publish(services, Draft(services, author), note, accept)
    except publishing.FailingCasesError as error:
        if as_json:
            print_json({"failing": error.failing})
        else:
            say(f"Stopped: {error}\nMend the draft, or accept the new results with --accept REASON.")
        sys.exit(1)
    report_edit(services, as_json=as_json)
