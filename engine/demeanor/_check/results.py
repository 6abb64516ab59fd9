"""What checking and repairing return."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any, Literal

Status = Literal["clean", "repaired", "unresolved"]


def status_of(found: Collection[object], remaining: Collection[object]) -> Status:
    if remaining:
        return "unresolved"
    return "repaired" if found else "clean"


@dataclass(frozen=True)
class Violation:
    """A broken rule, and where. Offsets count characters; something that is missing has an empty span."""

    rule: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class CheckResult:
    violations: list[Violation]

    @property
    def passed(self) -> bool:
        return not self.violations

    def to_dict(self) -> dict[str, Any]:
        return {"passed": self.passed, "violations": [asdict(violation) for violation in self.violations]}


@dataclass(frozen=True)
class RepairResult(CheckResult):
    """`violations` are those of the reply as it came, and `remaining` those of `reply`."""

    reply: str
    status: Status
    remaining: list[Violation]
    rewrite_request: list[dict[str, str]] | None = None  # chat messages that ask a model to mend the rest
    attempts: int = 0  # rewrites that were tried

    def to_dict(self) -> dict[str, Any]:
        return {
            **super().to_dict(),
            "reply": self.reply,
            "status": self.status,
            "remaining": [asdict(violation) for violation in self.remaining],
            "rewrite_request": self.rewrite_request,
        }
