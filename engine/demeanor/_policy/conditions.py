"""The conditions that rows are written in: facts joined by `and`, `or`, `not` and comparisons with numbers.

    signal.grief >= 0.2 and not (signal.advice_request or posture.focused)

A bare fact is true when it is present; an empty condition always holds.
"""

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


@dataclass
class Facts:
    """What is known so far about a turn. A fact that nobody set is 0 and absent."""

    values: dict[str, float] = field(default_factory=dict)
    present: set[str] = field(default_factory=set)

    def put(self, name: str, value: float, present: bool | None = None) -> None:
        self.values[name] = value
        if value > 0 if present is None else present:
            self.present.add(name)
        else:
            self.present.discard(name)


Test = Callable[[Facts], bool]


@dataclass(frozen=True)
class Condition:
    holds: Test
    names: frozenset[str]


@lru_cache(maxsize=4096)
def condition(source: str) -> Condition:
    """Parse a condition, or raise ValueError with the reason."""
    if not source.strip():
        return Condition(lambda facts: True, frozenset())
    names: set[str] = set()
    try:
        body = _python(ast.parse(" ".join(source.split()), mode="eval").body, names)
        # A turn tests hundreds of conditions. Only checked names and numbers get into this code, as literals.
        return Condition(eval(f"lambda facts: {body}", {"__builtins__": {}, "inf": math.inf}), frozenset(names))
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError("it does not parse") from error


def sure_facts(source: str) -> frozenset[str]:
    """The facts that have been set whenever the condition holds."""
    try:
        names = condition(source).names
    except ValueError:
        return frozenset()
    return _sure(ast.parse(" ".join(source.split()), mode="eval").body, holds=True) if names else names


def _sure(node: ast.expr, *, holds: bool) -> frozenset[str]:
    match node:
        case ast.BoolOp(op, values):
            each = [_sure(value, holds=holds) for value in values]
            return frozenset.union(*each) if isinstance(op, ast.And) == holds else frozenset.intersection(*each)
        case ast.UnaryOp(ast.Not(), operand):
            return _sure(operand, holds=not holds)
    leaf = condition(ast.unparse(node))
    return frozenset() if leaf.holds(Facts()) == holds else leaf.names


def _python(node: ast.expr, names: set[str]) -> str:
    match node:
        case ast.BoolOp(op, values):
            joint = " or " if isinstance(op, ast.Or) else " and "
            return f"({joint.join([_python(value, names) for value in values])})"
        case ast.UnaryOp(ast.Not(), operand):
            return f"not {_python(operand, names)}"
        case ast.Compare(left, [op], [ast.Constant(int() | float() as number)]) if type(op) in _COMPARISONS:
            return f"facts.values.get({_name(left, names)!r}, 0.0) {_COMPARISONS[type(op)]} {number!r}"
        case _:
            return f"{_name(node, names)!r} in facts.present"


def _name(node: ast.expr, names: set[str]) -> str:
    match node:
        case ast.Attribute(ast.Name(space), attribute):
            names.add(f"{space}.{attribute}")
            return f"{space}.{attribute}"
        case _:
            raise ValueError(f"`{ast.unparse(node)}` is neither a fact nor a fact compared with a number")
