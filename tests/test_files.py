"""Turns, histories, contracts and batches as people save them."""

import io
import json
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demeanor import InputError
from demeanor._files import text
from demeanor._files.json_ import parse_json
from demeanor._files.records import read_batch, read_contract, read_history, read_objects, read_turns
from demeanor._messages import LONGEST_TEXT, MOST_MESSAGES

TURNS = [{"text": "café, s'il vous plaît", "posture": "neutral"}, {"text": "no", "posture": "focused"}]
CSV = 'text,posture\n"café, s\'il vous plaît",neutral\nno,focused\n'
LINES = "".join(json.dumps(turn, ensure_ascii=False) + "\n" for turn in TURNS)
MESSAGES = [{"role": "user", "content": "olé"}, {"role": "assistant", "content": "hello"}]
CONTRACT = {"posture": "supportive", "context": {"draft_requested": False}, "rules": {"register": {"formality": 0.3}}}
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]


def brief(value):
    return ascii(value)[:30]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def records(pairs):
    return [record for _, record in pairs]


class Trickle(io.RawIOBase):
    """A pipe that gives one piece at a time."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = next(self.pieces, b"")
        buffer[: len(piece)] = piece
        return len(piece)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(saved, encoding, mark, end):
    def file(content):
        return saved((mark + content.replace("\n", end)).encode(encoding))

    assert records(read_turns(file(CSV))) == records(read_turns(file(LINES))) == TURNS
    assert list(read_batch(file("\n" + LINES))) == [(2, TURNS[0]), (3, TURNS[1])]
    assert read_history(file(json.dumps(MESSAGES, indent=1, ensure_ascii=False))) == MESSAGES
    assert read_contract(file(json.dumps(CONTRACT, indent=1)))["rules"] == CONTRACT["rules"]
    assert read_objects(file('{"Agent_ID ": "a"}\n{"agent_id": "b"}'), "profiles") == [{"agent_id": id} for id in "ab"]
    assert text.read_text(file("One.\nTwo.\n")) == f"One.{end}Two.{end}"
    with pytest.raises(InputError, match="at line 3, column 1"):
        read_history(file("[\n{},\noops]"))


@pytest.mark.parametrize(
    "content",
    [
        "Our turns\r\n\r\n Text ;POSTURE;\r\ncafé, s'il vous plaît;neutral;\r\n;;\r\nno;focused;\r\n\x1a",
        "sep=;\ntext;posture\ncafé, s'il vous plaît;neutral\nno;focused",
        "text;posture;who, when, why, where\ncafé, s'il vous plaît;neutral;x\nno;focused",
        "text\tposture\tscore\ncafé, s'il vous plaît\tneutral\t0,5\nno\tfocused\t\n",
        'text   , posture\n"café, s\'il vous plaît"  , neutral\n"no" , "focused" ',
        f"Text\nKind,message\n{CSV}",
        'text,posture,a,b,c\n"café, s\'il vous plaît",neutral,user,agent,label\nno,focused',
        f"[Draft] turns\n{CSV}",
        f",{CSV.replace(chr(10), chr(10) + '7,', 2)}",
        CSV.replace("\nno", "\n\ufefftext,posture\nno"),
        LINES.replace("\n", "\r\n \r\n\ufeff"),
        LINES.replace('"text"', '" TEXT"').replace('"posture"', '"Posture"'),
        json.dumps(TURNS, indent=2),
        json.dumps({"turns": TURNS}),
    ],
    ids=brief,
)
def test_turns_in_any_usual_form(saved, content):
    assert records(read_turns(saved(content))) == TURNS


def test_a_csv_cell_can_hold_lines_a_history_and_preferences(saved):
    cell = json.dumps(MESSAGES).replace('"', '""')
    sheet = f'text;history;preferences;user\r\n"one\r\ntwo";"{cell}";"{{""humor"": ""0,5""}}";\r\nthree'
    assert [(place[-6:], turn) for place, turn in read_turns(saved(sheet))] == [
        ("line 2", {"text": "one\ntwo", "history": MESSAGES, "preferences": {"humor": 0.5}, "user": None}),
        ("line 4", {"text": "three", "history": None, "preferences": None, "user": None}),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,posture\n", "has no turns"),
        ("", "has no turns"),
        ("text,posture\nhi,neutral\n,neutral", "line 3: `text` is missing"),
        (f"```csv\n{CSV}```", "Markdown fence"),
        (f"// ours\n{LINES}", "remove the comment"),
        ('{"text": "hi",}', "last comma"),
        ('{"text": “hi”}', "straight double quotes"),
        ('{"text": "hi", "preferences": {"humor": 0,5}}', "decimal point"),
        ('{"text": "a"}\n{"text": "b", "text": "c"}', "line 2: the key 'text' appears twice"),
        ('{"text": "a"}\n{"text": "b", "Text": "c"}', "line 2: the key 'text' appears twice"),
        ('{"text": "a"}\n{"text": "b", "history": [{"role": "user", "body": "c"}]}', "line 2: .* no `content`"),
        ("a,b\n1,2", "`text` column"),
        ("text,Text\n1,2", "line 1: .* appears twice"),
        ("turn,message\n1,hello", "both `turn` and `message`"),
        ("text,posture\nok,neutral\nwell, no,neutral", "line 3 has more cells"),
        ("posture,text,\nneutral,well, no,", "line 2 has more cells"),
        ('text,posture\n"open,neutral\nno,focused', "line 2 is not valid CSV"),
        (CSV.replace("\n", "\r").encode("cp1252"), "line 2: not valid UTF-8"),
        (CSV.encode("utf-16")[:-1], "line 3: not valid UTF-16"),
        (CSV.encode() + "more,neutral".encode("utf-16-le"), "line 4: a NUL"),
        (b"PK\3\4\x14\0", "workbook"),
        (LINES + "{oops", "line 3 is not valid JSON"),
        ("[" * 100_000, "nested deeper"),
        pytest.param("text\nhi\n" + "a" * (LONGEST_TEXT + 1), "line 3.* limit", id="a huge cell"),
    ],
    ids=brief,
)
def test_a_faulty_file_of_turns_names_the_cause_and_the_line(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_turns(saved(content))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({" Messages": MESSAGES, "model": "m"}),
        json.dumps({"history": MESSAGES}, indent=2),
        json.dumps({"messages": MESSAGES}).replace("}, ", "},\n"),
        "\n".join(map(json.dumps, MESSAGES)),
        json.dumps(MESSAGES).replace('"role"', '"Role"').replace('"content"', '"CONTENT "'),
    ],
    ids=brief,
)
def test_a_history_in_any_usual_form(saved, content):
    assert read_history(saved(content)) == MESSAGES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"role": "user", "content": "a"}\n{"role": "usr", "content": "b"}', "line 2: .* did you mean 'user'"),
        ('[{"role": "user", "text": "my dog died"}]', "item 1: message has no `content`"),
        ('["hello"]', "item 1 must be a JSON object"),
        pytest.param(json.dumps(MESSAGES[:1] * (MOST_MESSAGES + 1)), "20,000 messages", id="too long"),
    ],
    ids=brief,
)
def test_a_faulty_history_names_the_place(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_history(saved(content))


def test_a_contract_typed_by_hand(saved):
    typed = {
        "Posture": " Supportive ",
        "CONTEXT": {"Draft_Requested": "No"},
        "rules ": {"register": {"Formality": "0,3"}},
    }
    assert read_contract(saved(json.dumps(typed))) == read_contract(saved(json.dumps(CONTRACT)))


def test_a_batch_line_typed_by_hand_gets_the_clean_answer(cli):
    cli("user", "set", "u1", "verbosity", "0.1")
    history = [{"role": "user", "content": [{"type": "text", "text": "my fiancée died"}]}]
    clean = {"text": "yeah", "history": history, "user": "u1", "preferences": {"formality": 0.9}}
    history = [{"Role": " User", "CONTENT": [{"Type": "text", "Text": "my fiance\u0301e died"}]}]
    typed = {"TEXT": "yeah", " History": history, "User": " u1 ", "Preferences": {"Formality ": "0,9"}}
    output = cli("score", "--batch", "-", input=f"{json.dumps(clean)}\n{json.dumps(typed)}").stdout
    first, second = ({**json.loads(line), "id": ""} for line in output.splitlines())
    assert first == second and first["posture"] == "supportive"


def test_rules_typed_by_hand_are_read_or_refused(cli):
    rules = [{"Questions ": {"Max": "2"}}, {"questions": {"max": 1}}, {"questions": {"maximum": 2}}]
    lines = [{"text": "I got the job!", "reply": "How do you feel? Who did you tell first?", "Rules": r} for r in rules]
    output = cli("check", "--batch", "-", input="\n".join(map(json.dumps, lines))).stdout
    assert [each.get("error", each.get("passed")) for each in map(json.loads, output.splitlines())] == [
        *(True, False),
        "line 3: rule 'questions' has no setting 'maximum'; did you mean 'max'?",
    ]


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_turn_and_a_reply_on_standard_input(cli, end):
    turn = "My fiancée died.\nI can't sleep.\n"
    typed = unicodedata.normalize("NFD", turn).replace("\n", end).encode("utf-16")
    assert {**cli.json("score", "-", input=typed), "id": ""} == {**cli.json("score", "-", input=turn), "id": ""}
    kept = f"Done.{end}{end}```{end}a ? b : c{end}```"
    reply = f"{kept}{end}{end}Anything else?".encode("utf-8-sig")
    assert cli.json("check", "-", "--turn", "Turn off the hall light", "--repair", input=reply)["reply"] == kept


@given(st.text("a é\r\n😀\u2028"), st.sampled_from(ENCODINGS), st.integers(1, 5))
def test_lines_do_not_depend_on_how_they_arrive(content, encoding, size):
    data = f"\ufeff{content}".encode(encoding)
    pipe = io.BufferedReader(Trickle(data[start : start + size] for start in range(0, len(data), size)))
    lines = enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    assert list(text.lines_in(pipe)) == [(number, line) for number, line in lines if line.strip()]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16-le", "\r")])
def test_a_host_can_keep_a_batch_open_and_hang_up(sqlite_path, encoding, end):
    command = [sys.executable, "-m", "demeanor", "--db", sqlite_path, "score", "--batch", "-"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:

        def send(line):
            child.stdin.write((line + end).encode(encoding))

        send("{}")
        assert json.loads(child.stdout.readline()) == {"error": "line 1: `text` is missing"}
        send('{"text": "my dog died this morning"}')
        assert json.loads(child.stdout.readline())["posture"] == "supportive"
        child.stdout.close()
        send('{"text": "hello"}')
        assert child.stderr.read() == b""


def test_endless_input_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(text, "LARGEST_FILE", 1 << 20)
    monkeypatch.setattr(text, "LONGEST_LINE", 100_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Trickle(iter(lambda: b"a" * 999, None)))))
    with pytest.raises(InputError, match="standard input is over the limit of 1 MiB"):
        text.read_text("-")
    [(_, error)] = read_batch("-")
    assert str(error) == "line 1 is over the limit of 100,000 characters; reading stopped"


def test_a_batch_may_be_larger_than_a_file(saved, monkeypatch):
    monkeypatch.setattr(text, "LARGEST_FILE", 1000)
    monkeypatch.setattr(text, "LONGEST_LINE", 1000)
    assert records(read_batch(saved(LINES * 500))) == TURNS * 500


def test_too_much_text_is_refused(cli):
    for command in (["score", "-"], ["check", "-", "--turn", "hi"]):
        result = cli(*command, input="a" * (LONGEST_TEXT + 1))
        assert (result.exit_code, result.stderr) == (2, "Error: the text is over the limit of 4,000,000 characters\n")


def test_json_may_be_as_deep_as_the_limit():
    assert parse_json("[" * 64 + "1" + "]" * 64, "f")
    with pytest.raises(InputError, match="64 levels"):
        parse_json("[" * 65 + "]" * 65, "f")


def test_an_unset_shell_variable_is_no_file(cli):
    for command in (["score", "hi", "--history"], ["score", "--batch"], ["policy", "import"], ["test"]):
        assert cli(*command, "").stderr == "Error: a file's name is empty\n"


def test_the_bus_reads_utf16(cli):
    result = cli("bus", input='{"a": 1}\r\n\r\n{oops\r\n'.encode("utf-16"))
    assert [line[:7] for line in result.stderr.splitlines()] == ["line 1:", "line 3:"]
    assert "metadata is missing" in result.stderr


def test_a_piped_chat_reads_utf16(cli, upstream):
    cli("chat", "--upstream", upstream.url, "--model", "m", input="olé\r\n/quit\r\nno".encode("utf-16"))
    [(*_, body)] = upstream.calls
    assert json.loads(body)["messages"][-1]["content"].startswith("olé")
