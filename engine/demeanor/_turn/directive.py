"""Put the directive where policy says."""

from collections.abc import Mapping
from typing import Any

from demeanor._messages import Messages, last_user_index
from demeanor._policy.compiled import Policy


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
    content = messages[index].get("content")
    if isinstance(content, list | tuple):
        content = [
            *content,
            {"type": "text", "text": policy.render("attach", text="", directive=directive, persona=persona)},
        ]
    else:
        content = policy.render("attach", text="\0", directive=directive, persona=persona).replace(
            "\0", content or "", 1
        )
    return [*messages[:index], {**messages[index], "content": content}, *messages[index + 1 :]]
