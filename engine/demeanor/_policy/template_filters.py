"""What each filter and test of a template takes and gives, as shapes."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from jinja2.filters import FILTERS as JINJA_FILTERS
from jinja2.tests import TESTS

from demeanor._errors import suggest
from demeanor._policy.sandbox import FILTERS, LARGEST_PRECISION
from demeanor._policy.template_shapes import NONE, NUMBER, TEXT, RefusedError, Shape, either, list_of, one_of, optional

SIZED = ("text", "list", "mapping")
GUARD = "guard it with `{% if … is defined %}`, or use `| default(…)`"
_ORDERINGS = ("gt", "ge", "lt", "le", "gteq", "lteq", "greaterthan", "lessthan", ">", ">=", "<", "<=")
_MOST_WRITTEN = 2000


def need(shape: Shape, what: str, *kinds: str) -> Shape:
    if shape.absent:
        raise RefusedError(f"uses {what}, which may be missing", GUARD)
    if kinds and shape.nullable:
        raise RefusedError(f"uses {what}, which may be none", "guard it with `{% if … %}`")
    if kinds and shape.kind not in (*kinds, "mixed"):
        raise RefusedError(f"uses {what}, which is a {shape.kind}, as a {' or '.join(kinds)}", "convert it first")
    return shape


def field(owner: Shape, key: Any, what: str) -> Shape:
    if need(owner, what, *SIZED, "number").kind == "mixed":
        return Shape("mixed")
    if isinstance(key, int) and owner.kind in ("list", "text"):
        found = owner.fields.get(key) or item_of(owner, what)
        return found if (key if key >= 0 else -key - 1) < owner.least else optional(found)
    if owner.kind != "mapping":
        raise RefusedError(f"asks {what}, which is a {owner.kind}, for {key!r}", "use a filter, as in `| upper`")
    if key not in owner.fields:
        raise RefusedError(f"asks {what} for the unknown {key!r}", suggest(key, map(str, owner.fields)))
    return owner.fields[key]


def item_of(shape: Shape, what: str) -> Shape:
    if need(shape, what, *SIZED).kind == "mapping":
        return one_of(shape.fields)
    return shape.item or (Shape("text", 1, 1, 1) if shape.kind == "text" else Shape("mixed"))


def any_of(shapes: Sequence[Shape]) -> Shape:
    return reduce(either, shapes) if shapes else Shape("mixed")


def joined(parts: Sequence[Shape], size: int | None = None) -> Shape:
    """A text made of the parts."""
    size = sum(each.size for each in parts) if size is None else size
    grown = sorted(each.doublings for each in parts)
    return Shape(
        "text",
        size,
        size,
        holds=frozenset().union(*(each.holds for each in parts)),
        doublings=max([0, *grown[-1:], *(each + 1 for each in grown[-2:-1])]),
        written="".join(each.written for each in parts)[:_MOST_WRITTEN],
    )


def constant(shape: Shape | None) -> Any:
    return next(iter(shape.choices)) if shape and shape.choices and len(shape.choices) == 1 else None


def _bound(name: str, function: Any, args: Sequence[Shape], named: Mapping[str, Shape]) -> Any:
    signature = inspect.signature(function)
    passed = hasattr(function, "jinja_pass_arg") and next(iter(signature.parameters)) not in ("seq", "value")
    try:
        return signature.bind(*[None] * passed, None, *args, **named).arguments
    except TypeError as error:
        raise RefusedError(f"gives `{name}` the wrong arguments", str(error)) from None


def check_test(name: Any, value: Shape, args: Sequence[Shape], what: str) -> None:
    if name in _ORDERINGS and args:
        need(args[0], f"what {what} is compared with", *need(value, what, "number", "text", "list").kind.split())
        return
    if name not in TESTS:
        raise RefusedError(f"uses the unknown test {name!r}", suggest(name, filter(str.isalpha, TESTS)))
    _bound(name, TESTS[name], args, {})
    if name in ("odd", "even", "divisibleby"):
        need(value, what, "number")
    elif name == "in":
        need(args[0], f"what {what} is looked for in", *SIZED)
    if args or name in ("lower", "upper"):
        need(value, what)


def _attribute(item: Shape, name: Shape | None, what: str) -> Shape:
    for key in () if constant(name) is None else str(constant(name)).split("."):
        item = field(item, int(key) if key.isdecimal() else key, f"an item of {what}")
    return item


def filtered(name: Any, value: Shape, args: Sequence[Shape], named: Mapping[str, Shape], what: str) -> Shape:
    if name not in FILTERS:
        raise RefusedError(f"uses the unknown filter {name!r}", suggest(name, FILTERS))
    given = _bound(name, JINJA_FILTERS[name], args, named)
    if name == "default":
        other, present = given.get("default_value", one_of([""])), replace(value, absent=False)
        if "boolean" in given:
            return replace(either(replace(present, nullable=False), other), holds=value.holds)
        return either(present, other) if value.absent else value
    need(value, what)
    if name in ("round", "tojson", "truncate"):
        number = next((given[each] for each in ("precision", "indent", "length") if each in given), None)
        size = constant(number and need(number, f"the argument of `{name}`", "number"))
        if size is not None and (
            size < len("...") and "end" not in given if name == "truncate" else abs(size) > LARGEST_PRECISION
        ):
            raise RefusedError(f"gives `{name}` {size}, which is out of range", "use an ordinary size")
    match name:
        case "abs" | "round":
            need(value, what, "number")
            return NUMBER
        case "int" | "float":
            return NUMBER
        case "length":
            return replace(NUMBER, least=min(1, need(value, what, *SIZED).least))
        case "string" | "tojson" | "trim" if not args and not named:
            return joined([value])
        case "capitalize" | "lower" | "upper" | "title" | "trim" | "tojson" | "truncate":
            need(value, what, *(("text",) if name == "truncate" else ()))
            return replace(joined([value]), holds=frozenset())
        case "replace":
            old, new = constant(given["old"]), given["new"]
            everywhere = old is None or new.choices is None or str(old) in value.written
            size = value.size * max(1, new.size // max(1, len(str(old or "")))) if everywhere else value.size + new.size
            return replace(joined([value, new], size), holds=frozenset())
        case "items":
            return pairs(need(value, what, "mapping"))
    return _from_items(name, value, args, {**named, **given}, what)


def pairs(value: Shape) -> Shape:
    sides = one_of(value.fields), values_of(value)
    pair = Shape("list", sides[0].size + sides[1].size, 2, 2, Shape("mixed"), dict(enumerate(sides)))
    return list_of(pair, value.least, value.count)


def values_of(value: Shape) -> Shape:
    return replace(any_of(list(value.fields.values())), absent=False)


def _from_items(name: str, value: Shape, args: Sequence[Shape], given: Mapping[str, Any], what: str) -> Shape:
    item = item_of(value, what)
    part = _attribute(item, given.get("attribute") if name != "sort" else None, what)
    match name:
        case "first" | "last" | "min" | "max":
            return item if value.least else optional(item)
        case "join":
            between = given.get("d", NONE)
            size = value.count * (need(part, f"an item of {what}").size + between.size)
            return replace(joined([value, between] if "d" in given else [value], size), holds=frozenset())
        case "sort":
            for key in str(constant(given.get("attribute")) or "").split(","):
                need(
                    _attribute(item, one_of([key]) if key else None, what),
                    f"an item of {what}",
                    "text",
                    "number",
                    "list",
                )
        case "map" if args:
            item = filtered(constant(args[0]), item, args[1:], given.get("kwargs", {}), f"an item of {what}")
        case "map":
            item = replace(part, absent=part.absent and "default" not in given)
        case "select" | "reject" | "selectattr" | "rejectattr":
            if name.endswith("attr"):
                part, args = _attribute(item, args[0] if args else TEXT, what), args[1:]
            if args:
                check_test(constant(args[0]), part, args[1:], f"an item of {what}")
            else:
                need(part, f"an item of {what}")
            if name == "selectattr" and item.kind == "mapping" and (key := constant(given["args"][0])) in item.fields:
                item = replace(item, fields={**item.fields, key: replace(part, absent=False)})
            return list_of(item, 0, value.count)
    return list_of(item, value.least, value.count)
