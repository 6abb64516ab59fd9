"""`demeanor policy teach`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.options import profile_option
from demeanor._cli.policy.editing import report_edit
from demeanor._cli.policy.options import draft_option, edit_target
from demeanor._cli.terminal import json_option, open_services, print_json, say, text_argument
from demeanor._errors import InputError

if TYPE_CHECKING:
    from demeanor._services import Services
    from demeanor._signals.families import Revision
    from demeanor._suite.cases import Case
    from demeanor._tuning.teach import Effect


@click.command()
@click.argument("signal")
@click.argument("sentence")
@click.option("--not", "counter", is_flag=True, help="The sentence only looks like the signal.")
@profile_option
@draft_option
@json_option
def teach(signal: str, sentence: str, counter: bool, profile: str | None, draft: bool, as_json: bool) -> None:
    """Add an example of a signal. It is stored, and its effect on that sentence and on the suite is shown."""
    from demeanor._runtime.editor import RowEditor
    from demeanor._suite.cases import standard_cases
    from demeanor._tuning.draft import Draft
    from demeanor._tuning.teach import Lesson

    sentence = text_argument(sentence, "the sentence").strip()
    services = open_services()
    compiled = Draft(services).revision if draft else services.revisions.current
    old = compiled()
    RowEditor(edit_target(services, draft, profile)).teach(signal, sentence, counter=counter)
    if not draft and services.store.state().problems:
        report_edit(services, as_json=as_json)
        return
    new = compiled()
    cases = standard_cases(new.policy.rows)
    lesson = Lesson(signal, sentence, counter, profile)
    was, now = (lesson.effect(services, revision) for revision in (old, new))
    before, after = _reading(services, old, was, cases), _reading(services, new, now, cases)
    obstacle = lesson.obstacle(new, now)
    if as_json:
        effect = {"cases": len(cases), "before": before, "after": after, "reads_as_taught": not obstacle}
        print_json({"revision": new.policy.revision, **effect})
    else:
        place = "The draft" if draft else f"Revision {new.policy.revision} is live, and"
        say(f"{place} stores the sentence; `demeanor policy purge` erases it.")
        _show_effect(signal, before, after, len(cases))
    if obstacle:
        raise InputError(f"the sentence is stored, but does not read as taught: {obstacle}")


def _reading(services: "Services", revision: "Revision", effect: "Effect", cases: Sequence["Case"]) -> dict[str, Any]:
    from demeanor._suite.run import run_case
    from demeanor._turn.lines import decide_line

    decide = partial(decide_line, services.turns)
    return {**asdict(effect), "failing": [case.name for case in cases if run_case(case, revision, decide).failures]}


def _show_effect(signal: str, before: Mapping[str, Any], after: Mapping[str, Any], cases: int) -> None:
    say(f"{signal}: {before['strength']} -> {after['strength']}")
    say(f"posture: {before['posture']} -> {after['posture']}")
    say(f"suite: {len(before['failing'])} -> {len(after['failing'])} of {cases} cases fail")
    for name in after["failing"]:
        if name not in before["failing"]:
            say(f"  now fails: {name}")
    for name in before["failing"]:
        if name not in after["failing"]:
            say(f"  now passes: {name}")
