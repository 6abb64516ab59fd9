"""Whether a sentence that was taught now reads as taught, and what stands in the way if it does not."""

from dataclasses import dataclass

from demeanor._services import Services
from demeanor._signals.families import Revision
from demeanor._text.fold import fold
from demeanor._turn.lines import decide_line


@dataclass(frozen=True)
class Effect:
    posture: str
    strength: float
    adjusted_by: list[str]


@dataclass(frozen=True)
class Lesson:
    signal: str
    sentence: str
    counter: bool = False
    profile: str | None = None

    def effect(self, services: Services, revision: Revision) -> Effect:
        own = revision.in_profile(self.profile or "")
        policy = own.policy
        family = policy.signals[self.signal]["family"] if self.signal in policy.signals else ""
        as_host = {"text": "hello", "history": [{"role": "system", "content": self.sentence}]}
        line = as_host if family == policy.reading["host"]["family"] else {"text": self.sentence}
        decision = decide_line(services.turns, {**line, "profile": self.profile}, revision)
        strengths = decision.trace.strengths
        if self.signal in policy.idle_signals or family == policy.engine["preferences"]["scope"]["family"]:
            detector = own.families.get(family)  # these only help to read a text, and reach no decision
            vector = own.encode(fold(self.sentence)) if own.encode else None
            strengths = detector.guess(fold(self.sentence), vector, policy.reading).scores if detector else {}
        adjusted_by = [key for key, adjusted, *_ in decision.trace.adjusted if adjusted == self.signal]
        return Effect(decision.contract.posture, round(strengths.get(self.signal, 0.0), 2), adjusted_by)

    def obstacle(self, revision: Revision, effect: Effect) -> str | None:
        """None if the sentence reads as taught."""
        policy = revision.in_profile(self.profile or "").policy
        signal = policy.signals[self.signal]
        if (effect.strength >= signal["threshold"]) != self.counter:
            return None
        if effect.adjusted_by:
            return f"signal_adjustment[{effect.adjusted_by[0]}] stands in the way"
        if not policy.enabled:
            return "brain_config[conversation_engine_enabled] is false"
        family = {key for key, each in policy.signals.items() if each["family"] == signal["family"]}
        if len(family & {row["signal"] for row in policy.rows["signal_example"]}) < 2:
            return f"signal_family[{signal['family']}] has examples of fewer than two signals"
        held = "; a profile cannot change how danger or grief is read" if self.profile and self.counter else ""
        return f"{self.signal} is at {effect.strength}, and its threshold is {signal['threshold']}{held}"
