"""Fill a database of the present format, and store it here with what Demeanor says of it.

Run it once for each new format, with DEMEANOR_TEST_POSTGRES set, and never again for one that was released:

    python tests/formats/fill.py
"""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))
os.environ["LOGNAME"] = "admin"

from conftest import Cli, new_postgres  # noqa: E402
from messages import COMPLETE, envelope  # noqa: E402

from demeanor import Engine  # noqa: E402
from demeanor._engine import services_of  # noqa: E402
from demeanor._files.policy import default_rows  # noqa: E402
from demeanor._store.schema import migrations  # noqa: E402

EXAMPLES_PER_LABEL = 40


def small_default():
    rows, seen = default_rows(), Counter()

    def early(label):
        seen[label] += 1
        return seen[label] <= EXAMPLES_PER_LABEL

    return rows | {
        table: [row for row in rows[table] if early((table, row[label]))]
        for table, label in (("signal_example", "signal"), ("style_example", "rule"))
    }


def edit_policy(engine, cli, db):
    policy, agent = engine.policy, {"agent": "desk"}
    policy.configure("conversation_telemetry_policy.capture.enabled", True)
    policy.teach("grief", "they gave me her lead back in a paper bag")
    policy.teach("grief", "the café's wifi is dead again 🙃", counter=True)
    policy.set("style_phrase", rule="stock_phrase", phrase="your call is important")
    policy.set("route", key="coder", model="*coder*", mode="off")
    policy.set("agent_posture_target", **agent, posture="neutral", dimension="warmth", value=0.1)
    policy.set("agent_signal_phrase", **agent, signal="complaint", phrase="still broken")
    policy.set("agent_style_phrase", **agent, rule="stock_phrase", phrase="valued customer")
    policy.set("regression_case", key="greeting", body={"text": "hello there", "expect": {"posture": "neutral"}})
    policy.set("model_choice", key="gentle", model="talker", posture="supportive")
    assert cli("profile", "create", "hotel", "--from", "support").exit_code == 0
    assert cli("policy", "replace", "cheap", "affordable", "--profile", "hotel").exit_code == 0
    assert cli("policy", "set", "--draft", "posture_target", "playful", "warmth", "0.66").exit_code == 0
    with patch("demeanor._tuning.publish.standard_cases", return_value=[]):  # they need the whole default policy
        assert cli("policy", "publish", "--note", "warmer play").exit_code == 0
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("INSERT INTO signal_phrase (signal, phrase) VALUES ('grief', 'crossed the old bridge')")
    assert cli("policy", "set", "--draft", "posture_target", "playful", "energy", "0.33").exit_code == 0


def use(engine, cli, db):
    engine.users.set("zoë", humor=0.9)
    engine.agents.create("desk", preset="customer_support", goals=["Close tickets"], background="You live in Oslo.")
    engine.agents.add_evidence("desk", "remote work", [{"text": "Output rose.", "stance": 0.8}])
    engine.agents.add_evidence("desk", "remote work", "Two teams lost touch.", relation="weaken")
    services_of(engine).states.admit("desk", "", services_of(engine).revisions.policy())
    contract = engine.score("Thank you, you are wonderful! Never use emoji from now on.", user="zoë", agent="desk")
    engine.record(contract, engine.repair(contract, "Noted. Let me know if you need more!"), "small", latency_ms=12.5)
    engine.feedback(contract.id, "down", "too long", "zoë")
    lines = "".join(json.dumps(envelope(topic, payload)) + "\n" for topic, payload in COMPLETE.items())
    assert cli("bus", "--agent", "desk", "--user", "ana", input=lines).exit_code == 0
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("INSERT INTO ended_session VALUES ('signed-out', ?)", [int(time.time()) + 3600])
    return contract


def answers(cli, contract):
    commands = (
        ["user", "list"], ["user", "export", "zoë"], ["agent", "show", "desk", "--history"],
        ["agent", "facets", "desk"], ["policy", "history"], ["policy", "history", "--changes"], ["policy", "diff"],
        ["policy", "draft"], ["policy", "show", "route"], ["report", contract.id], ["report"],
    )  # fmt: skip
    return [{"command": command, "answer": cli.json(*command)} for command in commands]


def store(name, lines):
    (HERE / name).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def main(db):
    number, cli = max(migrations("sqlite")), Cli(db)
    with patch("demeanor._files.policy.default_rows", return_value=small_default()), Engine(db) as engine:
        edit_policy(engine, cli, db)
        contract = use(engine, cli, db)
    said = {"time": time.time(), "contract": contract.to_dict(), "answers": answers(cli, contract)}
    (HERE / f"{number}.json").write_text(json.dumps(said, ensure_ascii=False) + "\n", encoding="utf-8")
    store(f"{number}.yaml.gz", [cli("policy", "export").stdout])
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.executescript("DELETE FROM vector_cache; DELETE FROM detector_cache")  # large, and made again
        store(f"{number}.sqlite.sql.gz", connection.iterdump())
    with new_postgres(os.environ["DEMEANOR_TEST_POSTGRES"]) as url:
        assert cli("copy", url).exit_code == 0
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", url], encoding="utf-8").split("\n")
        store(
            f"{number}.postgres.sql.gz", (line for line in dump if not line.startswith(("\\restrict", "\\unrestrict")))
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(f"{folder}/filled.db")
