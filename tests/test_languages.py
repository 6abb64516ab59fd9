"""Languages that the policy does not cover."""

import pytest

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
