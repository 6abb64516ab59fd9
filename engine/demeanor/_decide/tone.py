"""Recent tone: the signals of this turn in the light of the turns before it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from demeanor._decide.situation import Situation
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._policy.rows import Row
from demeanor._signals.reader import Reading
from demeanor._text.fold import fold

Read = Callable[[str], Reading]


@dataclass(frozen=True)
class Tone:
    own: dict[str, float] = field(default_factory=dict)  # the turn's signals, after adjustments
    strengths: dict[str, float] = field(default_factory=dict)  # with what it inherited
    recent: dict[str, float] = field(default_factory=dict)  # earlier turns' signals, faded, inherited or not
    standing: tuple[str, ...] = ()  # lasting requests made in earlier turns, oldest first
    adjustments: tuple[Row, ...] = ()
    asked: tuple[str, ...] = ()  # the signals of the assistant's last message


def follow(situation: Situation, policy: Policy, read: Read) -> tuple[Reading, Tone]:
    """Walk the history up to this turn."""
    exchanges: list[tuple[str, str]] = []
    asked = ""
    for message in situation.history:
        if message.role == "user":
            exchanges.append((asked, message.text))
            asked = ""
        elif message.text:
            asked = message.text
    depth = policy.engine["history"]["depth"]
    tone = Tone()
    standing: tuple[str, ...] = ()
    for question, text in [*exchanges[max(0, len(exchanges) - depth) :], (asked if depth else "", situation.text)]:
        reading = read(text)
        tone = _next(tone, reading, question, standing, policy)
        standing += reading.standing
    return reading, tone


def _next(last: Tone, reading: Reading, question: str, standing: tuple[str, ...], policy: Policy) -> Tone:
    settings = policy.engine["history"]
    facts = Facts()
    policy.put_signals(facts, "signal", reading.strengths)
    hits = policy.signal_matcher.find(fold(question[-settings["question_characters"] :])) if question else []
    asked = {hit.owner: hit.expression.row["weight"] for hit in hits if not hit.excepted}
    policy.put_signals(facts, "asked", asked)
    adjustments = policy.holding("signal_adjustment", facts)
    own = dict(reading.strengths)
    for row in adjustments:
        if row["signal"] in own:
            own[row["signal"]] *= row["scale"]
    for row in adjustments:
        if row["floor"]:
            own[row["signal"]] = max(own.get(row["signal"], 0.0), row["floor"])
    if not last.own:
        return Tone(own, own, _faded(last, settings["fade"]), standing, tuple(adjustments), tuple(asked))

    # A turn takes on the last one's tone as far as its signals say, or as far as it says nothing clear itself.
    clearest = max(
        (strength for signal, strength in own.items() if policy.where("posture_vote", "signal", signal)), default=0
    )
    inherits = sum(strength * policy.signals[signal]["inherits"] for signal, strength in own.items())
    inherits = min(1.0, inherits + (1 - clearest) * settings["unclear_inherits"])
    strengths = dict(own)
    for signal, strength in last.strengths.items():
        if carried := strength * inherits * policy.signals[signal]["carry"]:
            strengths[signal] = min(1.0, own.get(signal, 0.0) + carried)
    return Tone(own, strengths, _faded(last, settings["fade"]), standing, tuple(adjustments), tuple(asked))


def _faded(last: Tone, fade: float) -> dict[str, float]:
    signals = sorted(last.own.keys() | last.recent.keys())
    return {signal: max(last.own.get(signal, 0.0), last.recent.get(signal, 0.0)) * fade for signal in signals}
