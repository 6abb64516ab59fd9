"""Run a comparison: ask for whatever the results file lacks, several at a time, and gather each turn's outcome."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from demeanor._tuning.compare.judge import Ballot, ballot_for, get_verdict, scores_in
from demeanor._tuning.compare.model import Model
from demeanor._tuning.compare.replies import get_reply, reply_key
from demeanor._tuning.compare.results import Result, Results
from demeanor._tuning.compare.trials import WAYS, Trial

JUDGE = "judge"

Jobs = Mapping[str, Callable[[], Awaitable[Result]]]  # by key, so a turn that is given twice is asked once


class Watcher(Protocol):
    def started(self, what: str, saved: int, total: int) -> None: ...

    def finished(self, result: Result) -> None: ...


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    replies: Mapping[str, Result]  # by way
    broken: Mapping[str, list[str]]  # by way; empty unless every way has its reply
    verdict: Result | None
    scores: Mapping[str, float] | None

    @property
    def is_complete(self) -> bool:
        return bool(self.broken)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    model: Model
    judge: Model | None
    results: Results
    parallel: int
    seed: int
    redo: Collection[str]  # ways, or the judge, whose saved results are not used
    watcher: Watcher

    def run(self, trials: Sequence[Trial]) -> list[Outcome]:
        keys = [{way: reply_key(trial, way, self.model) for way in WAYS} for trial in trials]
        missing: Jobs = {
            key: partial(get_reply, trial, way, self.model)
            for trial, by_way in zip(trials, keys, strict=True)
            for way, key in by_way.items()
            if way in self.redo or not self.results.is_done(key)
        }
        if missing:
            self.require_models()
        self._work("replies", missing, len({key for by_way in keys for key in by_way.values()}))
        replies = [{way: self.results[key] for way, key in by_way.items()} for by_way in keys]
        ballots = self._judged(trials, replies, self.judge) if self.judge else [None] * len(trials)
        return [self._outcome(*each) for each in zip(trials, replies, ballots, strict=True)]

    def require_models(self) -> None:
        """The judge too, whose misspelt name should not wait for the last reply to show."""
        self.model.require()
        if self.judge:
            self.judge.require()

    def _judged(
        self, trials: Sequence[Trial], replies: Sequence[Mapping[str, Result]], judge: Model
    ) -> Sequence[Ballot | None]:
        ballots = [
            ballot_for(trial, by_way, judge, self.seed) if _all_there(by_way) else None
            for trial, by_way in zip(trials, replies, strict=True)
        ]
        wanted = {ballot.key: partial(get_verdict, ballot, judge) for ballot in ballots if ballot}
        missing = {key: job for key, job in wanted.items() if JUDGE in self.redo or not self.results.is_done(key)}
        if missing:
            judge.require()
        self._work("verdicts", missing, len(wanted))
        return ballots

    def _work(self, what: str, jobs: Jobs, total: int) -> None:
        """On an event loop, where Ctrl-C ends the calls under way at once."""
        waiting = iter(jobs.values())

        async def worker() -> None:
            for job in waiting:
                result = await job()
                self.results.add(result)
                self.watcher.finished(result)

        async def workers() -> None:
            await asyncio.gather(*(worker() for _ in range(min(self.parallel, len(jobs)))))

        if jobs:
            self.results.open()
        self.watcher.started(what, total - len(jobs), total)
        asyncio.run(workers())

    def _outcome(self, trial: Trial, replies: Mapping[str, Result], ballot: Ballot | None) -> Outcome:
        """Saved replies are checked anew, so that all ways answer to the same contract."""
        broken = {}
        if _all_there(replies):
            for way, result in replies.items():
                broken[way] = sorted({violation.rule for violation in trial.turn.check(result["reply"]).violations})
        verdict = self.results[ballot.key] if ballot else None
        answer = verdict.get("answer", "") if verdict else ""
        scores = scores_in(answer, ballot.labels) if ballot else None
        return Outcome(trial, replies, broken, verdict, scores)


def _all_there(replies: Mapping[str, Result]) -> bool:
    return not any(result.get("error") for result in replies.values())
