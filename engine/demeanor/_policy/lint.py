"""Find every fault in a set of rows. Rows that pass can be compiled and used without further checks."""

from collections.abc import Iterator

from demeanor._errors import Problem, suggest
from demeanor._policy.bus import bus_problems
from demeanor._policy.conditions import condition
from demeanor._policy.defaults import with_default_settings
from demeanor._policy.lint_profiles import profile_problems
from demeanor._policy.lint_templates import template_fault
from demeanor._policy.rows import Key, Row, Rows, key_of, label
from demeanor._policy.schemas import schema_faults
from demeanor._policy.tables import CHECK_KINDS, GROUPS, REQUIRED, TABLES, Column, Table
from demeanor._policy.template_shapes import PROMPTS
from demeanor._text.fold import encodable
from demeanor._text.matcher import pattern_fault
from demeanor._vocabulary import DIMENSIONS, POSTURES

# PostgreSQL indexes keys of up to about 2,700 bytes.
LONGEST_KEY = 2400

# Facts come into being in this order, and a table's conditions can read only those that exist by then.
_STAGES = {
    "appraisal": ("signal",),
    "signal_adjustment": ("asked",),
    "clamp": ("recent", "turn", "posture", "preference", "request"),
    "humor_gate": ("clamp",),
    "context_fact": ("dimension",),
    "contract_rule": (),
    "agent_contract_rule": (),
    "directive_line": ("rule", "line"),
    "bus_word": (),
}
TURN_FACTS = (
    "words",
    "confidence",
    "heavy",
    "recent_heavy",
    "covered",
    "requested",
    "repetitive",
    "careful",
    "unfamiliar",
    "understood",
)

Fault = tuple[str, str]  # what is wrong, and what to do


def lint(rows: Rows) -> list[Problem]:
    problems = [*_problems(rows, rows), *_repeated(rows), *bus_problems(rows, _keys(rows))]
    return problems or [problem for _, problem in profile_problems(rows, _problems)]


def faulty_layer_rows(rows: Rows) -> set[Key]:
    return {key for key, _ in profile_problems(rows, _problems)}


def _keys(rows: Rows) -> dict[str, set[str]]:
    return {name: {str(row["key"]) for row in rows[name] if "key" in table.columns} for name, table in TABLES.items()}


def _problems(rows: Rows, suspect: Rows) -> list[Problem]:
    """Only the `suspect` rows are read cell by cell."""
    keys = _keys(rows)
    problems = [
        Problem(table.name, label(key_of(table, row)), column.name, row[column.name], *fault)
        for table in TABLES.values()
        for row in suspect[table.name]
        for column in table.columns.values()
        if (fault := _cell_fault(table, row, column, keys, rows))
    ]
    return [*problems, *_missing(rows, keys), *_documents(suspect, keys), *_contradictions(rows)]


def _cell_fault(table: Table, row: Row, column: Column, keys: dict[str, set[str]], rows: Rows) -> Fault | None:
    value = row[column.name]
    unset = value in (None, "") and column.default is not REQUIRED and (value == column.default or column.refers)
    if column.type == "json" or unset:
        return None
    if value is None or (isinstance(value, str) and not value.strip() and column.default is REQUIRED):
        return "is empty", "give it a value"
    if column.type == "flag":
        return None if value in (0, 1) else ("is not a flag", "use 0 or 1")
    if column.type in ("number", "integer"):
        low, high = column.range or (-(2**31) + 1, 2**31 - 1)
        if not isinstance(value, int if column.type == "integer" else float) or not low <= value <= high:
            return f"is not {'an' if column.type == 'integer' else 'a'} {column.type} in range", f"use {low} to {high}"
        return None
    if not isinstance(value, str) or "\0" in value or encodable(value) != value:
        return "is not text", "write it as UTF-8 text with no NUL"
    if column.name in table.key_names and len(value.encode()) > LONGEST_KEY:
        return f"is over {LONGEST_KEY} bytes", "shorten it"
    known = keys[column.refers] if column.refers else column.choices
    if (column.refers or column.choices) and value not in known:
        return "is unknown", suggest(value, known)
    if column.type == "pattern" and (reason := pattern_fault(value)):
        return reason, "fix the pattern, or add it as a phrase if it is literal text"
    if column.type == "condition":
        return _condition_fault(table, value, keys)
    if column.type == "template":
        return template_fault(table.name, row, value, rows)
    return None


def known_facts(table: str, keys: dict[str, set[str]]) -> set[str]:
    """The facts that conditions in this table can read."""
    members = {
        **dict.fromkeys(("signal", "asked", "recent"), keys["signal"]),
        **dict.fromkeys(("preference", "request"), keys["preference"]),
        "turn": TURN_FACTS,
        "posture": POSTURES,
        "clamp": keys["clamp"],
        "dimension": DIMENSIONS,
        "rule": keys["style_rule"],
        "line": keys["directive_line"],
    }
    stages = list(_STAGES)
    spaces = [space for stage in stages[: stages.index(table) + 1] for space in _STAGES[stage]]
    return {f"{space}.{member}" for space in spaces for member in members[space]}


def _condition_fault(table: Table, source: str, keys: dict[str, set[str]]) -> Fault | None:
    try:
        names = condition(source).names
    except ValueError as error:
        return f"is no condition: {error}", "write it like `signal.grief >= 0.2 and not posture.focused`"
    known = known_facts(table.name, keys)
    if unknown := sorted(names - known):
        return f"reads {unknown[0]}, which is not known in {table.name}", suggest(unknown[0], known)
    return None


def _repeated(rows: Rows) -> Iterator[Problem]:
    for name, table in TABLES.items():
        seen = set()
        for row in rows[name]:
            if (key := key_of(table, row)) in seen:
                yield Problem(name, label(key), table.key_names[-1], key[-1], "appears twice", "remove one")
            seen.add(key)


def _missing(rows: Rows, keys: dict[str, set[str]]) -> Iterator[Problem]:
    restore = "add the row, or restore it with `demeanor policy rollback`"
    for name, needed in (("brain_config", GROUPS), ("posture", POSTURES), ("prompt_template", PROMPTS)):
        yield from (Problem(name, key, "key", key, "is missing", restore) for key in needed if key not in keys[name])
    targets = {key_of(TABLES["posture_target"], row) for row in rows["posture_target"]}
    for posture in POSTURES:
        for dimension in DIMENSIONS:
            if (posture, dimension) not in targets:
                yield Problem("posture_target", label((posture, dimension)), "value", None, "is missing", restore)


def _documents(rows: Rows, keys: dict[str, set[str]]) -> Iterator[Problem]:
    for row in rows["brain_config"]:
        if row["key"] in GROUPS:
            for fault in schema_faults("config", with_default_settings(row)["value"], part=row["key"], keys=keys):
                # A default may name a row that only `policy upgrade` will bring. Until then it matches nothing.
                if _is_stated(row["value"], fault.path):
                    yield Problem("brain_config", row["key"], ".".join(["value", *fault.path]), *fault[1:])
    for row in rows["regression_case"]:
        for fault in schema_faults("case", row["body"]):
            yield Problem("regression_case", str(row["key"]), ".".join(["body", *fault.path]), *fault[1:])


def _is_stated(value: object, path: list[str]) -> bool:
    if not path or not isinstance(value, dict):
        return True
    return path[0] in value and _is_stated(value[path[0]], path[1:])


def _contradictions(rows: Rows) -> Iterator[Problem]:
    for row in rows["clamp_bound"]:
        if isinstance(row["floor"], float) and isinstance(row["ceiling"], float) and row["floor"] > row["ceiling"]:
            name = label(key_of(TABLES["clamp_bound"], row))
            yield Problem("clamp_bound", name, "floor", row["floor"], "is above the ceiling", "lower it")
    labels = {str(row["key"]) for row in rows["style_rule"] if row["kind"] == "label"}
    for name, row in ((each, one) for each in ("contract_rule", "agent_contract_rule") for one in rows[each]):
        if str(row["rule"]) in labels:
            advice = f"name a rule of kind {', '.join(CHECK_KINDS)}"
            yield Problem(name, str(row["key"]), "rule", row["rule"], "is a label, not a check", advice)
    for row in rows["style_rule"]:
        if row["kind"] == "required" and not str(row["text"]).strip():
            yield Problem("style_rule", str(row["key"]), "text", row["text"], "is empty", "give the required text")
    cues = {str(row["key"]) for row in rows["signal"] if not row["family"]}
    for signal in sorted(cues & {str(row["signal"]) for row in rows["signal_example"] + rows["signal_counterexample"]}):
        yield Problem("signal", signal, "family", "", "has examples but no family", "give it a family, or use phrases")
