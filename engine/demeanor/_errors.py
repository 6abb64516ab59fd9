"""Errors that a user can act on. Each message names its cause, and adapters print it without a traceback."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


class DemeanorError(Exception):
    """Base of every error that Demeanor raises on purpose."""


class InputError(DemeanorError, ValueError):
    """An argument, a file or a request is not what it must be."""


class NotFoundError(InputError):
    """The named user, agent, revision or record does not exist."""


class StorageError(DemeanorError):
    """The database cannot be opened, read or written."""


class ConflictError(DemeanorError):
    """Somebody else changed the same thing first."""


class LimitError(DemeanorError):
    """Agents have called each other too often, too deeply, or in a circle."""


class PersonaExtractionError(DemeanorError):
    """The model gave no usable sketches."""


class UpstreamError(DemeanorError):
    """The model server failed. `status` is its HTTP status, if it gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Problem:
    """One fault in the policy rows."""

    table: str
    row: str
    column: str
    value: object
    message: str
    suggestion: str

    def __str__(self) -> str:
        return f"{self.table}[{self.row}].{self.column}: {shown(self.value)} {self.message}; {self.suggestion}"


class PolicyError(DemeanorError):
    """The rows do not compile. `problems` has every fault."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(
            "\n  ".join(["nothing was changed, because the policy would not compile:", *map(str, problems)])
        )
        self.problems = tuple(problems)


def shown(value: object) -> str:
    """A value as a message quotes it: escaped, and short."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def suggest(value: object, known: Iterable[str]) -> str:
    """The nearest known name, or else the choices."""
    from difflib import get_close_matches

    names = sorted(known)
    if near := get_close_matches(str(value).strip().lower(), names, n=1):
        return f"did you mean {near[0]!r}?"
    if not names:
        return "none is defined"
    return "use one of " + ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")


def fraction(value: object, name: str) -> float:
    """`value` as a number from 0 to 1."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {shown(value)}")
    return float(value)


def identifier(value: object, name: str) -> str:
    """`value` as the id of a user, an agent or a record."""
    if not isinstance(value, str) or not value.strip() or len(value) > 256 or not value.isprintable():
        raise InputError(f"{name} must be printable text of 1 to 256 characters, not {shown(value)}")
    return value
