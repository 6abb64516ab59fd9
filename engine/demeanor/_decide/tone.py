"""Recent tone: the signals of this turn in the light of the turns before it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from demeanor._decide.danger import Danger, danger_after, read_together, without_doubts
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
    danger: Danger = field(default_factory=Danger)
    ongoing: tuple[str, ...] = ()  # earlier turns' requests about formatting, oldest first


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
    ongoing: tuple[str, ...] = ()
    idle, before = policy.idle_signals, ""
    for question, text in [*exchanges[max(0, len(exchanges) - depth) :], (asked if depth else "", situation.text)]:
        reading = read(text)
        question = question[-policy.engine["history"]["question_characters"] :]
        strengths = {**reading.strengths, **host, **referred(reading.strengths, tone.own, question, policy, read)}
        strengths |= read_together(tone.danger, strengths, partial(_joined, read, before, text), policy)
        story, inside = story_after(tone.story, strengths, policy)
        shown = {signal: strength for signal, strength in (strengths | inside).items() if signal not in idle}
        own, adjustments, cues = _adjusted(shown, reading, question, policy)
        danger = danger_after(tone.danger, own, policy)
        own = without_doubts(own, danger, policy)
        strengths = _inherited(own, tone, policy)
        recent = _faded(tone, policy.engine["history"]["fade"])
        tone = Tone(own, strengths | danger.alarms, recent, standing, adjustments, cues, story, danger, ongoing)
        standing, ongoing, before = standing + reading.standing, ongoing + reading.ongoing, text
    return reading, tone


def _joined(read: Read, before: str, text: str) -> Mapping[str, float]:
    return read(f"{before}, {text}").strengths


def _adjusted(
    shown: Mapping[str, float], reading: Reading, question: str, policy: Policy
) -> tuple[dict[str, float], tuple[Row, ...], tuple[str, ...]]:
    """The turn's signals after adjustments, those rows, and the signals of the assistant's last message."""
    hits = policy.signal_matcher.find(fold(question)) if question else []
    asked = {hit.owner: hit.expression.row["weight"] for hit in hits if not hit.excepted}
    adjustments = _holding(shown, asked, policy)
    if reading.taught:  # an example is what it was taught to be, unless the conversation around it says otherwise
        alone, family = (
            _holding(reading.strengths, {}, policy),
            {policy.signals[each]["family"] for each in reading.taught},
        )
        adjustments = [
            row for row in adjustments if row not in alone or policy.signals[row["signal"]]["family"] not in family
        ]
    own = dict(shown)
    silenced = {row["signal"] for row in adjustments if not row["scale"] and not row["floor"]}
    for row in adjustments:
        if row["signal"] in own:
            own[row["signal"]] *= row["scale"]
    for row in adjustments:
        if row["floor"] and row["signal"] not in silenced:
            own[row["signal"]] = max(own.get(row["signal"], 0.0), row["floor"])
    return own, tuple(adjustments), tuple(asked)


def _holding(shown: Mapping[str, float], asked: Mapping[str, float], policy: Policy) -> list[Row]:
    facts = Facts()
    policy.put_signals(facts, "signal", shown)
    policy.put_signals(facts, "asked", asked)
    return policy.holding("signal_adjustment", facts)


def _inherited(own: Mapping[str, float], last: Tone, policy: Policy) -> dict[str, float]:
    """A turn takes on the last one's tone as far as its signals say, or as far as it says nothing clear itself."""
    clearest = max(
        (strength for signal, strength in own.items() if policy.where("posture_vote", "signal", signal)), default=0
    )
    inherits = sum(strength * policy.signals[signal]["inherits"] for signal, strength in own.items())
    inherits = min(1.0, inherits + (1 - clearest) * policy.engine["history"]["unclear_inherits"])
    strengths = dict(own)
    for signal, strength in last.strengths.items():
        carried = strength * inherits * policy.signals[signal]["carry"]
        if carried and signal not in last.danger.levels:
            strengths[signal] = min(1.0, own.get(signal, 0.0) + carried)
    return strengths


def _faded(last: Tone, fade: float) -> dict[str, float]:
    signals = sorted(last.own.keys() | last.recent.keys())
    return {signal: max(last.own.get(signal, 0.0), last.recent.get(signal, 0.0)) * fade for signal in signals}
