import pytest
from checking import checker_with, contract_with

from demeanor._check.repair import Repair

RULES = {"humor": {"max": 0}, "advice": {"max": 0}}
FACTS = (
    "The dose is 5 mg, as Maria said [2]. It is not safe with alcohol. There are 12 left. "
    "The leaflet is at https://example.com/a and the code is `rx --list`.\n\n```\nrx 1\n```"
)
REPLY = FACTS + "\n\nJust kidding, Batman has 99 more!"


def offered(engine, reply, rewrite):
    repair = Repair(reply, checker_with(engine, RULES))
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
        (
            REPLY,
            FACTS.replace("It is not safe with alcohol. There are 12 left", "With alcohol it isn't safe. 12 remain"),
        ),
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
