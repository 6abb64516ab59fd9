"""The server, put together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware

from demeanor._engine import Engine, services_of
from demeanor._server import api
from demeanor._server.admin.site import Admin
from demeanor._server.agents import agent_routes
from demeanor._server.chat import Chat
from demeanor._server.gate import Gate
from demeanor._server.guesses import Guesses
from demeanor._server.metrics import Metrics
from demeanor._server.openapi import document
from demeanor._server.proxy import proxy_routes
from demeanor._server.responses import RefusedError, error_response
from demeanor._server.settings import Settings
from demeanor._server.upstream import Upstream
from demeanor._server.workers import Workers
from demeanor._turn.turn import Turn

# Each thread that talks to the database holds a connection.
_DATABASE_THREADS = 8


def create_app(engine: Engine, settings: Settings, on_turn: Callable[[Turn], None] | None = None) -> FastAPI:
    metrics, upstream, guesses = Metrics(), Upstream(settings), Guesses()
    services = services_of(engine)
    workers = Workers(services, metrics, on_turn)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = _DATABASE_THREADS
        await to_thread.run_sync(workers.start)
        await upstream.open()
        yield
        await upstream.close()
        await asyncio.to_thread(workers.stop)  # the usual threads may all be waiting for the database

    app = FastAPI(
        title="Demeanor",
        description="The proxy and the API. The pages under /admin are for browsers, and are no API.",
        version=version("demeanor"),
        lifespan=lifespan,
        docs_url=None,  # these two pages load scripts from another host
        redoc_url=None,
        telemetry={"logs": False},  # FastAPI would hand exceptions, which may quote a chat, to OpenTelemetry
        generate_unique_id_function=lambda route: route.name,
    )
    app.router.routes[:0] = proxy_routes(upstream, Chat(services, workers, metrics))
    for router in (
        api.turn_routes(engine, services, workers),
        api.user_routes(services),
        agent_routes(engine, settings),
        api.health_routes(services, metrics, workers.health, upstream),
    ):
        app.include_router(router)
    app.router.routes += Admin(services, settings.admin_keys or settings.run_key, guesses, upstream).routes()
    described = document(app)
    app.openapi = lambda: described  # type: ignore[method-assign]
    app.add_exception_handler(HTTPException, _no_route)
    app.add_middleware(Gate, settings, metrics, guesses)
    if settings.allowed_origins:
        origins = settings.allowed_origins
        app.add_middleware(CORSMiddleware, origins, allow_methods=["*"], allow_headers=["*"], expose_headers=["*"])
    return app


async def _no_route(request: Request, error: Any) -> Response:
    message = "Demeanor does not serve or forward this route" if error.status_code in (404, 405) else error.detail
    response = error_response(request.scope["path"], RefusedError(error.status_code, message))
    response.headers.update(error.headers or {})
    return response
