"""OpenAI-style `messages`, as in request logs, fine-tuning files and preference files."""

from demeanor._files.chats.chat import Draft, Entry
from demeanor._files.chats.fields import Record, objects, optional, role_of, words


def matches(record: Record) -> bool:
    return isinstance(_request(record).get("messages"), list)


def read(record: Record) -> Draft:
    request = _request(record)
    messages = objects(request["messages"], "`messages`")
    messages += objects(record.get("preferred_output") or [], "`preferred_output`")
    entries = [
        Entry(role, words(message.get("content") or message.get("refusal")), message.get("model"), _time(message))
        for message in messages
        if (role := role_of(message.get("role"))) and not _is_tool_result(message.get("content"))
    ]
    system = Entry("system", words(request.get("system")))
    return Draft([system, *entries], record.get("id"), record.get("title"), record.get("model"), _time(record))


def _request(record: Record) -> Record:
    return record if "messages" in record else optional(record.get("input"))


def _time(record: Record) -> object:
    return record.get("created") or record.get("created_at") or record.get("timestamp")


def _is_tool_result(content: object) -> bool:
    """Anthropic's protocol sends these as the user's."""
    return isinstance(content, list) and {str(optional(part).get("type")) for part in content} == {"tool_result"}
