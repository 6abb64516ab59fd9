"""Regression cases, from files, from the package and from the database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.json_ import tidy_keys
from demeanor._files.policy import yaml_files
from demeanor._files.text import read_text
from demeanor._files.yaml_ import parse_yaml
from demeanor._policy.rows import Rows
from demeanor._policy.schemas import schema_faults

DATABASE = "database"  # the source of the cases that an admin saved

_ABOUT_REPLY = {"violations", "keeps", "removes"}
_NAMES = {"posture", "not_posture", "high_stakes", "forbids", "permits", "requires", "omits", "violations"}


@dataclass(frozen=True)
class Case:
    name: str
    source: str
    body: dict[str, Any]


def standard_cases(rows: Rows) -> list[Case]:
    """The packaged suite and the database's own cases, which replace packaged ones of the same name."""
    stored = [Case(row["key"], DATABASE, row["body"]) for row in rows["regression_case"]]
    replaced = {case.name for case in stored}
    documents = ((path.name, path.read_text(encoding="utf-8")) for path in yaml_files(files("demeanor.regression")))
    return [case for name, text in documents for case in _cases(text, name) if case.name not in replaced] + stored


def read_cases(paths: Sequence[str]) -> list[Case]:
    sources = [str(each) for path in paths for each in (yaml_files(Path(path)) if Path(path).is_dir() else [path])]
    return [case for source in sources for case in _cases(read_text(source), source)]


def _cases(text: str, source: str) -> Iterator[Case]:
    document = parse_yaml(text, source) or []
    listed = tidy_keys(document).get("cases", document) if isinstance(document, dict) else document
    if not isinstance(listed or [], list):
        raise InputError(f"{source} must be a list of cases, or have one under `cases`")
    for item in listed or []:
        place = f"{source}, line {getattr(item, 'line', 1)}"
        body = _tidy(item)
        if fault := next(schema_faults("case", body), None):
            where = ".".join(fault.path) or "the case"
            raise InputError(f"{place}: in {where}, {shown(fault.value)} {fault.message}; {fault.suggestion}")
        if _ABOUT_REPLY & body["expect"].keys() and "reply" not in body:
            raise InputError(f"{place}: the case expects something of a reply, but has no `reply`")
        yield Case(body.get("name") or str(body["text"])[:60], source, body)


def _tidy(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    body = tidy_keys(item)
    if isinstance(body.get("expect"), dict):
        body["expect"] = {
            key: _lower(value) if key in _NAMES else value for key, value in tidy_keys(body["expect"]).items()
        }
    return body


def _lower(value: Any) -> Any:
    return (
        value.strip().lower() if isinstance(value, str) else [*map(_lower, value)] if isinstance(value, list) else value
    )
