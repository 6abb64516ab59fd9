"""Everything that a decision is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from demeanor._messages import Message


@dataclass(frozen=True)
class Leaning:
    value: float
    confidence: float = 1.0


@dataclass(frozen=True)
class Turn:
    text: str
    history: tuple[Message, ...] = ()
    preferences: Mapping[str, Leaning] = field(default_factory=dict)
