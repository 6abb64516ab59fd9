"""Asking a model for a judgement, and reading what it gives."""

import json
import logging
import re
from typing import Any

from demeanor._agents.character import Complete, settings_of
from demeanor._errors import UpstreamError
from demeanor._policy.compiled import Policy
from demeanor._text.markdown import Kind, scan

_OPENING = re.compile(r"[{\[]")
_MOST_TRIES = 200

log = logging.getLogger("demeanor")


def consult(complete: Complete | None, policy: Policy, template: str, **variables: Any) -> str:
    """The model's answer, or nothing if there is no model or it fails: every caller has rules to fall back on."""
    if complete is None:
        return ""
    try:
        return without_reasoning(
            complete(policy.render(template, **variables), settings_of(policy)["temperature"]), policy
        )
    except UpstreamError as error:
        log.warning("going on without the model: %s", error)
        return ""


def without_reasoning(text: str, policy: Policy) -> str:
    pieces = scan(text, policy.splitter, policy.engine["check"]["reasoning_tags"])
    return "".join(piece.text for piece in pieces if piece.kind is not Kind.REASONING).strip()


def signed(value: object) -> float | None:
    """A number from -1 to 1, if that is what the model gave."""
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) and -1 <= value <= 1 else None


def json_object(text: str) -> dict[str, Any] | None:
    """The first object that is not inside another value, whatever fences and prose surround it."""
    position = 0
    for _ in range(_MOST_TRIES):
        if not (opening := _OPENING.search(text, position)):
            break
        try:
            value, position = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            position = opening.end()
            continue
        if isinstance(value, dict):
            return value
    return None
