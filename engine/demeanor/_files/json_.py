"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.text import Source, decode, encoding_of, name_of, read_bytes

DEEPEST = 64

_LINE_END = re.compile(rb"\r\n|\r|\n")


def parse_json(text: str | bytes, name: str) -> Any:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in error.doc.strip() else f"column {error.colno}"
        reason = error.msg.removesuffix(" at")
        raise InputError(f"{name} is not valid JSON: {reason} at {place}{syntax_hint(error.doc, error.pos)}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not valid UTF-8") from error
    except ValueError as error:
        raise InputError(f"{name} has a number with too many digits") from error
    except RecursionError:
        raise _too_deep(name) from None
    level = [value]
    for _ in range(DEEPEST):
        level = [child for each in level if isinstance(each, dict | list) for child in _children(each)]
        if not level:
            return value
    raise _too_deep(name)


def syntax_hint(text: str, at: int) -> str:
    """The usual causes, which parsers' own messages do not name."""
    if text.startswith("```", at):
        return "; remove the Markdown fence"
    if text.startswith(("//", "#", "/*"), at):
        return "; remove the comment"
    if text.startswith("\t", at):
        return "; indent with spaces, not tabs"
    return "; remove the last comma" if text.startswith(("]", "}"), at) and text[:at].rstrip().endswith(",") else ""


def _children(value: dict[str, Any] | list[Any]) -> Any:
    return value.values() if isinstance(value, dict) else value


def _too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested deeper than the limit of {DEEPEST} levels")


def tidy_keys(record: Mapping[str, Any]) -> dict[str, Any]:
    """Field names without stray case or spaces. A name that is already tidy wins."""
    return {**{str(key).strip().lower(): value for key, value in record.items()}, **{
        key: value for key, value in record.items() if str(key) == str(key).strip().lower()
    }}  # fmt: skip


def json_lines(source: Source) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    """Each line that is not blank, by number: its object, or what is wrong with it."""
    return lines_in(read_bytes(source), name_of(source))


def lines_in(data: bytes, name: str) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    if encoding_of(data).startswith(("utf-16", "utf-32")):
        data = decode(data, name).encode()
    for number, line in enumerate(_LINE_END.split(data), 1):
        if line := line.removeprefix(b"\xef\xbb\xbf").strip(b" \t\x1a"):
            try:
                record = parse_json(line, f"line {number}")
                if not isinstance(record, dict):
                    raise InputError(f"line {number} must be a JSON object, not {shown(record)}")
            except InputError as error:
                yield number, error
            else:
                yield number, tidy_keys(record)
