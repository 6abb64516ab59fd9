"""An agent around a turn: its state is read before, and its mood and relationship move after."""

import time
from collections.abc import Sequence

from demeanor._character.appraisal import faded, moved
from demeanor._character.opinions import Opinion
from demeanor._character.persona import persona
from demeanor._character.profile import Appraisal, Party, Profile, settings_of
from demeanor._errors import LimitError, StorageError
from demeanor._policy.compiled import Policy
from demeanor._runtime.live import Live
from demeanor._runtime.preferences import is_retry, this_minute
from demeanor._store.agents import AgentStore
from demeanor._store.database import Record
from demeanor._vocabulary import TRAITS


def profile_of(row: Record, policy: Policy) -> Profile:
    mood = faded(Appraisal(row["mood_valence"], row["mood_arousal"]), time.time() - row["mood_at"], policy)
    traits = {trait: row[trait] for trait in TRAITS}
    return Profile(
        row["id"],
        row["name"],
        row["preset"],
        row["background"],
        tuple(row["goals"]),
        traits,
        row["bias_strength"],
        mood,
    )


class Minds:
    def __init__(self, live: Live) -> None:
        self.store, self._live = AgentStore(live.store.db), live
        self._last_read: dict[str, Record] = {}  # so that an agent goes on speaking while the database is away

    def profile(self, agent: str, policy: Policy) -> Profile:
        try:
            if not (self._live.storage_error and agent in self._last_read):
                self._last_read[agent] = self.store.get(agent)
        except StorageError:
            if agent not in self._last_read:
                raise
        return profile_of(self._last_read[agent], policy)

    def is_missing(self, agent: str) -> bool:
        """False while the database is away, since then nobody can tell."""
        try:
            return not self._live.storage_error and self.store.find(agent) is None
        except StorageError:
            return False

    def valence(self, agent: str, party: Party | None) -> float:
        row = self.store.relationship(agent, party.type, party.id) if party and not self._live.storage_error else None
        return float(row["valence"]) if row else 0.0

    def opinions(self, agent: str) -> list[Opinion]:
        rows = [] if self._live.storage_error else self.store.owned("agent_opinion", agent, "topic")
        return [Opinion(row["topic"], row["text"], row["stance"], row["confidence"]) for row in rows]

    def persona(self, agent: str, about: str, party: Party | None, policy: Policy, memory: Sequence[str] = ()) -> str:
        return persona(
            self.profile(agent, policy), policy, self.opinions(agent), about, memory, party, self.valence(agent, party)
        )

    def admit(self, agent: str, source: str, policy: Policy) -> None:
        most = settings_of(policy)["deep_calls_per_minute"]
        if self.store.count_call(agent, source, int(time.time() // 60)) > most:
            raise LimitError(
                f"{agent!r} has had {most} deep calls from {source or 'the host'!r} this minute; wait, or ask shallow"
            )

    def absorb(self, agent: str, appraisal: Appraisal, party: Party | None, policy: Policy, request: str = "") -> None:
        """`request` is a digest of a person's turn, so that a retry counts once."""
        if appraisal == Appraisal() or not policy.enabled:
            return
        settings, now = settings_of(policy), this_minute()
        with self.store.lock(agent):
            row = self.store.get(agent)
            old = self.store.relationship(agent, party.type, party.id) if party else None
            if is_retry(old, request, policy):
                return
            mood, step = profile_of(row, policy).mood, settings["mood_step"]
            valence, arousal = (
                moved(mood.valence, appraisal.valence, step),
                moved(mood.arousal, appraisal.arousal, step),
            )
            self.store.put({**row, "mood_valence": valence, "mood_arousal": arousal, "mood_at": now})
            has_effect = any(each["delta"] for each in policy.where("influence_effect", "influence", "relationship"))
            if party and has_effect and appraisal.valence * settings["relationship_step"]:
                relationship = {
                    "agent": agent,
                    **vars(party),
                    "context": party.context or (old["context"] if old else ""),
                    "user_id": party.id if party.type == "user" else None,
                    "valence": moved(old["valence"] if old else 0, appraisal.valence, settings["relationship_step"]),
                    "turns": old["turns"] + 1 if old else 1,
                    "updated": now,
                    "last_request": request,
                }
                self.store.db.upsert("agent_relationship", ["agent", "type", "id"], [relationship])
