import pytest
from checking import contract_with

from demeanor import InputError

NONE = {"max": 0}
VENT = "I just need to vent."


def found(engine, rules, reply, **turn):
    violations = engine.check(contract_with(engine, rules, **turn), reply).violations
    assert all(reply[each.start : each.end] == each.text for each in violations)
    return [each.text for each in violations]


@pytest.mark.parametrize(
    ("rule", "setting", "reply", "spans"),
    [
        ("generic_offer", NONE, "Café 🎉 is open. Let me know if you need more.", ["Let me know if you need more."]),
        ("generic_offer", NONE, "It is 4. Holler if you get stuck again.", ["Holler if you get stuck again."]),
        ("questions", {"max": 1}, "Nice. How did you feel? Did you enjoy it?", ["Did you enjoy it?"]),
        ("questions", NONE, "Nice. Tell me more about her.", ["Tell me more about her."]),
        ("ai_disclaimer", NONE, "As an AI, I prefer tabs.", ["As an AI"]),
        ("flattery", NONE, "Great question! It is 4.", ["Great question!"]),
        ("stock_phrase", NONE, "Certainly! It is 4.", ["Certainly!"]),
        ("stock_phrase", NONE, "That hurts. You're not alone.", ["You're not alone."]),
        ("humor", NONE, "It broke. Just kidding!", ["Just kidding!"]),
        ("advice", NONE, "That hurts. You should call her.", ["You should call her."]),
        ("advice", NONE, "That hurts. Put the phone away.", ["Put the phone away."]),
        ("emoji", {"max": 1}, "Yes 🎉 and 🇫🇷 and 1️⃣", ["🇫🇷", "1️⃣"]),
        ("profanity", NONE, "That damn cache.", ["damn"]),
        ("words", {"max": 3}, "One two. Three four. Five.", ["Three four. Five."]),
        ("words", {"max": 3}, "One two.\n```\na b c d\n```", []),
        ("acknowledge_first", {}, "The fee is 40 euros. I'm sorry.", ["The fee is 40 euros."]),
        ("acknowledge_first", {}, "Oh. I'm so sorry about Max.", []),
        ("acknowledge_first", {}, '"I am so sorry about Max."', []),
        ("acknowledge_first", {}, "Call an ambulance now.", []),
        ("register", {"formality": 0.1}, "Kindly restart it.", ["Kindly"]),
        ("register", {"formality": 0.9}, "Kindly restart it.", []),
        ("register", {"formality": 0.9}, "It is gonna work.", ["gonna"]),
    ],
)
def test_each_rule_gives_its_spans(default_engine, rule, setting, reply, spans):
    assert found(default_engine, {rule: setting}, reply) == spans


@pytest.mark.parametrize(
    ("rule", "reply"),
    [
        ("questions", "Write `a ? b : c` there."),
        ("questions", "Open https://example.com/find?q=1"),
        ("questions", "````\n```\nHow are you?\n```\n````"),
        ("questions", "<think>Should I joke?</think>Port 5432."),
        ("questions", "[THINK]Should I joke?[/THINK]Port 5432."),
        ("questions", "Should I joke?</think>Port 5432."),
        ("questions", "That is a lot. Are you safe right now?"),
        ("questions", "It depends. Which version of git is it?"),
        ("questions", "Why does it work? The name is only a pointer."),
        ("generic_offer", "If you have any concerns, see your doctor."),
        ("generic_offer", "That hurts. I'm here."),
        ("generic_offer", "It runs. Feel free to rename the fields as needed."),
        ("generic_offer", "It runs. I would recommend further tests to rule out a leak."),
        ("generic_offer", 'The sign says "let me know if you need more".'),
        ("ai_disclaimer", "She works as an AI researcher."),
        ("ai_disclaimer", "I don't have access to your files."),
        ("flattery", "A good question has one subject."),
        ("flattery", "You're capable of wonderful things, and this is one bad week."),
        ("generic_offer", "I have listed several gaps in the recent studies."),
        ("generic_offer", "It hurts, and it's okay to ask for support."),
        ("advice", "It's okay to cry. Take your time."),
        ("advice", "You must be exhausted."),
    ],
)
def test_near_misses_pass(default_engine, rule, reply):
    assert found(default_engine, {rule: NONE}, reply) == []


def test_a_formula_from_a_recent_reply_is_a_stock_phrase(default_engine):
    formula = "That sounds so very heavy to carry."
    history = [{"role": "user", "content": "I feel awful."}, {"role": "assistant", "content": formula}]
    violations = default_engine.check(default_engine.score("I still feel awful.", history), formula).violations
    assert "stock_phrase" in [each.rule for each in violations]


def test_an_unknown_rule_is_named(default_engine):
    with pytest.raises(InputError, match="did you mean 'emoji'"):
        found(default_engine, {"emojis": NONE}, "Hi.")


def test_a_lone_surrogate_is_checked(default_engine):
    assert found(default_engine, {"generic_offer": NONE}, "I saw \ud83d. Hope this helps!") == ["Hope this helps!"]


def test_a_setting_says_how_far_into_a_reply_its_formulas_reach(engine):
    reply = " ".join(f"This is sentence number {number} here." for number in range(9))
    history = [{"role": "user", "content": "hello"}, {"role": "assistant", "content": reply}]
    assert len(engine.score("and then?", history).context["recent_formulas"]) == 4
    engine.policy.configure("conversation_engine_policy.check.repeats.sentences", 1)
    assert len(engine.score("and then?", history).context["recent_formulas"]) == 2
