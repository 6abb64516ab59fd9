"""Claude's data export: `chat_messages`, which newer exports link into a tree."""

import re

from demeanor._files.chats.chat import Draft, Entry
from demeanor._files.chats.fields import Record, branch, objects, role_of, words

_PARENT = "parent_message_uuid"
# What the export writes in `text` where a tool ran.
_PLACEHOLDER = re.compile(
    r"```\n(?:This block is not supported on your current device|Viewing artifacts created via the Analysis).*\n```"
)


def matches(record: Record) -> bool:
    return "chat_messages" in record


def read(record: Record) -> Draft:
    messages = objects(record["chat_messages"], "`chat_messages`")
    nodes = {str(message.get("uuid")): message for message in messages}
    if any(message.get(_PARENT) for message in messages):
        messages = branch(nodes, record.get("current_leaf_message_uuid"), _PARENT, lambda each: each.get("created_at"))
    entries = [
        Entry(role, _text(message), message.get("model"), message.get("created_at"))
        for message in messages
        if (role := role_of(message.get("sender")))
    ]
    return Draft(entries, record.get("uuid"), record.get("name"), record.get("model"), record.get("created_at"))


def _text(message: Record) -> str:
    """`text` may have the reasoning in it, so it serves only where there are no blocks."""
    text = words(message.get("content") or message.get("text"), between="")  # a citation splits a sentence
    return "\n\n".join(filter(None, map(str.strip, _PLACEHOLDER.split(text))))
