"""House style: replacements, bans and formatting, whole and streamed."""

import json
import shutil
from dataclasses import replace

import httpx
import pytest
from checking import checker_with, ragged_replies
from hypothesis import given, settings
from hypothesis import strategies as st

from demeanor import Engine
from demeanor._check.check import check
from demeanor._check.checker import Checker
from demeanor._check.cutter import Cutter, cut
from demeanor._engine import services_of
from demeanor._policy import house
from demeanor._policy.edits import put_row
from demeanor._policy.lint import lint
from demeanor._policy.lint_idle import idle_rules
from demeanor._policy.rows import changed, changes_between
from demeanor._policy.tables import FORMATS

REPLACED = {"cheap": "affordable", "center": "centre", "odd": "unique", "moment": "hour", "suite": "guest suite"}
BANNED = [
    "damn",
    "It sounds like",
    "a testament to",
    "Globex",
    "笨蛋",
    "It's worth noting that",
    "I doubt",
    "you're not alone",
]
WORDS = {rule: {"max": 0} for rule in ("house_words", "banned_words", "profanity")}
PLAIN = {rule: {"max": 0} for rule in FORMATS}


def with_rows(rows, *added):
    for table, values in added:
        rows = changed(rows, [put_row(rows, table, values)])
    return rows


@pytest.fixture(scope="module")
def housed(seeded, tmp_path_factory):
    def plan(rows):
        after = rows
        for each in (*map(house.replacing_word, REPLACED, REPLACED.values()), *map(house.banning_word, BANNED)):
            after = changed(after, each(after))
        pattern = {"rule": "house_words", "pattern": r"\b(organ|real)iz(e|ed|ing)\b", "replacement": r"\1is\2"}
        return changes_between(rows, with_rows(after, ("style_pattern", pattern)))

    with Engine(shutil.copy(seeded, tmp_path_factory.mktemp("house") / "house.db")) as engine:
        services_of(engine).live_rows.edit(plan, "house style")
        yield engine


def mended(reply, checker):
    cutter = Cutter(checker)
    streamed = "".join(map(cutter.feed, reply)) + cutter.feed("", final=True)
    assert streamed == cut(reply, checker)
    assert streamed == reply or check(reply, checker)
    return streamed


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("It is a cheap room.", "It is an affordable room."),
        ("CHEAP! A CHEAP ROOM. Cheap rooms.", "AFFORDABLE! AN AFFORDABLE ROOM. Affordable rooms."),
        ("An odd view, for a moment.", "A unique view, for an hour."),
        ("Rockefeller Center is in the center.", "Rockefeller Center is in the centre."),
        ('Open center.py, run `cheap` and say "cheap".', None),
        ("A suite, or the guest suite.", "A guest suite, or the guest suite."),
        ("Organize what you realized.", "Organise what you realised."),
        ("# Cheap Rooms\n\n| Twin | cheap |", "# Affordable Rooms\n\n| Twin | affordable |"),
        ("Damn, that's a damn awful idea. Damn! Try again.", "That's an awful idea. Try again."),
        ("It sounds like you're tired. It sounds like a plan.", "You're tired. It seems like a plan."),
        ("This is a testament to your work.", "This is a sign of your work."),
        ("It's worth noting that prices rose 3%.", "Prices rose 3%."),
        ("I doubt it is safe.", "[…] it is safe."),
        ("We beat Globex by 4%.\n\n> Globex lost.", "We beat […] by 4%.\n\n> […] lost."),
        ("你这个笨蛋。", "你这个[…]。"),
        ("That is hard. Remember, you're not alone in this. Rest.", "That is hard. Rest."),
        ("Check that you're not alone in the lab.", "Check that […] in the lab."),
        ("Damn!", "[…]"),
        ("Pissarro painted it.\n```\ndamn\n```", None),
    ],
)
def test_words_are_replaced_and_banned(housed, reply, expected):
    assert mended(reply, checker_with(housed, WORDS)) == (expected or reply)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("The dog—a beagle—ran.", "The dog, a beagle, ran."),
        ("Open 9–5, Monday – Friday, down to –5 °C.", "Open 9-5, Monday to Friday, down to -5 °C."),
        ("# Bread\n\n## You need\n\n- **Flour** — 200 g\n- water", "Bread.\n\nYou need.\n\nFlour: 200 g. Water."),
        ("1. Preheat the pan\n2. Paris is next", "First, preheat the pan. Second, Paris is next."),
        ("| Plan | Price |\n|---|---|\n| Basic | $5 |\n| Pro | $9 |", "Plan: Basic, Price: $5.\nPlan: Pro, Price: $9."),
        ("See [the docs](https://x.y/a_b_c) and `make`.", "See the docs (https://x.y/a_b_c) and make."),
        ("One.\n\n---\n\n> **Two. Three.**", "One.\n\nTwo. Three."),
        ("Try 2*3*4, *args, __init__ and git checkout -- file.\n\nRun ls | wc now", None),
        ("Run:\n\n```py\n# hi\n- a — **b**\n```\n", None),
    ],
)
def test_formatting_becomes_sentences(housed, reply, expected):
    assert mended(reply, checker_with(housed, PLAIN)) == (expected or reply)


def test_only_the_forbidden_kind_is_mended(housed):
    reply = "## Plan\n\n- **One** thing\n- Two"
    assert mended(reply, checker_with(housed, {"bold": {"max": 0}})) == "## Plan\n\n- One thing\n- Two"
    assert mended(reply, checker_with(housed, {"headings": {"max": 0}})) == "Plan.\n\n- **One** thing\n- Two"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(ragged_replies | st.sampled_from([" damn ", " — ", "\n| a | 7 |", "\n# 8 ", "\n> "]), max_size=4))
def test_any_reply_streams_as_it_is_cut_and_keeps_its_figures(housed, parts):
    checker, reply = checker_with(housed, WORDS | PLAIN), "".join(parts)
    cutter = Cutter(checker)
    streamed = "".join(map(cutter.feed, reply)) + cutter.feed("", final=True)
    assert streamed == cut(reply, checker)
    assert all(figure in streamed for figure in ("5432", "2.5 mg", "3%", "7", "8") if figure in reply)


def test_a_draft_keeps_only_what_the_user_supplied(housed):
    contract = housed.score("Fix the typos in this: Our rooms are cheap and cleen.")
    reply = "Our rooms are cheap and clean. Dear guest, book a cheap stay."
    assert housed.repair(contract, reply).reply == "Our rooms are cheap and clean. Dear guest, book an affordable stay."


def test_a_ban_holds_on_a_german_turn_and_is_told_to_the_model(housed):
    contract = housed.score(
        "Warum ist mein Rechner heute so langsam und was kann ich tun?", preferences={"profanity": 0}
    )
    assert contract.context["language"] == "de"
    assert '"Globex"' in contract.directive
    checker = Checker(services_of(housed).revisions.current(), replace(contract))
    assert mended("Verdammt, der Globex ist fucking langsam.", checker) == "Der […] ist langsam."


def test_a_refusal_of_dashes_is_remembered(engine):
    engine.record(engine.score("Never use em dashes again.", user="ann"))
    contract = engine.score("What is sourdough?", user="ann")
    assert engine.repair(contract, "Flour and water — fermented.").reply == "Flour and water, fermented."


def test_the_commands_make_list_and_remove_rules(cli):
    first = cli.json("policy", "status")["revision"]
    cli("policy", "replace", "cheap", "affordable")
    cli("policy", "ban", "Globex", "--profile", "support")
    cli("policy", "format", "dashes", "--forbid")
    assert cli.json("policy", "replace") == [{"kind": "replace", "word": "cheap", "with": "affordable"}]
    assert (cli.json("policy", "ban"), cli("policy", "ban", "--profile", "support").stdout) == ([], "Globex\n")
    assert [each["name"] for each in cli.json("policy", "format") if each["forbidden"]] == ["dashes"]
    assert "did you mean 'dashes'" in cli("policy", "format", "dashs", "--forbid").stderr
    cli("policy", "replace", "CHEAP", "--remove")
    cli("policy", "ban", "globex", "--remove", "--profile", "support")
    assert cli.json("policy", "format", "dashes", "--allow")["revision"] == first


def test_a_plan_brings_the_rows_that_older_policy_lacks(default_engine):
    rows = services_of(default_engine).live_rows.rows()
    newer = {"house_words", "banned_words", "dashes"}
    for table, column in (("style_rule", "key"), ("directive_line", "key"), ("contract_rule", "rule")):
        rows = rows | {table: [row for row in rows[table] if row[column] not in newer]}
    rows = rows | {"profile_row": []}
    for plan in (house.banning_word("x"), house.replacing_word("y", "z"), house.forbidding_format("dashes", True)):
        rows = changed(rows, plan(rows))
    assert lint(rows) == idle_rules(rows) == []
    assert newer <= {row["rule"] for row in rows["contract_rule"]}


@pytest.mark.parametrize(
    ("added", "why"),
    [
        ([("style_pattern", {"rule": "flattery", "pattern": "^#+ "})], "without the marks of headings"),
        ([("style_pattern", {"rule": "flattery", "pattern": r"\*\*\w+"})], "asterisks are taken out"),
        ([("style_phrase", {"rule": "flattery", "phrase": "a", "replacement": "b"})], "is of kind sentences"),
        ([("style_pattern", {"rule": "profanity", "pattern": "(a)b", "replacement": r"\2"})], "names a group"),
        ([("style_rule", {"key": "own"}), ("style_phrase", {"rule": "own", "phrase": "a"})], "no contract_rule"),
    ],
)
def test_a_rule_that_can_never_apply_is_reported_and_still_serves(default_engine, added, why):
    rows = with_rows(services_of(default_engine).live_rows.rows(), *added)
    (problem,) = idle_rules(rows)
    assert why in str(problem)
    assert lint(rows) == []


def test_a_ban_holds_in_a_stream_through_the_proxy(housed, server, upstream):
    upstream.say("Damn, the damn old cache is full.")
    request = {"model": "m", "stream": True, "messages": [{"role": "user", "content": "Why is my build slow?"}]}
    lines = httpx.post(f"{server(housed).url}/api/chat", json=request).text.splitlines()
    assert "".join(json.loads(line)["message"]["content"] for line in lines) == "The old cache is full."
