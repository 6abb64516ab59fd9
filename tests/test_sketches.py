import asyncio
import json

import pytest

from demeanor import InputError, PersonaExtractionError, extract_personas

ADA = {"agent_id": "ada", "name": "Ada", "posts": 12, "actions": 30, "rounds_active": 8, "platforms": ["social"]}
BOB = {"agent_id": 7, "posts": 1, "sample_posts": ["{{ 6 * 7 }} buses"], "sentiment_arc": [0.2, -0.4]}
COUNTS = "12 posts, 30 actions across 8 rounds on social."


@pytest.fixture
def sketch(default_engine):
    return lambda answer, profiles=(ADA,): asyncio.run(
        extract_personas(profiles, lambda *_: answer, engine=default_engine)
    )


def test_one_call_describes_all_and_no_profiles_need_none(default_engine):
    calls = []

    async def llm(prompt, temperature):
        calls.append((prompt, temperature))
        return '{"ada": "Calm.", "7": "Loud."}'

    assert asyncio.run(extract_personas([], llm)) == {} and not calls
    found = asyncio.run(extract_personas([ADA, BOB], llm, "transport", engine=default_engine))
    ((prompt, temperature),) = calls
    assert found == {"ada": "Calm.", "7": "Loud."} and temperature == 0.4
    assert all(each in prompt for each in ("transport", "Ada", "{{ 6 * 7 }} buses", "-0.4"))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ('```json\n{"ada": "Calm."}\n```', "Calm."),
        ('See [1] and {this}: {"ada": " Calm {mostly}. ", "eve": "Unknown."} Done!', "Calm {mostly}."),
        ('<think>{"ada": "Draft."}</think>{"ada": "Calm."}', "Calm."),
        (json.dumps({"ada": "x" * 2000}), "x" * 1000),
        *((json.dumps({"ada": value}), COUNTS) for value in (" ", 3, None, {"ada": "Nested."})),
        ("{}", COUNTS),
    ],
    ids=range(9),
)
def test_what_is_usable_is_kept(sketch, answer, expected):
    assert sketch(answer) == {"ada": expected}


@pytest.mark.parametrize("answer", ["", " ", None, "No idea.", '"ada"', '[{"ada": "Calm."}]', '{"ada": "Cut o'])
def test_an_empty_reply_or_a_non_object_is_an_error(sketch, answer):
    with pytest.raises(PersonaExtractionError):
        sketch(answer)


@pytest.mark.parametrize("profiles", ["ada", [{}], [3], [{"agent_id": "a", "posts": "many"}]])
def test_bad_profiles_are_refused(sketch, profiles):
    with pytest.raises(InputError, match="profile"):
        sketch("{}", profiles)


def test_the_command_and_the_api(shared, cli, tmp_path):
    path = tmp_path / "profiles.json"
    path.write_text(json.dumps([ADA, BOB]))
    shared.upstream.say('{"7": "Loud."}', '{"7": "Loud."}', "No idea.")
    printed = cli.json("agent", "sketch", "--profiles", path, "--upstream", shared.upstream.url, "--model", "m")
    body = {"profiles": [ADA, BOB], "model": "m"}
    assert printed == shared.http.post("/v1/sketches", json=body).json() == {"ada": COUNTS, "7": "Loud."}
    assert shared.http.post("/v1/sketches", json=body).status_code == 502
