"""The repair loop: check, cut, check, and ask for rewrites. It calls no model, so every kind of caller shares it."""

import logging

from demeanor._check.check import check
from demeanor._check.checker import Checker
from demeanor._check.cutter import cut
from demeanor._check.guard import loses_vitals, objection
from demeanor._check.results import RepairResult, status_of
from demeanor._policy.templates import render_row
from demeanor._text.markdown import Kind, scan

log = logging.getLogger("demeanor")


class Repair:
    """One reply on its way out. While `request()` gives messages, a caller may run them and `offer` the answer."""

    def __init__(self, original: str, checker: Checker, *, delivered: str | None = None) -> None:
        """`delivered` is the text that a stream has already sent, which can no longer be mended."""
        self._checker = checker
        self._violations = check(original, checker)
        if delivered is not None:
            self._reply = delivered
        else:
            self._reply = cut(original, checker) if self._violations else original
        self._remaining = self._violations if self._reply == original else check(self._reply, checker)
        waits = delivered is None and checker.policy.postures[checker.contract.posture]["delivery"] != "immediate"
        self._allowed = checker.policy.engine["rewrite"]["attempts"] if waits else 0
        self._attempts = 0

    def request(self) -> list[dict[str, str]] | None:
        if not self._remaining or self._attempts >= self._allowed:
            return None
        contract, policy = self._checker.contract, self._checker.policy
        spans: dict[str, list[str]] = {}
        for violation in self._remaining:
            spans.setdefault(violation.rule, []).append(violation.text)
        instructions = []
        for name, texts in spans.items():
            rule = policy.style_rules[name]
            setting = {"max": 0, "formality": None, **contract.rules[name]}
            variables = {"setting": setting, "spans": texts, "text": rule["text"]}
            instructions.append(render_row("style_rule", name, rule["instruction"], variables))
        prompt = policy.render(
            "rewrite",
            **contract.to_dict(),
            reply=self._split(self._reply)[1],
            instructions=[instruction for instruction in instructions if instruction],
        )
        # One user message: some chat templates reject a system message, and a final assistant one is a prefill.
        return [{"role": "user", "content": prompt}] if prompt else None

    def offer(self, rewrite: str) -> str | None:
        """Keep a rewrite only if it has the same facts and, once cut, breaks no rule. If not, return why."""
        self._attempts += 1
        answer = cut(self._split(rewrite)[1].strip(), self._checker)
        candidate = self._split(self._reply)[0] + answer
        reason = objection(self._reply, self._remaining, candidate, self._checker) if answer.strip() else "it is empty"
        return self._settle(candidate, reason)

    def _settle(self, candidate: str, reason: str | None) -> str | None:
        if not reason and (broken := check(candidate, self._checker)):
            reason = f"it breaks the rule {broken[0].rule}"
        if reason:
            log.info("a rewrite was thrown away, because %s", reason)
        else:
            self._reply, self._remaining = candidate, []
        return reason

    def broken(self) -> set[str]:
        return {violation.rule for violation in self._remaining}

    def offer_fresh(self, answer: str) -> str | None:
        """Take a new answer if it keeps what a reader may rely on, and has no more faults, none worth a call."""
        self._attempts += 1
        answer = self._split(cut(answer, self._checker))[1].strip()
        candidate = self._split(self._reply)[0] + answer
        reason = loses_vitals(self._reply, candidate, self._checker) if answer else "it is empty"
        left, slight = check(candidate, self._checker), self._checker.policy.engine["rewrite"]["not_for"]
        if reason or len(left) > len(self._remaining) or any(each.rule not in slight for each in left):
            return self._settle(candidate, reason)
        self._reply, self._remaining = candidate, left
        return None

    def give_up(self) -> None:
        """The model did not answer."""
        self._attempts += 1
        self._allowed = 0

    def result(self) -> RepairResult:
        status, remaining = status_of(self._violations, self._remaining), list(self._remaining)
        return RepairResult(self._violations, self._reply, status, remaining, self.request(), self._attempts)

    def _split(self, reply: str) -> tuple[str, str]:
        """Leading reasoning, and the answer."""
        start = 0
        for piece in scan(reply, self._checker.policy.splitter, self._checker.settings["reasoning_tags"]):
            if piece.kind not in (Kind.REASONING, Kind.SPACE):
                break
            start = piece.end
        return reply[:start], reply[start:]
