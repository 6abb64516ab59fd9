"""Start-up, edits and warm decisions, on a new database. Run it on an idle machine: python bench/speed.py

Each time is also given as a multiple of one encoder call in the same run, which carries over between machines.
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._suite.cases import standard_cases


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def command(*arguments, **environment):
    """The seconds and peak megabytes of one run."""
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": {**os.environ, **environment}}
    process = subprocess.Popen([sys.executable, "-m", "demeanor", *arguments], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main(folder):
    db = f"{folder}/speed.db"
    runs = {
        "first run": command("--db", db, "score", "hello"),
        "score": sorted(command("--db", db, "score", "my dog died") for _ in range(7))[3],
        "--help": sorted(command("--help") for _ in range(7))[3],
        "first run, no encoder": command("--db", f"{folder}/bare.db", "score", "hello", DEMEANOR_ENCODER="none"),
    }
    engine = Engine(db)
    revision = services_of(engine).revisions.current()
    bodies = (case.body for case in standard_cases(revision.policy.rows))
    texts = [body["text"] for body in bodies if isinstance(body["text"], str)]
    unit = statistics.median(timed(revision.encode, text) for text in texts)
    words = " ".join(texts * 5).split()

    def edit(statement):
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(statement)
        return timed(engine.score, "hello")

    times = {
        "warm decision": statistics.median(timed(engine.score, text) for text in dict.fromkeys(texts)),
        "5,000-word turn": statistics.median(timed(engine.score, " ".join(words[n : n + 5000])) for n in range(9)),
        "a phrase is live": edit("INSERT INTO signal_phrase (signal, phrase) VALUES ('grief', 'over the bridge')"),
        "an example is live": edit("INSERT INTO signal_example VALUES ('task', 'the build is on fire again')"),
    }
    print(f"{'one encoder call':22} {unit * 1000:9.1f} ms")
    for name, (seconds, megabytes) in runs.items():
        print(f"{name:22} {seconds * 1000:9.1f} ms {seconds / unit:9.1f}x {megabytes:5.0f} MB")
    print(f"A first run takes {runs['first run'][0] / runs['score'][0]:.1f} times as long as a later one.")
    for name, seconds in times.items():
        print(f"{name:22} {seconds * 1000:9.1f} ms {seconds / unit:9.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
