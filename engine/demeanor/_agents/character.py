"""An agent as a value, and what it brings to a decision."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from demeanor._policy.compiled import Policy
from demeanor._vocabulary import MIDPOINT, TRAITS

# A prompt and a temperature in, the model's text out. It raises UpstreamError when the model fails.
Complete = Callable[[str, float], str]


@dataclass(frozen=True)
class Party:
    """Somebody whom an agent has a relationship with."""

    type: str  # user or agent
    id: str
    name: str = ""
    context: str = ""


@dataclass(frozen=True)
class Appraisal:
    """How a turn struck the agent, each from -1 to 1."""

    valence: float = 0.0
    arousal: float = 0.0


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    preset: str
    background: str
    goals: tuple[str, ...]
    traits: dict[str, float]
    bias_strength: float
    mood: Appraisal
    profile: str = ""

    def lean(self, trait: str) -> float:
        """From -1 to 1, and 0 for every trait when the bias strength is."""
        return (self.traits[trait] - MIDPOINT) * 2 * self.bias_strength

    def influences(self, relationship: float) -> dict[str, float]:
        """Levels for the rows of `influence_effect`, from the weakest in precedence to the strongest."""
        states = {"mood_valence": self.mood.valence, "mood_arousal": self.mood.arousal, "relationship": relationship}
        return {**{trait: self.lean(trait) for trait in TRAITS}, **states}

    @property
    def scopes(self) -> tuple[str, ...]:
        """The names under which policy rows override for this agent; a later one wins."""
        return (f"preset:{self.preset}", self.id) if self.preset else (self.id,)


def settings_of(policy: Policy) -> dict[str, Any]:
    settings: dict[str, Any] = policy.engine["agents"]
    return settings


def band(policy: Policy, scale: str, value: float) -> str:
    """A number in plain words."""
    reached = [row for row in policy.where("agent_band", "scale", scale) if value >= row["at_least"]]
    return str(max(reached, key=lambda row: row["at_least"])["words"]) if reached else ""
