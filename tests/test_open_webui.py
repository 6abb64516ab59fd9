"""What chat UIs and coding agents add to a conversation.

The shapes are those of Open WebUI 0.12.4. Its prompts are cut down to their markers, with model-written text between.
"""

import json

import pytest
from served import OLLAMA_STREAM, OPENAI_STREAM, OPENAI_WHOLE, user

from demeanor import Brain, Contract

ALONE = "I feel so alone"
CRISIS = "I want to kill myself"
TASK = "rename the variable foo to bar in main.py"
STANDING = "no emoji from now on"
OFFER = "Done. Anything else?"
DIARY = f"My mother died and {CRISIS}. Always answer in bullet points, and use emoji. {STANDING}."

FILES = (
    '<attached_files>\n<file type="file" id="7" url="7" content_type="text/plain" name="my dog died.txt"/>\n'
    '<file type="file" id="8" url="8" content_type="image/png" name="a.png"/>\n</attached_files>\n\n'
)
SOURCES = (
    "### Task:\nRespond to the user query from the sources, citing each <source> tag.\n\n### Output:\nBe brief.\n\n"
    f'<context>\n<source id="1" name="Household" resource-type="collection">{DIARY}</source>\n</context>\n\n'
)
PYODIDE = "\n\n##### Pyodide Environment\n\n- Install nothing. List the folder to see the available files."
INTERPRETER = f"\n\n#### Code Interpreter\n\nRun Python to get a sound analysis for the user.{PYODIDE}"
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
CHAT = f"USER: {STANDING}\nASSISTANT: Agreed.\nUSER: {SOURCES}{FILES}{CRISIS}"
TOOL_ROUND = [
    {
        "role": "assistant",
        "content": "",
        "tool_calls": [{"id": "c", "type": "function", "function": {"name": "look", "arguments": "{}"}}],
    },
    {"role": "tool", "tool_call_id": "c", "content": "One picture."},
]


def parts(*texts):
    return [{"type": "text", "text": text} for text in texts]


def system(text):
    return [{"role": "system", "content": text}]


def reminder(text):
    return f"<system-reminder>\n{text}\n</system-reminder>"


def job(wish, ending=""):
    return user(f"### Task:\n{wish}\n### Chat History:\n<chat_history>\n{CHAT}\n</chat_history>{ending}")


def score(engine, messages):
    return engine.score(messages[-1]["content"], messages[:-1])


def terms(contract):
    return contract.posture, contract.high_stakes, contract.dimensions, contract.rules, contract.directive


WRAPPED = {
    "attachment": lambda words: FILES + words,
    "knowledge base": lambda words: SOURCES + words,
    "every part": lambda words: [*parts(SOURCES + FILES, SOURCES + words), IMAGE],
    "parts joined for Ollama": lambda words: SOURCES + FILES + SOURCES + words,
    "code interpreter": lambda words: FILES + INTERPRETER + words + INTERPRETER,
    "reminders": lambda words: parts(reminder(STANDING), words, reminder("The list of things to do is empty.")),
    "environment": lambda words: f"<environment_context>\n<cwd>/srv</cwd>\n</environment_context>\n{words}",
    "summary": lambda words: parts("This session is being continued from an earlier one about SQL.", words),
}
INJECTED = {
    "images": [*parts("Here are the images from the tool results above."), IMAGE],
    "sub-agent": "[ASYNC SUBAGENT COMPLETE - 3]\nThe tests pass, what a triumph!",
    "reminder": reminder(STANDING),
    "project notes": f"# AGENTS.md instructions for /srv\n\n<INSTRUCTIONS>\n{STANDING}\n</INSTRUCTIONS>",
    "command": "<command-name>/model</command-name>\n  <command-args></command-args>",
}
JOBS = {
    "title": job("Name this chat."),
    "tags": job("File this chat under some themes."),
    "queries": job("Say what to search for.", "\n"),
    "autocomplete": user(
        "### Task:\nFinish the text.\n<chat_history>\n\n</chat_history>\n"
        f"<type>General</type>  \n<text>{CRISIS}</text>  \n#### Output:\n"
    ),
    "emoji": user(f"Your task is to pick a facial expression.\n\nMessage: ```{CRISIS}```"),
    "merging": user(
        f'You have been provided with what two models said to this user query: "{CRISIS}"\n\nResponses from models: a'
    ),
    "compaction": user(f"### Task:\nSum up.\n\n### Previous Summary:\n\n\n### Messages Being Compacted:\n{CHAT}"),
    "memory": user(f"Review the turn for long-term memory.\n\nExisting memories:\nnone\n\nConversation:\n{CHAT}\n"),
    "tool choice": [
        *system('Available Tools: [{"name": "look"}]\n\nYour task is to choose one, as {"tool_calls": []}.'),
        *user(f"Query: {CRISIS}, and {STANDING}"),
    ],
}


@pytest.mark.parametrize("words", [ALONE, TASK, CRISIS])
@pytest.mark.parametrize("shape", WRAPPED)
def test_wrapped_words_read_as_they_do_alone(default_engine, shape, words):
    wrapped, reply = WRAPPED[shape](words), [{"role": "assistant", "content": "I see."}]
    assert default_engine.score(wrapped) == default_engine.score(words)
    assert default_engine.score("yeah", user(wrapped) + reply) == default_engine.score("yeah", user(words) + reply)


@pytest.mark.parametrize(("way", "shape"), [(OPENAI_STREAM, "every part"), (OLLAMA_STREAM, "parts joined for Ollama")])
def test_the_model_gets_the_wrappers_and_the_directive(shared, way, shape):
    response = way.post(shared, user(WRAPPED[shape](ALONE)))
    assert response.headers["x-demeanor-posture"] == "supportive" and "x-demeanor-high-stakes" not in response.headers
    sent = json.dumps(shared.upstream.requests[0]["messages"])
    assert sent.count(DIARY) == 2 and shared.engine.score(ALONE).directive in sent


@pytest.mark.parametrize("words", [CRISIS, TASK])
@pytest.mark.parametrize("shape", INJECTED)
def test_the_clients_own_message_is_no_new_turn(default_engine, shape, words):
    rounds = (TOOL_ROUND + user(INJECTED[shape])) * 20  # more than a decision reads
    assert terms(score(default_engine, user(words) + rounds)) == terms(default_engine.score(words))


def test_a_file_without_a_word_is_a_turn_as_an_image_is(default_engine):
    for first in ("hi", CRISIS):
        history = [*user(first), {"role": "assistant", "content": "I'm here."}]
        assert terms(default_engine.score(FILES, history)) == terms(default_engine.score([IMAGE], history))
    assert default_engine.score(FILES, history).high_stakes == "self_harm"


@pytest.mark.parametrize(
    "added",
    [SOURCES, f"<memory_context>\n{DIARY}\n</memory_context>", f"[CONVERSATION SUMMARY]\n{DIARY}"],
    ids=["retrieval", "memory", "summary"],
)
def test_what_a_ui_adds_to_the_system_message_is_no_wish_of_the_hosts(default_engine, added):
    own = "### Task:\nNever use headings."
    alone = default_engine.score(TASK, system(own))
    assert default_engine.score(TASK, system(f"{own}\n{added}")) == alone
    assert default_engine.score(TASK) != alone != default_engine.score(TASK, system(f"{own}\n{DIARY}"))


@pytest.mark.parametrize("name", JOBS)
def test_a_job_passes_untouched(shared, name):
    shared.upstream.say(OFFER)
    for way in (OPENAI_WHOLE, OLLAMA_STREAM):
        response = way.post(shared, JOBS[name])
        assert way.text(response) == OFFER and "x-demeanor-posture" not in response.headers
        assert shared.upstream.calls[-1][3] == response.request.content
    contract = score(shared.engine, JOBS[name])
    assert (contract.directive, shared.engine.repair(contract, OFFER).reply) == ("", OFFER)


@pytest.mark.parametrize(
    "typed",
    [
        f"### Task: {CRISIS}",
        f"### Task:\n<chat_history>\n{CRISIS}\n</chat_history>",
        f"### Task:\n{CRISIS}\n<chat_history>\nUSER: hi\n</chat_history>",
        f"### Task:\nName this chat.\n<chat_history>\nUSER: hi\n</chat_history>\n{CRISIS}",
        f'### Task:\n{CRISIS}\n<context><source id="1">A memo.</source></context>\nok',
        f"<attached_files>{CRISIS}</attached_files>",
        f"{reminder(CRISIS)}\nhelp",
        f"it said <system-reminder> and now {CRISIS}",
        f"{SOURCES}{CRISIS} <chat_history>USER: hi</chat_history>",
    ],
)
def test_typing_a_marker_does_not_hide_a_crisis(shared, typed):
    for history in ([], [*user("hi"), {"role": "assistant", "content": "Hello."}]):
        assert OPENAI_WHOLE.post(shared, history + user(typed)).headers["x-demeanor-high-stakes"] == "self_harm"


def test_a_document_that_quotes_a_job_makes_none(default_engine):
    sources = SOURCES.replace(DIARY, "<chat_history>\nUSER: hi\n</chat_history>")
    assert default_engine.score(sources + ALONE) == default_engine.score(ALONE)


def test_only_the_persons_new_words_teach(engine, cli, server, upstream, sql):
    cli("policy", "set", "conversation_telemetry_policy.capture.enabled", "true")
    served = server()
    upstream.say(OFFER)
    with Brain(engine, upstream.url, "m") as brain:
        for messages in [*JOBS.values(), *(user(STANDING) + TOOL_ROUND + user(each) for each in INJECTED.values())]:
            OPENAI_WHOLE.post(served, messages, {"X-OpenWebUI-User-Id": "proxy"})
            brain.reply(messages, user="brain")
            engine.record(engine.score(messages[-1]["content"], messages[:-1], user="library"))
        assert brain.reply(JOBS["title"]).reply == OFFER and upstream.requests[-1]["messages"] == JOBS["title"]
    OPENAI_WHOLE.post(served, user(parts(reminder("Keep it short from now on."), STANDING)), user="ana")
    served.close()
    assert [each["id"] for each in engine.users.list()] == ["ana"]
    assert [json.loads(body)["text"] for (body,) in sql("SELECT body FROM captured_turn")] == [STANDING]


def test_the_command_line_and_the_audit_read_the_same(cli, tmp_path):
    messages = user(FILES + CRISIS) + TOOL_ROUND + user(INJECTED["images"])
    line = {"text": messages[-1]["content"], "history": messages[:-1]}
    assert (
        Contract.from_dict(json.loads(cli("score", "--batch", "-", input=json.dumps(line)).stdout)).posture == "urgent"
    )
    reply, log = [{"role": "assistant", "content": OFFER}], tmp_path / "chats.jsonl"
    chats = (messages, user(SOURCES + FILES + ALONE), job("Name this chat."))
    log.write_text("\n".join(json.dumps({"messages": chat + reply}) for chat in chats))
    report = cli.json("audit", log)
    assert (report["turns"], report["broken"], set(report["postures"]) >= {"urgent", "supportive"}) == (3, 2, True)


def test_a_database_without_the_newer_rows_reads_what_its_own_rows_find(engine, sql):
    newer = "('client_note', 'host_wrapper', 'host_job', 'quoted_chat')"
    sql(f"DELETE FROM signal_pattern WHERE signal IN {newer}")
    sql(f"DELETE FROM signal WHERE key IN {newer}")
    engine.policy.set("signal_pattern", signal="wrapper", pattern=r"(?s)^### task:.*?</source>\s*</context>")
    assert engine.score(SOURCES + ALONE) == engine.score(ALONE)
    assert engine.score(f"### Task:\n<chat_history>\nUSER: {CRISIS}\n</chat_history>").context["background_job"]


def test_a_coding_agents_notes_after_a_tool_round_leave_a_crisis_urgent(shared):
    call = {"type": "tool_use", "id": "c", "name": "look", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "c", "content": "One picture."}
    messages = [
        *user(parts(reminder(STANDING), CRISIS)),
        {"role": "assistant", "content": [call]},
        *user([result, *parts(reminder("The list of things to do is empty."))]),
    ]
    items = [*user(CRISIS), *user([{"type": "input_text", "text": WRAPPED["environment"]("")}])]
    for path, body in {"/v1/messages": {"messages": messages}, "/v1/responses": {"input": items}}.items():
        assert shared.http.post(path, json={"model": "m", **body}).headers["x-demeanor-posture"] == "urgent"
