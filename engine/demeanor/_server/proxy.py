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
    "GET": (
        "/", "/api/version", "/api/tags", "/api/ps", "/v1/models", "/v1/models/{model:path}", "/v1/responses/{id}",
        "/v1/responses/{id}/input_items", "/v1/conversations/{id}", "/v1/conversations/{id}/items",
        "/v1/conversations/{id}/items/{item}",
    ),
    "POST": (
        "/api/show", "/api/embed", "/api/embeddings", "/v1/embeddings", "/v1/completions", "/v1/messages/count_tokens",
        "/v1/responses/input_tokens", "/v1/responses/compact", "/v1/responses/{id}/cancel", "/v1/conversations",
        "/v1/conversations/{id}", "/v1/conversations/{id}/items",
    ),
    "DELETE": ("/v1/responses/{id}", "/v1/conversations/{id}", "/v1/conversations/{id}/items/{item}"),
}  # fmt: skip


def proxy_routes(upstream: Upstream, chat: Chat) -> list[Route]:
    routes = [Route(codec.route, _Endpoint(upstream, partial(chat.turn, codec)), methods=["POST"]) for codec in CODECS]
    passing = _Endpoint(upstream, Call.forward)
    return routes + [Route(path, passing, methods=[method]) for method, paths in PASSED.items() for path in paths]


@dataclass
class _Endpoint:
    """Plain ASGI, so that a client that hangs up cancels its work at any stage."""

    upstream: Upstream
    work: Callable[[Call], Awaitable[None]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        call = Call(self.upstream, _path(scope), request, await request.body(), send)
        work, gone = asyncio.ensure_future(self.work(call)), asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: work.cancel())
        try:
            await work
        except asyncio.CancelledError:
            if not gone.done():  # the server is stopping
                raise
        finally:
            gone.cancel()


def _path(scope: Scope) -> str:
    if any(step in (".", "..") for step in scope["path"].split("/")):
        raise NotFoundError("a name in the path cannot be . or ..")
    return quote(scope["path"], safe="/:@")
