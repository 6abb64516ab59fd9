"""The API's routes for agents. Those that wait for a model run in threads of their own."""

import asyncio
from typing import Any

from fastapi import APIRouter, Response

from demeanor._agents.character import Complete
from demeanor._agents.sketches import extract_personas
from demeanor._brain.brain import Brain
from demeanor._engine import Engine
from demeanor._errors import identifier
from demeanor._server.bodies import Body, optional
from demeanor._server.openapi import documented
from demeanor._server.responses import json_response
from demeanor._server.settings import Settings

# What `GET` gives beside the fields that can be set, so that its answer can be edited and put back.
_DERIVED = ("id", "summary", "mood", "opinions", "relationships")


def agent_routes(engine: Engine, settings: Settings) -> APIRouter:
    router, agents, address = APIRouter(prefix="/v1"), engine.agents, settings.upstream

    def brain_for(body: dict[str, Any]) -> Brain:
        model = identifier(body.get("model"), "`model`")
        return Brain(engine, address.given, model, api_key=address.key, timeout=settings.timeout)

    def llm_for(body: dict[str, Any]) -> Complete | None:
        return None if body.get("model") is None else brain_for(body).complete

    @router.get("/agents", **documented(gives="Agents"))
    def list_agents() -> Response:
        """Every agent, without opinions and relationships."""
        return json_response(agents.list())

    @router.get("/agents/{agent}", **documented(gives="Agent"))
    def show_agent(agent: str) -> Response:
        """The agent, its opinions, and its relationships with other agents."""
        return json_response(agents.show(agent))

    @router.put("/agents/{agent}", **documented("AgentFields", "Agent"))
    def put_agent(agent: str, body: Body) -> Response:
        """Create the agent, or change the given fields."""
        return json_response(agents.put(agent, **{name: value for name, value in body.items() if name not in _DERIVED}))

    @router.delete("/agents/{agent}", **documented(gives="Erased"))
    def delete_agent(agent: str) -> Response:
        """Erase the agent and its history."""
        agents.delete(agent)
        return json_response({"erased": True})

    @router.get("/agents/{agent}/history", **documented(gives="AgentHistory"))
    def agent_history(agent: str) -> Response:
        """Every version of the background, and every step of each opinion."""
        return json_response(agents.history(agent))

    @router.post("/agents/{agent}/background", **documented("Statements", "Background"))
    async def add_background(agent: str, body: Body) -> Response:
        """Merge statements into the background."""
        text = optional(body, "text", str, "")
        merged = await asyncio.to_thread(agents.add_background, agent, text, llm_for(body))
        return json_response({"background": merged})

    @router.post("/agents/{agent}/opinions", **documented("Evidence", "Opinion"))
    async def add_evidence(agent: str, body: Body) -> Response:
        """Form an opinion, or move one."""
        given = optional(body, "topic", str), body.get("evidence", []), optional(body, "relation", str), llm_for(body)
        return json_response(await asyncio.to_thread(agents.add_evidence, agent, *given))

    @router.delete("/agents/{agent}/opinions/{topic:path}", **documented(gives="Erased"))
    def remove_opinion(agent: str, topic: str) -> Response:
        """Erase an opinion, with its evidence and history."""
        agents.remove_opinion(agent, topic)
        return json_response({"erased": True})

    @router.post("/agents/{agent}/persona", **documented("Observations", "Persona"))
    def persona(agent: str, body: Body) -> Response:
        """Chat messages that make a model this agent."""
        messages = agents.persona(agent, body.get("observations") or "", optional(body, "memory", list, []))
        return json_response({"messages": messages})

    @router.post("/agents/{agent}/ask", **documented("Ask", "Answer"))
    async def ask(agent: str, body: Body) -> Response:
        """Consult the agent, through the upstream's model."""
        given = {
            "message": optional(body, "message", str),
            "source_agent": optional(body, "source_agent", str),
            "depth": optional(body, "depth", str, "shallow"),
            "context": optional(body, "context", str, ""),
        }
        with brain_for(body) as brain:
            reply = await asyncio.to_thread(brain.ask_agent, agent, **given)
        return json_response({**reply.to_dict(), "contract": reply.contract.to_dict()})

    @router.post("/sketches", **documented("Profiles", "Sketches"))
    async def sketches(body: Body) -> Response:
        """Describe agents from their activity, by id."""
        profiles, goal = optional(body, "profiles", list), optional(body, "goal", str, "")
        return json_response(await extract_personas(profiles, brain_for(body), goal))

    return router
