"""Recent tone: the signals of this turn in the light of the turns before it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from demeanor._decide.situation import Situation
from demeanor._decide.story import Story, story_after
from demeanor._decide.wanted import referred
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
    story: Story = Story.NONE


def follow(situation: Situation, policy: Policy, read: Read, host: Mapping[str, float]) -> tuple[Reading, Tone]:
    """Walk the history up to this turn. What the host asks for holds in every turn."""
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
    if 0 < depth < len(exchanges):  # a story outlasts the turns that are read, and mostly opens the conversation
        tone = Tone(story=story_after(Story.NONE, read(exchanges[0][1]).strengths, policy)[0])
    standing: tuple[str, ...] = ()
    idle = policy.idle_signals
    for question, text in [*exchanges[max(0, len(exchanges) - depth) :], (asked if depth else "", situation.text)]:
        reading = read(text)
        question = question[-policy.engine["history"]["question_characters"] :]
        strengths = {**reading.strengths, **host, **referred(reading.strengths, tone.own, question, policy, read)}
        story, inside = story_after(tone.story, strengths, policy)
        shown = {signal: strength for signal, strength in (strengths | inside).items() if signal not in idle}
        tone = replace(_next(tone, shown, question, standing, policy), story=story)
        standing += reading.standing
    return reading, tone


def _next(last: Tone, shown: Mapping[str, float], question: str, standing: tuple[str, ...], policy: Policy) -> Tone:
    settings = policy.engine["history"]
    facts = Facts()
    policy.put_signals(facts, "signal", shown)
    hits = policy.signal_matcher.find(fold(question)) if question else []
    asked = {hit.owner: hit.expression.row["weight"] for hit in hits if not hit.excepted}
    policy.put_signals(facts, "asked", asked)
    adjustments = policy.holding("signal_adjustment", facts)
    own = dict(shown)
    silenced = {row["signal"] for row in adjustments if not row["scale"] and not row["floor"]}
    for row in adjustments:
        if row["signal"] in own:
            own[row["signal"]] *= row["scale"]
    for row in adjustments:
        if row["floor"] and row["signal"] not in silenced:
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
