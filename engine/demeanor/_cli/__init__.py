"""The command line. A command's module loads only when it runs, and heavy imports wait until it needs them."""

import atexit
import gc
import logging
import os
import re
import sys
from importlib import import_module
from typing import Any

import click

from demeanor._cli.terminal import NoticeHandler, OrderedGroup, notify
from demeanor._errors import DemeanorError

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141  # the last two as a shell reports SIGINT and SIGPIPE

# Each command, and the module that has it.
_COMMANDS = {
    "audit": "audit",
    "score": "score",
    "check": "check",
    "chat": "chat",
    "serve": "serve",
    "bus": "bus",
    "test": "suite",
    "eval": "suite",
    "compare": "compare",
    "policy": "policy",
    "profile": "profile",
    "user": "user",
    "agent": "agent",
    "feedback": "feedback",
    "report": "report",
    "copy": "copy",
}


class _Commands(OrderedGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        members = vars(import_module(f"demeanor._cli.{_COMMANDS[cmd_name]}")).values()
        command = next(each for each in members if isinstance(each, click.Command) and each.name == cmd_name)
        if ctx.resilient_parsing:
            _complete_paths(command)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Click would exit 1 for most of these, which here means a violation."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            notify("")
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(_PIPE_CLOSED)
        except OSError as error:
            notify(f"Error: {error}")
            _discard_output()
            ctx.exit(_BAD_INPUT)
        except DemeanorError as error:
            notify(f"Error: {error}")
            ctx.exit(_BAD_INPUT)


def _complete_paths(command: click.Command) -> None:
    """The shell offers files for whatever the help calls a FILE or a PATH."""
    for parameter in command.params:
        if re.search("FILE|PATH", parameter.metavar or parameter.human_readable_name):
            parameter.type = click.Path()
    for child in command.commands.values() if isinstance(command, click.Group) else ():
        _complete_paths(child)


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would fail on it a second time."""
    sys.stdout = open(os.devnull, "w")  # noqa: PTH123, SIM115


@click.group("demeanor", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    type=click.Path(readable=False),
    metavar="PATH|URL",
    help="The database. Default: DEMEANOR_DB, or a file in your data folder.",
)
@click.version_option(package_name="demeanor", message="%(package)s %(version)s")
@click.pass_context
def demeanor(ctx: click.Context, db: str | None) -> None:
    """Pick the tone for each turn, and hold a model's reply to it.

    Exit 0 is success, 1 a violation or a failed case, and 2 bad input or any other error.
    """
    ctx.obj = db
    log = logging.getLogger("demeanor")
    log.handlers, log.propagate = [NoticeHandler()], False


def main() -> None:
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # A fit is thousands of small products. On a busy machine, threads that wait for each other make it take minutes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # start-up makes many lasting objects and no garbage
    atexit.register(gc.freeze)  # and collecting them at the end would only delay the exit
    if sys.stdout is None:
        _discard_output()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    demeanor(prog_name="demeanor")
