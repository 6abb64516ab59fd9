"""House style in one step: plans that replace or ban a word, or forbid a kind of formatting.

A plan brings every row that its rule needs, so it also works on rows that an older version stored.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from demeanor._errors import InputError, NotFoundError, shown, suggest
from demeanor._policy.edits import put_row
from demeanor._policy.rows import Change, Row, Rows, indexed, make_row
from demeanor._policy.tables import TABLES
from demeanor._text.fold import fold

Plan = Callable[[Rows], list[Change]]

REPLACED, BANNED = "house_words", "banned_words"
_KINDS = {REPLACED: "replace", BANNED: "ban"}
_PRIORITY = 100  # no agent's row reaches it
_LONGEST = 200


def replacing_word(word: str, with_: str) -> Plan:
    word, with_ = _checked(word, "word"), _checked(with_, "replacement")
    if word == with_:
        raise InputError(f"{shown(word)} would be replaced with itself")

    def plan(rows: Rows) -> list[Change]:
        for other in _phrases(rows):
            if not _same(other["phrase"], word) and _holds(with_, other["phrase"]):
                fate = "banned" if other["rule"] == BANNED else "replaced"
                raise InputError(f"{shown(other['phrase'])} is itself {fate}; choose other words, or remove that rule")
        return _putting(rows, REPLACED, word, with_)

    return plan


def banning_word(word: str) -> Plan:
    word = _checked(word, "word")
    return lambda rows: _putting(rows, BANNED, word, None)


def removing_word(word: str) -> Plan:
    def plan(rows: Rows) -> list[Change]:
        gone = [row for row in _phrases(rows) if _same(row["phrase"], word)]
        if not gone:
            known = [row["phrase"] for row in _phrases(rows)]
            advice = suggest(word, known) if known else "there are none"
            raise NotFoundError(f"no house rule is about {shown(word)}; {advice}")
        return _removing(rows, gone)

    return plan


def house_rules(rows: Rows) -> list[dict[str, Any]]:
    found = sorted(_phrases(rows), key=lambda row: fold(row["phrase"]))
    return [{"kind": _KINDS[row["rule"]], "word": row["phrase"], "with": row["replacement"]} for row in found]


def formatting(rows: Rows) -> list[dict[str, Any]]:
    """`forbidden` is whether the operator forbids it on every turn."""
    own = {row["key"]: row for row in rows["style_rule"] if row["kind"] == "format"}
    packaged = {key: row for key, row in _packaged("style_rule").items() if row["kind"] == "format"}
    return [
        {"name": name, "description": row["description"], "forbidden": bool(_always(rows, name))}
        for name, row in (packaged | own).items()
    ]


def forbidding_format(name: str, forbidden: bool) -> Plan:
    def plan(rows: Rows) -> list[Change]:
        known = [each["name"] for each in formatting(rows)]
        if name not in known:
            raise InputError(f"formatting {shown(name)} is unknown; {suggest(name, known)}")
        if forbidden:
            return _applying(rows, name, "format")
        return [Change("contract_rule", row, None) for row in _always(rows, name)]

    return plan


def _putting(rows: Rows, rule: str, word: str, replacement: str | None) -> list[Change]:
    """A word has one house rule, however it is spelt."""
    others = [
        row for row in _phrases(rows) if _same(row["phrase"], word) and (row["rule"], row["phrase"]) != (rule, word)
    ]
    return [
        *_applying(rows, rule, _packaged("style_rule")[rule]["kind"]),
        *_removing(rows, others, staying=rule),
        put_row(rows, "style_phrase", {"rule": rule, "phrase": word, "replacement": replacement}),
    ]


def _removing(rows: Rows, gone: list[Row], staying: str = "") -> list[Change]:
    """A rule that has nothing left to find leaves the contract."""
    tables = ("style_phrase", "style_pattern", "agent_style_phrase")
    used = {staying, *(row["rule"] for table in tables for row in rows[table] if row not in gone)}
    emptied = sorted({row["rule"] for row in gone} - used)
    return [
        *(Change("style_phrase", row, None) for row in gone),
        *(Change("contract_rule", row, None) for rule in emptied for row in _always(rows, rule)),
    ]


def _applying(rows: Rows, rule: str, kind: str) -> list[Change]:
    stored = indexed(rows, "style_rule").get((rule,))
    if stored and stored["kind"] != kind:
        raise InputError(f"style_rule {shown(rule)} is of kind {stored['kind']}, not {kind}; rename that rule first")
    changes = [
        Change(table, None, dict(_packaged(table)[rule]))
        for table in ("style_rule", "directive_line")
        if rule in _packaged(table) and (rule,) not in indexed(rows, table)
    ]
    if not _always(rows, rule):
        row = make_row(TABLES["contract_rule"], {"key": f"always_{rule}", "rule": rule, "priority": _PRIORITY})
        changes.append(put_row(rows, "contract_rule", row))
    return changes


def _always(rows: Rows, rule: str) -> list[Row]:
    return [
        row
        for row in rows["contract_rule"]
        if row["rule"] == rule and not (row["condition"] or row["clamp"] or row["permit"] or row["maximum"])
    ]


def _phrases(rows: Rows) -> list[Row]:
    return [row for row in rows["style_phrase"] if row["rule"] in _KINDS]


def _same(one: str, other: str) -> bool:
    return fold(one).split() == fold(other).split()


def _holds(text: str, phrase: str) -> bool:
    return f" {fold(phrase)} " in f" {fold(text)} "


def _checked(text: str, name: str) -> str:
    text = " ".join(text.split())
    if not text:
        raise InputError(f"the {name} is empty")
    if len(text) > _LONGEST:
        raise InputError(f"the {name} is over {_LONGEST} characters; give a word or a short phrase")
    if name == "word" and not any(map(str.isalnum, text)):
        raise InputError(f"{shown(text)} has no letter or digit; `demeanor policy format` forbids dashes and Markdown")
    return text


@cache
def _packaged(table: str) -> dict[str, Row]:
    import yaml

    texts = (
        (files("demeanor.policies") / name).read_text(encoding="utf-8") for name in ("formatting.yaml", "house.yaml")
    )
    found = (each for text in texts for each in yaml.safe_load(text).get(table, {}).items())
    return {key: make_row(TABLES[table], {"key": key, **cells}) for key, cells in found}
