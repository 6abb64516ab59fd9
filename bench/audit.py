"""`audit` beside `check --batch` on the same replies, and its memory on a file of ten times the size.

python bench/audit.py [REPLIES [LONGEST_CHAT]] [--db FILE]

The chats are made from the policy's model-written examples, and saved as a ChatGPT export on one line. Each batch line
has its chat's history, so both commands make the same checks; the run fails if their counts differ.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from demeanor import Engine
from demeanor._files.policy import default_rows

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from chat_logs import Conversation, chatgpt, write_array, write_lines

MONTH = 30 * 86400


def chats(replies: int, longest: int) -> Iterator[Conversation]:
    rows, chance = default_rows(), random.Random(1)
    turns, sentences = (
        [row["text"] for row in rows[table] if row["text"].isascii()] for table in ("signal_example", "style_example")
    )
    while replies:
        size = min(replies, chance.randint(1, longest))
        said = [(chance.choice(turns), " ".join(chance.sample(sentences, chance.randint(2, 8)))) for _ in range(size)]
        yield Conversation(f"c{replies}", "A chat", said, f"model-{replies % 3}", 1_700_000_000 + replies % 24 * MONTH)
        replies -= size


def batch_lines(replies: int, longest: int) -> Iterator[dict]:
    for chat in chats(replies, longest):
        history = []
        for text, reply in chat.turns:
            yield {"text": text, "history": history, "reply": reply}
            history = [*history, {"role": "user", "content": text}, {"role": "assistant", "content": reply}]


def write(folder: Path, replies: int, longest: int, db: str) -> None:
    with Engine(db) as engine:
        engine.score("hello")
    write_array(map(chatgpt, chats(replies, longest)), folder / "all.json")
    write_array(map(chatgpt, chats(replies // 10, longest)), folder / "tenth.json")
    write_lines(batch_lines(replies, longest), folder / "batch.jsonl")


def measured(output: Path, db: str, *arguments: object) -> tuple[float, float]:
    """Seconds of processor time, and megabytes at the peak."""
    with output.open("w") as file:
        command = [sys.executable, "-m", "demeanor", "--db", db, *map(str, arguments)]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=file).pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replies", nargs="?", type=int, default=100_000)
    parser.add_argument("longest", nargs="?", type=int, default=7, help="the most replies in one chat")
    parser.add_argument("--db", help="a database that is already fitted")
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.write:
        write(given.write, given.replies, given.longest, given.db)
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        db, output = given.db or str(folder / "bench.db"), folder / "output"
        # In a process of its own, since a child's peak of memory starts from its parent's.
        subprocess.run([sys.executable, *sys.argv, "--db", db, "--write", name], check=True)
        _, small = measured(output, db, "audit", folder / "tenth.json", "--json")
        audit, large = measured(output, db, "audit", folder / "all.json", "--json")
        report = json.loads(output.read_text())
        check, _ = measured(output, db, "check", "--batch", folder / "batch.jsonl")
        with output.open() as lines:
            broken = sum(not json.loads(line)["passed"] for line in lines)
        size = (folder / "all.json").stat().st_size / 1e6
    print(f"{report['turns']:,} replies in {size:,.0f} MB; broken: {report['broken']:,} by audit, {broken:,} by check")
    print(f"Time: audit {audit:.1f} s, check --batch {check:.1f} s; ratio {audit / check:.2f} (at most 1.5)")
    print(f"Memory: {large:.0f} MB, and {small:.0f} MB on a tenth; ratio {large / small:.2f} (under 2)")
    assert (report["turns"], report["broken"]) == (given.replies, broken)


if __name__ == "__main__":
    main()
