"""Envelopes: checked on the way in, and stamped on the way out."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from demeanor._errors import InputError, identifier, shown, suggest
from demeanor._policy.bus import DECISION, EVENTS, INCOMING, LEARNING, OUTGOING
from demeanor._policy.schemas import schema_faults

Json = dict[str, Any]

_MAJOR = "1"
_VERSIONS = {DECISION: "1.1"}
_ADJUSTING = (LEARNING, EVENTS, "user.feedback")


@dataclass(frozen=True)
class Incoming:
    topic: str
    id: str
    payload: Json
    user: str | None
    conversation: str | None
    adjustments: tuple[Json, ...]  # every entry of `trait_adjustments`

    @property
    def scopes(self) -> tuple[str, ...]:
        """Whom it is about, from the narrowest to everybody."""
        named = (("conversation", self.conversation), ("user", self.user))
        return (*(f"{kind}:{name}" for kind, name in named if name), "")


def opened(envelope: object, own_source: str, user: str | None) -> Incoming | None:
    """None for a message that is ours, or of a topic that only we write."""
    envelope = _without_nulls(envelope)
    _validate("envelope", envelope, [])
    assert isinstance(envelope, dict)
    metadata, payload = envelope["metadata"], envelope["payload"]
    topic = metadata["message_type"]
    if topic not in INCOMING and topic not in OUTGOING:
        raise InputError(f"metadata.message_type: {shown(topic)} is unknown; {suggest(topic, INCOMING)}")
    if topic not in INCOMING or metadata["source"] == own_source:
        return None
    if metadata["version"].split(".")[0] != _MAJOR:
        raise InputError(f"metadata.version: {shown(metadata['version'])} is unknown; this Demeanor reads {_MAJOR}.x")
    _validate(topic, payload, ["payload"])
    adjustments = []
    for path, entries in _adjustments(payload, ["payload"]) if topic in _ADJUSTING else ():
        _validate("trait_adjustments", entries, path)
        adjustments += entries
    user = _named(payload, "user_id") or user
    return Incoming(topic, metadata["message_id"], payload, user, _named(payload, "conversation_id"), (*adjustments,))


def sealed(topic: str, payload: Json, source: str) -> Json:
    metadata = {"message_id": new_id(), "timestamp": moment(), "source": source, "message_type": topic}
    return {"metadata": {**metadata, "version": _VERSIONS.get(topic, f"{_MAJOR}.0")}, "payload": payload}


def new_id() -> str:
    return str(uuid.uuid4())


def moment(seconds: float | None = None) -> str:
    at = datetime.now(UTC) if seconds is None else datetime.fromtimestamp(seconds, UTC)
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _validate(name: str, value: object, place: Sequence[str]) -> None:
    for path, found, message, suggestion in schema_faults(f"bus/{name}", value):
        if message == "is missing":
            raise InputError(f"{'.'.join([*place, *path, str(found)])} is missing")
        raise InputError(f"{'.'.join([*place, *path]) or 'the envelope'}: {shown(found)} {message}; {suggestion}")


def _without_nulls(value: object) -> object:
    """Writers differ on whether an absent field is left out or null."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value


def _named(payload: Json, field: str) -> str | None:
    for place, owner in (("payload", payload), ("payload.context", payload.get("context"))):
        if isinstance(owner, dict) and owner.get(field, "") != "":
            return identifier(owner[field], f"{place}.{field}")
    return None


def _adjustments(node: object, path: list[str]) -> Iterator[tuple[list[str], Any]]:
    """The formats do not say under which module's key they stand."""
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        if key == "trait_adjustments":
            yield [*path, key], child
        else:
            yield from _adjustments(child, [*path, str(key)])
