"""House style: words that are replaced or banned, and formatting. A rule goes live at once, or to the draft."""

from dataclasses import dataclass
from typing import Any

from demeanor._errors import ConflictError, DemeanorError, InputError, shown
from demeanor._policy import house
from demeanor._policy.rows import Change, Rows, changed, changes_between
from demeanor._runtime.editing import Editable, Plan
from demeanor._runtime.profile_editing import listed, under_profile
from demeanor._server.admin.forms import seen_row
from demeanor._server.admin.visit import Answer, Page, Routes, Visit
from demeanor._server.responses import status_of
from demeanor._text.fold import fold

_WORDS = ("word", "with", "ban")


@dataclass(frozen=True)
class _Live:
    """The live policy, edited in this admin's name."""

    visit: Visit

    def rows(self) -> Rows:
        return self.visit.draft.live().rows

    def edit(self, plan: Plan, note: str) -> str:
        services = self.visit.services

        def serving(rows: Rows) -> list[Change]:
            if services.store.state().problems:
                raise ConflictError("nothing was saved, because no edit goes live until the rejected one is undone")
            return list(plan(rows))

        return services.live_rows.edit(serving, note, self.visit.session.name)


def _unpublished(visit: Visit) -> bool:
    return bool(visit.under) and all(each["name"] != visit.under for each in listed(visit.draft.live().rows))


def _in_draft(visit: Visit) -> bool:
    return visit.query.get("to") == "draft" or _unpublished(visit)


def _target(visit: Visit) -> Editable:
    return visit.policy if _in_draft(visit) else under_profile(_Live(visit), visit.under)


def _state(rows: Rows) -> dict[str, Any]:
    """What the page shows, which its form gives back."""
    return {
        "words": {_spelling(rule["word"]): rule for rule in house.house_rules(rows)},
        "formats": {each["name"]: each["forbidden"] for each in house.formatting(rows)},
    }


def _spelling(word: str) -> str:
    return " ".join(fold(word).split())


def _show(visit: Visit) -> Page:
    rows = _target(visit).rows()
    state = _state(rows)
    values = {
        "profiles": listed(visit.draft.rows()),
        "in_draft": _in_draft(visit),
        "unpublished": _unpublished(visit),
        "pending": state != _state(visit.policy.rows()),
        "seen": state,
        "formats": house.formatting(rows),
        "typed": dict.fromkeys(_WORDS, ""),
        "switched": {},
    }
    return Page("house.html", values)


def _save(visit: Visit) -> Answer:
    """Save takes all that was typed. Remove takes one rule away, and leaves the rest in the form."""
    seen = seen_row(visit.field("seen")) or {}
    if not all(isinstance(seen.get(part), dict) for part in ("words", "formats")):
        raise InputError("the form is damaged; reload the page")
    typed = {name: " ".join(visit.field(name).split()) for name in _WORDS}
    switched = {name: not was for name, was in seen["formats"].items() if bool(visit.field(f"format.{name}")) != was}
    unsaved, removed, done = {"typed": typed, "switched": switched}, visit.field("remove"), list[str]()

    def plan(rows: Rows) -> list[Change]:
        after, now = rows, _state(rows)["words"]
        for word, step, outcome in _removal(removed, now) if removed else _steps(typed, switched):
            following = changed(after, step(after))
            if changes_between(after, following):
                if now.get(_spelling(word)) != seen["words"].get(_spelling(word)):
                    raise ConflictError(
                        f"nothing was saved, because the rule for {shown(word)} has changed since you looked; "
                        "the list shows it as it is now, so do it again if you still want to"
                    )
                done.append(outcome)
            after = following
        return changes_between(rows, after)

    try:
        _target(visit).edit(plan, "house style")
    except DemeanorError as error:
        return Page("house.html", {**_show(visit).values, **unsaved, "error": error}, status_of(error))
    return Page("house.html", {**_show(visit).values, **(unsaved if removed else {}), "notice": _notice(visit, done)})


def _removal(word: str, rules: dict[str, Any]) -> list[tuple[str, Plan, str]]:
    return [(word, house.removing_word(word), f"the rule for “{word}” is removed")] if _spelling(word) in rules else []


def _steps(typed: dict[str, str], switched: dict[str, bool]) -> list[tuple[str, Plan, str]]:
    """Each has the word that it is about, its plan, and what to say once it is done."""
    word, with_, ban = (typed[name] for name in _WORDS)
    if ban and _spelling(ban) == _spelling(word):
        raise InputError(f"{shown(ban)} can be replaced or banned, but not both")
    steps: list[tuple[str, Plan, str]] = []
    if word or with_:
        steps.append((word, house.replacing_word(word, with_), f"“{word}” becomes “{with_}”"))
    if ban:
        steps.append((ban, house.banning_word(ban), f"“{ban}” is banned"))
    for name, forbidden in switched.items():
        outcome = f"{'no' if forbidden else 'no rule against'} {name.replace('_', ' ')}"
        steps.append(("", house.forbidding_format(name, forbidden), outcome))
    return steps


def _notice(visit: Visit, done: list[str]) -> str:
    scope = f" for the profile {visit.under}" if visit.under else ""
    if not done:
        return f"The {'draft' if _in_draft(visit) else 'live policy'} is already as you asked{scope}."
    if _in_draft(visit):
        return f"In the draft{scope}: {'; '.join(done)}. Users see no change until you publish it."
    return f"Live now{scope}: {'; '.join(done)}."


ROUTES: Routes = [("GET", "/house", _show), ("POST", "/house", _save)]
