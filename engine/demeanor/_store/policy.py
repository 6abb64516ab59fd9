"""The policy rows, the revisions made from them, and their history."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from demeanor._errors import NotFoundError, Problem, StorageError, shown
from demeanor._policy.defaults import default_revision
from demeanor._policy.edits import json_or_text
from demeanor._policy.rows import Change, Row, Rows, Snapshot, make_row, serialized, with_default_columns
from demeanor._policy.tables import REQUIRED, TABLES, Column, Table
from demeanor._store.database import Database, Record, timestamp

ABSENT = "is not in the database"

_SHORTEST_PREFIX = 4


@dataclass(frozen=True)
class State:
    edits: int
    compiled_edits: int
    revision: str
    seed_revision: str
    problems: tuple[Problem, ...]


class PolicyStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def fill(self, snapshot: Snapshot) -> None:
        """Write the rows of a new database. The triggers come after, so that the change log starts empty."""
        for name, rows in snapshot.rows.items():
            self.db.insert(name, (_to_sql(TABLES[name], row) for row in rows))
            self.db.watch(name)

    def seed(self, snapshot: Snapshot) -> None:
        self.fill(snapshot)
        self.db.execute("INSERT INTO policy_state VALUES (1, 0, 0, '', ?, '[]')", snapshot.revision)
        self.activate(snapshot, 0, "demeanor", "the default policy")

    def stamp(self) -> tuple[int, int]:
        """It changes whenever the rows may have."""
        return self._state_row("edits")["edits"], self.db.schema_stamp()

    def state(self) -> State:
        row = self._state_row("edits, compiled_edits, revision, seed_revision, problems")
        return State(**{**row, "problems": tuple(Problem(**each) for each in json.loads(row["problems"]))})

    def _state_row(self, columns: str) -> Record:
        if row := self.db.one(f"SELECT {columns} FROM policy_state"):
            return row
        raise StorageError(f"{self.db.location}: the row of policy_state was deleted; restore it from a backup")

    @contextmanager
    def editing(self) -> Iterator[None]:
        """A transaction that also keeps plain SQL editors out, since their triggers need the same row."""
        with self.db.transaction(lock="policy"):
            self.db.execute("UPDATE policy_state SET id = id")
            yield

    def restore_triggers(self) -> None:
        """Tools that rebuild a table drop its triggers, and edits made since then went uncounted."""
        if self.db.unwatched() or self._missing_columns():
            with self.editing():
                self._restore_columns()
                missing = tuple(self._missing_columns())
                whole = [name for name in self.db.unwatched() if all(each.table != name for each in missing)]
                for name in whole:
                    self.db.watch(name)
                # A lost table is counted once, or running engines would wake each other for ever.
                if whole or (missing and missing != self.state().problems):
                    self.db.execute("UPDATE policy_state SET edits = edits + 1")

    def _restore_columns(self) -> None:
        """A dropped column comes back at its default. Beside an unknown one it may only be renamed, and is reported."""
        for name, present in self.db.columns().items():
            if name in TABLES and set(present) < TABLES[name].columns.keys():
                for column in TABLES[name].values:
                    if column.name not in present and column.default is not REQUIRED:
                        self.db.execute(f"ALTER TABLE {name} ADD COLUMN {_definition(column)}")
                        self.db.execute("UPDATE policy_state SET edits = edits + 1")

    def read(self) -> tuple[int, Snapshot, list[Problem]]:
        """The edit counter and the rows as of one moment, and the tables that could not be read."""
        with self.db.transaction():
            edits = self._state_row("edits")["edits"]
            problems = self._missing_columns()
            rows = {
                name: [_from_sql(table, row) for row in self.db.query(f"SELECT {', '.join(table.columns)} FROM {name}")]
                for name, table in TABLES.items()
                if all(problem.table != name for problem in problems)
            }
        return edits, Snapshot.of(rows), problems

    def _missing_columns(self) -> list[Problem]:
        present = self.db.columns()
        advice = "create it again as in sql/0001_policy.sql, then run `demeanor policy rollback`"
        return [
            Problem(name, "*", column, name if column == "*" else column, ABSENT, advice)
            for name, table in TABLES.items()
            for column in (table.columns if name in present else "*")
            if column not in present.get(name, ())
        ]

    def write(self, changes: Sequence[Change]) -> None:
        for change in changes:
            table = TABLES[change.table]
            if change.new is not None:
                self.db.upsert(table.name, table.key_names, [_to_sql(table, change.new)])
                continue
            for cell in ("{}", "CAST({} AS TEXT)"):  # SQLite lets a key be a blob
                where = " AND ".join(f"{cell.format(name)} = ?" for name in table.key_names)
                if self.db.execute(f"DELETE FROM {table.name} WHERE {where}", *change.key):
                    break

    def keep(self, snapshot: Snapshot) -> None:
        """Store a revision without making it the active one."""
        self.keep_parts(snapshot)
        self.db.upsert("policy_revision", ["id"], [{"id": snapshot.revision, "parts": json.dumps(snapshot.parts)}])

    def keep_parts(self, snapshot: Snapshot) -> None:
        for name, part in snapshot.parts.items():
            if not self.db.one("SELECT 1 FROM policy_part WHERE hash = ?", part):
                self.db.insert(
                    "policy_part", [{"hash": part, "body": zlib.compress(serialized(snapshot.rows[name]), 3)}]
                )

    def activate(self, snapshot: Snapshot, edits: int, author: str, note: str) -> None:
        with self.editing():
            self.keep(snapshot)
            state = self.state()
            if state.compiled_edits > edits:  # another process has compiled later rows
                return
            if state.revision != snapshot.revision:
                self.db.execute(
                    "INSERT INTO policy_history SELECT coalesce(max(number), 0) + 1, ?, ?, ?, ? FROM policy_history",
                    snapshot.revision, timestamp(), author, note,
                )  # fmt: skip
            self.db.execute(
                "UPDATE policy_state SET compiled_edits = ?, revision = ?, problems = '[]'", edits, snapshot.revision
            )

    def reject(self, problems: Sequence[Problem], edits: int) -> None:
        text = json.dumps([asdict(problem) for problem in problems])
        with self.editing():
            self.db.execute(
                "UPDATE policy_state SET compiled_edits = ?, problems = ? WHERE compiled_edits <= ?", edits, text, edits
            )

    def snapshot(self, name: str) -> Snapshot:
        """A stored revision, by its id or the start of it."""
        found = []
        if len(name) >= _SHORTEST_PREFIX and name.isalnum():
            found = self.db.query("SELECT id, parts FROM policy_revision WHERE id LIKE ?", name.lower() + "%")
        if len(found) != 1:
            trouble = "is ambiguous" if found else "is not in this database"
            raise NotFoundError(f"revision {shown(name)} {trouble}; `demeanor policy history` lists them")
        parts = json.loads(found[0]["parts"])
        rows: Rows = {
            name: [with_default_columns(table, row) for row in self.part(parts[name])] if name in parts else []
            for name, table in TABLES.items()
        }
        return Snapshot(found[0]["id"], parts, rows)

    def upgrade_is_waiting(self) -> bool:
        """Seeding and upgrading both store the default policy that they used."""
        return not self.db.one("SELECT 1 FROM policy_revision WHERE id = ?", default_revision())

    def part(self, part: str) -> list[Row]:
        stored = self.db.one("SELECT body FROM policy_part WHERE hash = ?", part)
        if not stored:
            raise StorageError(f"{self.db.location}: a stored revision has lost its part {part}")
        rows: list[Row] = json.loads(zlib.decompress(stored["body"]))
        return rows

    def history(self, limit: int) -> list[Record]:
        return self.db.query("SELECT * FROM policy_history ORDER BY number DESC LIMIT ?", limit)

    def change_log(self, limit: int) -> list[Record]:
        return [
            {
                "at": row["at"],
                "table": row["table_name"],
                "action": row["action"],
                "old": _logged(row["table_name"], row["old_row"]),
                "new": _logged(row["table_name"], row["new_row"]),
            }
            for row in self.db.query("SELECT * FROM policy_change WHERE id > 0 ORDER BY id DESC LIMIT ?", limit)
        ]


def _definition(column: Column) -> str:
    kind = {"number": "DOUBLE PRECISION", "integer": "INTEGER", "flag": "INTEGER"}.get(column.type, "TEXT")
    return f"{column.name} {kind}" + ("" if column.default is None else f" NOT NULL DEFAULT {column.default!r}")


def _logged(name: str, text: str | None) -> Row | None:
    if not text:
        return None
    table, record = TABLES[name], json.loads(text)
    return _from_sql(table, {column: record[column] for column in table.columns if column in record})


def _to_sql(table: Table, row: Row) -> Record:
    return {
        name: json.dumps(row[name], ensure_ascii=False) if column.type == "json" else row[name]
        for name, column in table.columns.items()
    }


def _from_sql(table: Table, record: Record) -> Row:
    for column in table.values:
        if column.type == "json":  # text that is not JSON stays text, which no schema accepts
            text = record[column.name]
            record[column.name] = json_or_text(text.decode(errors="replace") if isinstance(text, bytes) else str(text))
    return make_row(table, record)
