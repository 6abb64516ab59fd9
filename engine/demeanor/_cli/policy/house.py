"""The `policy` commands for house style."""

from typing import TYPE_CHECKING

import click

from demeanor._cli.options import profile_option
from demeanor._cli.policy.editing import report_edit
from demeanor._cli.policy.options import draft_option, edit_target
from demeanor._cli.terminal import json_option, open_services, print_json, say

if TYPE_CHECKING:
    from demeanor._policy.house import Plan

remove_option = click.option("--remove", is_flag=True, help="Remove the rule about the word.")


@click.command()
@click.argument("word", required=False)
@click.argument("with_", metavar="[WITH]", required=False)
@remove_option
@draft_option
@profile_option
@json_option
def replace(word: str | None, with_: str | None, remove: bool, draft: bool, profile: str | None, as_json: bool) -> None:
    """Write other words for a word or a phrase. With no word: list the replacements.

    \b
      policy replace cheap affordable
      policy replace cheap --remove
    """
    from demeanor._policy.house import replacing_word

    if word is None or remove:
        _list_or_remove("replace", word, remove, draft, profile, as_json)
    elif with_ is None:
        raise click.UsageError("say what to write instead, or use `policy ban`")
    else:
        _edit(replacing_word(word, with_), f"replace {word} with {with_}", draft, profile, as_json)


@click.command()
@click.argument("word", required=False)
@remove_option
@draft_option
@profile_option
@json_option
def ban(word: str | None, remove: bool, draft: bool, profile: str | None, as_json: bool) -> None:
    """Keep a word or a phrase out of every reply. With no word: list the bans.

    \b
      policy ban "a testament to"
      policy ban "a testament to" --remove
    """
    from demeanor._policy.house import banning_word

    if word is None or remove:
        _list_or_remove("ban", word, remove, draft, profile, as_json)
    else:
        _edit(banning_word(word), f"ban {word}", draft, profile, as_json)


@click.command("format")
@click.argument("names", nargs=-1, metavar="[KIND]...")
@click.option(
    "--forbid/--allow", "forbidden", default=None, help="Forbid these kinds in every reply, or stop doing so."
)
@draft_option
@profile_option
@json_option
def format_(names: tuple[str, ...], forbidden: bool | None, draft: bool, profile: str | None, as_json: bool) -> None:
    """Forbid or allow kinds of punctuation and formatting. With no kind: list them.

    \b
      policy format dashes headings --forbid
      policy format headings --allow
    """
    from demeanor._policy.house import forbidding_format, formatting

    if bool(names) != (forbidden is not None):
        raise click.UsageError("give one or more kinds together with --forbid or --allow")
    if names:
        plans = [forbidding_format(name, bool(forbidden)) for name in dict.fromkeys(names)]
        note = f"{'forbid' if forbidden else 'allow'} {', '.join(names)}"
        _edit(lambda rows: [change for plan in plans for change in plan(rows)], note, draft, profile, as_json)
        return
    kinds = formatting(edit_target(open_services(), draft, profile).rows())
    if as_json:
        print_json(kinds)
    else:
        for each in kinds:
            say(f"{each['name']:<14}{'forbidden' if each['forbidden'] else 'allowed':<11}{each['description']}")


def _list_or_remove(kind: str, word: str | None, remove: bool, draft: bool, profile: str | None, as_json: bool) -> None:
    from demeanor._policy.house import house_rules, removing_word

    if word is not None:
        _edit(removing_word(word), f"remove the house rule about {word}", draft, profile, as_json)
        return
    if remove:
        raise click.UsageError("--remove needs the word")
    rules = [each for each in house_rules(edit_target(open_services(), draft, profile).rows()) if each["kind"] == kind]
    if as_json:
        print_json(rules)
    else:
        lines = [f"{each['word']} -> {each['with']}" if each["with"] else each["word"] for each in rules]
        say("\n".join(lines) or f"No word is {'banned' if kind == 'ban' else 'replaced'}.")


def _edit(plan: "Plan", note: str, draft: bool, profile: str | None, as_json: bool) -> None:
    services = open_services()
    edit_target(services, draft, profile).edit(plan, note)
    report_edit(services, draft=draft, as_json=as_json)
