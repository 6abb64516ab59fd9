"""Profiles: list them, make one, see what one changes, and delete it. All of it goes through the draft."""

from demeanor._errors import ConflictError, DemeanorError, NotFoundError, shown
from demeanor._policy.profiles import own_rows
from demeanor._policy.rows import Change, Rows
from demeanor._runtime.profile_editing import creating, deleting, differences, listed
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to
from demeanor._server.responses import status_of
from demeanor._tuning.draft import version


def _list(visit: Visit) -> Page:
    typed = {name: visit.field(name).strip() for name in ("name", "from", "description")}
    typed["from"] = typed["from"] or visit.query.get("from", "")
    published = {each["name"] for each in listed(visit.draft.live().rows)}
    return Page("profiles.html", {"profiles": listed(visit.draft.rows()), "published": published, "typed": typed})


def _create(visit: Visit) -> Answer:
    page = _list(visit)
    typed = page.values["typed"]
    wanted = {"key": typed["name"], "parent": typed["from"], "description": typed["description"]}
    try:
        if Change("profile", None, wanted) not in visit.draft.changes():  # or else it is a second click
            visit.draft.edit(creating(typed["name"], typed["from"], typed["description"]), "")
    except DemeanorError as error:
        return Page(page.template, {**page.values, "error": error}, status_of(error))
    return go_to("/profile", name=typed["name"], done="saved")


def _version(rows: Rows, name: str) -> str:
    """Of all that goes when the profile does."""
    choices = [row for row in rows["model_choice"] if row["profile"] == name]
    cases = [row for row in rows["regression_case"] if row["body"].get("profile") == name]
    return version([[row for row in rows["profile"] if row["key"] == name], own_rows(rows, name), choices, cases])


def _profile(visit: Visit) -> Page:
    name, rows = visit.query.get("name", ""), visit.draft.rows()
    profile = next((each for each in listed(rows) if each["name"] == name), None)
    if profile is None:
        raise NotFoundError(f"there is no profile {shown(name)}")
    values = {
        "profile": profile,
        "under": name,
        "changes": [change.to_dict() for change in differences(rows, name)],
        "stored": any(row["key"] == name for row in rows["profile"]),
        "seen": _version(rows, name),
    }
    return Page("profile.html", values)


def _delete(visit: Visit) -> Answer:
    name = visit.query.get("name", "")
    agents = [row["id"] for row in visit.services.db.query("SELECT id FROM agent WHERE profile = ?", name)]

    def plan(rows: Rows) -> list[Change]:
        if _version(rows, name) != visit.field("seen"):
            raise ConflictError("somebody has changed this profile since you looked at it, so it was not deleted")
        return list(deleting(name, agents)(rows))

    if all(each["name"] != name for each in listed(visit.draft.rows())):
        return go_to("/profiles", done="no_profile")
    try:
        visit.draft.edit(plan, "")
    except DemeanorError as error:
        return Page("profile.html", {**_profile(visit).values, "error": error}, status_of(error))
    return go_to("/profiles", done="saved")


ROUTES: Routes = [
    ("GET", "/profiles", _list),
    ("POST", "/profiles", _create),
    ("GET", "/profile", _profile),
    ("POST", "/profile/delete", _delete),
]
