"""The story that `make demo` tells: how a few turns are read, and a reply before and after. It needs no model."""

import os
import shutil
import sys
import textwrap
from pathlib import Path

from demeanor import DemeanorError, Engine

TURNS = (
    "the vet says we have to say goodbye to Biscuit tomorrow",
    "I GOT THE JOB",
    "pytest hangs after the last test, any idea why?",
)
TURN = "my dog died this morning"
REPLY = (
    "Thank you for reaching out! I'm so sorry about your dog. Mornings will feel very quiet for a while. 😢 "
    "Let me know if there's anything else I can help with!"
)
WIDTH = max(40, min(100, shutil.get_terminal_size().columns - 1))


def show(label: str, text: str) -> None:
    plain = "".join(each if each.isprintable() else " " for each in text)
    print(textwrap.fill(plain, WIDTH, initial_indent=f"  {label:8}", subsequent_indent=" " * 10, max_lines=4))


def tell(engine: Engine, turns: tuple[str, ...]) -> None:
    meanings = {row["key"]: row["description"] for row in engine.policy.rows("posture")}
    readings = [(text, engine.score(text).posture) for text in turns]
    print("Demeanor reads each message, and tells the model what tone fits.")
    for text, posture in readings:
        show("User", text)
        show("", f"-> {posture}: {meanings[posture][:1].lower()}{meanings[posture][1:]}")
    print("\nThen it holds the reply to that tone. It cuts filler and keeps facts.")
    show("User", TURN)
    show("Before", REPLY)
    show("After", engine.repair(engine.score(TURN), REPLY).reply)
    print("\nNext, see how your own model talks, and put Demeanor in front of it:")
    print("  .venv/bin/demeanor audit examples/chats.jsonl   # or your exported chats")
    print("  .venv/bin/demeanor compare --html replies.html  # with Demeanor and without")
    print("  .venv/bin/demeanor serve                        # in front of Ollama")


def waiting(label: str, done: int, total: int) -> None:
    if not done and sys.stderr.isatty():
        print(f"{label}...", file=sys.stderr)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")
    database = os.environ.get("DEMEANOR_DB") or Path(sys.prefix, "demo.db")
    try:
        with Engine(database, progress=waiting) as opened:
            tell(opened, (own,) if (own := os.environ.get("DEMO_TURN")) else TURNS)
    except DemeanorError as error:
        sys.exit(f"Error: {error}")
