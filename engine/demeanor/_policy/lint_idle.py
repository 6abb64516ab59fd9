"""Rules that can never apply. A release accepted such rows, so they are reported and never stop a revision."""

import re
from collections.abc import Iterator
from dataclasses import replace

from demeanor._errors import Problem, suggest
from demeanor._policy.defaults import with_defaults
from demeanor._policy.profiles import in_profile
from demeanor._policy.rows import Row, Rows, key_of, label
from demeanor._policy.tables import ENGINE, FORMATS, TABLES
from demeanor._text.matcher import GROUP, groups_in, pattern_fault

_MATCHES = ("style_phrase", "style_pattern", "agent_style_phrase")
_READ_NO_MATCHES = ("emoji", "length", "required", "format")

# An escape, a class or an innermost group, with any mark that makes it optional.
_ESCAPE, _CLASS, _OPTIONAL = r"\\.", r"\[\^?\]?(?:\\.|[^\]\\])*\]", r"(?:[?*]|\{0[,\d]*\})"
_ATOM = re.compile(rf"({_ESCAPE}|{_CLASS}|.)({_OPTIONAL})?", re.DOTALL)
_LINE_MARK = re.compile(
    r"(?:\(\?\w+\))?\^(?:\\s[*+?]| [*+?])?\(?(?:\?:)?(?:\\?[#>]|\\\||\[[-*+•\\]+\]|[-•][ \\]|\\d\+?\\\.[ \\])"
)
_UNSEEN = {
    **dict.fromkeys((r"\n", r"\r"), "it is run on one sentence at a time, without line breaks"),
    r"\*": "asterisks are taken out of a sentence first",
    "`": "code is taken out of a sentence first",
}
_USE_FORMAT = "forbid the formatting with `demeanor policy format`"


def idle_rules(rows: Rows) -> list[Problem]:
    """For rows that pass `lint`."""
    views = {"": rows, **{row["key"]: in_profile(rows, row["key"]) for row in rows["profile"]}}
    tables = ("contract_rule", "agent_contract_rule")
    applied = {row["rule"] for view in views.values() for table in tables for row in view[table] if not row["permit"]}
    shared = list(_idle(rows, applied))
    return shared + [
        replace(problem, row=f"{problem.row}, in the profile {name}")
        for name, view in views.items()
        if any(view[table] is not rows[table] for table in ("style_rule", *_MATCHES))
        for problem in _idle(view, applied)
        if problem not in shared
    ]


def _idle(rows: Rows, applied: set[str]) -> Iterator[Problem]:
    kinds = {row["key"]: row["kind"] for row in rows["style_rule"]}
    check = next(row["value"] for row in with_defaults(rows)["brain_config"] if row["key"] == ENGINE)["check"]
    for table in _MATCHES:
        for row in rows[table]:
            if row["rule"] in kinds and row["rule"] != check["labels"]["padding"]:
                for column, *fault in _match_faults(row, kinds[row["rule"]]):
                    yield Problem(table, label(key_of(TABLES[table], row)), column, row[column], *fault)
    finding = {row["rule"] for table in _MATCHES for row in rows[table]}
    read = (
        applied | {row["label"] for row in rows["style_guard"]} | {*check["labels"].values(), *check["cues"].values()}
    )
    for row in rows["style_rule"]:
        name = row["key"]
        if row["kind"] == "format" and row["text"] not in FORMATS:
            yield Problem("style_rule", name, "text", row["text"], "names no formatting", suggest(row["text"], FORMATS))
        if row["kind"] != "label" and name in finding - read:
            advice = f"apply it with `demeanor policy set contract_rule {name} {name}`"
            yield Problem("style_rule", name, "key", name, "never applies, since no contract_rule names it", advice)


def _match_faults(row: Row, kind: str) -> Iterator[tuple[str, str, str]]:
    """Each is a column, what is wrong, and what to do."""
    rule, pattern = row["rule"], row.get("pattern")
    if kind in _READ_NO_MATCHES:
        yield "rule", f"is of kind {kind}, which reads no phrase or pattern", "put the row under a rule of kind term"
    elif row["replacement"] and kind not in ("term", "ban"):
        advice = f"use `demeanor policy replace`, or `demeanor policy set style_rule {rule} kind=term`"
        yield "replacement", f"is never written, since {rule} is of kind {kind} and not term", advice
    if not pattern or pattern_fault(pattern):
        return
    if max(map(int, GROUP.findall(row["replacement"] or "")), default=0) > groups_in(pattern):
        yield "replacement", "names a group that the pattern lacks", "put that part of the pattern in parentheses"
    if kind not in ("label", "leak") and (reason := _never_matches(pattern)):
        yield "pattern", f"can never match: {reason}", _USE_FORMAT


def _never_matches(pattern: str) -> str | None:
    """It looks only at what every match must have."""
    needed, depth = [], 0
    for atom, optional in _ATOM.findall(pattern):
        depth += (atom == "(") - (atom == ")")
        if not depth and not optional:
            needed.append(atom)
    if "|" in needed:
        return None
    if _LINE_MARK.match(pattern):
        return "it is run on sentences, without the marks of headings, lists, tables and quotations"
    return next((_UNSEEN[atom] for atom in needed if atom in _UNSEEN), None)
