"""Conversations, turns and violations in a SQLite file of the user's own, ready for Datasette."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from demeanor._errors import InputError
from demeanor._files.chats import Chat
from demeanor._text.fold import encodable
from demeanor._tuning.audit.replies import Checked, time_of

_COLUMNS: dict[str, dict[str, Any]] = {
    "conversations": {"id": str, "title": str, "started": str, "format": str, "export_id": str, "place": str},
    "turns": {
        "id": str, "conversation_id": str, "position": int, "at": str, "model": str, "posture": str, "broken": int,
        "text": str, "reply": str, "cut": str, "revision": str, "profile": str,
    },
    "violations": {"id": str, "turn_id": str, "rule": str, "text": str, "start": int, "stop": int},
}  # fmt: skip
_PARENTS = {"turns": ("conversation_id", "conversations", "id"), "violations": ("turn_id", "turns", "id")}
_SEARCHED = {"conversations": ["title"], "turns": ["text", "reply"], "violations": ["text"]}
_INDEXED = {"conversations": [], "turns": ["conversation_id"], "violations": ["turn_id", "rule"]}


@contextmanager
def opened(name: str) -> Iterator["Tables"]:
    """One transaction, so that a run that fails leaves the file as it was."""
    path = Path(os.path.realpath(name))
    is_new = not path.exists()
    try:
        if is_new:
            path.touch(0o600)
        with closing(Database(path, execute_plugins=False)) as db:
            if is_new:
                db.vacuum()  # it writes the header; an empty file in an audited folder would be reported as a bad log
            with db.atomic():
                tables = Tables(db, name)
                yield tables
                tables.drop_stale()
        is_new = False
    except sqlite3.Error as error:
        raise InputError(f"cannot write {name}: {error}") from error
    finally:
        if is_new:
            path.unlink(missing_ok=True)


class Tables:
    def __init__(self, db: Database, name: str) -> None:
        self._db, self._chat_id = db, ""
        self._policy: dict[str, str | None] = {}
        for table_name, columns in _COLUMNS.items():
            table = db.table(table_name)
            if not table.exists():
                table.create(columns, pk="id", foreign_keys=[_PARENTS[table_name]] if table_name in _PARENTS else [])
                table.enable_fts(_SEARCHED[table_name], tokenize="porter", create_triggers=True)
                for column in _INDEXED[table_name]:
                    table.create_index([column])
            elif columns.keys() - table.columns_dict.keys():
                raise InputError(f"{name} has a table `{table_name}` that is not an audit's; name another file")
        db.execute("DELETE FROM violations WHERE 0")  # takes the write lock, or fails before the work

    def add(self, reply: Checked, chat: Chat, chat_id: str) -> None:
        contract, text = reply.turn.contract, reply.said.text
        self._policy = {"revision": contract.revision, "profile": reply.line.get("profile")}
        if chat_id != self._chat_id:
            self._chat_id = chat_id
            started = next(filter(None, map(time_of, chat.messages)), None)
            self._put(
                "conversations",
                id=chat_id, title=chat.title, started=started, format=chat.format, export_id=chat.id, place=chat.place,
            )  # fmt: skip
        self._db.execute("DELETE FROM violations WHERE turn_id = ?", [reply.id])
        self._put(
            "turns",
            id=reply.id, conversation_id=chat_id, position=reply.position, at=reply.at, model=reply.model,
            posture=contract.posture, broken=len(reply.rules), text=reply.turn.text, reply=text,
            cut=reply.cut if reply.rules else None, **self._policy,
        )  # fmt: skip
        for number, each in enumerate(reply.violations, 1):
            self._put(
                "violations",
                id=f"{reply.id}-{number}", turn_id=reply.id, rule=each.rule, text=each.text, start=each.start,
                stop=each.end,
            )  # fmt: skip

    def drop_stale(self) -> None:
        """Turns that another policy judged, and that are no longer in their conversation, as after an edit."""
        if self._policy:
            same = "revision = :revision AND profile IS :profile"
            audited = f"SELECT conversation_id FROM turns WHERE {same}"
            stale = f"FROM turns WHERE NOT ({same}) AND conversation_id IN ({audited})"
            self._db.execute(f"DELETE FROM violations WHERE turn_id IN (SELECT id {stale})", self._policy)
            self._db.execute(f"DELETE {stale}", self._policy)

    def _put(self, table: str, **row: object) -> None:
        """In place, so that a column that the user has added keeps its value. `Table.upsert` reads the schema anew
        for each row, which takes longer than checking the reply."""
        updates = ", ".join(f"{column} = excluded.{column}" for column in row if column != "id")
        self._db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            f" ON CONFLICT (id) DO UPDATE SET {updates}",
            [encodable(value) if isinstance(value, str) else value for value in row.values()],
        )
