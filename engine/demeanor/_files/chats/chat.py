"""What every format is read into."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Said:
    role: str  # "system", "user" or "assistant"
    text: str
    model: str | None
    at: float | None  # seconds since the epoch


@dataclass(frozen=True)
class Chat:
    id: str | None  # the export's own
    title: str
    format: str
    place: str  # the file and the position in it, for people
    messages: list[Said]


@dataclass(frozen=True)
class Skipped:
    place: str
    reason: str
