"""OpenAI-style chat messages, reduced to the words that the host, the user and the assistant said."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from demeanor._errors import InputError, shown, suggest

Messages = Sequence[Mapping[str, Any]]

MOST_MESSAGES = 20_000
LONGEST_TEXT = 4_000_000

_SPOKEN = ("user", "assistant")
_HOST = ("system", "developer")
_UNSPOKEN = (*_HOST, "tool", "function")
_INSTEAD_OF_WORDS = ("tool_calls", "function_call", "images", "audio", "refusal")
_ACCENTED = re.compile("[^\u0300-\u036f][\u0300-\u036f]{1,4}")  # normalising a longer run takes quadratic time


@dataclass(frozen=True)
class Message:
    role: str
    text: str
    parts: tuple[str, ...] = field(default=(), compare=False)  # the texts that `text` joins


def composed(text: str) -> str:
    """Accents that were saved apart from their letters, as macOS may, are joined to them."""
    return text if text.isascii() else _ACCENTED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)


def text_of(content: object, name: str = "text") -> str:
    """The words of a message's content: a string, a list of parts, or null."""
    return "\n".join(_texts_of(content, name))


def message_of(role: str, content: object, name: str = "text") -> Message:
    parts = _texts_of(content, name)
    return Message(role, "\n".join(parts), parts)


def _texts_of(content: object, name: str) -> tuple[str, ...]:
    if content is None:
        return ()
    if isinstance(content, str):
        return (composed(content),)
    if isinstance(content, list | tuple) and all(isinstance(part, str | Mapping) for part in content):
        texts = (part if isinstance(part, str) else part.get("text") for part in content)
        return tuple(composed(text) for text in texts if isinstance(text, str))
    raise InputError(f"{name} must be a string or a list of content parts, not {shown(content)}")


def is_spoken(message: object) -> bool:
    return isinstance(message, Mapping) and message.get("role") in _SPOKEN and "content" in message


def last_user_index(messages: Sequence[object]) -> int | None:
    for index in reversed(range(len(messages))):
        if isinstance(message := messages[index], Mapping) and message.get("role") == "user":
            return index
    return None


def listed(history: object, name: str = "history") -> Sequence[Any]:
    if history is None:
        return ()
    if isinstance(history, str | bytes) or not isinstance(history, Sequence):
        raise InputError(f"{name} must be a list of messages, not {shown(history)}")
    return history


def spoken(history: object, name: str = "history") -> tuple[Message, ...]:
    """The user's and the assistant's messages. System and tool messages are neither."""
    messages = (spoken_message(message, f"{name}[{index}]") for index, message in enumerate(listed(history, name)))
    return tuple(filter(None, messages))


def host_texts(messages: Sequence[object]) -> tuple[str, ...]:
    """The system and developer messages, wherever they stand. One that has no words asks for nothing."""
    texts = []
    for message in messages:
        if isinstance(message, Mapping) and str(message.get("role")).strip().lower() in _HOST:
            with suppress(InputError):
                texts.append(text_of(message.get("content")))
    return tuple(dict.fromkeys(filter(None, texts)))


def as_messages(host: Sequence[str], lines: Sequence[Message]) -> list[dict[str, str]]:
    return [{"role": each.role, "content": each.text} for each in (*(Message(_HOST[0], text) for text in host), *lines)]


def spoken_message(message: object, name: str) -> Message | None:
    if not isinstance(message, Mapping) or not isinstance(message.get("role"), str):
        raise InputError(f"{name} must be an object with a role and content, not {shown(message)}")
    role = message["role"].strip().lower()
    if role in _UNSPOKEN:
        return None
    if role not in _SPOKEN:
        raise InputError(f"{name}.role {shown(role)} is unknown; {suggest(role, _SPOKEN + _UNSPOKEN)}")
    if message.keys() - {"role", "name"} and not message.keys() & {"content", *_INSTEAD_OF_WORDS}:
        raise InputError(f"{name} has no `content`, only {shown([*message])}")
    return message_of(role, message.get("content"), f"{name}.content")


def refuse_oversize(request: Mapping[str, object], lists: Sequence[str] = ("history",)) -> None:
    """`lists` are the keys that may have messages."""
    size = _size(request.get("text")) + _size(request.get("reply"))
    for name in lists:
        if isinstance(messages := request.get(name), list):
            if len(messages) > MOST_MESSAGES:
                raise InputError(f"{name} is over the limit of {MOST_MESSAGES:,} messages")
            size += size_of(messages)
    if size > LONGEST_TEXT:
        raise InputError(f"the text is over the limit of {LONGEST_TEXT:,} characters")


def size_of(messages: Sequence[object]) -> int:
    return sum(_size(message.get("content")) for message in messages if isinstance(message, dict))


def _size(content: object) -> int:
    """Of the words alone: images count toward the size of the file or the body."""
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return sum(len(text) for text in texts if isinstance(text, str))
