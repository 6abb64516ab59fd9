"""The `logs.db` of `llm`: chains of messages in `threads`, and older rows in `responses`."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from demeanor._errors import InputError
from demeanor._files.chats.chat import Chat, Draft, Entry, Skipped
from demeanor._files.chats.fields import Record, objects, optional, role_of, words
from demeanor._files.chats.finish import finished, refuse_too_many
from demeanor._files.chats.formats import LLM, UnknownFormatError
from demeanor._files.json_ import parse_json
from demeanor._files.text import LONGEST_LINE

_TURNS = """
    with recursive line(id) as (select ? union select forked_from from threads join line using (id))
    select parent_message_hash, tip_message_hash, coalesce(resolved_model, model) as model, datetime_utc
    from turns where thread_id in line order by id
"""


def read(path: str, progress: Callable[[int, int], None]) -> Iterator[Chat | Skipped]:
    try:
        with _read_only(Path(path).resolve()) as connection:
            log = _Log(connection)
            if "threads" not in log.tables and not {"responses", "conversations"} <= log.tables:
                raise UnknownFormatError(path)
            old = log.old_conversations()
            ids = list(dict.fromkeys([*old, *log.thread_ids()]))
            for done, key in enumerate(ids, 1):
                place = f"{path}, conversation {done}"
                try:
                    yield finished(log.conversation(key, old.get(key, [])), LLM, place)
                except (InputError, sqlite3.Error) as error:
                    yield Skipped(place, str(error))
                progress(done, len(ids))
    except sqlite3.Error as error:
        raise InputError(f"cannot read {path}: {error}") from error


@contextmanager
def _read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Even a reader of a database in WAL mode makes the `-wal` and `-shm` files, if they are not there."""
    with path.open("rb") as file:
        in_wal_mode = file.read(19)[18:] == b"\2"
    with ExitStack() as stack:
        mode = "mode=ro"
        if in_wal_mode and not Path(f"{path}-wal").exists():
            mode = "immutable=1"
        elif in_wal_mode and not Path(f"{path}-shm").exists():
            copy = Path(stack.enter_context(TemporaryDirectory()), "logs.db")
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            path = shutil.copyfile(path, copy)
        connection = stack.enter_context(closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)))
        connection.row_factory = sqlite3.Row
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_LINE)
        yield connection


class _Log:
    """Each query is read to its end, so that no lock keeps `llm` from writing during an audit."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.tables = {row["name"] for row in self._rows("select name from sqlite_master where type = 'table'")}

    def thread_ids(self) -> list[object]:
        if "threads" not in self.tables:
            return []
        return [key for (key,) in self._connection.execute("select id from threads order by rowid")]

    def old_conversations(self) -> dict[object, list[int]]:
        """The rows of each. Some versions wrote every response in both forms."""
        found: dict[object, list[int]] = {}
        if "responses" in self.tables:
            only_old = "where id not in (select id from turns)" if "turns" in self.tables else ""
            query = f"select coalesce(conversation_id, id), rowid from responses {only_old} order by rowid"
            for key, row in self._connection.execute(query):
                found.setdefault(key, []).append(row)
        return found

    def conversation(self, key: object, old_rows: list[int]) -> Draft:
        old = self._old(key, old_rows) if old_rows else Draft([])
        if "threads" not in self.tables or not (thread := self._row("select * from threads where id = ?", key)):
            return old
        new = self._thread(thread)
        # An old conversation that was continued has its start in the thread too, but without models and times.
        known = {(each.role, each.text): each for each in old.entries}
        if any(each.role == "assistant" and (each.role, each.text) in known for each in new.entries if not each.at):
            entries = [each if each.at else known.get((each.role, each.text), each) for each in new.entries]
        else:
            entries = old.entries + new.entries
        return replace(new, entries=entries, title=old.title or new.title, at=old.at or new.at)

    def _old(self, key: object, rows: list[int]) -> Draft:
        refuse_too_many(len(rows))
        entries: list[Entry] = []
        system = ""
        for number in rows:
            row = self._row("select * from responses where rowid = ?", number)
            said = [("assistant", _text(row.get("response")))]
            prompt = self._with_fragments("prompt", row)
            if prompt or not entries or self._has_attachment(row):  # otherwise it carried a tool's results
                said.insert(0, ("user", prompt))
            if (given := self._with_fragments("system", row)) and given != system:
                said.insert(0, ("system", system := given))
            model = row.get("resolved_model") or row.get("model")
            entries += [Entry(role, text, model, row.get("datetime_utc")) for role, text in said]
        about = self._row("select * from conversations where id = ?", key)
        return Draft(entries, key, about.get("name"), about.get("model"), entries[0].at)

    def _with_fragments(self, column: str, response: Record) -> str:
        query = f"""select content from {column}_fragments join fragments on id = fragment_id
                    where response_id = ? order by "order" """
        rows = self._rows(query, response["id"]) if f"{column}_fragments" in self.tables else []
        return "\n".join(filter(None, map(_text, [*(row["content"] for row in rows), response.get(column)])))

    def _has_attachment(self, response: Record) -> bool:
        query = "select 1 from prompt_attachments where response_id = ?"
        return "prompt_attachments" in self.tables and bool(self._row(query, response["id"]))

    def _thread(self, thread: Record) -> Draft:
        turns = self._rows(_TURNS, thread["id"])
        turn_of = {turn[end]: turn for end in ("parent_message_hash", "tip_message_hash") for turn in turns}
        entries, seen, key = [], set(), thread.get("tip_message_hash")
        while message := self._row("select parent_hash, role from messages where hash = ?", key):
            if key in seen:
                raise InputError("its messages' parents form a circle")
            seen.add(key)
            refuse_too_many(len(seen))
            parts = self._rows("select type, text, payload from parts where message_hash = ? order by position", key)
            if (role := role_of(message["role"])) and {part["type"] for part in parts} != {"tool_result"}:
                turn = turn_of.get(key, {})
                entries.append(Entry(role, self._prose(parts), turn.get("model"), turn.get("datetime_utc")))
            key = message["parent_hash"]
        model = turns[0]["model"] if turns else None
        return Draft(entries[::-1], thread["id"], thread.get("name"), model, thread.get("datetime_utc"))

    def _prose(self, parts: list[Record]) -> str:
        texts = [_text(part["text"]) or self._referenced(part) if part["type"] == "text" else None for part in parts]
        return words(texts, between="")

    def _referenced(self, part: Record) -> str:
        """Text that quotes a fragment is stored as a list of literals and fragment ids."""
        payload = optional(parse_json(_text(part["payload"]) or "{}", "a part's payload"))
        query = "select content as literal from fragments where id = ?"
        pieces = (
            self._row(query, str(piece["fragment"])) if "fragment" in piece else piece
            for piece in objects(payload.get("text_ref", []), "`text_ref`")
        )
        return "".join(_text(piece.get("literal")) for piece in pieces)

    def _rows(self, query: str, *values: object) -> list[Record]:
        return [dict(row) for row in self._connection.execute(query, values)]

    def _row(self, query: str, key: object) -> Record:
        return next(iter(self._rows(query, key)), {})


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else "" if value is None else str(value)
