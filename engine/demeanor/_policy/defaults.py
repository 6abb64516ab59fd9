"""What this version's default policy supplies to rows that an older one stored.

Stored rows are never rewritten to hold a newer setting, since a revision is named by its content and contracts know it
by that name. The setting is filled in wherever it is read.
"""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any

from demeanor._policy.rows import Row, Rows
from demeanor._policy.schemas import schema


def default_revision() -> str:
    """The packaged policy's revision, without the second that parsing it takes. `make generate` writes the file."""
    return _packaged("revision.txt").strip()


def with_default_settings(row: Row) -> Row:
    """A row of `brain_config`, with every setting that it lacks at its default."""
    node = schema("config")["$defs"].get(row["key"], {})
    return {**row, "value": _filled(row["value"], node, (row["key"],))}


def with_defaults(rows: Rows) -> Rows:
    return {**rows, "brain_config": [with_default_settings(row) for row in rows["brain_config"]]}


def _filled(value: Any, node: Mapping[str, Any], path: tuple[str, ...]) -> Any:
    if not isinstance(value, dict) or "required" not in node:
        return value
    filled = dict(value)
    for name in node["required"]:
        if name in value:
            filled[name] = _filled(value[name], node["properties"][name], (*path, name))
        else:
            filled[name] = _default((*path, name))
    return filled


def _default(path: tuple[str, ...]) -> Any:
    value = _default_settings()
    for name in path:
        value = value[name]
    return deepcopy(value)


@cache
def _default_settings() -> Any:
    import yaml

    return yaml.safe_load(_packaged("settings.yaml"))["brain_config"]


@cache
def default_prompts() -> dict[str, str]:
    import yaml

    documents = (yaml.safe_load(_packaged(name)) for name in ("directive.yaml", "agents.yaml"))
    return {key: body for each in documents for key, body in each["prompt_template"].items()}


def _packaged(name: str) -> str:
    return (files("demeanor.policies") / name).read_text(encoding="utf-8")
