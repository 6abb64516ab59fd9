"""The default policy comes fitted, and what an edit fits takes little room."""

import sqlite3
from contextlib import closing

import numpy as np

from demeanor import Engine
from demeanor._engine import services_of
from demeanor._runtime.shipped import FOLDER
from demeanor._runtime.vectors import names_of
from demeanor._signals.features import unit
from demeanor._signals.fit import fit
from demeanor._text.fold import fold


def query(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def test_a_first_start_encodes_and_fits_nothing(tmp_path):
    steps = set()
    with Engine(tmp_path / "new.db", progress=lambda label, *_: steps.add(label)) as engine:
        for profile in (None, "support", "coding", "voice", "fiction"):
            assert engine.score("my dog died this morning", profile=profile).high_stakes == "grief"
        keys = services_of(engine).revisions.current().keys
    assert steps == {"Writing the default policy"}, "run: make generate"
    assert {path.stem for path in FOLDER.glob("*.npz")} == set(keys), "run: make generate"


def test_the_vectors_are_those_of_the_rows(default_engine):
    """Within what processors differ by."""
    revision = services_of(default_engine).revisions.current()
    for family in revision.families.values():
        assert family.detector.sources.tolist() == names_of([each.text for each in family.examples]).tolist()
        for example, vector in list(zip(family.examples, family.detector.vectors, strict=True))[::200]:
            assert revision.encode(" ".join(fold(example.text).split())) @ unit(vector.astype(np.float32)) > 0.97


def test_a_new_fit_gives_the_same_answers(default_engine):
    revision = services_of(default_engine).revisions.current()
    family = revision.families["want"]
    shipped, again = family.detector, fit(family.examples, family.detector.sources, family.detector.vectors)
    for text in ("any tips for a first date", "i just need to vent", "write me a limerick about toast"):
        vector, blend = revision.encode(text), revision.policy.reading["blend"]
        scores = [list(each.by_meaning(each.logits(text), vector, blend)[0].values()) for each in (shipped, again)]
        assert np.allclose(*scores, atol=0.01)


def test_four_taught_examples_refit_one_family_and_take_little_room(sqlite_path):
    before = sqlite_path.stat().st_size
    with Engine(sqlite_path) as engine:
        for room in ("east wing", "lab", "canteen", "car park"):
            engine.policy.teach("outage", f"we have a code purple in the {room}")
            assert engine.score(f"we have a code purple in the {room}").posture == "urgent"
    assert sqlite_path.stat().st_size - before < 40e6
    assert query(sqlite_path, "SELECT substr(family, 1, 9) FROM detector_cache") == [("situation",)] * 2
    assert query(sqlite_path, "SELECT count(*) FROM vector_cache") == [(4,)]
    steps = []
    with Engine(sqlite_path, progress=lambda *step: steps.append(step)) as engine:
        assert engine.score("we have a code purple in the lab").posture == "urgent"
    assert steps == []


def test_the_space_of_an_older_cache_is_given_back(sqlite_path, default_engine):
    revisions = services_of(default_engine).revisions
    encoder = revisions.compiler.encoder(revisions.policy()).identity
    with closing(sqlite3.connect(sqlite_path)) as connection, connection:
        names = revisions.current().families["situation"].detector.sources.tolist()
        rows = [(encoder, f"{name:016x}", bytes(768)) for name in set(names)]
        connection.executemany("INSERT INTO vector_cache (encoder, text_hash, vector) VALUES (?, ?, ?)", rows)
    before = sqlite_path.stat().st_size
    with Engine(sqlite_path) as engine:
        engine.policy.teach("for_good", "keep to that until the cows come home")
        engine.score("hello")
    assert sqlite_path.stat().st_size < before - 10e6
