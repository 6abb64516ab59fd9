"""Demeanor's side of each job, through its public surface.

The replies all have the same closing offer, so the memory of such sentences is off unless a job asks for it.
"""

from side import serve

from demeanor import Brain, Contract, Engine
from demeanor._check import checker


def posture(db):
    engine = Engine(db, require_encoder=True)
    return lambda text: engine.score(text).posture


def check(db, rules):
    checker._REMEMBERED = 0  # noqa: SLF001
    engine = Engine(db, require_encoder=True)
    contract = Contract.from_dict({**engine.score("How do I copy a file?").to_dict(), "rules": rules})
    return lambda reply: engine.check(contract, reply).passed


def turn(db, remembers=False):
    checker._REMEMBERED *= remembers  # noqa: SLF001
    engine = Engine(db, require_encoder=True)

    def run(given):
        contract = engine.score(given["text"])
        result = engine.repair(contract, given["reply"])
        engine.record(contract, result, model="instant")
        return result.reply

    return run


def served_turn(db, upstream):
    checker._REMEMBERED = 0  # noqa: SLF001
    brain = Brain(Engine(db, require_encoder=True), upstream, "instant")
    return lambda given: brain.reply([{"role": "user", "content": given["text"]}]).reply


serve(posture=posture, check=check, turn=turn, served_turn=served_turn)
