"""Agents and what they accumulate. Writers hold the lock that `lock` gives."""

import json
from contextlib import AbstractContextManager
from typing import Any

from demeanor._errors import NotFoundError, identifier, shown, suggest
from demeanor._store.database import Database, Record, timestamp

_OWNED = (
    "agent_background",
    "agent_opinion",
    "agent_opinion_event",
    "agent_relationship",
    "agent_call",
    "agent_facet",
    "agent_drift",
    "bus_hold",
    "bus_familiarity",
    "bus_seen",
)


class AgentStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def lock(self, agent: str) -> AbstractContextManager[None]:
        return self.db.transaction(lock=f"agent {identifier(agent, 'agent')}")

    def ids(self) -> list[str]:
        return sorted(row["id"] for row in self.db.query("SELECT id FROM agent"))

    def find(self, agent: str) -> Record | None:
        row = self.db.one("SELECT * FROM agent WHERE id = ?", identifier(agent, "agent"))
        return row and {**row, "goals": json.loads(row["goals"])}

    def get(self, agent: str) -> Record:
        if row := self.find(agent):
            return row
        hint = suggest(agent, known) if (known := self.ids()) else "create it with `demeanor agent create`"
        raise NotFoundError(f"agent {shown(agent)} is unknown; {hint}")

    def put(self, row: Record) -> None:
        self.db.upsert("agent", ["id"], [{**row, "goals": json.dumps(row["goals"])}])

    def owned(self, table: str, agent: str, order: str) -> list[Record]:
        return self.db.query(f"SELECT * FROM {table} WHERE agent = ? ORDER BY {order}", agent)

    def append(self, table: str, agent: str, **values: Any) -> None:
        """Add to one of the agent's histories."""
        last = self.db.query(f"SELECT max(number) AS number FROM {table} WHERE agent = ?", agent)[0]["number"] or 0
        self.db.insert(table, [{"agent": agent, "number": last + 1, "at": timestamp(), **values}])

    def relationship(self, agent: str, kind: str, party: str) -> Record | None:
        return self.db.one(
            "SELECT * FROM agent_relationship WHERE agent = ? AND type = ? AND id = ?", agent, kind, party
        )

    def count_call(self, agent: str, source: str, minute: int) -> int:
        """The calls from this source in this minute, with this one."""
        with self.lock(agent):
            row = self.db.one(
                "SELECT calls FROM agent_call WHERE agent = ? AND source = ? AND minute = ?", agent, source, minute
            )
            calls: int = row["calls"] + 1 if row else 1
            self.db.upsert(
                "agent_call",
                ["agent", "source"],
                [{"agent": agent, "source": source, "minute": minute, "calls": calls}],
            )
        return calls

    def delete(self, agent: str) -> None:
        with self.lock(agent):
            self.get(agent)
            for table in _OWNED:
                self.db.execute(f"DELETE FROM {table} WHERE agent = ?", agent)
            self.db.execute("DELETE FROM agent_relationship WHERE type = 'agent' AND id = ?", agent)
            self.db.execute("DELETE FROM agent WHERE id = ?", agent)
