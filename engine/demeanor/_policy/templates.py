"""Templates from policy rows, rendered in Jinja's sandbox with strict variables and bounded output."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from demeanor._errors import DemeanorError
from demeanor._vocabulary import DIMENSIONS, MIDPOINT, POSTURES

LONGEST_OUTPUT = 2_000_000

# Filters and operators that cannot turn a short template into a huge string or a long computation.
_FILTERS = (
    "abs", "capitalize", "default", "first", "float", "int", "items", "join", "last", "length", "list", "lower", "map",
    "max", "min", "reject", "rejectattr", "replace", "round", "select", "selectattr", "sort", "string", "title",
    "tojson", "trim", "truncate", "upper",
)  # fmt: skip
_METHODS = ("get", "items", "keys", "values")

_CONTRACT: dict[str, Any] = {
    "posture": POSTURES[0],
    "high_stakes": None,
    "confidence": MIDPOINT,
    "dimensions": dict.fromkeys(DIMENSIONS, MIDPOINT),
    "rules": {},
    "context": {},
}

_ACTIVITY: dict[str, Any] = {
    **dict.fromkeys(("agent_id", "name"), "x"),
    **dict.fromkeys(("posts", "actions", "rounds_active"), 1),
    **dict.fromkeys(("platforms", "sample_posts", "sentiment_arc"), ("x",)),
}

# What each template is given. Lint renders with these, so a misspelt variable is caught before it serves.
SAMPLES: dict[str, dict[str, Any]] = {
    "directive_line": _CONTRACT,
    "style_rule": {"setting": {"max": 0, "formality": MIDPOINT}, "spans": [""], "text": ""},
    "directive": {**_CONTRACT, "lines": [""]},
    "attach": {"directive": "", "text": "", "persona": ""},
    "agent_summary": {"traits": ["x"]},
    "persona": {
        **dict.fromkeys(("name", "summary", "background", "mood", "party", "relationship"), "x"),
        **dict.fromkeys(("goals", "memory"), ("x",)),
        "opinions": [dict.fromkeys(("topic", "text", "stance", "confidence"), "x")],
    },
    "opinion": {"topic": "x", "reasons": ["x"], "doubts": ["x"]},
    "merge_background": {"current": "x", "new": "x"},
    "judge_evidence": {"topic": "x", "evidence": ["x"]},
    "relate_evidence": dict.fromkeys(("topic", "side", "opinion", "evidence"), "x"),
    "appraise": dict.fromkeys(("name", "message", "reply"), "x"),
    "ask_agent_tool": {"agents": [dict.fromkeys(("id", "name", "summary", "background"), "x")]},
    "sketch": {"profiles": [_ACTIVITY], "goal": "x"},
    "sketch_fallback": {"profile": _ACTIVITY},
    "rewrite": {**_CONTRACT, "directive": "", "reply": "", "instructions": [""]},
}
PROMPTS = tuple(name for name in SAMPLES if name not in ("directive_line", "style_rule"))


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**", "%"])

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) for side in (left, right)):
            raise TemplateError(f"`{operator}` is not allowed here")
        return super().call_binop(context, operator, left, right)

    def is_safe_callable(self, obj: Any) -> bool:
        return isinstance(getattr(obj, "__self__", None), dict) and obj.__name__ in _METHODS


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    sandbox.globals.clear()
    sandbox.filters = {name: sandbox.filters[name] for name in _FILTERS}
    return sandbox


@lru_cache(maxsize=512)
def _template(source: str) -> Template:
    return _sandbox().from_string(source)


def render(source: str, variables: Mapping[str, Any]) -> str:
    if "{" not in source:
        return source.strip()
    try:
        return "".join(_bounded(_template(source).generate(variables))).strip()
    except (TemplateError, ArithmeticError, TypeError, ValueError, LookupError, RecursionError) as error:
        raise DemeanorError(f"a template failed: {error}") from error


def _bounded(parts: Iterator[str]) -> Iterator[str]:
    total = 0
    for part in parts:
        total += len(part)
        if total > LONGEST_OUTPUT:
            raise TemplateError(f"its output is over {LONGEST_OUTPUT} characters")
        yield part


def template_fault(source: str, samples: list[dict[str, Any]]) -> str | None:
    """Why the template cannot be used, if it cannot."""
    if "{" not in source:
        return None
    try:
        tree = _sandbox().parse(source)
        if private := [node.attr for node in tree.find_all(nodes.Getattr) if node.attr.startswith("_")]:
            return f"reaches for the private attribute {private[0]!r}"
        if any(tree.find_all((nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends))):
            return "loads another template"
        if unknown := sorted(meta.find_undeclared_variables(tree) - samples[0].keys()):
            return f"uses the unknown variable {unknown[0]!r}"
        for sample in samples:
            render(source, sample)
    except (TemplateError, DemeanorError, RecursionError) as error:
        return f"does not render ({error.__cause__ or error})"
    return None
