"""Agents. They are no part of the policy, so a change here takes effect at once.

An agent's page is one form, saved whole or not at all. It carries what it showed, as `seen`.
"""

import json
from collections.abc import Mapping
from typing import Any

from demeanor._agents.background import statements
from demeanor._agents.opinions import RELATIONS
from demeanor._errors import ConflictError, InputError, shown
from demeanor._files.built_in import BUILT_IN
from demeanor._policy.edits import json_or_text
from demeanor._policy.rows import digest, serialized
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to
from demeanor._vocabulary import TRAITS

_NUMBERS = (*TRAITS, "bias_strength")
_FIELDS = ("name", "preset", "profile", "goals", *_NUMBERS)
_SIDES = {"for": 1, "against": -1}
_ADDITIONS = ("statements", "replace", "topic", "relation", *_SIDES)
_NOTICES = {
    "saved_before": "That was saved already, and counts once.",
    "same": "Nothing was different, so nothing was saved.",
    "opinion_removed": "The opinion was removed.",
    "deleted_before": "There is no such agent now, so nothing was deleted.",
}


def _shared(visit: Visit) -> dict[str, Any]:
    policy, done = visit.services.revisions.policy(), visit.query.get("done", "")
    values = {"presets": list(policy.keyed("agent_preset")), "profiles": sorted({*policy.keyed("profile"), *BUILT_IN})}
    return values | ({"notice": _NOTICES[done]} if done in _NOTICES else {})


def _list(visit: Visit) -> Page:
    return Page("agents.html", {**_shared(visit), "agents": visit.services.agents.list(), "typed": visit.form})


def _create(visit: Visit) -> Answer:
    agent = visit.field("id").strip()
    fields = {name: visit.field(name).strip() or None for name in ("name", "preset", "profile")}
    try:
        visit.services.agents.create(agent, **fields)
    except (InputError, ConflictError) as error:
        return Page("agents.html", {**_list(visit).values, "error": error}, 400)
    return go_to("/agent", id=agent, done="agent_saved")


def _version(visit: Visit) -> dict[str, Any]:
    """The fields as the form has them, and digests of the rest. The mood moves with every turn, so it is left out."""
    agents, name = visit.services.agents, visit.query.get("id", "")
    agent, steps = agents.show(name), agents.history(name)["opinions"]
    return {
        **{field: "\n".join(agent[field]) if field == "goals" else str(agent[field]) for field in _FIELDS},
        "background": digest(serialized(agent["background"])),
        "opinions": digest(serialized(steps)),
        "last_step": max((each["number"] for each in steps), default=0),
    }


def _seen(visit: Visit) -> dict[str, Any]:
    seen = json_or_text(visit.field("seen"))
    return seen if isinstance(seen, dict) and isinstance(seen.get("last_step"), int) else {"last_step": 0}


def _edited(visit: Visit) -> dict[str, str]:
    seen = _seen(visit)
    return {name: visit.form[name] for name in _FIELDS if visit.form.get(name, seen.get(name)) != seen.get(name)}


def _agent(visit: Visit, status: int = 200, **more: Any) -> Page:
    """After a refusal, it has what was typed on top of what is stored now."""
    agents, agent, now = visit.services.agents, visit.query.get("id", ""), _version(visit)
    typed = {**now, **_edited(visit), **{name: visit.field(name) for name in _ADDITIONS}}
    values = {"agent": agents.show(agent), "history": agents.history(agent), "typed": typed, "seen": json.dumps(now)}
    return Page("agent.html", {**_shared(visit), "numbers": _NUMBERS, "relations": RELATIONS, **values, **more}, status)


def _conflict(visit: Visit, now: Mapping[str, Any], **more: Any) -> Page:
    differing = [name for name in (*_FIELDS, "background", "opinions") if now[name] != _seen(visit).get(name)]
    return _agent(visit, 409, theirs={name: now[name] if name in _FIELDS else None for name in differing}, **more)


def _save(visit: Visit) -> Answer:
    agent, store = visit.query.get("id", ""), visit.services.states.store
    try:
        with store.lock(agent):
            if not store.find(agent):
                return _gone(visit, agent)
            if (before := _version(visit)) != _seen(visit):
                is_repeat = _is_stored(visit, agent)
                return go_to("/agent", id=agent, done="saved_before") if is_repeat else _conflict(visit, before)
            _store(visit, agent)
            done = (
                "same" if _version(visit) == before else "opinion_removed" if visit.field("remove") else "agent_saved"
            )
    except InputError as error:
        return _agent(visit, 400, error=error)
    return go_to("/agent", id=agent, done=done)


def _gone(visit: Visit, agent: str) -> Page:
    unsaved = _edited(visit) | {name: visit.field(name) for name in _ADDITIONS if visit.field(name)}
    error = f"conflict: the agent {shown(agent)} was deleted after the page was drawn, so nothing was saved"
    return Page("agents.html", {**_list(visit).values, "error": error, "unsaved": unsaved}, 409)


def _fields(visit: Visit) -> dict[str, Any]:
    fields: dict[str, Any] = _edited(visit)
    fields |= {name: visit.number(name) for name in _NUMBERS if name in fields}
    if "goals" in fields:
        fields["goals"] = _lines(fields["goals"])
    return fields


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _evidence(visit: Visit) -> list[dict[str, Any]]:
    return [{"text": line, "stance": stance} for side, stance in _SIDES.items() for line in _lines(visit.field(side))]


def _store(visit: Visit, agent: str) -> None:
    agents, text, topic = visit.services.agents, visit.field("statements").strip(), visit.field("topic").strip()
    agents.update(agent, **_fields(visit), background=text if visit.field("replace") else None)
    if text and not visit.field("replace"):
        agents.add_background(agent, text)
    if visit.field("remove"):
        agents.remove_opinion(agent, visit.field("remove"))
    if _evidence(visit) and not topic:
        raise InputError("give the topic that the evidence is about")
    if topic:
        agents.add_evidence(agent, topic, _evidence(visit), visit.field("relation") or None)


def _is_stored(visit: Visit, agent: str) -> bool:
    """Whether the form asks for something and all of it is there, as when it is sent twice."""
    agents, policy = visit.services.agents, visit.services.revisions.policy()
    now, said = agents.show(agent), statements(visit.field("statements"), policy)
    topic = " ".join(visit.field("topic").lower().split())
    since = [each for each in agents.history(agent)["opinions"] if each["number"] > _seen(visit)["last_step"]]
    weighed = [line for each in since if each["topic"] == topic for line in each["evidence"].splitlines()]
    checks = [now[name] == value for name, value in _fields(visit).items()]
    checks += [each in now["background"] for each in said]
    checks += [each["text"] in weighed for each in _evidence(visit)]
    if visit.field("replace"):
        checks.append(now["background"] == " ".join(said))
    if visit.field("remove"):
        checks.append(all(each["topic"] != visit.field("remove") for each in now["opinions"]))
    return bool(checks) and all(checks)


def _delete(visit: Visit) -> Answer:
    agent, store = visit.query.get("id", ""), visit.services.states.store
    with store.lock(agent):
        if not store.find(agent):
            return go_to("/agents", done="deleted_before")
        if (now := _version(visit)) != _seen(visit):
            return _conflict(visit, now, deleting=True)
        visit.services.agents.delete(agent)
    return go_to("/agents", done="agent_deleted")


ROUTES: Routes = [
    ("GET", "/agents", _list),
    ("POST", "/agents", _create),
    ("GET", "/agent", _agent),
    ("POST", "/agent", _save),
    ("POST", "/agent/delete", _delete),
]
