"""`demeanor chat`: the Brain in a terminal."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from demeanor._cli.score import agent_option, user_option
from demeanor._cli.terminal import console, notify, open_engine, safe
from demeanor._errors import InputError, UpstreamError

if TYPE_CHECKING:
    from demeanor._brain.brain import Brain
    from demeanor._brain.reply import Reply

DEFAULT_UPSTREAM = "http://127.0.0.1:11434"

upstream_option = click.option(
    "--upstream",
    metavar="URL",
    envvar="DEMEANOR_UPSTREAM",
    default=DEFAULT_UPSTREAM,
    show_default=True,
    help="The model server. Its key, if it needs one, goes in DEMEANOR_UPSTREAM_KEY.",
)


def open_brain(upstream: str, model: str | None) -> "Brain":
    from demeanor._brain.brain import Brain

    key = os.environ.get("DEMEANOR_UPSTREAM_KEY")
    return Brain(open_engine(), upstream, model or _only_model(upstream, key), api_key=key)


def _only_model(upstream: str, key: str | None) -> str:
    from demeanor._brain.address import Address
    from demeanor._brain.client import model_names

    names = model_names(Address.parse(upstream, key))
    if len(names) != 1:
        raise InputError(f"name a model with --model; the server has {', '.join(names) or 'none'}")
    return names[0]


@click.command()
@upstream_option
@click.option("--model", help="The model. Needed if the server has several.")
@user_option
@agent_option
@click.option("--system", metavar="TEXT", help="A system prompt.")
def chat(upstream: str, model: str | None, user: str | None, agent: str | None, system: str | None) -> None:
    """Talk to a model, with the posture and the repairs beside each reply. Ctrl-D or /quit ends it."""
    brain = open_brain(upstream, model)
    brain._engine.score("", user=user, agent=agent)
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives input() line editing)
    messages = [{"role": "system", "content": system}] if system else []
    failed = False
    while (text := _next_turn(interactive)) is not None:
        turn = {"role": "user", "content": text}
        stream = brain.stream([*messages, turn], user=user, agent=agent)
        try:
            for part in stream:
                click.echo(safe(part), nl=False)
        except UpstreamError as error:
            failed = True
            notify(f"\nError: {error}")
        except KeyboardInterrupt:
            notify("\n(stopped)")
        if stream.result:
            messages += [turn, {"role": "assistant", "content": stream.result.reply}]
            _show_margin(stream.result)
    sys.exit(2 if failed and not interactive else 0)


def _next_turn(interactive: bool) -> str | None:
    while True:
        try:
            text = input("you> " if interactive else "").strip()
        except (EOFError, KeyboardInterrupt):
            return None
        except UnicodeDecodeError as error:
            raise InputError("the turn is not valid UTF-8") from error
        if text:
            return None if text in ("/quit", "/exit", "/bye") else text


def _show_margin(reply: "Reply") -> None:
    from rich.text import Text

    from demeanor._cli.contract_view import posture_label

    contract, left = reply.contract, {violation.rule for violation in reply.remaining}
    facts = [f"{contract.confidence:.2f}", contract.high_stakes, reply.status if reply.checked else "unchecked"]
    if reply.attempts:
        facts.append(f"{reply.attempts} rewrite{'s' * (reply.attempts > 1)} tried")
    lines = [
        posture_label(contract.posture)
        + Text(" · ".join(["", *filter(None, facts), contract.id]), style="not bold dim")
    ]
    for violation in (*(each for each in reply.violations if each.rule not in left), *reply.remaining):
        span = " ".join(safe(violation.text).split())
        verb, style = ("left", "yellow") if violation.rule in left else ("mended", "dim")
        lines.append(Text(f"{verb} {violation.rule}: {span[:70]}{'…' * (len(span) > 70)}", style=style))
    click.echo()
    for line in lines:
        console().print(Text("  │ ", style="dim") + line)
    click.echo()
