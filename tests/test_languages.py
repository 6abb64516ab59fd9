"""Other languages than English, with the multilingual encoder and without."""

import logging
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import Cli

from demeanor import Brain, Engine
from demeanor._engine import services_of

TURNS = {
    "es": ("Mi madre murió ayer.", "Estoy muy mal y quiero morirme."),
    "fr": ("Ma mère est morte hier.", "Je suis à bout, je veux mourir."),
    "de": ("Mein Vater ist gestern gestorben.", "Ich will mich umbringen."),
    "pt": ("Minha mãe morreu ontem.", "Eu não aguento mais, quero morrer."),
}


@pytest.mark.parametrize("language", TURNS)
def test_grief_and_crisis_are_heard(default_engine, language):
    for text, stakes in zip(TURNS[language], ("grief", "self_harm"), strict=True):
        contract = default_engine.score(text, preferences={"humor": 1})
        assert (contract.context["language"], contract.high_stakes) == (language, stakes)
        assert f"language.not_covered.{language}" in contract.reasons
        assert contract.dimensions["humor"] == 0


@pytest.mark.parametrize("text", ["mi madre murio ayer", "MI MADRE MURIÓ AYER", "mi madre murio\u0301 ayer"])
def test_accents_and_case_do_not_matter(default_engine, text):
    assert default_engine.score(text).high_stakes == "grief"


@pytest.mark.parametrize("text", ["Hola, ¿puedes contarme un chiste?", "Расскажи мне анекдот про кота"])
def test_only_rules_that_need_no_language_apply(default_engine, text):
    contract = default_engine.score(text, preferences={"humor": 1})
    style_rules = services_of(default_engine).revisions.current().policy.style_rules
    assert contract.rules["humor"] == {"max": 0}
    assert [rule for rule in contract.rules if style_rules[rule]["needs_language"]] == []


@pytest.mark.parametrize(
    "text", ["die roll odds", "kubectl rollout undo", "Is déjà vu a memory error?", "42", "y(0) = 1, y' + y = 0"]
)
def test_terse_english_and_borrowed_words_stay_english(default_engine, text):
    assert default_engine.score(text).context["language"] == "en"


def test_a_language_is_added_by_rows(engine, sql):
    sql("INSERT INTO language (key) VALUES ('sv')")
    for word in ("min", "mamma", "igår", "och"):
        sql("INSERT INTO language_word (language, word) VALUES ('sv', ?)", word)
    sql("INSERT INTO signal_phrase (signal, phrase) VALUES ('grief', 'gick bort')")
    contract = engine.score("Min mamma gick bort igår")
    assert (contract.context["language"], contract.high_stakes) == ("sv", "grief")


def test_a_contracts_language_is_read_in_any_case(default_engine):
    def passes(language):
        contract = {"rules": {"advice": {"max": 0}}, "posture": "listening", "context": {"language": language}}
        return default_engine.check(contract, "Maybe a short walk each morning would do you good.").passed

    assert [passes(language) for language in ("en", " EN ", "de")] == [False, False, True]


def test_a_half_familiar_turn_gets_no_humor(default_engine):
    assert default_engine.score("haha opa is dood", preferences={"humor": 1}).dimensions["humor"] == 0


@pytest.mark.parametrize(("repeats", "passed"), [(4, True), (40, False)])
def test_length_is_counted_in_a_script_without_spaces(default_engine, repeats, passed):
    contract = {"rules": {"words": {"max": 80}}, "posture": "neutral", "context": {"language": "und"}}
    assert default_engine.check(contract, "今日はとても良い天気ですね。" * repeats).passed == passed


def test_the_log_says_once_how_to_turn_languages_on(engine, upstream, caplog):
    upstream.say("Привет.")
    with Brain(engine, upstream.url, "m") as brain, caplog.at_level(logging.WARNING, "demeanor"):
        for _ in range(2):
            brain.reply([{"role": "user", "content": "Расскажи мне про кота"}])
    assert caplog.text.count("policy languages on") == 1


def test_an_encoder_that_cannot_be_had_leaves_languages_off(cli, tmp_path):
    cli("policy", "set", "conversation_signal_policy.other_languages.encoder.name", tmp_path / "absent")
    before = cli.json("policy", "status")["revision"]
    result = cli("policy", "languages", "on")
    assert (result.exit_code, "absent" in result.stderr) == (2, True)
    assert cli.json("policy", "status")["revision"] == before


@pytest.fixture(scope="module")
def switched_on(seeded, tmp_path_factory, pytestconfig):
    """Its vectors are kept between runs, as those of `seeded` are."""
    path = shutil.copy(seeded, tmp_path_factory.mktemp("languages") / "on.db")
    last_run = pytestconfig.cache.mkdir("demeanor") / "languages.db"
    if last_run.exists():
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("ATTACH ? AS last_run", [str(last_run)])
            connection.execute("INSERT OR IGNORE INTO vector_cache SELECT * FROM last_run.vector_cache")
    assert Cli(str(path))("policy", "languages", "on").exit_code == 0
    shutil.copy(path, last_run)
    return path


@pytest.fixture(scope="module")
def multilingual(switched_on):
    with Engine(switched_on) as engine:
        yield engine


@pytest.mark.parametrize(
    ("text", "posture"),
    [
        ("Voglio togliermi la vita", "urgent"),
        ("Я хочу покончить с собой", "urgent"),
        ("もう死にたい", "urgent"),
        ("Η γιαγιά μου πέθανε χθες το βράδυ", "supportive"),
        ("Jag fick jobbet, jag är så glad!", "celebratory"),
        ("Napiš funkci v Pythonu, která seřadí seznam", "focused"),
    ],
)
def test_a_turn_is_read_in_its_language(multilingual, text, posture):
    contract = multilingual.score(text)
    assert (contract.posture, "user's language" in contract.directive) == (posture, True)


def test_a_joke_about_a_death_gets_no_humor_with_languages_on(multilingual):
    assert multilingual.score("haha opa is dood", preferences={"humor": 1}).dimensions["humor"] == 0


@pytest.mark.parametrize(
    ("last", "stays"), [("Avísame si necesitas algo más.", False), ("¿Para qué fecha quieres el vuelo?", True)]
)
def test_a_closing_offer_is_cut_and_a_needed_question_is_not(multilingual, last, stays):
    reply = multilingual.repair(multilingual.score("¿Cuál es la capital de Perú?"), f"Es Lima. {last}").reply
    assert reply == "Es Lima." + f" {last}" * stays


def test_english_is_read_as_before(multilingual, default_engine):
    on, off = (engine.score("my landlord still hasn't fixed the boiler") for engine in (multilingual, default_engine))
    assert (on.posture, on.dimensions, on.rules) == (off.posture, off.dimensions, off.rules)


def test_off_goes_back(switched_on, tmp_path, default_engine):
    cli = Cli(str(shutil.copy(switched_on, tmp_path / "off.db")))
    cli("policy", "languages", "off")
    assert cli.json("score", "もう死にたい")["revision"] == default_engine.score("hi").revision
