"""What `demeanor serve` costs, and how it behaves under load, in front of a scripted model on loopback.

    python bench/serve.py [PART...] [--template FILE] [--postgres postgresql://user@host:port]

Each part gets a scratch copy of the template and its own server. It exits 1 if a part misses its target.
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
from serve_failures import crash, disk, freeze, outage
from serve_rig import (
    CLIENTS,
    TURNS,
    Chat,
    Outcome,
    Rig,
    Tally,
    chatting,
    edit,
    health,
    metric,
    scratch_database,
    server,
    upstream,
)

from demeanor import Engine
from demeanor._engine import services_of

PATIENCE_SECONDS = 180


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


async def latency(rig: Rig) -> Outcome:
    direct, proxied = Tally(), Tally()
    chats = Chat(rig.http, rig.model, direct), Chat(rig.http, rig.server.url, proxied)
    for _ in range(1000):
        for chat in chats:
            await chat.turn()
    added = [1000 * (each - statistics.median(direct.seconds)) for each in proxied.seconds]
    median, tail = statistics.median(added), percentile(added, 0.99)
    return (
        median <= 10 and tail <= 40 and not proxied.errors,
        f"added median {median:.1f} ms, p99 {tail:.1f} ms, {proxied.errors.total()} errors",
    )


async def throughput(rig: Rig) -> Outcome:
    started, cpu = time.monotonic(), rig.server.cpu_seconds()
    tally = await rig.run(2000)
    rate, cost = (
        len(tally.seconds) / (time.monotonic() - started),
        (rig.server.cpu_seconds() - cpu) / len(tally.seconds),
    )
    return (
        rate >= 150 and not tally.errors,
        f"{rate:.0f} turns/s, {1000 * cost:.1f} ms of server CPU each,"
        f" replies {dict(tally.statuses)}, {tally.errors.total()} errors",
    )


async def streams(rig: Rig) -> Outcome:
    tally, peak, most_open = Tally(), 0.0, 0.0
    work = asyncio.gather(*(Chat(rig.http, rig.server.url, tally).turn(stream=True, pause=0.3) for _ in range(500)))
    while not work.done():
        peak, most_open = (
            max(peak, rig.server.megabytes()),
            max(most_open, await metric(rig.http, rig.server.url, "open_requests")),
        )
        await asyncio.sleep(0.5)
    await work
    return (
        most_open >= 500 and peak < 500 and not tally.errors,
        f"{most_open:.0f} requests open at once, peak {peak:.0f} MB, errors {dict(tally.errors)}",
    )


async def memory(rig: Rig) -> Outcome:
    sizes, errors = [], 0
    for _ in range(10):
        errors += (await rig.run(rig.turns // 10)).errors.total()
        sizes.append(round(rig.server.megabytes()))
        print(f"{len(sizes) * (rig.turns // 10)} turns: {sizes[-1]} MB, {errors} errors", file=sys.stderr)
    # Bounded caches fill during the first half.
    return sizes[-1] <= 1.03 * sizes[
        4
    ] and not errors, f"MB after each tenth of {rig.turns} turns: {sizes}, {errors} errors"


async def stall(rig: Rig) -> Outcome:
    url, ticking = rig.server.url, {"stream": True, "ticks": 40, "pause": 0.05}
    async with chatting(rig.http, url, 10, **ticking) as calm:
        await asyncio.sleep(3)
    before = (await health(rig.http, url))["revision"]
    rows = ", ".join(f"('task', '{TURNS[0].format(-number)}')" for number in range(500))
    async with chatting(rig.http, url, 10, **ticking) as busy:
        started = time.monotonic()
        await edit(rig.db, f"INSERT INTO signal_example (signal, text) VALUES {rows}")
        while (await health(rig.http, url))["revision"] == before and time.monotonic() < started + PATIENCE_SECONDS:
            await asyncio.sleep(0.2)
        took = time.monotonic() - started
        await asyncio.sleep(2)
    gap = busy.result().longest_gap
    return gap < 0.25 and took < PATIENCE_SECONDS and not busy.result().errors, (
        f"500 examples encoded and fitted in {took:.1f} s; the longest gap between events sent 50 ms apart"
        f" was {1000 * gap:.0f} ms, and {1000 * calm.result().longest_gap:.0f} ms before"
    )


async def teaching(rig: Rig) -> Outcome:
    """Memory and the file, as examples are taught one at a time."""
    sizes = [(rig.server.megabytes(), _file_megabytes(rig.db))]
    for number in range(20):
        before = (await health(rig.http, rig.server.url))["revision"]
        await edit(rig.db, f"INSERT INTO signal_example (signal, text) VALUES ('task', '{TURNS[0].format(-number)}')")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (await health(rig.http, rig.server.url))["revision"] == before and time.monotonic() < deadline:
            await asyncio.sleep(0.5)
        await rig.run(10)
        sizes.append((rig.server.megabytes(), _file_megabytes(rig.db)))
    memory, file = ([round(each[number]) for number in (0, 4, 10, 20)] for each in zip(*sizes, strict=True))
    return file[1] - file[0] < 40, f"MB after 0, 4, 10 and 20 examples: memory {memory}, file {file}"


def _file_megabytes(db: str) -> float:
    return 0 if "://" in db else sum(each.stat().st_size for each in Path(db).parent.iterdir()) / 1e6


async def edits(rig: Rig) -> Outcome:
    """Each edit writes a pair of rows, so a revision that mixed two states would have an odd one."""
    started, refusals = time.monotonic(), 0
    async with chatting(rig.http, rig.server.url, CLIENTS) as load:
        for number in range(100):
            broken = number % 10 == 5
            await edit(
                rig.db,
                "DELETE FROM signal_pattern WHERE pattern LIKE '(mauve%'",
                f"INSERT INTO signal_phrase (signal, phrase) VALUES ('outage', 'mauve {number}')",
                f"INSERT INTO signal_pattern (signal, pattern) VALUES ('outage', '{'(' * broken}mauve {number}')",
            )
            await asyncio.sleep(0.2)
            deadline = time.monotonic() + 20
            while broken and time.monotonic() < deadline:
                if f"(mauve {number}" in str((await health(rig.http, rig.server.url))["rejected"]):
                    refusals += 1
                    break
                await asyncio.sleep(0.1)
    tally, took = load.result(), time.monotonic() - started
    with Engine(rig.db) as engine:
        bad = sum(turns for name, turns in tally.revisions.items() if not name or not _is_good(engine, name))
    faults = await metric(rig.http, rig.server.url, "faults_total")
    return refusals == 10 and not (bad or faults or tally.errors), (
        f"{len(tally.seconds)} turns ({len(tally.seconds) / took:.0f}/s) on {len(tally.revisions)} revisions,"
        f" {bad} on a bad one; {refusals} of 10 broken edits reported; {faults:.0f} faults, errors {dict(tally.errors)}"
    )


def _is_good(engine: Engine, revision: str) -> bool:
    rows = services_of(engine).store.snapshot(revision).rows
    phrases = {row["phrase"] for row in rows["signal_phrase"] if "mauve" in row["phrase"]}
    patterns = {row["pattern"] for row in rows["signal_pattern"] if "mauve" in row["pattern"]}
    return patterns == {phrase for phrase in phrases if not phrase.endswith("5")} and (
        max((int(phrase.split()[1]) for phrase in phrases), default=0) % 10 != 5
    )


async def spread(rig: Rig) -> Outcome:
    async def seen(url: str, phrase: str, since: float) -> float:
        while time.monotonic() < since + 30:
            async with rig.http.post(f"{url}/v1/score", json={"text": f"we have a {phrase}"}) as response:
                if "signal.outage" in (await response.json())["reasons"]:
                    break
            await asyncio.sleep(0.05)
        return time.monotonic() - since

    delays = []
    with server(rig.db, rig.model) as second:
        await health(rig.http, second.url)
        async with chatting(rig.http, rig.server.url, 4) as one, chatting(rig.http, second.url, 4) as other:
            for phrase in ("pale mauve", "deep teal", "light ochre", "soft beige", "warm taupe"):
                await edit(
                    rig.db, f"INSERT INTO signal_phrase (signal, phrase, weight) VALUES ('outage', '{phrase}', 1)"
                )
                since = time.monotonic()
                delays += await asyncio.gather(*(seen(each.url, phrase, since) for each in (rig.server, second)))
    errors = (one.result().errors + other.result().errors).total()
    return (
        max(delays) <= 2 and not errors,
        f"two busy servers used a new phrase after {min(delays):.2f} to {max(delays):.2f} s, {errors} errors",
    )


PARTS = {
    part.__name__: part
    for part in (latency, throughput, streams, stall, teaching, edits, spread, outage, freeze, disk, crash, memory)
}


async def measure(name: str, template: Path, postgres: str | None, turns: int) -> bool:
    with scratch_database(template, postgres) as db, upstream() as model, server(db, model) as serving:
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
        async with aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS)) as http:
            rig = Rig(http, db, model, serving, turns, template)
            await rig.run(50)
            met, figures = await PARTS[name](rig)
    kind = "PostgreSQL" if postgres or name == "freeze" else "SQLite"
    print(
        f"{'ok  ' if met else 'MISS'} {name} on {kind}: {figures} (load average {os.getloadavg()[0]:.1f})", flush=True
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--template", type=Path, help="a SQLite database to copy; by default a new one is compiled")
    parser.add_argument("--postgres", metavar="URL", help="measure on scratch databases of this server, not on SQLite")
    parser.add_argument("--turns", type=int, default=50_000, help="how many turns `memory` runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is named {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        template = options.template or Path(folder, "template.db")
        Engine(template, require_encoder=True).close()
        met = [asyncio.run(measure(name, template, options.postgres, options.turns)) for name in options.parts or PARTS]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
