"""Demeanor picks the tone for each turn of a conversation, and holds a model's reply to it.

The names here are the whole public surface. They load on first use, so that the command line starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from demeanor._agents.consult import Agent
    from demeanor._agents.sketches import extract_personas
    from demeanor._brain.brain import Brain
    from demeanor._brain.reply import Reply
    from demeanor._brain.stream import Stream
    from demeanor._check.results import CheckResult, RepairResult, Violation
    from demeanor._contract import Contract
    from demeanor._engine import Engine
    from demeanor._errors import (
        ConflictError,
        DemeanorError,
        InputError,
        LimitError,
        NotFoundError,
        PersonaExtractionError,
        PolicyError,
        Problem,
        StorageError,
        UpstreamError,
    )

__all__ = [
    "Agent",
    "Brain",
    "CheckResult",
    "ConflictError",
    "Contract",
    "DemeanorError",
    "Engine",
    "InputError",
    "LimitError",
    "NotFoundError",
    "PersonaExtractionError",
    "PolicyError",
    "Problem",
    "RepairResult",
    "Reply",
    "StorageError",
    "Stream",
    "UpstreamError",
    "Violation",
    "extract_personas",
]

_HOMES = ("_errors", "_contract", "_check.results", "_engine", "_brain.brain", "_agents.consult", "_agents.sketches")


def __getattr__(name: str) -> Any:
    if name in __all__:
        modules = (import_module(f"demeanor.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module 'demeanor' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
