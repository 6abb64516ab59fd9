"""The proxy's routes: chat in each protocol, and the listed ones that pass straight through."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from demeanor._errors import NotFoundError
from demeanor._server.call import Call
from demeanor._server.chat import Chat
from demeanor._server.upstream import Upstream
from demeanor._wire.codecs import CODECS

# The model server's port also has pull, push, create and delete, so only these are forwarded.
PASSED = {
    "GET": ("/", "/api/version", "/api/tags", "/api/ps", "/v1/models", "/v1/models/{model:path}"),
    "POST": (
        "/api/show", "/api/embed", "/api/embeddings", "/api/generate", "/v1/embeddings", "/v1/completions",
        "/v1/responses",
    ),
}  # fmt: skip


def proxy_routes(upstream: Upstream, chat: Chat) -> list[Route]:
    routes = [
        Route(
            codec.route,
            _Endpoint(upstream, partial(chat.turn, codec), upstream.address.url(codec.route)),
            methods=["POST"],
        )
        for codec in CODECS
    ]
    passing = _Endpoint(upstream, Call.forward)
    return routes + [Route(path, passing, methods=[method]) for method, paths in PASSED.items() for path in paths]


@dataclass
class _Endpoint:
    """Plain ASGI, so that a client that hangs up cancels its work at any stage."""

    upstream: Upstream
    work: Callable[[Call], Awaitable[None]]
    url: str | None = None  # by default, the request's own path at the model server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        call = Call(self.upstream, self.url or self._same_path(scope), request, await request.body(), send)
        work, gone = asyncio.ensure_future(self.work(call)), asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: work.cancel())
        try:
            await work
        except asyncio.CancelledError:
            if not gone.done():  # the server is stopping
                raise
        finally:
            gone.cancel()

    def _same_path(self, scope: Scope) -> str:
        path, query = scope["path"], scope["query_string"].decode("latin-1")
        if any(step in (".", "..") for step in path.split("/")):
            raise NotFoundError("no such model")
        return self.upstream.address.url(quote(path, safe="/:@") + (f"?{query}" if query else ""))
