"""A decision's trace as plain data, for the terminal, the API and the admin."""

from typing import Any

from demeanor._decide.decide import Decision
from demeanor._policy.rows import key_of
from demeanor._policy.tables import TABLES
from demeanor._vocabulary import DIMENSIONS

_LEAST_SHOWN = 0.02


def explained(decision: Decision, text: str) -> dict[str, Any]:
    """The contract as JSON, with the evidence for it."""
    return {**decision.contract.to_dict(), "explanation": _explanation(decision, text)}


def _explanation(decision: Decision, text: str) -> dict[str, Any]:
    """Each `row` is a table's name followed by the row's key."""
    trace, reading = decision.trace, decision.reading
    others = [posture for posture, _ in trace.ranking if posture != decision.contract.posture]
    return {
        "signals": [
            {"signal": signal, "strength": round(strength, 3), "carried": round(trace.carried[signal], 3)}
            for signal, strength in sorted(trace.strengths.items(), key=lambda pair: -pair[1])
            if strength >= _LEAST_SHOWN
        ],
        "matches": [
            {
                "signal": hit.owner,
                "start": hit.start,
                "end": hit.end,
                "text": text[hit.start : hit.end],
                "voided": hit.excepted,
                "row": [hit.expression.table, *key_of(TABLES[hit.expression.table], hit.expression.row)],
            }
            for hit in (reading.hits if reading else ())
        ],
        "adjustments": [
            {"signal": signal, "before": round(before, 3), "after": round(after, 3), "row": ["signal_adjustment", key]}
            for key, signal, before, after in trace.adjusted
            if abs(after - before) >= _LEAST_SHOWN
        ],
        "danger": [
            {"signal": signal, "evidence": round(level, 3), "state": state}
            for state, levels in (("alarm", trace.danger.alarms), ("careful", trace.danger.doubts))
            for signal, level in levels.items()
        ],
        "nearest": [
            {
                "signal": example.label,
                "text": example.text,
                "similarity": similarity,
                "row": ["signal_counterexample" if example.counter else "signal_example", example.label, example.text],
            }
            for example, similarity in (reading.nearest if reading else ())
        ],
        "votes": [
            {
                "posture": posture,
                "vote": round(total, 3),
                "from": {
                    signal: round(vote, 3)
                    for signal, target, vote in sorted(trace.votes, key=lambda each: -each[2])
                    if target == posture and abs(vote) >= _LEAST_SHOWN
                },
            }
            for rank, (posture, total) in enumerate(trace.ranking)
            if total >= _LEAST_SHOWN or rank < 2
        ],
        "runner_up": others[0] if others else None,
        "dimensions": {
            name: [
                {"value": round(step.value, 3), "stage": step.stage, "row": list(step.row)}
                for step in trace.steps
                if step.dimension == name
            ]
            for name in DIMENSIONS
        },
        "rules": {rule: ["contract_rule", key] for rule, key in trace.rules.items()},
        "yielded": [
            {"rule": rule, "row": ["contract_rule", key], "to": ["contract_rule", trace.rules[rule]]}
            for rule, keys in trace.yielded.items()
            for key in keys
        ],
        "reasons": {reason: list(row) if row else None for reason, row in trace.reasons.items()},
    }
