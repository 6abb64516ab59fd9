"""Put the directive where policy says."""

from collections.abc import Mapping
from typing import Any

from demeanor._messages import Messages, last_user_index
from demeanor._policy.compiled import Policy
from demeanor._policy.templates import MESSAGE


def directed(messages: Messages, directive: str, policy: Policy, persona: str = "") -> list[Mapping[str, Any]] | None:
    """The messages with the directive, or None if there is none to give.

    No message is ever added: Ollama drops a model's own system prompt when a request brings one, and some chat
    templates reject a system message that is not the first.
    """
    placement, index = policy.prompt["placement"], last_user_index(messages)
    if not (directive or persona) or placement == "none" or index is None:
        return None
    if placement == "system" and messages[0].get("role") in ("system", "developer"):
        index = 0
    frame = policy.frame(directive, persona)
    content = _framed(messages[index].get("content"), frame)
    return [*messages[:index], {**messages[index], "content": content}, *messages[index + 1 :]]


def _framed(content: Any, frame: str) -> Any:
    """In a list, the last text part takes the directive, since Ollama makes each part a message of its own."""
    if not isinstance(content, list | tuple):
        return frame.replace(MESSAGE, content or "")
    for at, part in reversed(list(enumerate(content))):
        if isinstance(part, str):
            return [*content[:at], _framed(part, frame), *content[at + 1 :]]
        if isinstance(part, Mapping) and isinstance(part.get("text"), str):
            return [*content[:at], {**part, "text": _framed(part["text"], frame)}, *content[at + 1 :]]
    return [*content, {"type": "text", "text": _framed("", frame).lstrip()}]
