"""`demeanor test` and `demeanor eval`."""

import sys
from dataclasses import replace
from functools import partial
from textwrap import fill

import click

from demeanor._cli.options import profile_option
from demeanor._cli.terminal import console, json_option, open_services, print_json, say, table

_UNUSED_SHOWN = 30


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--junit", metavar="FILE", help="Also write JUnit XML.")
@click.option("--profile", metavar="NAME", help="The profile of the cases in PATH; without a PATH, run only its cases.")
@json_option
def run_suite(paths: tuple[str, ...], junit: str | None, profile: str | None, as_json: bool) -> None:
    """Run regression cases. Without a PATH: the packaged suite and the cases in the database."""
    from demeanor._files.text import write_text
    from demeanor._suite import run
    from demeanor._suite.cases import read_cases, standard_cases
    from demeanor._turn.lines import decide_line

    given = read_cases(paths)
    services = open_services()
    revision = services.revisions.current()
    cases = given if paths else standard_cases(revision.policy.rows)
    if revision.in_profile(profile).policy is not revision.policy:
        cases = [replace(each, body={"profile": profile, **each.body}) for each in given] if paths else cases
        cases = cases if paths else [each for each in cases if each.body.get("profile") == profile]
    if not cases:
        raise click.ClickException(
            f"the suite is empty: no cases in {', '.join(paths) or 'the package or the database'}"
        )
    outcomes = [run.run_case(case, revision, partial(decide_line, services.turns)) for case in cases]
    failed = [outcome for outcome in outcomes if outcome.failures]
    unused = run.never_fired(outcomes, revision)
    if junit:
        write_text(junit, run.junit(outcomes))
    if as_json:
        failures = [{"name": each.case.name, "source": each.case.source, "failures": each.failures} for each in failed]
        print_json(
            {"passed": len(outcomes) - len(failed), "failed": len(failed), "failures": failures, "never_fired": unused}
        )
    else:
        for outcome in failed:
            say(f"FAILED {outcome.case.source}: {outcome.case.name}\n  " + "\n  ".join(outcome.failures))
        if unused:
            more = f", and {len(unused) - _UNUSED_SHOWN} more that --json lists" * (len(unused) > _UNUSED_SHOWN)
            say(fill(f"Never fired: {', '.join(unused[:_UNUSED_SHOWN])}{more}", 100, subsequent_indent="  "))
        say(f"{len(outcomes) - len(failed)} passed, {len(failed)} failed")
    sys.exit(int(bool(failed)))


@click.command("eval")
@click.argument("file")
@profile_option
@json_option
def evaluate(file: str, profile: str | None, as_json: bool) -> None:
    """Measure accuracy on labelled turns. FILE is JSON Lines or CSV, with `text` and `posture`."""
    from demeanor._files.records import read_turns
    from demeanor._files.text import located
    from demeanor._messages import text_of
    from demeanor._suite.evaluate import accepted_postures, evaluation
    from demeanor._turn.lines import decide_line

    labelled = [(place, record, accepted_postures(record, place)) for place, record in read_turns(file)]
    services = open_services()
    turns = []
    for place, record, accepted in labelled:
        with located(place):
            turns.append(
                (
                    text_of(record["text"]),
                    accepted,
                    decide_line(services.turns, {"profile": profile, **record}).contract,
                )
            )
        services.revisions.compiler.progress("Scoring turns", len(turns), len(labelled))
    report = evaluation(turns)
    if as_json:
        print_json(report)
        return
    figures = [
        (posture, each["turns"], *("" if each[key] is None else f"{each[key]:.0%}" for key in ("recall", "precision")))
        for posture, each in report["postures"].items()
    ]
    confusion = [(wanted, *(count or "·" for count in row.values())) for wanted, row in report["confusion"].items()]
    misses = [
        (each["text"][:200], " or ".join(each["expected"]), each["got"], each["confidence"])
        for each in report["worst_misses"]
    ]
    say(f"Accuracy {report['accuracy']:.1%} on {report['turns']:,} turns\n")
    console().print(table(("Posture", "Turns", "Recall", "Precision"), figures), "")
    console().print(table(("Expected \\ got", *(name[:4] for name in report["confusion"])), confusion, "Confusion"), "")
    if misses:
        console().print(table(("Turn", "Expected", "Got", "Confidence"), misses, "Worst misses"))
