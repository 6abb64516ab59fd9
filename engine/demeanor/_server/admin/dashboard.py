"""What telemetry says: the dashboard, recent turns, one turn's record, and the CSV export."""

from datetime import date, timedelta
from typing import Any

from demeanor._server.admin.visit import PAGE_LENGTH, Answer, Page, Routes, Visit, download
from demeanor._tuning.report import CAUSES, csv_lines, recent_turns, report

_DAYS, _FEWEST_DAYS_DRAWN = 30, 7
_REASON_TABLES = {"signal": "signal", "recent": "signal", "clamp": "clamp", "humor": "humor_gate"}


def _filters(visit: Visit) -> dict[str, Any]:
    return {"days": visit.count("days", _DAYS), **{key: visit.query.get(key) or None for key in ("model", "revision")}}


def _dashboard(visit: Visit) -> Answer:
    filters = _filters(visit)
    figures = report(visit.services, **filters)
    days = _every_day(figures["by_day"], min(filters["days"], _FEWEST_DAYS_DRAWN))
    return Page("dashboard.html", {"report": figures, "filters": filters, "days": days, "causes": CAUSES})


def _every_day(by_day: dict[str, Any], fewest: int) -> dict[str, Any]:
    """A day without turns keeps its place on a chart."""
    if not by_day:
        return {}
    first, last = date.fromisoformat(min(by_day)), date.fromisoformat(max(by_day))
    days = (str(last - timedelta(ago)) for ago in reversed(range(max(fewest, (last - first).days + 1))))
    return {day: by_day.get(day) for day in days}


def _turns(visit: Visit) -> Answer:
    cause, before = visit.query.get("cause") or None, visit.query.get("before")
    turns = recent_turns(visit.services, limit=PAGE_LENGTH + 1, before=before, cause=cause)
    shown, more = turns[:PAGE_LENGTH], len(turns) > PAGE_LENGTH
    return Page("turns.html", {"turns": shown, "more": more, "before": before, "cause": cause, "causes": CAUSES})


def _turn(visit: Visit) -> Answer:
    turn = visit.services.telemetry.turn(visit.query.get("id", "").strip())
    rows = {}
    for reason in turn["reasons"]:
        table = _REASON_TABLES.get(reason.partition(".")[0])
        rows[reason] = table and [table, reason.rpartition(".")[2]]
    return Page("turn.html", {"turn": turn, "reasons": rows, "causes": CAUSES})


def _export(visit: Visit) -> Answer:
    return download("demeanor-turns.csv", "text/csv", csv_lines(visit.services, **_filters(visit)))


ROUTES: Routes = [
    ("GET", "", _dashboard),
    ("GET", "/turns", _turns),
    ("GET", "/turn", _turn),
    ("GET", "/turns.csv", _export),
]
