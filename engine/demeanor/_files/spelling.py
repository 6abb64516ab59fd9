"""Names and values as people type them: stray case and spaces, decimal commas, and numbers in quotes."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from demeanor._errors import InputError, shown
from demeanor._vocabulary import FLAGS

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?")
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


def tidy(name: str) -> str:
    return name.translate(_INVISIBLE).strip().lower()


def spelled(name: Any, known: Collection[Any]) -> Any:
    """The one known name that differs only in case and spaces. Anything else stays, for its user to report."""
    if not isinstance(name, str) or name in known:
        return name
    wanted = tidy(name)
    matches = [each for each in known if isinstance(each, str) and tidy(each) == wanted]
    return matches[0] if len(matches) == 1 else name


def respelled(record: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The record with its keys spelled as they are known."""
    result = {}
    for given, value in record.items():
        if (key := spelled(given, known)) in result:
            raise InputError(f"the key {shown(key)} appears twice, in different case or spacing")
        result[key] = value
    return result


def conformed(value: Any, schema: Mapping[str, Any]) -> Any:
    """The value with its keys, choices, numbers and flags as a JSON Schema has them. A valid value is not changed."""
    if isinstance(value, dict):
        fields, others = schema.get("properties", {}), schema.get("additionalProperties") or {}
        record = respelled(value, fields or schema.get("propertyNames", {}).get("enum", ()))
        return {key: conformed(each, fields.get(key, others)) for key, each in record.items()}
    if isinstance(value, list):
        return [conformed(each, schema.get("items", {})) for each in value]
    if not isinstance(value, str):
        return value
    if choices := schema.get("then", schema).get("enum"):
        return spelled(value, choices)
    types = schema.get("type", ())
    if "number" in types or "integer" in types:
        return _number(value)
    return FLAGS.get(tidy(value), value) if "boolean" in types else value


def _number(text: str) -> int | float | str:
    digits = tidy(text)
    if _INTEGER.fullmatch(digits):
        return int(digits)
    if _DECIMAL.fullmatch(digits) and not _THOUSANDS_OR_DECIMAL.fullmatch(digits):
        return float(digits.replace(",", "."))
    return text
