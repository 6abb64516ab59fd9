"""What a template's test proves on each of its sides, as the paths of values that are then safe to use."""

from typing import Any

from jinja2 import nodes

Path = tuple[Any, ...]  # a name, then keys. As a guard it says that the value is defined,
SET = "is not none"  # and with one of these at its end, more than that.
TRUE = "is true"
EMPTY = "is empty"
Guards = frozenset[Path]

_NOTHING: Guards = frozenset()
_MIRRORED = {"lt": "gteq", "lteq": "gt", "ne": "eq"}
_MOST_PLACES = 50


def path_of(node: nodes.Node | None) -> Path:
    """Empty for a value that is computed."""
    match node:
        case nodes.Name():
            return (node.name,)
        case nodes.Getattr():
            return member(node.node, nodes.Const(node.attr))
        case nodes.Getitem():
            return member(node.node, node.arg)
        case nodes.Call(node=nodes.Getattr(attr="get", node=owner), args=[key]):
            return member(owner, key)
        case nodes.Filter(name="length"):
            return path_of(node.node)
    return ()


def member(owner: nodes.Node, key: nodes.Node) -> Path:
    above, name = path_of(owner), key.value if isinstance(key, nodes.Const) else path_of(key)
    return (*above, name) if above and name != () else ()


def _known(path: Path, *more: Any) -> Guards:
    return frozenset([path, *((*path, each) for each in more)]) if path else _NOTHING


def proved(test: nodes.Node) -> tuple[Guards, Guards]:
    """When it is true, and when it is false."""
    match test:
        case nodes.Not():
            return proved(test.node)[::-1]
        case nodes.And() | nodes.Or():
            (yes, no), (also, nor) = proved(test.left), proved(test.right)
            return (yes | also, no & nor) if isinstance(test, nodes.And) else (yes & also, no | nor)
        case nodes.Test(name="defined" | "undefined"):
            sides = _known(path_of(test.node)), _NOTHING
            return sides if test.name == "defined" else sides[::-1]
        case nodes.Test(name="none"):
            return _NOTHING, _known(path_of(test.node), SET)
        case nodes.Test(name="string" | "number" | "mapping"):
            return _known(path_of(test.node), SET), _NOTHING
        case nodes.Filter(
            name="default", node=nodes.Node() as value, args=[] | [nodes.Const(value=None | False | 0 | "")]
        ):
            return proved(value)[0], _NOTHING
        case nodes.Call(
            node=nodes.Getattr(attr="get", node=owner), args=[key, nodes.Const(value=None | False | 0 | "")]
        ):
            return _known(member(owner, key), SET, TRUE, 0), _NOTHING
        case nodes.Compare(ops=[operand]):
            sides = _compared(test.expr, _MIRRORED.get(operand.op, operand.op), operand.expr)
            return sides[::-1] if operand.op in _MIRRORED or operand.op == "notin" else sides
    path = path_of(test)
    return _known(path, SET, TRUE, 0), frozenset([(*path, EMPTY)]) if path else _NOTHING


def _compared(left: nodes.Node, op: str, right: nodes.Node) -> tuple[Guards, Guards]:
    path = path_of(left)
    if op in ("in", "notin"):
        listed = isinstance(right, nodes.List | nodes.Tuple)
        return _known(path, SET) if listed else _known(member(right, left)), _NOTHING
    if not isinstance(right, nodes.Const):
        return _NOTHING, _NOTHING
    if op == "eq" and not right.value:
        return _NOTHING, _known(path, SET) if right.value is None else _known(path, TRUE, 0)
    if isinstance(right.value, int | float) and (right.value > 0 or op == "gt"):
        return _known(path, SET, TRUE, *range(int(min(right.value, _MOST_PLACES)) + (op == "gt"))), _NOTHING
    return _known(path, SET), _NOTHING
