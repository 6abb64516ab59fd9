"""JSON responses and errors, in the form that each kind of client reads."""

from collections.abc import Mapping

from starlette.responses import Response

from demeanor._errors import (
    ConflictError,
    DemeanorError,
    LimitError,
    NotFoundError,
    PersonaExtractionError,
    StorageError,
    UpstreamError,
)
from demeanor._wire.codec import dumps
from demeanor._wire.codecs import codec_for

_KINDS = {401: "authentication_error", 403: "permission_error", 404: "not_found_error", 429: "rate_limit_error"}


class RefusedError(DemeanorError):
    """A request that is turned away with this HTTP status."""

    def __init__(self, status: int, message: str, retry_seconds: int = 1) -> None:
        super().__init__(message)
        self.status, self.retry_seconds = status, retry_seconds


def json_response(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(dumps(value), status, headers, media_type="application/json")


def status_of(error: DemeanorError) -> int:
    if isinstance(error, RefusedError):
        return error.status
    if isinstance(error, UpstreamError):
        return error.status or 502
    statuses = {NotFoundError: 404, ConflictError: 409, LimitError: 429, PersonaExtractionError: 502, StorageError: 503}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 400)


def error_response(path: str, error: DemeanorError) -> Response:
    status = status_of(error)
    kind = _KINDS.get(status, "server_error" if status >= 500 else "invalid_request_error")
    wait = error.retry_seconds if isinstance(error, RefusedError) else 1
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(wait)}}.get(status)
    return json_response(codec_for(path).refusal(str(error), kind, status), status, headers)
