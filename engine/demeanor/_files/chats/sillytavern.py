"""SillyTavern: a header, then a message on each line."""

from demeanor._files.chats.chat import Draft, Entry
from demeanor._files.chats.fields import Record, optional, words


def is_header(record: Record) -> bool:
    return "mes" not in record and ("chat_metadata" in record or {"user_name", "character_name"} <= record.keys())


def is_message(record: Record) -> bool:
    return "mes" in record


def begin(header: Record, title: str) -> Draft:
    """The file's name is the only title that a chat has."""
    return Draft([], optional(header.get("chat_metadata")).get("integrity"), title, at=header.get("create_date"))


def entry(message: Record) -> Entry | None:
    """`mes` is the swipe that was kept, with any edits. Hidden messages and tool calls are `is_system`."""
    if message.get("is_system"):
        return None
    extra = optional(message.get("extra"))
    role = "user" if message.get("is_user") else "system" if extra.get("type") == "narrator" else "assistant"
    return Entry(role, words(message["mes"]), extra.get("model"), message.get("send_date"), message.get("name"))
