"""Options and arguments that several commands take, so that each has one name and one meaning."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from demeanor._errors import InputError, UpstreamError

if TYPE_CHECKING:
    from demeanor._brain.address import Address
    from demeanor._brain.brain import Brain
    from demeanor._engine import Engine

history_option = click.option("--history", metavar="FILE", help="Earlier messages, as OpenAI-style JSON.")
user_option = click.option("--user", metavar="ID", help="The user, for their preferences.")
agent_option = click.option("--agent", metavar="ID", help="The agent that speaks.")
profile_option = click.option("--profile", metavar="NAME", help="The profile; `demeanor profile list` has them.")
model_option = click.option("--model", metavar="NAME", help="The model. Needed if the server has several.")
upstream_option = click.option(
    "--upstream",
    metavar="URL",
    envvar="DEMEANOR_UPSTREAM",
    show_envvar=True,
    default="http://127.0.0.1:11434",
    show_default=True,
    help="The model server. Its key, if it needs one, goes in DEMEANOR_UPSTREAM_KEY.",
)


def upstream_address(upstream: str) -> "Address":
    from demeanor._brain.address import Address

    return Address.parse(upstream, os.environ.get("DEMEANOR_UPSTREAM_KEY"))


def require_server(address: "Address", option: str = "--upstream") -> None:
    """Before anything slow, so that a newcomer is told at once."""
    from demeanor._brain.client import answers

    if not answers(address):
        raise UpstreamError(f"{address.unreachable()} Start it, or name another with {option} URL.")


def chosen_model(address: "Address", model: str | None) -> str:
    """The one that --model names, or else the server's only one."""
    from demeanor._brain.client import model_names

    names = [model] if model else model_names(address)
    if len(names) != 1:
        raise InputError(f"name a model with --model; the server has {', '.join(names) or 'none'}")
    return names[0]


def open_brain(engine: "Engine", upstream: str, model: str | None) -> "Brain":
    """The Brain that --upstream and --model name."""
    from demeanor._brain.brain import Brain

    address = upstream_address(upstream)
    brain = Brain(engine, upstream, chosen_model(address, model), api_key=address.key)
    return click.get_current_context().with_resource(brain)


def assignments(words: Sequence[str]) -> dict[str, Any]:
    """NAME=VALUE arguments. `NAME VALUE` and `--NAME VALUE` mean the same. The library checks the values."""
    parts = [part for word in words for part in word.removeprefix("--").split("=", 1)]
    if len(parts) % 2:
        raise InputError(f"{parts[-1]!r} has no value; write NAME=VALUE")
    return {name.replace("-", "_"): _number(value) for name, value in zip(parts[::2], parts[1::2], strict=True)}


def _number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text
