"""Render the template of a policy row. One that fails costs only its own words, and is logged and noted."""

import logging
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from demeanor._errors import DemeanorError
from demeanor._policy.defaults import default_prompts
from demeanor._policy.sandbox import LimitError, render

FAILED = "template.failed."
MESSAGE = "\0"  # stands for the user's message in `attach`, so that no template can alter it
_MOST_COPIES = 3

log = logging.getLogger("demeanor")

_noted: ContextVar[dict[str, tuple[str, str]]] = ContextVar("failed templates")


class Failures:
    """`with Failures() as failed:` gathers a reason, with its table and key, for each template that fails inside."""

    def __enter__(self) -> dict[str, tuple[str, str]]:
        failed: dict[str, tuple[str, str]] = {}
        self._token = _noted.set(failed)
        return failed

    def __exit__(self, *_: object) -> None:
        _noted.reset(self._token)


def render_row(table: str, key: str, source: str, variables: Mapping[str, Any]) -> str | None:
    """None if it fails."""
    try:
        return render(source, variables)
    except DemeanorError as error:
        cause = error.__cause__  # any other message may quote the conversation
        _note(table, key, str(cause) if isinstance(cause, LimitError) else type(cause).__name__)
        return None


def render_prompt(key: str, source: str, variables: Mapping[str, Any]) -> str:
    """The packaged template stands in for one that fails. If the variables are too much for that too, it is empty."""
    text = render_row("prompt_template", key, source, variables)
    if text is not None:
        if not (loss := loss_in(text, key, variables)):
            return text
        _note("prompt_template", key, loss)
    return render_row("prompt_template", key, default_prompts()[key], variables) or ""


def loss_in(text: str, key: str, variables: Mapping[str, Any]) -> str | None:
    """How a rendered prompt fails to carry what it is there to carry."""
    if key == "attach" and (copies := text.count(MESSAGE)) != 1:
        if copies > _MOST_COPIES:
            return f"it repeats the user's message over {_MOST_COPIES} times"
        return None if copies else "it loses the user's message"
    if key == "rewrite" and variables["reply"].strip() not in text:
        return None if htmlsafe_json_dumps(variables["reply"]) in text else "it loses the reply"
    return None


def _note(table: str, key: str, why: str) -> None:
    log.warning("the template of %s[%s] failed (%s); `demeanor policy lint` may say more", table, key, why)
    _noted.get({})[f"{FAILED}{table}.{key}"] = table, key
