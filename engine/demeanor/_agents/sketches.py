"""Sketches: a few sentences on how each agent behaved, for people to read. They never enter a prompt."""

import asyncio
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from demeanor._agents.answers import json_object, without_reasoning
from demeanor._agents.character import settings_of
from demeanor._brain.brain import Brain, caller_of
from demeanor._engine import Engine, services_of
from demeanor._errors import InputError, PersonaExtractionError, shown
from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Snapshot


async def extract_personas(
    profiles: Sequence[Mapping[str, Any]],
    llm: Brain | Callable[[str, float], Any],
    goal: str = "",
    *,
    engine: Engine | None = None,
) -> dict[str, str]:
    """Each agent's stance, tone and focus, by its `agent_id`, from one model call.

    `llm` is a Brain, or a function, async or not, from a prompt and a temperature to the model's text. The prompt comes
    from the policy of `engine`, or else of the Brain, or else from the default policy.
    """
    if isinstance(profiles, str) or not isinstance(profiles, Sequence):
        raise InputError(f"profiles must be a list, not {shown(profiles)}")
    activity = [_activity(profile, number) for number, profile in enumerate(profiles, 1)]
    if not activity:
        return {}
    policy = await asyncio.to_thread(_policy, engine, llm)
    settings = settings_of(policy)["sketches"]
    prompt = policy.render("sketch", profiles=activity, goal=goal)
    answer = await asyncio.to_thread(llm.complete if isinstance(llm, Brain) else llm, prompt, settings["temperature"])
    answer = await answer if inspect.isawaitable(answer) else answer
    if not isinstance(answer, str) or not answer.strip():
        raise PersonaExtractionError("the model's reply was empty")
    sketches = json_object(without_reasoning(answer, policy))
    if sketches is None:
        raise PersonaExtractionError("the model's reply was not a JSON object")

    def sketch(profile: Mapping[str, Any]) -> str:
        text = sketches.get(profile["agent_id"])
        written = text.strip()[: settings["characters"]] if isinstance(text, str) else ""
        return written or policy.render("sketch_fallback", profile=profile)

    return {profile["agent_id"]: sketch(profile) for profile in activity}


def _policy(engine: Engine | None, llm: object) -> Policy:
    from demeanor._files.policy import default_rows

    if engine:
        return services_of(engine).revisions.policy()
    if isinstance(llm, Brain):
        return caller_of(llm).services.revisions.policy()
    return Policy(Snapshot.of(default_rows()))


def _activity(profile: object, number: int) -> dict[str, Any]:
    given = profile if isinstance(profile, Mapping) else getattr(profile, "__dict__", {})
    if given.get("agent_id") in (None, ""):
        raise InputError(f"profile {number} must be an object with an `agent_id`, not {shown(profile)}")

    def count(name: str) -> int:
        value = given.get(name) or 0
        if not isinstance(value, int | list | tuple | set):
            raise InputError(f"`{name}` of profile {number} must be a count or a list, not {shown(value)}")
        return value if isinstance(value, int) else len(value)

    def texts(name: str) -> list[str]:
        value = given.get(name) or []
        return [str(each) for each in (value if isinstance(value, list | tuple) else [value])]

    return {
        "agent_id": str(given["agent_id"]),
        "name": str(given.get("name") or given["agent_id"]),
        **{name: count(name) for name in ("posts", "actions", "rounds_active")},
        **{name: texts(name) for name in ("platforms", "sample_posts", "sentiment_arc")},
    }
