"""What is compared: each turn of a batch, decided and made ready for the model in three ways."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import as_file, files
from typing import Any

from demeanor._errors import InputError
from demeanor._files.records import read_batch
from demeanor._files.text import Source, located, name_of, read_text
from demeanor._messages import Messages, text_of
from demeanor._runtime.compiler import Progress
from demeanor._services import Services
from demeanor._suite.evaluate import accepted_postures
from demeanor._turn.lines import Line, request_of
from demeanor._turn.request import Request
from demeanor._turn.turn import Turn

BARE, FIXED, DEMEANOR = WAYS = ("bare", "fixed", "demeanor")

DATA = files(__package__) / "data"


@dataclass(frozen=True)
class Given:
    """A line of the batch."""

    place: str
    line: Line
    request: Request
    label: str | None


@dataclass(frozen=True)
class Trial:
    line: Line
    posture: str  # the line's label, or else the one that was read
    turn: Turn
    messages: Mapping[str, Messages]  # what the model gets, by way
    deciding_seconds: float

    @property
    def conversation(self) -> list[dict[str, str]]:
        """As a judge or a person reads it."""
        return [{"role": each["role"], "content": text_of(each.get("content"))} for each in self.messages[BARE]]


def read_given(source: Source | None, profile: str | None = None) -> list[Given]:
    """A bad line stops everything, while that still costs nothing."""
    if source is None:
        with as_file(DATA / "turns.jsonl") as path:
            return read_given(path, profile)
    given = []
    for number, line in read_batch(source):
        if isinstance(line, InputError):
            raise InputError(f"{name_of(source)}, {line}")
        place = f"{name_of(source)}, line {number}"
        line = {"profile": profile, **line} if profile else line
        with located(place):
            request = request_of(line)
            request.said()
        label = accepted_postures(line, place)[0] if line.get("posture") else None
        given.append(Given(place, line, request, label))
    if not given:
        raise InputError(f"{name_of(source)} has no turns")
    return given


def read_prompt(source: Source | None) -> str:
    if source is None:
        return (DATA / "fixed.txt").read_text(encoding="utf-8").strip()
    if prompt := read_text(source).strip():
        return prompt
    raise InputError(f"{name_of(source)} has no prompt")


def prepare(services: Services, given: Sequence[Given], model: str, prompt: str, progress: Progress) -> list[Trial]:
    """One revision decides every turn, whatever is edited meanwhile."""
    revision = services.revisions.current()
    services.turns.begin(Request.of("."), revision)  # loading the encoder is no turn's added time
    trials = []
    for each in given:
        request, started = replace(each.request, model=model, measured=True), time.monotonic()
        with located(each.place):
            turn = services.turns.begin_directed(request, revision)
        messages = {BARE: request.messages, FIXED: _with_prompt(request.messages, prompt), DEMEANOR: turn.messages}
        trials.append(Trial(each.line, each.label or turn.contract.posture, turn, messages, time.monotonic() - started))
        progress("Scoring turns", len(trials), len(given))
    return trials


def _with_prompt(messages: Messages, prompt: str) -> Messages:
    """It joins the host's system message, since some chat templates take only one."""
    for index, message in enumerate(messages):
        if message["role"] in ("system", "developer"):
            joined: dict[str, Any] = {**message, "content": f"{text_of(message.get('content'))}\n\n{prompt}".lstrip()}
            return [*messages[:index], joined, *messages[index + 1 :]]
    return [{"role": "system", "content": prompt}, *messages]
