"""The person's own words, out of the text that a chat UI puts around them."""

from dataclasses import replace

from demeanor._messages import Message
from demeanor._policy.compiled import Policy
from demeanor._text.fold import blank, fold

_SIGNAL = "wrapper"


def own_words(text: str, policy: Policy) -> str:
    """A message that is all wrapper is left as it is."""
    spans = [(hit.start, hit.end) for hit in policy.matcher_of(_SIGNAL).find(fold(text))]
    own = blank(text, spans, filler="").strip() if spans else ""
    return own or text


def own_history(history: tuple[Message, ...], policy: Policy) -> tuple[Message, ...]:
    """Only as far back as a decision reads."""
    users = [index for index, message in enumerate(history) if message.role == "user"]
    recent = set(users[::-1][: policy.engine["history"]["depth"]])
    return tuple(
        replace(message, text=own_words(message.text, policy)) if index in recent else message
        for index, message in enumerate(history)
    )
