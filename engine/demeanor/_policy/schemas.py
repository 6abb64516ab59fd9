"""The JSON Schemas that ship in the package, and their errors in plain words."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from demeanor._errors import suggest


class SchemaFault(NamedTuple):
    path: list[str]
    value: object
    message: str
    suggestion: str


@cache
def schema(name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads((files("demeanor") / "schemas" / f"{name}.json").read_text(encoding="utf-8"))
    return document


def schema_faults(
    name: str, value: object, *, part: str | None = None, keys: Mapping[str, set[str]] | None = None
) -> Iterator[SchemaFault]:
    """`part` picks one of the schema's definitions. `keys` has the rows that its `refers` keyword may name."""
    validator = _validator(keys) if keys else _plain_validator()
    for error in validator({**schema(name), **({"$ref": f"#/$defs/{part}"} if part else {})}).iter_errors(value):
        yield SchemaFault([str(step) for step in error.absolute_path], *_in_words(error))


@cache
def _plain_validator() -> Any:
    """Making the class takes ten times as long as checking a small document."""
    return _validator(None)


def _validator(keys: Mapping[str, set[str]] | None) -> Any:
    from jsonschema import Draft202012Validator, ValidationError, validators

    def refers(validator: Any, table: str, given: Any, schema: Any) -> Iterator[ValidationError]:
        if keys and isinstance(given, str) and given not in keys[table]:
            yield ValidationError(suggest(given, keys[table]))

    checker = Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "number": lambda _, given: type(given) in (int, float) and abs(given) < float("inf"),
            "integer": lambda _, given: type(given) is int,
        }
    )
    return validators.extend(Draft202012Validator, {"refers": refers}, type_checker=checker)  # type: ignore[no-untyped-call]


def _in_words(error: Any) -> tuple[object, str, str]:
    if error.validator == "additionalProperties":
        extra = min(error.instance.keys() - error.schema["properties"].keys())
        return extra, "is unknown", suggest(extra, error.schema["properties"])
    if error.validator == "required":
        return error.message.split("'")[1], "is missing", "add it"
    if error.validator == "refers":
        return error.instance, "is unknown", error.message
    if error.validator == "enum":
        return error.instance, "is unknown", suggest(error.instance, map(str, error.validator_value))
    if error.validator == "type":
        wanted = error.validator_value
        return (
            error.instance,
            "has the wrong type",
            f"use a JSON {wanted if isinstance(wanted, str) else ' or '.join(wanted)}",
        )
    return error.instance, "is out of range", f"its {error.validator} is {error.validator_value}"
