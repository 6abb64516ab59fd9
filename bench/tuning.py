"""The tuning loop at scale. It writes to the database that DEMEANOR_DB names, so give it a scratch one.

python bench/tuning.py report [ROWS]    the report, and a page of turns, over a million rows of telemetry
python bench/tuning.py replay [TURNS]   a replay of 10,000 turns against scoring them once
"""

import os
import random
import sys
import time
from itertools import islice, product

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._runtime.editor import RowEditor
from demeanor._runtime.telemetry import Delivery, turn_record
from demeanor._store.database import timestamp
from demeanor._suite.cases import standard_cases
from demeanor._tuning.draft import Draft
from demeanor._tuning.replay import replay
from demeanor._tuning.report import recent_turns, report

BATCH = 20_000


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def suite_texts(engine):
    bodies = (case.body for case in standard_cases(services_of(engine).revisions.policy().rows))
    return [body["text"] for body in bodies if isinstance(body["text"], str)]


def bench_report(engine, count=1_000_000):
    services = services_of(engine)
    """Thirty days, four models, and a new revision every day."""
    chance, policy = random.Random(0), services_of(engine).revisions.policy()
    contracts = [engine.score(text) for text in suite_texts(engine)]
    replies = ("Done.", "Done. Anything else?", "You should rest.")
    samples = [turn_record(each, engine.repair(each, chance.choice(replies)), Delivery(), policy) for each in contracts]
    for start in range(0, count, BATCH):
        rows = [
            {
                **chance.choice(samples),
                "contract_id": f"{number:036}",
                "at": timestamp(time.time() - 29 * 86_400 * (1 - number / count)),
                "revision": f"{30 * number // count:016}",
                "model": f"model-{number % 4}",
                "latency_ms": chance.lognormvariate(7, 1),
                "repair_ms": chance.lognormvariate(1, 1),
            }
            for number in range(start, min(count, start + BATCH))
        ]
        with services_of(engine).db.transaction(lock="telemetry"):
            services_of(engine).telemetry.store.put(rows)
    print(f"report                {timed(lambda: report(services)):.3f} s over {report(services)['turns']:,} turns")
    print(f"recent turns          {timed(lambda: recent_turns(services)):.3f} s")
    print(f"turns with one cause  {timed(lambda: recent_turns(services, cause='misread')):.3f} s")


def bench_replay(engine, count=10_000):
    """Each turn is new. The drafts are compiled beforehand, as they are once an edit has been tried."""
    pairs = islice(product(range(count), suite_texts(engine)), count)
    turns = [("", {"text": f"{text} ({number})"}) for number, text in pairs]
    once = timed(lambda: [engine.score(line["text"]) for _, line in turns])
    print(f"scoring once          {once:.1f} s for {count:,} turns")
    draft = Draft(services_of(engine))
    for name, edit in (
        ("a target", lambda: RowEditor(draft).set("posture_target", posture="focused", dimension="warmth", value=0.45)),
        ("an example", lambda: RowEditor(draft).teach("task", "the build is on fire again")),
    ):
        edit()
        draft.revision()
        print(f"replay of {name:11} {timed(lambda: replay(services_of(engine), draft, turns)) / once:.2f} times that")
        draft.discard()


if __name__ == "__main__":
    jobs = {"report": bench_report, "replay": bench_replay}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs or not os.environ.get("DEMEANOR_DB"):
        sys.exit(__doc__)
    jobs[sys.argv[1]](Engine(), *map(int, sys.argv[2:]))
