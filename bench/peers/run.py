"""Demeanor beside three peers and an earlier release, on the same work. Run `make bench` on an idle machine."""

import argparse
import asyncio
import compileall
import json
import sys
import tempfile
from pathlib import Path

import work
from proxies import beside
from rig import ENVIRONMENTS, RELEASE, REQUIREMENTS, Side, python, race, start_times
from upstream import instant_model

from demeanor import Engine

HELD_OUT = 10  # one example in this many is taught to neither side, and serves as a turn
MOST_TURNS = 600
WARM_UP = 50


def row(job, ours, peer, theirs, target=None):
    ratio = theirs / ours
    verdict = f"target {target}x {'met' if ratio >= target else 'MISSED'}" if target else ""
    print(f"{job:40}{ours * 1000:8.2f} ms   {peer:38}{theirs * 1000:8.2f} ms{ratio:7.1f}x  {verdict}", flush=True)


def posture(db, taught, held, options):
    examples = work.by_posture(taught)
    sets = {"held-out examples": [{"text": text, "accept": [label]} for _, text, label in held[:MOST_TURNS]]}
    for path in options.turns:
        sets[path.name] = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    sides = [
        Side("demeanor", "posture", db=str(db)),
        Side("semantic_router", "posture", examples=examples),
        Side("semantic_router", "posture", examples=examples, fast=True),
    ]
    race(sides, [text for _, text, _ in taught[:WARM_UP]], [turn["text"] for each in sets.values() for turn in each])
    for name, turns in sets.items():
        parts = [side.take(len(turns)) for side in sides]
        for peer, part in zip(("PyTorch", "FastEmbed"), parts[1:], strict=True):
            row(f"Posture, {name}", parts[0].median, f"semantic-router, {peer}", part.median, 8)
        right = [sum(got in turn["accept"] for got, turn in zip(part.results, turns, strict=True)) for part in parts]
        print(
            f"  right, with the same {len(taught):,} examples:", ", ".join(f"{each / len(turns):.1%}" for each in right)
        )


def check(db, taught, held, options):
    replies = [work.reply(number, 120, work.OFFER * (number % 4 == 0)) for number in range(1000 + WARM_UP)]
    limit = {"words": {"max": 150}}
    own = {name: {"max": 0} for name in work.PHRASES}
    default = {name: {"max": 0} for name in ("generic_offer", "ai_disclaimer", "flattery", "stock_phrase")}
    lists = {"phrases": work.PHRASES, "most_words": limit["words"]["max"]}
    ours, defaults, theirs, sync = sides = [
        Side("demeanor", "check", db=str(db), rules=own | limit),
        Side("demeanor", "check", db=str(db), rules=default | limit),
        Side("guardrails", "check", **lists),
        Side("guardrails", "check", {"GUARDRAILS_RUN_SYNC": "true"}, **lists),
    ]
    race(sides, replies[:WARM_UP], replies[WARM_UP:])
    agree(sides, [not reply.endswith(work.OFFER) for reply in replies[WARM_UP:]])
    row("Four phrase lists and a word limit", ours.median, "guardrails-ai", theirs.median, 3.1)
    row("", ours.median, "guardrails-ai, sync mode", sync.median, 1.9)
    row("Four default rules and a word limit", defaults.median, "guardrails-ai, phrase lists", theirs.median)


def turn(db, taught, held, options):
    with Engine(db) as engine:  # an offer at the end of a draft may be part of the draft, and is no fault
        scored = ((text, engine.score(text)) for signal, text, _ in (*held, *taught) if signal == "task")
        contracts = ((text, each) for text, each in scored if each.context["language"] == "en")
        texts = [text for text, each in contracts if each.posture == "focused" and not each.context["draft_requested"]]
    texts = texts[: MOST_TURNS + WARM_UP]
    answers = [work.reply(number, 60) for number in range(len(texts))]
    turns = [{"text": text, "reply": f"{answer} {work.OFFER}"} for text, answer in zip(texts, answers, strict=True)]
    scripted = {"offer": work.OFFER, "replies": [each["reply"] for each in turns]}
    with instant_model(turns) as url:
        ours, remembering, theirs, unread, ours_served, theirs_served = sides = [
            Side("demeanor", "turn", db=str(db)),
            Side("demeanor", "turn", db=str(db), remembers=True),
            Side("nemoguardrails", "turn", **scripted),
            Side("nemoguardrails", "turn", **scripted, reads=False),
            Side("demeanor", "served_turn", db=str(db), upstream=url),
            Side("nemoguardrails", "served_turn", offer=work.OFFER, upstream=url),
        ]
        race(sides, turns[:WARM_UP], turns[WARM_UP:])
    agree(sides, answers[WARM_UP:])
    row("A task turn with one fix", ours.median, "nemoguardrails, input and output rail", theirs.median, 4)
    row("", ours.median, "nemoguardrails, output rail alone", unread.median, 2)
    row("The same, with an offer seen before", remembering.median, "nemoguardrails, both rails", theirs.median)
    row("", remembering.median, "nemoguardrails, output rail alone", unread.median)
    row("The same, with the model over HTTP", ours_served.median, "nemoguardrails, both rails", theirs_served.median)


def start(db, taught, held, options):
    text = "my dog died this morning"
    router = Side("semantic_router", "posture")
    commands = [
        ([sys.executable, "-m", "demeanor", "--db", db, "score", text], ""),
        ([python("semantic_router"), "-c", "import semantic_router"], ""),
        (router.command, f"{json.dumps({'examples': work.by_posture(taught, 1)})}\n{json.dumps([text])}\n"),
    ]
    ours, imported, answered = start_times(commands, runs=5)
    row("Start to first answer", ours, "semantic-router, import alone", imported, 3)
    row("", ours, "semantic-router, 11 examples", answered)


def proxy(db, taught, held, options):
    ours, theirs = asyncio.run(beside({"now": sys.executable, "release": python("release")}, db.parent))
    row("The proxy's added latency", ours.latency, f"Demeanor at {RELEASE}", theirs.latency, 2)
    row("Its time for a turn under load", 1 / ours.rate, f"Demeanor at {RELEASE}", 1 / theirs.rate, 2)


def agree(sides, expected):
    """A time counts only for work that was done."""
    for side in sides:
        if wrong := sum(got != right for got, right in zip(side.results, expected, strict=True)):
            print(f"  {side.command[1].stem} {side.command[2]} differs from the expected on {wrong} of {len(expected)}")


def main():
    jobs = {job.__name__: job for job in (posture, check, turn, start, proxy)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=jobs, nargs="+", default=list(jobs))
    parser.add_argument("--turns", type=Path, nargs="+", default=[], help="JSON Lines with `text` and `accept`")
    options = parser.parse_args()
    ENVIRONMENTS.mkdir(exist_ok=True)
    compileall.compile_dir(ENVIRONMENTS.parent / "engine", quiet=1)  # as pip does for the peers
    for name in REQUIREMENTS:
        python(name)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "policy.db")
        Engine(db).close()
        rows = work.examples(db)
        held, taught = rows[: len(rows) // HELD_OUT], rows[len(rows) // HELD_OUT :]
        work.keep_examples(db, work.by_posture(taught))
        work.add_phrase_rules(db)
        Engine(db, require_encoder=True).close()
        for name in options.only:
            jobs[name](db, taught, held, options)


if __name__ == "__main__":
    main()
