"""OpenAI-style chat messages, reduced to the words that the user and the assistant said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from demeanor._errors import InputError, shown, suggest

_SPOKEN = ("user", "assistant")
_UNSPOKEN = ("system", "developer", "tool", "function")


@dataclass(frozen=True)
class Message:
    role: str
    text: str


def text_of(content: object, name: str = "text") -> str:
    """The words of a message's content: a string, a list of parts, or null."""
    if content is None:
        return ""
    if isinstance(content, str):
        return content
    if isinstance(content, list | tuple) and all(isinstance(part, str | Mapping) for part in content):
        texts = (part if isinstance(part, str) else part.get("text") for part in content)
        return "\n".join(text for text in texts if isinstance(text, str))
    raise InputError(f"{name} must be a string or a list of content parts, not {shown(content)}")


def is_spoken(message: object) -> bool:
    return isinstance(message, Mapping) and message.get("role") in _SPOKEN


def spoken(history: object, name: str = "history") -> tuple[Message, ...]:
    """The user's and the assistant's messages. System and tool messages are neither."""
    if history is None:
        return ()
    if isinstance(history, str | bytes) or not isinstance(history, Sequence):
        raise InputError(f"{name} must be a list of messages, not {shown(history)}")
    messages = []
    for index, message in enumerate(history):
        if not isinstance(message, Mapping) or not isinstance(message.get("role"), str):
            raise InputError(f"{name}[{index}] must be an object with a role and content, not {shown(message)}")
        role = message["role"].strip().lower()
        if role in _SPOKEN:
            messages.append(Message(role, text_of(message.get("content"), f"{name}[{index}].content")))
        elif role not in _UNSPOKEN:
            raise InputError(f"{name}[{index}].role {shown(role)} is unknown; {suggest(role, _SPOKEN + _UNSPOKEN)}")
    return tuple(messages)
