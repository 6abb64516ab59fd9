"""ShareGPT: `conversations`, each message with `from` and `value`."""

from demeanor._files.chats.chat import Draft, Entry
from demeanor._files.chats.fields import Record, objects, role_of, words


def matches(record: Record) -> bool:
    return isinstance(record.get("conversations"), list)


def read(record: Record) -> Draft:
    messages = objects(record["conversations"], "`conversations`")
    if chosen := record.get("chosen"):
        messages.append(chosen if isinstance(chosen, dict) else {"from": "gpt", "value": chosen})
    entries = [
        Entry(role, words(each.get("value", each.get("content"))), each.get("model"), each.get("timestamp"))
        for each in messages
        if (role := role_of(each.get("from", each.get("role"))))
    ]
    system = Entry("system", words(record.get("system")))
    return Draft(
        [system, *entries], record.get("id"), record.get("title"), record.get("model"), record.get("timestamp")
    )
