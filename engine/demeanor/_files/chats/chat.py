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


@dataclass(frozen=True)
class Entry:
    """A message as its format holds it, before its values are checked."""

    role: str
    text: str
    model: object = None
    at: object = None
    speaker: object = None  # tells apart the characters of a group chat


@dataclass(frozen=True)
class Draft:
    """A conversation as its format holds it. Its model and time stand in for those that a message lacks."""

    entries: list[Entry]
    id: object = None
    title: object = None
    model: object = None
    at: object = None
