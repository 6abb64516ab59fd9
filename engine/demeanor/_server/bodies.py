"""Request bodies, read within the documented limits."""

import asyncio
from typing import Annotated, Any

from fastapi import Depends, Request

from demeanor._errors import InputError, shown
from demeanor._files.json_ import parse_json
from demeanor._messages import refuse_oversize
from demeanor._server.responses import RefusedError
from demeanor._server.workers import LARGE

_TYPES = {str: "a string", bool: "true or false", int: "an integer", list: "a list", dict: "an object"}


def parse_body(data: bytes) -> dict[str, Any]:
    body = parse_json(data, "the request's body")
    if not isinstance(body, dict):
        raise InputError(f"the request's body must be a JSON object, not {shown(body)}")
    return within_limits(body)


def within_limits(body: dict[str, Any]) -> dict[str, Any]:
    try:
        refuse_oversize(body, ("messages", "history"))
    except InputError as error:
        raise RefusedError(413, str(error)) from error
    return body


async def _body(request: Request) -> dict[str, Any]:
    data = await request.body()
    return parse_body(data) if len(data) < LARGE else await asyncio.to_thread(parse_body, data)


Body = Annotated[dict[str, Any], Depends(_body)]


def optional(body: dict[str, Any], name: str, kind: type, default: Any = None) -> Any:
    value = body.get(name)
    if value is not None and type(value) is not kind:
        raise InputError(f"`{name}` must be {_TYPES[kind]}, not {shown(value)}")
    return default if value is None else value
