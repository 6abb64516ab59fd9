"""`demeanor bus`."""

import gc
import io
import os
import sys
from contextlib import suppress
from typing import BinaryIO

import click

from demeanor._cli.options import profile_option
from demeanor._cli.terminal import notify, open_services
from demeanor._extras import needing_extra


@click.command()
@click.option("--nats", "url", metavar="URL", help="A NATS server, in place of standard input and output.")
@click.option("--agent", metavar="ID", help="Whose personality it is. Default: the agent that policy names.")
@click.option("--user", metavar="ID", help="The user of messages that name none.")
@profile_option
@click.pass_context
def bus(ctx: click.Context, url: str | None, agent: str | None, user: str | None, profile: str | None) -> None:
    """Be the personality module on a message bus.

    It reads envelopes as JSON Lines and writes its own. A malformed one is reported on standard error and skipped, and
    the exit status is then 2.
    """
    from demeanor._bus.lines import run_lines
    from demeanor._bus.worker import Worker

    if url is None:
        ctx.exit(0 if run_lines(Worker(open_services(), agent, user, profile), _input(), click.echo, notify) else 2)
    import asyncio

    with needing_extra("bus"):
        from demeanor._bus.broker import Broker, shown_address
    shown_address(url)
    broker = Broker(Worker(open_services(), agent, user, profile), url, notify)
    gc.freeze()  # a full collection over the compiled policy would stall requests
    with suppress(KeyboardInterrupt):
        asyncio.run(broker.run())


def _input() -> BinaryIO:
    """A reader of its own: Python aborts at exit if a thread is still reading `sys.stdin`."""
    try:
        return os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    except io.UnsupportedOperation:
        return sys.stdin.buffer
