"""What a message leaves behind: mood, goals, feedback, preferences, the relationship, and drift."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

from demeanor._bus import publish
from demeanor._bus.effects import Effects, as_label, found, labelled
from demeanor._bus.envelope import Incoming, Json
from demeanor._bus.persona import Outgoing, Persona
from demeanor._decide.preferences import nudged
from demeanor._decide.situation import Leaning
from demeanor._errors import InputError
from demeanor._policy.bus import LEARNING
from demeanor._policy.compiled import Policy
from demeanor._runtime.preferences import this_minute
from demeanor._vocabulary import MIDPOINT


def learn(persona: Persona, message: Incoming, effects: Effects, policy: Policy) -> list[Outgoing]:
    """The caller holds the agent's lock."""
    _rate(persona, message, effects, policy)
    _feel(persona, effects, policy)
    if goals := effects.peaks("goal"):
        persona.facets.set(persona.agent, goals, policy)
    data: Json = {}
    if message.user and policy.engine["preferences"]["learn"]:
        data = _prefer(persona, message.user, effects, policy) | _relate(persona, message.user, effects)
    # An order to adjust a trait is about the agent alone. All other evidence is some user's.
    steps = _steps(message, effects, policy) if message.user or message.topic == LEARNING else {}
    changes = persona.facets.drift(persona.agent, steps, message.topic, policy)
    if not data and not changes:
        return []
    facts = persona.at_rest(policy, message.user)
    facts.put("learned.change", sum(map(abs, changes.values())))
    facts.put("learned.rating", effects.moved("rating", "valence", 0, -1))
    out = publish.memory(facts, policy, message.topic, changes)
    if message.topic != LEARNING:  # or another module that answers in kind would start a loop
        data = {"cause": message.topic, **({"user_id": message.user, **data} if data else {})}
        out.append(publish.learned("trait_drift" if changes else "user_adaptation", data, changes, facts, policy))
    return out


def _rate(persona: Persona, message: Incoming, effects: Effects, policy: Policy) -> None:
    """Feedback that names a recorded turn counts in the report too."""
    reasons, rating = effects.peaks("feedback"), effects.moved("rating", "valence", 0, -1)
    turn = message.payload.get("contract_id") or message.payload.get("message_id")
    if turn and (reasons or rating):
        reason = max(reasons, key=reasons.__getitem__, default=None)
        with suppress(InputError):  # most ids are the host's own
            persona.services.telemetry.feedback(turn, "down" if reason or rating < 0 else "up", reason, None, policy)


def _feel(persona: Persona, effects: Effects, policy: Policy) -> None:
    if effects.members("mood"):
        states = persona.services.states
        mood = vars(states.character(persona.agent, policy).mood)
        moved = {f"mood_{name}": effects.moved("mood", name, mood[name], -1) for name in ("valence", "arousal")}
        states.store.put({**states.store.get(persona.agent), **moved, "mood_at": this_minute()})


def _prefer(persona: Persona, user: str, effects: Effects, policy: Policy) -> Json:
    preferences, reasons = persona.services.preferences, policy.keyed("feedback_reason")
    steps: dict[str, float] = defaultdict(float)
    for reason, strength in effects.peaks("feedback").items():
        if reasons[reason]["preference"]:
            steps[reasons[reason]["preference"]] += reasons[reason]["step"] * strength
    if steps:
        preferences.nudge(user, steps, policy)
    # What the user asked for, or an admin set, outranks what another module infers.
    stated = {row["preference"] for row in persona.store.stated_preferences(user)}
    inferred = [name for name in effects.members("preference") if name not in stated]

    def moved(name: str, old: Leaning | None) -> Leaning:
        value = old.value if old else MIDPOINT
        new = effects.moved("preference", name, value)
        # Evidence that agrees with a leaning adds confidence even when it no longer moves the value.
        return nudged(old, new - value, policy.engine["preferences"])

    preferences.update(user, {name: partial(moved, name) for name in inferred}, "bus", policy)
    names = sorted({*steps, *inferred})
    leanings = preferences.of(user, policy) if names else {}
    return {"preferences": {name: vars(leanings[name]) for name in names}} if names else {}


def _relate(persona: Persona, user: str, effects: Effects) -> Json:
    agents, moved = persona.services.states.store, {}
    if "familiarity" in effects.members("relationship"):
        moved["familiarity"] = effects.moved("relationship", "familiarity", persona.store.familiarity(user))
        persona.store.put_familiarity(user, moved["familiarity"])
    if "valence" in effects.members("relationship"):
        blank = {"name": "", "context": "", "valence": 0.0, "turns": 0, "last_request": ""}
        key = {"agent": persona.agent, "type": "user", "id": user}
        old = agents.relationship(persona.agent, "user", user) or {**key, **blank, "user_id": user}
        moved["valence"] = effects.moved("relationship", "valence", old["valence"], -1)
        agents.db.upsert(
            "agent_relationship", list(key), [{**old, "valence": moved["valence"], "updated": this_minute()}]
        )
    return {"relationship": moved} if moved else {}


def _steps(message: Incoming, effects: Effects, policy: Policy) -> dict[str, float]:
    usual = policy.engine["drift"]["step"]
    steps = defaultdict(float, effects.sums("drift"))
    sized = [(entry, entry.get("magnitude", usual)) for entry in message.adjustments]
    if message.topic == "memory.consolidation":
        for entry, event in found(message.payload, ("personality_relevant_events", "trait_implications"), {}):
            sized.append((entry, usual * event.get("personality_relevance", 1)))
    for entry, size in sized:
        sign = Effects(labelled(policy, "direction", entry["direction"])).moved("direction", "sign", 0, -1)
        steps[as_label(entry["trait"])] += sign * size
    return steps
