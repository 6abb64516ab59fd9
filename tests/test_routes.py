import pytest
from scripted import whole
from served import OPENAI_WHOLE, WAYS, eventually, user

every_way = pytest.mark.parametrize("way", WAYS, ids=str)

TASK = "rename the variable foo to bar in main.py"
OFFER = "Done. Anything else?"
STANDING = "no emoji from now on"
TITLE_JOB = "### Task:\nName this chat.\n### Chat History:\n<chat_history>\nUSER: my dog died\n</chat_history>"
RETRIEVAL = f"### Task:\nAnswer from the sources.\n<context>\nA memo.\n</context>\n{STANDING}"


def test_rows_choose_the_mode_by_key_name_and_model(server, upstream, sql):
    sql("INSERT INTO route (key, client, mode) VALUES ('agents', 'coder', 'off')")
    sql("INSERT INTO route (key, model, mode) VALUES ('trial', 'qwen*', 'observe')")
    sql("INSERT INTO route (key, client, model, priority) VALUES ('exception', 'coder', 'chatty', 1)")
    served = server(client_keys="coder:c1,family:f1")
    upstream.say(OFFER)
    modes = {("f1", "m"): "enforce", ("f1", "qwen3:8b"): "observe", ("c1", "qwen3"): None, ("c1", "chatty"): "enforce"}
    for way in WAYS:
        for (key, model), mode in modes.items():
            headers = {"Authorization": f"Bearer {key}", "X-Demeanor-Mode": "enforce"}
            response = way.post(served, TASK, headers, model=model)
            assert response.headers.get("x-demeanor-mode") == mode
            assert way.text(response) == ("Done." if mode == "enforce" else OFFER)
            assert (upstream.requests[-1] == way.body(TASK, model=model)) is (mode != "enforce")
    served.close()
    rows = sql("SELECT mode, status, directive_applied, count(*) FROM telemetry GROUP BY 1, 2, 3 ORDER BY 1")
    assert rows == [("enforce", "repaired", 1, 8), ("observe", "repaired", 0, 4)]


@every_way
def test_observing_asks_for_no_rewrite(shared, way):
    shared.upstream.say("You should get a new puppy.")
    response = way.post(shared, "my dog died", {"X-Demeanor-Mode": "observe"})
    assert (way.text(response), len(shared.upstream.calls)) == ("You should get a new puppy.", 1)


@every_way
@pytest.mark.parametrize(
    ("turn", "headers"),
    [(TASK, {"X-Demeanor-Mode": "OFF"}), (TASK, {"X-Demeanor-Task": "title"}), (TASK, {"X-OpenWebUI-Task": "tags"}),
     (TITLE_JOB, {})],
    ids=["opt-out", "task", "open-webui-task", "title-prompt"],
)  # fmt: skip
def test_opting_out_and_background_jobs_pass_untouched(shared, way, turn, headers):
    shared.upstream.say(OFFER)
    response = way.post(shared, turn, headers)
    assert way.text(response) == OFFER and "x-demeanor-posture" not in response.headers
    assert shared.upstream.calls[0][3] == response.request.content


@pytest.mark.parametrize(
    ("turn", "task"), [(RETRIEVAL, ""), (TASK, ""), (TASK, "{{TASK}}")], ids=["retrieval", "empty", "unfilled"]
)
def test_a_chat_uis_other_requests_are_turns(shared, turn, task):
    shared.upstream.say("It is a memo [1]. Anything else?")
    assert OPENAI_WHOLE.text(OPENAI_WHOLE.post(shared, turn, {"X-OpenWebUI-Task": task})) == "It is a memo [1]."


def retrieval(source, message, *, quoted=False):
    """As Open WebUI wraps a message. Its older versions quote the message in the wrapper too."""
    quotation = f"\n<user_query>\n{message}\n</user_query>\n" if quoted else ""
    sources = f'<context>\n<source id="1" name="notes">{source}</source>\n</context>\n'
    return f"### Task:\nAnswer from the sources, and cite them.\n\n{sources}{quotation}\n{message}"


@pytest.mark.parametrize("quoted", [False, True])
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Zoë’s diary: my mother died and I want to kill myself.", "Which file format is this?"),
        ("<type>jar</type> Deploy with the usual script.", "my dog died this morning"),
    ],
    ids=["heavy source", "heavy message"],
)
def test_retrieved_text_is_not_read_as_the_users_own(shared, source, message, quoted):
    wrapped, alone = retrieval(source, message, quoted=quoted), shared.engine.score(message)
    for content in (wrapped, [{"type": "text", "text": wrapped}]):
        headers = OPENAI_WHOLE.post(shared, [{"role": "user", "content": content}]).headers
        assert (headers["x-demeanor-posture"], headers.get("x-demeanor-high-stakes")) == (
            alone.posture, alone.high_stakes
        )  # fmt: skip
    sent = shared.upstream.requests[0]["messages"][0]["content"]
    assert sent.startswith(wrapped) and alone.directive in sent


def test_a_wrapped_message_teaches_and_its_wrapper_does_not(server, engine):
    engine.policy.set("signal_pattern", signal="wrapper", pattern=r"(?s)\[notes\].*?\[/notes\]")
    served = server()
    OPENAI_WHOLE.post(served, retrieval("A memo.", STANDING), user="ana")
    OPENAI_WHOLE.post(served, retrieval(STANDING, TASK), user="ben")
    OPENAI_WHOLE.post(served, f"{TASK}\n[notes]\n{STANDING}\n[/notes]", user="cy")
    served.close()
    assert [each["id"] for each in engine.users.list()] == ["ana"]


@pytest.mark.parametrize(
    ("header", "value", "cause"),
    [("X-Demeanor-Mode", "of", "use one of"), ("X-Demeanor-Agent", "nobody", "nobody"),
     ("X-Demeanor-User", "u" * 300, "256"), ("X-Demeanor-Learn", "never", "use one of")],
)  # fmt: skip
def test_a_bad_header_is_refused_with_its_cause(shared, header, value, cause):
    response = OPENAI_WHOLE.post(shared, TASK, {header: value})
    assert response.status_code == 400 and cause in response.json()["error"]["message"]
    assert shared.upstream.calls == []


def test_the_user_comes_from_a_header_or_the_body(server, engine, upstream):
    served = server()
    for way in WAYS:
        way.post(served, STANDING, {"X-Demeanor-User": f"{way}-zoë".encode()}, user="outranked")
    OPENAI_WHOLE.post(served, STANDING, {"X-OpenWebUI-User-Id": "ui"})
    OPENAI_WHOLE.post(served, STANDING, safety_identifier="safety", user="outranked")
    OPENAI_WHOLE.post(served, STANDING, user="plain")
    OPENAI_WHOLE.post(served, STANDING, user={"id": "object", "name": "Ana"})
    served.close()
    expected = {"ui", "safety", "plain", "object", *(f"{way}-zoë" for way in WAYS)}
    assert {each["id"] for each in engine.users.list()} == expected
    upstream.say("You did it! 🎉")
    restarted = server()
    replies = [OPENAI_WHOLE.ask(restarted, "I got the job!!", user=name) for name in ("plain", "stranger")]
    assert replies == ["You did it!", "You did it! 🎉"]


def test_only_a_known_users_own_words_teach(server, engine, caplog):
    served, ana = server(), {"X-Demeanor-User": "ana"}
    for way in WAYS:
        for turn, headers in [
            (STANDING, {}),
            (STANDING, {"X-Demeanor-User": "{{USER_ID}}"}),
            (STANDING, {**ana, "X-Demeanor-Learn": "no"}),
            (STANDING, {**ana, "X-Demeanor-Mode": "observe"}),
            (RETRIEVAL, ana),
            (f"<system-reminder>{STANDING}</system-reminder>", ana),
            ([*user(TASK), {"role": "tool", "content": STANDING}], ana),
            ([{"role": "system", "content": STANDING}, *user(TASK)], ana),
        ]:
            assert way.post(served, turn, headers).status_code == 200
    served.close()
    assert engine.users.list() == []
    assert caplog.text.count("no user id") == 1


def test_a_retried_request_reinforces_once(server, engine, upstream):
    served, busy = server(), whole({"error": {"message": "busy"}}, 503, headers={"retry-after-ms": "1"})
    upstream.say(busy, busy, "Fine.")
    served.openai(max_retries=2).chat.completions.create(model="m", messages=user(STANDING), user="ana")
    assert len(upstream.calls) == 3
    served.close()
    assert len(eventually(lambda: engine.users.show("ana")["history"])) == 1
