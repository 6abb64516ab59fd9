"""Policy and regression cases as people save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demeanor import InputError
from demeanor._files.policy import read_rows, rows_from, to_yaml
from demeanor._files.yaml_ import parse_yaml
from demeanor._suite.cases import read_cases

POLICY = """
posture_target:
  supportive:
    warmth: 0.95
signal_phrase:
  grief:
    - phrase: my fiancée
      weight: 0.5
style_rule:
  Brand: {kind: term, in_lists: 0}
brain_config:
  conversation_engine_enabled: false
  conversation_engine_policy:
    history:
      fade: 0.8
"""
TYPED = """
Posture_Target :
  " Supportive ":
    WARMTH: 0,95

\ufeffSIGNAL_PHRASE:
  grief:
    - Phrase: my fiance\u0301e
      " weight ": "0.5"
style_rule:
  Brand: {Kind: Term, In_Lists: No}
brain_config:
  Conversation_Engine_Enabled: Off
  conversation_engine_policy:
    History:
      Fade: 0,8
"""


def rows(text):
    return rows_from([("policy.yaml", text)])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_policy_typed_by_hand_gives_the_clean_rows(tmp_path, encoding, end):
    (tmp_path / "policy.yaml").write_text(TYPED, encoding, newline=end)
    assert read_rows(tmp_path / "policy.yaml") == rows(POLICY)


def test_a_case_typed_by_hand_gives_the_clean_case(tmp_path):
    (tmp_path / "cases.yaml").write_text("""
Cases:
  - TEXT: 42
    History: [{Role: user, Content: 1.10}]
    Preferences:
      humor: 0,5
    Expect:
      Posture: [" Neutral ", FOCUSED]
      High_Stakes: NULL
      Dimensions:
        Humor:
          Max: 0,25
""")
    [case] = read_cases([str(tmp_path)])
    assert case.body == {
        "text": "42",
        "history": [{"role": "user", "content": "1.10"}],
        "preferences": {"humor": 0.5},
        "expect": {"posture": ["neutral", "focused"], "high_stakes": None, "dimensions": {"humor": {"max": 0.25}}},
    }


def test_yaml_keeps_words_as_words():
    assert parse_yaml("[no, on, 007, 1:30, 2024-01-02, !!str 1, 0.5, true]", "f") == [
        *("no", "on", "007", "1:30", "2024-01-02", "1"),
        *(0.5, True),
    ]


def test_a_comma_that_may_mark_thousands_is_not_guessed():
    [row] = rows("brain_config:\n  conversation_engine_policy:\n    history:\n      cache_size: 4,096")["brain_config"]
    assert row["value"] == {"history": {"cache_size": "4,096"}}


def test_own_keys_outrank_merged_ones_and_earlier_merges_outrank_later():
    merged = parse_yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}", "f")["c"]
    assert merged == {"x": 3, "y": 1, "z": 2}


def doubling(step):
    return "a0: &a0 {x: y}\n" + "".join(f"a{n + 1}: &a{n + 1} {step.replace('@', f'*a{n}')}\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("signal:\n  a: {}\n  a: {}", "line 3: the key 'a' appears twice"),
        ("signal:\n  a: {heavy: 1, Heavy: 0}", "line 2: the key 'heavy' appears twice"),
        ("signal: [a", "not valid YAML"),
        ("signal:\n\ta: {}", "line 2: .* not tabs"),
        ("signal:\n\xa0\xa0clamp: {}", "line 2: .* no-break space"),
        ("signal:\r  a: \x1b", "line 2: remove the character"),
        ("\nsignl: {}", "line 2: .* did you mean 'signal'"),
        ("signal:\n  a: {treshold: 1}", "line 2: .* did you mean 'threshold'"),
        ("signal_example:\n  task:\n    - fix this: now", "line 3: .* needs quotes"),
        ("signal_example:\n  task:\n    - é😀é😀é😀\n    - one\n     - two", "line 4: the item below is indented"),
        ("signal_example:\n  task:\n    - !important fix this", "line 3: .* quote text"),
        ("signal_example:\n  task: one", "line 2: signal_example needs a list"),
        ("posture_target:\n  neutral: {warmth: 0,9}", "line 2: '9' has no value; .* decimal point"),
        ("clamp_bound:\n  grief: {humor: 0.2}", "line 2: .* name one of floor, ceiling"),
        ("signal: {}\n---\nclamp: {}", "line 2: a second YAML document"),
        ("signal: &a [*a]", "inside its own"),
        ("clamp: &a {}\nsignal: &a {<<: *a}", "line 2: .* inside its own"),
        ("signal: {<<: [a]}", "merges only mappings"),
        ("signal: " + "[" * 64 + "]" * 64, "nested deeper"),
        (f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}", "line 2: nested deeper"),
        (doubling("[@, @]"), "aliases expand"),
        (doubling("{<<: [@, @]}"), "aliases expand"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 11}]", "line 2: aliases expand"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_faulty_policy_file_names_the_cause_and_the_line(text, message):
    with pytest.raises(InputError, match=message):
        rows(text)


def test_a_policy_folder_joins_its_files_and_skips_hidden_ones(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.yaml").write_text("signal_example: {task: [one]}")
    (tmp_path / "more/b.YML").write_text("signal_example: {task: [two]}")
    (tmp_path / "._a.yaml").write_bytes(b"\0\5\x16\7\xff")
    assert [row["text"] for row in read_rows(tmp_path)["signal_example"]] == ["one", "two"]
    (tmp_path / "more/loop").symlink_to(tmp_path)
    with pytest.raises(InputError, match="is a link a loop"):
        read_rows(tmp_path)


AWKWARD = st.sampled_from("no1.0e:-#!'\"\\ \t\r\n\x1a\x85\xa0\u0301\u2028\ufeff~<{é😀")


@given(st.text(AWKWARD | st.characters(codec="utf-8"), min_size=1))
def test_any_text_survives_export_and_import(text):
    exported = {
        "signal_example": [{"signal": text, "text": text}],
        "prompt_template": [{"key": text, "body": text}],
        "regression_case": [{"key": text, "body": {"text": text, "preferences": {"humor": 1e-7}}}],
    }
    assert rows(to_yaml(exported)) == exported


def test_a_reference_finds_its_row_in_any_case(cli, engine):
    assert cli("policy", "import", "-", "--merge", input='signal_phrase: {" Grief ": [lost my nan]}').exit_code == 0
    assert {"signal": "grief", "phrase": "lost my nan", "weight": 0.9} in engine.policy.rows("signal_phrase")
