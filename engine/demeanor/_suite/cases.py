"""Regression cases, from files, from the package and from the database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.spelling import conformed, tidy
from demeanor._files.text import located
from demeanor._files.yaml_ import Map, packaged_texts, parse_yaml, yaml_texts
from demeanor._messages import spoken
from demeanor._policy.rows import Rows
from demeanor._policy.schemas import schema, schema_faults

DATABASE = "database"  # the source of the cases that an admin saved

_ABOUT_REPLY = {"violations", "keeps", "removes"}


@dataclass(frozen=True)
class Case:
    name: str
    source: str
    body: dict[str, Any]


def standard_cases(rows: Rows) -> list[Case]:
    """The packaged suite and the database's own cases, which replace packaged ones of the same name."""
    stored = [Case(row["key"], DATABASE, row["body"]) for row in rows["regression_case"]]
    replaced = {case.name for case in stored}
    packaged = (case for name, text in packaged_texts("demeanor.regression") for case in _cases(text, name))
    return [case for case in packaged if case.name not in replaced] + stored


def read_cases(paths: Sequence[str]) -> list[Case]:
    return [case for path in paths for name, text in yaml_texts(path) for case in _cases(text, name)]


def _cases(text: str, source: str) -> Iterator[Case]:
    listed = parse_yaml(text, source, typed=()) or []  # the schema says what is a number: the turn "42" is none
    if isinstance(listed, dict):
        listed = next((value or [] for key, value in listed.items() if tidy(key) == "cases"), listed)
    if not isinstance(listed, list):
        raise InputError(f"{source} must be a list of cases, each begun by `- `")
    for number, item in enumerate(listed, 1):
        with located(f"{source}, line {item.line}" if isinstance(item, Map) else f"{source}, item {number}"):
            body = _checked(conformed(item, schema("case")))
        yield Case(body.get("name") or str(body["text"])[:60], source, body)


def _checked(body: dict[str, Any]) -> dict[str, Any]:
    if fault := next(schema_faults("case", body), None):
        where = ".".join(fault.path) or "the case"
        raise InputError(f"in {where}, {shown(fault.value)} {fault.message}; {fault.suggestion}")
    if _ABOUT_REPLY & body["expect"].keys() and "reply" not in body:
        raise InputError("the case expects something of a reply, but has no `reply`")
    for text in body["expect"].get("removes", ()):
        if text not in body["reply"]:
            raise InputError(f"the case expects the cut to remove {shown(text)}, which `reply` does not have")
    spoken(body.get("history"))
    return body
