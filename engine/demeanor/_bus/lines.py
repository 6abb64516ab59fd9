"""The bus as JSON Lines."""

import json
import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO

from demeanor._bus.envelope import Json
from demeanor._bus.worker import TICK_SECONDS, Worker
from demeanor._errors import DemeanorError, InputError
from demeanor._files.json_ import parse_json
from demeanor._files.text import lines_in

_READ_AHEAD = 64


def run_lines(worker: Worker, source: BinaryIO, write: Callable[[str], None], report: Callable[[str], None]) -> bool:
    """Until the input ends. False if a line was refused."""

    def send(envelopes: list[Json]) -> None:
        for envelope in envelopes:
            write(json.dumps(envelope))

    send(worker.tick())
    sound, ticked = True, time.monotonic()
    for number, line in _lines(source):
        try:
            if isinstance(line, InputError):
                sound = False
                report(str(line))
            elif line:
                send(worker.handle(parse_json(line, "the message")))
        except DemeanorError as error:
            sound = False
            report(f"line {number}: {error}")
        if time.monotonic() - ticked >= TICK_SECONDS:
            ticked = time.monotonic()
            send(worker.tick())
    send(worker.tick())
    return sound


def _lines(source: BinaryIO) -> Iterator[tuple[int, str | InputError]]:
    """A blank line stands for each quiet moment, in which check-ins can fall due."""
    lines: queue.Queue[tuple[int, str | InputError] | None] = queue.Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for item in lines_in(source):
                lines.put(item)
        finally:
            lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            if (item := lines.get(timeout=TICK_SECONDS)) is None:
                return
            yield item
        except queue.Empty:
            yield 0, ""
