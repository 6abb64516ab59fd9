"""Demeanor's side of each job, through its public surface."""

from side import serve

from demeanor import Brain, Contract, Engine


def posture(db):
    engine = Engine(db, require_encoder=True)
    return lambda text: engine.score(text).posture


def check(db, rules):
    engine = Engine(db, require_encoder=True)
    contract = Contract.from_dict({**engine.score("How do I copy a file?").to_dict(), "rules": rules})
    return lambda reply: engine.check(contract, reply).passed


def turn(db):
    engine = Engine(db, require_encoder=True)

    def run(given):
        contract = engine.score(given["text"])
        result = engine.repair(contract, given["reply"])
        engine.record(contract, result, model="instant")
        return result.reply

    return run


def served_turn(db, upstream):
    brain = Brain(Engine(db, require_encoder=True), upstream, "instant")
    return lambda given: brain.reply([{"role": "user", "content": given["text"]}]).reply


serve(posture=posture, check=check, turn=turn, served_turn=served_turn)
