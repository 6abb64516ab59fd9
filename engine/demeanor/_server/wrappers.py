"""The user's own words, out of the text that a chat UI puts around them."""

from functools import lru_cache
from typing import Any

from demeanor._brain.directive import last_user_index
from demeanor._messages import is_spoken, text_of
from demeanor._policy.compiled import Policy
from demeanor._text.fold import blank, fold
from demeanor._text.matcher import Expression, Matcher

_SIGNAL = "wrapper"


def unwrapped(messages: list[Any], policy: Policy) -> tuple[str, list[Any]] | None:
    """The last user message less its wrapper, and the history before it. None if it has no wrapper."""
    index = last_user_index(messages) or 0
    text = text_of(messages[index].get("content"))
    spans = [(hit.start, hit.end) for hit in _matcher(policy).find(fold(text))]
    own = blank(text, spans, filler="").strip() if spans else ""
    return (own, list(filter(is_spoken, messages[:index]))) if own else None


@lru_cache(maxsize=1)
def _matcher(policy: Policy) -> Matcher:
    rows = policy.where("signal_pattern", "signal", _SIGNAL)
    return Matcher([Expression(_SIGNAL, row["pattern"], False, False, "signal_pattern", row) for row in rows])
