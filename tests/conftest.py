"""Every test gets its own copy of one seeded database, and a data folder that is not the user's."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import uuid
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner
from hypothesis import settings
from scripted import Scripted

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does, and before numpy loads

from served import Served

from demeanor import Engine
from demeanor._cli import demeanor as command
from demeanor._engine import services_of
from demeanor._lru import LRU

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ENABLE = "To install and start what they need and run them all (Debian, as root, with micromamba): bash .ci/run"


def pytest_terminal_summary(terminalreporter, config):
    """`make test` prints the file last, after the regression suite."""
    skipped = Counter(each.longrepr[2].removeprefix("Skipped: ") for each in terminalreporter.stats.get("skipped", []))
    lines = [f"  {count} because {reason}" for reason, count in skipped.most_common()]
    said = "\n".join(["Tests were skipped:", *lines, ENABLE, ""]) if skipped else "No test was skipped.\n"
    if path := config.getoption("skips"):
        Path(path).write_text(said)
    else:
        terminalreporter.write(said)


def pytest_addoption(parser):
    parser.addoption("--skips", metavar="FILE", help="write what was skipped to this file")


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("DEMEANOR_DB", raising=False)
    monkeypatch.delenv("DEMEANOR_ENCODER", raising=False)


@pytest.fixture(scope="session")
def seeded(tmp_path_factory):
    """A new database with the default policy."""
    path = tmp_path_factory.mktemp("seeded") / "seeded.db"
    with Engine(path) as engine:
        assert engine.score("hello").encoder, "the tests need the default encoder"
    return path


@pytest.fixture
def sqlite_path(seeded, tmp_path):
    """For tests about SQLite itself."""
    path = tmp_path / "demeanor.db"
    shutil.copy(seeded, path)
    yield path
    path.unlink(missing_ok=True)


@pytest.fixture(scope="session")
def postgres_template(seeded):
    """The seeded database, copied into the server that `.ci/services` starts."""
    server = os.environ.get("DEMEANOR_TEST_POSTGRES") or pytest.skip("DEMEANOR_TEST_POSTGRES is not set")
    with new_postgres(server) as url:
        assert Cli(str(seeded))("copy", url).exit_code == 0
        yield url


@contextmanager
def new_postgres(server, template="template0"):
    name = f"demeanor_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        try:
            yield f"{server}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url(postgres_template):
    """For tests about PostgreSQL itself."""
    with new_postgres(*postgres_template.rsplit("/", 1)) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def db(request):
    """What `--db` takes. Tests that use it run on every kind of database."""
    return str(request.getfixturevalue("sqlite_path" if request.param == "sqlite" else "postgres_url"))


@pytest.fixture
def engine(db):
    with Engine(db) as engine:
        yield engine
    # FastAPI's caches keep every app that served it, and with them the policy, at tens of megabytes a test.
    revisions = services_of(engine).revisions
    revisions._current, revisions.compiler.live, revisions._compiled = None, None, LRU()


@pytest.fixture
def sql(db):
    """Runs plain SQL from a connection of its own, as an admin's client would, and returns the rows."""

    def run(statement, *parameters):
        if db.startswith("postgresql:"):
            with psycopg.connect(db) as connection:
                native = statement.replace("%", "%%").replace("?", "%s") if parameters else statement
                cursor = connection.execute(native, parameters or None)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(db, timeout=30)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    return run


@pytest.fixture(scope="session")
def default_engine(seeded, tmp_path_factory):
    """One engine for all tests that change nothing."""
    path = tmp_path_factory.mktemp("default") / "default.db"
    shutil.copy(seeded, path)
    with Engine(path) as engine:
        yield engine


class Cli:
    def __init__(self, db):
        self.db = db

    def __call__(self, *arguments, input=None):
        return CliRunner().invoke(command, ["--db", self.db, *map(str, arguments)], input=input, catch_exceptions=False)

    def json(self, *arguments, input=None):
        return json.loads(self(*arguments, "--json", input=input).stdout)


@pytest.fixture
def cli(db):
    return Cli(db)


@pytest.fixture
def process():
    """Runs the command line in a process of its own. Upper-case keywords are environment variables."""

    def run(*arguments, input=None, preexec_fn=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "demeanor", *(each if isinstance(each, bytes) else str(each) for each in arguments)],
            input=input, preexec_fn=preexec_fn, env={**os.environ, **environment},
            capture_output=True, encoding="utf-8", timeout=300,
        )  # fmt: skip

    return run


@pytest.fixture
def upstream():
    server = Scripted()
    yield server
    server.close()


@pytest.fixture
def server(engine, upstream):
    """`server(**settings)` starts the real server on `engine`, in front of `upstream`."""
    with ExitStack() as started:
        yield lambda on=engine, **settings: started.enter_context(closing(Served(on, upstream.url, **settings)))


@pytest.fixture(scope="session")
def _shared_server(default_engine):
    with closing(Scripted()) as upstream, closing(Served(default_engine, upstream.url)) as served:
        served.upstream = upstream
        yield served


@pytest.fixture
def shared(_shared_server):
    """One server for all tests that change no policy or user. Its model server is `shared.upstream`."""
    _shared_server.upstream.reset()
    return _shared_server


@pytest.fixture(scope="session")
def real_model():
    """The address of an Ollama that has the model `smol`, as `.ci/services` starts it."""
    return os.environ.get("DEMEANOR_TEST_OLLAMA") or pytest.skip("DEMEANOR_TEST_OLLAMA is not set")
