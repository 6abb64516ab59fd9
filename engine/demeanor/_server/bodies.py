"""Request bodies, read within the documented limits."""

from typing import Annotated, Any

from fastapi import Depends, Request

from demeanor._errors import InputError, shown
from demeanor._files.json_ import parse_json
from demeanor._server.responses import RefusedError
from demeanor._server.settings import LONGEST_TEXT, MOST_MESSAGES

_TYPES = {str: "a string", bool: "true or false", int: "an integer", list: "a list", dict: "an object"}


def parse_body(data: bytes) -> dict[str, Any]:
    body = parse_json(data, "the request's body")
    if not isinstance(body, dict):
        raise InputError(f"the request's body must be a JSON object, not {shown(body)}")
    size = _size(body.get("text")) + _size(body.get("reply"))
    for name in ("messages", "history"):
        if isinstance(messages := body.get(name), list):
            if len(messages) > MOST_MESSAGES:
                raise RefusedError(413, f"{name} is over the limit of {MOST_MESSAGES:,} messages")
            size += sum(_size(message.get("content")) for message in messages if isinstance(message, dict))
    if size > LONGEST_TEXT:
        raise RefusedError(413, f"the request's text is over the limit of {LONGEST_TEXT:,} characters")
    return body


async def _body(request: Request) -> dict[str, Any]:
    return parse_body(await request.body())


Body = Annotated[dict[str, Any], Depends(_body)]


def optional(body: dict[str, Any], name: str, kind: type, default: Any = None) -> Any:
    value = body.get(name)
    if value is not None and type(value) is not kind:
        raise InputError(f"`{name}` must be {_TYPES[kind]}, not {shown(value)}")
    return default if value is None else value


def _size(content: object) -> int:
    """Of the words alone: images count toward the size of the body."""
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return sum(len(text) for text in texts if isinstance(text, str))
