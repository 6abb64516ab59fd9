"""The parts of serve.py that break the storage or the server while clients chat and set preferences."""

import asyncio
import os
import socket
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from shutil import chown, which

import aiohttp
import psutil
import psycopg
from serve_rig import CLIENTS, Outcome, Rig, chatting, health, metric, scratch_database, server

from demeanor import Engine
from demeanor._engine import services_of

FROZEN_SECONDS = 5


async def outage(rig: Rig) -> Outcome:
    """SQLite is locked for longer than a writer waits. PostgreSQL ends every connection, and refuses new ones."""
    return await survive(rig, _refuse_connections if "://" in rig.db else _hold_lock)


async def disk(rig: Rig) -> Outcome:
    """The server may write to no file, as on a full disk. With PostgreSQL it has no need to."""
    return await survive(rig, _forbid_writes)


async def freeze(rig: Rig) -> Outcome:
    """A PostgreSQL of the run's own gets SIGSTOP, and then SIGCONT."""
    with _own_postgres() as (address, postmaster), scratch_database(rig.template, address) as db:  # noqa: SIM117
        with server(db, rig.model) as serving:
            await replace(rig, db=db, server=serving).run(50)
            async with chatting(rig.http, serving.url, CLIENTS) as load:
                await asyncio.sleep(2)
                with _frozen(postmaster):
                    await asyncio.sleep(FROZEN_SECONDS)
                    during = await health(rig.http, serving.url)
                await asyncio.sleep(4)
            after, tally = await health(rig.http, serving.url), load.result()
    slowest, states = max(tally.seconds), (during["status"], after["status"])
    return not tally.errors and slowest < 1 and states == ("degraded", "ok"), (
        f"its own PostgreSQL frozen for {FROZEN_SECONDS} s: {len(tally.seconds)} chats, {tally.errors.total()} failed,"
        f" slowest {slowest:.2f} s; health {' then '.join(map(str, states))}, fell back {after['fallbacks']}"
    )


async def crash(rig: Rig) -> Outcome:
    acknowledged: set[str] = set()
    async with chatting(rig.http, rig.server.url, CLIENTS):
        writers = asyncio.gather(*(_set_preferences(rig, name, acknowledged, pause=0) for name in "abcd"))
        await asyncio.sleep(3)
        rig.server.process.kill()
        await writers
    lost = _lost(rig, acknowledged)
    return bool(acknowledged) and not lost, f"{lost} of {len(acknowledged)} acknowledged preferences lost to kill -9"


async def survive(rig: Rig, trouble: Callable[[Rig], None]) -> Outcome:
    url, acknowledged = rig.server.url, set()
    async with chatting(rig.http, url, CLIENTS) as load:
        writer = asyncio.create_task(_set_preferences(rig, "a", acknowledged, pause=0.1))
        await asyncio.sleep(1)
        await asyncio.to_thread(trouble, rig)
        await asyncio.sleep(2)
        writer.cancel()
    await asyncio.sleep(2)
    turns, dropped = [await metric(rig.http, url, name) for name in ("turns_total", "telemetry_dropped_total")]
    with Engine(rig.db) as engine:
        stored = services_of(engine).db.query("SELECT count(*) AS n FROM telemetry WHERE model = 'm'")[0]["n"]
    tally, lost = load.result(), _lost(rig, acknowledged)
    return stored + dropped == turns and not (tally.errors or lost), (
        f"{turns:.0f} turns, {stored} recorded, {dropped:.0f} counted as dropped; slowest {max(tally.seconds):.2f} s,"
        f" errors {dict(tally.errors)}; {lost} of {len(acknowledged)} acknowledged preferences lost"
    )


async def _set_preferences(rig: Rig, prefix: str, acknowledged: set[str], pause: float) -> None:
    with suppress(aiohttp.ClientError):
        for number in count():
            user, body = f"{prefix}{number}", {"preferences": {"verbosity": 0.1}}
            async with rig.http.put(f"{rig.server.url}/v1/users/{user}", json=body) as response:
                if response.ok:
                    acknowledged.add(user)
            await asyncio.sleep(pause)


def _lost(rig: Rig, acknowledged: set[str]) -> int:
    with Engine(rig.db) as engine:
        return len(acknowledged - {user["id"] for user in engine.users.list()})


@contextmanager
def _own_postgres() -> Iterator[tuple[str, psutil.Process]]:
    initdb = which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        raise SystemExit("`freeze` starts a PostgreSQL of its own; install it, or put initdb on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    owner = None if os.getuid() else "postgres"  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            chown(folder, owner)

        def run(program: str, *arguments: str) -> None:
            command = [Path(initdb).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=owner, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "demeanor", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "-l", "log", "-w", "-o", f"-p {port} -h 127.0.0.1 -k {folder} -F", "start")
        try:
            pid = int(Path(folder, "data/postmaster.pid").read_text().split()[0])
            yield f"postgresql://demeanor@127.0.0.1:{port}", psutil.Process(pid)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def _frozen(postmaster: psutil.Process) -> Iterator[None]:
    postmaster.suspend()  # first, so that it starts no more
    children = postmaster.children()
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        for process in (*children, postmaster):
            process.resume()


def _hold_lock(rig: Rig) -> None:
    with closing(sqlite3.connect(rig.db, timeout=30)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        time.sleep(17)


def _refuse_connections(rig: Rig) -> None:
    address, name = rig.db.rsplit("/", 1)
    with psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
        time.sleep(3)
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def _forbid_writes(rig: Rig) -> None:
    limits = rig.server.process.rlimit(psutil.RLIMIT_FSIZE)
    rig.server.process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    time.sleep(3)
    rig.server.process.rlimit(psutil.RLIMIT_FSIZE, limits)
