"""Signing in and out."""

import logging
import secrets

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from demeanor._errors import StorageError
from demeanor._server.admin.render import render
from demeanor._server.admin.session import COOKIE, SESSION_SECONDS, STALE_FORM, new_cookie, same
from demeanor._server.admin.visit import Visit, go_to, link
from demeanor._server.guesses import Guesses, address_of
from demeanor._server.responses import RefusedError
from demeanor._server.settings import Keys

_FORM_COOKIE = "demeanor_sign_in"

log = logging.getLogger("demeanor")


class SignIn:
    def __init__(self, keys: Keys, guesses: Guesses) -> None:
        self._keys, self._guesses = keys, guesses

    async def ask(self, request: Request, error: str = "", status: int = 200) -> Response:
        token = request.cookies.get(_FORM_COOKIE) or secrets.token_hex(16)
        values = {"token": token, "error": error, "has_keys": bool(self._keys)}
        return _with_cookie(HTMLResponse(render("sign_in.html", values), status), request, _FORM_COOKIE, token)

    async def submit(self, request: Request) -> Response:
        try:
            secret = await self._secret(request)
        except RefusedError as error:
            return await self.ask(request, str(error), error.status)
        wanted = request.query_params.get("next", "")
        response = RedirectResponse(wanted if wanted.startswith((link("/"), link("?"))) else link(""), 303)
        return _with_cookie(response, request, COOKIE, new_cookie(secret))

    async def _secret(self, request: Request) -> bytes:
        async with request.form(max_files=0) as form:
            token, typed = str(form.get("token", "")), str(form.get("key", "")).strip().encode()
        if not same(token, request.cookies.get(_FORM_COOKIE, "")):
            raise RefusedError(403, STALE_FORM)
        name, _, secret = typed.rpartition(b":")  # as it is written in DEMEANOR_ADMIN_KEYS, or the secret alone
        owner = self._guesses.owner(self._keys, secret, address_of(request.scope))
        if owner is None or name not in (b"", owner.encode()):
            raise RefusedError(401, "that is not an admin key of this server")
        return secret


def ask_to_sign_in(request: Request) -> Response:
    """After signing in, the browser returns to the page that it asked for."""
    wanted = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    return go_to("/sign-in", next=wanted if request.method == "GET" and wanted != link("") else None)


def sign_out(visit: Visit) -> Response:
    try:
        visit.session.end(visit.services.db)
    except StorageError as error:
        log.warning(
            "%s signed out, but a copy of the cookie would work until it expires: %s", visit.session.name, error
        )
    response = go_to("/sign-in")
    response.delete_cookie(COOKIE, path=link(""), httponly=True, samesite="strict")
    return response


def _with_cookie(response: Response, request: Request, name: str, value: str) -> Response:
    # Behind a proxy that ends TLS, only the Origin shows that the browser uses it.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, value, SESSION_SECONDS, path=link(""), secure=secure, httponly=True, samesite="strict")
    return response
