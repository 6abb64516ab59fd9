"""What telemetry says: the dashboard, recent turns, one turn's record, and the CSV export."""

from datetime import date, timedelta
from typing import Any

from demeanor._server.admin.visit import PAGE_LENGTH, Answer, Page, Routes, Visit, download
from demeanor._tuning.diagnosis import diagnosed, profile_of, reason_row, row_in_force
from demeanor._tuning.report import CAUSES, FILTERS, csv_lines, recent_turns, report

_DAYS, _FEWEST_DAYS_DRAWN = 30, 7


def _filters(visit: Visit) -> dict[str, Any]:
    """Those that the address gives. Every link and export carries them on."""
    given: dict[str, Any] = {name: visit.query[name] for name in FILTERS if visit.query.get(name)}
    return given | ({"days": visit.count("days", _DAYS)} if "days" in given else {})


def _dashboard(visit: Visit) -> Answer:
    given = _filters(visit)
    filters = {"days": given.get("days", _DAYS), "model": given.get("model"), "revision": given.get("revision")}
    figures = report(visit.services, **filters)
    choices = report(visit.services, filters["days"]) if filters["model"] or filters["revision"] else figures
    days = _every_day(figures["by_day"], min(filters["days"], _FEWEST_DAYS_DRAWN))
    values = {"report": figures, "choices": choices, "filters": filters, "days": days, "causes": CAUSES}
    return Page("dashboard.html", values)


def _every_day(by_day: dict[str, Any], fewest: int) -> dict[str, Any]:
    """A day without turns keeps its place on a chart."""
    if not by_day:
        return {}
    first, last = date.fromisoformat(min(by_day)), date.fromisoformat(max(by_day))
    days = (str(last - timedelta(ago)) for ago in reversed(range(max(fewest, (last - first).days + 1))))
    return {day: by_day.get(day) for day in days}


def _turns(visit: Visit) -> Answer:
    filters, before = _filters(visit), visit.query.get("before")
    turns = recent_turns(visit.services, PAGE_LENGTH + 1, before, **filters)
    shown = [{**turn, "profile": profile_of(turn)} for turn in turns[:PAGE_LENGTH]]
    values = {"turns": shown, "more": len(turns) > PAGE_LENGTH, "before": before, "filters": filters, "causes": CAUSES}
    return Page("turns.html", values)


def _turn(visit: Visit) -> Answer:
    turn, policy = visit.services.telemetry.turn(visit.query.get("id", "").strip()), visit.services.revisions.policy()
    rows = {reason: reason_row(reason) for reason in turn["reasons"]}
    values = {
        "turn": turn,
        "profile": profile_of(turn),
        "diagnosis": diagnosed(turn, policy),
        "reasons": {reason: row and row_in_force(row, turn, policy) for reason, row in rows.items()},
        "rules": {rule: row_in_force(("style_rule", rule), turn, policy) for rule in turn["rules"]},
        "filters": _filters(visit),
    }
    return Page("turn.html", values)


def _export(visit: Visit) -> Answer:
    return download("demeanor-turns.csv", "text/csv", csv_lines(visit.services, **_filters(visit)))


ROUTES: Routes = [
    ("GET", "", _dashboard),
    ("GET", "/turns", _turns),
    ("GET", "/turn", _turn),
    ("GET", "/turns.csv", _export),
]
