"""What the terminal and the page both say about a report."""

from collections.abc import Mapping
from typing import Any

from demeanor._messages import LONGEST_TEXT
from demeanor._policy.compiled import Policy

# A rule of these kinds describes what it counts or wants, and not the fault.
_FAULTS = {
    "questions": "Too many",
    "length": "Too many",
    "opening": "Not met",
    "register": "Not met",
    "required": "Missing",
}
_UNCHECKED = {
    "repeated": "given more than once, and counted once",
    "no_turn": "not checked, for want of a user's message to answer",
    "too_long": f"not checked, being over the limit of {LONGEST_TEXT:,} characters",
}
_SKIPPED_SHOWN = 3


def rule_in_words(name: str, *policies: Policy) -> str:
    """From the first policy that has the rule."""
    rule = next(each.style_rules[name] for each in policies if name in each.style_rules)
    text = (rule["description"] or name).rstrip(".")
    return f"{_FAULTS[rule['kind']]}: {text[:1].lower()}{text[1:]}" if rule["kind"] in _FAULTS else text


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or f'{one}s'}"


def percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    share = f"{part / max(1, whole):.0%}"
    return "<1%" if part and share == "0%" else ">99%" if part < whole and share == "100%" else share


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({percent(part, whole)})"


def headline(report: Mapping[str, Any]) -> str:
    if not report["turns"]:
        return "There is no reply to check."
    replies, chats = counted(report["turns"], "reply", "replies"), counted(report["conversations"], "chat")
    profile = f" of the profile {report['profile']}" if report["profile"] else ""
    verb = "breaks" if report["broken"] == 1 else "break"
    rate = percent(report["broken"], report["turns"])
    return f"{report['broken']:,} of {replies} ({rate}) in {chats} {verb} a rule{profile}."


def caveats(report: Mapping[str, Any]) -> list[str]:
    notes = [
        f"{counted(count, 'reply was', 'replies were')} {_UNCHECKED[reason]}."
        for reason, count in report["unchecked"].items()
        if count
    ]
    if count := report["skipped"]["count"]:
        first = report["skipped"]["first"][:_SKIPPED_SHOWN]
        notes.append(f"{counted(count, 'chat')} could not be read{', among them' * (count > len(first))}:")
        notes += [f"  {each['place']}: {each['reason']}" for each in first]
    return notes


def effect_of(tic: Mapping[str, Any]) -> str:
    """What to know before running the tic's command, if anything."""
    if tic["masked"]:
        return f"leaves a gap in {tic['masked']} of {counted(tic['tried'], 'sentence')} tried"
    return "the rules already cut this" if tic["already_cut"] else ""
