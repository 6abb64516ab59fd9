"""Accuracy on an admin's own labelled turns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from demeanor._contract import Contract
from demeanor._errors import InputError, shown, suggest
from demeanor._files.records import LABEL_FIELDS, one_of
from demeanor._files.spelling import spelled
from demeanor._files.text import located
from demeanor._vocabulary import POSTURES

_BETWEEN_LABELS = re.compile(r"""[\s|,;/\[\]'"]+""")  # also a list that was saved into one cell
_WORST_SHOWN = 10


def accepted_postures(record: Mapping[str, Any], place: str) -> list[str]:
    """One posture, or several of which any is right. The first names the row in the confusion table."""
    with located(place):
        given = one_of(record, LABEL_FIELDS)
        names = given if isinstance(given, list) else _BETWEEN_LABELS.split("" if given is None else str(given))
        postures = [spelled(name, POSTURES) for name in names if name != ""]
        if not postures:
            raise InputError("the label is missing; give it under `posture`")
        for posture in postures:
            if posture not in POSTURES:
                raise InputError(f"posture {shown(posture)} is unknown; {suggest(posture, POSTURES)}")
        return postures


def evaluation(turns: Sequence[tuple[str, list[str], Contract]]) -> dict[str, Any]:
    """From each turn's text, its accepted postures and its contract."""
    pairs = Counter(
        (contract.posture if contract.posture in accepted else accepted[0], contract.posture)
        for _, accepted, contract in turns
    )
    seen = [posture for posture in POSTURES if any(posture in pair for pair in pairs)]
    confusion = {wanted: {got: pairs[wanted, got] for got in seen} for wanted in seen}

    def share(part: int, whole: int) -> float | None:
        return round(part / whole, 3) if whole else None

    misses = [
        {"text": text, "expected": accepted, "got": contract.posture, "confidence": contract.confidence}
        for text, accepted, contract in sorted(turns, key=lambda turn: -turn[2].confidence)
        if contract.posture not in accepted
    ]
    return {
        "turns": len(turns),
        "accuracy": share(len(turns) - len(misses), len(turns)),
        "postures": {
            posture: {
                "turns": sum(confusion[posture].values()),
                "recall": share(pairs[posture, posture], sum(confusion[posture].values())),
                "precision": share(pairs[posture, posture], sum(row[posture] for row in confusion.values())),
            }
            for posture in seen
        },
        "confusion": confusion,
        "worst_misses": misses[:_WORST_SHOWN],
    }
