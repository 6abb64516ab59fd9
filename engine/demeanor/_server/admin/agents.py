"""Agents. They are no part of the policy, so a change here takes effect at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from demeanor._agents.opinions import RELATIONS
from demeanor._errors import ConflictError, InputError
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to
from demeanor._vocabulary import TRAITS

_NUMBERS = (*TRAITS, "bias_strength")
_SIDES = {"for": 1, "against": -1}


def _shared(visit: Visit) -> dict[str, Any]:
    presets = list(visit.services.revisions.policy().keyed("agent_preset"))
    return {"presets": presets, "numbers": _NUMBERS, "typed": visit.form}


def _list(visit: Visit) -> Page:
    return Page("agents.html", {**_shared(visit), "agents": visit.services.agents.list()})


def _create(visit: Visit) -> Answer:
    agent = visit.field("id").strip()
    try:
        visit.services.agents.create(agent, name=visit.field("name").strip() or None, preset=visit.field("preset"))
    except (InputError, ConflictError) as error:
        return Page("agents.html", {**_list(visit).values, "error": error}, 400)
    return go_to("/agent", id=agent, done="agent_saved")


def _agent(visit: Visit) -> Page:
    agents, agent = visit.services.agents, visit.query.get("id", "")
    values = {"agent": agents.show(agent), "history": agents.history(agent), "relations": RELATIONS}
    return Page("agent.html", {**_shared(visit), **values})


def _change(change: Callable[[Visit, str], object], visit: Visit) -> Answer:
    agent = visit.query.get("id", "")
    try:
        change(visit, agent)
    except InputError as error:
        return Page("agent.html", {**_agent(visit).values, "error": error}, 400)
    return go_to("/agent", id=agent, done="agent_saved")


def _traits(visit: Visit, agent: str) -> None:
    numbers = {name: visit.number(name) for name in _NUMBERS}
    visit.services.agents.update(agent, name=visit.field("name"), goals=visit.field("goals").splitlines(), **numbers)


def _preset(visit: Visit, agent: str) -> None:
    visit.services.agents.update(agent, preset=visit.field("preset"))


def _background(visit: Visit, agent: str) -> None:
    if visit.field("replace"):
        visit.services.agents.update(agent, background=visit.field("text"))
    else:
        visit.services.agents.add_background(agent, visit.field("text"))


def _evidence(visit: Visit, agent: str) -> None:
    pieces = [{"text": line, "stance": _SIDES[side]} for side in _SIDES for line in visit.field(side).splitlines()]
    visit.services.agents.add_evidence(agent, visit.field("topic"), pieces, visit.field("relation") or None)


def _delete(visit: Visit) -> Answer:
    visit.services.agents.delete(visit.query.get("id", ""))
    return go_to("/agents", done="agent_deleted")


ROUTES: Routes = [
    ("GET", "/agents", _list),
    ("POST", "/agents", _create),
    ("GET", "/agent", _agent),
    ("POST", "/agent/traits", partial(_change, _traits)),
    ("POST", "/agent/preset", partial(_change, _preset)),
    ("POST", "/agent/background", partial(_change, _background)),
    ("POST", "/agent/evidence", partial(_change, _evidence)),
    ("POST", "/agent/delete", _delete),
]
