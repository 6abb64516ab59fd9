"""What the fields of an incoming message ask for, by the rows of `bus_field` and `bus_label`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

from demeanor._bus.envelope import Incoming, Json
from demeanor._policy.compiled import Policy
from demeanor._vocabulary import bounded


@dataclass(frozen=True)
class Effect:
    """A word is a step. A number is a target, so that repeated reports converge on it."""

    name: str
    weight: float
    target: float | None = None

    def applied(self, level: float) -> float:
        return level + self.weight * (1 if self.target is None else self.target - level)


class Effects:
    def __init__(self, effects: Iterable[Effect]) -> None:
        self._spaces: dict[str, dict[str, list[Effect]]] = defaultdict(lambda: defaultdict(list))
        for effect in effects:
            space, _, member = effect.name.partition(".")
            self._spaces[space][member].append(effect)

    def members(self, space: str) -> list[str]:
        return list(self._spaces[space])

    def moved(self, space: str, member: str, level: float, low: float = 0.0) -> float:
        for effect in self._spaces[space].get(member, ()):
            level = effect.applied(level)
        return round(bounded(level, low, 1), 4)

    def sums(self, space: str) -> dict[str, float]:
        return {member: sum(each.applied(0) for each in effects) for member, effects in self._spaces[space].items()}

    def peaks(self, space: str) -> dict[str, float]:
        peaks = {member: max(each.applied(0) for each in effects) for member, effects in self._spaces[space].items()}
        return {member: peak for member, peak in peaks.items() if peak > 0}


def effects_of(message: Incoming, policy: Policy) -> Effects:
    return Effects(_effects(message, policy))


def _effects(message: Incoming, policy: Policy) -> Iterator[Effect]:
    for row in policy.where("bus_field", "topic", message.topic):
        for value, owner in found(message.payload, row["path"].split("."), {}):
            if isinstance(value, str):
                strength = owner.get(row["strength"])
                yield from labelled(policy, row["vocabulary"], value, bounded(strength) if _is_score(strength) else 1)
            elif row["effect"] and _is_score(value):
                yield Effect(row["effect"], row["share"], bounded((value - row["centre"]) / (1 - row["centre"]), -1, 1))


def labelled(policy: Policy, vocabulary: str, word: str, strength: float = 1.0) -> list[Effect]:
    rows, label = policy.where("bus_label", "vocabulary", vocabulary), as_label(word)
    fitting = [row for row in rows if row["label"] == label] or [row for row in rows if row["label"] == "*"]
    return [Effect(row["effect"], row["weight"] * strength) for row in fitting]


def as_label(word: str) -> str:
    return "_".join(word.lower().replace("-", " ").split())


def found(node: Any, path: Sequence[str], owner: Json) -> Iterator[tuple[Any, Json]]:
    """Each value at the path, with the object that holds it."""
    if isinstance(node, list):
        for item in node:
            yield from found(item, path, owner)
    elif not path:
        yield node, owner
    elif isinstance(node, dict):
        for key in node if path[0] == "*" else node.keys() & {path[0]}:
            yield from found(node[key], path[1:], node)


def _is_score(value: Any) -> TypeGuard[float]:
    return type(value) in (int, float) and -1 <= value <= 1
