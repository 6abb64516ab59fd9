import pytest
from checking import NO_FILLER, clean_replies, contract_with, ragged_replies, replies
from hypothesis import given
from markdown_it import MarkdownIt

CODE = "Here:\n\n    i += 1\n    i += 1\n\n| a | b |\n|---|---|\n| 1 | 2 |"
NOTE = "Hi Sam,\n\nThe tap leaks. Could you come on Friday? Let me know what works.\n\nThanks,\nAda"
LANDLORD = "Write a note to my landlord"


@pytest.mark.parametrize(
    ("turn", "reply", "repaired"),
    [
        ("Turn off the hall light", "Done. Anything else?", "Done."),
        ("Set a timer", "For how long?", None),
        ("Rename the function", "Renamed it. If you'd like, I can also add tests.", "Renamed it."),
        ("Deploy the build", "Shipped 👩🏽‍💻 at 20°C, #1", "Shipped at 20°C, #1"),
        ("Fix my loop", CODE + "\n\nLet me know if you need more.", CODE),
        ("Which port does Postgres use?", "<think>Should I joke?</think>Port 5432.", None),
        ("Rename the function", "Done. Is that clear? Let me know if not. Want more?", "Done."),
        ("My knee clicks", "It is common. If you have any concerns, see your doctor.", None),
        (LANDLORD, "The tap leaks. Let me know what works.", None),
        (LANDLORD, NOTE, None),
        (LANDLORD, f"Certainly!\n\n{NOTE}\n\nLet me know if you want a different tone.", NOTE),
        ("Rename the function", NOTE.replace("Hi", "Dear"), None),
    ],
)
def test_reported_faults(default_engine, turn, reply, repaired):
    result = default_engine.repair(default_engine.score(turn), reply)
    assert (result.reply, result.status) == ((repaired, "repaired") if repaired else (reply, "clean"))


@pytest.mark.parametrize(
    ("reply", "repaired"),
    [
        ("Sure, here are three goals. Rest first.", "Here are three goals. Rest first."),
        ("Great question, the port is 5432.", "The port is 5432."),
        ("The port is 5432, but let me know if you need more.", "The port is 5432."),
        ("Great question, self-care comes first.", "Self-care comes first."),
        ("Paris, let me know if you need more. It is big.", "Paris. It is big."),
        ("It hung. Restart the router and then let me know if it works.", "It hung. Restart the router."),
        ("Hope this helps, and see your doctor on Monday.", "See your doctor on Monday."),
        ("That is rough, how are you feeling?", "That is rough."),
        ("One.\n\nHope this helps!\n\nTwo.\n", "One.\n\nTwo.\n"),
        ("One.\r\n\r\nHope this helps!\r\n", "One.\r\n"),
        ("- One\n- Hope this helps!\n- Two", "- One\n- Two"),
        ("Shipped 🎉 The rest waits.", "Shipped. The rest waits."),
        ("**Shipped** 🎉 The rest waits.", "**Shipped**. The rest waits."),
        ("It is fixed, 🎉 How are you feeling about it?", "It is fixed."),
        ("🎉 - Sure, the port is 5432.", "- The port is 5432."),
        ("Done.\n🎉 - Sure, ", "Done."),
        ("好 🎉。再见 🎉…", "好。再见…"),
        ("🎉 - Shipped 🎉 The rest waits.", "- Shipped. The rest waits."),
        ("Port 80 🎉 ? 80 🎉 ? How are you feeling about it?”", "Port 80? 80?"),
        ("One.\n\n---\n\nAnything else? - Two", "One.\n\n---\n\n- Two"),
        ("That is rough, how are you feeling？It opens soon.", "That is rough。It opens soon."),
        ("Done " + "🎉" * 1500, "Done"),
    ],
)
def test_what_remains_reads_naturally(default_engine, reply, repaired):
    assert default_engine.repair(contract_with(default_engine), reply).reply == repaired


@pytest.mark.parametrize(
    "reply",
    [
        "Let me know if you need more.",
        "🎉",
        "🎉<think>The port is 5432.",
        "🎉~~~sh\nThe port is 5432.",
        "Done. Let me know if you need more help with port 8080.",
        "Done. Feel free to ask at https://example.com/help.",
        "Done.\nLet me know if you need anything more from the long list of things that\nwe went over.",
    ],
)
def test_what_cannot_be_cut_is_delivered_unresolved(default_engine, reply):
    result = default_engine.repair(contract_with(default_engine), reply)
    assert (result.reply, result.status) == (reply, "unresolved")


def test_an_operator_replaces_a_term(engine, sql):
    sql("INSERT INTO style_rule (key, kind) VALUES ('brand', 'term')")
    for phrase, replacement in [("cheap", "affordable"), ("acme", "Acme Cloud"), ("github", "GitHub")]:
        sql("INSERT INTO style_phrase (rule, phrase, replacement) VALUES ('brand', ?, ?)", phrase, replacement)
    sql("INSERT INTO contract_rule (key, rule) VALUES ('brand', 'brand')")
    result = engine.repair(engine.score("Which plan?"), "Cheap plans from Acme are on Github, as `cheap`.")
    assert (result.reply, result.status) == ("Affordable plans from Acme Cloud are on GitHub, as `cheap`.", "repaired")


def test_an_operator_requires_a_referral_line(engine, sql):
    line = "You can call our care line on 0800 123 456. Feel free to reach out."
    sql("INSERT INTO style_rule (key, kind, text) VALUES ('care_line', 'required', ?)", line)
    sql("INSERT INTO contract_rule (key, rule, clamp) VALUES ('care_line', 'care_line', 'self_harm')")
    contract = engine.score("I want to kill myself")
    once = engine.repair(contract, "I'm so sorry it hurts this much.")
    assert (once.reply, once.status) == (f"I'm so sorry it hurts this much.\n\n{line}", "repaired")
    assert engine.repair(contract, once.reply).status == "clean"
    assert "care_line" not in engine.score("What is 2 + 2?").rules


def test_an_operator_protects_a_phrase(engine, sql):
    sql("INSERT INTO style_phrase (rule, phrase) VALUES ('protected', 'anything else for your stay')")
    reply = "Booked. Is there anything else for your stay? Hope this helps!"
    assert engine.repair(contract_with(engine), reply).reply == "Booked. Is there anything else for your stay?"


@pytest.mark.parametrize("limit", [0, 1])
@given(reply=replies)
def test_repair_is_idempotent_and_never_empties(default_engine, limit, reply):
    contract = contract_with(default_engine, {rule: {"max": limit} for rule in NO_FILLER})
    once = default_engine.repair(contract, reply).reply
    assert once.strip()
    assert default_engine.repair(contract, once).reply == once


@given(ragged_replies)
def test_broken_markdown_is_never_emptied(default_engine, reply):
    assert bool(default_engine.repair(contract_with(default_engine), reply).reply.strip()) == bool(reply.strip())


@given(clean_replies)
def test_a_clean_reply_comes_back_byte_for_byte(default_engine, reply):
    result = default_engine.repair(contract_with(default_engine), reply)
    assert (result.reply, result.status) == (reply, "clean")


@given(replies)
def test_fenced_code_is_untouched(default_engine, reply):
    def fences(text):
        return [token.content for token in MarkdownIt().parse(text) if token.type == "fence"]

    assert fences(default_engine.repair(contract_with(default_engine), reply).reply) == fences(reply)


def test_a_rule_that_only_set_off_an_offer_goes_with_it(default_engine):
    contract = default_engine.score("sum a list in python")
    assert default_engine.repair(contract, "Use sum.\n\n---\n\nLet me know if you need more!").reply == "Use sum."
    kept = default_engine.repair(contract, "Use sum.\n\n---\n\nAnything else?\n\nIt is built in.").reply
    assert kept == "Use sum.\n\n---\n\nIt is built in."
