"""Make the draft live, all at once, if the suite passes and nobody has changed the policy meanwhile."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from demeanor._check.check import check
from demeanor._check.checker import Checker
from demeanor._contract import read_rules
from demeanor._errors import ConflictError, DemeanorError, InputError
from demeanor._policy.edits import put_row
from demeanor._policy.rows import Change, Rows, changed, changes_between, label
from demeanor._runtime.editing import refuse_stale
from demeanor._services import Services
from demeanor._signals.families import Revision
from demeanor._suite.cases import standard_cases
from demeanor._suite.run import Decide, Outcome, learned, run_case
from demeanor._tuning.draft import Draft
from demeanor._tuning.replay import blocks
from demeanor._turn.lines import decide_line


class FailingCasesError(DemeanorError):
    def __init__(self, failing: Sequence[Outcome]) -> None:
        self.failing = [{"name": each.case.name, "failures": each.failures} for each in failing]
        lines = (f"{each.case.name}: {'; '.join(each.failures)}" for each in failing)
        super().__init__("\n  ".join(["nothing was published, because these cases fail:", *lines]))


def publish(
    services: Services,
    draft: Draft,
    note: str,
    accept: str | None = None,
    fingerprint: str | None = None,
    beside: str | None = None,
) -> str:
    """`accept` is a reason to make the failing cases expect their new results. Returns the new revision.

    `fingerprint` and `beside` name the draft and the live revision that were reviewed.
    """
    if not note.strip() or (accept is not None and not accept.strip()):
        raise InputError("say why: a published change needs a note, and an accepted result needs a reason")
    tested = draft.frozen()
    seen = fingerprint or tested.fingerprint()
    if not tested.changes():
        raise InputError("the draft is empty")
    _refuse_if_moved(services, tested, tested.live().rows, seen, beside or draft.base())
    revision, decide = tested.revision(), partial(decide_line, services.turns)
    outcomes = (run_case(case, revision, decide) for case in standard_cases(revision.policy.rows))
    live = services.revisions.compiled(tested.live())
    failing = [outcome for outcome in outcomes if blocks(outcome, live, decide)]
    if blocking := [outcome for outcome in failing if accept is None or outcome.decision is None]:
        raise FailingCasesError(blocking)
    wanted = revision.policy.snapshot.rows
    for outcome in failing:
        body = {**outcome.case.body, "expect": _as_observed(outcome, revision, decide), "accepted": accept}
        wanted = changed(wanted, [put_row(wanted, "regression_case", {"key": outcome.case.name, "body": body})])

    def plan(rows: Rows) -> list[Change]:
        _refuse_if_moved(services, draft, rows, seen, tested.live().revision)
        if changes := changes_between(rows, wanted):
            _credit(services, draft.credits())
        draft.discard()
        return changes

    accepted = f" (accepted {len(failing)} changed cases: {accept})" if failing else ""
    return services.live_rows.edit(plan, note.strip() + accepted, draft.author)


def credits_of(services: Services, number: int) -> dict[str, list[str]]:
    """Who made each edit that an entry of the history published, by `row_id`."""
    rows = services.db.query("SELECT row_id, authors FROM policy_credit WHERE number = ?", number)
    return {row["row_id"]: json.loads(row["authors"]) for row in rows}


def _credit(services: Services, credits: Mapping[str, list[str]]) -> None:
    """For the entry that this transaction is about to add to the history."""
    number = services.store.history(1)[0]["number"] + 1
    rows = [{"number": number, "row_id": row, "authors": json.dumps(names)} for row, names in credits.items()]
    services.db.upsert("policy_credit", ["number", "row_id"], rows)


def _refuse_if_moved(services: Services, draft: Draft, rows: Rows, fingerprint: str, beside: str | None) -> None:
    if draft.fingerprint() != fingerprint:
        raise ConflictError("somebody has changed the draft since you looked at it; replay it again")
    refuse_stale(rows, draft.changes())
    store = services.store
    if store.state().problems:
        raise ConflictError("the rows have an edit that was rejected; mend it or roll it back first")
    if moved := changes_between(store.snapshot(beside or store.state().revision).rows, rows):
        names = ", ".join(f"{change.table}[{label(change.key)}]" for change in moved[:5])
        raise ConflictError(f"the live policy was edited meanwhile ({names}); replay the draft beside it first")


def _as_observed(outcome: Outcome, revision: Revision, decide: Decide) -> dict[str, Any]:
    """The case's expectations, with those that fail replaced by what now happens."""
    assert outcome.decision
    case, contract = outcome.case, outcome.decision.contract

    def holds(key: str, value: Any) -> bool:
        return not run_case(replace(case, body={**case.body, "expect": {key: value}}), revision, decide).failures

    expect: dict[str, Any] = {}
    for key, value in case.body["expect"].items():
        if holds(key, value):
            expect.setdefault(key, value)
        elif key in ("posture", "not_posture"):
            expect["posture"] = contract.posture
        elif key == "high_stakes":
            expect[key] = contract.high_stakes
        elif key == "learns":
            expect[key] = learned(contract)
        elif key == "violations":
            checked = replace(contract, rules=read_rules(case.body.get("rules", contract.rules)))
            expect[key] = sorted({each.rule for each in check(case.body["reply"], Checker(revision, checked))})
        elif key == "dimensions":
            expect[key] = {name: _widened(bounds, contract.dimensions[name]) for name, bounds in value.items()}
        else:
            expect[key] = [item for item in value if holds(key, [item])]
    return expect


def _widened(bounds: dict[str, float], value: float) -> dict[str, float]:
    return {end: (min if end == "min" else max)(bound, value) for end, bound in bounds.items()}
