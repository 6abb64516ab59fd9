"""The object that owns a turn: its contract, the directed messages, the mending of its reply, and its record."""

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from demeanor._agents.character import Complete
from demeanor._agents.state import AgentStates
from demeanor._check.check import check
from demeanor._check.checker import Checker
from demeanor._check.repair import Repair
from demeanor._check.results import CheckResult, RepairResult
from demeanor._contract import origin_of, unscored
from demeanor._decide.decide import Decision
from demeanor._decide.explain import explained
from demeanor._errors import InputError, UpstreamError, shown
from demeanor._messages import LONGEST_TEXT, Messages
from demeanor._policy.templates import Failures
from demeanor._runtime.revisions import Revisions
from demeanor._signals.families import Revision
from demeanor._store.database import Record
from demeanor._turn.directive import directed
from demeanor._turn.record import Delivery, Recorder
from demeanor._turn.request import Request
from demeanor._turn.steps import Ask, Steps

_NO_DEADLINE = 1e6

log = logging.getLogger("demeanor")

Made = TypeVar("Made")


class Turn:
    """`Turns.begin` makes one."""

    def __init__(self, request: Request, revisions: Revisions, recorder: Recorder) -> None:
        self.request = request
        self.contract = replace(unscored(), id=str(uuid.uuid4()))
        self.text = ""  # the person's own words
        self.messages: Messages = request.messages  # what goes to the model
        self.model = request.model  # and which model that is
        self.checks = False  # whether the model's reply is checked,
        self.edits = False  # and whether it may be changed
        self.result: CheckResult | None = None
        self.fault: str | None = None
        self.llm: Complete | None = None  # for an agent's appraisal of the turn, if policy asks for one
        self._revisions, self._recorder = revisions, recorder
        self._decision: Decision | None = None
        self._revision: Revision | None = None
        self._checker: Checker | None = None
        self._started = time.monotonic()
        self._repair_seconds = 0.0
        self._persona = ""
        self._heard = 0

    # The contract

    def decided(self, text: str, decision: Decision, revision: Revision) -> None:
        self.text, self.contract, self._decision, self._revision = text, decision.contract, decision, revision

    @property
    def decision(self) -> Decision:
        assert self._decision, "a turn that was given its contract has no decision"
        return self._decision

    def explained(self) -> dict[str, Any]:
        return explained(self.decision, self.text)

    @property
    def revision(self) -> Revision:
        return self._revision or self._revisions.named(self.contract.revision)

    @property
    def checker(self) -> Checker:
        if self._checker is None:
            self._checker = Checker(self.revision, self.contract)
        return self._checker

    # The way to the model

    def direct(self, states: AgentStates) -> None:
        request, policy = self.request, self.checker.policy
        if not request.wants_prose or not policy.enabled:
            return
        if not request.observe:
            if not request.measured and isinstance(chosen := self.contract.context.get("model"), str):
                self.model = chosen
            origin = origin_of(self.contract)
            if origin.agent:
                self._persona = self._noting_templates(states.persona_for, origin, policy)
            self.messages = self._directed(self.contract.directive) or request.messages
        self.checks = not request.is_prefilled
        self.edits = self.checks and request.allows_edits and not request.observe

    def _directed(self, directive: str) -> Messages | None:
        return self._noting_templates(directed, self.request.messages, directive, self.checker.policy, self._persona)

    def _noting_templates(self, work: Callable[..., Made], *arguments: Any) -> Made:
        """A template that fails in the work adds its reason to the contract."""
        with Failures() as failed:
            made = work(*arguments)
        if failed:
            self.contract = replace(self.contract, reasons=list(dict.fromkeys([*self.contract.reasons, *failed])))
        return made

    def fall_back(self) -> bool:
        """The model that policy chose has refused. Whether the one that was asked for is left to try."""
        if self.model == self.request.model:
            return False
        log.warning("the model %r of a model_choice row was refused; asking %r", self.model, self.request.model)
        self.model = self.request.model
        return True

    @property
    def is_directed(self) -> bool:
        return self.messages is not self.request.messages

    @property
    def mode(self) -> str:
        return "observe" if self.request.observe else "enforce"

    @contextmanager
    def shielded(self, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        try:
            yield
        except but:
            raise
        except Exception as error:  # whatever went wrong here must not cost the user the answer
            # Only the kind is kept, since an error's message may quote the conversation.
            self.fault, self.checks, self.edits = type(error).__name__, False, False
            log.warning("a reply passed unchecked after a fault in Demeanor (%s)", self.fault)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except UpstreamError:
            self.model_failed()
            raise

    def model_failed(self) -> None:
        self.fault = UpstreamError.__name__

    # The reply. `streaming.StreamMender` does the same for one that comes in pieces.

    def hear(self, text: str) -> None:
        """Count more of the model's text toward the limit."""
        self._heard += len(text)
        if self._heard > LONGEST_TEXT:
            raise UpstreamError(f"the model's reply is over the limit of {LONGEST_TEXT:,} characters")

    @property
    def size(self) -> int:
        """Of the text that mending has to read."""
        return len(self.text) + self._heard

    def check(self, reply: object) -> CheckResult:
        self.result = CheckResult(check(_text(reply), self.checker))
        return self.result

    def repair(self, reply: object, rewrite: object = None) -> RepairResult:
        """With no model. `rewrite` is the answer to an earlier result's `rewrite_request`."""
        repair = Repair(_text(reply), self.checker)
        if rewrite is not None and self._noting_templates(repair.request):
            repair.offer(_text(rewrite))
        self.result = self._noting_templates(repair.result)
        return self.result

    def mend(self, reply: str, *, delivered: str | None = None, rewrite: bool = True, edit: bool = True) -> Steps[str]:
        """The repair loop, which yields when it needs the model. `delivered` is what a stream has already sent."""
        started, mended = time.monotonic(), reply if delivered is None else delivered
        if not self.checks:
            return mended
        with self.shielded():
            repair, edits = Repair(reply, self.checker, delivered=delivered), self.edits and edit
            if edits and rewrite and self.request.allows_rewrites:
                yield from self._rewrite(repair, started)
            result = self._noting_templates(repair.result)
            if self.result is None:  # of several choices, the first is recorded
                self.result = result if edits or self.request.observe else CheckResult(result.violations)
            mended = result.reply if edits else mended
        self._repair_seconds += time.monotonic() - started
        return mended

    def _rewrite(self, repair: Repair, started: float) -> Steps[None]:
        settings = self.checker.policy.engine["rewrite"]
        deadline = started + (_NO_DEADLINE if self.request.measured else settings["deadline_seconds"])
        while (messages := self._noting_templates(repair.request)) and (seconds := deadline - time.monotonic()) > 0:
            if not (broken := repair.broken() - set(settings["not_for"])):
                return
            is_afresh = broken & set(settings["afresh_for"]) - set(settings["model_for"] if settings["model"] else ())
            again = self._asked_again(broken) if is_afresh else None
            model = self.model if again else settings["model"] or self.model
            answer = yield Ask(again or messages, model, None if again else settings["temperature"], seconds)
            if isinstance(answer, UpstreamError) or len(answer) > LONGEST_TEXT:
                repair.give_up()
            elif again:
                repair.offer_fresh(answer)
            else:
                repair.offer(answer)

    def _asked_again(self, broken: set[str]) -> Messages | None:
        """The conversation, with a line about each fault added to the directive."""
        policy = self.checker.policy
        lines = [policy.engine["rewrite"]["afresh_for"].get(rule, "") for rule in sorted(broken)]
        directive = " ".join(filter(None, [self.contract.directive, *dict.fromkeys(lines)]))
        return self._directed(directive) if self.request.is_fresh else None

    # The record. A caller that ran the model itself says how that went, as `reported`.

    def record(self, reported: Delivery | None = None) -> None:
        if self.request.is_fresh:
            self.learn()
        self.write(reported)

    def learn(self) -> None:
        reply = self.result.reply if isinstance(self.result, RepairResult) else ""
        self._recorder.learn(self.contract, self.request.user, self.llm, reply)

    def write(self, reported: Delivery | None = None) -> None:
        if row := self.row(reported):
            self._recorder.write([row])

    def row(self, reported: Delivery | None = None) -> Record | None:
        """For a server, which writes many at once."""
        delivery = reported or Delivery(
            model=self.model,
            directive_applied=self.is_directed,
            latency_ms=_milliseconds(time.monotonic() - self._started),
            repair_ms=_milliseconds(self._repair_seconds) if self.result else None,
            mode=self.mode,
            fault=self.fault,
        )
        return self._recorder.row(self.contract, self.result, delivery)


def _text(reply: object) -> str:
    if not isinstance(reply, str):
        raise InputError(f"reply must be a string, not {shown(reply)}")
    return reply


def _milliseconds(seconds: float) -> float:
    return round(seconds * 1000, 2)
