"""A text outside the policy. Every column of Demeanor's other tables is searched, unless it is known to hold none."""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from demeanor._policy.edits import json_or_text
from demeanor._policy.tables import TABLES
from demeanor._store.database import Database, Record
from demeanor._text.sentences import Splitter
from demeanor._tuning.purge.search import Finding, Search

_ELSEWHERE = ("policy_change", "policy_revision", "policy_part", "policy_state", "vector_cache", "detector_cache")
_TEXTLESS = ("telemetry", "ended_session", "bus_seen")  # telemetry's names are all in its totals too
_CODES = (
    "at", "day", "revision", "base", "last_request", "metric", "type", "relation", "preference", "table_name",
    "old_row", "new_row", "policy_draft.id", "captured_turn.id", "user_preference.source", "preference_event.source",
    "agent_relationship.id", "agent", "agent_call.source",  # ids, which are reported where they are defined
)  # fmt: skip
_CAPTURE_NAMES = ("role", "user", "agent", "profile")

# Each table's key, the columns that take the whole row with them, and those that lose only their sentences.
_ERASABLE: dict[str, tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]] = {
    "captured_turn": (("id",), ("body",), ()),
    "policy_history": (("number",), (), ("note",)),
    "agent": (("id",), (), ("name", "background", "goals")),
    "agent_background": (("agent", "number"), (), ("text",)),
    "agent_opinion": (("agent", "topic"), ("topic",), ("text",)),
    "agent_opinion_event": (("agent", "number"), ("topic",), ("evidence", "text")),
    "agent_relationship": (("agent", "type", "id"), (), ("name", "context")),
}
_ADVICE = {
    "user_id": "It is a user's id. Erase that user.",
    "agent.id": "It is an agent's id. Delete that agent.",
    "author": "It names who made a change, which the history keeps.",
    "telemetry_total": "It is a name in telemetry, which goes after `retention_days`.",
    "bus_hold": "It belongs to a hold on the bus, which expires by itself.",
}
_OTHERWISE = "Purge does not change this column. Change it where it was set, or with SQL."


class RecordPurge:
    """Making one finds everything and changes nothing."""

    def __init__(self, db: Database, search: Search, splitter: Splitter) -> None:
        self._db, self._search, self._splitter = db, search, splitter
        self._statements = [each for table in _ERASABLE for each in self._erasures(table)]
        self.count = len(self._statements)
        for table, column in _other_columns(db):
            for row in db.query(f"SELECT DISTINCT {column} AS cell FROM {table}"):
                for text in search.within(row["cell"]):
                    place = next((each for each in (f"{table}.{column}", column, table) if each in _ADVICE), "")
                    where = "user" if column == "user_id" else table
                    search.kept.add(Finding(where, (text,), search.excerpt(text), _ADVICE.get(place, _OTHERWISE)))

    def erase(self) -> None:
        for sql, values in self._statements:
            self._db.execute(sql, *values)

    def _erasures(self, table: str) -> Iterator[tuple[str, list[Any]]]:
        key, whole, partly = _ERASABLE[table]
        where = " AND ".join(f"{name} = ?" for name in key)
        for row in self._db.query(f"SELECT * FROM {table}"):
            owner, values = (str(row[key[0]]),), [row[name] for name in key]
            cells = [json_or_text(row[name]) if name == "body" else row[name] for name in whole]
            if texts := self._search.within(cells, _CAPTURE_NAMES):
                self._search.found.add(Finding(table, owner, self._search.excerpt(texts[0]), "the row goes"))
                yield f"DELETE FROM {table} WHERE {where}", values
            elif new := {name: cell for name in partly if (cell := self._cleaned(table, owner, row, name)) is not None}:
                columns = ", ".join(f"{name} = ?" for name in new)
                yield f"UPDATE {table} SET {columns} WHERE {where}", [*new.values(), *values]

    def _cleaned(self, table: str, owner: tuple[str, ...], row: Record, column: str) -> str | None:
        """None if the cell stays as it is."""
        search, cell = self._search, json.loads(row[column]) if column == "goals" else row[column]
        if not search.within(cell) or (column == "name" and cell == row["id"]):
            return None
        pieces = cell if column == "goals" else [cell] if column in ("name", "note") else self._sentences(cell)
        rest = [each for each in pieces if not search.spans(each)]
        if column != "goals" and search.spans("".join(rest)):  # it runs over the end of a sentence
            pieces, rest = [cell], []
        note = f"this goes from its {column}"
        search.found.update(Finding(table, owner, each.strip(), note) for each in search.within(pieces))
        if column == "goals":
            return json.dumps(rest)
        return "".join(rest).strip() or {"name": row.get("id"), "note": "(purged)"}.get(column) or ""

    def _sentences(self, text: str) -> list[str]:
        """With the space after each, so that they join up again."""
        starts = sorted({0, *(start for start, _ in self._splitter.split(text))})
        return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def _other_columns(db: Database) -> Iterator[tuple[str, str]]:
    """A database can hold other programs' tables too, so the migrations say which are Demeanor's."""
    scripts = (
        each.read_text(encoding="utf-8") for each in files("demeanor.sql").iterdir() if each.name.endswith(".sql")
    )
    ours = {name for script in scripts for name in re.findall(r"CREATE TABLE (\w+)", script)}
    for table, columns in db.columns().items():
        if table in ours - {*TABLES, *_ELSEWHERE, *_TEXTLESS}:
            _, whole, partly = _ERASABLE.get(table, ((), (), ()))
            for column in columns:
                if not {column, f"{table}.{column}"} & {*_CODES, *whole, *partly}:
                    yield table, column
