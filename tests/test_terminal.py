"""The command line as a shell meets it: help, completion, narrow screens, signals and closed pipes."""

import io
import os
import signal
import subprocess
import sys
import threading
import uuid

import click
import pytest
from click.testing import CliRunner
from rich.console import Console
from scripted import sse_text, whole

from demeanor._cli import demeanor
from demeanor._cli.terminal import table

# They converse, serve, write a file's format, or only acknowledge.
WITHOUT_JSON = {
    *("chat", "serve", "bus", "policy edit", "policy export", "policy case"),
    *("user set", "user unset", "user forget", "agent delete"),
}


def commands(group=demeanor, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join([*path, name]), command


def test_every_command_that_reports_has_json_and_every_option_has_help():
    options = {
        name: [each for each in command.params if isinstance(each, click.Option)] for name, command in commands()
    }
    assert {name for name, each in options.items() if not any("--json" in one.opts for one in each)} == WITHOUT_JSON
    assert [(name, one.name) for name, each in options.items() for one in each if not one.help] == []


@pytest.mark.parametrize("group", [[], ["policy"], ["user"], ["agent"]])
def test_no_summary_is_cut_short_at_80_columns(group):
    listing = CliRunner().invoke(demeanor, [*group, "--help"], terminal_width=78).stdout.partition("Commands:")[2]
    assert listing and "..." not in listing


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sc", ["plain,score"]),
        ("policy ro", ["plain,rollback"]),
        ("policy set posture_t", ["plain,posture_target"]),
        ("check --rep", ["plain,--repair"]),
        ("score --batch tu", ["file,tu"]),
        ("policy import tu", ["file,tu"]),
        ("--db tu", ["file,tu"]),
        ("score tu", [""]),
    ],
)
def test_completion_loads_nothing_heavy_and_makes_no_database(process, tmp_path, typed, offered):
    done = process(
        _DEMEANOR_COMPLETE="bash_complete",
        COMP_WORDS=f"demeanor {typed}",
        COMP_CWORD=str(len(typed.split())),
        PYTHONPROFILEIMPORTTIME="1",
    )
    assert done.stdout.splitlines() == offered
    assert not {"numpy", "rich", "sqlite3", "httpx"} & set(done.stderr.split())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("width", [40, 60, 80, 120])
def test_a_table_fits_and_breaks_no_word(width):
    row = ("2026-01-02T03:04:05Z", str(uuid.UUID(int=7)), "collaborative", "some plain words that may wrap " * 3)
    screen = Console(file=io.StringIO(), width=width)
    screen.print(table(("At", "Id", "Posture", "Note"), [row]))
    shown = screen.file.getvalue()
    assert max(map(len, shown.splitlines())) <= width
    assert set(" ".join(row).split()) <= set(shown.split())


def start(db, *words, **streams):
    command = [sys.executable, "-m", "demeanor", "--db", db, *words]
    # A test run in the background inherits an ignored SIGINT.
    return subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **streams)


@pytest.mark.parametrize("words", ["policy show", "policy export", "report --csv -"])
def test_a_closed_pipe_ends_it_quietly(sqlite_path, words):
    reader, writer = os.pipe()
    os.close(reader)
    with start(sqlite_path, *words.split(), stdout=writer, stderr=subprocess.PIPE) as child:
        os.close(writer)
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_under_the_output_is_a_clear_error(sqlite_path):
    with (
        open("/dev/full", "w") as full,  # noqa: PTH123
        start(sqlite_path, "user", "list", stdout=full, stderr=subprocess.PIPE) as child,
    ):
        assert (child.stderr.read(), child.wait()) == (b"Error: [Errno 28] No space left on device\n", 2)


def test_ctrl_c_is_not_mistaken_for_a_violation(sqlite_path, upstream):
    asked, released = threading.Event(), threading.Event()
    upstream.say(sse_text(asked.set, released.wait))
    words = ("chat", "--upstream", upstream.url, "--model", "m")
    with start(sqlite_path, *words, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdin.write(b"hello\n")
        child.stdin.flush()
        assert asked.wait(300)
        child.send_signal(signal.SIGINT)
        assert (child.stderr.read().strip(), child.wait()) == (b"", 130)
    released.set()


def test_a_chat_outlives_ctrl_c_and_a_failed_turn(cli, upstream, monkeypatch):
    typed = iter(["Turn off the hall light", KeyboardInterrupt(), "Fail", "And the porch light", EOFError()])

    def keyboard(prompt):
        if isinstance(line := next(typed), BaseException):
            raise line
        return line

    monkeypatch.setattr("builtins.input", keyboard)
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda self: True)
    upstream.say(whole({"data": [{"id": "only"}]}), "Done.", whole({"error": "out of memory"}, 500), "Done.")
    result = cli("chat", "--upstream", upstream.url)
    assert (result.exit_code, "Talking to only" in result.stderr, "out of memory" in result.stderr) == (0, True, True)
    assert [each["role"] for each in upstream.requests[-1]["messages"] if each["role"] != "system"] == [
        "user",
        "assistant",
        "user",
    ]


def test_without_model_a_server_must_have_just_one(cli, upstream):
    cli("agent", "create", "ada")
    words = ("agent", "background", "ada", "You ski.", "--upstream", upstream.url)
    upstream.say(whole({"data": [{"id": "big"}, {"id": "small"}]}))
    refused = cli(*words)
    assert (refused.exit_code, refused.stderr) == (2, "Error: name a model with --model; the server has big, small\n")
    upstream.say(whole({"data": [{"id": "only"}]}), "I ski.")
    assert (cli(*words).stdout, upstream.requests[-1]["model"]) == ("I ski.\n", "only")
