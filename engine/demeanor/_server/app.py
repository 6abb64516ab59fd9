"""The server, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware

from demeanor._engine import Engine
from demeanor._errors import InputError
from demeanor._server import api
from demeanor._server.admin.site import Admin
from demeanor._server.agents import agent_routes
from demeanor._server.gate import Gate
from demeanor._server.guesses import Guesses
from demeanor._server.metrics import Metrics
from demeanor._server.proxy import Proxy
from demeanor._server.responses import RefusedError, error_response
from demeanor._server.settings import Settings
from demeanor._server.upstream import Upstream
from demeanor._server.workers import Workers

# Each thread that talks to the database holds a connection.
_DATABASE_THREADS = 8


def create_app(engine: Engine, settings: Settings) -> FastAPI:
    metrics, upstream, guesses = Metrics(), Upstream(settings), Guesses()
    workers = Workers(engine, metrics)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = _DATABASE_THREADS
        await to_thread.run_sync(workers.start)
        await upstream.open()
        yield
        await upstream.close()
        await to_thread.run_sync(workers.stop)

    # The interactive docs load scripts from another host.
    app = FastAPI(title="Demeanor", version=version("demeanor"), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.router.routes[:0] = Proxy(engine, upstream, workers, metrics).routes()
    for router in (
        api.turn_routes(engine, workers),
        api.user_routes(engine),
        agent_routes(engine, settings.upstream),
        api.health_routes(engine, metrics),
    ):
        app.include_router(router)
    app.router.routes += Admin(engine, settings.admin_keys or settings.run_key, guesses, upstream).routes()
    document = app.openapi()
    document["components"] = {
        **api.components(),
        "schemas": {**document["components"]["schemas"], **api.components()["schemas"]},
    }
    document["security"] = [{"key": []}, {}]
    app.openapi = lambda: document  # type: ignore[method-assign]
    app.add_exception_handler(HTTPException, _no_route)
    app.add_exception_handler(RequestValidationError, _bad_parameter)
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


async def _bad_parameter(request: Request, error: Any) -> Response:
    first = error.errors()[0]
    return error_response(request.scope["path"], InputError(f"{first['loc'][-1]}: {first['msg']}"))
