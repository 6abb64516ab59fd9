"""The shapes that formats share: lists of objects, roles, content parts, and trees of messages."""

from collections.abc import Callable, Mapping
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.chats.times import seconds

Record = dict[str, Any]

_ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "bing", "bard", "model", "ai", "bot"), "assistant"),
    **dict.fromkeys(("tool", "function", "function_call", "observation", "tool_call", "tool_response", "ipython")),
}
_TEXT_PARTS = (None, "text", "input_text", "output_text")


def optional(value: object) -> Record:
    """An object of details that a conversation can do without."""
    return value if isinstance(value, dict) else {}


def first(value: object) -> object:
    return value[0] if isinstance(value, list) and value else None


def required(value: object, name: str) -> Record:
    if not isinstance(value, dict):
        raise InputError(f"{name} must be an object, not {shown(value)}")
    return value


def objects(value: object, name: str) -> list[Record]:
    if not isinstance(value, list):
        raise InputError(f"{name} must be a list, not {shown(value)}")
    return [required(each, f"each of {name}") for each in value]


def role_of(name: object) -> str | None:
    """None for a tool."""
    if not isinstance(name, str) or (key := name.strip().lower()) not in _ROLES:
        raise InputError(f"a message has the unknown role {shown(name)}")
    return _ROLES[key]


def words(content: object, between: str = "\n") -> str:
    """The text of a string or of a list of parts. Any other part, such as a tool call, ends a paragraph."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list):
        raise InputError(f"a message's text must be a string or a list of parts, not {shown(content)}")
    runs: list[list[str]] = [[]]
    for part in content:
        text = part.get("text") if isinstance(part, dict) and part.get("type") in _TEXT_PARTS else part
        if isinstance(text, str):
            runs[-1].append(text)
        else:
            runs.append([])
    return "\n\n".join(filter(None, (between.join(run).strip() for run in runs)))


def branch(nodes: Mapping[str, Record], leaf: object, link: str, time_of: Callable[[Record], object]) -> list[Record]:
    """From the root to `leaf`, or to the newest leaf if that one is not there. A missing parent is the root."""
    parents = {key: str(required(node, "a message").get(link)) for key, node in nodes.items()}
    if (key := str(leaf)) not in nodes and nodes:
        inner = set(parents.values())
        leaves = [key for key in nodes if key not in inner] or list(nodes)
        key = max(reversed(leaves), key=lambda key: seconds(time_of(nodes[key])) or 0)
    path: list[Record] = []
    while key in nodes:
        if len(path) == len(nodes):
            raise InputError("its messages' parents form a circle")
        path.append(nodes[key])
        key = parents[key]
    return path[::-1]
