import re

import pytest

from demeanor import Engine, InputError
from demeanor._agents.opinions import Evidence, judged
from demeanor._engine import services_of

TOPIC = "remote work"
FACTS = ["People gain flexibility and autonomy.", "Coordination and accountability get harder."]


@pytest.fixture
def agents(sqlite_path):
    with Engine(sqlite_path) as engine:
        yield engine.agents


def view(agents, facts=FACTS, **fields):
    name = f"agent-{len(agents.list())}"
    agents.create(name, **fields)
    return agents.add_evidence(name, TOPIC, facts)


def test_traits_part_agents_on_the_same_facts_unless_bias_is_zero(agents):
    kinds = [{"openness": 0.9, "conscientiousness": 0.3}, {"openness": 0.2, "conscientiousness": 0.9}]
    curious, orderly = (view(agents, **each, bias_strength=0.8) for each in kinds)
    assert curious["stance"] > 0.15 and orderly["stance"] < -0.15 and curious["text"] != orderly["text"]
    assert view(agents, **kinds[0], bias_strength=0) == view(
        agents, **kinds[1], bias_strength=0, background="I coordinate."
    )


def test_background_weighs_and_confidence_follows_evidence_and_fit(agents):
    assert view(agents, background="You coordinate projects.")["stance"] < view(agents)["stance"]
    one = [{"text": "It gives freedom.", "stance": 0.6}]
    assert view(agents, one * 4)["confidence"] > view(agents, one)["confidence"]
    assert view(agents, one, openness=1)["confidence"] > view(agents, one, openness=0)["confidence"]


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("It reduces commuting costs and stress", 1),
        ("It cuts costs and improves morale", 1),
        ("It saves time", 1),
        ("Accidents dropped sharply", 1),
        ("Types catch bugs early", 1),
        ("No evidence of harm was found", 1),
        ("Productivity fell by 10%", -1),
        ("Teams lose focus and make errors", -1),
        ("Quality suffers", -1),
        ("It isn't safe", -1),
        ("Projects often run over budget", -1),
        ("The study ran in 2021", 0),
    ],
)
def test_words_give_evidence_its_side(default_engine, text, side):
    (piece,) = judged(TOPIC, [Evidence(text)], services_of(default_engine).revisions.policy(), None)
    assert (piece.stance > 0) - (piece.stance < 0) == side


def test_later_evidence_moves_an_opinion_and_history_is_kept(engine, cli):
    engine.agents.create("ada")
    first = cli.json("agent", "opinion", "ada", "Remote  Work", "--for", "People like it")
    up, down, turned = (
        engine.agents.add_evidence("ada", TOPIC, "Output halved", each)
        for each in ("reinforce", "weaken", "contradict")
    )
    assert up == {**first, "confidence": pytest.approx(first["confidence"] + 0.10)}
    assert down == {**first, "confidence": pytest.approx(up["confidence"] - 0.15)}
    assert turned["stance"] < 0 and turned["confidence"] == 0.4 and "Output halved" in turned["text"]
    steps = [each["relation"] for each in engine.agents.history("ada")["opinions"]]
    assert steps == ["form", "reinforce", "weaken", "contradict"]


def test_several_contradictions_turn_an_opinion_once(agents):
    agents.create("ada")
    assert agents.add_evidence("ada", TOPIC, {"text": "It saves time", "stance": 1})["stance"] > 0
    turned = agents.add_evidence("ada", TOPIC, ["Output halved", "Staff left"], "contradict")
    assert turned["stance"] < 0 and "Output halved" in turned["text"] and "Staff left" in turned["text"]


def test_an_opinion_is_removed_with_its_history(engine, cli, server):
    engine.agents.create("ada")
    for topic in ("tea", "a/b tests", "cats"):
        engine.agents.add_evidence("ada", topic, "It helps")
    assert "did you mean 'cats'" in cli("agent", "opinion", "ada", "cat", "--remove").stderr
    assert cli("agent", "opinion", "ada", "Cats", "--remove").exit_code == 0
    http = server().http
    assert [http.delete("/v1/agents/ada/opinions/a/b tests").status_code for _ in "12"] == [200, 404]
    assert [each["topic"] for each in engine.agents.show("ada")["opinions"]] == ["tea"]
    assert [each["topic"] for each in engine.agents.history("ada")["opinions"]] == ["tea"]


def test_the_model_judges_what_the_caller_leaves_open(agents):
    agents.create("ada")
    assert agents.add_evidence("ada", TOPIC, "Desks stand empty", llm=lambda *_: '{"1": -0.8}')["stance"] == -0.8
    assert agents.add_evidence("ada", TOPIC, "Desks are full", llm=lambda *_: "Contradicts.")["stance"] > 0
    agents.add_evidence("ada", TOPIC, "Quality suffers", llm=lambda *_: "Bananas.")
    assert agents.history("ada")["opinions"][-1]["relation"] == "weaken"


def test_a_models_true_is_no_stance(agents):
    agents.create("ada")
    assert agents.add_evidence("ada", TOPIC, "Quality suffers", llm=lambda *_: '{"1": true}')["stance"] < 0


def test_bad_evidence_is_refused(agents):
    agents.create("ada")
    for given, cause in [
        (([],), "at least one"),
        (([{"text": "x", "stance": 2}],), "stance"),
        (("x", "weakn"), "weaken"),
    ]:
        with pytest.raises(InputError, match=cause):
            agents.add_evidence("ada", TOPIC, *given)
    assert agents.show("ada")["opinions"] == []


def test_the_persona_has_relevant_views_in_words_and_the_last_memories(agents):
    agents.create("ada", name="Ada", preset="risk_analysis", background="You are an auditor.")
    agents.add_evidence("ada", TOPIC, [{"text": "Oversight is lost.", "stance": -1}] * 6)
    agents.add_evidence("ada", "cheese", "It is good.")
    system, user = agents.persona("ada", ["Sam is working at home."], [f"memory {each}" for each in "abcdefg"])
    text = system["content"]
    assert text.startswith("You are Ada. You are careful") and "I am an auditor." in text
    assert "strongly opposed (firmly held)" in text and "never as facts" in text
    assert not re.search(r"\d|cheese|memory [ab]", text) and "memory g" in text
    assert user == {"role": "user", "content": "Sam is working at home."}
