"""`demeanor compare`."""

import math
import os
import sys
from pathlib import Path

import click

from demeanor._cli.options import (
    chosen_model,
    model_option,
    profile_option,
    require_server,
    upstream_address,
    upstream_option,
)
from demeanor._cli.terminal import json_option, notify, open_services, print_json
from demeanor._errors import InputError


def _finite(context: click.Context, parameter: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a finite number")
    return value


@click.command()
@click.argument("turns", required=False, type=click.Path(readable=False, allow_dash=True))
@upstream_option
@model_option
@profile_option
@click.option("--prompt", metavar="FILE", help="The fixed prompt. Default: a short built-in one.")
@click.option("--judge", metavar="MODEL", help="A model that scores the replies, shuffled and unnamed.")
@click.option(
    "--judge-upstream", metavar="URL", help="The judge's server, if it is another. Its key goes in DEMEANOR_JUDGE_KEY."
)
@click.option("--html", metavar="FILE", help="Also write a page with the replies side by side, and a blind vote.")
@click.option(
    "--save", metavar="FILE", default="demeanor-compare.jsonl", show_default=True,
    help="Keep the turns, replies and verdicts here, and resume from it.",
)  # fmt: skip
@click.option(
    "--redo", type=click.Choice(["bare", "fixed", "demeanor", "judge"]), multiple=True, metavar="WAY",
    help="Ask again, whatever is saved: bare, fixed, demeanor or judge. It may be repeated.",
)  # fmt: skip
@click.option(
    "--parallel", type=click.IntRange(1, 512), metavar="N", default=4, show_default=True, help="Requests at a time."
)
@click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="A cap on each reply. Default: the server's.")
@click.option("--temperature", type=click.FloatRange(0), callback=_finite, metavar="T", help="Default: the server's.")
@click.option("--seed", type=int, metavar="N", help="For the model's sampling, and for the shuffling.")
@click.option(
    "--timeout", type=click.FloatRange(0, 86400, min_open=True), callback=_finite, metavar="SECONDS", default=600,
    show_default=True, help="How long the server may stay silent in one call.",
)  # fmt: skip
@json_option
def compare(
    turns: str | None, upstream: str, model: str | None, profile: str | None, prompt: str | None,
    judge: str | None, judge_upstream: str | None, html: str | None, save: str, redo: tuple[str, ...],
    parallel: int, max_tokens: int | None, temperature: float | None, seed: int | None, timeout: float, as_json: bool,
) -> None:  # fmt: skip
    """Answer turns bare, with a fixed prompt, and through Demeanor.

    TURNS is JSON Lines, as for `score --batch`; without it, a small built-in set is used. Repeat the command to resume
    it. Nothing is stored in the database.
    """
    if not judge and (judge_upstream or "judge" in redo):
        raise click.UsageError("name the judge's model with --judge")
    if turns == prompt == "-":
        raise click.UsageError("only one input can come from standard input")
    from demeanor._brain.address import Address
    from demeanor._cli.compare_view import Watch, show_comparison
    from demeanor._files.text import write_text
    from demeanor._tuning.compare.figures import figures
    from demeanor._tuning.compare.model import Model
    from demeanor._tuning.compare.page import page
    from demeanor._tuning.compare.results import Results
    from demeanor._tuning.compare.run import Comparison
    from demeanor._tuning.compare.trials import prepare, read_given, read_prompt

    given, fixed = read_given(turns, profile), read_prompt(prompt)
    _refuse_bad_outputs({"--save": save, "--html": html}, {"TURNS": turns, "--prompt": prompt})
    address = judge_address = upstream_address(upstream)
    if judge_upstream:  # one server's key is never sent to another
        judge_address = Address.parse(judge_upstream, os.environ.get("DEMEANOR_JUDGE_KEY"))
    sampling = {"max_tokens": max_tokens, "temperature": temperature, "seed": seed}
    results = Results(Path(save))
    if not results or not model:  # a finished run needs no server to be reported again
        require_server(address)
        if judge_upstream:
            require_server(judge_address, "--judge-upstream")
    watch = Watch(results.path)
    click.get_current_context().call_on_close(watch.close)
    comparison = Comparison(
        model=Model(address, chosen_model(address, model), sampling, timeout),
        judge=Model(judge_address, judge, {"temperature": 0, "seed": seed}, timeout) if judge else None,
        results=results,
        parallel=parallel,
        seed=seed or 0,
        redo=redo,
        watcher=watch,
    )
    if not results:  # before a first compile
        comparison.require_models()
    services = open_services()
    trials = prepare(services, given, comparison.model.name, fixed, services.revisions.compiler.progress)
    command = "the command without --redo" if redo else "the command"
    try:
        outcomes = comparison.run(trials)
    except KeyboardInterrupt:
        watch.close()
        notify(f"\nStopped. What has finished is saved; repeat {command} to go on.")
        raise
    report = figures(comparison, outcomes)
    if html:
        write_text(html, page(report, outcomes, comparison.seed))
        notify(f"Wrote {html}.")
    if as_json:
        print_json(report)
    else:
        show_comparison(report)
    if report["failures"]:
        notify(f"Error: {len(report['failures']):,} of the calls failed. Repeat {command} to try only those again.")
        sys.exit(2)


def _refuse_bad_outputs(outputs: dict[str, str | None], inputs: dict[str, str | None]) -> None:
    """Now, and not after an hour of replies."""
    taken = {os.path.realpath(name): role for role, name in inputs.items() if name}
    for role, name in outputs.items():
        if name is None:
            continue
        path = os.path.realpath(name)
        if name == "-" or Path(path).is_dir():
            raise InputError(f"{role} needs the name of a file, not {name!r}")
        if not Path(path).parent.is_dir():
            raise InputError(f"cannot write {name}: its folder does not exist")
        if path in taken:
            raise InputError(f"{role} and {taken[path]} are the same file, {name}")
        taken[path] = role
