"""The one record of how a decision came about, behind `reasons`, `--explain` and the suite's coverage."""

from dataclasses import dataclass, field

from demeanor._decide.danger import Danger

RowRef = tuple[str, ...]  # a table, then the row's key


@dataclass(frozen=True, slots=True)
class Step:
    """A dimension's value after one row acted on it."""

    dimension: str
    value: float
    stage: str
    row: RowRef


@dataclass
class Trace:
    strengths: dict[str, float] = field(default_factory=dict)
    carried: dict[str, float] = field(default_factory=dict)  # the part of a strength that came from earlier turns
    adjusted: list[tuple[str, str, float, float]] = field(default_factory=list)  # row, signal, before, after
    danger: Danger = field(default_factory=Danger)
    votes: list[tuple[str, str, float]] = field(default_factory=list)  # signal, posture, vote
    ranking: list[tuple[str, float]] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)  # the contract_rule row that settled each rule
    yielded: dict[str, list[str]] = field(default_factory=dict)  # stricter rows that held too, and lost to it
    fired: list[RowRef] = field(default_factory=list)  # rows whose condition held
    reasons: dict[str, RowRef | None] = field(default_factory=dict)
