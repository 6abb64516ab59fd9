"""JSON and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._files.text import line_at

DEEPEST = 64

# The usual causes of a syntax error, which parsers' own messages do not name. `‸` is where the parser stopped.
_HINTS = (
    (r"‸```", "remove the Markdown fence"),
    (r"‸(//|#|/\*)", "remove the comment"),
    (r"‸\t", "indent with spaces, not tabs"),
    (r"‸\xa0", "replace the no-break space"),
    (r"‸[“”‘’']", 'use straight double quotes (")'),
    (r"\d,‸\d", "write a number with a decimal point"),
    (r",\s*‸[]}]|‸,\s*([]}]|$)", "remove the last comma"),
)


def parse_json(text: str | bytes, name: str, *, unique_keys: bool = False) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=_unique if unique_keys else None)
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not valid JSON: {_described(error)}") from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not valid UTF-8") from error
    except ValueError as error:
        raise InputError(f"{name} has a number with too many digits") from error
    except RecursionError:
        raise _too_deep(name) from None
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(DEEPEST):
        level = [child for each in level for child in _children(each) if isinstance(child, dict | list)]
        if not level:
            return value
    raise _too_deep(name)


def json_values(text: str, name: str) -> Iterator[tuple[str, Any]]:
    """With its place: a file's one JSON value, or each of its lines if it is JSON Lines."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    first, _, rest = text.strip().partition("\n")
    if rest and _is_whole(first):
        for number, line in enumerate(text.split("\n"), 1):
            if (line := line.lstrip("\ufeff")).strip():
                yield f"{name}, line {number}", parse_json(line, f"{name}, line {number}", unique_keys=True)
    elif first:
        yield name, parse_json(text, name, unique_keys=True)


def syntax_hint(text: str, at: int) -> str:
    around = f"{text[max(0, at - 80) : at]}‸{text[at : at + 80]}"
    return next((f"; {hint}" for pattern, hint in _HINTS if re.search(pattern, around)), "")


def _is_whole(line: str) -> bool:
    try:
        parse_json(line, "")
    except InputError:
        return False
    return True


def _described(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    line = f"line {line_at(text, at)}, " if "\n" in text.rstrip() else ""
    return f"{error.msg.removesuffix(' at')} at {line}column {error.colno}{syntax_hint(text, at)}"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(value := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {shown(key)} appears twice")
    return value


def _children(value: dict[str, Any] | list[Any]) -> Any:
    return value.values() if isinstance(value, dict) else value


def _too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested deeper than the limit of {DEEPEST} levels")
