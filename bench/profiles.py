"""The memory of 20 profiles beside that of one, each in a process of its own that has served a turn in every profile.

python bench/profiles.py
"""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psutil

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._runtime.profile_editing import creating

MANY = 20
TURNS = ("how do I reset the router?", "my dad died last night", "we got the house!")
REPLY = "Great question! Hold the **reset** button. Let me know if you need anything else."


def fill(db: str) -> None:
    """Each has a phrase, a target, a rule and a setting of its own, over a built-in profile."""
    with Engine(db) as engine:
        for number in range(MANY):
            name, parent = f"p{number}", ("support", "coding", "voice", "fiction")[number % 4]
            services_of(engine).live_rows.edit(creating(name, parent), "create")
            rows = engine.policy.in_profile(name)
            rows.set("style_phrase", rule="stock_phrase", phrase=f"as per policy {number}")
            rows.set("posture_target", posture="neutral", dimension="warmth", value=number / MANY)
            rows.set("contract_rule", key="one_question", maximum=2)
            rows.configure("conversation_engine_policy.history.depth", 4 + number)
        engine.score("hello")


def serve(db: str, count: int) -> None:
    with closing(Engine(db)) as engine:
        for number in range(count):
            for turn in TURNS:
                engine.repair(engine.score(turn, profile=f"p{number}"), REPLY)
        print(psutil.Process().memory_info().rss)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        fill(db := str(Path(folder, "profiles.db")))
        one, many = (int(subprocess.check_output([sys.executable, __file__, db, str(count)])) for count in (1, MANY))
    print(f"1 profile: {one / 1e6:.0f} MB; {MANY} profiles: {many / 1e6:.0f} MB; {many / one - 1:+.1%}")


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
