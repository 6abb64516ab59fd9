"""Why a row's template cannot go live: on some branch it can fail, run away, or lose what it is there to carry."""

from functools import lru_cache

from jinja2 import TemplateSyntaxError, nodes

from demeanor._errors import DemeanorError, suggest
from demeanor._policy.conditions import sure_facts
from demeanor._policy.rows import Row, Rows
from demeanor._policy.sandbox import parse, render
from demeanor._policy.template_shapes import (
    KEPT,
    PROMPTS,
    USED,
    VARIABLES,
    WITH_CONTRACT,
    RefusedError,
    contract_terms,
    sample,
)
from demeanor._policy.template_walk import output_of
from demeanor._policy.templates import MESSAGE, loss_in

LONGEST_TEMPLATE = 20_000


def template_fault(table: str, row: Row, source: str, rows: Rows) -> tuple[str, str] | None:
    name = str(row["key"]) if table == "prompt_template" else table
    if table == "prompt_template" and name not in PROMPTS:
        return "belongs to no prompt", suggest(name, PROMPTS)
    if "{" not in source and name not in (*KEPT, *USED):
        return None
    if len(source) > LONGEST_TEMPLATE:
        return f"is over {LONGEST_TEMPLATE} characters", "shorten it"
    kinds = tuple((str(each["key"]), str(each["kind"])) for each in rows["style_rule"])
    facts = tuple(str(each["key"]) for each in rows["context_fact"])
    return _fault(name, source, str(row.get("condition") or ""), kinds, facts)


@lru_cache(maxsize=512)
def _fault(
    name: str, source: str, condition: str, kinds: tuple[tuple[str, str], ...], facts: tuple[str, ...]
) -> tuple[str, str] | None:
    variables = VARIABLES[name]
    if name in WITH_CONTRACT:
        sure = frozenset(each.removeprefix("rule.") for each in sure_facts(condition))
        variables = contract_terms(dict(kinds), sure, facts) | variables
    usage = f"it can use {', '.join(variables)}"
    try:
        tree = parse(source)
        output = output_of(tree, variables)
    except RefusedError as error:
        return error.args[0], error.args[1]
    except (TemplateSyntaxError, ValueError) as error:
        return f"does not parse ({error})", usage
    except RecursionError:
        return "is nested too deeply", "write it more simply"
    for kept in KEPT.get(name, ()):
        if kept not in output.holds:
            return f"can lose `{kept}`", f"write {{{{ {kept} }}}} unchanged, on every branch and outside any loop"
    if name in USED and all(each.name != USED[name] for each in tree.find_all(nodes.Name)):
        return f"leaves out `{USED[name]}`", "the model cannot answer without it"
    # One real run, for what shapes cannot tell, such as the limits of Python's compiler.
    given = {each: sample(shape) for each, shape in variables.items()} | ({"text": MESSAGE} if name == "attach" else {})
    try:
        loss = loss_in(render(source, given), name, given)
    except DemeanorError as error:
        return f"does not render ({error.__cause__})", usage
    return (f"does not render ({loss})", usage) if loss else None
