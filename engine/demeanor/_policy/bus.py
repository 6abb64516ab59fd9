"""The names that the bus's rows can use, and the faults of rows that use others."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from demeanor._errors import Problem, suggest
from demeanor._vocabulary import DIMENSIONS, TRAITS

CONTEXT = "conversation.context"
REQUEST = "llm.prompt.conditioning.request"
RESPONSE = "llm.prompt.conditioning.response"
EVENTS = "llm.conversation.events"
CRISIS = "crisis.detection"
INITIATIVE = "agency.initiative"
EXPRESSION = "expression.coordination"
LEARNING = "learning.coordination"
STATE = "personality.state.current"
MEMORY = "personality.memory.store"
DECISION = "personality.expression.decision"
EXPRESSIONS = ("personality.expression.communication", "personality.expression.emotional", DECISION)

_BOTH_WAYS = (CRISIS, INITIATIVE, EXPRESSION, LEARNING)
INCOMING = (
    CONTEXT, REQUEST, EVENTS, "user.interaction.history", "memory.consolidation", "user.feedback",
    "emotion.state.current", "agency.goals.current", *_BOTH_WAYS,
)  # fmt: skip
OUTGOING = (STATE, *EXPRESSIONS, MEMORY, RESPONSE, *_BOTH_WAYS)
NUDGES = "nudges"

_MOOD = ("valence", "arousal")


def _names(**spaces: Iterable[str]) -> set[str]:
    return {f"{space}.{member}" for space, members in spaces.items() for member in members}


def bus_problems(rows: Mapping[str, Sequence[Mapping[str, Any]]], keys: dict[str, set[str]]) -> Iterator[Problem]:
    levels = {*TRAITS, *keys["facet"]}
    effects = _names(
        signal=keys["signal"], tone=DIMENSIONS, preference={*DIMENSIONS, *keys["preference"]}, mood=_MOOD,
        relationship=("valence", "familiarity"), drift=levels, goal=keys["facet"], feedback=keys["feedback_reason"],
        rating=("valence",), direction=("sign",),
    )  # fmt: skip
    facts = {"base", "floor"} | _names(
        trait=TRAITS, facet=keys["facet"], drift=levels, mood=_MOOD, dimension=DIMENSIONS, nudge=DIMENSIONS,
        relationship=("trust", "familiarity"), signal=keys["signal"], turn=("confidence",),
        learned=("change", "rating"), development=("coherence",),
    )  # fmt: skip
    vocabularies = {str(row["vocabulary"]) for row in rows["bus_label"]}
    for table, owner, column, known in (
        ("bus_field", "path", "effect", effects),
        ("bus_field", "path", "vocabulary", vocabularies),
        ("bus_label", "label", "effect", effects),
        ("bus_number", "path", "fact", facts),
    ):
        for row in rows[table]:
            if (value := row[column]) and str(value) not in known:
                yield Problem(table, str(row[owner]), column, value, "is unknown", suggest(value, known))
    for row in rows["facet"]:
        if row["key"] in TRAITS:
            yield Problem("facet", row["key"], "key", row["key"], "is a trait", "choose another name")
    for row in rows["bus_number"]:
        if row["topic"] == NUDGES and (path := row["path"]) not in DIMENSIONS:
            yield Problem("bus_number", NUDGES, "path", path, "is no dimension", suggest(path, DIMENSIONS))
