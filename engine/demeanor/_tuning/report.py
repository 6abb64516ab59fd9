"""What telemetry says. Figures come from the daily totals, so their cost does not grow with the number of turns."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._runtime.captures import first_day_kept
from demeanor._services import Services
from demeanor._store.database import Record
from demeanor._store.telemetry import BUCKET_RATIO, decoded

CAUSES = {
    "misread": "The turn was misread",
    "policy": "The policy asked for the wrong thing",
    "model": "The model disobeyed",
    "undirected": "The model was not given the directive",
    "upstream": "The model server failed",
    "fault": "Demeanor had a fault",
}
OUTCOMES = {
    "checked": "status <> 'skipped'",
    "broken": "status IN ('repaired', 'unresolved')",
    "repair_tried": "repair_attempted = 1",
    "repaired": "status = 'repaired'",
}

_ALWAYS_COUNTED = ("misread", "policy", "model")
_EXACT = ("model", "revision", "cause", "posture", "feedback", "feedback_reason", "fault")
FILTERS = ("days", "day", *_EXACT, "rule", "outcome")

_PAGE = 2000
_MOST_DAYS = 10_000  # more means all, and could reach back past the calendar
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

Totals = dict[str, dict[str, float]]  # by metric, then by name


def report(
    services: Services, days: int | None = None, model: str | None = None, revision: str | None = None
) -> dict[str, Any]:
    """The figures for all turns, and the same figures `by_day`, `by_model` and `by_revision`."""
    services.telemetry.expire(services.revisions.policy())
    filters = {"day >= ?": _first_day(days), "model = ?": model, "revision = ?": revision}
    given = {clause: value for clause, value in filters.items() if value is not None}
    groups: dict[str, dict[str, Totals]] = {}
    with services.db.transaction():
        for column in ("day", "model", "revision"):
            groups[column] = defaultdict(lambda: defaultdict(dict))
            for row in services.db.query(
                f"SELECT {column} AS part, metric, name, sum(amount) AS amount FROM telemetry_total"
                f" WHERE {' AND '.join(given)} GROUP BY {column}, metric, name HAVING sum(amount) > 0",
                *given.values(),
            ):
                groups[column][row["part"]][row["metric"]][row["name"]] = row["amount"]
    overall: Totals = defaultdict(lambda: defaultdict(float))
    for totals in groups["model"].values():
        for metric, amounts in totals.items():
            for name, amount in amounts.items():
                overall[metric][name] += amount
    return {
        **_figures(overall),
        **{f"by_{column}": {part: _figures(parts[part]) for part in sorted(parts)} for column, parts in groups.items()},
    }


def _first_day(days: int | None) -> str:
    """Today is one of the days."""
    return first_day_kept(days - 1) if days and days < _MOST_DAYS else "0"


def _figures(totals: Totals) -> dict[str, Any]:
    def counts(metric: str) -> dict[str, int]:
        return {
            name: round(amount) for name, amount in sorted(totals[metric].items(), key=lambda pair: (-pair[1], pair))
        }

    status = counts("status")
    broke = status.get("repaired", 0) + status.get("unresolved", 0)
    checked = broke + status.get("clean", 0)
    attempted = round(sum(totals["repair_attempted"].values()))
    passed, repaired, unresolved = (counts(f"rule_{outcome}") for outcome in ("passed", "repaired", "unresolved"))
    rules: dict[str, dict[str, Any]] = {}
    for rule in sorted({*passed, *repaired, *unresolved}):
        broken = repaired.get(rule, 0) + unresolved.get(rule, 0)
        total = broken + passed.get(rule, 0)
        rules[rule] = {
            "checked": total,
            "violations": broken,
            "violation_rate": _rate(broken, total),
            "unresolved": unresolved.get(rule, 0),
        }
    return {
        "turns": sum(status.values()),
        "checked": checked,
        "postures": counts("posture"),
        "violation_rate": _rate(broke, checked),
        "repair_rate": _rate(attempted, checked),
        "repair_success": _rate(status.get("repaired", 0), attempted),
        "rewrites": round(sum(totals["rewrites"].values())),
        "rules": dict(sorted(rules.items(), key=lambda pair: (-pair[1]["violations"], pair[1]["checked"]))),
        **{metric: _percentiles(totals[metric]) for metric in ("latency_ms", "repair_ms")},
        "feedback": {"up": 0, "down": 0, **counts("feedback")},
        "feedback_reasons": counts("feedback_reason"),
        "causes": dict.fromkeys(_ALWAYS_COUNTED, 0) | counts("cause"),
        "faults": counts("fault"),
    }


def _rate(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _percentiles(buckets: dict[str, float]) -> dict[str, float | None]:
    """Right to within half a bucket, which is 5%."""

    def at(share: float) -> float | None:
        left = share * sum(buckets.values())
        for bucket in sorted(buckets, key=int):
            left -= buckets[bucket]
            if left <= 0:
                return float(f"{BUCKET_RATIO ** int(bucket):.2g}")
        return None

    return {"median": at(0.5), "p95": at(0.95)}


def _where(filters: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The turns that pass some of `FILTERS`. `rule` is one that the reply broke."""
    given = {name: value for name, value in filters.items() if value is not None}
    for name, known in (("cause", CAUSES), ("outcome", OUTCOMES)):
        if name in given and given[name] not in known:
            raise InputError(f"{name} {shown(given[name])} is unknown; use one of {', '.join(known)}")
    clauses = {"at >= ?": [_first_day(given.get("days"))]}
    clauses |= {f"{name} = ?": [given[name]] for name in _EXACT if name in given}
    if "day" in given:
        clauses["at BETWEEN ? AND ?"] = [f"{given['day']}T00:00:00Z", f"{given['day']}T23:59:59Z"]
    if "outcome" in given:
        clauses[OUTCOMES[given["outcome"]]] = []
    if "rule" in given:  # LIKE would need escapes, and ignores case on SQLite alone
        entries = [f'{json.dumps(given["rule"])}:"{outcome}"' for outcome in ("repaired", "unresolved")]
        clauses["replace(replace(rules, ?, ''), ?, '') <> rules"] = entries
    return " AND ".join(clauses), [value for values in clauses.values() for value in values]


def recent_turns(services: Services, limit: int = 50, before: str | None = None, **filters: Any) -> list[Record]:
    """Newest first. `before` is the contract id at which the last page ended."""
    where, values = _where(filters)
    if before:
        where += " AND (at, contract_id) < (?, ?)"
        values += [services.telemetry.turn(before)["at"], before]
    sql = f"SELECT * FROM telemetry WHERE {where} ORDER BY at DESC, contract_id DESC LIMIT ?"
    return [decoded(row) for row in services.db.query(sql, *values, limit)]


def csv_lines(services: Services, **filters: Any) -> Iterator[str]:
    """The recorded turns, oldest first, a page at a time. A bad filter is refused before the first line."""
    where, values = _where(filters)
    sql = f"SELECT * FROM telemetry WHERE (at, contract_id) > (?, ?) AND {where} ORDER BY at, contract_id LIMIT {_PAGE}"

    def lines() -> Iterator[str]:
        yield _csv([services.db.columns()["telemetry"]])
        last = "", ""
        while rows := services.db.query(sql, *last, *values):
            last = rows[-1]["at"], rows[-1]["contract_id"]
            yield _csv(row.values() for row in rows)

    return lines()


def _csv(rows: Iterable[Iterable[object]]) -> str:
    """A spreadsheet would run a cell that starts like a formula, so such a cell gets an apostrophe."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return buffer.getvalue()
