"""Find a text wherever it is stored, and erase it."""

from demeanor._errors import InputError
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to
from demeanor._tuning.purge import purge


def _purge(visit: Visit) -> Answer:
    text, erase = visit.field("text"), bool(visit.field("erase"))
    try:
        found = purge(visit.services, text, dry_run=not erase, author=visit.session.name) if visit.form else None
    except InputError as error:
        return Page("purge.html", {"text": text, "found": None, "error": error}, 400)
    return go_to("/purge", done="purged") if erase else Page("purge.html", {"text": text, "found": found})


ROUTES: Routes = [
    ("GET", "/purge", _purge),
    ("POST", "/purge", _purge),
]
