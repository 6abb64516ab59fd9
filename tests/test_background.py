import pytest

from demeanor import InputError, UpstreamError
from demeanor._agents.background import merged
from demeanor._engine import services_of


@pytest.fixture
def merge(default_engine):
    return lambda old, new, llm=None: merged(old, new, services_of(default_engine).revisions.policy(), llm)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("You are a nurse and you love jazz", "I am a nurse. I love jazz."),
        ("People trust you and often ask you for advice.", "People trust me and often ask me for advice."),
        ("Your boss told you that you were right.", "My boss told me that I was right."),
        ("You really are kind. You, as ever, are calm.", "I really am kind. I, as ever, am calm."),
        ("What drives you is truth, so you check.", "What drives me is truth, so I check."),
        ("You’ve taught yourself Greek. You'd never lie.", "I've taught myself Greek. I'd never lie."),
        ("At work you lead a team that relies on you", "At work I lead a team that relies on me."),
        ("Nothing tires you more than noise.", "Nothing tires me more than noise."),
        ("Rain makes you work faster.", "Rain makes me work faster."),
        ("My wife and I run a bakery.", "My wife and I run a bakery."),
        ("You live in Oslo and are a pilot and have a cat.", "I live in Oslo. I am a pilot. I have a cat."),
        ('Your motto is "you only live once".', 'My motto is "you only live once".'),
        ("- you write thank you notes\n- you're 40", "I write thank you notes. I'm 40."),
        ("Your sister is a vet. She lives in Bern.", "My sister is a vet. She lives in Bern."),
    ],
)
def test_statements_are_put_in_the_first_person(merge, given, expected):
    assert merge("", given) == merge("", expected) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("I was born in Ohio. I love jazz.", "You were born in Texas", "I love jazz. I was born in Texas."),
        ("I live in Paris and love jazz.", "You live in Rome.", "I love jazz. I live in Rome."),
        ("I am an engineer who loves hiking.", "You work as a chef.", "I love hiking. I work as a chef."),
        ("My favourite colour is red.", "Your favourite colour is blue", "My favourite colour is blue."),
        ("I am a nurse.", "You are a bus driver.", "I am a bus driver."),
        ("I am a senior software engineer at a bank.", "You are a chef", "I am a chef."),
        ("I am shy.", "You are outgoing.", "I am outgoing."),
        ("I eat meat.", "You don't eat meat.", "I don't eat meat."),
        ("I have two kids.", "You have three kids.", "I have three kids."),
        ("I like tea.", "You like tea.", "I like tea."),
    ],
)
def test_a_contradicted_statement_is_replaced(merge, old, new, expected):
    assert merge(old, new) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I speak French.", "I speak German."),
        ("I am a nurse.", "I am a careful driver."),
        ("I am a nurse.", "I am a keen baker."),
        ("I am a nurse.", "I am a farmer's daughter."),
        ("I am a nurse.", "I am an artist at heart."),
        ("My name is Ada.", "Call me when it breaks."),
        ("I live in Oslo.", "I live on coffee."),
        ("I am 6 feet tall.", "I am 40 years old."),
        ("My favourite food is rice.", "My favourite colour is blue."),
        ("I have 10 years of Python experience.", "I have 3 years of Rust experience."),
        ("I was born in Ohio.", "My son was born in Texas."),
    ],
)
def test_other_statements_stay(merge, old, new):
    assert merge(old, new) == f"{old} {new}"


def test_a_model_does_what_rules_cannot(merge):
    answer = "I love jazz. I sleep until noon."
    assert merge("I rise at dawn. I love jazz.", "You sleep until noon.", lambda *_: answer) == answer
    assert merge("", "She flies planes.", lambda *_: "I fly planes.") == "I fly planes."


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "I live in Rome. I am not rich.",
        "I love jazz. I play chess. I live in Rome. I am rich.",
        "I live in Oslo. I love jazz. I play chess. I live in Rome. I am not rich.",
        "I love jazz. I play chess. I live in Rome. I am not rich. I won seven Olympic medals for fencing.",
    ],
    ids=["empty", "loses", "negates", "keeps-both", "invents"],
)
def test_an_unsound_answer_gives_way_to_the_rules(merge, answer):
    result = merge(
        "I live in Oslo. I love jazz. I play chess.", "You live in Rome. You are not rich.", lambda *_: answer
    )
    assert result == "I love jazz. I play chess. I live in Rome. I am not rich."


def test_a_model_that_fails_gives_way_to_the_rules(merge):
    def failing(prompt, temperature):
        raise UpstreamError("down")

    assert merge("I love jazz.", "You ski.", failing) == "I love jazz. I ski."


def test_versions_are_kept(engine, cli, upstream):
    engine.agents.create("ada", background="You live in Oslo.")
    assert cli("agent", "background", "ada", "You live in Rome.").stdout == "I live in Rome.\n"
    upstream.say("I ski. I live in Rome.")
    cli("agent", "background", "ada", "You ski.", "--upstream", upstream.url, "--model", "m")
    with pytest.raises(InputError, match="empty"):
        engine.agents.add_background("ada", " ")
    versions = [each["text"] for each in cli.json("agent", "show", "ada", "--history")["background"]]
    assert versions == ["I live in Oslo.", "I live in Rome.", "I ski. I live in Rome."]
