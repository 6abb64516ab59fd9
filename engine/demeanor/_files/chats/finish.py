"""From a format's draft to a chat, so that the same conversation comes out the same from every format."""

import re
from dataclasses import replace

from demeanor._errors import InputError
from demeanor._files.chats.chat import Chat, Draft, Said
from demeanor._files.chats.reasoning import without_reasoning
from demeanor._files.chats.times import seconds
from demeanor._messages import LONGEST_TEXT, MOST_MESSAGES, composed

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def finished(draft: Draft, format_name: str, place: str) -> Chat:
    refuse_too_many(len(draft.entries))
    model, at = _label(draft.model), seconds(draft.at)
    groups: list[list[Said]] = []
    speaker = None
    for entry in draft.entries:
        text = _clean(entry.text)
        text = (without_reasoning(text) if entry.role == "assistant" else text).strip()
        if not text and entry.role != "user":  # a picture sent without words is still a turn
            continue
        said = Said(entry.role, text, _label(entry.model), seconds(entry.at))
        if groups and groups[-1][0].role == entry.role == "assistant" and entry.speaker == speaker:
            groups[-1].append(said)
        else:
            groups.append([said])
        speaker = entry.speaker
    messages = [replace(said, model=said.model or model, at=said.at or at) for said in map(_joined, groups)]
    return Chat(_label(draft.id), _label(draft.title) or "", format_name, _clean(place), messages)


def refuse_too_many(messages: int) -> None:
    if messages > MOST_MESSAGES:
        raise InputError(f"it is over the limit of {MOST_MESSAGES:,} messages")


def _joined(pieces: list[Said]) -> Said:
    text = "\n\n".join(piece.text for piece in pieces)
    if len(text) > LONGEST_TEXT:
        raise InputError(f"a message is over the limit of {LONGEST_TEXT:,} characters")
    model = next((piece.model for piece in reversed(pieces) if piece.model), None)
    return Said(pieces[0].role, text, model, next((piece.at for piece in pieces if piece.at), None))


def _label(value: object) -> str | None:
    return _clean(str(value)).strip() or None if type(value) in (str, int) else None


def _clean(text: str) -> str:
    """Text that can be encoded and stored."""
    text = text.replace("\0", "").replace("\r\n", "\n")
    return text if text.isascii() else composed(_LONE_SURROGATE.sub("\ufffd", text))
