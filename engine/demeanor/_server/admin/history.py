"""What acts on the live policy directly: its history, rollback, export and upgrade."""

from demeanor._errors import NotFoundError
from demeanor._policy.rows import Snapshot, changes_between
from demeanor._server.admin.visit import PAGE_LENGTH, Answer, Page, Routes, Visit, download, go_to
from demeanor._tuning.publish import credits_of
from demeanor._tuning.upgrade import upgrade

_MOVED = "the live policy has changed since you looked, so nothing was done; this is what would change now"


def _history(visit: Visit) -> Answer:
    limit = visit.count("limit", PAGE_LENGTH)
    entries = visit.services.policy.history(limit + 1)
    for entry in entries:
        entry["editors"] = sorted(
            {name for each in credits_of(visit.services, entry["number"]).values() for name in each}
        )
    return Page("history.html", {"entries": entries[:limit], "more": len(entries) > limit and limit + PAGE_LENGTH})


def _revision(visit: Visit) -> Answer:
    policy, number = visit.services.policy, visit.count("number", 1)
    newest = policy.history(1)[0]["number"]
    entries = {each["number"]: each for each in policy.history(max(0, newest - number) + 2)}
    if number not in entries:
        raise NotFoundError(f"the history has no entry {number}")
    entry, earlier = entries[number], next((each for each in entries.values() if each["number"] < number), None)
    changes = policy.diff(earlier["revision"], entry["revision"]) if earlier else None
    return Page("revision.html", {"entry": entry, "changes": changes, "credits": credits_of(visit.services, number)})


def _standing(visit: Visit) -> Snapshot:
    """The rows as they stand, with any rejected edit: what a rollback or an upgrade writes over."""
    return visit.services.store.read()[1]


def _ask_to_roll_back(visit: Visit) -> Page:
    """With no revision named, it is to the one that is serving, which undoes a rejected edit."""
    name, rows = visit.field("revision") or visit.query.get("revision"), _standing(visit)
    target = visit.services.store.snapshot(name) if name else visit.draft.live()
    changes = [change.to_dict() for change in changes_between(rows.rows, target.rows)]
    return Page("rollback.html", {"revision": target.revision, "seen": rows.revision, "changes": changes})


def _roll_back(visit: Visit) -> Answer:
    revision = visit.field("revision")
    with visit.services.store.editing():
        if current := revision and _standing(visit).revision in (visit.field("seen"), revision):
            visit.services.policy.rollback(revision, author=visit.session.name)
    if current:
        return go_to("/history", done="rolled_back")
    return Page("rollback.html", {**_ask_to_roll_back(visit).values, "error": _MOVED}, 409)


def _export(visit: Visit) -> Answer:
    text = visit.services.policy.export(visit.query.get("revision") or None)
    return download("demeanor-policy.yaml", "application/yaml", iter([text]))


def _preview_upgrade(visit: Visit) -> Page:
    return Page("upgrade.html", {"seen": _standing(visit).revision, "result": upgrade(visit.services, dry_run=True)})


def _upgrade(visit: Visit) -> Answer:
    with visit.services.store.editing():
        preview = _preview_upgrade(visit).values
        if current := preview["seen"] == visit.field("seen") or not preview["result"]["changes"]:
            upgrade(visit.services, author=visit.session.name)
    return go_to("/history", done="upgraded") if current else Page("upgrade.html", {**preview, "error": _MOVED}, 409)


ROUTES: Routes = [
    ("GET", "/history", _history),
    ("GET", "/revision", _revision),
    ("GET", "/rollback", _ask_to_roll_back),
    ("POST", "/rollback", _roll_back),
    ("GET", "/policy.yaml", _export),
    ("GET", "/upgrade", _preview_upgrade),
    ("POST", "/upgrade", _upgrade),
]
