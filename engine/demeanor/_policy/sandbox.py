"""Jinja's sandbox, with strict variables and a meter on all that a template can repeat or enlarge.

Work is counted in characters, and is paid for before it is done. Lint refuses a template that could run away, but a
stored revision may be older than lint's rules, so nothing here relies on them.
"""

from collections.abc import Callable, Iterator, Mapping, MappingView
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, nodes, pass_context
from jinja2.filters import FILTERS as JINJA_FILTERS
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from demeanor._errors import DemeanorError

LONGEST_OUTPUT = 2_000_000
LARGEST_NUMBER = 10**18
LARGEST_PRECISION = 20  # of `round`, and the widest indent of `tojson`

STEP = 20  # what an item or an operation costs
ALLOWANCE = 500_000
_PER_INPUT = 30  # a template that is given more may do this much more for each character,
_MOST_WORK = 40_000_000  # up to here

FILTERS = (
    "abs", "capitalize", "default", "first", "float", "int", "items", "join", "last", "length", "list", "lower", "map",
    "max", "min", "reject", "rejectattr", "replace", "round", "select", "selectattr", "sort", "string", "title",
    "tojson", "trim", "truncate", "upper",
)  # fmt: skip
METHODS = ("get", "items", "keys", "values")

_FREE = ("default", "first", "last", "length")
_LAZY = ("items", "map", "reject", "rejectattr", "select", "selectattr")
_ITEM_BY_ITEM = (*_LAZY, "join", "list", "max", "min", "sort")
_METER = "the meter"  # no template can spell these
_WEIGHED, _LOOPED = "weighed value", "looped value"


class LimitError(TemplateError):
    """Its message never quotes a variable."""


class _Meter:
    __slots__ = ("left", "unweighed")

    def __init__(self, variables: Mapping[str, Any]) -> None:
        self.left = ALLOWANCE
        self.unweighed: Mapping[str, Any] | None = variables

    def pay(self, work: int) -> None:
        self.left -= work
        if self.left < 0 and self.unweighed is not None:
            self.left += min(_MOST_WORK, _PER_INPUT * _weight(dict(self.unweighed)))
            self.unweighed = None
        if self.left < 0:
            raise LimitError("it does too much work")


def _weight(value: Any) -> int:
    """A template pays for each list that it builds, so none is deeper or longer than the meter allows."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, dict):
        value = value.items()
    elif not isinstance(value, (list, tuple, MappingView)):
        return STEP
    total = STEP
    for each in value:
        total += STEP + (len(each) if type(each) is str else _weight(each))
    return total


@pass_context
def _weighed(context: Context, value: Any) -> Any:
    context.parent[_METER].pay(_weight(value))
    return value


@pass_context
def _looped(context: Context, items: Any, body: int) -> Any:
    context.parent[_METER].pay(len(items) * body)
    return items


def _metered(name: str) -> Callable[..., Any]:
    plain: Any = JINJA_FILTERS[name]
    wants = getattr(getattr(plain, "jinja_pass_arg", None), "name", "")
    plain = getattr(plain, "__wrapped__", plain) if name in _ITEM_BY_ITEM else plain
    by_item, is_lazy = name in _ITEM_BY_ITEM, name in _LAZY

    @pass_context
    def metered(context: Context, value: Any, *args: Any, **named: Any) -> Any:
        given = (*args, *named.values()) if named else args
        each = sum(map(_weight, given))
        work = _weight(value)
        if by_item:
            work += len(value) * (STEP + each)
        elif name == "replace":
            work += (str(value).count(str(args[0] if args else named["old"])) + 1) * each
        elif name == "trim":
            work += work * each // STEP
        elif name in ("round", "tojson"):
            if any(_weight(one) > STEP or (isinstance(one, int) and abs(one) > LARGEST_PRECISION) for one in given):
                raise LimitError(f"`{name}` takes no number over {LARGEST_PRECISION}")
            work *= LARGEST_PRECISION if given else 1
        context.parent[_METER].pay(work + each)
        if wants:
            first = context.eval_ctx if wants == "eval_context" else context if wants == "context" else _sandbox()
            result = plain(first, value, *args, **named)
        else:
            result = plain(value, *args, **named)
        return list(result) if is_lazy else result

    return metered


def _for_numbers(test: Any) -> Callable[..., bool]:
    """These tests use `%`, which would pad a text to any width."""

    def checked(value: Any, *args: Any) -> bool:
        if not isinstance(value, int | float):
            raise LimitError("only a number is odd, even or divisible")
        return bool(test(value, *args))

    return checked


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**", "%"])

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) for side in (left, right)):
            raise LimitError(f"`{operator}` is not allowed here")
        if max(abs(left), abs(right)) > LARGEST_NUMBER:
            raise LimitError("a number is too large")
        return super().call_binop(context, operator, left, right)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj and attribute not in METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def is_safe_callable(self, obj: Any) -> bool:
        return isinstance(getattr(obj, "__self__", None), dict) and obj.__name__ in METHODS


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, optimized=False)
    sandbox.globals.clear()
    # Jinja runs a filter on constants while it compiles, unless the filter takes the context, as the metered ones do.
    sandbox.filters = {name: sandbox.filters[name] if name in _FREE else _metered(name) for name in FILTERS}
    sandbox.filters |= {_WEIGHED: _weighed, _LOOPED: _looped}
    sandbox.tests |= {name: _for_numbers(sandbox.tests[name]) for name in ("odd", "even", "divisibleby")}
    return sandbox


def parse(source: str) -> nodes.Template:
    return _sandbox().parse(source)


def _through(name: str, node: Any, *args: nodes.Expr) -> Any:
    if not args and isinstance(node, nodes.Const | nodes.TemplateData):
        return node
    return nodes.Filter(node, name, list(args), [], None, None, lineno=node.lineno)


def _put_meters(node: nodes.Node, *, buffered: bool) -> int:
    """Returns what it costs to pass the node once. Output that is not `buffered` is counted as it leaves."""
    buffered |= isinstance(node, nodes.AssignBlock | nodes.FilterBlock) or getattr(node, "recursive", False)
    cost = STEP + sum(_put_meters(child, buffered=buffered) for child in node.iter_child_nodes())
    match node:
        case nodes.Const(value=str(text)) | nodes.TemplateData(data=text):
            return cost + len(text)
        case nodes.For():
            node.iter = _through(_LOOPED, node.iter, nodes.Const(cost))
        case nodes.Concat() | nodes.Output() if buffered or isinstance(node, nodes.Concat):
            node.nodes = [_through(_WEIGHED, each) for each in node.nodes]
        case nodes.List() | nodes.Tuple() if getattr(node, "ctx", "load") == "load":
            node.items = [_through(_WEIGHED, each) for each in node.items]
        case nodes.Compare(ops=[nodes.Operand(op=op, expr=nodes.Const())]) if op not in ("in", "notin"):
            pass
        case nodes.Compare():
            for side in (node, *node.ops):
                side.expr = _through(_WEIGHED, side.expr)  # type: ignore[attr-defined]
        case nodes.Add() | nodes.Sub() | nodes.FloorDiv():
            node.left, node.right = _through(_WEIGHED, node.left), _through(_WEIGHED, node.right)
        case nodes.Pair():
            node.key, node.value = _through(_WEIGHED, node.key), _through(_WEIGHED, node.value)
        case nodes.Test() | nodes.Getitem(arg=nodes.Slice()):
            node.node = _through(_WEIGHED, node.node)
            if isinstance(node, nodes.Test):
                node.args = [_through(_WEIGHED, each) for each in node.args]
    return cost


@lru_cache(maxsize=512)
def _compiled(source: str) -> Template | Exception:
    try:
        tree = parse(source)
        _put_meters(tree, buffered=False)
        return _sandbox().from_string(tree.set_environment(_sandbox()))  # type: ignore[arg-type]
    except Exception as error:  # Python's own compiler has limits too
        return error.with_traceback(None)


def render(source: str, variables: Mapping[str, Any]) -> str:
    if "{" not in source:
        return source.strip()
    if isinstance(template := _compiled(source), Exception):
        raise DemeanorError(f"a template failed: {template}") from template
    try:
        context = template.new_context({**variables, _METER: _Meter(variables)}, shared=True)
        return _joined(template.root_render_func(context)).strip()
    except Exception as error:  # a filter may raise anything
        raise DemeanorError(f"a template failed: {error}") from error


def _joined(parts: Iterator[str]) -> str:
    kept, total = [], 0
    for part in parts:
        total += len(part)
        if total > LONGEST_OUTPUT:
            raise LimitError(f"its output is over {LONGEST_OUTPUT} characters")
        kept.append(part)
    return "".join(kept)
