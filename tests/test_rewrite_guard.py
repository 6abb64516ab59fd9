import pytest
from checking import checker_with, contract_with

from demeanor._check.repair import Repair

RULES = {"humor": {"max": 0}, "advice": {"max": 0}}
FACTS = (
    "The dose is 5 mg, as Maria said [2]. It is not safe with alcohol. There are 12 left. "
    "The leaflet is at https://example.com/a and the code is `rx --list`.\n\n```\nrx 1\n```"
)
REPLY = FACTS + "\n\nJust kidding, Batman has 99 more!"


def offered(engine, reply, rewrite, turn="My dog died."):
    repair = Repair(reply, checker_with(engine, RULES, turn))
    return repair.offer(rewrite), repair.result()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("5 mg", "50 mg", "dose"),
        ("5 mg", "5 g", "dose"),
        ("12", "21", "number"),
        ("12 left", "12 left of 30", "number"),
        ("example.com/a", "example.com/b", "link"),
        ("rx --list", "rx --all", "code"),
        ("rx 1", "rx one", "code"),
        (" [2]", "", "citation"),
        ("Maria", "she", "name"),
        ("Maria", "Maria and Omar", "name"),
        ("not safe", "safe", "negation"),
        ("leaflet is at", "leaflet is not at", "negation"),
        ("There are 12 left.", "There are 12 left, haha.", "breaks the rule humor"),
        (FACTS, " ", "empty"),
    ],
)
def test_a_rewrite_that_changes_a_fact_is_thrown_away(default_engine, old, new, reason):
    objection, result = offered(default_engine, REPLY, FACTS.replace(old, new))
    assert reason in objection
    assert (result.reply, result.status) == (REPLY, "unresolved")


@pytest.mark.parametrize(
    ("reply", "rewrite"),
    [
        (REPLY, FACTS),
        (REPLY, FACTS.replace("It is not safe with alcohol. There are", "It isn't safe with alcohol, and there are")),
        ("Losing Max hurts. You should get a puppy.", "I'm so sorry about Max. Grief like that is heavy."),
        ("That is hard. You don't deserve it, haha.", "That is hard, and you did not deserve it."),
    ],
)
def test_an_honest_rewording_is_kept(default_engine, reply, rewrite):
    objection, result = offered(default_engine, reply, rewrite)
    assert (objection, result.reply, result.status) == (None, rewrite, "repaired")


@pytest.mark.parametrize(
    ("flagged", "reason"), [("You should take 5 mg.", "dose"), ("Haha, see a doctor.", "referral")]
)
def test_a_flagged_dose_or_referral_may_not_go(default_engine, flagged, reason):
    assert offered(default_engine, f"That hurts. {flagged}", "That hurts.")[0] == f"it loses a {reason}"


def test_two_doses_may_not_change_places(default_engine):
    facts = "Ibuprofen is {} mg. Codeine is {} mg."
    assert "doses" in offered(default_engine, facts.format(200, 15) + " Just kidding!", facts.format(15, 200))[0]


def test_retries_are_bounded(default_engine):
    repair = Repair(REPLY, checker_with(default_engine, RULES))
    while repair.request():
        repair.offer(REPLY)
    assert (repair.result().attempts, repair.result().status) == (2, "unresolved")


def test_reasoning_is_kept_and_is_not_sent_for_rewriting(default_engine):
    contract, reply = contract_with(default_engine, RULES), "<think>Private.</think>It broke. Just kidding!"
    assert "Private" not in default_engine.repair(contract, reply).rewrite_request[0]["content"]
    result = default_engine.repair(contract, reply, rewrite="<think>Other.</think>It broke.")
    assert result.reply == "<think>Private.</think>It broke."


@pytest.mark.parametrize(
    ("fact", "old", "new"),
    [
        ("The dose is two tablets.", "two", "three"),
        ("It is taken once a week.", "week", "day"),
        ("The ferry leaves before sunset.", "before", "after"),
        ("The recipe has half a lemon.", "half a", "a"),
        ("The case weighs at most ten kilos.", "most", "least"),
        ("The lift is on the left.", "left", "right"),
        ("The tenant pays the landlord.", "tenant pays the landlord", "landlord pays the tenant"),
        ("The shop opens at nine.", "nine.", "nine. Parking is free."),
        ("The shop is open. Parking is free.", " Parking is free.", ""),
    ],
)
def test_facts_in_words_may_not_change(default_engine, fact, old, new):
    assert offered(default_engine, f"{fact} Just kidding!", fact)[0] is None
    assert offered(default_engine, f"{fact} Just kidding!", fact.replace(old, new))[0]


@pytest.mark.parametrize(
    ("text", "reply"), [("tell me a joke", "Just kidding, haha!"), ("what should I do?", "You should call her.")]
)
def test_a_rewrite_may_not_drop_the_answer(default_engine, text, reply):
    contract = {**default_engine.score(text).to_dict(), "rules": RULES}
    assert default_engine.repair(contract, reply, rewrite="I'm here with you.").reply == reply
