"""A line for each turn, so that an operator sees the proxy work. It holds no text of the conversation."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from demeanor._check.results import RepairResult
from demeanor._turn.turn import Turn

_MOST_WAITING = 1000
_LAST_WAIT_SECONDS = 0.5
_MODEL_SHOWN = 60


class TurnLog:
    """Lines are dropped while nobody reads them, since a full pipe must not stop the chat."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._lines = queue.Queue[str | None](_MOST_WAITING)
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def add(self, turn: Turn) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(described(turn))

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(_LAST_WAIT_SECONDS)

    def _drain(self) -> None:
        for line in iter(self._lines.get, None):
            with suppress(OSError, ValueError):
                self._write(line)


def described(turn: Turn) -> str:
    contract = turn.contract
    posture = f"{contract.posture} ({contract.high_stakes})" if contract.high_stakes else contract.posture
    model = " ".join((turn.model or "")[:_MODEL_SHOWN].split())
    parts = (time.strftime("%H:%M:%S"), model, contract.context.get("profile"), posture, _outcome(turn), contract.id)
    return "  ".join(filter(None, parts))


def _outcome(turn: Turn) -> str:
    result = turn.result
    if turn.fault:
        return "the model server failed" if turn.fault == "UpstreamError" else f"unchecked after a fault ({turn.fault})"
    if result is None:
        return "not checked"
    broken = {each.rule for each in result.violations}
    if turn.request.observe:
        return f"observed, broke {', '.join(sorted(broken)) or 'no rule'}"
    left = {each.rule for each in result.remaining} if isinstance(result, RepairResult) else broken
    changes = [
        f"{verb} {', '.join(sorted(rules))}" for verb, rules in (("mended", broken - left), ("left", left)) if rules
    ]
    if isinstance(result, RepairResult) and result.attempts:
        changes.append("asked the model again")
    return "; ".join(changes) or "nothing to mend"
