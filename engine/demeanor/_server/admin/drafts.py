"""The draft: what it changes, its replay beside the live policy, and publishing it."""

from typing import Any

from demeanor._errors import ConflictError, DemeanorError, InputError
from demeanor._files.json_ import parse_json
from demeanor._files.policy import to_yaml
from demeanor._files.records import turns_from
from demeanor._files.text import decode
from demeanor._policy.rows import Change, indexed
from demeanor._runtime.compiler import Progress
from demeanor._server.admin.visit import Answer, Page, Routes, Slow, Visit, download, go_to
from demeanor._server.responses import status_of
from demeanor._tuning.draft import Draft
from demeanor._tuning.publish import FailingCasesError, publish
from demeanor._tuning.replay import captured_turns, replay


def _values(visit: Visit) -> dict[str, Any]:
    draft = visit.draft
    live = draft.live().rows
    conflicts = [
        Change(each.table, each.old, indexed(live, each.table).get(each.key)).to_dict() for each in draft.conflicts()
    ]
    changes = [change.to_dict() for change in draft.changes()]
    return {"changes": changes, "conflicts": conflicts, "authors": draft.authors(), "fingerprint": draft.fingerprint()}


def _draft(visit: Visit) -> Answer:
    return Page("draft.html", _values(visit))


def _uploaded(visit: Visit) -> tuple[str, str]:
    if "file" not in visit.uploads:
        raise InputError("choose a file")
    name, data = visit.uploads["file"]
    return decode(data, name), name


def _replay(visit: Visit) -> Answer:
    def work(progress: Progress) -> Page:
        turns = [
            *(turns_from(*_uploaded(visit)) if visit.uploads else ()),
            *(captured_turns(visit.services) if visit.field("captured") else ()),
        ]
        result = replay(visit.services, visit.draft, turns, progress)
        return Page("replayed.html", {"result": result, "given": len(turns)})

    return Slow(Page("replay.html"), work)


def _publish(visit: Visit) -> Answer:
    typed = {name: visit.field(name).strip() for name in ("who", "note", "accept", "fingerprint")}
    key = visit.session.name
    author = key if typed["who"] in ("", key) else f"{typed['who']} ({key})"  # anyone can type a name; the key is proof
    try:
        if not typed["fingerprint"]:
            raise InputError("replay the draft before you publish it")
        publish(
            visit.services, Draft(visit.services, author), typed["note"], typed["accept"] or None, typed["fingerprint"]
        )
    except FailingCasesError as error:
        return Page("publish.html", {"typed": typed, "failing": error.failing}, 409)
    except ConflictError as error:
        return Page("publish.html", {"typed": typed, "failing": [], "overtaken": error}, 409)
    except DemeanorError as error:
        return Page("publish.html", {"typed": typed, "failing": [], "error": error}, status_of(error))
    return go_to("/history", done="published")


def _drop(visit: Visit) -> Answer:
    named = parse_json(visit.field("row"), "the form")
    if not (isinstance(named, list) and named):
        raise InputError("the form names no row")
    visit.draft.drop(str(named[0]), [str(part) for part in named[1:]])
    return go_to("/draft", done="dropped")


def _keep_mine(visit: Visit) -> Answer:
    visit.draft.keep_mine()
    return go_to("/draft", done="kept")


def _discard(visit: Visit) -> Answer:
    if visit.field("fingerprint") != visit.draft.fingerprint():
        error = "somebody has changed the draft since you looked at it, so it was not discarded"
        return Page("draft.html", {**_values(visit), "error": error}, 409)
    visit.draft.discard()
    return go_to("/draft", done="discarded")


def _import(visit: Visit) -> Answer:
    try:
        visit.draft.import_text(*_uploaded(visit))
    except DemeanorError as error:
        return Page("draft.html", {**_values(visit), "error": error}, status_of(error))
    return go_to("/draft", done="imported")


def _export(visit: Visit) -> Answer:
    return download("demeanor-draft.yaml", "application/yaml", iter([to_yaml(visit.draft.rows())]))


ROUTES: Routes = [
    ("GET", "/draft", _draft),
    ("GET", "/draft.yaml", _export),
    ("POST", "/draft/replay", _replay),
    ("POST", "/draft/publish", _publish),
    ("POST", "/draft/drop", _drop),
    ("POST", "/draft/keep", _keep_mine),
    ("POST", "/draft/discard", _discard),
    ("POST", "/draft/import", _import),
]
