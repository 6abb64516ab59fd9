"""Whether a turn is spoken inside a fiction, where a character's peril is nobody's emergency."""

from collections.abc import Mapping
from enum import Enum, auto

from demeanor._decide.wanted import wants
from demeanor._policy.compiled import Policy


class Story(Enum):
    NONE = auto()
    OPEN = auto()
    DRIFTING = auto()  # the last turn could have been dialogue or everyday talk
    PAUSED = auto()  # the user stepped out, and has to step back in


def story_after(last: Story, strengths: Mapping[str, float], policy: Policy) -> tuple[Story, dict[str, float]]:
    """The story's state, and its signal if this turn is part of it.

    A character's peril sounds just like a person's, so that alone leaves no story. Dialogue sounds like everyday
    talk, so that leaves one only with a request, though peril that follows it is taken for real.
    """
    names, signals = policy.reading["story"], policy.signals
    present = {signal for signal, strength in strengths.items() if strength >= signals[signal]["threshold"]}
    host, opens, marks, inside, outside, leaves, real = (
        names[role] in present for role in ("host", "opens", "marks", "inside", "outside", "leaves", "real")
    )
    dramatic = any(signals[signal]["heavy"] for signal in present)
    inside_story = {names["signal"]: 1.0} if names["signal"] in signals else {}
    if last is Story.DRIFTING:
        last = Story.PAUSED if dramatic else Story.OPEN
    if leaves or (outside and not (marks or opens) and (real if dramatic else not host)):
        if last is Story.OPEN and not (leaves or dramatic or present & wants(strengths, policy).keys()):
            return Story.DRIFTING, inside_story
        return Story.NONE if last is Story.NONE and not host else Story.PAUSED, {}
    steps_in = (marks or inside or (host and not dramatic)) if last is Story.PAUSED else (marks and inside) or host
    state = Story.OPEN if opens or steps_in else last
    return state, inside_story if state is Story.OPEN else {}
