"""The manual's examples run, and its links resolve.

Each page is followed from top to bottom, in a folder of its own with a new database. What a block means:

    sh, or indented   commands, each of which must exit 0, or as its comment `# exits N` says
    python, sql       run as they stand; after SQL the policy must still compile
    LANG file=NAME    saved under that name
    LANG output       what the block before it prints: every line in order, with `…` for anything; of JSON, a subset

A scripted model server stands in for Ollama's address, and the proxy gets a free port.
"""

import io
import json
import os
import re
import shlex
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import click
import pytest
import yaml
from markdown_it import MarkdownIt
from served import eventually

from demeanor import Engine
from demeanor import __all__ as public_names
from demeanor._cli import demeanor

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATED = {"cli.md", "tables.md"}  # test_reference.py holds these to the code
WRITTEN = [page for page in PAGES if page.name not in GENERATED]

OLLAMA = re.compile(r"(127\.0\.0\.1|localhost):11434")
PROXY = re.compile(r"(127\.0\.0\.1|localhost):11435")
ANY_ADDRESS = re.compile(r"\w://|\b\d+\.\d+\.\d+\.\d+\b|localhost|--host\b")
PLACEHOLDER = re.compile(r"(?<![\w$=-])[A-Z][A-Z_]{2,}(?![\w=])")

# A command runs if all of its programs are in the first set. One in neither set fails the test.
RUN = {"demeanor", "cat", "curl", "echo", "export", "grep", "head", "jq", "mkdir", "printf", "sqlite3", "tail"}
NOT_RUN = {
    *("cd", "git", "make", "pip", "pipx", "python", "python3", "source", ".", "uv"),  # they install, build or measure
    *(
        "docker",
        "litellm",
        "ollama",
        "open-webui",
        "pg_dump",
        "psql",
    ),  # they need a server that this test does not start
    "eval",  # it sets up an interactive shell
}

MODEL_SAYS = "I'm so sorry about your dog. Let me know if there's anything else I can help with!"
# Files that pages speak of as the reader's own.
READERS_FILES = {
    "turns.csv": "text,posture\nmy dog died this morning,supportive\n",
    "my-cases/grief.yaml": "- {name: a death, text: my dog died this morning, expect: {posture: supportive}}\n",
}

# The real command line, except that an omitted --upstream means the scripted server.
LAUNCHER = """#!{python}
import sys
import click
from demeanor._cli import demeanor, main

context = click.Context(demeanor)
commands = [demeanor.get_command(context, word) for word in sys.argv if word in demeanor.list_commands(context)]
for command in commands:
    commands.extend(getattr(command, "commands", dict()).values())
    for option in command.params:
        if ":11434" in str(option.default):
            option.default = "{upstream}"
main()
"""


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    role: str
    text: str


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page, *kinds):
    return [child for token in tokens(page) for child in token.children or [] if child.type in kinds]


def blocks(page):
    for token in tokens(page):
        if token.type in ("fence", "code_block"):
            language, _, role = (token.info or "sh").partition(" ")
            yield Block(token.map[0] + 1, language, role, token.content)


def commands(script):
    """A command goes on after a backslash or a pipe, and inside quotes."""
    command = ""
    for line in script.splitlines(keepends=True):
        command += line
        with suppress(ValueError):
            if not line.rstrip().endswith(("\\", "|")):
                if shlex.split(command, comments=True):
                    yield command.strip()
                command = ""
    assert not command, f"unfinished: {command}"


def calls(command):
    """The words of each program in a command line, without variables and redirections."""
    lexer = shlex.shlex(re.sub(r"\\\n|\$\([^)]*\)|\b2(?=>)", "", command), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    found = [[]]
    for word in lexer:
        if word in ("|", "&&", "||", ";", "&"):
            found.append([])
        elif word in ("<", ">", ">>", ">&"):
            next(lexer)
        elif found[-1]:
            found[-1].append(word)
        elif not re.match(r"\w+=", word):
            found[-1].append(word.removeprefix(".venv/bin/"))
    return [words for words in found if words]


def why_not_run(command):
    programs = {words[0] for words in calls(command)}
    assert programs <= RUN | NOT_RUN, f"add {programs - RUN - NOT_RUN} to RUN or NOT_RUN"
    if programs & NOT_RUN:
        return "program"
    if names_another_address(command):
        return "address"
    if any(PLACEHOLDER.fullmatch(word) for words in calls(command) if words[0] == "demeanor" for word in words):
        return "placeholder"
    return None


def names_another_address(text):
    return ANY_ADDRESS.search(re.sub(rf"(http://)?({OLLAMA.pattern}|{PROXY.pattern})", "", text))


def parse(words, command=demeanor, *, whole):
    """Checks the names of commands and options, and for a `whole` command line also the number of arguments."""
    context = click.Context(command, help_option_names=["-h", "--help"])
    options = {name for each in command.get_params(context) for name in each.opts + each.secondary_opts}
    if isinstance(command, click.Group):
        while words and words[0] in options:
            words = words[2 if words[0] == "--db" else 1 :]
        if words and re.fullmatch(r"[a-z-]+", words[0]):
            below = command.get_command(context, words[0])
            assert below, f"`{command.name}` has no `{words[0]}`"
            parse(words[1:], below, whole=whole)
        return
    unknown = {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)} - options
    assert not unknown, f"`{command.name}` has no {unknown}"
    if whole:
        _, surplus, _ = command.make_parser(context).parse_args(list(words))
        assert not surplus, f"`{command.name}` does not take {surplus}"


def is_subset(shown, printed):
    if isinstance(shown, dict) and isinstance(printed, dict):
        return all(key in printed and is_subset(value, printed[key]) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(printed, list):
        return all(any(is_subset(item, each) for each in printed) for item in shown) and bool(shown) == bool(printed)
    if isinstance(shown, str) and isinstance(printed, str):
        return re.fullmatch(pattern(shown), " ".join(printed.split())) is not None
    return shown == printed


def pattern(line):
    return ".*".join(map(re.escape, " ".join(line.split()).split("…")))


def shows(output, printed):
    if output.language == "json":
        return is_subset(json.loads(output.text), json.loads(printed))
    lines = (" ".join(line.split()) for line in printed.splitlines())
    wanted = [pattern(line) for line in output.text.splitlines() if line.strip() not in ("", "…")]
    return all(any(re.fullmatch(each, line) for line in lines) for each in wanted)


class Reader:
    """Somebody who follows one page. Variables, files, Python names and a started server last to its end."""

    def __init__(self, upstream, monkeypatch, started):
        self.upstream, self.monkeypatch, self.started = upstream, monkeypatch, started
        self.server, self.names = None, {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        started.callback(self.stop_server)
        started.callback(self.close_objects)

    def follow(self, block):
        """Does what the block says, and returns what that printed."""
        if block.role.startswith("file="):
            save(block.role.removeprefix("file="), block.text)
            return ""
        ways = {"sh": self.shell, "python": self.python, "sql": self.sql, "json": json.loads, "yaml": yaml.safe_load}
        return ways[block.language](block.text) if block.language in ways else ""

    def localised(self, text):
        if PROXY.search(text) and not self.server:
            self.serve("demeanor serve")
        return OLLAMA.sub(self.upstream.removeprefix("http://"), PROXY.sub(f"127.0.0.1:{self.port}", text))

    def shell(self, script):
        return "".join(self.command(each) for each in commands(script) if not why_not_run(each))

    def command(self, command):
        command = command.replace(".venv/bin/", "")
        if any(words[0] == "demeanor" and "serve" in words for words in calls(command)):
            self.serve(command)
            return ""
        script = f"{self.localised(command)}\ncode=$?; env -0 >.environment; exit $code"
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", script],
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=300,
        )  # fmt: skip
        expected = re.search(r"#.*\bexits (\d)", command)
        assert done.returncode == (int(expected[1]) if expected else 0), f"{command}\n{done.stdout}{done.stderr}"
        if command.startswith("export "):
            for variable in Path(".environment").read_text().rstrip("\0").split("\0"):
                self.monkeypatch.setenv(*variable.split("=", 1))
        return done.stdout

    def serve(self, command):
        self.stop_server()
        command = re.sub(r"\s+(&|#.*|&\s+#.*)$", "", self.localised(command))
        self.server = subprocess.Popen(["bash", "-c", f"{command} --port {self.port}"], start_new_session=True)
        eventually(lambda: self.server.poll() is not None or self.listening())
        assert self.server.poll() is None, command

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop_server(self):
        if self.server and self.server.poll() is None:
            os.killpg(self.server.pid, signal.SIGKILL)
            self.server.wait()
            eventually(lambda: not self.listening())

    def python(self, source):
        assert not names_another_address(source), "a Python example may name only Ollama's address and the proxy's"
        with redirect_stdout(io.StringIO()) as printed:
            exec(self.localised(source), self.names)
        return printed.getvalue()

    def close_objects(self):
        for value in self.names.values():
            if not isinstance(value, type) and hasattr(value, "close"):
                value.close()

    def sql(self, script):
        with closing(sqlite3.connect("demeanor.db", timeout=30)) as connection:
            connection.executescript(script)
        with Engine() as engine:
            assert engine.policy.lint() == []
        return ""


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def reader(sqlite_path, upstream, monkeypatch, tmp_path):
    upstream.say(MODEL_SAYS)
    monkeypatch.chdir(tmp_path)
    for name, text in READERS_FILES.items():
        save(name, text)
    Path("examples").symlink_to(ROOT / "examples")
    save("bin/demeanor", LAUNCHER.format(python=sys.executable, upstream=upstream.url))
    Path("bin/demeanor").chmod(0o755)
    for name in [name for name in os.environ if name.startswith(("DEMEANOR_", "OPENAI_", "OLLAMA_"))]:
        monkeypatch.delenv(name)
    variables = {
        "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "DEMEANOR_DB": str(sqlite_path),
        "COLUMNS": "120",
        "no_proxy": "*",
        # Where a client would go if an example left out the address.
        "OLLAMA_HOST": upstream.url,
        "OPENAI_BASE_URL": upstream.url,
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with ExitStack() as started:
        yield Reader(upstream.url, monkeypatch, started)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


@each(WRITTEN)
def test_the_examples_run(page, reader):
    printed = ""
    for block in blocks(page):
        try:
            if block.role == "output":
                assert shows(block, printed), f"the page shows:\n{block.text}\nbut this was printed:\n{printed}"
            else:
                printed = reader.follow(block)
        except Exception as error:
            error.add_note(f"in the block at {page.name}:{block.line}")
            raise


@each(WRITTEN)
def test_commands_that_are_only_shown_exist(page):
    scripts = [block.text for block in blocks(page) if block.language == "sh"]
    for words in (words for script in scripts for command in commands(script) for words in calls(command)):
        if words[0] == "demeanor":
            parse(words[1:], whole=True)
    for span in inline(page, "code_inline"):
        words = span.content.split()
        if words[0] == "demeanor":
            parse(words[1:], whole=False)
        elif words[0] in demeanor.list_commands(click.Context(demeanor)):
            parse(words, whole=False)


def anchors(page):
    found = tokens(page)
    titles = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each(PAGES)
def test_links_resolve(page):
    for token in inline(page, "link_open", "image"):
        link = unquote(token.attrs.get("href") or token.attrs["src"])
        if "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_every_page_is_in_the_table_of_the_readme():
    rows = [line for line in PAGES[0].read_text(encoding="utf-8").splitlines() if line.startswith("|")]
    listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", "\n".join(rows)))
    assert listed == {page.name for page in PAGES[1:]}


def test_the_references_name_all_that_they_cover(default_engine):
    def names(page):
        return {re.match(r"\w*", span.content)[0] for span in inline(ROOT / "docs" / page, "code_inline")}

    assert set(public_names) - names("python.md") == set()
    contract = default_engine.score("hello").to_dict()
    rules = {row["rule"] for row in default_engine.policy.rows("contract_rule")}
    assert {*contract, *contract["context"], *contract["dimensions"], *rules} - names("contract.md") == set()


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("demeanor score 'I GOT THE JOB' | jq .posture", None),
        ("curl http://127.0.0.1:11435/healthz", None),
        ("curl http://127.0.0.1:8080/healthz", "address"),
        ("demeanor bus --nats nats://127.0.0.1:4222", "address"),
        ("demeanor serve --host 0.0.0.0 &", "address"),
        ("export DEMEANOR_DB=postgresql://db.example.com/demeanor", "address"),
        ("demeanor feedback CONTRACT_ID down", "placeholder"),
        ("OLLAMA_HOST=127.0.0.1:11435 ollama list", "program"),
    ],
)
def test_what_is_not_run(command, reason):
    assert why_not_run(command) == reason


def test_a_stale_example_is_noticed():
    assert shows(Block(1, "text", "output", "a …\nc"), "a  1\nb\nc")
    assert not shows(Block(1, "text", "output", "c\na …"), "a  1\nb\nc")
    assert not shows(Block(1, "json", "output", '{"remaining": []}'), '{"remaining": [1]}')
    assert not shows(Block(1, "json", "output", '{"words": {"max": 80}}'), '{"words": {"max": 90}}')
    for stale in ("policy tech", "score --explian hello", "user forget ana bo"):
        with pytest.raises(AssertionError):
            parse(stale.split(), whole=True)
