"""Demeanor as its users install it: outside the checkout, in clean environments. `.ci/install` runs this."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
OLDEST, NEWEST = os.environ["DEMEANOR_TEST_OLDEST_PYTHON"], os.environ["DEMEANOR_TEST_NEWEST_PYTHON"]
EXTRAS = ("server", "postgres", "bus")
GRIEF, SORRY = "my dog died this morning", "I'm so sorry about your dog."
HELP_DESK = f"{SORRY} Let me know if you need anything else!"


def run(*command, status=0, cwd=None):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, cwd=cwd, timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@contextmanager
def started(*command, until):
    """A server, once it has said `until`. It gives that match."""
    with subprocess.Popen([*map(str, command)], stderr=subprocess.PIPE, text=True) as child:
        try:
            said = ""
            while not (match := re.search(until, said)):
                line = child.stderr.readline()
                assert line, f"it ended after saying: {said}"
                said += line
            yield match
        finally:
            child.kill()


@pytest.fixture(autouse=True)
def _outside_the_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")  # for uv and pipx
    for name in ("UV_TOOL_DIR", "PIPX_HOME", "PIPX_MAN_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    for name in ("UV_TOOL_BIN_DIR", "PIPX_BIN_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "env" / "bin"))
    yield
    for folder in ("env", "uv_tool_dir", "pipx_home"):
        shutil.rmtree(tmp_path / folder, ignore_errors=True)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The tracked files as they stand, as a git repository, an sdist, and a wheel built from that."""
    folder = tmp_path_factory.mktemp("built")
    repository = folder / "repository"
    for name in tracked():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    git = ("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        run(*git, *words)
    run(sys.executable, "-m", "uv", "build", "--out-dir", folder, repository)
    return {
        "git": f"git+{repository.as_uri()}",
        "sdist": next(folder.glob("*.gz")),
        "wheel": next(folder.glob("*.whl")),
    }


def tracked(*folders):
    return run("git", "ls-files", *folders, cwd=ROOT).stdout.splitlines()


class Jobs:
    """The main job and each extra's own, done by the `demeanor` in env/bin."""

    def __init__(self, request):
        self._fixture = request.getfixturevalue
        self.program = Path("env/bin/demeanor").absolute()
        self.command = (self.program, "--db", self._fixture("sqlite_path"))

    def main(self):
        assert run(self.program, "--version").stdout == f"demeanor {PROJECT['version']}\n"
        scored = run(*self.command, "score", GRIEF)
        contract = json.loads(scored.stdout)
        assert (contract["posture"], bool(contract["encoder"]), scored.stderr) == ("supportive", True, "")
        assert run(*self.command, "check", "--repair", "--turn", GRIEF, HELP_DESK).stdout.endswith(f"\n{SORRY}\n")

    def server(self):
        self._fixture("upstream").say(HELP_DESK)
        with started(*self._needing("server"), until=r"is at (http://[\d.:]+\d)") as address:
            turn = {"model": "m", "messages": [{"role": "user", "content": GRIEF}]}
            answer = httpx.post(f"{address[1]}/v1/chat/completions", json=turn, timeout=120)
            assert answer.json()["choices"][0]["message"]["content"] == SORRY
            assert "<form" in httpx.get(f"{address[1]}/admin", follow_redirects=True, timeout=120).text

    def postgres(self):
        assert json.loads(run(*self._needing("postgres")).stdout)["posture"] == "supportive"

    def bus(self):
        with started(*self._needing("bus"), until="is on nats://"):
            pass

    def add_as_told(self, extra):
        """Without the extra its job is refused, and the command in the refusal mends that."""
        refusal = run(*self._needing(extra), status=2).stderr
        assert f"needs the `{extra}` extra" in refusal
        command = shlex.split(refusal.splitlines()[-1])
        assert not any(word.startswith(("demeanor[", "demeanor=")) for word in command)
        run(*command)
        getattr(self, extra)()

    def _needing(self, extra):
        if extra == "postgres":
            return self.program, "--db", self._fixture("postgres_url"), "score", GRIEF
        if extra == "server":
            return *self.command, "serve", "--port", 0, "--upstream", self._fixture("upstream").url
        return *self.command, "bus", "--nats", self._fixture("nats_url")


@pytest.fixture
def jobs(request):
    return Jobs(request)


@pytest.fixture(scope="session")
def nats_url():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with started(os.environ["DEMEANOR_TEST_NATS_SERVER"], "-a", "127.0.0.1", "-p", port, until="Server is ready"):
        yield f"nats://127.0.0.1:{port}"


def uv_install(python, *what):
    run("uv", "venv", "--allow-existing", "--python", python, "env")
    run("uv", "pip", "install", "--python", "env", *what)


def test_the_packages_hold_every_source_file(built):
    folders = tracked("engine", "policies", "regression", "sql")
    wanted = {name.removeprefix("engine/") if name.startswith("engine/") else f"demeanor/{name}" for name in folders}
    with zipfile.ZipFile(built["wheel"]) as wheel, tarfile.open(built["sdist"]) as sdist:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        assert {name.partition("/")[2] for name in sdist.getnames()} >= {*folders, "LICENSE", "README.md"}


def test_the_first_run_fetches_the_encoder_and_passes_the_suite(built, jobs, monkeypatch, tmp_path):
    uv_install(NEWEST, built["wheel"])
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    contract = json.loads(run(jobs.program, "score", GRIEF).stdout)
    assert (contract["posture"], bool(contract["encoder"])) == ("supportive", True)
    assert (tmp_path / "data" / "demeanor" / "demeanor.db").exists()
    assert run(jobs.program, "test").stdout.endswith(" passed, 0 failed\n")


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize(("source", "python"), [("wheel", NEWEST), ("git", OLDEST)], ids=["wheel-new", "git-old"])
def test_each_extra_alone(built, jobs, source, python, extra):
    uv_install(python, f"demeanor[{extra}] @ {built[source]}")
    jobs.main()
    getattr(jobs, extra)()


@pytest.mark.parametrize(("source", "python"), [("wheel", OLDEST), ("git", NEWEST)], ids=["wheel-old", "git-new"])
def test_no_extra_and_then_each_as_told(built, jobs, source, python):
    uv_install(python, built[source])
    jobs.main()
    for extra in EXTRAS:
        jobs.add_as_told(extra)


def test_pip_and_the_sdist(built, jobs):
    run(OLDEST, "-m", "venv", "env")
    run("env/bin/pip", "install", "--no-compile", built["sdist"])
    jobs.main()
    jobs.add_as_told("server")


@pytest.mark.parametrize("installer", ["pipx", "uv tool"])
def test_as_a_tool(built, jobs, installer):
    run(*installer.split(), "install", "--python", NEWEST, built["git"])
    jobs.main()
    jobs.add_as_told("bus")


@pytest.mark.parametrize("line", ["<1", ">=1"])
def test_both_lines_of_tokenizers_give_the_same_contract(built, jobs, default_engine, line):
    uv_install(OLDEST, built["wheel"], f"tokenizers{line}")
    text = "Café's shut 😞 so " + "we waited, and waited, " * 40 + "and then my dog died"
    contract = json.loads(run(*jobs.command, "score", text).stdout)
    assert contract["dimensions"] == pytest.approx(default_engine.score(text).dimensions, abs=0.01)
    assert contract["encoder"]


def test_the_lowest_declared_versions(built, jobs, monkeypatch, tmp_path):
    declared = [*PROJECT["dependencies"], *(each for name in EXTRAS for each in PROJECT["optional-dependencies"][name])]
    uv_install(OLDEST, "--resolution", "lowest-direct", built["wheel"], *declared)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    assert json.loads(run(*jobs.command, "score", GRIEF).stdout)["encoder"]
    jobs.main()
    for extra in EXTRAS:
        getattr(jobs, extra)()
