"""The public surface as lines of text. `python tests/surface.py` prints it; tests/surface.txt has what was released."""

import ast
import dataclasses
import inspect
import re
import tempfile
from importlib.resources import files
from pathlib import Path

import click

import demeanor
from demeanor._brain.address import Address
from demeanor._cli import demeanor as command_line
from demeanor._policy.schemas import schema
from demeanor._server.app import create_app
from demeanor._server.settings import Settings

# Users get these from Demeanor and never make one, so their constructors are free to change.
_NOT_CONSTRUCTED = {"CheckResult", "Contract", "Problem", "RepairResult", "Reply", "Stream", "Violation"}
_PROTOCOLS = {"__enter__", "__iter__", "__aiter__"}


def _function(name, function):
    """A line for each parameter, so that a new optional one only adds a line."""
    yield f"python {name}(){' async' * inspect.iscoroutinefunction(function)}"
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, 1):
        where = f"#{place} " if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD) else ""
        yield f"python {name}() {where}{each.replace(annotation=each.empty)}"


def _members(name, kind):
    fields = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    ours = [base for base in kind.__mro__ if base.__module__.startswith("demeanor")]
    assigned = re.findall(r"\bself\.(\w+)", "".join(map(inspect.getsource, ours)))
    for member in {*fields, *assigned, *(each for base in ours for each in vars(base))}:
        if member in _PROTOCOLS or not member.startswith("_"):
            value = getattr(kind, member, None)
            yield from _function(f"{name}.{member}", value) if callable(value) else [f"python {name}.{member}"]


def _library(engine):
    for name in demeanor.__all__:
        value = getattr(demeanor, name)
        if not inspect.isclass(value):
            yield from _function(name, value)
            continue
        bases = [base.__name__ for base in value.__mro__[1:-1] if base not in (Exception, BaseException)]
        yield from (f"python {name} extends {base}" for base in bases)
        constructed = name not in _NOT_CONSTRUCTED and not issubclass(value, Exception)
        yield from _function(name, value) if constructed else [f"python {name}"]
        yield from _members(name, value)
    for name in ("policy", *(each for each in vars(engine) if not each.startswith("_"))):
        yield from _members(f"Engine.{name}", type(getattr(engine, name)))


def _guardrail():
    """From its source, since LiteLLM is not installed here. Its methods are LiteLLM's to name."""
    tree = ast.parse((files("demeanor") / "_gateway" / "guardrail.py").read_text(encoding="utf-8"))
    (given,) = (node.args for node in ast.walk(tree) if getattr(node, "name", "") == "__init__")
    yield "python litellm.Guardrail()"
    for each, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        yield f"python litellm.Guardrail() {each.arg}={ast.unparse(default)}"


def _commands(command, path):
    yield f"cli {path}"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for place, each in enumerate(arguments, 1):
        yield f"cli {path} #{place}{' required' * each.required}{' many' * (each.nargs == -1)}"
    for each in command.params:
        if isinstance(each, click.Option):
            for flag in (*each.opts, *each.secondary_opts):
                yield f"cli {path} {flag}{' VALUE' * (not each.is_flag)}{' required' * each.required}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _routes(engine):
    """The pages below /admin are for browsers, and are no API."""
    app = create_app(engine, Settings(Address.parse("http://model.invalid", None)))
    for path, operations in app.openapi()["paths"].items():
        yield from (f"http {method.upper()} {path}" for method in operations)
    for route in app.routes:
        if not (path := getattr(route, "path", "/admin/")).startswith("/admin/"):
            yield from (f"http {method} {path}" for method in getattr(route, "methods", None) or () if method != "HEAD")


def _names_in_source():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(demeanor.__file__).parent.rglob("*.py"))
    yield from (f"environment {name}" for name in re.findall(r"\bDEMEANOR_[A-Z_]+", source))
    yield from (f"header {name}" for name in re.findall(r"x-demeanor-[a-z-]*[a-z]", source.lower()))


def _properties(path, node):
    for part in node.get("allOf", ()):
        yield from _properties(path, part)
    for name, child in node.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from _properties(f"{path}.{name}", child)


def _documents():
    for name in ("contract", "case"):
        yield from _properties(f"json {name}", schema(name))
    for name, node in schema("api")["schemas"].items():
        yield from _properties(f"json {name}", node)
    yield from (f"header {name.lower()}" for name in schema("api")["headers"])
    yield from (f"bus {each.name}" for each in (files("demeanor") / "schemas" / "bus").iterdir())


def surface(engine):
    parts = (_library(engine), _commands(command_line, "demeanor"), _routes(engine), _names_in_source(), _documents())
    return sorted({line for part in (*parts, _guardrail()) for line in part})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, demeanor.Engine(f"{folder}/surface.db") as opened:
        print("\n".join(surface(opened)))
