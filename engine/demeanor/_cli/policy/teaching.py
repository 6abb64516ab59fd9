"""`demeanor policy teach`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.policy.editing import report_edit
from demeanor._cli.policy.options import draft_option, edit_target
from demeanor._cli.terminal import json_option, open_services, print_json, say, text_argument
from demeanor._errors import InputError

if TYPE_CHECKING:
    from demeanor._services import Services
    from demeanor._signals.families import Revision
    from demeanor._suite.cases import Case


@click.command()
@click.argument("signal")
@click.argument("sentence")
@click.option("--not", "counter", is_flag=True, help="The sentence only looks like the signal.")
@draft_option
@json_option
def teach(signal: str, sentence: str, counter: bool, draft: bool, as_json: bool) -> None:
    """Add an example of a signal. It is stored, and its effect on that sentence and on the suite is shown."""
    from demeanor._runtime.editor import RowEditor
    from demeanor._suite.cases import standard_cases
    from demeanor._tuning.draft import Draft

    sentence = text_argument(sentence, "the sentence").strip()
    services = open_services()
    compiled = Draft(services).revision if draft else services.revisions.current
    old = compiled()
    RowEditor(edit_target(services, draft)).teach(signal, sentence, counter=counter)
    if not draft and services.store.state().problems:
        report_edit(services, as_json=as_json)
        return
    new = compiled()
    cases = standard_cases(new.policy.rows)
    before, after = (_reading(services, revision, signal, sentence, cases) for revision in (old, new))
    took = (after["strength"] >= new.policy.signals[signal]["threshold"]) != counter
    if as_json:
        effect = {"cases": len(cases), "before": before, "after": after, "reads_as_taught": took}
        print_json({"revision": new.policy.revision, **effect})
    else:
        place = "The draft" if draft else f"Revision {new.policy.revision} is live, and"
        say(f"{place} stores the sentence; `demeanor policy purge` erases it.")
        _show_effect(signal, before, after, len(cases))
    if not took:
        raise InputError(f"the sentence is stored, but does not read as taught: {_obstacle(new, signal, after)}")


def _obstacle(revision: "Revision", signal: str, reading: Mapping[str, Any]) -> str:
    if reading["adjusted_by"]:
        return f"signal_adjustment[{reading['adjusted_by'][0]}] stands in the way"
    if not revision.policy.enabled:
        return "brain_config[conversation_engine_enabled] is false"
    return f"signal_family[{revision.policy.signals[signal]['family']}] has examples of fewer than two signals"


def _reading(
    services: "Services", revision: "Revision", signal: str, sentence: str, cases: Sequence["Case"]
) -> dict[str, Any]:
    from demeanor._suite.run import run_case
    from demeanor._text.fold import fold
    from demeanor._turn.lines import decide_line

    decide = partial(decide_line, services.turns)
    policy = revision.policy
    family = policy.signals[signal]["family"] if signal in policy.signals else ""
    as_host = family == policy.reading["host"]["family"]
    line = {"text": "hello", "history": [{"role": "system", "content": sentence}]} if as_host else {"text": sentence}
    decision = decide(line, revision)
    strengths = decision.trace.strengths
    if signal in policy.idle_signals or family == policy.engine["preferences"]["scope"]["family"]:
        detector = revision.families.get(family)  # these only help to read a text, and reach no decision
        vector = revision.encode(fold(sentence)) if revision.encode else None
        strengths = detector.guess(fold(sentence), vector, policy.reading).scores if detector else {}
    return {
        "posture": decision.contract.posture,
        "strength": round(strengths.get(signal, 0.0), 2),
        "adjusted_by": [key for key, adjusted, *_ in decision.trace.adjusted if adjusted == signal],
        "failing": [case.name for case in cases if run_case(case, revision, decide).failures],
    }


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
