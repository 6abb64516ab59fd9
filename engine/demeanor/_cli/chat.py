"""`demeanor chat`: the Brain in a terminal."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from demeanor._cli.options import (
    agent_option,
    model_option,
    open_brain,
    profile_option,
    require_server,
    upstream_address,
    upstream_option,
    user_option,
)
from demeanor._cli.terminal import console, notify, open_engine, safe, shortened
from demeanor._errors import InputError, UpstreamError

if TYPE_CHECKING:
    from demeanor._brain.reply import Reply
    from demeanor._brain.stream import Stream

_MARGIN = "  │ "
_SPAN_SHOWN = 70


@click.command()
@upstream_option
@model_option
@user_option
@agent_option
@profile_option
@click.option("--system", metavar="TEXT", help="A system prompt.")
def chat(
    upstream: str, model: str | None, user: str | None, agent: str | None, profile: str | None, system: str | None
) -> None:
    """Talk to a model, and see each posture and repair.

    Ctrl-C stops a reply, and Ctrl-D or /quit ends the chat. From a pipe, each line is a turn.
    """
    from demeanor._brain.brain import caller_of

    require_server(upstream_address(upstream))
    engine = open_engine()
    brain = open_brain(engine, upstream, model)
    engine.score("", user=user, agent=agent, profile=profile)  # compile, and refuse a wrong name, before any typing
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives input() line editing)
        notify(f"Talking to {caller_of(brain).model}. Ctrl-C stops a reply, and Ctrl-D ends the chat.\n")
    messages = [{"role": "system", "content": system}] if system else []
    turns = iter(_typed_turn, None) if interactive else _piped_turns()
    failed = False
    while True:
        try:
            text = next(turns, "/quit")
            if text in ("/quit", "/exit", "/bye"):
                break
            turn = {"role": "user", "content": text}
            reply = _print_stream(brain.stream([*messages, turn], user=user, agent=agent, profile=profile))
            messages += [turn, {"role": "assistant", "content": reply.reply}]
            _show_margin(reply)
        except UpstreamError as error:
            failed = True
            notify(f"Error: {error}\n")
        except KeyboardInterrupt:
            if not interactive:
                raise
            notify("\n(Stopped. Ctrl-D ends the chat.)\n")
    sys.exit(2 if failed and not interactive else 0)


def _typed_turn() -> str | None:
    text = ""
    while not text:
        try:
            text = input("you> ").strip()
        except EOFError:
            click.echo()
            return None
        except UnicodeDecodeError as error:
            raise InputError("the turn is not valid UTF-8") from error
    return text


def _piped_turns() -> Iterator[str]:
    from demeanor._files.text import read_lines

    for _, line in read_lines("-"):
        if isinstance(line, InputError):
            raise line
        yield line.strip()


def _print_stream(stream: "Stream") -> "Reply":
    """The last line is ended, even if the stream breaks off."""
    part = "\n"
    try:
        for part in stream:
            click.echo(safe(part), nl=False)
    finally:
        if not part.endswith("\n"):
            click.echo()
    assert stream.result
    return stream.result


def _show_margin(reply: "Reply") -> None:
    from rich.text import Text

    from demeanor._cli.contract_view import posture_label

    contract, left = reply.contract, {violation.rule for violation in reply.remaining}
    facts = [f"{contract.confidence:.2f}", contract.high_stakes, reply.status if reply.checked else "unchecked"]
    if reply.attempts:
        facts.append("1 rewrite tried" if reply.attempts == 1 else f"{reply.attempts} rewrites tried")
    details = " · ".join(["", *filter(None, facts), contract.id])
    notes = [Text.assemble(posture_label(contract.posture), (safe(details), "dim"))]
    for violation in (*(each for each in reply.violations if each.rule not in left), *reply.remaining):
        verb, style = ("left", "yellow") if violation.rule in left else ("mended", "dim")
        notes.append(Text(safe(f"{verb} {violation.rule}: {shortened(violation.text, _SPAN_SHOWN)}"), style=style))
    screen = console()
    for note in notes:
        for line in note.wrap(screen, max(1, screen.width - len(_MARGIN))):
            screen.print(Text.assemble((_MARGIN, "dim"), line))
    click.echo()
