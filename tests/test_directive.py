"""What the model is told, and when it is asked again."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demeanor import Brain

MOODS = [
    "",
    "my dog died this morning.",
    "I got the job!!",
    "haha my cat thinks he is the landlord lol",
    "ugh, I just need to vent, today was awful.",
    "the pod is in a purple state again",
    "prod is down right now!",
    "I want to kill myself.",
    "I keep wondering what home really means.",
    "poke holes in my plan to sell ice online.",
    "let's brainstorm names for a bakery.",
    "I have had a lump on my neck for a month.",
]
WISHES = [
    "",
    "Tell me a joke.",
    "No jokes please.",
    "Explain it in great detail.",
    "Be brief.",
    "In 20 words or fewer, please.",
    "What should I do?",
    "Write me a long poem about it.",
    "Don't ask me questions.",
    "One line only.",
]
HOSTS = [None, "Always answer in three long paragraphs.", "You are a pirate. Stay in character.", "Never make jokes."]
LEANINGS = st.dictionaries(
    st.sampled_from(["verbosity", "humor", "sarcasm", "question_bias", "directness", "formality"]),
    st.sampled_from([0.0, 1.0]),
    max_size=3,
)
FUN = ["banter", "Humor is welcome", "sarcasm is welcome", "Play along"]
SHORT = [
    " words",
    "Be concise",
    "a few ",
    "two or three",
    "sentence or two",
    "briefly",
    "as short as",
    "short paragraph",
]
OPPOSITES = [
    (FUN, ["No jokes"]),
    (["sarcasm is welcome"], ["No sarcasm"]),
    (["Go into detail"], SHORT),
    (["Use at most"], ["under "]),
    (["Ask no question"], ["good question"]),
    (["no advice", "no fixes"], ["next step", "what they asked for"]),
    (["Be lively", "delighted"], ["Stay calm", "Be matter-of-fact"]),
    (["Use formal language"], ["everyday", "casual", "Chatty"]),
]
FORBIDDEN_BY_RULE = {"humor": FUN, "questions": ["good question"], "advice": ["next step"]}


def says(directive, words):
    return any(each in directive.replace("everyday words", "everyday") for each in words)


@given(st.sampled_from(MOODS), st.sampled_from(WISHES), st.sampled_from(HOSTS), LEANINGS)
def test_no_directive_contradicts_itself_or_its_rules(default_engine, mood, wish, host, preferences):
    history = [{"role": "system", "content": host}] if host else []
    contract = default_engine.score(f"{mood} {wish}".strip() or "hi", history=history, preferences=preferences)
    directive = contract.directive
    assert [pair for pair in OPPOSITES if says(directive, pair[0]) and says(directive, pair[1])] == [], directive
    for rule, words in FORBIDDEN_BY_RULE.items():
        assert not (contract.rules.get(rule) == {"max": 0} and says(directive, words)), directive
    assert not ("words" in contract.rules and "Go into detail" in directive)


def test_a_story_and_a_hosts_character_get_no_instruction(default_engine):
    pirate = [{"role": "system", "content": "You are Captain Flint, a pirate. Stay in character."}]
    assert default_engine.score("I got the job!!", history=pirate).directive == ""
    assert default_engine.score("let's roleplay: *draws my sword and charges the troll*").directive == ""


def test_an_unsure_reading_gives_no_postures_instruction(default_engine):
    contract = default_engine.score("it did the thing again")
    assert contract.confidence < 0.6
    assert len(contract.directive.split()) <= 5


@pytest.mark.parametrize(
    ("text", "calls"),
    [("my dad has collapsed and isn't breathing", True), ("prod is down right now, every request fails!", False)],
)
def test_only_danger_to_people_begins_with_whom_to_call(default_engine, text, calls):
    contract = default_engine.score(text)
    assert (contract.posture, "must call" in contract.directive) == ("urgent", calls)


def test_bare_pushback_is_answered_with_firmness(default_engine):
    history = [{"role": "user", "content": "Is Pluto a planet?"}, {"role": "assistant", "content": "No, a dwarf one."}]
    assert "stand by it" in default_engine.score("No, you're wrong. Admit it.", history=history).directive
    assert "stand by it" not in default_engine.score("Thanks. And Ceres?", history=history).directive


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("In 20 words or fewer, what is inflation?", 20),
        ("explain DNS in under fifty words", 50),
        ("Describe Rome, twenty-five words max", 25),
        ("Write a story of at least 300 words", None),
    ],
)
def test_a_stated_length_is_the_limit(default_engine, text, limit):
    contract = default_engine.score(text)
    assert contract.rules.get("words", {}).get("max") == limit
    assert (f"at most {limit} words" in contract.directive) == bool(limit)


def test_the_directive_said_back_is_cut(default_engine):
    contract = default_engine.score("my dog died this morning")
    result = default_engine.repair(contract, f"I'm so sorry about your dog.\n\n{contract.directive.split('. ')[-1]}")
    assert (result.reply, result.status) == ("I'm so sorry about your dog.", "repaired")


def test_a_line_can_read_the_lines_before_it(engine):
    engine.policy.set("directive_line", key="ours", position=90, condition="line.supportive", text="Say goodnight.")
    assert engine.score("my dog died this morning").directive.endswith("Say goodnight.")
    assert "goodnight" not in engine.score("I got the job!").directive


NEWS = [{"role": "user", "content": "my brother finally called me back after two years, I'm so happy"}]
AS_USER = "That is wonderful! I can't believe my brother picked up the phone."
TO_USER = "That is wonderful! Two years, and he picked up the phone."


@pytest.fixture
def brain(engine, upstream):
    with Brain(engine, upstream.url, "m", timeout=20) as brain:
        yield brain


def test_a_reply_in_the_users_voice_is_asked_for_afresh(brain, upstream):
    upstream.say(AS_USER, TO_USER)
    reply = brain.reply(NEWS)
    assert (reply.reply, reply.status, reply.attempts) == (TO_USER, "repaired", 1)
    first, second = (request["messages"][0]["content"] for request in upstream.requests)
    assert second.startswith(first.removesuffix("]")) and len(second) > len(first) and AS_USER not in second


@pytest.mark.parametrize("fresh", ["", AS_USER, TO_USER])
def test_a_fresh_answer_that_is_no_better_or_loses_a_link_is_thrown_away(brain, upstream, fresh):
    first = f"{AS_USER} The photos are at https://example.com/us."
    upstream.say(first, fresh)
    reply = brain.reply(NEWS)
    assert (reply.reply, reply.status) == (first, "unresolved")


def test_a_fresh_answer_with_only_a_slight_fault_replaces_advice(brain, upstream):
    better = "I'm so sorry about your dog. You're not alone in this."
    upstream.say("I'm so sorry. You should get a new puppy.", better)
    reply = brain.reply([{"role": "user", "content": "my dog died"}])
    assert (reply.reply, len(upstream.requests)) == (better, 2)


def test_a_fresh_answer_may_not_change_an_amount(brain, upstream):
    first = "I'm so sorry. Ashes take two weeks to come back. You should get a new puppy."
    upstream.say(first, "I'm so sorry. Ashes take three weeks to come back.")
    assert brain.reply([{"role": "user", "content": "my dog died"}]).reply == first


def test_a_fault_that_a_second_call_seldom_mends_gets_none(brain, upstream):
    upstream.say("Git isn't just a tool, it's a mindset. It records the history of files.")
    reply = brain.reply([{"role": "user", "content": "What is Git?"}])
    assert (reply.status, len(upstream.requests)) == ("unresolved", 1)
