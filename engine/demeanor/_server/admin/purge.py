"""Find a text wherever it is stored, and erase it."""

from typing import Any

from demeanor._errors import ConflictError, InputError
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to
from demeanor._tuning.purge import purge


def _preview(visit: Visit) -> dict[str, Any]:
    return {"text": visit.field("text"), "result": purge(visit.services, visit.field("text"), dry_run=True)}


def _purge(visit: Visit) -> Answer:
    """The text travels in a form, since addresses end up in logs."""
    if not visit.form:
        return Page("purge.html", {"text": "", "result": None})
    try:
        return _erase(visit) if visit.field("erase") else Page("purge.html", _preview(visit))
    except InputError as error:
        return Page("purge.html", {"text": visit.field("text"), "result": None, "error": error}, 400)


def _erase(visit: Visit) -> Answer:
    try:
        purge(visit.services, visit.field("text"), author=visit.session.name, previewed=visit.field("previewed"))
    except ConflictError as error:
        now = _preview(visit)
        return Page("purge.html", {**now, "error": error}, 409) if now["result"]["found"] else Page("purge.html", now)
    now = _preview(visit)
    if now["result"]["found"] or now["result"]["kept"]:
        return Page("purge.html", {**now, "notice": "What was listed is erased. The text remains in the places below."})
    return go_to("/purge", done="purged")


ROUTES: Routes = [
    ("GET", "/purge", _purge),
    ("POST", "/purge", _purge),
]
