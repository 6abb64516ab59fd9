"""Files as people save them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demeanor import InputError
from demeanor._files.policy import read_rows, rows_from, to_yaml
from demeanor._files.records import read_history, read_turns
from demeanor._files.yaml_ import parse_yaml

TURNS = [{"text": "café, s'il vous plaît", "posture": "neutral"}, {"text": "no", "posture": "focused"}]
CSV = 'text,posture\n"café, s\'il vous plaît",neutral\nno,focused\n'
LINES = "\n".join(json.dumps(turn, ensure_ascii=False) for turn in TURNS)
MESSAGES = [{"role": "user", "content": "hi"}, {"role": "assistant", "content": "hello"}]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r"),
        "Our turns\r\n\r\n Text ;POSTURE;\r\ncafé, s'il vous plaît;neutral;\r\n;;\r\nno;focused;\r\n",
        "text\tposture\tuser\thistory\ncafé, s'il vous plaît\tneutral\t\t\nno\tfocused\t\t\n",
        LINES,
        LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
        json.dumps(TURNS, indent=2),
    ],
)
def test_turns_in_any_usual_form(saved, content):
    assert [record for _, record in read_turns(saved(content))] == TURNS


def test_a_csv_cell_can_hold_a_history(saved):
    cell = json.dumps(MESSAGES).replace('"', '""')
    assert read_turns(saved(f'text,history\nyeah,"{cell}"'))[0][1]["history"] == MESSAGES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,posture\n", "has no turns"),
        ("", "has no turns"),
        ("text,posture\n,neutral", "has no turns"),
        (f"```csv\n{CSV}```", "Markdown fence"),
        (f"// ours\n{LINES}", "line 1 .* remove the comment"),
        ('{"text": "hi",}', "comma"),
        ("a,b\n1,2", "`text` column"),
        ("text,text\n1,2", "appears twice"),
        ("text,posture\nok,neutral\nwell, no,neutral", "line 3 has more cells"),
        ('text,posture\n"open,neutral\nno,focused', "line 2 is not valid CSV"),
        (CSV.encode("cp1252"), "line 2: not valid UTF-8"),
        (LINES + "\n{oops", "line 3 is not valid JSON"),
        ("[" * 100_000, "nested deeper"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_file_of_turns_names_the_place(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_turns(saved(content))


@pytest.mark.parametrize(
    "content", [json.dumps(MESSAGES), json.dumps({"messages": MESSAGES}), "\n".join(map(json.dumps, MESSAGES))]
)
def test_a_history_in_any_usual_form(saved, content):
    assert read_history(saved(content)) == MESSAGES


def test_yaml_keeps_words_as_words():
    assert parse_yaml("[no, on, 007, 1:30, 2024-01-02, 0.5, true]", "f") == [
        *("no", "on", "007", "1:30", "2024-01-02"),
        *(0.5, True),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("signal:\n  a: {}\n  a: {}", "line 3: the key 'a' appears twice"),
        ("signal: [a", "not valid YAML"),
        ("signal:\n\ta: {}", "line 2: .* not tabs"),
        ("signl: {}", "did you mean 'signal'"),
        ("signal:\n  a: {treshold: 1}", "line 2: .* did you mean 'threshold'"),
        ("signal_example:\n  task:\n    - fix this: now", "line 3: .* needs quotes"),
        ("signal: {}\n---\nclamp: {}", "2 YAML documents"),
        ("signal: &a [*a]", "has no anchor"),
        ("signal: " + "[" * 100 + "]" * 100, "nested deeper"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)), "aliases expand"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_policy_file_names_the_place(text, message):
    with pytest.raises(InputError, match=message):
        rows_from([("policy.yaml", text)])


def test_a_policy_folder_joins_its_files_and_skips_hidden_ones(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.yaml").write_text("signal_example: {task: [one]}")
    (tmp_path / "more/b.YML").write_text("signal_example: {task: [two]}")
    (tmp_path / "._a.yaml").write_bytes(b"\0\5\x16\7\xff")
    assert [row["text"] for row in read_rows(tmp_path)["signal_example"]] == ["one", "two"]


@given(
    st.text(st.sampled_from("no1.0e:-#'\"\\ \t\r\n\x85\u2028\ufeff~<{é😀") | st.characters(codec="utf-8"), min_size=1)
)
def test_any_text_survives_export_and_import(text):
    rows = {
        "signal_example": [{"signal": text, "text": text}],
        "prompt_template": [{"key": text, "body": text}],
        "regression_case": [{"key": text, "body": {"text": text, "small": 1e-7}}],
    }
    assert rows_from([("export", to_yaml(rows))]) == rows
