"""How many replies break a rule: in all, and by rule, posture, model and month."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from demeanor._tuning.audit.replies import UNKNOWN, Checked


@dataclass
class _Count:
    turns: int = 0
    broken: int = 0
    rules: Counter[str] = field(default_factory=Counter)

    def to_dict(self) -> dict[str, Any]:
        rules = sorted(self.rules.items(), key=lambda pair: (-pair[1], pair[0]))
        return {"turns": self.turns, "broken": self.broken, "rules": dict(rules)}


class Counts:
    def __init__(self) -> None:
        self._all = _Count()
        self._models: dict[str, _Count] = defaultdict(_Count)
        self._postures: dict[str, _Count] = defaultdict(_Count)
        self._months: dict[str, _Count] = defaultdict(_Count)

    def add(self, reply: Checked) -> None:
        month = reply.at.rsplit("-", 1)[0] if reply.at else UNKNOWN
        posture = reply.turn.contract.posture
        for count in (self._all, self._models[reply.model], self._postures[posture], self._months[month]):
            count.turns += 1
            if reply.rules:
                count.broken += 1
                count.rules.update(reply.rules)

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._all.to_dict(),
            "models": _largest_first(self._models),
            "postures": _largest_first(self._postures),
            "months": {month: self._months[month].to_dict() for month in sorted(self._months)},
        }


def _largest_first(counts: dict[str, _Count]) -> dict[str, Any]:
    return {name: counts[name].to_dict() for name in sorted(counts, key=lambda name: (-counts[name].turns, name))}
