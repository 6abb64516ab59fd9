"""What every admin page passes through: sign-in, the form token, a thread, errors as pages, and the headers."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import CancelledError
from functools import partial
from importlib.resources import files
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from demeanor._errors import DemeanorError, NotFoundError, StorageError
from demeanor._server.admin import (
    agents,
    dashboard,
    drafts,
    groups,
    history,
    house,
    playground,
    profiles,
    purge,
    tables,
    users,
)
from demeanor._server.admin.render import GAP, links_under, render
from demeanor._server.admin.session import COOKIE, STALE_FORM, same, session_of
from demeanor._server.admin.sign_in import SignIn, ask_to_sign_in, sign_out
from demeanor._server.admin.visit import Answer, Page, Routes, Slow, Visit, go_to, link
from demeanor._server.guesses import Guesses
from demeanor._server.responses import RefusedError, status_of
from demeanor._server.settings import Keys
from demeanor._server.upstream import Upstream
from demeanor._services import Services

# A new section is a module with `ROUTES`, listed here, and a line in templates/layout.html.
_SECTIONS = (dashboard, playground, groups, tables, profiles, house, users, agents, drafts, history, purge)

_THREADS = 4  # its own, so that a long replay takes none from the API
_PROGRESS_SECONDS = 0.25
_STATIC = {
    "admin.css": "text/css",
    "records.css": "text/css",
    "admin.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self';"
        " base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Admin:
    def __init__(self, services: Services, keys: Keys, guesses: Guesses, upstream: Upstream) -> None:
        self._services, self._keys, self._upstream = services, keys, upstream
        self._sign_in = SignIn(keys, guesses)
        self._threads = CapacityLimiter(_THREADS)
        self._static = {name: (files(__package__) / "static" / name).read_bytes() for name in _STATIC}

    def routes(self) -> list[Route]:
        pages: Routes = [
            *(route for section in _SECTIONS for route in section.ROUTES),
            ("POST", "/sign-out", sign_out),
            ("GET", "/", lambda visit: go_to("")),
            ("GET", "/{rest:path}", _no_page),
        ]
        return [
            *(_route("GET", f"/static/{name}", partial(self._file, name)) for name in _STATIC),
            _route("GET", "/sign-in", self._sign_in.ask),
            _route("POST", "/sign-in", self._sign_in.submit),
            *(_route(method, path, partial(self._serve, page)) for method, path, page in pages),
        ]

    async def _file(self, name: str, request: Request) -> Response:
        return Response(self._static[name], media_type=_STATIC[name])

    async def _serve(self, page: Callable[[Visit], Answer], request: Request) -> Response:
        session = session_of(request.cookies.get(COOKIE, ""), self._keys)
        if session is None:
            return ask_to_sign_in(request)
        fields, uploads = await _submitted(request)
        visit = Visit(
            self._services, self._upstream, session, request.path_params, request.query_params, fields, uploads
        )
        if request.method == "POST" and not same(visit.field("token"), session.token):
            page = _refuse_form
        return await to_thread.run_sync(self._answer, page, visit, request, limiter=self._threads)

    def _answer(self, page: Callable[[Visit], Answer], visit: Visit, request: Request) -> Response:
        try:
            answer = ask_to_sign_in(request) if visit.session.has_ended(self._services.db) else page(visit)
        except DemeanorError as error:
            answer = Page("error.html", {"error": error}, status_of(error))
        if isinstance(answer, Response):
            return answer
        if isinstance(answer, Slow):
            return StreamingResponse(self._stream(answer, _html(answer.page, visit), visit), media_type="text/html")
        return HTMLResponse(_html(answer, visit), answer.status)

    async def _stream(self, slow: Slow, frame: bytes, visit: Visit) -> AsyncIterator[bytes]:
        """Progress needs no script: each line that arrives hides the one before it."""
        latest, left = {"label": "Compiling the draft", "done": 0, "total": 0}, threading.Event()

        def progress(label: str, done: int, total: int) -> None:
            if left.is_set():
                raise CancelledError
            latest.update(label=label, done=done, total=total)

        def work() -> bytes:
            try:
                return _html(slow.work(progress), visit)
            except DemeanorError as error:
                return _html(Page("failure.html", {"error": error}), visit)
            except CancelledError:
                return b""

        head, _, tail = frame.partition(GAP.encode())
        yield head
        task, sent = asyncio.ensure_future(to_thread.run_sync(work, limiter=self._threads)), None
        try:
            while not task.done():
                if sent != latest:
                    sent = dict(latest)
                    yield render("progress.html", sent)
                await asyncio.wait([task], timeout=_PROGRESS_SECONDS)
        finally:
            left.set()
        yield task.result() + tail


def _route(method: str, path: str, answer: Callable[[Request], Awaitable[Response]]) -> Route:
    async def endpoint(request: Request) -> Response:
        response = await answer(request)
        response.headers.update(_HEADERS)
        return response

    return Route(link(path), endpoint, methods=[method], include_in_schema=False)


async def _submitted(request: Request) -> tuple[dict[str, str], dict[str, tuple[str, bytes]]]:
    fields, uploads = {}, {}
    async with request.form() as form:
        for name, value in form.items():
            if not isinstance(value, UploadFile):
                fields[name] = value.replace("\r\n", "\n")
            elif value.filename:
                uploads[name] = value.filename, await value.read()
    return fields, uploads


def _html(page: Page, visit: Visit) -> bytes:
    live = visit.services.revisions
    frame: dict[str, Any] = {"drafted": 0, "live": "", "rejected": live.problems, "pinned": live.pinned}
    try:
        frame |= {"drafted": len(visit.draft.changes()), "live": visit.draft.live().revision}
        frame["upgrade_waiting"] = live.store.upgrade_is_waiting()
    except StorageError as error:
        frame["error"] = error
    frame |= {"session": visit.session, "done": visit.query.get("done"), "posted": bool(visit.form)}
    return render(page.template, {**frame, **links_under(page.values.get("under", visit.under)), **page.values})


def _refuse_form(visit: Visit) -> Answer:
    raise RefusedError(403, STALE_FORM)


def _no_page(visit: Visit) -> Answer:
    raise NotFoundError("there is no such page")
