"""Rows of telemetry, and the daily totals that are kept in step with them."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from demeanor._store.database import Database, Record

JSON_COLUMNS = ("reasons", "dimensions", "rules")

# Latencies are counted in buckets a tenth apart, from which a report reads percentiles.
BUCKET_RATIO = 1.1


class TelemetryStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def get(self, ids: Sequence[str]) -> dict[str, Record]:
        rows = self.db.query_in("SELECT * FROM telemetry WHERE contract_id IN", ids)
        return {row["contract_id"]: decoded(row) for row in rows}

    def put(self, rows: Sequence[Record], replaced: Sequence[Record] = ()) -> None:
        """Call it inside a transaction that holds the lock `telemetry`, with the rows that these replace."""
        totals: dict[tuple[str, ...], float] = defaultdict(float)
        for sign, group in ((1, rows), (-1, replaced)):
            for row in group:
                for metric, name, amount in _contributions(row):
                    totals[row["at"][:10], row["revision"], row["model"], metric, name] += sign * amount
        encoded = [
            {**row, **{name: json.dumps(row[name], separators=(",", ":")) for name in JSON_COLUMNS}} for row in rows
        ]
        self.db.upsert("telemetry", ["contract_id"], encoded)
        self.db.execute_many(
            "INSERT INTO telemetry_total VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (day, revision, model, metric, name)"
            " DO UPDATE SET amount = telemetry_total.amount + excluded.amount",
            [(*key, amount) for key, amount in totals.items() if amount],
        )

    def expire(self, first_day_kept: str) -> None:
        with self.db.transaction(lock="telemetry"):
            self.db.execute("DELETE FROM telemetry WHERE at < ?", first_day_kept)
            self.db.execute("DELETE FROM telemetry_total WHERE day < ?", first_day_kept)


def decoded(row: Record) -> Record:
    return {**row, **{name: json.loads(row[name]) for name in JSON_COLUMNS}}


def _contributions(row: Record) -> Iterator[tuple[str, str, float]]:
    for metric in ("posture", "status", "feedback", "feedback_reason", "cause", "fault"):
        if row[metric]:
            yield metric, row[metric], 1
    for rule, outcome in row["rules"].items():
        yield f"rule_{outcome}", rule, 1
    for metric in ("latency_ms", "repair_ms"):
        if row[metric] is not None:
            yield metric, str(round(math.log(max(row[metric], 0.01), BUCKET_RATIO))), 1
    yield "repair_attempted", "", row["repair_attempted"]
    yield "rewrites", "", row["attempts"]
