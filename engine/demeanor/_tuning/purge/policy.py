"""A text in policy rows: live, in the draft, in the change log and in stored revisions.

An example, a phrase or a case goes whole, and a description is emptied. Any other live row is left for a person to
edit, since a template or a setting does a job. Once that is done, its older versions have the text struck out.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from demeanor._policy.edits import json_or_text
from demeanor._policy.lint import lint
from demeanor._policy.profiles import JOINT, key_in
from demeanor._policy.rows import Change, Key, Row, Rows, Snapshot, changed, digest, key_of
from demeanor._policy.tables import TABLES
from demeanor._runtime.editing import new_problems
from demeanor._services import Services
from demeanor._store.database import Record
from demeanor._tuning.purge.search import Finding, Search

_ITEMS = ("text", "phrase", "word", "pattern")  # a table with one of these in its key is a list of such things
_CASE_NAMES = ("agent", "profile", "expect", "role")  # fields that hold the policy's own words
_SIDES = ("old_row", "new_row")

_GOES, _EMPTIED, _STRUCK = "the row goes", "the description is emptied", "the text is struck out of older versions"
_IN_USE = "The policy uses this row. Edit or remove it, publish, and purge again to clear its history."
_NEEDED = "The policy would not compile without this row. Replace it, publish, and purge again."
_DRAFTED = "The draft has this edit. Change or undo it there, and purge again."


@dataclass(frozen=True)
class _Hit:
    table: str
    key: Key
    text: str
    action: str
    cleaned: Row | None
    example: str | None

    def finding(self, note: str) -> Finding:
        return Finding(self.table, self.key, self.text, note)


class PolicyPurge:
    """Making one finds everything and changes nothing."""

    def __init__(self, services: Services, search: Search) -> None:
        self._services, self._store, self._db, self._search = services, services.store, services.db, search
        live = services.live_rows.rows()
        self._names = {name: {row.get("key") for row in rows} for name, rows in live.items()}
        self._staying: set[tuple[str, Key]] = set()
        self._examples: set[str] = set()
        self._parts: dict[tuple[str, bool], tuple[Snapshot | None, list[_Hit]]] = {}
        self._changes = self._live_changes(live)
        self._drafted = dict(self._draft_edits())
        self.records = len(self._logged()) + len(self._drafted)
        self.revisions = dict(self._cleaned_revisions())

    def erase(self, author: str | None) -> None:
        db = self._db
        if self._changes:
            self._services.live_rows.edit(lambda rows: self._changes, "purge", author)
        db.execute_many("DELETE FROM policy_change WHERE id = ?", [[each] for each in self._logged()])
        for name, (old, new) in self._drafted.items():
            if old == new:
                db.execute("DELETE FROM policy_draft WHERE id = ?", name)
            else:
                sql = "UPDATE policy_draft SET old_row = ?, new_row = ? WHERE id = ?"
                db.execute(sql, json.dumps(old), json.dumps(new), name)
        for cleaned in filter(None, (cleaned for cleaned, _ in self._parts.values())):
            self._store.keep_parts(cleaned)
        for name, parts in self.revisions.items():  # each keeps its name, by which contracts and history know it
            db.execute("UPDATE policy_revision SET parts = ? WHERE id = ?", json.dumps(parts), name)
        stored = db.query("SELECT parts FROM policy_revision")
        used = {part for each in stored for part in json.loads(each["parts"]).values()}
        unused = [[each["hash"]] for each in db.query("SELECT hash FROM policy_part") if each["hash"] not in used]
        db.execute_many("DELETE FROM policy_part WHERE hash = ?", unused)
        hashes = [[digest(each.encode())] for each in self._examples]
        db.execute_many("DELETE FROM vector_cache WHERE text_hash = ?", hashes)
        if self._examples:  # a detector holds hashes of its examples' words
            db.execute("DELETE FROM detector_cache")

    def _live_changes(self, live: Rows) -> list[Change]:
        planned: dict[str, list[tuple[Change, _Hit]]] = {}
        for name, rows in live.items():
            for row, hit in ((row, hit) for row in rows if (hit := self._hit(name, row))):
                if hit.action == _STRUCK:
                    self._stay(hit, _IN_USE)
                else:
                    planned.setdefault(name, []).append((Change(name, row, hit.cleaned), hit))

        def breaks(pairs: list[tuple[Change, _Hit]]) -> bool:
            problems = lint(changed(live, [change for change, _ in pairs]))
            return bool(problems and new_problems(problems, lint(live)))

        safe = [pair for pairs in planned.values() for pair in pairs]
        if safe and breaks(safe):
            safe = []
            for pairs in reversed(planned.values()):  # a profile's rows before those that they lie on
                if breaks(safe + pairs):
                    for _, hit in pairs:
                        self._stay(hit, _NEEDED)
                else:
                    safe += pairs
        for _, hit in safe:
            self._note(hit)
        return [change for change, _ in safe]

    def _draft_edits(self) -> Iterator[tuple[str, list[Row | None]]]:
        for record in self._db.query("SELECT * FROM policy_draft"):
            sides = _sides(record)
            hits = [self._hit(record["table_name"], row) if row else None for row in sides]
            found = [hit for hit in hits if hit]
            if struck := [hit for hit in found if hit.action == _STRUCK]:
                self._search.kept.add(struck[-1].finding(_DRAFTED))
            elif found:
                for hit in found:
                    self._note(hit)
                cleaned = [hit.cleaned if hit else row for hit, row in zip(hits, sides, strict=True)]
                yield record["id"], [None, None] if any(hit.action == _GOES for hit in found) else cleaned

    def _logged(self) -> list[int]:
        ids = []
        for record in self._db.query("SELECT * FROM policy_change"):
            hits = [hit for row in _sides(record) if row and (hit := self._hit(record["table_name"], row))]
            for hit in hits:
                self._note(hit)
            ids += [record["id"]] if hits else []
        return ids

    def _cleaned_revisions(self) -> Iterator[tuple[str, dict[str, str]]]:
        """A revision must still compile, or nobody could roll back to it."""
        for record in self._db.query("SELECT id, parts FROM policy_revision"):
            parts = json.loads(record["parts"])
            cleaned, hits = self._cleaned(parts, strike=True)
            if any(hit.action == _STRUCK for hit in hits):
                before = self._store.snapshot(record["id"]).rows
                after = {name: [*self._rows(name, before[name], strike=True)] for name in before}
                if len(lint(Snapshot.of(after).rows)) > len(lint(before)):
                    note = f"Revision {record['id']} would not compile without it, so it stays there."
                    self._search.kept.update(hit.finding(note) for hit in hits if hit.action == _STRUCK)
                    cleaned, hits = self._cleaned(parts, strike=False)
            for hit in hits:
                self._note(hit)
            if hits:
                yield record["id"], cleaned

    def _cleaned(self, parts: dict[str, str], *, strike: bool) -> tuple[dict[str, str], list[_Hit]]:
        result, all_hits = dict[str, str](), list[_Hit]()
        for name, part in parts.items():
            if (part, strike) not in self._parts:
                rows = self._store.part(part)
                hits = [hit for row in rows if (hit := self._hit(name, row)) and (strike or hit.action != _STRUCK)]
                cleaned = Snapshot.of({name: self._rows(name, rows, strike=strike)}) if hits else None
                self._parts[part, strike] = cleaned, hits
            cleaned, hits = self._parts[part, strike]
            result |= cleaned.parts if cleaned else {name: part}
            all_hits += hits
        return result, all_hits

    def _rows(self, name: str, rows: list[Row], *, strike: bool) -> list[Row]:
        hits = ((row, self._hit(name, row)) for row in rows)
        cleaned = (hit.cleaned if hit and (strike or hit.action != _STRUCK) else row for row, hit in hits)
        return list({key_of(TABLES[name], row): row for row in cleaned if row}.values())

    def _hit(self, name: str, row: Row) -> _Hit | None:
        """A row of a profile is judged as the row that it stands for."""
        if name not in TABLES or not self._search.within(row):
            return None
        table, cells, key = TABLES[name], row, key_of(TABLES[name], row)
        if (name, key) in self._staying:
            return None
        if layered := name == "profile_row" and row["target"] in TABLES:
            table = TABLES[row["target"]]
            cells = dict(zip(table.key_names, key_in(row), strict=False))
            cells |= row["cells"] if isinstance(row["cells"], dict) else {}
        is_case = table.name == "regression_case"
        found = {
            column: texts
            for column, cell in cells.items()
            if not self._is_vocabulary(table.name, column, cell)
            and (texts := self._search.within(cell, _CASE_NAMES if is_case else ()))
        }
        orphaned = layered and not self._is_vocabulary(name, "profile", row["profile"])
        if orphaned and (texts := self._search.within(row["profile"])):
            found["profile"] = texts
        if not found:
            return None
        text = self._search.excerpt(found.get("body", next(iter(found.values())))[0])
        is_item = any(each in _ITEMS for each in table.key_names) and not table.name.startswith("bus_")
        finds_more = "|" in str(cells.get("pattern"))
        if is_case or (is_item and not finds_more and found.keys() != {"agent"}):
            return _Hit(name, key, text, _GOES, None, cells.get("text"))
        if found.keys() == {"description"}:
            emptied = {"cells": {**row["cells"], "description": ""}} if layered else {"description": ""}
            return _Hit(name, key, text, _EMPTIED, row | emptied, None)
        struck = {column: self._search.redacted(row[column]) for column in found if column in row}
        if layered:
            parts = [self._search.redacted(cells[each]) if each in found else cells[each] for each in table.key_names]
            struck |= {"name": JOINT.join(parts), "cells": self._search.redacted(row["cells"])}
        return _Hit(name, key, text, _STRUCK, row | struck, None)

    def _is_vocabulary(self, table: str, name: str, cell: object) -> bool:
        """One of a fixed set of words, or the name of a live row, which is reported where it is defined."""
        column = TABLES[table].columns.get(name)
        if not column or not isinstance(cell, str):
            return False
        return cell in column.choices or cell in self._names.get(column.refers or "", ())

    def _note(self, hit: _Hit) -> None:
        self._search.found.add(hit.finding(hit.action))
        if hit.example:
            self._examples.add(hit.example)

    def _stay(self, hit: _Hit, why: str) -> None:
        self._staying.add((hit.table, hit.key))
        self._search.kept.add(hit.finding(why))


def _sides(record: Record) -> list[Row | None]:
    """The change log has JSON cells as text."""
    table, sides = TABLES.get(record["table_name"]), [json.loads(record[side] or "null") for side in _SIDES]
    for row in filter(None, sides):
        for column in table.values if table else ():
            if column.type == "json" and isinstance(row.get(column.name), str):
                row[column.name] = json_or_text(row[column.name])
    return sides
