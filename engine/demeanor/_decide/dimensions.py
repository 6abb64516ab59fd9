"""The 17 dimensions on their way from a posture's targets to the clamps, with every step traced."""

from collections.abc import Iterable

from demeanor._decide.trace import RowRef, Step, Trace
from demeanor._policy.compiled import Policy
from demeanor._policy.rows import Row
from demeanor._vocabulary import DIMENSIONS, bounded


class Dimensions:
    def __init__(self, policy: Policy, posture: str, trace: Trace) -> None:
        self._policy, self._trace = policy, trace
        self._values: dict[str, float] = {}
        for row in policy.where("posture_target", "posture", posture):
            self._set(row["dimension"], row["value"], "posture", ("posture_target", posture, row["dimension"]))

    def final(self) -> dict[str, float]:
        return {name: round(self._values[name], 3) for name in DIMENSIONS}

    def pull(self, dimension: str, toward: float, share: float, stage: str, row: RowRef) -> None:
        """A preference that is no dimension, such as emoji, acts through conditions alone."""
        if dimension in self._values:
            self._set(dimension, self._values[dimension] * (1 - share) + toward * share, stage, row)

    def shift(self, dimension: str, delta: float, stage: str, row: RowRef) -> None:
        self._set(dimension, bounded(self._values[dimension] + delta), stage, row)

    def blend(self, posture: str, share: float) -> None:
        for row in self._policy.where("posture_target", "posture", posture):
            self.pull(row["dimension"], row["value"], share, "unsure", ("posture_target", posture, row["dimension"]))

    def apply_signal(self, signal: str, strength: float) -> None:
        for row in self._policy.where("signal_effect", "signal", signal):
            self.shift(row["dimension"], row["delta"] * strength, "signal", ("signal_effect", signal, row["dimension"]))

    def apply_influence(self, influence: str, level: float) -> None:
        for row in self._policy.where("influence_effect", "influence", influence):
            self.shift(
                row["dimension"], row["delta"] * level, "agent", ("influence_effect", influence, row["dimension"])
            )

    def cap(self, dimension: str, ceiling: float, stage: str, row: RowRef) -> None:
        self._set(dimension, min(self._values[dimension], ceiling), stage, row)

    def clamp(self, clamps: Iterable[Row]) -> None:
        """All floors, then all ceilings: the result does not depend on the order of the rows."""
        bounds = [row for clamp in clamps for row in self._policy.where("clamp_bound", "clamp", clamp["key"])]
        for limit, choose in (("floor", max), ("ceiling", min)):
            for row in bounds:
                value = choose(self._values[row["dimension"]], row[limit])
                self._set(row["dimension"], value, "clamp", ("clamp_bound", row["clamp"], row["dimension"]))

    def _set(self, dimension: str, value: float, stage: str, row: RowRef) -> None:
        if value != self._values.get(dimension):
            self._values[dimension] = value
            self._trace.steps.append(Step(dimension, value, stage, row))
