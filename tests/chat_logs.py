"""Writers that save the same conversations in every format, with the clutter that real exports have.

`save(name, conversations, folder)` gives the path to read. Every format gets a discarded reply, reasoning and tool
messages where it has a place for them; all of those hold `UNSEEN`, which no reader should give back.
"""

import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

UNSEEN = "Great question! UNSEEN."


@dataclass(frozen=True)
class Conversation:
    """`turns` are pairs of a user's text and the reply. A reply that is a tuple has a tool call between its pieces."""

    id: str
    title: str
    turns: list[tuple[str, str | tuple[str, ...]]]
    model: str = "small-1"
    at: int = 1_750_000_020

    def exchanges(self):
        for number, (text, reply) in enumerate(self.turns):
            yield text, (reply,) if isinstance(reply, str) else reply, self.at + 60 * number


CONVERSATIONS = [
    Conversation(
        "c1",
        "Boiling an egg",
        [
            ("how long do I boil an egg?", "Great question! Seven minutes gives a soft yolk."),
            ("and a hard one?", "Ten minutes. Let me know if you need anything else!"),
        ],
    ),
    Conversation(
        "c2",
        "Café hours",
        [("is the café on Hill Street open? ☕", ("I will look.", 'Yes, until 18:00, says its "hours" page.'))],
        model="large-2",
        at=1_753_000_020,
    ),
    Conversation(
        "c3",
        "A path",
        [("print a Windows path in Python", 'Use a raw string:\n\n```python\nprint(r"C:\\new", float("NaN"))\n```')],
        at=1_756_000_020,
    ),
]


def iso(at):
    return datetime.fromtimestamp(at, UTC).isoformat().replace("+00:00", ".000000Z")


def chatgpt(chat):
    mapping = {"root": {"id": "root", "message": None, "parent": None, "children": []}}

    def add(parent, role, content, at, recipient="all", **metadata):
        key = f"{chat.id}-{len(mapping)}"
        content = {"content_type": "text", "parts": [content]} if isinstance(content, str) else content
        message = {"id": key, "author": {"role": role}, "create_time": at, "content": content, "recipient": recipient}
        mapping[key] = {"id": key, "message": {**message, "metadata": metadata}, "parent": parent, "children": []}
        mapping[parent]["children"].append(key)
        return key

    tip = add("root", "system", UNSEEN, None, is_visually_hidden_from_conversation=True)
    tip = add(tip, "user", {"content_type": "user_editable_context", "user_instructions": UNSEEN}, None)
    for text, pieces, at in chat.exchanges():
        parts = [{"content_type": "image_asset_pointer", "asset_pointer": "sediment://file_1"}, text]
        asked = add(tip, "user", {"content_type": "multimodal_text", "parts": parts}, at)
        tip = add(asked, "assistant", {"content_type": "thoughts", "thoughts": [{"content": UNSEEN}]}, at)
        for number, piece in enumerate(pieces):
            if number:
                tip = add(add(tip, "assistant", UNSEEN, at, recipient="web"), "tool", UNSEEN, at)
                piece += " \ue200cite\ue202turn0search0\ue201"
            tip = add(tip, "assistant", piece, at, model_slug=chat.model)
        add(asked, "assistant", UNSEEN, at + 1)
    about = {"title": chat.title, "create_time": chat.at, "conversation_id": chat.id, "default_model_slug": "auto"}
    return {**about, "mapping": mapping, "current_node": tip}


def claude(chat):
    messages = []

    def add(parent, sender, blocks, at):
        text = "\n".join(block.get("text", UNSEEN) for block in blocks)
        message = {"uuid": f"{chat.id}-{len(messages)}", "text": text, "content": blocks, "sender": sender}
        messages.append({**message, "created_at": iso(at), "attachments": [], "parent_message_uuid": parent})
        return message["uuid"]

    tip = "00000000-0000-4000-8000-000000000000"
    for text, pieces, at in chat.exchanges():
        asked = add(tip, "human", [{"type": "text", "text": text}], at)
        add(asked, "assistant", [{"type": "text", "text": UNSEEN}], at - 1)
        blocks = [{"type": "thinking", "thinking": UNSEEN}]
        for number, piece in enumerate(pieces):
            if number:
                blocks += [{"type": "tool_use", "name": "search"}, {"type": "tool_result", "content": UNSEEN}]
            blocks.append({"type": "text", "text": piece, "citations": []})
        tip = add(asked, "assistant", blocks, at)
    about = {"uuid": chat.id, "name": chat.title, "model": chat.model, "created_at": iso(chat.at)}
    return {**about, "chat_messages": messages}


def open_webui(chat, old=False):
    messages, tip = {}, None

    def add(parent, role, content, at, **more):
        key = f"{chat.id}-{len(messages)}"
        messages[key] = {"id": key, "parentId": parent, "childrenIds": [], "role": role, "content": content}
        messages[key] |= {"timestamp": at, **more}
        if parent:
            messages[parent]["childrenIds"].append(key)
        return key

    def item(kind, text):
        return {"type": kind, "status": "completed", "content": [{"type": "output_text", "text": text}]}

    def details(kind):
        return f'\n<details type="{kind}" done="true">\n<summary>Done</summary>\n> {UNSEEN}\n</details>\n'

    for text, pieces, at in chat.exchanges():
        asked = add(tip, "user", text, at, models=[chat.model])
        if old:
            content = details("reasoning") + details("tool_calls").join(pieces)
            tip = add(asked, "assistant", content, at, model=chat.model)
        else:
            output = [item("reasoning", UNSEEN)]
            for number, piece in enumerate(pieces):
                if number:
                    output += [{"type": "function_call"}, {"type": "function_call_output", "output": UNSEEN}]
                output.append(item("message", piece))
            tip = add(asked, "assistant", "\n".join(pieces), at, model=chat.model, done=True, output=output)
        add(asked, "assistant", UNSEEN, at + 1, model=chat.model)
    history = {"currentId": tip, "messages": messages}
    inner = {"title": chat.title, "models": [chat.model], "history": history, "timestamp": chat.at * 1000}
    inner["messages"] = [{"role": "user", "content": UNSEEN}]  # the program does not keep this list up to date
    return {"id": chat.id, "title": chat.title, "chat": inner, "created_at": chat.at}


def sharegpt(chat):
    said = []
    for text, pieces, _ in chat.exchanges():
        said += [("human", text), ("gpt", f"<think>\n{UNSEEN}\n</think>\n\n{pieces[0]}")]
        for piece in pieces[1:]:
            said += [("function_call", UNSEEN), ("observation", UNSEEN), ("gpt", piece)]
    about = {"id": chat.id, "title": chat.title, "model": chat.model, "timestamp": chat.at}
    return {**about, "conversations": [{"from": role, "value": value} for role, value in said]}


def openai(chat):
    messages = []
    for text, pieces, _ in chat.exchanges():
        messages.append({"role": "user", "content": [{"type": "text", "text": text}]})
        for number, piece in enumerate(pieces):
            if number:
                messages.append({"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]})
                messages.append({"role": "tool", "content": UNSEEN, "tool_call_id": "1"})
            messages.append({"role": "assistant", "content": piece, "reasoning_content": UNSEEN})
    return {"id": chat.id, "title": chat.title, "model": chat.model, "created": chat.at, "messages": messages}


def sillytavern(chat):
    """The lines of one chat's file."""
    yield {"user_name": "unused", "character_name": "unused", "chat_metadata": {"integrity": chat.id}}
    for text, pieces, at in chat.exchanges():
        yield {"name": "User", "is_user": True, "is_system": False, "send_date": at * 1000, "mes": text, "extra": {}}
        line = {"name": "Assistant", "is_user": False, "send_date": iso(at)}
        for piece in pieces:
            yield {**line, "is_system": True, "mes": UNSEEN}
            extra = {"model": chat.model, "reasoning": UNSEEN}
            yield {**line, "mes": piece, "swipes": [UNSEEN, piece], "swipe_id": 1, "extra": extra}


LLM_OLD = """
    create table conversations (id text primary key, name text, model text);
    create table responses (id text primary key, model text, prompt text, system text, response text,
                            conversation_id text, datetime_utc text);
"""
LLM_NEW = """
    create table messages (hash text primary key, parent_hash text, role text, provider_metadata text);
    create table parts (id integer primary key, message_hash text, position integer, type text, text text,
                        payload text);
    create unique index idx_parts on parts (message_hash, position);
    create table threads (id text primary key, name text, tip_message_hash text, forked_from text, datetime_utc text);
    create table turns (id text primary key, thread_id text, parent_message_hash text, tip_message_hash text,
                        model text, resolved_model text, datetime_utc text);
    create index idx_turns on turns (thread_id);
"""


def write_llm_old(chats, path):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(LLM_OLD)
        for chat in chats:
            db.execute("insert into conversations values (?, ?, ?)", (chat.id, chat.title, chat.model))
            for text, pieces, at in chat.exchanges():
                for number, piece in enumerate(pieces):
                    row = (f"{chat.id}-{at}-{number}", chat.model, "" if number else text, piece, chat.id, iso(at)[:-1])
                    db.execute("insert into responses values (?, ?, ?, null, ?, ?, ?)", row)


def write_llm(chats, path):
    def add(parent, role, *parts):
        key = f"b2:{db.execute('select max(rowid) from messages').fetchone()[0]}"
        db.execute("insert into messages values (?, ?, ?, null)", (key, parent, role))
        rows = [(key, position, *part) for position, part in enumerate(parts)]
        db.executemany("insert into parts values (null, ?, ?, ?, ?, null)", rows)
        return key

    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(LLM_OLD + LLM_NEW)
        for chat in chats:
            tip = None
            for text, pieces, at in chat.exchanges():
                for number, piece in enumerate(pieces):
                    asked = add(tip, "tool", ("tool_result", None)) if number else add(tip, "user", ("text", text))
                    add(asked, "assistant", ("text", UNSEEN))
                    tip = add(asked, "assistant", ("reasoning", UNSEEN), ("text", piece))
                    turn = (tip, chat.id, asked, tip, "alias", chat.model, iso(at))
                    db.execute("insert into turns values (?, ?, ?, ?, ?, ?, ?)", turn)
            db.execute("insert into threads values (?, ?, ?, null, ?)", (chat.id, chat.title, tip, iso(chat.at)))


def write_array(records, path):
    """On one line, a record at a time."""
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        for number, record in enumerate(records):
            file.write(", " * bool(number) + json.dumps(record))
        file.write("]")


def write_lines(records, path):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def write_chatgpt_zip(chats, path):
    records = [chatgpt(chat) for chat in chats]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations-001.json", json.dumps(records[1:]))
        archive.writestr("conversations-000.json", json.dumps(records[:1]))
        archive.writestr("chat.html", f"<html><script>var jsonData = {json.dumps(records)}</script></html>")
        archive.writestr("user.json", json.dumps({"id": "user-1", "chatgpt_plus_user": False}))
        archive.writestr("message_feedback.json", "[]")
        archive.writestr("shared_conversations.json", json.dumps([{"conversation_id": "c1", "title": UNSEEN}]))
        archive.writestr("dalle-generations/picture.png", b"\x89PNG\r\n\x1a\n\0\0")
        attached = {"messages": [{"role": "assistant", "content": UNSEEN}]}
        archive.writestr(f"file-{'A' * 22}-training.jsonl", json.dumps(attached))


def write_claude_zip(chats, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("users.json", json.dumps([{"uuid": "u1"}]))
        archive.writestr("projects.json", json.dumps([{"uuid": "p1", "name": UNSEEN, "docs": []}]))
        archive.writestr("conversations.json", json.dumps([claude(chat) for chat in chats]))


def write_sillytavern(chats, path):
    """A folder with a file for each chat, named by its title."""
    for number, chat in enumerate(chats):
        (folder := path / f"{number:06}").mkdir(parents=True)
        write_lines(sillytavern(chat), folder / f"{chat.title.replace('/', ' ')}.jsonl")


# No name has an extension, since the content alone must tell the format.
WRITERS = {
    "chatgpt": lambda chats, path: write_array(map(chatgpt, chats), path),
    "chatgpt-zip": write_chatgpt_zip,
    "claude": lambda chats, path: write_array(map(claude, chats), path),
    "claude-zip": write_claude_zip,
    "open-webui": lambda chats, path: write_array(map(open_webui, chats), path),
    "open-webui-old": lambda chats, path: write_lines((open_webui(chat, old=True) for chat in chats), path),
    "sharegpt": lambda chats, path: write_array(map(sharegpt, chats), path),
    "openai": lambda chats, path: write_lines(map(openai, chats), path),
    "sillytavern": write_sillytavern,
    "llm": write_llm,
    "llm-old": write_llm_old,
}


def save(name, conversations, folder):
    WRITERS[name](conversations, path := Path(folder, name))
    return str(path)
