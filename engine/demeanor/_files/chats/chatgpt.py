"""ChatGPT's data export: a tree of messages in `mapping`."""

import re

from demeanor._files.chats.chat import Draft, Entry
from demeanor._files.chats.fields import Record, branch, optional, required, role_of, words

_HIDDEN = ("is_visually_hidden_from_conversation", "is_thinking_preamble_message")
# The page draws these marks as links and widgets. Of an entity it shows the name.
_ENTITY = re.compile('\ue200entity\ue202\\["[^"\ue200]*", ?"([^"\ue200]*)"[^\ue200\ue201]*\ue201')
_MARK = re.compile(" ?(?:\ue200[^\ue200\ue201]*\ue201|【[^【】†]*†[^【】]*】)|[\ue203\ue204\ue206]")


def matches(record: Record) -> bool:
    return "mapping" in record and ("current_node" in record or "create_time" in record or "title" in record)


def read(record: Record) -> Draft:
    nodes = branch(required(record["mapping"], "`mapping`"), record.get("current_node"), "parent", _time)
    entries = (_entry(required(node["message"], "a message")) for node in nodes if node.get("message") is not None)
    return Draft(
        list(filter(None, entries)),
        id=record.get("conversation_id") or record.get("id"),
        title=record.get("title"),
        model=record.get("default_model_slug"),
        at=record.get("create_time"),
    )


def _time(node: Record) -> object:
    return optional(node.get("message")).get("create_time")


def _entry(message: Record) -> Entry | None:
    content, details = optional(message.get("content")), optional(message.get("metadata"))
    if (
        content.get("content_type") not in ("text", "multimodal_text")
        or message.get("recipient") not in (None, "all")
        or message.get("channel") == "analysis"
        or any(map(details.get, _HIDDEN))
        or not (role := role_of(optional(message.get("author")).get("role")))
    ):
        return None
    text = words(content.get("parts"))
    if role == "assistant" and any(sign in text for sign in "\ue200\ue203\ue204\ue206†"):
        text = _MARK.sub("", _ENTITY.sub(r"\1", text))
    return Entry(role, text, details.get("model_slug"), message.get("create_time"))
