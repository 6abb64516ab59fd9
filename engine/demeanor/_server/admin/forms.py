"""Form fields, made from a table's columns or from the settings' schema, and read back from what was typed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from demeanor._errors import InputError, Problem
from demeanor._files.json_ import parse_json
from demeanor._files.yaml_ import dump_yaml, parse_yaml
from demeanor._policy.defaults import with_default_settings
from demeanor._policy.rows import Row, Rows
from demeanor._policy.schemas import schema
from demeanor._policy.tables import GROUPS, REQUIRED, Table
from demeanor._server.admin.visit import typed_number

_COLUMN_KINDS = {"json": "yaml", "template": "template", "flag": "flag", "pattern": "code", "condition": "code"}
_SETTING_KINDS = {"boolean": "flag", "integer": "number", "number": "number", "string": "text"}
_PROSE = ("text", "description")


@dataclass
class Field:
    """`name` is a column, or a path into one such as `value.history.depth`, as a Problem gives it."""

    name: str
    help: str
    kind: str  # text, prose, code, template, number, flag, lines or yaml
    choices: Sequence[str] = ()
    bounds: tuple[float, float] | None = None
    text: str = ""
    errors: list[str] = field(default_factory=list)

    def shown(self, row: Mapping[str, Any]) -> str:
        value: Any = row
        for step in self.name.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        if self.kind == "flag":
            return "1" if value else ""
        if value is None:
            return ""
        return "\n".join(value) if self.kind == "lines" else dump_yaml(value) if self.kind == "yaml" else str(value)

    def read(self, text: str) -> Any:
        if self.kind == "flag":
            return bool(text)
        if self.kind == "lines":
            return [line.strip() for line in text.splitlines() if line.strip()]
        if self.kind == "yaml":
            return json.loads(json.dumps(parse_yaml(text, "this field"), default=str))
        if self.kind == "number":
            return typed_number(text) if "." in self.name else text.strip()
        return text if self.kind in ("template", "code") else text.strip()


def column_fields(table: Table, rows: Rows) -> list[Field]:
    fields = []
    for column in table.columns.values():
        choices = [row["key"] for row in rows[column.refers]] if column.refers else list(column.choices)
        blank = [""] if choices and "" not in choices and (column.refers or column.default in (REQUIRED, "")) else []
        plain = "number" if column.type != "text" else "prose" if column.name in _PROSE else "text"
        kind = _COLUMN_KINDS.get(column.type, plain)
        fields.append(Field(column.name, column.help, kind, blank + choices, column.range))
    return fields


def setting_fields(group: str, rows: Rows) -> list[Field]:
    return list(_settings(schema("config")["$defs"][group], "value", rows))


def _settings(node: Mapping[str, Any], name: str, rows: Rows) -> Iterator[Field]:
    if "properties" in node:
        for key, child in node["properties"].items():
            yield from _settings(child, f"{name}.{key}", rows)
        return
    items = node.get("items", {})
    choices = [row["key"] for row in rows[node["refers"]]] if "refers" in node else node.get("enum", ())
    kind = "lines" if "enum" in items or items.get("type") == "string" else "text" if choices else "yaml"
    bounds = (node["minimum"], node["maximum"]) if "minimum" in node and "maximum" in node else None
    yield Field(name, node.get("description", ""), _SETTING_KINDS.get(str(node.get("type")), kind), choices, bounds)


def fill(fields: Sequence[Field], row: Mapping[str, Any]) -> None:
    for each in fields:
        each.text = each.shown(row)


def seen_row(text: str) -> Row | None:
    """The row as it was when the form was drawn."""
    row = parse_json(text or "null", "the form")
    if not isinstance(row, dict | None):
        raise InputError("the form is damaged; reload the page")
    return row


def edited(fields: Sequence[Field], form: Mapping[str, str], seen: Mapping[str, Any], onto: Mapping[str, Any]) -> Row:
    """`onto`, with the fields that the admin changed from `seen`. Each field keeps what was typed, and its error."""
    row: Row = json.loads(json.dumps(onto))
    if seen.get("key") in GROUPS and "value" in seen:  # the form showed the settings that the row lacks too
        seen, onto = with_default_settings(dict(seen)), with_default_settings(row)
    for each in fields:
        each.text = form.get(each.name, "")
        if each.text == each.shown(seen):
            each.text = each.shown(onto)
            continue
        *parents, last = each.name.split(".")
        holder = row
        for step in parents:
            holder = holder.setdefault(step, {})
        try:
            holder[last] = each.read(each.text)
        except InputError as error:
            each.errors = [str(error)]
    return row


def place(problems: Sequence[Problem], fields: Sequence[Field], table: str, row: str) -> list[Problem]:
    """Put each problem beside its field, and return those that belong to other rows."""
    elsewhere = []
    for problem in problems:
        own = (problem.table, problem.row) == (table, row)
        if found := own and next((each for each in fields if f"{problem.column}.".startswith(f"{each.name}.")), None):
            inside = problem.column.removeprefix(found.name).lstrip(".")
            subject = f"in {inside}, {problem.value!r}" if inside else "this"
            found.errors.append(f"{subject} {problem.message}; {problem.suggestion}")
        else:
            elsewhere.append(problem)
    return elsewhere
