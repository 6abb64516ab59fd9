"""Run the draft beside the live revision, and show just what changes and why."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from typing import Any

from demeanor._contract import Contract
from demeanor._decide.decide import Decision
from demeanor._errors import InputError, NotFoundError
from demeanor._messages import text_of
from demeanor._policy.profiles import DEFAULT, key_in
from demeanor._policy.rows import Change, key_of, label
from demeanor._policy.tables import ENGINE, SIGNALS, TABLES
from demeanor._runtime.compiler import Progress
from demeanor._services import Services
from demeanor._signals.families import Revision
from demeanor._signals.reader import read
from demeanor._suite.cases import DATABASE, standard_cases
from demeanor._suite.run import Decide, Outcome, run_case
from demeanor._tuning.draft import Draft
from demeanor._turn.lines import decide_line, request_of
from demeanor._turn.request import Request

Turns = Sequence[tuple[str, Mapping[str, Any]]]  # each turn's place, and its batch line

_THREADS, _CHUNK = 2, 50


def captured_turns(services: Services) -> Turns:
    services.telemetry.expire(services.revisions.policy())
    rows = services.db.query("SELECT day, body FROM captured_turn ORDER BY day, id")
    return [(f"captured {row['day']}", json.loads(row["body"])) for row in rows]


def blocks(outcome: Outcome, live: Revision, decide_case: Decide) -> bool:
    """A packaged case that the live policy fails too is not the draft's doing: the package may be the newer one."""
    return bool(outcome.failures) and (
        outcome.case.source == DATABASE or not run_case(outcome.case, live, decide_case).failures
    )


def replay(
    services: Services, draft: Draft, turns: Turns = (), progress: Progress | None = None, profile: str | None = None
) -> dict[str, Any]:
    """Over the regression suite and the given turns. It counts as having seen the live revision."""
    live, drafted, changes = services.revisions.compiled(draft.live()), draft.revision(), draft.changes()
    cases = standard_cases(drafted.policy.rows)
    decide_case = partial(decide_line, services.turns)
    failed_before = {
        each.name for each in standard_cases(live.policy.rows) if run_case(each, live, decide_case).failures
    }
    outcomes = [run_case(case, drafted, decide_case) for case in cases]
    failing = [outcome for outcome in outcomes if blocks(outcome, live, decide_case)]
    every: Turns = [*((f"case {each.case.name}", each.case.body) for each in outcomes if each.decision), *turns]
    every = _under_profiles(every, drafted, changes, profile)
    comparison = _Comparison(services, live, drafted, changes)
    differences: list[dict[str, Any]] = []
    chunks = [every[start : start + _CHUNK] for start in range(0, len(every), _CHUNK)]
    pool = ThreadPoolExecutor(_THREADS)
    try:
        for number, found in enumerate(pool.map(lambda chunk: [comparison.of(*turn) for turn in chunk], chunks), 1):
            differences += filter(None, found)
            (progress or services.revisions.compiler.progress)(
                "Replaying", min(len(every), number * _CHUNK), len(every)
            )
    finally:
        pool.shutdown(cancel_futures=True)
    draft.seen_beside(live.policy.revision)
    moves = Counter(tuple(each["posture"]) for each in differences if each["posture"][0] != each["posture"][1])
    return {
        "live": live.policy.revision,
        "draft": drafted.policy.revision,
        "fingerprint": draft.fingerprint(),
        "rows_changed": len(changes),
        "conflicts": [change.to_dict() for change in draft.conflicts()],
        "cases": len(cases),
        "failing": [
            {"name": each.case.name, "failures": each.failures, "failed_before": each.case.name in failed_before}
            for each in failing
        ],
        "outdated": [each.case.name for each in outcomes if each.failures and each not in failing],
        "fixed": sorted(failed_before & {each.case.name for each in outcomes if not each.failures}),
        "turns": len(every),
        "posture_moves": [{"from": old, "to": new, "turns": count} for (old, new), count in moves.most_common()],
        "changed": sorted(differences, key=lambda each: (each["posture"][0] == each["posture"][1], not each["rules"])),
    }


def _under_profiles(turns: Turns, drafted: Revision, changes: Sequence[Change], asked: str | None) -> Turns:
    """A turn that names no profile is tried under each one that the draft edits, since it may meet any of them."""
    edited = {change.key[0] for change in changes if change.table in ("profile", "profile_row")}
    names = (
        [drafted.in_profile(asked).policy.profile]
        if asked
        else ["", *sorted(edited & drafted.policy.keyed("profile").keys())]
    )
    return [
        (f"{place}, profile {name}", {**line, "profile": name}) if name else (place, line)
        for place, line in turns
        for name in ([""] if line.get("profile") else names)
    ]


def _in_reach(request: Request, revision: Revision) -> Request:
    """On the side that lacks a profile, its turns are the default's."""
    try:
        revision.in_profile(request.profile)
    except NotFoundError:
        return replace(request, profile=DEFAULT)
    return request


class _Comparison:
    def __init__(self, services: Services, live: Revision, drafted: Revision, changes: Sequence[Change]) -> None:
        self._services, self._revisions = services, (live, drafted)
        self._notable = drafted.policy.engine["replay"]
        self._edited = {(change.table, *change.key) for change in changes}
        layer = [change.new or change.old or {} for change in changes if change.table == "profile_row"]
        self._edited |= {(row["target"], *key_in(row)) for row in layer}
        # A turn is read once unless the draft changes how, and encoded once unless it changes the encoder.
        self._same_encoder = live.policy.reading["encoder"] == drafted.policy.reading["encoder"]
        self._same_reading = not any(
            TABLES[change.table].group == SIGNALS
            or (change.table == "brain_config" and change.key[0] in (SIGNALS, ENGINE))
            for change in changes
        )

    def of(self, place: str, line: Mapping[str, Any]) -> dict[str, Any] | None:
        live, drafted = self._revisions
        if live.encode and self._same_encoder:
            once = cache(live.encode)
            live, drafted = replace(live, encode=once), replace(drafted, encode=once)
        read_live = cache(partial(read, revision=live))
        read_drafted = read_live if self._same_reading else cache(partial(read, revision=drafted))
        try:
            request, begin = request_of(line), self._services.turns.begin
            earlier, later = _in_reach(request, live), _in_reach(request, drafted)
            before = begin(earlier, live, read_live).decision
            after = begin(later, drafted, read_drafted).decision
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
        found = self._difference(before, after)
        return {"place": place, "text": text_of(line["text"]), **found} if found else None

    def _difference(self, before: Decision, after: Decision) -> dict[str, Any] | None:
        old, new = before.contract, after.contract
        same_verdict = _verdict(old) == _verdict(new)
        if same_verdict and old.rules == new.rules and old.dimensions == new.dimensions:
            return None
        steps = (*before.trace.steps, *after.trace.steps)
        edited = {step.dimension for step in steps if step.row in self._edited}
        dimensions = {
            name: [value, new.dimensions[name]]
            for name, value in old.dimensions.items()
            if abs(value - new.dimensions[name]) > (0 if name in edited else self._notable["dimension_change"])
        }
        rules = {
            rule: [old.rules.get(rule), new.rules.get(rule)]
            for rule in sorted(old.rules.keys() | new.rules.keys())
            if _bound(old.rules.get(rule)) != _bound(new.rules.get(rule))
        }
        if same_verdict and not (dimensions or rules):
            return None
        least = self._notable["signal_change"]
        rows = sorted({*_rows_used(before, least), *_rows_used(after, least)} & self._edited)
        why = [*(f"the draft changes {row[0]}[{label(row[1:])}]" for row in rows), *_evidence(before, after, least)]
        return {
            "posture": [old.posture, new.posture],
            "high_stakes": [old.high_stakes, new.high_stakes],
            "dimensions": dimensions,
            "rules": rules,
            "directive": [old.directive, new.directive] if old.directive != new.directive else None,
            "rows": [list(row) for row in rows],
            "why": why or ["a setting or a template changed, or a score that was near a threshold moved"],
        }


def _verdict(contract: Contract) -> tuple[object, ...]:
    return contract.posture, contract.high_stakes, contract.directive, contract.context.get("model")


def _bound(setting: Mapping[str, Any] | None) -> object:
    """A register's formality follows its dimension, which is shown there."""
    return None if setting is None else setting.get("max", "present")


def _rows_used(decision: Decision, least_vote: float) -> Iterator[tuple[str, ...]]:
    trace, reading = decision.trace, decision.reading
    yield from (*trace.fired, *(step.row for step in trace.steps), *filter(None, trace.reasons.values()))
    yield from (("posture_vote", signal, posture) for signal, posture, vote in trace.votes if abs(vote) > least_vote)
    for hit in reading.hits if reading else ():
        yield hit.expression.table, *key_of(TABLES[hit.expression.table], hit.expression.row)
    for example, _ in reading.nearest if reading else ():
        yield "signal_counterexample" if example.counter else "signal_example", example.label, example.text


def _evidence(before: Decision, after: Decision, least_change: float) -> Iterator[str]:
    old, new = before.trace.strengths, after.trace.strengths
    for signal in sorted(old.keys() | new.keys()):
        if abs(old.get(signal, 0) - new.get(signal, 0)) > least_change:
            yield f"{signal} goes from {old.get(signal, 0):.2f} to {new.get(signal, 0):.2f}"
    for verb, one, other in (("gains", after, before), ("loses", before, after)):
        if reasons := [reason for reason in one.contract.reasons if reason not in other.contract.reasons]:
            yield f"it {verb} {', '.join(reasons)}"
