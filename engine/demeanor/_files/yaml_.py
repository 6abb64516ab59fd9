"""YAML without its traps: `no` stays a word, nothing typed is dropped silently, and aliases and nesting are bounded."""

import os
import re
from collections.abc import Container, Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import yaml

from demeanor._errors import InputError, shown
from demeanor._files.json_ import DEEPEST, syntax_hint
from demeanor._files.spelling import tidy
from demeanor._files.text import Source, line_at, name_of, read_text
from demeanor._messages import composed

MOST_ALIASED = 1_000_000
DEEPEST_FOLDER = 16

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_FLAGS = {"true": True, "false": False}
_INTEGER = re.compile(r"-?(?:0|[1-9]\d{0,17})")
_DECIMAL = re.compile(r"[-+]?(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_NO_BREAK_SPACE = re.compile("(?:^-?|:)\xa0")  # where YAML needs a space, as in text copied from a web page
_INNER_BOM = re.compile("\ufeff(?<=[\r\n].)")
_ACCENT = re.compile("[\u0300-\u036f]")
_INDENTED_ITEM = re.compile(r"[\r\n] +- ")


class Map(dict[str, Any]):
    """A mapping that knows its line and those of its keys, for messages."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def yaml_texts(source: Source) -> Iterator[tuple[str, str]]:
    """The name and text of one file, or of every YAML file under a folder."""
    is_folder = source != "-" and os.path.isdir(source)  # noqa: PTH112  (a Path takes "" for ".")
    paths: list[Source] = [*map(str, _yaml_files(Path(source)))] if is_folder else [source]
    return ((name_of(path), read_text(path)) for path in paths)


def packaged_texts(package: str) -> Iterator[tuple[str, str]]:
    return ((path.name, path.read_text(encoding="utf-8")) for path in _yaml_files(files(package)))


def _yaml_files(folder: Traversable, depth: int = 0) -> Iterator[Traversable]:
    if depth > DEEPEST_FOLDER:
        raise InputError(f"{folder} is nested deeper than the limit of {DEEPEST_FOLDER} folders; is a link a loop?")
    try:
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            if path.name.startswith("."):  # editors' lock files, macOS's shadows and .git
                continue
            if path.is_dir():
                yield from _yaml_files(path, depth + 1)
            elif path.name.lower().endswith((".yaml", ".yml")):
                yield path
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error


def parse_yaml(text: str, name: str, typed: Container[str] | None = None) -> Any:
    """Given `typed`, only values under those top-level keys become numbers and flags: the phrase 1.10 is not 1.1."""
    if control := _CONTROL.search(text):
        raise InputError(f"{name}, line {line_at(text, control.start())}: remove the character {shown(control[0])}")
    text = _INNER_BOM.sub("", composed(text))  # joining files leaves their byte-order marks
    try:
        return _Builder(text, name, typed).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line, hint = (mark.line + 1, syntax_hint(text, mark.index)) if mark else (1, "")
        raise InputError(f"{name}, line {line}: not valid YAML: {error.problem}{hint}") from error


class _Builder:
    """Builds from the parser's events, so that a limit stops the parser where it is passed."""

    def __init__(self, text: str, name: str, typed: Container[str] | None) -> None:
        self._text, self._name = text, name
        self._typed, self._typing = typed, typed is None
        self._events = yaml.parse(text, _LOADER)
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its size and its height
        self._size = self._aliased = self._deepest = 0

    def document(self) -> Any:
        document = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent) and (value := self._value(next(self._events), 0)) is not None:
                if document is not None:
                    raise self._fault(event, "a second YAML document begins; remove the `---`")
                document = value
        return document

    def _fault(self, event: Any, message: str) -> InputError:
        return InputError(f"{self._name}, line {_line(event)}: {message}")

    def _reach(self, event: Any, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > DEEPEST:
            raise self._fault(event, f"nested deeper than the limit of {DEEPEST} levels")

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._fault(event, f"{shown(event.tag)} is a YAML tag; quote text that begins with `!`")
        self._anchors.pop(event.anchor, None)
        before, outer, self._deepest = self._size, self._deepest, depth
        self._size += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
            if not event.style and not event.tag and (self._typing or value in _NULLS):
                value = _plain(value)
        else:
            self._reach(event, depth + 1)
            value = self._list(depth + 1) if isinstance(event, yaml.SequenceStartEvent) else self._map(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before, self._deepest - depth
        self._deepest = max(outer, self._deepest)
        return value

    def _scalar(self, event: Any) -> str:
        text: str = event.value
        self._size += len(text)
        if not event.style:
            if "\xa0" in text and _NO_BREAK_SPACE.search(text):
                raise self._fault(event, f"{shown(text)} has a no-break space where a plain one belongs")
            if " - " in text and _INDENTED_ITEM.search(self._text, event.start_mark.index, event.end_mark.index):
                raise self._fault(event, "the item below is indented further, which would join it to this one")
        return text

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._fault(event, f"the alias *{event.anchor} has no anchor before it, or is inside its own")
        value, size, height = self._anchors[event.anchor]
        self._reach(event, depth + height)
        self._size += size
        self._aliased += size
        if self._aliased > MOST_ALIASED:
            raise self._fault(event, f"aliases expand to more than the limit of {MOST_ALIASED:,} characters")
        return value

    def _list(self, depth: int) -> list[Any]:
        items = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, depth))
        return items

    def _map(self, start: Any, depth: int) -> Map:
        mapping = Map(_line(start))
        merged: list[Map] = []
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._fault(event, "a key must be text; quote it")
            key, following = self._scalar(event), next(self._events)
            if key in mapping:
                raise self._fault(event, f"the key {shown(key)} appears twice")
            if start.flow_style and _is_absent(following):
                hint = "inside {…}, quote text that has a comma, and write a number with a decimal point"
                raise self._fault(event, f"{shown(key)} has no value; {hint}")
            if depth == 1 and self._typed is not None:
                self._typing = tidy(key) in self._typed
            value = self._value(following, depth)
            if key == "<<" and not event.style:
                if merged:
                    raise self._fault(event, "`<<` appears twice; merge several as `<<: [*a, *b]`")
                merged = value if isinstance(value, list) else [value]
                if not all(isinstance(each, Map) for each in merged):
                    raise self._fault(event, "`<<` merges only mappings")
            else:
                mapping[key], mapping.lines[key] = value, _line(event)
        for other in merged:
            for key in other:
                if key not in mapping:
                    mapping[key], mapping.lines[key] = other[key], other.lines[key]
        return mapping


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _is_absent(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.value and not event.style


def _plain(text: str) -> Any:
    if text in _NULLS or text.lower() in _FLAGS:
        return _FLAGS.get(text.lower())
    return int(text) if _INTEGER.fullmatch(text) else float(text) if _DECIMAL.fullmatch(text) else text


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: Any, text: str) -> Any:
    misread = not isinstance(_plain(text), str) or text == "<<" or _NO_BREAK_SPACE.search(text)
    style = '"' if _ACCENT.search(text) else "|" if "\n" in text else "'" if misread else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Map, _Dumper.represent_dict)


def dump_yaml(value: Any) -> str:
    text = yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000_000)
    return _ACCENT.sub(lambda match: f"\\u{ord(match[0]):04x}", text)  # or reading would join it to its letter
