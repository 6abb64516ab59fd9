"""One turn with a model, from the request to its record. A fault in Demeanor lets the reply through."""

import logging
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from demeanor._brain.directive import directed, last_user_index
from demeanor._brain.steps import Ask, Steps
from demeanor._brain.wire import Json, Protocol
from demeanor._character.profile import Complete, Party
from demeanor._check.lens import Lens
from demeanor._check.repair import Repair
from demeanor._check.results import CheckResult, RepairResult
from demeanor._contract import Contract
from demeanor._engine import Engine
from demeanor._errors import DemeanorError, InputError, UpstreamError
from demeanor._messages import is_spoken
from demeanor._policy.compiled import Policy
from demeanor._runtime.telemetry import Delivery, turn_record
from demeanor._store.database import Record
from demeanor._vocabulary import POSTURES

log = logging.getLogger("demeanor")


class Exchange:
    """`request` is what goes upstream. With `observe`, replies are checked and recorded, and nothing is changed."""

    def __init__(self, engine: Engine, protocol: Protocol, request: Json, *, observe: bool = False) -> None:
        self._engine, self.protocol, self.request = engine, protocol, request
        self._started = time.monotonic()
        self._observe = observe
        self.mode = "observe" if observe else "enforce"
        self._directive_applied = False
        self._repair_seconds = 0.0
        self.model = request["model"] if isinstance(request.get("model"), str) else ""
        self.contract = Contract("", None, POSTURES[0], 0.0, None, {}, {}, [], {}, "", id=str(uuid.uuid4()))
        self.policy: Policy | None = None
        self.lens: Lens | None = None  # None when replies pass unchecked
        self.edits = False
        self.rewrites = True
        self.llm: Complete | None = None  # for an agent's appraisal of the turn, if policy asks for one
        self.fresh = False  # the user has just spoken; this is no tool result or continuation
        self.result: CheckResult | None = None
        self.fault: str | None = None

    def prepare(self, contract: Contract | None = None, *, strict: bool = False, **who: Any) -> None:
        """Score the last user message, unless given a contract. With `strict`, bad input is raised."""
        with self.shielded(InputError if strict else ()):
            messages = self.request.get("messages")
            index = last_user_index(messages)
            if index is None or not isinstance(messages, list):
                raise InputError("messages must be a list that has a message from the user")
            # Some models have roles of their own, such as `ipython` and `control`. Those say nothing of the turn.
            history = [each for each in messages[:index] if strict or is_spoken(each)]
            self.contract = (
                contract or self._engine._turns.decide(messages[index].get("content"), history, **who).contract
            )
            lens = self._engine._turns.lens(self.contract)
            self.policy, self.fresh = lens.policy, index == len(messages) - 1
            if not self.protocol.wants_prose(self.request) or not lens.policy.enabled:
                return
            if not self._observe and (
                told := directed(messages, self.contract.directive, lens.policy, self._persona())
            ):
                self.request, self._directive_applied = {**self.request, "messages": told}, True
            if messages[-1].get("role") != "assistant":  # a prefill's continuation may start anywhere, even in code
                # Log probabilities describe the text as the model wrote it.
                self.lens, self.edits = lens, not self._observe and not self.request.get("logprobs")

    def _persona(self) -> str:
        origin = self.contract._origin
        if not (origin and origin.agent and self.policy):
            return ""
        party = Party("user", origin.user) if origin.user else None
        return self._engine._minds.persona(origin.agent, origin.text, party, self.policy)

    @contextmanager
    def shielded(self, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        try:
            yield
        except but:
            raise
        except Exception as error:  # whatever went wrong here must not cost the user the answer
            # Only the kind is kept, since an error's message may quote the conversation.
            self.fault, self.lens, self.edits = type(error).__name__, None, False
            log.warning("a reply passed unchecked after a fault in Demeanor (%s)", self.fault)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except UpstreamError:
            self.fault = UpstreamError.__name__
            raise

    def mend(self, reply: str, *, delivered: str | None = None, rewrite: bool = True, edit: bool = True) -> Steps[str]:
        """The one repair loop. `delivered` is what a stream has already sent."""
        started, mended = time.monotonic(), reply if delivered is None else delivered
        with self.shielded():
            if self.lens is None:
                return mended
            repair = Repair(reply, self.lens, delivered=delivered)
            edits = self.edits and edit
            settings = self.lens.policy.engine["rewrite"]
            while edits and rewrite and self.rewrites and (messages := repair.request()):
                left = started + settings["deadline_seconds"] - time.monotonic()
                if left <= 0:
                    break
                model = settings["model"] or self.model
                answer = yield Ask(
                    self.protocol.plain_request(self.request, messages, model, settings["temperature"]), left
                )
                try:
                    if isinstance(answer, UpstreamError):
                        raise answer
                    repair.offer(self.protocol.answer(answer))
                except UpstreamError:
                    repair.give_up()
            result: RepairResult = repair.result()
            if self.result is None:  # of several choices, the first is recorded
                self.result = result if edits or self._observe else CheckResult(result.violations)
            mended = result.reply if edits else mended
        self._repair_seconds += time.monotonic() - started
        return mended

    def row(self) -> Record | None:
        """The turn's telemetry, once it is over."""
        delivery = Delivery(
            model=self.model,
            directive_applied=self._directive_applied,
            latency_ms=round((time.monotonic() - self._started) * 1000, 2),
            repair_ms=round(self._repair_seconds * 1000, 2) if self.result else None,
            mode=self.mode,
            fault=self.fault,
        )
        return turn_record(self.contract, self.result, delivery, self.policy or self._engine._live.policy())

    def learn(self) -> None:
        reply = self.result.reply if isinstance(self.result, RepairResult) else ""
        self._engine._turns.learn(self.contract, None, self.llm, reply)

    def record(self) -> None:
        """Learn and store now. A failure costs the record, not the reply."""
        try:
            if self.fresh:
                self.learn()
            if row := self.row():
                self._engine._telemetry.write([row], self._engine._live.policy())
        except DemeanorError as error:
            log.warning("the turn was not recorded: %s", error)
