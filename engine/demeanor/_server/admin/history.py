"""What acts on the live policy directly: its history, rollback, export and upgrade."""

from demeanor._errors import NotFoundError
from demeanor._server.admin.visit import PAGE_LENGTH, Answer, Page, Routes, Visit, download, go_to
from demeanor._tuning.upgrade import upgrade


def _history(visit: Visit) -> Answer:
    limit = visit.count("limit", PAGE_LENGTH)
    entries = visit.services.policy.history(limit + 1)
    return Page("history.html", {"entries": entries[:limit], "more": len(entries) > limit and limit + PAGE_LENGTH})


def _revision(visit: Visit) -> Answer:
    policy, number = visit.services.policy, visit.count("number", 1)
    newest = policy.history(1)[0]["number"]
    entries = {each["number"]: each for each in policy.history(max(0, newest - number) + 2)}
    if number not in entries:
        raise NotFoundError(f"the history has no entry {number}")
    entry, earlier = entries[number], next((each for each in entries.values() if each["number"] < number), None)
    changes = policy.diff(earlier["revision"], entry["revision"]) if earlier else None
    return Page("revision.html", {"entry": entry, "changes": changes})


def _roll_back(visit: Visit) -> Answer:
    visit.services.policy.rollback(visit.field("revision") or None, author=visit.session.name)
    return go_to("/history", done="rolled_back")


def _export(visit: Visit) -> Answer:
    text = visit.services.policy.export(visit.query.get("revision") or None)
    return download("demeanor-policy.yaml", "application/yaml", iter([text]))


def _preview_upgrade(visit: Visit) -> Answer:
    return Page("upgrade.html", {"result": upgrade(visit.services, dry_run=True)})


def _upgrade(visit: Visit) -> Answer:
    upgrade(visit.services, author=visit.session.name)
    return go_to("/history", done="upgraded")


ROUTES: Routes = [
    ("GET", "/history", _history),
    ("GET", "/revision", _revision),
    ("POST", "/rollback", _roll_back),
    ("GET", "/policy.yaml", _export),
    ("GET", "/upgrade", _preview_upgrade),
    ("POST", "/upgrade", _upgrade),
]
