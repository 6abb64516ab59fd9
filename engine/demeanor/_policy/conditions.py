"""The conditions that rows are written in: facts joined by `and`, `or`, `not` and comparisons with numbers.

    signal.grief >= 0.2 and not (signal.advice_request or posture.focused)

A bare fact is true when it is present; an empty condition always holds.
"""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

_COMPARISONS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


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
        return Condition(_test(ast.parse(" ".join(source.split()), mode="eval").body, names), frozenset(names))
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError("it does not parse") from error


def _test(node: ast.expr, names: set[str]) -> Test:
    match node:
        case ast.BoolOp(op, values):
            tests = [_test(value, names) for value in values]
            settles = isinstance(op, ast.Or)

            def joined(facts: Facts) -> bool:
                for test in tests:
                    if test(facts) is settles:
                        return settles
                return not settles

            return joined
        case ast.UnaryOp(ast.Not(), operand):
            inner = _test(operand, names)
            return lambda facts: not inner(facts)
        case ast.Compare(left, [op], [ast.Constant(int() | float() as number)]) if type(op) in _COMPARISONS:
            compared, compare = _name(left, names), _COMPARISONS[type(op)]
            return lambda facts: compare(facts.values.get(compared, 0.0), number)
        case _:
            name = _name(node, names)
            return lambda facts: name in facts.present


def _name(node: ast.expr, names: set[str]) -> str:
    match node:
        case ast.Attribute(ast.Name(space), attribute):
            names.add(f"{space}.{attribute}")
            return f"{space}.{attribute}"
        case _:
            raise ValueError(f"`{ast.unparse(node)}` is neither a fact nor a fact compared with a number")
