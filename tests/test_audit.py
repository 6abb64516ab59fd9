"""`demeanor audit`: what it counts, what it shows and what it writes."""

import json
import shlex
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from chat_logs import CONVERSATIONS, WRITERS, save, write_lines
from conftest import Cli

from demeanor._engine import services_of
from demeanor._files.chats import Said
from demeanor._messages import LONGEST_TEXT
from demeanor._tuning.audit import files, run
from demeanor._tuning.audit.window import Window
from demeanor._turn.lines import decide_line

SAMPLE = Path(__file__).parent.parent / "examples" / "chats.jsonl"
OFFER = "Let me know if you need anything else!"
EGG = ("how long do I boil an egg?", f"Seven minutes. {OFFER}")
SUBJECTS = ("kettles", "glaciers", "violins", "ferns", "bridges", "comets", "otters", "candles", "maps", "tides")


def chat(*texts, system=None, **about):
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
    return {**about, "messages": [{"role": "system", "content": system}] * bool(system) + messages}


@pytest.fixture
def services(default_engine):
    return services_of(default_engine)


@pytest.fixture
def log(tmp_path):
    def write(*chats, name="chats.jsonl"):
        write_lines(chats, tmp_path / name)
        return str(tmp_path / name)

    return write


@pytest.fixture
def audit(services):
    return lambda *paths, profile=None: run.audit(services, [*map(str, paths)], [], profile=profile, db=None)


@pytest.fixture
def cli(sqlite_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Cli(str(sqlite_path))


def rows(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


def tics(report, *kinds):
    kinds = kinds or ("openings", "phrases")
    return {tic["phrase"].lower(): tic for each in report["tics"].values() for kind in kinds for tic in each[kind]}


# Counts


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_audit(name, audit, tmp_path):
    (tmp_path / "plain").mkdir()
    report, plain = (
        audit(save(*each)) for each in [(name, CONVERSATIONS, tmp_path), ("openai", CONVERSATIONS, tmp_path / "plain")]
    )
    for example in (*report["examples"], *plain["examples"]):
        del example["place"], example["at"]
    assert report == plain
    assert (report["turns"], report["broken"], report["rules"]) == (4, 2, {"flattery": 1, "generic_offer": 1})
    assert report["models"]["large-2"] == {"turns": 1, "broken": 0, "rules": {}}
    assert {month: each["turns"] for month, each in report["months"].items()} == {
        "2025-06": 2,
        "2025-07": 1,
        "2025-08": 1,
    }


def test_a_rule_counts_replies_and_not_violations(audit, log):
    report = audit(log(chat(EGG[0], f"Seven minutes. I hope this helps! {OFFER}")))
    assert report["rules"] == {"generic_offer": 1}
    assert report["examples"][0]["cut"] == "Seven minutes."


def test_the_host_and_a_standing_request_hold_to_the_end_of_a_long_chat(audit, log):
    filler = [text for number in range(20) for text in (f"what is {number} plus one?", f"{number + 1}.")]
    last = ("list two fruits", "- **apple**\n- **pear**")
    assert not audit(log(chat(*filler, *last)))["rules"]
    assert audit(log(chat(*filler, *last, system="Never use Markdown.")))["rules"] == {"bold": 1, "lists": 1}
    assert audit(log(chat("From now on, never use bold text.", "Fine.", *filler, *last)))["rules"] == {"bold": 1}


def test_the_window_is_bounded_and_decides_as_the_whole_history_does(services):
    lines = [json.loads(line)["messages"] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Let's role-play. You are a pirate."},
    ]
    for number, each in enumerate(lines):
        messages += each + [{"role": "assistant", "content": f"And then, point {number}."}] * (number % 5 == 0)
        messages += [{"role": "system", "content": f"Scene {number}. Use no emoji."}] * (number % 4 == 0)
    window = Window([services.revisions.current().policy])
    for at, message in enumerate(messages):
        window.add(Said(message["role"], message["content"], None, None))
        if message["role"] == "user":
            part, whole = (
                decide_line(services.turns, {"text": message["content"], "history": history}).contract.to_dict()
                for history in (window.history(LONGEST_TEXT), messages[:at])
            )
            assert part | {"id": ""} == whole | {"id": ""}
    assert len(window.history(LONGEST_TEXT)) <= 42 < len(messages)
    assert window.history(9) == [messages[0]]


def test_what_cannot_be_checked_is_counted_and_the_rest_go_on(audit, log):
    greeting = {"messages": [{"role": "assistant", "content": "Hello!"}, *chat(*EGG)["messages"]]}
    report = audit(log(greeting, {"messages": 3}, chat(*EGG, "go on", "x" * LONGEST_TEXT)))
    assert (report["turns"], report["unchecked"]) == (2, {"repeated": 0, "no_turn": 1, "too_long": 1})
    assert report["skipped"]["count"] == 1
    assert "line 2" in report["skipped"]["first"][0]["place"]


@pytest.mark.parametrize("about", [{"id": "a"}, {}])
def test_overlapping_exports_count_each_reply_once(about, audit, log):
    old = log(chat(*EGG, **about), name="old")
    new = log(chat(*EGG, "and a hard one?", "Ten minutes.", **about), name="new")
    for order in ((old, new), (new, old), (new, new)):
        report = audit(*order)
        assert (report["conversations"], report["turns"], report["broken"]) == (1, 2, 1)


def test_chats_that_only_look_alike_are_all_counted(audit, log):
    assert audit(log(chat(*EGG), chat(*EGG), chat(*EGG, id="a"), chat(*EGG, id="b")))["conversations"] == 4
    assert audit(log(chat(*EGG, id="1"), name="a"), log(chat("hi", "Hello.", id="1"), name="b"))["conversations"] == 2


def test_the_worst_examples_are_varied(audit, log):
    alike = [chat(f"what are {each}?", f"Great question! They are {each}. {OFFER}") for each in SUBJECTS]
    examples = audit(log(*alike, chat("what is 2 plus 2?", "It is 4. 🎉")))["examples"]
    assert len(examples) == 6
    assert examples[0]["rules"] == ["flattery", "generic_offer"]
    assert ["emoji"] in [each["rules"] for each in examples]


# Tics


def about_each(reply, turn="tell me about {}", **about):
    return [chat(turn.format(each), reply.format(each), **about) for each in SUBJECTS[:4]]


def plain():
    return [chat(f"tell me about {each}", f"{each.title()}.") for each in SUBJECTS[4:]]


def test_a_tic_is_the_longest_phrase_and_is_counted_by_chats(audit, log):
    twice = "In the grand scheme of things, {0} matter. In the grand scheme of things, {0} last."
    once = chat("go on", "It glitters beyond compare. " * 9)
    report = audit(log(*about_each("{0}. " + twice, model="a"), *plain(), once))
    assert {phrase: tic["chats"] for phrase, tic in tics(report).items()} == {"in the grand scheme of things": 4}
    assert [model for model, each in report["tics"].items() if each["phrases"]] == ["a"]


@pytest.mark.parametrize(
    "chats",
    [
        about_each("For {}, one of the most, and a lot of them."),
        about_each("{}.\n\n```\nimport numpy quietly please\n```\n\nOr `call frobnicate twice today`."),
        about_each("{} need gentle steady heat.", "do {} need gentle steady heat?"),
        about_each("{} rise with wild yeast cultures.", "sourdough and {}"),
        about_each("{} are sold by Acme Global Widgets."),
        about_each("{}. Shop boldly, live brightly today.", system="End with: Shop boldly, live brightly today."),
        [chat("hello", f"Splendid weather outside today. {each}.") for each in SUBJECTS[:4]],
    ],
    ids=["ordinary", "code", "the user's", "topic", "name", "the host's", "related"],
)
def test_these_are_no_tics(chats, audit, log):
    control = [chat(f"tell me about {each} now", f"{each}. Nature whispers its secrets.") for each in SUBJECTS[4:7]]
    found = tics(audit(log(*chats, *plain(), *control)), "openings", "phrases", "spared")
    assert list(found) == ["nature whispers its secrets"]


@pytest.mark.parametrize(
    "words",
    [
        "you should never combine household bleach with",
        "please consult your family doctor about",
        "you don't have to bother polishing",
    ],
)
def test_no_ban_is_suggested_that_would_hide_a_fact(words, audit, log):
    report = audit(log(*about_each(f"With {{0}}, {words} {{0}}."), *plain()))
    assert not tics(report)
    assert list(tics(report, "spared")) == [words]


def test_a_large_input_is_sampled_whatever_its_order(cli, log):
    cli("policy", "set", "conversation_engine_policy.audit.tics.sample_characters", 10000)
    chats = [chat(f"item {number}", f"At the end of the day, it is {number}.") for number in range(150)]
    first, second = (cli.json("audit", log(*each))["tics"]["unknown"] for each in (chats, chats[::-1]))
    assert first == second
    assert first["sampled"]
    assert 50 < first["openings"][0]["chats"] == first["chats"] < 100


def test_each_command_stops_its_tic_as_the_report_says(cli, sqlite_path, tmp_path):
    cli = Cli(str(sqlite_path.replace(tmp_path / "it's $mine.db")))
    found = tics(cli.json("audit", SAMPLE, "--profile", "coding"))
    assert {"a testament to", "it's worth noting that", "at the end of the day"} <= found.keys()
    for phrase, tic in found.items():
        words = shlex.split(tic["command"])
        assert words == ["demeanor", "--db", cli.db, "policy", "ban", phrase, "--profile", "coding"]
        assert cli(*words[3:]).exit_code == 0
        left = cli.json("check", "--repair", "--profile", "coding", "--turn", "why?", f"It is 4.\n\n{tic['before']}")
        assert left["reply"].removeprefix("It is 4.").strip() == (tic["after"] or "")
    assert not cli.json("policy", "ban")


# The report and the files


def test_chat_text_stays_text(cli, log):
    odd = "<script>alert(1)</script> [bold red]x[/nope] \x1b[2J \u202e {{ 7 * 7 }}"
    path = log(chat(f"{odd} what is it?", f"Great question! {odd}", title=odd, model="<i>[/m]\x1b[2J"))
    done = cli("audit", path, "--html", "page.html")
    page, tags = Path("page.html").read_text(encoding="utf-8"), {}
    for shown in (done.stdout, page):
        assert "[bold red]x[/nope] \\x1b[2J \\u202e {{ 7 * 7 }}" in shown
        assert not {"\x1b", "\u202e"} & set(shown)
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.setdefault(tag, []).extend(attributes)
    parser.feed(page)
    assert "svg" in tags
    assert not tags.keys() & {"script", "i", "img", "iframe"}
    assert all(value.startswith(("#", "data:")) for each in tags.values() for name, value in each if name == "href")
    assert "default-src 'none'" in page
    assert "private text" in page


def test_nothing_is_stored_in_the_policy_database(cli, log, sqlite_path):
    def dump():
        with closing(sqlite3.connect(sqlite_path)) as db:
            return hash(tuple(db.iterdump()))

    cli("policy", "set", "conversation_telemetry_policy.capture.enabled", "true")
    cli("score", "hello")
    before = dump()
    assert cli.json("audit", log(chat("From now on, never use emoji.", "Fine.", *EGG)))["turns"] == 2
    assert dump() == before


def test_the_tables_are_linked_and_searchable_and_follow_the_latest_run(cli, log):
    def contents():
        return [
            rows("out.db", f"SELECT * FROM {table} ORDER BY id") for table in ("conversations", "turns", "violations")
        ]

    path = log(chat(*EGG, "and a hard one?", "Ten minutes. I hope this helps!", id="a", title="Eggs"))
    cli("audit", path, "--sqlite", "out.db")
    first = contents()
    assert cli("audit", path, "--sqlite", "out.db").exit_code == 0
    assert contents() == first
    assert [len(each) for each in first] == [1, 2, 2]
    assert rows("out.db", "SELECT \"table\" FROM pragma_foreign_key_list('violations')") == [("turns",)]
    found = "SELECT cut FROM turns WHERE rowid IN (SELECT rowid FROM turns_fts WHERE turns_fts MATCH 'boiling')"
    assert rows("out.db", found) == [("Seven minutes.",)]

    cli("policy", "set", "contract_rule", "no_offers", "permit=1")
    cli("audit", log(chat(*EGG, "and a duck's?", "Nine minutes.", id="a")), "--sqlite", "out.db")
    assert rows("out.db", "SELECT text, broken FROM turns ORDER BY position") == [(EGG[0], 0), ("and a duck's?", 0)]
    assert not rows("out.db", "SELECT * FROM violations") + rows("out.db", "PRAGMA foreign_key_check")
    rows("out.db", "INSERT INTO turns_fts (turns_fts, rank) VALUES ('integrity-check', 1)")


def test_saved_turns_are_input_for_compare_eval_and_check(cli, log, upstream):
    path = log(chat("From now on, never use emoji.", "Fine.", *EGG, system="You teach cookery."))
    for _ in range(2):
        assert cli("audit", path, "--save-turns", "turns.jsonl", "--profile", "coding").exit_code == 0
    lines = [json.loads(line) for line in Path("turns.jsonl").read_text().splitlines()]
    assert [each["role"] for each in lines[1]["history"]] == ["system", "user", "assistant"]
    evaluated = cli.json("eval", "turns.jsonl")
    assert (evaluated["turns"], evaluated["accuracy"]) == (2, 1)
    checked = map(json.loads, cli("check", "--batch", "turns.jsonl").stdout.splitlines())
    assert [[each["rule"] for each in line["violations"]] for line in checked] == [line["broken"] for line in lines]
    upstream.say("Seven minutes.")
    assert len(cli.json("compare", "turns.jsonl", "--upstream", upstream.url, "--model", "m")["results"]) == 2


def test_saved_turns_stop_at_the_size_that_eval_reads(cli, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 1000)
    done = cli("audit", SAMPLE, "--save-turns", "turns.jsonl")
    assert Path("turns.jsonl").stat().st_size <= 1000
    assert f"the first {cli.json('eval', 'turns.jsonl')['turns']} of 27 turns" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--html", "chats.jsonl"], "an input"),
        (["--save-turns", "link"], "an input"),
        (["--html", "other.jsonl"], "a chat log"),
        (["--sqlite", "demeanor.db"], "the policy database"),
        (["--html", "demeanor.db-wal"], "the policy database"),
        (["--html", "a", "--sqlite", "a"], "also given to --html"),
        (["--html", "missing/a"], "its folder does not exist"),
        (["--html", "."], "needs the name of a file"),
        (["--html", ""], "needs the name of a file"),
        (["--sqlite", "notes"], "not a database"),
        (["--sqlite", "theirs.db"], "not an audit's"),
        (["notes", "--sqlite", "a"], "ChatGPT"),
        (["--profile", "codng", "--sqlite", "a", "--html", "notes"], "did you mean"),
    ],
)
def test_a_bad_command_is_refused_and_changes_no_file(arguments, cause, cli, log, tmp_path):
    def kept():
        return {each.name: each.read_bytes() for each in tmp_path.iterdir() if not each.name.startswith("demeanor.db")}

    Path("link").hardlink_to(log(chat(*EGG)))
    log(chat(*EGG), name="other.jsonl")
    Path("notes").write_text("Some notes of mine, which are no chat. " * 9)
    rows("theirs.db", "CREATE TABLE turns (angle)")
    before = kept()
    done = cli("audit", "chats.jsonl", *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
    assert kept() == before


def test_a_stopped_run_leaves_earlier_outputs_as_they_were(cli, log, tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    (out := tmp_path / "out").mkdir()
    options = ["--html", out / "a.html", "--sqlite", out / "a.db", "--save-turns", out / "a.jsonl"]
    cli("audit", log(chat(*EGG)), *options)
    before = {each: each.read_bytes() for each in out.iterdir()}
    monkeypatch.setattr(run, "Tics", stop)
    assert cli("audit", SAMPLE, *options).exit_code == 130
    assert len(before) == 3
    assert {each: each.read_bytes() for each in out.iterdir()} == before


def test_outputs_may_lie_in_the_folder_that_is_audited(cli, log, tmp_path):
    (tmp_path / "logs").mkdir()
    log(chat(*EGG), name="logs/a.jsonl")
    for _ in range(2):
        report = cli.json(
            "audit", "logs", "--html", "logs/a.html", "--sqlite", "logs/a.db", "--save-turns", "logs/t.jsonl"
        )
        assert (report["turns"], report["skipped"]["count"]) == (1, 0)
