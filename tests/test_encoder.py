"""Finding the encoder, and doing without it."""

import json
import shutil
import socket
import subprocess
import sys

import huggingface_hub.constants
import pytest

from demeanor import DemeanorError, Engine
from demeanor._runtime.encoder import load_encoder
from demeanor._runtime.encoder_files import _on_disk

DEFAULT = "Xenova/all-MiniLM-L6-v2"
GRIEF = "my dog died this morning"


@pytest.fixture
def few_examples(sql):
    sql("DELETE FROM signal_example WHERE length(text) > 25")
    sql("DELETE FROM style_example WHERE length(text) > 25")


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))  # held but not listening, so a connection is refused
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def loaded(*layers):
    return load_encoder(DEFAULT, _on_disk(DEFAULT), 96, layers)


def test_with_no_network_and_no_encoder_it_scores_and_says_so(db, few_examples, closed_port, process, tmp_path):
    empty = str(tmp_path / "empty")
    places = {"HF_ENDPOINT": closed_port, "HF_HOME": empty, "HF_HUB_CACHE": empty, "no_proxy": "127.0.0.1"}
    run = process("--db", db, "score", GRIEF, HF_HUB_OFFLINE="0", **places)
    contract = json.loads(run.stdout)
    assert (run.returncode, contract["posture"], contract["encoder"]) == (0, "supportive", None)
    assert f"the encoder {DEFAULT} is not on disk and could not be fetched" in run.stderr
    assert "DEMEANOR_ENCODER" in run.stderr


def test_no_connection_is_attempted_once_the_encoder_is_on_disk(sqlite_path):
    script = f"""
import sys
seen = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and seen.append(event))
from demeanor import Engine
engine = Engine(sys.argv[1])
contract = engine.score({GRIEF!r})
engine.repair(contract, "I'm so sorry. Anything else?")
print(contract.encoder, seen)
"""
    run = subprocess.run([sys.executable, "-c", script, sqlite_path], capture_output=True, text=True, check=True)
    assert run.stdout == f"{DEFAULT} []\n"


def test_a_folder_can_stand_for_the_name(default_engine, db, monkeypatch):
    expected = default_engine.score(GRIEF)
    monkeypatch.setenv("DEMEANOR_ENCODER", folder := str(_on_disk(DEFAULT)))
    with Engine(db) as engine:
        contract = engine.score(GRIEF)
    assert (contract.encoder, contract.dimensions) == (folder, expected.dimensions)


def test_a_broken_encoder_is_a_notice_unless_it_is_required(db, few_examples, tmp_path, monkeypatch, cli):
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("junk")
    monkeypatch.setenv("DEMEANOR_ENCODER", str(tmp_path))
    result = cli("policy", "status")
    assert "does not load" in result.stderr
    assert "Encoder   none" in result.stdout
    with pytest.raises(DemeanorError, match="does not load"):
        Engine(db, require_encoder=True)


def test_a_long_text_is_read_at_both_ends(seeded):
    encode, middle = loaded().encode, " and so on" * 2000
    vector = encode(f"cats{middle} dogs")
    assert vector @ vector == pytest.approx(1)
    assert (vector == encode(f"cats{middle}{middle} dogs")).all()
    assert (vector != encode(f"cats{middle} tax")).any()
    assert (vector != encode(f"tax{middle} dogs")).any()


def test_inner_layers_change_the_vector_and_unknown_ones_are_skipped():
    plain = loaded()
    inner = loaded("/encoder/layer.3/output/LayerNorm/Add_1_output_0")
    unknown = loaded("no such tensor " * 20)
    assert unknown.identity == plain.identity != inner.identity
    assert (unknown.encode("good morning") == plain.encode("good morning")).all()
    assert 0.5 < inner.encode("good morning") @ plain.encode("good morning") < 0.99


def test_slow_work_reports_its_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("DEMEANOR_ENCODER", "none")
    calls = []
    with Engine(tmp_path / "new.db", progress=lambda *call: calls.append(call)) as engine:
        engine.score("hello")
    begun = [label for label, done, _ in calls if done == 0]
    assert begun == [label for label, done, total in calls if done == total]
    assert begun == ["Writing the default policy", "Fitting detectors"]


def test_once_fetched_it_scores_with_no_network_and_leaves_no_device_id(sqlite_path, tmp_path):
    apart = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("this machine gives no network namespace")
    home = tmp_path / "home"
    home.mkdir()
    environment = {"HOME": str(home), "HF_HUB_CACHE": huggingface_hub.constants.HF_HUB_CACHE}
    command = [*apart, sys.executable, "-m", "demeanor", "--db", sqlite_path, "score", "my dog died this morning"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert (json.loads(done.stdout)["encoder"], done.stderr) == ("Xenova/all-MiniLM-L6-v2", "")
    assert list(home.rglob("*")) == []
