"""The command line. A command's module loads only when it runs, and heavy imports wait until it needs them."""

import gc
import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from demeanor._cli.terminal import NoticeHandler, safe
from demeanor._errors import DemeanorError

# Each command, and the module that has it.
_COMMANDS = {
    "score": "score",
    "check": "check",
    "chat": "chat",
    "serve": "serve",
    "bus": "bus",
    "test": "suite",
    "eval": "suite",
    "policy": "policy",
    "user": "user",
    "agent": "agent",
    "feedback": "user",
    "report": "report",
    "copy": "copy",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        members = vars(import_module(f"demeanor._cli.{_COMMANDS[cmd_name]}")).values()
        return next(each for each in members if isinstance(each, click.Command) and each.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DemeanorError as error:
            click.echo(f"Error: {safe(str(error))}", err=True)
            ctx.exit(2)


@click.group("demeanor", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--db", metavar="PATH|URL", help="The database. Default: DEMEANOR_DB, or a file in your data folder.")
@click.version_option(package_name="demeanor", message="%(package)s %(version)s")
@click.pass_context
def demeanor(ctx: click.Context, db: str | None) -> None:
    """Pick the tone for each turn of a conversation, and hold a model's reply to it.

    Exit 0 is success, 1 a violation or a failed case, and 2 bad input.
    """
    ctx.obj = db
    log = logging.getLogger("demeanor")
    log.handlers, log.propagate = [NoticeHandler()], False


def main() -> None:
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # A fit is thousands of small products. On a busy machine, threads that wait for each other make it take minutes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # start-up makes many lasting objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    demeanor(prog_name="demeanor")
