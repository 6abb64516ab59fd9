"""Ten times the usual turn, history, reply and policy: do time and memory grow no faster than the input?

Run it on an idle machine: python bench/growth.py
"""

import json
import random
import resource
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import closing
from itertools import count

from demeanor import Engine

TIMES = 10
RUNS = 15
ALLOWED = 12  # ten, and a fifth more for noise
GROWN = {
    "signal_example": ("signal", "text"),
    "signal_phrase": ("signal", "phrase"),
    "signal_pattern": ("signal", "pattern"),
    "style_example": ("rule", "text"),
    "style_phrase": ("rule", "phrase"),
    "style_pattern": ("rule", "pattern"),
}
numbers = count()


def sentences(db, table):
    with closing(sqlite3.connect(db)) as connection:
        return [text for (text,) in connection.execute(f"SELECT text FROM {table} ORDER BY text")]


def text_of(pool, words):
    """New each time, so that nothing comes from a cache."""
    chance, said = random.Random(next(numbers)), []
    while len(said) < words:
        first, *rest = chance.choice(pool).split()
        said += [first, str(next(numbers)), *rest]
    return " ".join(said[:words])


def cost(work, make):
    """The median seconds, and the median peak of bytes allocated."""
    seconds, peaks = [], []
    for _ in range(RUNS):
        given, started = make(), time.perf_counter()
        work(given)
        seconds.append(time.perf_counter() - started)
        given = make()
        tracemalloc.start()
        work(given)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return statistics.median(seconds), statistics.median(peaks)


def inputs(db):
    turns, replies, engine = sentences(db, "signal_example"), sentences(db, "style_example"), Engine(db)
    contract = engine.score("How do I copy a file?")

    def history(pairs):
        sides = (("user", turns, 20), ("assistant", replies, 120)) * pairs
        return [{"role": role, "content": text_of(pool, words)} for role, pool, words in sides]

    for name, size, work, make in (
        ("turn of {} words", 20, engine.score, lambda words: text_of(turns, words)),
        ("turn of {} words", 500, engine.score, lambda words: text_of(turns, words)),
        ("history of {} exchanges", 5, lambda past: engine.score(text_of(turns, 20), past), history),
        ("reply of {} words", 120, lambda reply: engine.repair(contract, reply), lambda words: text_of(replies, words)),
    ):
        work(make(size * TIMES))
        yield name.format(size), *(cost(work, lambda n=n, make=make: make(n)) for n in (size, size * TIMES))


def grow(db):
    with closing(sqlite3.connect(db)) as connection, connection:
        for table, (owner, column) in GROWN.items():
            rows = connection.execute(f"SELECT {owner}, {column} FROM {table}").fetchall()
            copies = [(key, f"{text} v{copy}") for copy in range(1, TIMES) for key, text in rows]
            connection.executemany(f"INSERT INTO {table} ({owner}, {column}) VALUES (?, ?)", copies)


def probe(db):
    """In a process of its own: the seconds to a first answer and for a later turn, and the peak memory."""
    started = time.perf_counter()
    engine = Engine(db)
    contract = engine.score("How do I copy a file?")
    first, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    turns, replies = sentences(db, "signal_example"), sentences(db, "style_example")

    def turn(given):
        engine.score(given[0])
        engine.repair(contract, given[1])

    later = [cost(turn, lambda: (text_of(turns, 20), text_of(replies, 60))) for _ in range(8)][-1]
    print(json.dumps([[first, peak], later]))


def probed(db):
    return json.loads(subprocess.run([sys.executable, __file__, db], check=True, stdout=subprocess.PIPE).stdout)


def policies(usual, large):
    Engine(large).close()
    shutil.copy(large, usual)
    grow(large)
    yield "policy, compiled afresh", probed(usual)[0], probed(large)[0]
    yield from zip(("policy, at start", "policy, a turn and a repair"), probed(usual), probed(large), strict=True)


def main(folder):
    usual, linear = f"{folder}/usual.db", True
    print(f"{'ten times the':30}{'ms':>10}{'then':>10}{'':8}{'MB':>9}{'then':>9}")
    for rows in (policies(usual, f"{folder}/large.db"), inputs(usual)):
        for name, (seconds, size), (more_seconds, more_size) in rows:
            linear &= max(more_seconds / seconds, more_size / size) <= ALLOWED
            print(
                f"{name:30}{seconds * 1000:10.1f}{more_seconds * 1000:10.1f}{more_seconds / seconds:7.1f}x"
                f"{size / 1e6:9.2f}{more_size / 1e6:9.2f}{more_size / size:7.1f}x",
                flush=True,
            )
    return 0 if linear else 1


if __name__ == "__main__":
    if sys.argv[1:]:
        probe(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(main(scratch))
