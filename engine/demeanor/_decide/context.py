"""The facts about a turn that its contract carries for the checks. None of them is the user's text."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from demeanor._decide.formulas import recent_formulas
from demeanor._decide.situation import Situation
from demeanor._decide.wishes import asked_for
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._signals.host import HostReading
from demeanor._signals.material import supplied
from demeanor._signals.reader import Reading
from demeanor._text.fold import edges, fold, short_digest
from demeanor._text.matcher import Matches


def context_of(
    situation: Situation, policy: Policy, reading: Reading, host: Mapping[str, HostReading], facts: Facts
) -> dict[str, Any]:
    true = {row["key"] for row in policy.holding("context_fact", facts)}
    context: dict[str, Any] = {row["key"]: row["key"] in true for row in policy.rows["context_fact"]}
    context["language"] = reading.language
    if standing := asked_for(policy, reading.standing):
        context["standing_requests"] = {name: row["value"] for name, row in standing.items()}
    if policy.profile:
        context["profile"] = policy.profile
    if situation.overrides:
        context["overrides"] = list(situation.overrides)
    if formulas := recent_formulas(situation, policy):
        context["recent_formulas"] = formulas
    wording = [text[start:end] for text, each in host.items() for start, end in each.wording]
    if given := _given(wording + _handed_over(situation.text, bool(context.get("draft_requested")), policy), policy):
        context["given_sentences"] = given
    if echoes := _echoes(situation.text, policy):
        context["echoes"] = echoes
    return context


def _handed_over(text: str, whole: bool, policy: Policy) -> list[str]:
    settings = policy.engine["check"]["given"]
    text = text[-settings["characters"] :]  # what looks like filler closes a text
    return [text[start:end] for start, end in supplied(fold(text))[-settings["sentences"] :]] + [text] * whole


def _given(texts: list[str], policy: Policy) -> list[str]:
    """Digests of the host's and the user's sentences that a check could take for filler, if a reply had them."""
    if not texts:
        return []
    settings = policy.engine["check"]
    rules = [
        key
        for key, row in policy.style_rules.items()
        if row["kind"] in ("sentences", "questions", "term") and row["repair"] == "cut"
    ]
    suspect = {*rules, *map(settings["cues"].get, rules)}
    unquoted = (fold(text).strip("\"' ") for text in texts)
    sentences = dict.fromkeys(text[start:end] for text in unquoted for start, end in policy.splitter.split(text))
    found = [each for each in sentences if "?" in each or suspect & Matches(policy.style_matcher, each).owners.keys()]
    kept = found[: settings["given"]["sentences"]] + found[-settings["given"]["sentences"] :]
    return sorted({digest for sentence in kept for digest in edges(sentence, settings["given"]["words"])})


def _echoes(text: str, policy: Policy) -> list[str]:
    """Digests of what the `echo` rules find in the user's message, which a reply should not say back."""
    settings = policy.engine["check"]["given"]
    rules = [key for key, row in policy.style_rules.items() if row["kind"] == "echo"]
    folded, digests = fold(text[: settings["characters"]]), set()
    for start, end in islice(policy.splitter.split(folded), settings["sentences"]):
        matches = Matches(policy.echo_matcher, sentence := folded[start:end])
        hits = (hit for rule in rules for hit in matches.of(rule)[: settings["sentences"]])
        digests |= {short_digest(sentence[hit.start : hit.end]) for hit in hits}
    return sorted(digests)


def banned_words(rules: Iterable[str], policy: Policy) -> list[str]:
    """The phrases of each ban that has few enough to tell a model."""
    bans = (name for name in rules if policy.style_rules[name]["kind"] == "ban")
    lists = ([row["phrase"] for row in policy.where("style_phrase", "rule", name)] for name in bans)
    return [phrase for each in lists if len(each) <= policy.engine["check"]["house"]["most_told"] for phrase in each]
