"""An agent's facets (HEXACO, adaptations, values, boundaries, interests, goals), and their drift and its traits'."""

from collections.abc import Mapping
from dataclasses import dataclass

from demeanor._agents.store import AgentStore
from demeanor._errors import InputError, fraction, shown, suggest
from demeanor._policy.compiled import Policy
from demeanor._store.database import Record
from demeanor._vocabulary import TRAITS, bounded


@dataclass(frozen=True)
class Level:
    value: float
    origin: float  # where it was last set

    @property
    def drift(self) -> float:
        return round(self.value - self.origin, 4)


class TraitLevels:
    def __init__(self, store: AgentStore) -> None:
        self._store = store

    def levels(self, agent: str, policy: Policy) -> dict[str, Level]:
        """The five traits and every facet."""
        row = self._store.get(agent)
        stored = {
            each["name"]: Level(each["value"], each["origin"])
            for each in self._store.owned("agent_facet", agent, "name")
        }
        levels = {}
        for name in TRAITS:
            # A trait that is not where it drifted to has been set since.
            untouched = name in stored and stored[name].value == row[name]
            levels[name] = stored[name] if untouched else Level(row[name], row[name])
        for facet in policy.rows["facet"]:
            levels[facet["key"]] = stored.get(facet["key"]) or Level(facet["value"], facet["value"])
        return levels

    def history(self, agent: str, most: int) -> list[Record]:
        """The latest steps of drift, newest first."""
        sql = "SELECT at, name, change, value, cause FROM agent_drift WHERE agent = ? ORDER BY number DESC LIMIT ?"
        return self._store.db.query(sql, agent, most)

    def set(self, agent: str, values: Mapping[str, object], policy: Policy) -> None:
        known = policy.keyed("facet")
        with self._store.lock(agent):
            self._store.get(agent)
            for name, given in values.items():
                if name not in known:
                    raise InputError(f"facet {shown(name)} is unknown; {suggest(name, known)}")
                value = fraction(given, name)
                self._put(agent, name, Level(value, value))

    def drift(self, agent: str, steps: Mapping[str, float], cause: str, policy: Policy) -> dict[str, float]:
        """Returns the changes that policy let through."""
        settings, facets = policy.engine["drift"], policy.keyed("facet")
        if not steps or not settings["enabled"]:
            return {}
        changes = {}
        with self._store.lock(agent):
            for name, old in self.levels(agent, policy).items():
                if name not in steps or (name in facets and not facets[name]["drifts"]):
                    continue
                # If the bound was narrowed, a level that is beyond it stays there rather than jumps.
                low = max(0.0, min(old.value, old.origin - settings["bound"]))
                high = min(1.0, max(old.value, old.origin + settings["bound"]))
                step = bounded(steps[name], -settings["largest_step"], settings["largest_step"])
                value = round(bounded(old.value + step, low, high), 4)
                if change := round(value - old.value, 4):
                    changes[name] = change
                    self._put(agent, name, Level(value, old.origin))
                    self._store.append("agent_drift", agent, name=name, change=change, value=value, cause=cause)
                    if name in TRAITS:
                        self._store.put({**self._store.get(agent), name: value})
            self._store.db.execute(
                "DELETE FROM agent_drift WHERE agent = ?"
                " AND number <= (SELECT max(number) FROM agent_drift WHERE agent = ?) - ?",
                agent, agent, settings["events_kept"],
            )  # fmt: skip
        return changes

    def _put(self, agent: str, name: str, level: Level) -> None:
        self._store.db.upsert("agent_facet", ["agent", "name"], [{"agent": agent, "name": name, **vars(level)}])
