"""Every way in builds the same request, so one conversation gives one contract and one record."""

import json

import pytest
from served import WAYS, eventually

from demeanor import Brain, Contract
from demeanor._engine import services_of

WRAPPED = (
    "### Task:\nRespond to the user query using the provided context.\n<context>\n"
    '<source id="1">Quarterly revenue by region, with the SQL that computes it.</source>\n</context>\n'
)
HISTORY = [
    {"role": "system", "content": "You are a helpful assistant."},
    {"role": "user", "content": f"{WRAPPED}hi there"},
    {"role": "assistant", "content": "Hello."},
]
OWN_WORDS = "my dog died this morning"
TEXT = WRAPPED + OWN_WORDS
MESSAGES = [*HISTORY, {"role": "user", "content": TEXT}]
REPLY = "I'm so sorry about your dog. Let me know if you need anything else!"
VARYING = {"id", "contract_id", "at", "latency_ms", "repair_ms"}


@pytest.fixture
def records(engine):
    def read(count):
        db = services_of(engine).db
        rows = eventually(lambda: len(found := db.query("SELECT * FROM telemetry")) == count and found)
        return [{name: value for name, value in row.items() if name not in VARYING} for row in rows]

    return read


def test_one_contract_and_one_record_through_every_way_in(engine, cli, server, upstream, records):
    served, line = server(), {"text": TEXT, "history": HISTORY}
    contract = engine.score(TEXT, HISTORY)
    assert contract.posture == "supportive"
    assert contract == engine.score(OWN_WORDS, [HISTORY[0], {"role": "user", "content": "hi there"}, HISTORY[2]])
    assert Contract.from_dict(json.loads(cli("score", "--batch", "-", input=json.dumps(line)).stdout)) == contract
    from_api = served.http.post("/v1/score", json=line).json()
    assert Contract.from_dict(from_api) == contract

    engine.record(contract, engine.repair(contract, REPLY), "m")
    upstream.say(REPLY)
    with Brain(engine, upstream.url, "m") as brain:
        assert brain.reply(MESSAGES).contract == contract
    for way in WAYS:
        upstream.say(REPLY)
        assert way.ask(served, MESSAGES) == "I'm so sorry about your dog."
        assert contract.directive in upstream.requests[-1]["messages"][-1]["content"]
    result = served.http.post("/v1/check", json={"repair": True, "contract": from_api, "reply": REPLY}).json()
    served.http.post("/v1/record", json={"contract": from_api, "result": result, "model": "m"}).raise_for_status()

    first, *others = records(3 + len(WAYS))
    assert first["status"] == "repaired"
    assert others == [first] * len(others)
