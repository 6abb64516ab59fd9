"""Write what follows from the source: the two reference pages, and the default policy's revision and fit."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any

import click

from demeanor._cli import demeanor
from demeanor._engine import Engine, services_of
from demeanor._files.policy import default_rows
from demeanor._policy.rows import Snapshot
from demeanor._policy.schemas import schema
from demeanor._policy.tables import GROUPS, REQUIRED, TABLES, Column, Table
from demeanor._runtime.shipped import ship
from demeanor._vocabulary import DIMENSIONS, POSTURES

NOTICE = "<!-- Written by docs/generate.py. Edit the source, not this page. -->"
_SHORT_NAMES = {POSTURES: "a posture", DIMENSIONS: "a dimension", GROUPS: "a group"}


def _grid(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _one_of(choices: Sequence[str]) -> str:
    return _SHORT_NAMES.get(tuple(choices)) or _listed(choices)


def _column(table: Table, column: Column) -> list[str]:
    takes: str = column.type
    if column.refers:
        takes = f"a key of [`{column.refers}`](#{column.refers})"
    elif column.choices:
        takes = _one_of(column.choices)
    elif column.range:
        takes += f", {column.range[0]} to {column.range[1]}"
    if column.default is REQUIRED:
        default = "key" if column.name in table.key_names else "required"
    else:
        default = "null" if column.default is None else "empty" if column.default == "" else f"`{column.default}`"
    return [f"`{column.name}`", takes, default, column.help]


def _settings(node: dict[str, Any], path: str) -> Iterator[list[str]]:
    if "properties" in node:
        for name, child in node["properties"].items():
            yield from _settings(child, f"{path}.{name}".lstrip("."))
        return
    takes = node.get("type", "JSON")
    takes = takes if isinstance(takes, str) else " or ".join(takes)
    if "refers" in node:
        takes = f"a key of [`{node['refers']}`](#{node['refers']})"
    elif "enum" in node:
        takes = _one_of(node["enum"])
    elif "minimum" in node:
        takes = f"{takes}, {node['minimum']} " + (f"to {node['maximum']}" if "maximum" in node else "or more")
    yield [f"`{path}`" if path else "the value itself", takes, node.get("description", "")]


def tables_page() -> Iterator[str]:
    yield "# Settings and tables"
    yield "Each group is a row of `brain_config` with its tables. [Policy](policy.md) explains how to edit them."
    yield f"Postures: {_listed(POSTURES)}."
    yield f"Dimensions: {_listed(DIMENSIONS)}."
    for group in GROUPS:
        definition = schema("config")["$defs"][group]
        yield from (f"## {group}", definition["description"])
        yield _grid(("Setting", "Takes", "Meaning"), _settings(definition, ""))
        for table in (each for each in TABLES.values() if each.group == group):
            yield from (f"### {table.name}", table.help)
            yield _grid(("Column", "Takes", "Default", "Meaning"), (_column(table, c) for c in table.columns.values()))


def _commands(context: click.Context) -> Iterator[str]:
    command = context.command
    yield f"## {context.command_path}"
    yield f"    {' '.join([context.command_path, *command.collect_usage_pieces(context)])}"
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        yield f"```\n{dedent(paragraph[2:])}\n```" if paragraph.startswith("\b\n") else paragraph
    records = (each.get_help_record(context) for each in command.params if isinstance(each, click.Option))
    if options := [(f"`{names}`", meaning) for names, meaning in filter(None, records)]:
        yield _grid(("Option", "Meaning"), options)
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if (child := command.get_command(context, name)) and not child.hidden:
                yield from _commands(click.Context(child, context, name))


def cli_page() -> Iterator[str]:
    yield "# Command line"
    yield from _commands(click.Context(demeanor, info_name="demeanor"))


def pages() -> dict[str, str]:
    parts = {"tables.md": tables_page(), "cli.md": cli_page()}
    return {name: "\n\n".join([NOTICE, *each]) + "\n" for name, each in parts.items()}


def ship_fit() -> None:
    with TemporaryDirectory() as folder, Engine(f"{folder}/fit.db", require_encoder=True) as engine:
        revisions = services_of(engine).revisions
        revision = revisions.current()
        detectors = {family.key: family.detector for family in revision.families.values()}
        ship(revisions.compiler.encoder(revision.policy).identity, detectors)


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, encoding="utf-8")
    revision = Snapshot.of(default_rows()).revision
    (Path(__file__).parent.parent / "policies" / "revision.txt").write_text(f"{revision}\n", encoding="utf-8")
    ship_fit()
