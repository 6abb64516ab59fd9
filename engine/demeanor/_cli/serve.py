"""`demeanor serve`."""

import gc
import os
import secrets
import socket
import sys
from contextlib import closing, suppress

import click

from demeanor._cli.options import require_server, upstream_option
from demeanor._cli.terminal import notify, open_engine, safe
from demeanor._errors import InputError, UpstreamError
from demeanor._extras import needing_extra

_DRAIN_SECONDS = 10
_SWITCH_SECONDS = 0.001


@click.command()
@upstream_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address. Any but loopback needs keys.")
@click.option("--port", type=click.IntRange(0, 65535), default=11435, show_default=True, help="The port; 0 picks one.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name by which clients reach this server.")
@click.option("--allow-origin", multiple=True, metavar="URL", help="A web page that may call this server.")
@click.option("--revision", help="Serve this stored revision, whatever is edited.")
@click.option("--require-encoder", is_flag=True, help="Refuse to start without the encoder.")
@click.option("--max-body", type=click.IntRange(1), default=64, show_default=True, help="The largest request, in MiB.")
@click.option("--max-requests", type=click.IntRange(1), default=1024, show_default=True, help="The most at once.")
@click.option("--timeout", type=click.IntRange(1), default=600, show_default=True, help="Seconds of upstream silence.")
@click.option("--quiet", is_flag=True, help="Print no line for each turn.")
def serve(
    upstream: str, host: str, port: int, allow_host: tuple[str, ...], allow_origin: tuple[str, ...],
    revision: str | None, require_encoder: bool, max_body: int, max_requests: int, timeout: int, quiet: bool,
) -> None:  # fmt: skip
    """Run the proxy and the API.

    Keys go in DEMEANOR_CLIENT_KEYS and DEMEANOR_ADMIN_KEYS, as `secret` or `name:secret`, separated by commas.
    """
    with needing_extra("server"):
        import uvicorn

        from demeanor._server.app import create_app
    from demeanor._brain.address import Address
    from demeanor._engine import services_of
    from demeanor._server.settings import Keys, Settings
    from demeanor._server.turn_log import TurnLog

    run_key = secrets.token_hex(16)
    settings = Settings(
        upstream=Address.parse(upstream, os.environ.get("DEMEANOR_UPSTREAM_KEY")),
        host=host,
        client_keys=Keys.parse(os.environ.get("DEMEANOR_CLIENT_KEYS", ""), "client"),
        admin_keys=Keys.parse(os.environ.get("DEMEANOR_ADMIN_KEYS", ""), "admin"),
        run_key=Keys.parse(run_key, "admin"),
        allowed_hosts=allow_host,
        allowed_origins=tuple(origin.rstrip("/") for origin in allow_origin),
        largest_body=max_body << 20,
        most_requests=max_requests,
        timeout=timeout,
    )
    try:
        require_server(settings.upstream)
    except UpstreamError as error:
        notify(f"Warning: {error} Demeanor starts anyway, and chats will work once it answers.")
    engine = open_engine(revision=revision, require_encoder=require_encoder)
    serving = services_of(engine).revisions.current().policy.revision
    listener = _listen(host, port)
    _allow_open_files(4 * max_requests)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    notify(f"Demeanor is at {url}, in front of {settings.upstream.root}, with revision {serving}.")
    notify(f"Point Ollama and Anthropic clients at {url}, and OpenAI clients at {url}/v1.")
    notify("Nothing is learned from a request without a user id; send one in the header X-Demeanor-User.")
    key = "an admin key" if settings.admin_keys else f"this key, which lasts for this run: {run_key}"
    notify(f"The admin is at {url}/admin. Sign in with {key}")
    turns = TurnLog(_print)
    config = uvicorn.Config(
        create_app(engine, settings, None if quiet else turns.add), log_level="warning", access_log=False, ws="none",
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )  # fmt: skip
    # The event loop would wait 5 ms for each turn at the interpreter, and the collector would walk the whole policy.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    with suppress(KeyboardInterrupt), closing(turns):
        uvicorn.Server(config).run([listener])


def _print(line: str) -> None:
    """Past the buffer, whose lock a thread that is stuck on a full pipe would hold at exit."""
    os.write(sys.stdout.fileno(), f"{safe(line)}\n".encode())


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise InputError(
            f"cannot listen on {host} port {port}: {error.strerror}; choose with --host and --port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_open_files(wanted: int) -> None:
    """Each stream holds two sockets, and the usual soft limit is 1,024 files."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
