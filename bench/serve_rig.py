"""What the server benchmarks are made of: scratch databases, processes on loopback, and clients that chat."""

import asyncio
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import aiohttp
import psutil
import psycopg

CHAT = "/v1/chat/completions"
CLIENTS = 16
TURNS_PER_CHAT = 4
START_SECONDS = 300
# Model-written. Every sentence has a running number, so that no turn is answered from a cache.
TURNS = (
    "Why does build {0} fail with a missing header on the new runner?",
    "Can you explain what changed between version {0} and the one before it?",
    "I moved the job to queue {0} yesterday. Since then about {0} messages have arrived twice.",
    "What would be a good name for a bakery at number {0} on the high street?",
    "We finally shipped release {0} this morning!",
    "ugh, ticket {0} came back again and I am so tired of it",
    "How do I sort a list of {0} records by two keys?",
)
numbers = count(1)
Outcome = tuple[bool, str]  # whether the target was met, and the figures


@contextmanager
def scratch_database(template: Path, postgres: str | None = None) -> Iterator[str]:
    """A copy of the template: a file, or a database of its own on the PostgreSQL server."""
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/bench.db"
        with closing(sqlite3.connect(template)) as source, closing(sqlite3.connect(path)) as target:
            source.backup(target)
        if not postgres:
            yield path
            return
        name = f"demeanor_{uuid.uuid4().hex}"
        with psycopg.connect(f"{postgres}/postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        try:
            subprocess.run(
                [sys.executable, "-m", "demeanor", "--db", path, "copy", f"{postgres}/{name}"],
                check=True,
                stdout=subprocess.DEVNULL,
            )
            yield f"{postgres}/{name}"
        finally:
            with psycopg.connect(f"{postgres}/postgres", autocommit=True) as admin:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


async def edit(db: str, *statements: str) -> None:
    """One transaction of plain SQL."""

    def run() -> None:
        connection = psycopg.connect(db) if "://" in db else sqlite3.connect(db, timeout=30)
        with closing(connection):
            for statement in statements:
                connection.execute(statement)
            connection.commit()

    await asyncio.to_thread(run)


@contextmanager
def upstream() -> Iterator[str]:
    script = Path(__file__).with_name("serve_upstream.py")
    with subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield f"http://127.0.0.1:{int(process.stdout.readline())}"


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in [self.process, *self.process.children()]) / 1e6

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextmanager
def server(db: str, model: str, python: str = sys.executable) -> Iterator[Server]:
    command = [
        python,
        "-m",
        "demeanor",
        "--db",
        db,
        "serve",
        "--upstream",
        model,
        "--port",
        "0",
        "--require-encoder",
    ]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not (found := re.search(r"is at (http://[\d.:]+)", said := Path(log.name).read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"the server did not start:\n{said}")
                time.sleep(0.1)
            yield Server(found[1], psutil.Process(process.pid))
        finally:
            process.terminate()


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    revisions: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    statuses: Counter[str] = field(default_factory=Counter)
    longest_gap: float = 0


class Chat:
    """One user's conversations, which grow for a few turns and then start anew."""

    def __init__(self, http: aiohttp.ClientSession, url: str, tally: Tally) -> None:
        self._http, self._url, self._tally = http, url + CHAT, tally
        self._messages: list[dict[str, str]] = []

    async def turn(self, **options: object) -> None:
        number, tally = next(numbers), self._tally
        if len(self._messages) >= 2 * TURNS_PER_CHAT:
            self._messages = []
        # Some postures hold a stream's opening back on purpose, which is no stall.
        text = TURNS[0 if "ticks" in options else number % len(TURNS)]
        self._messages.append({"role": "user", "content": text.format(number)})
        body = {"model": "m", "messages": self._messages, "user": f"u{number % 1000}", **options}
        started, last, data = time.perf_counter(), None, b""
        try:
            async with self._http.post(self._url, json=body) as response:
                async for piece in response.content.iter_any():
                    now = time.perf_counter()
                    tally.longest_gap = max(tally.longest_gap, now - (last or now))
                    last, data = now, data + piece
            if response.status != 200 or b'"stop"' not in data or b'"error"' in data:
                tally.errors[f"status {response.status}, no whole reply"] += 1
            tally.statuses[response.headers.get("X-Demeanor-Status", "")] += 1
            tally.revisions[response.headers.get("X-Demeanor-Revision", "")] += 1
        except (aiohttp.ClientError, TimeoutError) as error:
            tally.errors[type(error).__name__] += 1
        tally.seconds.append(time.perf_counter() - started)
        self._messages.append({"role": "assistant", "content": f"Here is answer {number}."})


async def chat_while(
    http: aiohttp.ClientSession, url: str, clients: int, going: Callable[[Tally], bool], **options: object
) -> Tally:
    tally = Tally()

    async def client() -> None:
        chat = Chat(http, url, tally)
        while going(tally):
            await chat.turn(**options)

    await asyncio.gather(*(client() for _ in range(clients)))
    return tally


@asynccontextmanager
async def chatting(
    http: aiohttp.ClientSession, url: str, clients: int, **options: object
) -> AsyncIterator[asyncio.Task[Tally]]:
    """Clients that chat until the block ends. The task's result is there afterwards."""
    over = asyncio.Event()
    task = asyncio.create_task(chat_while(http, url, clients, lambda _: not over.is_set(), **options))
    try:
        yield task
    finally:
        over.set()
        await task


async def metric(http: aiohttp.ClientSession, url: str, name: str) -> float:
    """The sum over its labels."""
    async with http.get(f"{url}/metrics") as response:
        return sum(map(float, re.findall(rf"^demeanor_{name}(?:{{.*}})? (\S+)$", await response.text(), re.M)))


async def health(http: aiohttp.ClientSession, url: str) -> dict[str, object]:
    async with http.get(f"{url}/healthz") as response:
        return await response.json()


@dataclass(frozen=True)
class Rig:
    http: aiohttp.ClientSession
    db: str
    model: str
    server: Server
    turns: int
    template: Path

    async def run(self, turns: int, clients: int = CLIENTS) -> Tally:
        return await chat_while(self.http, self.server.url, clients, lambda tally: len(tally.seconds) < turns)
