"""Users' preferences. They are no part of the policy, so a change here takes effect at once."""

import json
from typing import Any

from demeanor._errors import InputError, NotFoundError
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, download, go_to
from demeanor._vocabulary import DIMENSIONS


def _list(visit: Visit) -> Answer:
    search = visit.query.get("q", "").strip()
    users = [user for user in visit.services.users.list() if search.casefold() in user["id"].casefold()]
    return Page("users.html", {"search": search, **visit.paged("users", users)})


def _values(visit: Visit) -> dict[str, Any]:
    name = visit.query.get("id", "")
    try:
        user = visit.services.users.show(name)
    except NotFoundError:
        user = {"id": name, "preferences": {}, "history": []}
    known = sorted({*DIMENSIONS, *visit.services.revisions.policy().preferences})
    return {"user": user, "known": known, "typed": {key: visit.field(key) for key in ("preference", "value")}}


def _user(visit: Visit) -> Answer:
    return Page("user.html", _values(visit))


def _set(visit: Visit) -> Answer:
    user = visit.query.get("id", "")
    try:
        visit.services.users.set(user, **{visit.field("preference"): visit.number("value")})
    except InputError as error:
        return Page("user.html", {**_values(visit), "error": error}, 400)
    return go_to("/user", id=user, done="set")


def _export(visit: Visit) -> Answer:
    stored = json.dumps(visit.services.users.export(visit.query.get("id", "")), indent=2)
    return download("demeanor-user.json", "application/json", iter([stored]))


def _forget(visit: Visit) -> Answer:
    visit.services.users.forget(visit.query.get("id", ""))
    return go_to("/users", done="forgotten")


ROUTES: Routes = [
    ("GET", "/users", _list),
    ("GET", "/user", _user),
    ("POST", "/user", _set),
    ("GET", "/user.json", _export),
    ("POST", "/user/forget", _forget),
]
