"""The facts about a turn that its contract carries for the checks. None of them is the user's text."""

from itertools import islice
from typing import Any

from demeanor._decide.situation import Situation
from demeanor._decide.wishes import asked_for
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._signals.reader import Reading
from demeanor._text.fold import fingerprint


def context_of(situation: Situation, policy: Policy, reading: Reading, facts: Facts) -> dict[str, Any]:
    true = {row["key"] for row in policy.holding("context_fact", facts)}
    context: dict[str, Any] = {row["key"]: row["key"] in true for row in policy.rows["context_fact"]}
    context["language"] = reading.language
    if standing := asked_for(policy, reading.standing):
        context["standing_requests"] = {name: row["value"] for name, row in standing.items()}
    if situation.overrides:
        context["overrides"] = list(situation.overrides)
    if formulas := _recent_formulas(situation, policy):
        context["recent_formulas"] = formulas
    return context


def _recent_formulas(situation: Situation, policy: Policy) -> list[str]:
    """Digests of how the assistant's recent replies opened and closed."""
    settings = policy.engine["check"]["repeats"]
    replies = (message.text for message in reversed(situation.history) if message.role == "assistant")
    digests, count = set(), settings["sentences"]
    for reply in islice(replies, settings["replies"]):
        lines = list(filter(str.strip, reply.split("\n")))
        ends = "\n".join(lines[:count] + lines[count:][-count:])  # no sentence spans two lines
        sentences = list(policy.splitter.split(ends))
        digests |= {fingerprint(ends[a:b], settings["words"]) for a, b in sentences[:count] + sentences[-count:]}
    return sorted(digest for digest in digests if digest)
