"""The draft: what it changes, its replay beside the live policy, and publishing it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from demeanor._errors import ConflictError, DemeanorError, InputError, NotFoundError
from demeanor._files.json_ import parse_json
from demeanor._files.policy import to_yaml
from demeanor._files.records import turns_from
from demeanor._files.text import decode
from demeanor._policy.rows import Change, indexed
from demeanor._runtime.compiler import Progress
from demeanor._server.admin.visit import Answer, Page, Routes, Slow, Visit, download, go_to
from demeanor._server.responses import status_of
from demeanor._tuning.draft import Draft, version
from demeanor._tuning.publish import FailingCasesError, publish
from demeanor._tuning.replay import captured_turns, replay

_REVIEWED = ("fingerprint", "live", "draft", "since")


def _values(visit: Visit) -> dict[str, Any]:
    draft = visit.draft.frozen()
    live = draft.live().rows
    conflicts = [
        Change(each.table, each.old, indexed(live, each.table).get(each.key)).to_dict() for each in draft.conflicts()
    ]
    changes = [change.to_dict() for change in draft.changes()]
    return {
        "changes": changes,
        "conflicts": conflicts,
        "credits": draft.credits(),
        "authors": draft.authors(),
        "fingerprint": draft.fingerprint(),
        "settled": version([each.to_dict() for each in draft.settled(draft.live())]),
    }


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
        since, draft = visit.services.policy.history(1)[0]["number"], visit.draft.frozen()
        credits, result = draft.credits(), replay(visit.services, draft, turns, progress)
        values = {
            "result": result,
            "given": len(turns),
            "changes": [change.to_dict() for change in draft.changes()],
            "credits": credits,
            "reviewed": {**{name: result[name] for name in ("fingerprint", "live", "draft")}, "since": since},
            "moved_on": visit.draft.fingerprint() != draft.fingerprint(),
        }
        return Page("replayed.html", values)

    return Slow(Page("replay.html"), work)


def _publish(visit: Visit) -> Answer:
    typed = {name: visit.field(name).strip() for name in ("who", "note", "accept", *_REVIEWED)}
    key = visit.session.name
    author = key if typed["who"] in ("", key) else f"{typed['who']} ({key})"  # anyone can type a name; the key is proof
    try:
        if not typed["fingerprint"]:
            raise InputError("replay the draft before you publish it")
        draft = Draft(visit.services, author)
        publish(visit.services, draft, typed["note"], typed["accept"] or None, typed["fingerprint"], typed["live"])
    except DemeanorError as error:
        return _published_before(visit, typed, author) or _not_published(typed, error)
    return go_to("/history", done="published")


def _published_before(visit: Visit, typed: dict[str, str], author: str) -> Answer | None:
    """By the first of two clicks, or by another admin. Accepted cases make a revision other than the one replayed."""
    history = visit.services.policy.history()
    for entry in history if typed["since"].isdecimal() and len(typed["since"]) < 10 else ():
        accepted = entry["author"] == author and entry["note"].startswith(f"{typed['note']} (accepted ")
        if entry["number"] > int(typed["since"]) and (accepted or entry["revision"] == typed["draft"]):
            if entry is history[0] and entry["author"] == author:
                return go_to("/history", done="published")
            return go_to("/revision", number=entry["number"], done="published_before")
    return None


def _not_published(typed: dict[str, str], error: DemeanorError) -> Page:
    if isinstance(error, FailingCasesError):
        return Page("publish.html", {"typed": typed, "failing": error.failing}, 409)
    kind = "overtaken" if isinstance(error, ConflictError) else "error"
    return Page("publish.html", {"typed": typed, "failing": [], kind: error}, status_of(error))


def _act(action: Callable[[Visit], str], visit: Visit) -> Answer:
    """An action returns its notice. One that is refused shows the draft as it is now."""
    try:
        return go_to("/draft", done=action(visit))
    except DemeanorError as error:
        return Page("draft.html", {**_values(visit), "error": error}, status_of(error))


def _drop(visit: Visit) -> str:
    named = parse_json(visit.field("row"), "the form")
    if not (isinstance(named, list) and named):
        raise InputError("the form names no row")
    try:
        visit.draft.drop(str(named[0]), [str(part) for part in named[1:]], visit.field("seen"))
    except NotFoundError:
        return "gone"
    return "dropped"


def _keep_mine(visit: Visit) -> str:
    if not visit.draft.conflicts():
        return "no_conflict"
    visit.draft.keep_mine(visit.field("seen"))
    return "kept"


def _discard(visit: Visit) -> str:
    if not visit.draft.changes():
        return "empty"
    visit.draft.discard(visit.field("fingerprint"))
    return "discarded"


def _import(visit: Visit) -> str:
    before = visit.draft.fingerprint()
    visit.draft.import_text(*_uploaded(visit))
    return "nothing_imported" if visit.draft.fingerprint() == before else "imported"


def _export(visit: Visit) -> Answer:
    return download("demeanor-draft.yaml", "application/yaml", iter([to_yaml(visit.draft.rows())]))


ROUTES: Routes = [
    ("GET", "/draft", _draft),
    ("GET", "/draft.yaml", _export),
    ("POST", "/draft/replay", _replay),
    ("POST", "/draft/publish", _publish),
    ("POST", "/draft/drop", partial(_act, _drop)),
    ("POST", "/draft/keep", partial(_act, _keep_mine)),
    ("POST", "/draft/discard", partial(_act, _discard)),
    ("POST", "/draft/import", partial(_act, _import)),
]
