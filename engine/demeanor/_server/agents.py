"""The API's routes for agents. Those that wait for a model run in threads of their own."""

import asyncio
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response

from demeanor._brain.address import Address
from demeanor._brain.brain import Brain
from demeanor._brain.sketches import extract_personas
from demeanor._character.profile import Complete
from demeanor._engine import Engine
from demeanor._errors import identifier
from demeanor._server.api import Body, documented, optional
from demeanor._server.responses import json_response

# What `GET` gives beside the fields that can be set, so that its answer can be edited and put back.
_DERIVED = ("id", "summary", "mood", "opinions", "relationships")


@dataclass(frozen=True)
class _Models:
    engine: Engine
    address: Address

    def brain(self, body: dict[str, Any]) -> Brain:
        return Brain(self.engine, self.address.root, identifier(body.get("model"), "`model`"), api_key=self.address.key)

    def llm(self, body: dict[str, Any]) -> Complete | None:
        return None if body.get("model") is None else self.brain(body).complete


def agent_routes(engine: Engine, address: Address) -> APIRouter:
    router, agents, models = APIRouter(prefix="/v1"), engine.agents, _Models(engine, address)

    @router.get("/agents", **documented(gives="Agents"))
    def list_agents() -> Response:
        return json_response(agents.list())

    @router.get("/agents/{agent}", **documented(gives="Agent"))
    def show_agent(agent: str) -> Response:
        return json_response(agents.show(agent))

    @router.put("/agents/{agent}", **documented("Agent", "Agent"))
    def put_agent(agent: str, body: Body) -> Response:
        """Create the agent, or change the given fields."""
        return json_response(agents.put(agent, **{name: value for name, value in body.items() if name not in _DERIVED}))

    @router.delete("/agents/{agent}", **documented(gives="Done"))
    def delete_agent(agent: str) -> Response:
        agents.delete(agent)
        return json_response({"ok": True})

    @router.get("/agents/{agent}/history", **documented(gives="Done"))
    def agent_history(agent: str) -> Response:
        """Every version of the background, and every step of each opinion."""
        return json_response(agents.history(agent))

    @router.post("/agents/{agent}/background", **documented("Background", "Done"))
    async def add_background(agent: str, body: Body) -> Response:
        """Merge statements into the background."""
        merged = await asyncio.to_thread(
            agents.add_background, agent, optional(body, "text", str, ""), models.llm(body)
        )
        return json_response({"background": merged})

    @router.post("/agents/{agent}/opinions", **documented("Evidence", "Done"))
    async def add_evidence(agent: str, body: Body) -> Response:
        """Form an opinion, or move one."""
        given = (
            optional(body, "topic", str),
            body.get("evidence", []),
            optional(body, "relation", str),
            models.llm(body),
        )
        return json_response(await asyncio.to_thread(agents.add_evidence, agent, *given))

    @router.post("/agents/{agent}/persona", **documented("Observations", "Done"))
    def persona(agent: str, body: Body) -> Response:
        """Chat messages that make a model this agent."""
        messages = agents.persona(agent, body.get("observations") or "", optional(body, "memory", list, []))
        return json_response({"messages": messages})

    @router.post("/agents/{agent}/ask", **documented("Ask", "Result"))
    async def ask(agent: str, body: Body) -> Response:
        """Consult the agent, through the upstream's model."""
        given = {
            "message": optional(body, "message", str),
            "source_agent": optional(body, "source_agent", str),
            "depth": optional(body, "depth", str, "shallow"),
        }
        with models.brain(body) as brain:
            reply = await asyncio.to_thread(brain.ask_agent, agent, **given, context=optional(body, "context", str, ""))
        return json_response({**reply.to_dict(), "contract": reply.contract.to_dict()})

    @router.post("/sketches", **documented("Sketches", "Done"))
    async def sketches(body: Body) -> Response:
        """Describe agents from their activity, by id."""
        profiles, goal = optional(body, "profiles", list), optional(body, "goal", str, "")
        return json_response(await extract_personas(profiles, models.brain(body), goal))

    return router
