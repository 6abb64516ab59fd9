"""Erase a text that was taught or saved: from the rows, the draft, every stored revision, the log and the caches."""

import json
from collections.abc import Iterator
from typing import Any

from demeanor._errors import InputError
from demeanor._policy.edits import json_or_text
from demeanor._policy.rows import Change, Row, Rows, Snapshot, digest
from demeanor._policy.tables import TABLES
from demeanor._services import Services
from demeanor._store.policy import PolicyStore
from demeanor._text.fold import fold

_EXAMPLES = ("signal_example", "signal_counterexample", "style_example")
_PHRASES = tuple(name for name, table in TABLES.items() if "phrase" in table.columns)
_WITH_TEXT = (*_EXAMPLES, *_PHRASES, "regression_case")
_NAMES = ("signal", "rule", "agent", "expect", "role")  # fields that hold the policy's own words


def purge(services: Services, text: str, *, dry_run: bool = False, author: str | None = None) -> dict[str, Any]:
    """Every example, phrase, case and captured turn that contains the text goes whole."""
    if not text.strip():
        raise InputError("give the text to erase")
    store, eraser = services.store, _Eraser(services.store, text, dry_run)
    if not dry_run and eraser.changes(services.live_rows.rows()):
        services.live_rows.edit(eraser.changes, "purge", author)
    with store.editing():
        eraser.erase_history()
        if dry_run:
            eraser.changes(services.live_rows.rows())
    if not dry_run:
        store.db.scrub()
    return {"rows": sorted(eraser.rows), "revisions": eraser.revisions, "other_records": eraser.records}


class _Eraser:
    def __init__(self, store: PolicyStore, text: str, dry_run: bool) -> None:
        self._store, self._db, self._dry_run = store, store.db, dry_run
        self._needle = _compact(text)
        self._examples: set[str] = set()
        self.rows: set[tuple[str, str]] = set()
        self.revisions = self.records = 0

    def changes(self, rows: Rows) -> list[Change]:
        return [Change(table, row, None) for table in _WITH_TEXT for row in rows[table] if self._has(table, row)]

    def erase_history(self) -> None:
        for table in ("policy_change", "policy_draft"):
            for record in self._db.query(f"SELECT id, table_name, old_row, new_row FROM {table}"):
                rows = [json.loads(record[side] or "null") for side in ("old_row", "new_row")]
                name = record["table_name"]
                if name in _WITH_TEXT and [row for row in rows if row and self._has(name, row)]:  # it notes both sides
                    self._delete(table, record["id"])
        for record in self._db.query("SELECT id, body FROM captured_turn"):
            if self._within(json.loads(record["body"])):
                self._delete("captured_turn", record["id"])
        self._rewrite_revisions()
        if self._dry_run:
            return
        for record in self._db.query("SELECT number, note FROM policy_history"):
            if self._within(record["note"]):
                self._db.execute("UPDATE policy_history SET note = '(purged)' WHERE number = ?", record["number"])
        self._db.execute_many(
            "DELETE FROM vector_cache WHERE text_hash = ?", [[digest(each.encode())] for each in self._examples]
        )
        if self._examples:  # a detector holds its examples' vectors
            self._db.execute("DELETE FROM detector_cache")

    def _rewrite_revisions(self) -> None:
        """A revision keeps its name, by which contracts and history know it, and loses the rows."""
        replacements: dict[str, str | None] = {}
        for record in self._db.query("SELECT id, parts FROM policy_revision"):
            parts = json.loads(record["parts"])
            for table in _WITH_TEXT:
                if table in parts and parts[table] not in replacements:
                    replacements[parts[table]] = self._cleaned(table, parts[table])
            cleaned = {table: new for table, part in parts.items() if (new := replacements.get(part, part))}
            self.revisions += cleaned != parts
            if cleaned != parts and not self._dry_run:
                self._db.execute("UPDATE policy_revision SET parts = ? WHERE id = ?", json.dumps(cleaned), record["id"])
        if not self._dry_run:
            self._db.execute_many(
                "DELETE FROM policy_part WHERE hash = ?", [[old] for old, new in replacements.items() if old != new]
            )

    def _cleaned(self, table: str, part: str) -> str | None:
        rows = self._store.part(part)
        kept = [row for row in rows if not self._has(table, row)]
        if len(kept) == len(rows):
            return part
        cleaned = Snapshot.of({table: kept})
        if not self._dry_run:
            self._store.keep_parts(cleaned)
        return cleaned.parts.get(table)

    def _delete(self, table: str, record_id: object) -> None:
        self.records += 1
        if not self._dry_run:
            self._db.execute(f"DELETE FROM {table} WHERE id = ?", record_id)

    def _has(self, table: str, row: Row) -> bool:
        if table == "regression_case" and isinstance(row.get("body"), str):  # as the change log has it
            row = {**row, "body": json_or_text(row["body"])}
        if not self._within(row):
            return False
        self.rows.add((table, str(row.get("text") or row.get("phrase") or row.get("key"))))
        if table in _EXAMPLES:
            self._examples.add(row["text"])
        return True

    def _within(self, value: object) -> bool:
        return any(self._needle in _compact(text) for text in _texts(value))


def _compact(text: str) -> str:
    return " ".join(fold(text).split())


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([each for key, each in value.items() if key not in _NAMES])
    elif isinstance(value, list):
        for child in value:
            yield from _texts(child)
