"""What every request passes first: its Host and Origin, its key, and the limits on size and number."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from demeanor._errors import DemeanorError, shown
from demeanor._server.guesses import Guesses, address_of
from demeanor._server.metrics import Metrics
from demeanor._server.responses import RefusedError, error_response
from demeanor._server.settings import Settings, ip_address, is_loopback

HEALTH = "/healthz"


def _needs_admin(method: str, path: str) -> bool:
    shapes_agent = (
        path.startswith("/v1/agents") and method != "GET" and not re.fullmatch(r"/v1/agents/[^/]+/(ask|persona)", path)
    )
    return shapes_agent or path.startswith("/v1/users")


class Gate:
    """It leaves the caller's key name in `scope["client_name"]`, and `scope["trusted"]` if the caller may be served."""

    def __init__(self, app: ASGIApp, settings: Settings, metrics: Metrics, guesses: Guesses) -> None:
        self._app, self._settings, self._metrics, self._guesses = app, settings, metrics, guesses
        self._open = 0
        metrics.open_requests.set_function(lambda: self._open)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        self._open += 1
        try:
            headers = Headers(scope=scope)
            self._check_place(headers)
            self._check_key(scope, headers)
            self._check_limits(scope, headers)
            await self._app(scope, self._bounded(receive), send)
        except ClientDisconnect:
            pass
        except DemeanorError as error:
            if isinstance(error, RefusedError):
                self._metrics.refused.labels(error.status).inc()
            await error_response(scope["path"], error)(scope, receive, send)
        finally:
            self._open -= 1

    def _check_place(self, headers: Headers) -> None:
        """A foreign Host is how DNS rebinding arrives, and a foreign Origin is a page on another site."""
        host, origin = headers.get("host", ""), headers.get("origin")
        if not _is_ours(host, self._settings.host, self._settings.allowed_hosts):
            raise RefusedError(403, f"the host {shown(host)} is not allowed; start the server with --allow-host for it")
        if origin is not None and origin.partition("://")[2] != host and origin not in self._settings.allowed_origins:
            raise RefusedError(
                403, f"the origin {shown(origin)} is not allowed; start the server with --allow-origin for it"
            )

    def _check_key(self, scope: Scope, headers: Headers) -> None:
        settings, path = self._settings, scope["path"]
        secrets = _secrets(headers)
        needs_admin = _needs_admin(scope["method"], path)
        admin, client = None, next(filter(None, map(settings.client_keys.name_of, secrets)), None)
        if settings.admin_keys and not client:
            try:
                owners = (self._guesses.owner(settings.admin_keys, each, address_of(scope)) for each in secrets)
                admin = next(filter(None, owners), None)
            except RefusedError:
                if needs_admin or (settings.client_keys and path != HEALTH):  # what needs no key goes on
                    raise
        scope["client_name"] = client or admin or ""
        scope["trusted"] = bool(client or admin or not settings.client_keys)
        if path == HEALTH or scope["method"] == "OPTIONS":
            return
        if f"{path}/".startswith("/admin/"):  # it has a sign-in of its own
            return
        if not scope["trusted"]:
            raise RefusedError(401, "this server needs a key, sent as `Authorization: Bearer KEY` or `x-api-key: KEY`")
        if needs_admin and (settings.admin_keys or settings.client_keys) and not admin:
            raise RefusedError(403 if client else 401, "this route needs an admin key")

    def _check_limits(self, scope: Scope, headers: Headers) -> None:
        if self._open > self._settings.most_requests and scope["path"] != HEALTH:
            raise RefusedError(429, f"the server is at its limit of {self._settings.most_requests} requests at once")
        declared = headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > self._settings.largest_body:
            raise self._too_large()

    def _bounded(self, receive: Receive) -> Receive:
        size = 0

        async def bounded() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > self._settings.largest_body:
                raise self._too_large()
            return message

        return bounded

    def _too_large(self) -> RefusedError:
        return RefusedError(413, f"the request is over the limit of {self._settings.largest_body >> 20} MiB")


def _secrets(headers: Headers) -> list[bytes]:
    """Some clients send both headers, with a placeholder in one."""
    scheme, _, token = headers.get("authorization", "").partition(" ")
    given = (token if scheme.lower() == "bearer" else "", headers.get("x-api-key", ""))
    return [each.strip().encode("latin-1") for each in given if each.strip()]


@lru_cache(maxsize=16)  # parsing addresses costs more than the rest of the gate
def _is_ours(host: str, listening: str, allowed: tuple[str, ...]) -> bool:
    name = _host_name(host)
    own_address = ip_address(name) is not None and not is_loopback(listening)
    return is_loopback(name) or own_address or name in (listening, *map(_host_name, allowed))


def _host_name(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
