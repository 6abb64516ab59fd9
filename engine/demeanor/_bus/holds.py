"""What lasts for a while and then expires: crisis clamps, and nudges of tone."""

import time
from collections import defaultdict
from collections.abc import Mapping

from demeanor._bus.effects import Effects
from demeanor._bus.envelope import Incoming, Json
from demeanor._bus.persona import Persona
from demeanor._errors import InputError
from demeanor._policy.bus import CRISIS
from demeanor._policy.compiled import Policy


def clamp(persona: Persona, message: Incoming, signals: Mapping[str, float], minutes: float, policy: Policy) -> None:
    """A later report can strengthen or lengthen a clamp, but never weaken or shorten it."""
    scope, now = message.scopes[0], time.time()
    expires = now + 60 * min(minutes, policy.engine["bus"]["longest_crisis_minutes"])
    old = {row["effect"]: row for row in persona.store.held((scope,), now) if row["topic"] == CRISIS}
    for signal, strength in signals.items():
        row = old.get(effect := f"signal.{signal}", {"amount": 0, "expires": 0, "user_id": None})
        amounts = {effect: max(strength, row["amount"])}
        persona.store.hold(scope, CRISIS, amounts, message.user or row["user_id"], max(expires, row["expires"]))


def report_crisis(persona: Persona, message: Incoming, effects: Effects, policy: Policy) -> None:
    if not message.scopes[0]:
        raise InputError("payload.context.conversation_id is missing, and no user is named")
    minutes = message.payload.get("timeout", {}).get("monitoring_duration_minutes")
    clamp(persona, message, effects.peaks("signal"), minutes or policy.engine["bus"]["crisis_minutes"], policy)


def nudge(persona: Persona, message: Incoming, effects: Effects, policy: Policy) -> None:
    """It replaces the last nudge of its topic, so that nudges do not pile up."""
    scope, expires = message.scopes[0], time.time() + 60 * policy.engine["bus"]["nudge_minutes"]
    persona.store.release(scope, message.topic)
    amounts = {f"tone.{name}": shift for name, shift in effects.sums("tone").items()}
    persona.store.hold(scope, message.topic, amounts, message.user, expires)


def held(persona: Persona, message: Incoming, policy: Policy) -> tuple[dict[str, float], dict[str, float]]:
    """The signals and the nudges that hold for a turn."""
    signals: dict[str, float] = defaultdict(float)
    nudges: dict[str, float] = defaultdict(float)
    for row in persona.store.held(message.scopes, time.time()):
        space, _, name = row["effect"].partition(".")
        if space == "tone":
            nudges[name] += row["amount"]
        elif name in policy.signals:
            signals[name] = max(signals[name], row["amount"])
    return signals, nudges


def ended_crises(persona: Persona) -> list[Json]:
    """Drop what has expired. Returns whom each crisis was about, if its last clamp has just ended."""
    now, store = time.time(), persona.store
    if not store.has_expired(now):
        return []
    with persona.services.states.store.lock(persona.agent):
        ended = {row["scope"]: row["user_id"] for row in store.expire(now) if row["topic"] == CRISIS}
        return [
            _context(scope, user)
            for scope, user in ended.items()
            if not any(row["topic"] == CRISIS for row in store.held((scope,), now))
        ]


def _context(scope: str, user: str | None) -> Json:
    kind, _, name = scope.partition(":")
    return {**({"user_id": user} if user else {}), f"{kind}_id": name}
