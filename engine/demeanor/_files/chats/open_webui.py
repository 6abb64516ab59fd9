"""Open WebUI's export: a tree of messages in `chat.history`."""

from demeanor._files.chats.chat import Draft, Entry
from demeanor._files.chats.fields import Record, branch, first, objects, optional, required, role_of, words


def matches(record: Record) -> bool:
    return "currentId" in optional(record.get("history")) or bool(
        optional(record.get("chat")).keys() & {"history", "messages"}
    )


def read(record: Record) -> Draft:
    chat = optional(record.get("chat")) or record
    history = optional(chat.get("history"))
    if nodes := history.get("messages"):
        nodes = required(nodes, "`history.messages`")
        messages = branch(nodes, history.get("currentId"), "parentId", lambda message: message.get("timestamp"))
    else:
        messages = objects(chat.get("messages", []), "`messages`")
    system = optional(chat.get("params")).get("system") or chat.get("system")
    entries = [
        Entry(role, _text(message), message.get("selectedModelId") or message.get("model"), message.get("timestamp"))
        for message in messages
        if (role := role_of(message.get("role")))
    ]
    return Draft(
        [Entry("system", words(system)), *entries],
        id=record.get("id"),
        title=record.get("title") or chat.get("title"),
        model=first(chat.get("models")),
        at=record.get("created_at") or chat.get("timestamp"),
    )


def _text(message: Record) -> str:
    """`output` keeps reasoning and tool calls apart from the prose; older replies have only `content`."""
    items = objects(message.get("output") or [], "`output`")
    texts = (words(item.get("content"), between="").strip() for item in items if item.get("type") == "message")
    return "\n\n".join(filter(None, texts)) or words(message.get("content"))
