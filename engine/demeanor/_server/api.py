"""The API for a runtime in any language. Bodies are read by the library's own checks, so all adapters refuse alike."""

from dataclasses import asdict
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from demeanor._check.results import CheckResult, RepairResult, Violation, status_of
from demeanor._engine import Engine
from demeanor._errors import InputError
from demeanor._server.bodies import Body, optional
from demeanor._server.gate import HEALTH
from demeanor._server.health import Health
from demeanor._server.metrics import Metrics
from demeanor._server.openapi import documented
from demeanor._server.responses import json_response
from demeanor._server.upstream import Upstream
from demeanor._server.workers import Workers
from demeanor._services import Services
from demeanor._turn.lines import check_line, request_of


def turn_routes(engine: Engine, services: Services, workers: Workers) -> APIRouter:
    router = APIRouter(prefix="/v1")

    async def answering() -> None:
        """On the event loop, since the threads that write may all be waiting."""
        services.db.refuse_if_stalled()

    @router.post("/score", **documented("Turn", "Contract"))
    async def score(body: Body, request: Request) -> Response:
        """The contract for a turn. It stores nothing."""
        wanted = optional(body, "explain", bool, False)
        turn = await workers.compute(services.turns.begin, request_of(body), size=len(await request.body()))
        workers.health.decided(turn)
        workers.health.ended(turn)
        return json_response(turn.explained() if wanted else turn.contract.to_dict())

    @router.post("/check", **documented("Check", "Result"))
    async def check(body: Body, request: Request) -> Response:
        """A reply's violations and, with `repair`, the reply less its filler."""
        wanted = optional(body, "repair", bool, False)
        checking = partial(check_line, services.turns, body, repair=wanted)
        return json_response(await workers.compute(checking, size=len(await request.body())))

    @router.post("/record", dependencies=[Depends(answering)], **documented("Record", "Done"))
    def record(body: Body) -> Response:
        """Store a turn's telemetry and, with `user`, learn its standing requests."""
        engine.record(
            optional(body, "contract", dict),
            _result(optional(body, "result", dict)),
            optional(body, "model", str),
            user=optional(body, "user", str),
            directive_applied=optional(body, "directive_applied", bool, True),
            latency_ms=body.get("latency_ms"),
        )
        return json_response({"ok": True})

    @router.post("/feedback", dependencies=[Depends(answering)], **documented("Feedback", "Rating"))
    def feedback(body: Body) -> Response:
        """Rate a recorded turn."""
        workers.flush()
        return json_response(
            engine.feedback(*(optional(body, name, str) for name in ("contract_id", "rating", "reason", "user")))
        )

    return router


def _result(data: dict[str, Any] | None) -> CheckResult | None:
    """What /v1/check answered. Only the names of the rules are read."""
    if data is None:
        return None

    def violations(name: str) -> list[Violation]:
        listed = optional(data, name, list, [])
        if not all(isinstance(each, dict) and isinstance(each.get("rule"), str) for each in listed):
            raise InputError(f"each of `{name}` must be an object with a `rule`")
        return [Violation(each["rule"], 0, 0, "") for each in listed]

    found, remaining, attempts = violations("violations"), violations("remaining"), optional(data, "attempts", int, 0)
    if not 0 <= attempts <= 1000:
        raise InputError("`attempts` must be from 0 to 1000")
    if "remaining" not in data:
        return CheckResult(found)
    return RepairResult(found, "", status_of(found, remaining), remaining, None, attempts)


def user_routes(services: Services) -> APIRouter:
    router = APIRouter(prefix="/v1/users")

    @router.get("", **documented(gives="Users"))
    def list_users() -> Response:
        """Every user about whom anything is stored, with their preferences."""
        return json_response(services.users.list())

    @router.get("/{user:path}", **documented(gives="User"))
    def export_user(user: str) -> Response:
        """Everything that is stored about a user."""
        return json_response(services.users.export(user))

    @router.put("/{user:path}", **documented("UserPreferences", "User"))
    def set_preferences(user: str, body: Body) -> Response:
        """Set some preferences, or remove them with null; the others stay."""
        if not (preferences := optional(body, "preferences", dict)):
            raise InputError('give `preferences`, such as {"preferences": {"verbosity": 0.1}}')
        services.users.set(user, **preferences)
        return json_response(services.users.show(user))

    @router.delete("/{user:path}", **documented(gives="Erased"))
    def forget_user(user: str) -> Response:
        """Erase everything about a user."""
        return json_response({"erased": services.users.forget(user)})

    return router


def health_routes(services: Services, metrics: Metrics, parts: Health, upstream: Upstream) -> APIRouter:
    router, live = APIRouter(), services.revisions

    @router.get(HEALTH, **documented(gives="Health"))
    async def health(request: Request) -> Response:
        """Always 200 while a revision serves. It needs no key, but gives the details of a fault only with one."""
        revision, degraded = live.current(), parts.degraded(upstream.unreachable)
        state: dict[str, Any] = {
            "status": "degraded" if degraded else "ok",
            "revision": revision.policy.revision,
            "pinned": bool(live.pinned),
        }
        if request.scope["trusted"]:
            rejected = [asdict(problem) for problem in live.problems]
            state |= {"encoder": revision.encoder, "rejected": rejected, "storage_error": live.storage_error}
            state |= {"degraded": degraded, "fallbacks": dict(parts.fallbacks)}
        return json_response(state)

    @router.get("/metrics", response_class=PlainTextResponse, **documented())
    async def show_metrics() -> Response:
        """Prometheus metrics."""
        parts.degraded(upstream.unreachable)
        metrics.rejected.set(len(live.problems))
        metrics.revision.clear()
        metrics.revision.labels(live.current().policy.revision).set(1)
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return router
