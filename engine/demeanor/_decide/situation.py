"""Everything that a decision is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from demeanor._messages import Message


@dataclass(frozen=True)
class Leaning:
    value: float
    confidence: float = 1.0


@dataclass(frozen=True)
class Situation:
    text: str
    history: tuple[Message, ...] = ()
    host: tuple[str, ...] = ()  # the system and developer messages
    preferences: Mapping[str, Leaning] = field(default_factory=dict)
    influences: Mapping[str, float] = field(default_factory=dict)  # the agent's traits, mood and relationship
    overrides: tuple[str, ...] = ()  # the names under which policy has rows for this agent
    outside: Mapping[str, float] = field(default_factory=dict)  # signals that another system detected
    nudges: Mapping[str, float] = field(default_factory=dict)  # shifts of dimensions that another system asks for
