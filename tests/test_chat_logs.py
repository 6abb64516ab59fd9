"""Chat logs: every format gives the same conversations, and a fault costs no more than it must."""

import io
import json
import os
import shutil
import sqlite3
import sys
import tracemalloc
import zipfile
from contextlib import closing
from pathlib import Path

import chat_logs
import pytest
from chat_logs import CONVERSATIONS, UNSEEN, WRITERS, Conversation, chatgpt, claude, open_webui, openai, save
from hypothesis import given, settings
from hypothesis import strategies as st

from demeanor import InputError
from demeanor._files.chats import Chat, Skipped, archive, read_chats, stream
from demeanor._files.chats.reasoning import without_reasoning
from demeanor._files.chats.times import seconds

RECORDS = [openai(chat) for chat in CONVERSATIONS]
LINES = [json.dumps(record) for record in RECORDS]
SHAPES = {"array": lambda lines: f"[{', '.join(lines)}]", "lines": "\n".join}
both_shapes = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


@pytest.fixture
def read(tmp_path):
    def read(content):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "log").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_chats(str(tmp_path / "log")))

    return read


def said(chat):
    return [(each.role, each.text) for each in chat.messages]


def expected(chat):
    turns = ((("user", text), ("assistant", "\n\n".join(pieces))) for text, pieces, _ in chat.exchanges())
    return [each for turn in turns for each in turn]


def ids(items):
    return [each.id if isinstance(each, Chat) else None for each in items]


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return str(path)


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_conversations(name, tmp_path):
    steps = []
    chats = list(read_chats(save(name, CONVERSATIONS, tmp_path), lambda *step: steps.append(step)))
    assert [said(chat) for chat in chats] == [expected(chat) for chat in CONVERSATIONS]
    assert [(chat.id, chat.title, chat.messages[1].model, chat.messages[1].at) for chat in chats] == [
        (chat.id, chat.title, chat.model, chat.at) for chat in CONVERSATIONS
    ]
    assert name.startswith(chats[0].format.lower().replace(" ", "-"))
    assert chats[0].messages[3].at == CONVERSATIONS[0].at + (0 if name in ("openai", "sharegpt") else 60)
    assert len({chat.place for chat in chats}) == 3
    assert steps == sorted(steps) and steps[-1][0] == steps[-1][1] > 0


def test_an_unpacked_export_is_read_like_its_zip(tmp_path):
    shutil.unpack_archive(save("chatgpt-zip", CONVERSATIONS, tmp_path), tmp_path / "export", "zip")
    assert ids(read_chats(str(tmp_path / "export"))) == ["c1", "c2", "c3"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        "\r\n\r\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS) + "\r\n",
        "\n" + json.dumps(RECORDS, indent=2, ensure_ascii=False).replace("\n", "\r\n") + "\x1a",
        "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    ],
    ids=["lines", "array", "objects"],
)
def test_how_a_file_was_saved_does_not_matter(read, text, encoding):
    assert [said(chat) for chat in read(text.encode(encoding))] == [expected(chat) for chat in CONVERSATIONS]


def test_standard_input_and_pipes(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(RECORDS).encode())))
    assert [chat.place for chat in read_chats("-")][1] == "standard input, conversation 2"
    packed = Path(save("claude-zip", CONVERSATIONS, tmp_path)).read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))
    with pytest.raises(InputError, match="must be a file of its own"):
        list(read_chats("-"))
    out, into = os.pipe()
    os.write(into, LINES[0].encode())
    os.close(into)
    assert ids(read_chats(f"/dev/fd/{out}")) == ["c1"]
    os.close(out)


@both_shapes
def test_odd_values_do_not_stop_the_reading(read, shape):
    odd = {"messages": [{"role": "User", "content": "a\ud83d b\udc00 \0c NaN 😀"}], "created": float("nan")}
    odd |= {"score": float("-inf"), "big": 10**30, "id": 7}
    first, second = read(shape([json.dumps(odd), LINES[1]]))
    assert (first.id, said(first), first.messages[0].at) == ("7", [("user", "a\ufffd b\ufffd c NaN 😀")], None)
    assert second.id == "c2"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-9, 9) | st.text('\\"uNa,[{😀é\n', max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('\\"a', max_size=3), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(JSON, max_size=4), st.integers(1, 9), st.booleans())
def test_an_array_reads_the_same_wherever_its_chunks_end(values, size, escaped):
    text = json.dumps([*values, float("-inf")], ensure_ascii=escaped)
    chunks = (text[start : start + size] for start in range(0, len(text), size))
    assert [value for _, value in stream._values(chunks)] == [*values, None]


@both_shapes
@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (b"5", "not a conversation"),
        (b'{"messages": [7]}', "must be an object"),
        (b'{"messages": [{"role": "wizard"}]}', "unknown role 'wizard'"),
        (b'{"messages": [{"role": "user", "content": 7}]}', "must be a string"),
        (b'{"messages": [{"role": "user", "content": "caf\xe9"}]}', "save it as UTF-8"),
        (b'{"messages": [{"role": "user", "content": "a\0b"}]}', "save it as UTF-8"),
        (b'{"messages": ' + b"[" * 70 + b"]" * 70 + b"}", "limit of 64 levels"),
        (b'{"title": "", "current_node": "a", "mapping": {"a": {"parent": "b"}, "b": {"parent": "a"}}}', "circle"),
        (json.dumps({"messages": [{"role": "user"}] * 20_001}).encode(), "limit of 20,000 messages"),
        (json.dumps({"messages": [{"role": "user", "content": "a" * 4_000_001}]}).encode(), "4,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_conversation_is_skipped_with_its_place(read, shape, broken, reason):
    items = read(shape([LINES[0], "BROKEN", LINES[2]]).encode().replace(b"BROKEN", broken))
    assert ids(items) == ["c1", None, "c3"]
    assert items[1].place.endswith(("log, line 2", "log, conversation 2")) and reason in items[1].reason


def test_an_endless_number_does_not_stop_an_array(read):
    assert ids(read(f'[{{"messages": [], "id": {"9" * 5000}}}, {LINES[1]}]')) == [None, "c2"]


def test_a_broken_first_line_is_skipped_too(read):
    assert ids(read("\n".join([LINES[0][:30], *LINES[1:]]))) == [None, "c2", "c3"]


@pytest.mark.parametrize("broken", ['{"a": oops}', '{"a": 1e' + "9" * 30 + "}"], ids=len)
def test_bad_syntax_ends_an_array_and_says_so(read, broken):
    items = read(f"[{LINES[0]}, {broken}, {LINES[2]}]")
    assert ids(items) == ["c1", None] and items[1].reason.endswith("reading stopped")


@both_shapes
def test_a_file_cut_anywhere_gives_what_came_before(read, shape):
    text = shape(LINES[:2])
    for end in range(text.index(LINES[1]) + 1, text.index(LINES[1]) + len(LINES[1]), 7):
        assert ids(read(text[:end])) == ["c1", None]


@pytest.mark.parametrize("write", [chatgpt, claude, open_webui, openai, chat_logs.sharegpt])
def test_no_value_of_the_wrong_type_crashes(read, write):
    def variants(value):
        yield from (None, 1.5, "x", [[]], {"a": {}})
        if isinstance(value, dict):
            yield from ({**value, key: other} for key, each in value.items() for other in variants(each))
        elif isinstance(value, list):
            yield from ([*value[:at], other] for at, each in enumerate(value) for other in variants(each))

    records = [*variants(write(CONVERSATIONS[1])), RECORDS[2]]
    items = read(records)
    assert len(items) == len(records) and items[-1].id == "c3"


@pytest.mark.parametrize("content", ["text,label\nhi,casual\n", '{"a": 1}', "[1, 2]", b"\x89PNG\0\0", '[{"a": '])
def test_an_unknown_format_is_named_with_the_known_ones(read, content):
    with pytest.raises(InputError, match=r"log is in an unknown format.*ChatGPT, Claude, .*SillyTavern"):
        read(content)


def test_files_with_nothing_to_read(read, tmp_path):
    assert read("[]") == []
    with pytest.raises(InputError, match="is empty"):
        read("\ufeff\n")
    with pytest.raises(InputError, match=r"cannot read .*No such file"):
        list(read_chats(str(tmp_path / "missing")))
    with pytest.raises(InputError, match="has no chat log in a known format"):
        list(read_chats(zipped(tmp_path / "a.zip", {"a.txt": "hello", "b.json": "[]"})))
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("create table notes (text)")
    with pytest.raises(InputError, match="unknown format"):
        list(read_chats(str(tmp_path / "other.db")))
    with pytest.raises(InputError, match="cannot read"):
        read(b"SQLite format 3\0" + b"x" * 200)


def test_a_missing_leaf_or_parent_keeps_the_rest(read):
    record = open_webui(Conversation("c", "", [("one", "1"), ("two", "2")]))
    history = record["chat"]["history"]
    del history["messages"]["c-1"]
    assert said(read(record)[0]) == [("user", "two"), ("assistant", "2")]
    history["currentId"] = "gone"
    assert said(read(record)[0]) == [("user", "two"), ("assistant", UNSEEN)]


def test_a_picture_without_words_keeps_two_replies_apart(read):
    messages = [("assistant", "One."), ("user", [{"type": "image_url"}]), ("assistant", "Two.")]
    messages += [("user", [{"type": "tool_result", "content": UNSEEN}]), ("assistant", "Three.")]
    [chat] = read({"system": "Be brief.", "messages": [{"role": role, "content": each} for role, each in messages]})
    assert said(chat) == [("system", "Be brief."), ("assistant", "One."), ("user", ""), ("assistant", "Two.\n\nThree.")]


def test_preference_files_give_the_preferred_reply(read):
    tuning = {"input": {"messages": [{"role": "user", "content": "hi"}]}}
    tuning |= {"preferred_output": [{"role": "assistant", "content": "Hello."}], "non_preferred_output": [UNSEEN]}
    shared = {"conversations": [{"from": "human", "value": "hi"}], "chosen": {"from": "gpt", "value": "Hello."}}
    assert [said(chat) for chat in read([tuning, shared])] == [[("user", "hi"), ("assistant", "Hello.")]] * 2


def test_what_exports_put_in_place_of_links_and_tools(read):
    reply = 'Try \ue200entity\ue202["city","Porto","in Portugal"]\ue201 in May【3†source】.'
    assert said(read(chatgpt(Conversation("c", "", [("where?", reply)])))[0])[1][1] == "Try Porto in May."
    text = "One.\n```\nThis block is not supported on your current device yet.\n```\n\nTwo."
    [chat] = read({"chat_messages": [{"sender": "human", "text": "hi"}, {"sender": "assistant", "text": text}]})
    assert said(chat) == [("user", "hi"), ("assistant", "One.\n\nTwo.")]


def test_a_sillytavern_group_without_a_header_and_with_a_broken_line(read):
    lines = [
        {"name": "A", "mes": "One."},
        {"name": "B", "mes": "Two."},
        {"mes": "Rain.", "extra": {"type": "narrator"}},
    ]
    broken, chat = read("\n".join([*map(json.dumps, lines), '{"mes": "cut']))
    assert broken.place.endswith("line 4")
    assert said(chat) == [("assistant", "One."), ("assistant", "Two."), ("system", "Rain.")]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("<think>a</think> <thinking>b</thinking>Yes.", "Yes."),
        ("<think>never closed", ""),
        ("hmm\n</think>\n\nYes.", "Yes."),
        ("One.\n<think>a</think>\nTwo.", "One.\n\nTwo."),
        ("Models write <think> and </think> tags.", None),
        ("Like this:\n```\n<think>\na\n</think>\n```", None),
        ("<details>\n<summary>More</summary>\nA fact.\n</details>", None),
    ],
)
def test_reasoning_goes_and_talk_of_it_stays(text, left):
    assert without_reasoning(text) == (text if left is None else left)


@pytest.mark.parametrize(
    "spelling",
    [
        *(1717599360, 1717599360_000, 1717599360 * 10**9, "1717599360000", "2024-06-05T16:56:00+02:00"),
        *("2024-06-05 14:56:00", "June 5, 2024 2:56pm", "2024-6-5 @14h 56m 00s 682ms", "2024-06-05@14h56m00s"),
    ],
)
def test_spellings_of_a_time(spelling):
    assert seconds(spelling) == 1717599360


def test_what_is_not_a_time():
    assert {seconds(each) for each in (0, True, -5, 10**400, "inf", "soon", "0001-01-01T00:00:00Z", [])} == {None}


def test_a_damaged_zip(tmp_path, read):
    files = {"conversations-000.json": LINES[0], "conversations-001.json": "<html>", "more.zip": b"PK\x03\x04"}
    items = list(read_chats(zipped(tmp_path / "a.zip", files)))
    assert ids(items) == ["c1", None, None] and items[1].place.endswith("a.zip/conversations-001.json")
    whole = Path(zipped(tmp_path / "b.zip", {"a": LINES[0], "b": LINES[1]}, zipfile.ZIP_STORED)).read_bytes()
    damaged, kept = sorted(read(whole.replace(b"egg", b"EGG")), key=lambda item: item.place)
    assert "damaged" in damaged.reason and kept.id == "c2"
    with pytest.raises(InputError, match="download cut short"):
        read(whole[:-40])


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MOST_FILES", 2, "limit of 2 files"),
        ("LARGEST_LOG", 100_000, "unpacked, is over the limit"),
        ("_ANY_EXPANSION_BELOW", 0, "250 times its size"),
        ("_LARGEST_INDEX", 100, "index over the limit"),
    ],
)
def test_a_zip_past_a_limit_is_refused_before_any_of_it_is_read(monkeypatch, tmp_path, limit, value, message):
    monkeypatch.setattr(archive, limit, value)
    with pytest.raises(InputError, match=message):
        next(read_chats(zipped(tmp_path / "a.zip", {"a": LINES[0], "b": LINES[1], "c": " " * 2_000_000})))


def test_limits_on_a_file_and_on_one_conversation(monkeypatch, tmp_path, read):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(archive.LARGEST_LOG + 1)
    with pytest.raises(InputError, match="limit of 16 GiB"):
        next(read_chats(str(tmp_path / "huge")))
    assert "64 levels; reading stopped" in read(f"[{LINES[0]}," + "[" * 100_000)[1].reason
    monkeypatch.setattr(stream, "LONGEST_LINE", 100_000)
    assert ids(read([RECORDS[0], {"messages": ["a" * 1000] * 200}, RECORDS[2]])) == ["c1", None, "c3"]
    assert "100,000 characters; reading stopped" in read([RECORDS[0], "a" * 300_000, RECORDS[2]])[1].reason


def test_ten_times_the_file_takes_no_more_memory(tmp_path):
    def peak(count):
        path = save("claude", [Conversation("c", "", [("hi", "word " * 1000)])] * count, tmp_path)
        tracemalloc.start()
        assert sum(isinstance(each, Chat) for each in read_chats(path)) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(500) < 1.5 * peak(50)


@pytest.mark.parametrize("state", ["closed", "open", "copied without its -shm"])
def test_a_database_in_wal_mode_is_read_whole_and_left_alone(tmp_path, state):
    (folder := tmp_path / "a #1?").mkdir()
    with closing(sqlite3.connect(save("llm", CONVERSATIONS, folder), isolation_level=None)) as db:
        db.executescript("pragma journal_mode = wal; update threads set name = 'Renamed'")
        if state == "closed":
            db.close()
        elif state != "open":
            folder = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
        before = {path: path.stat().st_mtime_ns for path in folder.iterdir() if "-shm" not in path.name}
        names = set(folder.iterdir())
        folder.chmod(0o555)
        assert [chat.title for chat in read_chats(str(folder / "llm"))] == ["Renamed"] * 3
        assert set(folder.iterdir()) == names and {path: path.stat().st_mtime_ns for path in before} == before
        folder.chmod(0o755)


def test_llm_can_write_during_an_audit_and_a_circle_is_skipped(tmp_path):
    chats = read_chats(path := save("llm", CONVERSATIONS, tmp_path))
    assert next(chats).id == "c1"
    with closing(sqlite3.connect(path, timeout=0)) as db, db:
        db.execute(
            "update messages set parent_hash = hash where hash in (select tip_message_hash from threads limit 2)"
        )
    assert next(chats) == Skipped(f"{path}, conversation 2", "its messages' parents form a circle")


def test_an_old_llm_conversation_that_was_continued_is_read_once(tmp_path):
    [chat, *_], path = CONVERSATIONS, save("llm", CONVERSATIONS[:1], tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("delete from turns where rowid = 1")
        db.execute("insert into responses values ('r', 'older', ?, null, ?, 'c1', '2024-06-05T14:56')", chat.turns[0])
    [found] = read_chats(path)
    assert said(found) == expected(chat)
    assert [(each.model, each.at) for each in found.messages[1::2]] == [
        ("older", 1717599360),
        (chat.model, chat.at + 60),
    ]


def test_a_log_that_llm_itself_wrote(tmp_path, monkeypatch):
    monkeypatch.setenv("LLM_USER_PATH", str(tmp_path))
    import llm
    import sqlite_utils
    from llm.migrations import migrate

    class Scripted(llm.Model):
        model_id = "scripted"

        def execute(self, prompt, stream, response, conversation):
            yield f"<think>{UNSEEN}</think>It has {len(prompt.prompt)} letters."

    with closing(sqlite_utils.Database(tmp_path / "logs.db")) as db:
        migrate(db)
        conversation = Scripted().conversation()
        for text, more in (("one", {"system": "Be brief."}), ("two", {"fragments": ["A long quote."]})):
            response = conversation.prompt(text, **more)
            response.text()
            response.log_to_db(db)
    [chat] = read_chats(str(tmp_path / "logs.db"))
    assert said(chat) == [
        ("system", "Be brief."),
        *(("user", "one"), ("assistant", "It has 3 letters.")),
        *(("user", "A long quote.\ntwo"), ("assistant", "It has 17 letters.")),
    ]
    assert (chat.id, chat.messages[-1].model) == (conversation.id, "scripted") and chat.messages[-1].at
