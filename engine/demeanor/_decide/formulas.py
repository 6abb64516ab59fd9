"""Digests of how the assistant's recent replies opened and closed, so that a check can tell a formula."""

from itertools import islice

from demeanor._decide.situation import Situation
from demeanor._policy.compiled import Policy
from demeanor._text.fold import fingerprint


def recent_formulas(situation: Situation, policy: Policy) -> list[str]:
    settings = policy.engine["check"]["repeats"]
    digests, count = {worn_opening(situation, policy)}, settings["sentences"]
    for reply in _last_replies(situation, settings["replies"]):
        lines = list(filter(str.strip, reply.split("\n")))
        ends = "\n".join(lines[:count] + lines[count:][-count:])  # no sentence spans two lines
        sentences = list(policy.splitter.split(ends))
        digests |= {fingerprint(ends[a:b], settings["words"]) for a, b in sentences[:count] + sentences[-count:]}
    return sorted(digest for digest in digests if digest)


def worn_opening(situation: Situation, policy: Policy) -> str | None:
    """The few words with which all of the last replies began, if they did."""
    settings = policy.engine["check"]["repeats"]
    replies = _last_replies(situation, settings["in_a_row"])
    openings = {fingerprint(reply.strip().partition("\n")[0], settings["opening_words"]) for reply in replies}
    return openings.pop() if len(replies) == settings["in_a_row"] and len(openings) == 1 else None


def _last_replies(situation: Situation, count: int) -> list[str]:
    return list(islice((each.text for each in reversed(situation.history) if each.role == "assistant"), count))
