"""Walk every branch of a template with the shapes of its variables. Nothing is run, and each node is seen once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from jinja2 import nodes

from demeanor._errors import suggest
from demeanor._policy.sandbox import ALLOWANCE, METHODS, STEP
from demeanor._policy.template_filters import (
    SIZED,
    any_of,
    check_test,
    constant,
    field,
    filtered,
    item_of,
    joined,
    need,
    pairs,
    values_of,
)
from demeanor._policy.template_guards import EMPTY, SET, TRUE, Guards, member, path_of, proved
from demeanor._policy.template_shapes import (
    NONE,
    NUMBER,
    RefusedError,
    Shape,
    either,
    list_of,
    mapping,
    merged,
    one_of,
    optional,
)

DEEPEST_LOOPS = 3
_MOST_DOUBLINGS = 3
_COUNTER = replace(NUMBER, least=1)
_LOOP = {
    **dict.fromkeys(("index", "revindex", "length", "depth"), _COUNTER),
    **dict.fromkeys(("index0", "revindex0", "depth0", "first", "last"), NUMBER),
}
_SIMPLER = "use fewer loops, and do not build a text from copies of itself"
_LOADS = nodes.Include | nodes.Import | nodes.FromImport | nodes.Extends


@dataclass(frozen=True)
class _Scope:
    names: dict[str, Shape]
    guards: Guards = frozenset()
    times: int = 1  # how often the loops around it run it
    loops: int = 0

    def given(self, guards: Guards = frozenset()) -> "_Scope":
        return replace(self, names=dict(self.names), guards=self.guards | guards)

    def emptied(self) -> frozenset[str]:
        """The variables that are empty here, and so cannot be lost."""
        return frozenset().union(*(each.holds for name, each in self.names.items() if (name, EMPTY) in self.guards))


def output_of(tree: nodes.Template, variables: Mapping[str, Shape]) -> Shape:
    """Or raise RefusedError."""
    names = {name: replace(each, holds=frozenset([name])) for name, each in variables.items()}
    merged.set(0)
    return _Walk().body(tree.body, _Scope(names))[0]


def _named(node: nodes.Node | None) -> str:
    path = () if isinstance(node, nodes.Filter) else path_of(node)
    if path:
        return "`" + ".".join(str(each[-1] if isinstance(each, tuple) else each) for each in path) + "`"
    return f"the result of `{node.name}`" if isinstance(node, nodes.Filter) else "a value"


class _Walk:
    def __init__(self) -> None:
        self._work = 0

    def _pay(self, shape: Shape, scope: _Scope, work: int) -> Shape:
        self._work += scope.times * work
        if self._work > 2 * ALLOWANCE or shape.size > ALLOWANCE or shape.doublings > _MOST_DOUBLINGS:
            raise RefusedError("can do too much work", _SIMPLER)
        return shape

    def body(self, statements: Sequence[nodes.Node], scope: _Scope) -> tuple[Shape, _Scope]:
        parts = []
        for statement in statements:
            output, scope = self._statement(statement, scope)
            parts += output
        return self._pay(_in_sequence(parts), scope, 0), scope

    def _statement(self, node: nodes.Node, scope: _Scope) -> tuple[list[Shape], _Scope]:
        match node:
            case nodes.Output():
                return [self._needed(each, scope) for each in node.nodes], scope
            case nodes.If():
                return self._branches(node, scope)
            case nodes.For():
                return [self._loop(node, scope)], scope
            case nodes.Assign():
                return [], _assigned(node.target, self._value(node.node, scope), scope)
            case nodes.AssignBlock() | nodes.FilterBlock():
                text = self.body(node.body, scope)[0]
                if isinstance(node, nodes.FilterBlock):
                    return [need(self._filter(node.filter, scope, text), "a filter block", "text")], scope
                text = self._filter(node.filter, scope, text) if node.filter else text
                return [], _assigned(node.target, text, scope)
            case nodes.With():
                inner = scope
                for target, value in zip(node.targets, node.values, strict=True):
                    inner = _assigned(target, self._value(value, scope), inner)
                return [self.body(node.body, inner)[0]], scope
        if isinstance(node, _LOADS):
            raise RefusedError("loads another template", "write its text here")
        raise RefusedError("has a macro, a block or another such tag", "use only if, for, set, with and filter")

    def _branches(self, node: nodes.If, scope: _Scope) -> tuple[list[Shape], _Scope]:
        ends, rest = [], scope
        for branch in (node, *node.elif_):
            self._needed(branch.test, rest)
            yes, no = proved(branch.test)
            ends.append((rest.given(yes), branch.body))
            rest = rest.given(no)
        outputs, scopes = [], []
        for start, body in (*ends, (rest, node.else_)):
            output, end = self.body(body, start)
            outputs.append(replace(output, holds=output.holds | start.emptied()))
            scopes.append(end)
        names = {}
        for name in {name for each in scopes for name in each.names}:
            found = [each.names[name] for each in scopes if name in each.names]
            if any(each is not found[0] for each in found):
                found = [_guarded(each.names[name], (name,), each) for each in scopes if name in each.names]
            names[name] = any_of(found) if len(found) == len(scopes) else optional(any_of(found))
        guards = frozenset.intersection(*(each.guards for each in scopes))
        return [any_of(outputs)], replace(scope, names=names, guards=guards)

    def _loop(self, node: nodes.For, scope: _Scope) -> Shape:
        if node.recursive:
            raise RefusedError("has a recursive loop", "use a plain one")
        if scope.loops == DEEPEST_LOOPS:
            raise RefusedError(f"nests loops over {DEEPEST_LOOPS} deep", _SIMPLER)
        items = self._value(node.iter, scope)
        item = item_of(items, _named(node.iter))
        count = max(1, items.count)
        inner = _assigned(node.target, item, replace(scope, times=scope.times * count, loops=scope.loops + 1))
        inner = inner.given(proved(node.iter)[0] | {member(node.iter, node.target)})
        if node.test:
            self._needed(node.test, inner)
            inner = inner.given(proved(node.test)[0])
        loop = mapping({**_LOOP, **dict.fromkeys(("previtem", "nextitem"), optional(item))})
        output = self.body(node.body, _assigned(nodes.Name("loop", "store"), loop, inner))[0]
        repeated = replace(joined([output], output.size * count), holds=frozenset())
        return self._pay(either(repeated, self.body(node.else_, scope)[0]), inner, STEP)

    def _needed(self, node: nodes.Node, scope: _Scope, *kinds: str) -> Shape:
        return need(self._value(node, scope), _named(node), *kinds)

    def _value(self, node: nodes.Node, scope: _Scope) -> Shape:
        shape = self._computed(node, scope)
        if not isinstance(node, nodes.Filter) and (path := path_of(node)):
            return self._pay(_guarded(shape, path, scope), scope, STEP)
        return self._pay(shape, scope, STEP + (0 if isinstance(node, nodes.TemplateData) else shape.size))

    def _computed(self, node: nodes.Node, scope: _Scope) -> Shape:
        match node:
            case nodes.Const(value=str(text)) | nodes.TemplateData(data=text):
                return replace(one_of([text]), least=len(text), written=text, doublings=-1)
            case nodes.Const(value=None):
                return NONE
            case nodes.Const(value=number) | nodes.Neg(node=nodes.Const(value=int(number))):
                number = -number if isinstance(node, nodes.Neg) else number
                return replace(NUMBER, choices=frozenset([number]), least=int(number != 0), doublings=-1)
            case nodes.Name():
                if node.name not in scope.names:
                    raise RefusedError(f"uses the unknown variable {node.name!r}", suggest(node.name, scope.names))
                return scope.names[node.name]
            case nodes.Getattr():
                if node.attr.startswith("_"):
                    raise RefusedError(f"reaches for the private attribute {node.attr!r}", "leave it out")
                return field(self._value(node.node, scope), node.attr, _named(node.node))
            case nodes.Getitem(arg=nodes.Slice() as cut):
                whole = self._needed(node.node, scope, "text", "list")
                ends = [
                    self._needed(each, scope, "number") if each else None for each in (cut.start, cut.stop, cut.step)
                ]
                stop = constant(ends[1])
                count = min(whole.count, stop) if isinstance(stop, int) and stop > 0 else whole.count
                least = min(1, whole.least) if not ends[0] and isinstance(stop, int) and stop > 0 else 0
                return replace(whole, count=count, least=least, fields={}, choices=None, holds=frozenset())
            case nodes.Getitem():
                return self._member(node.node, node.arg, scope)
            case nodes.Call():
                return self._call(node, scope)
            case nodes.Filter():
                return self._filter(node, scope)
            case nodes.Test():
                args = [self._needed(each, scope) for each in node.args]
                check_test(node.name, self._value(node.node, scope), args, _named(node.node))
                return NUMBER
            case nodes.List() | nodes.Tuple():
                items = [self._needed(each, scope) for each in node.items]
                whole = replace(joined(items), kind="list", count=len(items), least=len(items), holds=frozenset())
                return replace(whole, item=any_of(items) if items else None, fields=dict(enumerate(items)))
            case nodes.Dict():
                keys = [self._needed(each.key, scope, "text", "number") for each in node.items]
                values = [self._needed(each.value, scope) for each in node.items]
                whole = mapping(dict(zip(map(constant, keys), values, strict=True)))
                kind = "mixed" if None in whole.fields else "mapping"
                return replace(whole, kind=kind, size=joined(keys + values).size, doublings=joined(values).doublings)
            case nodes.Concat():
                return joined([self._needed(each, scope) for each in node.nodes])
            case nodes.CondExpr():
                self._needed(node.test, scope)
                sides = []
                for guards, side in zip(proved(node.test), (node.expr1, node.expr2), strict=True):
                    value = self._value(side or nodes.Const(""), inner := scope.given(guards))
                    sides.append(replace(value, holds=value.holds | inner.emptied()))
                return any_of(sides)
            case nodes.And() | nodes.Or():
                left, (yes, no) = self._needed(node.left, scope), proved(node.left)
                if isinstance(node, nodes.And):
                    return either(left, self._value(node.right, scope.given(yes)))
                left = replace(left, nullable=False, least=max(1, left.least))
                return replace(either(left, self._value(node.right, scope.given(no))), holds=left.holds)
            case nodes.UnaryExpr():
                self._needed(node.node, scope, *(() if isinstance(node, nodes.Not) else ("number",)))
                return NUMBER
            case nodes.BinExpr():
                return self._arithmetic(node, scope)
            case nodes.Compare():
                return self._comparison(node, scope)
        raise RefusedError("has an expression that templates do not support", "write it more simply")

    def _member(self, owner: nodes.Node, key: nodes.Node, scope: _Scope) -> Shape:
        whole, name, what = self._value(owner, scope), self._needed(key, scope), _named(owner)
        if (only := constant(name)) is not None:
            found = field(whole, only, what)
            return replace(found, absent=False) if only == -1 and (*path_of(owner), 0) in scope.guards else found
        if need(whole, what, *SIZED).kind != "mapping":
            return item_of(whole, what)  # whether a computed place is in range cannot be told
        if name.choices is None:
            return optional(values_of(whole))
        return any_of([whole.fields.get(each, optional(values_of(whole))) for each in sorted(name.choices, key=str)])

    def _call(self, node: nodes.Call, scope: _Scope) -> Shape:
        method = node.node
        if not isinstance(method, nodes.Getattr) or method.attr not in METHODS:
            raise RefusedError("calls a function", f"use a filter; only a mapping's {', '.join(METHODS)} can be called")
        whole = self._needed(method.node, scope, "mapping")
        if (
            node.kwargs
            or node.dyn_args
            or node.dyn_kwargs
            or len(node.args) not in ((1, 2) if method.attr == "get" else (0,))
        ):
            raise RefusedError(
                f"gives `{method.attr}` the wrong arguments", "only `get` takes any: a key and a default"
            )
        if method.attr == "items":
            return pairs(whole)
        if method.attr != "get":
            return list_of(
                one_of(whole.fields) if method.attr == "keys" else values_of(whole), whole.least, whole.count
            )
        other = self._needed(node.args[1], scope) if node.args[1:] else NONE
        # The owner is walked once, however long a chain of calls is.
        inner = _assigned(owner := nodes.Name(_named(method.node).strip("`"), "load"), whole, scope)
        found = self._member(owner, node.args[0], inner) if whole.fields else optional(other)
        if found.absent and member(method.node, node.args[0]) not in scope.guards:
            return either(replace(found, absent=False), other)
        return replace(found, absent=False)

    def _filter(self, node: nodes.Filter, scope: _Scope, block: Shape | None = None) -> Shape:
        """`block` is the text that a filter block gives to its first filter."""
        if node.dyn_args or node.dyn_kwargs:
            raise RefusedError(f"unpacks the arguments of `{node.name}`", "write them out")
        if block and isinstance(node.node, nodes.Filter):
            value = self._filter(node.node, scope, block)
        else:
            value = block or self._value(node.node or nodes.Const(""), scope)
        args = [self._needed(each, scope) for each in node.args]
        named = {str(each.key): self._needed(each.value, scope) for each in node.kwargs}
        return self._pay(filtered(node.name, value, args, named, _named(node.node)), scope, 0)

    def _arithmetic(self, node: nodes.BinExpr, scope: _Scope) -> Shape:
        if node.operator == "**":
            raise RefusedError("uses `**`", "multiply instead")
        left = self._needed(node.left, scope, "number", *(("text", "list") if node.operator == "+" else ()))
        right = self._needed(node.right, scope, *((*SIZED, "number") if left.kind == "mixed" else (left.kind,)))
        if node.operator in ("/", "//", "%") and not right.least and (*path_of(node.right), TRUE) not in scope.guards:
            raise RefusedError(f"divides by {_named(node.right)}, which may be zero", "guard it with `{% if … %}`")
        if left.kind == "number":
            size = left.size + right.size if node.operator == "*" else NUMBER.size
            least = (
                min(left.least, right.least)
                if node.operator in "*/"
                else int(node.operator == "+" and bool(left.least or right.least))
            )
            return replace(NUMBER, size=size, least=least)
        both = joined([left, right])
        if left.kind == "text":
            return both
        items = [each.item for each in (left, right) if each.item]
        sizes = {"count": left.count + right.count, "least": left.least + right.least}
        return Shape(left.kind, both.size, item=any_of(items), fields={}, doublings=both.doublings, **sizes)  # type: ignore[arg-type]

    def _comparison(self, node: nodes.Compare, scope: _Scope) -> Shape:
        before, left = node.expr, self._needed(node.expr, scope)
        for operand in node.ops:
            right = self._needed(operand.expr, scope, *(SIZED if operand.op in ("in", "notin") else ()))
            if operand.op not in ("in", "notin", "eq", "ne"):
                check_test(operand.op, left, [right], _named(before))
            elif operand.op in ("in", "notin") and right.kind == "text":
                need(left, _named(before), "text")
            elif right.kind == "mapping" and isinstance(before, nodes.Const):
                field(right, before.value, _named(operand.expr))
            elif left.choices and "posture" in left.holds:
                _check_postures((right.item or right).choices or frozenset(), left.choices)
            before, left = operand.expr, right
        return NUMBER


def _check_postures(named: frozenset[object], known: frozenset[str]) -> None:
    if unknown := sorted(named - known, key=str):
        raise RefusedError(f"compares `posture` with the unknown {unknown[0]!r}", suggest(unknown[0], known))


def _in_sequence(parts: Sequence[Shape]) -> Shape:
    """Output doubles a text only when it has the same one twice."""
    twice = len(parts) - len({id(each) for each in parts})
    return joined(parts) if twice else replace(joined(parts), doublings=max([0, *(each.doublings for each in parts)]))


def _guarded(shape: Shape, path: tuple[object, ...], scope: _Scope) -> Shape:
    if path not in scope.guards:
        return shape
    least = shape.least
    while (*path, least) in scope.guards:
        least += 1
    return replace(shape, absent=False, nullable=shape.nullable and (*path, SET) not in scope.guards, least=least)


def _assigned(target: nodes.Node, value: Shape, scope: _Scope) -> _Scope:
    if isinstance(target, nodes.Name):
        guards = frozenset(each for each in scope.guards if each[:1] != (target.name,) and (target.name,) not in each)
        value = replace(value, doublings=0) if value.doublings < 0 else value
        return replace(scope, names={**scope.names, target.name: value}, guards=guards)
    if not isinstance(target, nodes.Tuple):
        raise RefusedError("sets an attribute", "set a plain name")
    if need(value, "a value", "list").kind == "list" and not value.least == value.count == len(target.items):
        raise RefusedError(f"unpacks {len(target.items)} names from another number of values", "use `.items()`")
    for place, each in enumerate(target.items):
        scope = _assigned(each, field(value, place, "a value"), scope)
    return scope
