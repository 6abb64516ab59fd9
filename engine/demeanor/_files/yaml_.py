"""YAML without its traps: `no` stays a word, a repeated key is an error, and aliases and nesting are bounded."""

import re
from collections.abc import Container
from typing import Any

import yaml

from demeanor._errors import InputError, shown
from demeanor._files.json_ import DEEPEST, syntax_hint

MOST_ALIASED = 100_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"-?(?:0|[1-9]\d{0,17})")
_DECIMAL = re.compile(r"[-+]?(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")


class Map(dict[str, Any]):
    """A mapping that knows its line, for messages."""

    line = 0


def parse_yaml(text: str, name: str, untyped: Container[str] = ()) -> Any:
    """Under the top-level keys in `untyped`, values stay as written: the phrase 1.10 must not become 1.1."""
    try:
        return _Builder(text, name, untyped).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line, hint = (mark.line + 1, syntax_hint(text, mark.index)) if mark else (1, "")
        raise InputError(f"{name}, line {line}: not valid YAML: {error.problem}{hint}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"{name}: not valid YAML: {str(error).splitlines()[0]}") from error


class _Builder:
    def __init__(self, text: str, name: str, untyped: Container[str]) -> None:
        self._untyped, self._as_written = untyped, False
        self._events = yaml.parse(text, _LOADER)
        self._name = name
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its number of nodes, and its depth
        self._nodes = self._aliased = self._deepest = 0

    def document(self) -> Any:
        documents = [
            self._value(next(self._events), 0) for event in self._events if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) > 1:
            raise InputError(f"{self._name} has {len(documents)} YAML documents; remove the `---` between them")
        return documents[0] if documents else None

    def _fault(self, event: Any, message: str) -> InputError:
        return InputError(f"{self._name}, line {event.start_mark.line + 1}: {message}")

    def _reach(self, event: Any, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > DEEPEST:
            raise self._fault(event, f"nested deeper than the limit of {DEEPEST} levels")

    def _value(self, event: Any, depth: int) -> Any:
        self._reach(event, depth)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        before, outer, self._deepest = self._nodes, self._deepest, depth
        self._nodes += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            as_written = self._as_written and event.value not in ("", "~", "null")
            value = event.value if event.style or event.tag or as_written else _plain(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.append(self._value(item, depth + 1))
        else:
            value = self._mapping(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._nodes - before, self._deepest - depth
        self._deepest = max(outer, self._deepest)
        return value

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._fault(event, f"the alias *{event.anchor} has no anchor before it")
        value, size, height = self._anchors[event.anchor]
        self._reach(event, depth + height)
        self._nodes += size
        self._aliased += size
        if self._aliased > MOST_ALIASED:
            raise self._fault(event, f"aliases expand to more than the limit of {MOST_ALIASED:,} values")
        return value

    def _mapping(self, start: Any, depth: int) -> Map:
        mapping, merged = Map(), {}
        mapping.line = start.start_mark.line + 1
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._fault(key, "a key must be text; quote it")
            if key.value in mapping:
                raise self._fault(key, f"the key {shown(key.value)} appears twice")
            if not depth:
                self._as_written = key.value.strip().lower() in self._untyped
            value = self._value(next(self._events), depth + 1)
            if key.value == "<<" and not key.style and isinstance(value, dict):
                merged = value
            else:
                mapping[key.value] = value
        mapping.update({key: value for key, value in merged.items() if key not in mapping})
        return mapping


def _plain(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    return int(text) if _INTEGER.fullmatch(text) else float(text) if _DECIMAL.fullmatch(text) else text


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: Any, text: str) -> Any:
    style = "|" if "\n" in text else "'" if not isinstance(_plain(text), str) or text == "<<" else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Map, _Dumper.represent_dict)


def dump_yaml(value: Any) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000_000)
