"""What lint knows of a value in a template, and of the variables that each template is given."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

from demeanor._vocabulary import DIMENSIONS, POSTURES

_USUAL_LENGTH = 200
_USUAL_COUNT = 10
_SAMPLES = {"text": "a sample", "number": 1, "mixed": {}}
_MOST_MERGED = 50_000

merged: ContextVar[int] = ContextVar("shapes merged for this template", default=0)


class RefusedError(Exception):
    """Its arguments are what is wrong, and what to do."""


@dataclass(frozen=True, eq=False)
class Shape:
    kind: str  # text, number, list, mapping or none; `mixed` if that differs between branches
    size: int = 10  # characters, when the variables are of a usual size
    count: int = 0  # and items
    least: int = 0  # items or characters that it surely has; 1 for a number that is never zero
    item: "Shape | None" = None
    fields: "Mapping[Any, Shape]" = field(default_factory=dict)  # a mapping's values, or a list's by their place
    choices: frozenset[Any] | None = None  # every value that it can have
    absent: bool = False  # it may be undefined
    nullable: bool = False
    holds: frozenset[str] = frozenset()  # the variables that are surely in it, whole
    doublings: int = 0  # how often it was made by joining two values as large as each other
    written: str = ""  # the template's own text in it


TEXT = Shape("text", _USUAL_LENGTH, _USUAL_LENGTH)
NUMBER = Shape("number")
NONE = Shape("none", nullable=True)


def list_of(item: Shape, least: int = 0, count: int = _USUAL_COUNT) -> Shape:
    return Shape("list", count * (item.size + 2), count, least, item, doublings=item.doublings, written=item.written)


def mapping(fields: Mapping[Any, Shape]) -> Shape:
    size = sum(each.size + 2 for each in fields.values())
    return Shape("mapping", size, len(fields), sum(not each.absent for each in fields.values()), fields=fields)


def optional(shape: Shape) -> Shape:
    return replace(shape, absent=True)


def one_of(values: Iterable[Any]) -> Shape:
    choices = frozenset(values)
    size = max((len(str(each)) for each in choices), default=0)
    return Shape("text", size, size, choices=choices)


def either(one: Shape, other: Shape) -> Shape:
    """A value that is one or the other."""
    if one is other:
        return one
    merged.set(merged.get() + 1 + len(one.fields) + len(other.fields))
    if merged.get() > _MOST_MERGED:
        raise RefusedError("is too intricate to check", "use fewer nested lists and mappings")
    absent, nullable = one.absent or other.absent, one.nullable or other.nullable
    if "none" in (one.kind, other.kind):
        return replace(other if one.kind == "none" else one, absent=absent, nullable=nullable, holds=frozenset())
    fields = {name: optional(each) for name, each in (*one.fields.items(), *other.fields.items())}
    fields |= {name: either(each, other.fields[name]) for name, each in one.fields.items() if name in other.fields}
    return Shape(
        one.kind if one.kind == other.kind else "mixed",
        max(one.size, other.size),
        max(one.count, other.count),
        min(one.least, other.least),
        either(one.item, other.item) if one.item and other.item else one.item or other.item,
        fields,
        one.choices | other.choices if one.choices is not None and other.choices is not None else None,
        absent,
        nullable,
        one.holds & other.holds,
        max(one.doublings, other.doublings),
        max(one.written, other.written, key=len),
    )


def sample(shape: Shape) -> Any:
    if shape.kind == "mapping":
        return {name: sample(each) for name, each in shape.fields.items()}
    if shape.item:
        return [sample(shape.item)] * 2
    return min(shape.choices) if shape.choices else _SAMPLES[shape.kind]


def _texts(*names: str) -> dict[str, Shape]:
    return dict.fromkeys(names, TEXT)


_TEXTS = list_of(TEXT)
_ACTIVITY = mapping(
    {
        **_texts("agent_id", "name"),
        **dict.fromkeys(("posts", "actions", "rounds_active"), NUMBER),
        **dict.fromkeys(("platforms", "sample_posts", "sentiment_arc"), _TEXTS),
    }
)

# These are given the contract's terms as well.
WITH_CONTRACT = ("directive_line", "directive", "rewrite")
VARIABLES: dict[str, dict[str, Shape]] = {
    "directive_line": {},
    "style_rule": {
        "setting": mapping({"max": NUMBER, "formality": replace(NUMBER, nullable=True)}),
        "spans": list_of(TEXT, 1),
        "text": TEXT,
    },
    "directive": {"lines": _TEXTS},
    "attach": _texts("directive", "text", "persona"),
    "agent_summary": {"traits": _TEXTS},
    "persona": {
        **_texts("name", "summary", "background", "mood", "party", "relationship"),
        **dict.fromkeys(("goals", "memory"), _TEXTS),
        "opinions": list_of(mapping(_texts("topic", "text", "stance", "confidence"))),
    },
    "opinion": {"topic": TEXT, "reasons": list_of(TEXT, 1), "doubts": _TEXTS},
    "merge_background": _texts("current", "new"),
    "judge_evidence": {"topic": TEXT, "evidence": list_of(TEXT, 1)},
    "relate_evidence": _texts("topic", "side", "opinion", "evidence"),
    "appraise": _texts("name", "message", "reply"),
    "ask_agent_tool": {"agents": list_of(mapping(_texts("id", "name", "summary", "background")))},
    "sketch": {"profiles": list_of(_ACTIVITY, 1), "goal": TEXT},
    "sketch_fallback": {"profile": _ACTIVITY},
    "rewrite": {**_texts("directive", "reply"), "instructions": _TEXTS},
}
PROMPTS = tuple(name for name in VARIABLES if name not in ("directive_line", "style_rule"))

# What a prompt is there to carry. The first must come out whole on every branch, and the second may be abridged.
KEPT = {"attach": ("text",), "rewrite": ("reply",), "merge_background": ("current", "new")}
USED = {"judge_evidence": "evidence", "relate_evidence": "evidence", "appraise": "message", "sketch": "profiles"}

_SETTINGS: dict[str, dict[str, Shape]] = {"register": {"formality": NUMBER}, "opening": {}, "required": {}}


def contract_terms(kinds: Mapping[str, str], sure: frozenset[str], facts: Iterable[str]) -> dict[str, Shape]:
    """`kinds` has each style rule's kind. Any rule but the `sure` ones may be absent from a contract."""
    rules = {rule: mapping(_SETTINGS.get(kind, {"max": NUMBER})) for rule, kind in kinds.items()}
    context = {
        **dict.fromkeys(("profile", "model"), optional(TEXT)),
        **dict.fromkeys(("banned_words", "overrides"), optional(list_of(TEXT, 1))),
        **dict.fromkeys(
            ("standing_requests", "recent_formulas", "given_sentences", "echoes"), optional(Shape("mixed"))
        ),
        **dict.fromkeys(facts, NUMBER),
        "language": TEXT,
    }
    return {
        "posture": one_of(POSTURES),
        "high_stakes": Shape("text", count=10, nullable=True),
        "confidence": NUMBER,
        "dimensions": mapping(dict.fromkeys(DIMENSIONS, NUMBER)),
        "rules": mapping({rule: each if rule in sure else optional(each) for rule, each in rules.items()}),
        "context": mapping(context),
    }
