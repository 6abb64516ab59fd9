"""What is stored about users. It is no part of the policy, so a change here takes effect at once."""

import json
from collections.abc import Mapping
from typing import Any

from demeanor._errors import ConflictError, InputError, NotFoundError, identifier, shown
from demeanor._policy.edits import json_or_text
from demeanor._runtime.users import stored_counts
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, download, go_to
from demeanor._vocabulary import DIMENSIONS

_NOTICES = {"removed": "The preference is removed.", "forgotten_before": "That user's data was erased already."}


def _notice(visit: Visit) -> dict[str, str]:
    done = visit.query.get("done", "")
    return {"notice": _NOTICES[done]} if done in _NOTICES else {}


def _list(visit: Visit) -> Answer:
    search = visit.query.get("q", "").strip()
    users = [user for user in visit.services.users.list() if search.casefold() in user["id"].casefold()]
    values = {"search": search, "stored": stored_counts(visit.services.db), **visit.paged("users", users)}
    return Page("users.html", values | _notice(visit))


def _stored(visit: Visit) -> dict[str, Any]:
    name = identifier(visit.query.get("id", ""), "user")
    try:
        return visit.services.users.show(name)
    except NotFoundError:
        return {"id": name, "preferences": {}, "history": []}


def _levels(user: Mapping[str, Any]) -> dict[str, float]:
    return {name: each["value"] for name, each in user["preferences"].items()}


def _values(visit: Visit) -> dict[str, Any]:
    user = _stored(visit)
    return {
        "user": user,
        "seen": json.dumps(_levels(user)),
        "stored": stored_counts(visit.services.db, user["id"]).get(user["id"], {}),
        "known": sorted({*DIMENSIONS, *visit.services.revisions.policy().preferences}),
        "typed": {key: visit.field(key) for key in ("preference", "value")},
    }


def _user(visit: Visit) -> Answer:
    return Page("user.html", _values(visit) | _notice(visit))


def _set(visit: Visit) -> Answer:
    user, removed = identifier(visit.query.get("id", ""), "user"), visit.field("remove")
    name, value = (removed, None) if removed else (visit.field("preference"), visit.number("value"))
    seen = json_or_text(visit.field("seen"))
    try:
        if value is None and not removed:
            raise InputError(f"preference {name} must be a number from 0 to 1")
        with visit.services.db.transaction(lock=f"user {user}"):
            now, was = _levels(_stored(visit)).get(name), seen.get(name) if isinstance(seen, dict) else None
            if now not in (was, value):
                change = "removed" if now is None else f"set to {now:g}"
                raise ConflictError(f"conflict: {name} was {change} since this page was drawn; do it again to go ahead")
            if now != value or (now == was and not removed):  # else this very form was sent before
                visit.services.users.set(user, **{name: value})
    except (InputError, ConflictError) as error:
        return Page("user.html", {**_values(visit), "error": error}, 409 if isinstance(error, ConflictError) else 400)
    if removed and visit.field("value"):  # it was typed for Set, and a redirect would drop it
        return Page("user.html", {**_values(visit), "notice": _NOTICES["removed"]})
    return go_to("/user", id=user, done="removed" if removed else "set")


def _export(visit: Visit) -> Answer:
    stored = json.dumps(visit.services.users.export(visit.query.get("id", "")), indent=2)
    return download("demeanor-user.json", "application/json", iter([stored]))


def _forget(visit: Visit) -> Answer:
    user = visit.query.get("id", "")
    if visit.services.users.forget(user):
        return go_to("/users", done="forgotten")
    if visit.field("had_data"):
        return go_to("/users", done="forgotten_before")
    raise NotFoundError(f"nothing is stored about the user {shown(user)}, so nothing was erased")


ROUTES: Routes = [
    ("GET", "/users", _list),
    ("GET", "/user", _user),
    ("POST", "/user", _set),
    ("GET", "/user.json", _export),
    ("POST", "/user/forget", _forget),
]
