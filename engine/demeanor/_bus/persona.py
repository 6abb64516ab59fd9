"""The agent whose personality is on the bus, and its state as the facts that outgoing messages are made from."""

from dataclasses import dataclass

from demeanor._agents.character import Party
from demeanor._agents.levels import TraitLevels
from demeanor._bus.envelope import Json
from demeanor._decide.decide import Decision
from demeanor._decide.dimensions import Dimensions
from demeanor._decide.trace import Trace
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._services import Services
from demeanor._store.bus import BusStore
from demeanor._vocabulary import TRAITS

Outgoing = tuple[str, Json]  # a topic and a payload


@dataclass(frozen=True)
class Persona:
    services: Services
    agent: str
    facets: TraitLevels
    store: BusStore

    def facts(self, policy: Policy, user: str | None = None) -> Facts:
        """The agent's traits, facets and mood, and how it stands with the user."""
        states, facts = self.services.states, Facts()
        character, levels = states.character(self.agent, policy), self.facets.levels(self.agent, policy)
        valence = states.valence(self.agent, Party("user", user) if user else None)
        for name, level in levels.items():
            facts.put(f"{'trait' if name in TRAITS else 'facet'}.{name}", level.value)
            facts.put(f"drift.{name}", level.drift)
        drift = sum(abs(level.drift) for level in levels.values())
        facts.put("development.coherence", 1 - drift / len(levels) / (policy.engine["drift"]["bound"] or 1))
        facts.put("mood.valence", character.mood.valence)
        facts.put("mood.arousal", character.mood.arousal)
        facts.put("relationship.trust", (valence + 1) / 2)
        facts.put("relationship.familiarity", self.store.familiarity(user) if user else 0.0)
        return facts

    def at_rest(self, policy: Policy, user: str | None = None) -> Facts:
        """Outside a turn, its dimensions are those of the default posture."""
        facts, character = self.facts(policy, user), self.services.states.character(self.agent, policy)
        own = policy.for_agent(policy.scopes_with_overrides(character.scopes))
        dimensions = Dimensions(own, policy.voting["default"], Trace())
        for influence, amount in character.influences(2 * facts.values["relationship.trust"] - 1).items():
            dimensions.apply_influence(influence, amount)
        for name, value in dimensions.final().items():
            facts.put(f"dimension.{name}", value)
        return facts


def put_decision(facts: Facts, decision: Decision, policy: Policy) -> None:
    contract = decision.contract
    policy.put_signals(facts, "signal", decision.trace.strengths)
    facts.put(f"posture.{contract.posture}", 1)
    facts.put("turn.confidence", contract.confidence)
    for name, value in contract.dimensions.items():
        facts.put(f"dimension.{name}", value)
    for name, setting in contract.rules.items():
        facts.put(f"rule.{name}", setting.get("max", 0), present=True)
    for reason in contract.reasons:
        if reason.startswith("clamp."):
            facts.put(reason, 1)
