"""Messages that are a turn: a contract is decided, and the rest of the system is told how the agent will speak."""

import logging
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any

from demeanor._bus import holds, publish
from demeanor._bus.derive import derived, numbers
from demeanor._bus.effects import Effects, labelled
from demeanor._bus.envelope import Incoming, Json, new_id
from demeanor._bus.persona import Outgoing, Persona, put_decision
from demeanor._errors import InputError, StorageError
from demeanor._messages import as_messages, host_texts, listed, spoken
from demeanor._policy.bus import CONTEXT, CRISIS, EVENTS, EXPRESSION, INITIATIVE, NUDGES, REQUEST, RESPONSE
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._signals.families import Revision
from demeanor._turn.record import Delivery
from demeanor._turn.request import Request
from demeanor._turn.turn import Turn
from demeanor._vocabulary import bounded

_CONVERSATIONS_KEPT = 10_000

log = logging.getLogger("demeanor")


@dataclass(frozen=True)
class Decided:
    turn: Turn
    facts: Facts
    spoke: bool  # the user has just said something


class BusTurns:
    def __init__(self, persona: Persona, profile: str | None) -> None:
        self._persona, self._profile = persona, profile
        self._postures: OrderedDict[str, str] = OrderedDict()  # not stored, since a posture tells of the user's state

    def decide(self, message: Incoming, effects: Effects, revision: Revision) -> Decided | None:
        """It writes nothing. None if the message is no turn."""
        said = _said(message)
        if said is None:
            return None
        (text, history, spoke), persona, policy = said, self._persona, revision.policy
        try:
            facts, (signals, nudges) = persona.facts(policy, message.user), holds.held(persona, message, policy)
        except StorageError as error:
            log.warning("going on without crisis clamps, nudges and facets: %s", error)
            facts, signals, nudges = Facts(), {}, {}
        for name, strength in effects.peaks("signal").items():
            signals[name] = max(strength, signals.get(name, 0.0))
        for shifts in (effects.sums("tone"), numbers(NUDGES, facts, policy)):
            for name, shift in shifts.items():
                nudges[name] = nudges.get(name, 0.0) + shift
        most = policy.engine["bus"]["largest_nudge"]
        nudges = {name: round(bounded(shift, -most, most), 3) for name, shift in sorted(nudges.items()) if shift}
        request = Request.of(
            text, history, user=message.user, agent=persona.agent, profile=self._profile, outside=signals, nudges=nudges
        )
        turn = persona.services.turns.begin(request, revision)
        put_decision(facts, turn.decision, policy)
        for name, shift in nudges.items():
            facts.put(f"nudge.{name}", shift)
        return Decided(turn, facts, spoke)

    def answer(self, message: Incoming, decided: Decided, policy: Policy) -> list[Outgoing]:
        if message.topic not in (REQUEST, INITIATIVE):
            return []
        known = {
            "request_id": message.payload["request_id" if message.topic == REQUEST else "initiative_id"],
            "source_module": policy.engine["bus"]["source"],
            "conditioning_parameters.ethical_boundaries": publish.of_kind("boundary", decided.facts, policy),
            **_about(message),
            "contract": decided.turn.contract.to_dict(),
        }
        return [(RESPONSE, derived(RESPONSE, decided.facts, policy, known))]

    def commit(self, message: Incoming, decided: Decided, policy: Policy) -> list[Outgoing]:
        """Store what the turn leaves behind. The caller holds the agent's lock."""
        if message.topic != CONTEXT:
            reply = _text(message.payload, "aico_response") if message.topic == EVENTS else None
            if reply:
                decided.turn.check(reply)
            decided.turn.write(Delivery(mode="observe" if reply else "enforce"))
        if not decided.spoke:
            return []
        decided.turn.learn()
        return [] if message.topic == EVENTS else self._crisis(message, decided, policy)

    def express(self, message: Incoming, decided: Decided, policy: Policy) -> list[Outgoing]:
        contract, facts = decided.turn.contract, decided.facts
        if message.topic == EVENTS:  # the turn is over, so there is nothing left to express
            return []
        about = {**_about(message), "contract_id": contract.id, "posture": contract.posture}
        out = publish.expressions(facts, policy, {**about, "reasons": list(contract.reasons)})
        if self._changed(message.scopes[0], contract.posture, policy):
            out.append((EXPRESSION, derived(EXPRESSION, facts, policy, {"coordination_id": new_id(), **about})))
            out += publish.memory(facts, policy, "user_interaction", {})
        requests = contract.context.get("standing_requests")
        learns = policy.engine["preferences"]["learn"] and not contract.context.get("machine_written")
        if requests and learns and message.user and decided.spoke:
            data = {"cause": message.topic, "user_id": message.user, "standing_requests": requests}
            out.append(publish.learned("user_adaptation", data, {}, facts, policy))
        return out

    def _crisis(self, message: Incoming, decided: Decided, policy: Policy) -> list[Outgoing]:
        """Only a crisis that this turn itself shows: one that is held or reported would renew itself for ever."""
        contract = decided.turn.contract
        kinds = [row["high_stakes"] or "" for row in policy.rows["clamp"] if f"clamp.{row['key']}" in contract.reasons]
        signals = Effects(each for kind in kinds for each in labelled(policy, "high_stakes", kind)).peaks("signal")
        signals = {name: strength for name, strength in signals.items() if f"signal.{name}" in contract.reasons}
        if not signals:
            return []
        minutes = policy.engine["bus"]["crisis_minutes"]
        if message.scopes[0]:
            holds.clamp(self._persona, message, signals, minutes, policy)
        known = {
            "crisis_id": new_id(),
            "confidence": round(max(decided.turn.decision.trace.strengths[name] for name in signals), 3),
            "detected_by.module": policy.engine["bus"]["source"],
            "detected_by.detection_signals": list(signals),
            "context": {**_about(message), **({"user_id": message.user} if message.user else {})},
            "timeout.monitoring_duration_minutes": minutes,
            "timeout.response_deadline_ms": policy.engine["bus"]["crisis_deadline_ms"],
        }
        return [(CRISIS, derived(CRISIS, decided.facts, policy, known))]

    def _changed(self, scope: str, posture: str, policy: Policy) -> bool:
        last: str = self._postures.pop(scope, policy.voting["default"])
        self._postures[scope] = posture
        if len(self._postures) > _CONVERSATIONS_KEPT:
            self._postures.popitem(last=False)
        return posture != last


def _about(message: Incoming) -> Json:
    return {"conversation_id": message.conversation} if message.conversation else {}


def _text(payload: Json, side: str) -> str | None:
    text: str | None = payload.get("message_pair", {}).get(side, {}).get("text")
    return text


def _said(message: Incoming) -> tuple[str, list[Any], bool] | None:
    """The turn's text, its history, and whether the user spoke last."""
    payload = message.payload
    if message.topic == REQUEST:
        said = payload["user_message"]
        return said if isinstance(said, str) else said["text"], [], True
    if message.topic == INITIATIVE:
        return "", [], False
    if message.topic == EVENTS:
        text = _text(payload, "user_message")
        return (text, [], True) if text else None
    if message.topic != CONTEXT:
        return None
    try:
        recent = listed(payload["current_context"].get("recent_messages"), "recent_messages")
        lines = spoken(recent, "recent_messages")
    except InputError as error:
        raise InputError(f"payload.current_context.{error}") from error
    last = max((index for index, line in enumerate(lines) if line.role == "user"), default=None)
    history = as_messages(host_texts(recent), lines[:last])
    return "" if last is None else lines[last].text, history, last == len(lines) - 1
