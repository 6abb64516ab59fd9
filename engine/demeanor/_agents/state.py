"""An agent around a turn: its state is read before, and its mood and relationship move after."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from demeanor._agents.appraisal import by_rules, faded, moved, with_model
from demeanor._agents.character import Appraisal, Character, Complete, Party, settings_of
from demeanor._agents.opinions import Opinion
from demeanor._agents.persona import persona
from demeanor._agents.store import AgentStore
from demeanor._contract import Origin
from demeanor._decide.situation import Situation
from demeanor._errors import LimitError, StorageError, identifier
from demeanor._policy.compiled import Policy
from demeanor._runtime.preferences import is_retry, this_minute
from demeanor._runtime.revisions import Revisions
from demeanor._store.database import Record
from demeanor._vocabulary import TRAITS


def character_of(row: Record, policy: Policy) -> Character:
    mood = faded(Appraisal(row["mood_valence"], row["mood_arousal"]), time.time() - row["mood_at"], policy)
    traits = {trait: row[trait] for trait in TRAITS}
    return Character(
        row["id"],
        row["name"],
        row["preset"],
        row["background"],
        tuple(row["goals"]),
        traits,
        row["bias_strength"],
        mood,
        row["profile"],
    )


class AgentStates:
    def __init__(self, revisions: Revisions) -> None:
        self.store, self._revisions = AgentStore(revisions.store.db), revisions
        self._last_read: dict[str, Record] = {}  # so that an agent goes on speaking while the database is away

    def character(self, agent: str, policy: Policy) -> Character:
        try:
            self._last_read[agent] = self._revisions.look_up(lambda: self.store.get(agent))
        except StorageError:
            if agent not in self._last_read:
                raise
        return character_of(self._last_read[agent], policy)

    def speaking_in(
        self, situation: Situation, agent: str, user: str | None, source_agent: str | None, policy: Policy
    ) -> Situation:
        """The situation with the agent's traits, mood, relationship and own rows."""
        character = self.character(identifier(agent, "agent"), policy)
        party = Party("user", user) if user else None
        if source_agent is not None:
            party = Party("agent", self.character(identifier(source_agent, "source_agent"), policy).id)
        influences = character.influences(self.valence(agent, party))
        return replace(situation, influences=influences, overrides=policy.scopes_with_overrides(character.scopes))

    def persona_for(self, origin: Origin, policy: Policy) -> str:
        assert origin.agent
        return self.persona(origin.agent, origin.text, Party("user", origin.user) if origin.user else None, policy)

    def react(self, origin: Origin, user: str | None, reply: str, llm: Complete | None, policy: Policy) -> None:
        """Let a person's turn move the agent that answered it."""
        assert origin.agent
        asked = llm if settings_of(policy)["model_appraises_people"] else None
        felt = by_rules(origin.strengths, policy)
        felt = with_model(felt, origin.text, reply, self.character(origin.agent, policy), policy, asked)
        self.absorb(origin.agent, felt, Party("user", user) if user else None, policy, origin.request)

    def is_missing(self, agent: str) -> bool:
        """False while the database is away, since then nobody can tell."""
        try:
            return self._revisions.look_up(lambda: self.store.find(agent)) is None
        except StorageError:
            return False

    def valence(self, agent: str, party: Party | None) -> float:
        row = None
        if party:
            with suppress(StorageError):
                row = self._revisions.look_up(lambda: self.store.relationship(agent, party.type, party.id))
        return float(row["valence"]) if row else 0.0

    def opinions(self, agent: str) -> list[Opinion]:
        rows = self.store.owned("agent_opinion", agent, "topic")
        return [Opinion(row["topic"], row["text"], row["stance"], row["confidence"]) for row in rows]

    def persona(self, agent: str, about: str, party: Party | None, policy: Policy, memory: Sequence[str] = ()) -> str:
        opinions = []
        with suppress(StorageError):
            opinions = self._revisions.look_up(lambda: self.opinions(agent))
        return persona(
            self.character(agent, policy),
            policy,
            opinions,
            about,
            memory,
            party,
            self.valence(agent, party),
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
            mood, step = character_of(row, policy).mood, settings["mood_step"]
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
