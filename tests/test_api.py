import json

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from jsonschema import validate
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from served import OPENAI_WHOLE, WAYS, eventually

from demeanor._engine import services_of
from demeanor._server import chat
from demeanor._suite.cases import standard_cases

TASK = "rename the variable foo to bar in main.py"
OFFER = "Done. Anything else?"


def post(served, path, **body):
    """The answer, which must be a success of the form that the OpenAPI document gives."""
    response, document = served.http.post(path, json=body), served.app.openapi()
    assert response.status_code == 200, response.text
    schema = document["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
    validate(response.json(), {**schema, "components": document["components"]})
    return response.json()


def test_a_host_scores_checks_records_and_rates_a_turn(server, engine):
    served = server()
    contract = post(served, "/v1/score", text=TASK, user="ana")
    checked = post(served, "/v1/check", contract=contract, reply=OFFER)
    assert not checked["passed"] and "generic_offer" in [each["rule"] for each in checked["violations"]]
    result = post(served, "/v1/check", contract=contract, reply=OFFER, repair=True)
    assert (result["reply"], result["status"]) == ("Done.", "repaired")
    post(served, "/v1/record", contract=contract, result=result, model="qwen3", latency_ms=12)
    assert services_of(engine).telemetry.turn(contract["id"])["rules"]["generic_offer"] == "repaired"
    post(served, "/v1/feedback", contract_id=contract["id"], rating="down", reason="too_long", user="ana")
    assert served.http.get("/v1/users/ana").json()["preferences"]["verbosity"]["value"] < 0.5


def test_every_route_of_the_api_answers_as_the_document_says(server, upstream):
    served, tried = server(), set()
    document = served.http.get("/openapi.json").json()

    def call(route, **body):
        method, path = route.split()
        operation, sent = document["paths"][path][method], {"json": body} if body else {}
        response = served.http.request(method, path.format(agent="ada", user="ana", topic="tea"), **sent)
        assert response.status_code == 200, response.text
        for value, part in ((body, operation.get("requestBody")), (response.json(), operation["responses"]["200"])):
            if part:
                validate(value, {**part["content"]["application/json"]["schema"], "components": document["components"]})
        tried.add(route)
        return response.json()

    upstream.say('{"ada": "She is brief."}')
    call("put /v1/agents/{agent}", openness=0.9)
    call("post /v1/agents/{agent}/background", text="You ski.")
    call("post /v1/agents/{agent}/opinions", topic="tea", evidence=["It is good."])
    call("post /v1/agents/{agent}/persona", observations="Tea?")
    served.engine.agents.create("bob")
    call("post /v1/agents/{agent}/ask", message="Thanks, great work!", model="m", source_agent="bob", depth="medium")
    call("post /v1/sketches", profiles=[{"agent_id": "ada"}], model="m")
    contract = call("post /v1/score", text=TASK, user="ana", agent="ada")
    result = call("post /v1/check", text="my dog died", reply="You should get a puppy.", repair=True)
    call("post /v1/record", contract=contract, result=result)
    call("post /v1/feedback", contract_id=contract["id"], rating="up")
    call("put /v1/users/{user}", preferences={"humor": 0.9})
    for path in ("/v1/agents", "/v1/agents/{agent}", "/v1/agents/{agent}/history", "/v1/users", "/v1/users/{user}"):
        assert call(f"get {path}")
    call("get /healthz")
    call("put /v1/users/{user}", preferences={"humor": None})
    call("delete /v1/agents/{agent}/opinions/{topic}")
    assert call("delete /v1/users/{user}") == call("delete /v1/agents/{agent}") == {"erased": True}
    named = {f"{verb} {path}" for path, each in document["paths"].items() for verb in each if "summary" in each[verb]}
    assert named - tried == {"get /metrics"}


def test_the_document_has_the_proxys_headers_and_nothing_of_the_admin(shared):
    paths = shared.http.get("/openapi.json").json()["paths"]
    told = {name for name in OPENAI_WHOLE.post(shared, "my dog died").headers if name.startswith("x-demeanor-")}
    for way in WAYS:
        assert set(map(str.lower, paths[way.path]["post"]["responses"]["200"]["headers"])) == told
    assert {"/v1/responses", "/api/generate", "/v1/models/{model}"} <= paths.keys()
    assert not any(path.startswith("/admin") for path in paths)


def test_scoring_teaches_nothing_and_recording_does(server):
    served = server()
    contract = post(served, "/v1/score", text="no emoji from now on", user="ana")
    assert served.http.get("/v1/users").json() == []
    post(served, "/v1/record", contract=contract, user="ana")
    assert [each["id"] for each in served.http.get("/v1/users").json()] == ["ana"]


def test_a_proxied_turn_can_be_rated_at_once(shared):
    for way in WAYS:
        contract_id = way.post(shared, TASK).headers["x-demeanor-contract-id"]
        assert post(shared, "/v1/feedback", contract_id=contract_id, rating="up")["rating"] == "up"


def test_a_score_can_be_explained(shared):
    answer = post(shared, "/v1/score", text="my dog died", explain=True)
    assert answer["explanation"] == json.loads(json.dumps(shared.engine.explain("my dog died")["explanation"]))


def test_a_user_is_set_shown_and_forgotten(server):
    http, path = server().http, "/v1/users/team%2Fzo%C3%AB'"
    assert http.put(path, json={"preferences": {"verbosity": 0.1}}).json()["id"] == "team/zoë'"
    assert http.get(path).json()["preferences"] == {"verbosity": {"value": 0.1, "confidence": 1}}
    assert http.delete(path).json() == {"erased": True}
    assert http.get(path).status_code == 404


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/v1/score", {}, 400, "`text` is missing"),
        ("/v1/score", {"text": "hi", "preferences": {"humour": 1}}, 400, "did you mean 'humor'"),
        ("/v1/score", {"text": "hi", "explain": "maybe"}, 400, "`explain` must be true or false"),
        ("/v1/check", {"reply": "hi"}, 400, "`contract`"),
        ("/v1/record", {}, 400, "contract"),
        ("/v1/record", {"latency_ms": True}, 400, "latency_ms"),
        ("/v1/feedback", {"contract_id": "absent", "rating": "up"}, 404, "absent"),
    ],
)
def test_bad_input_is_refused_with_its_cause(shared, path, body, status, cause):
    response = shared.http.post(path, json=body)
    assert response.status_code == status and cause in response.json()["error"]["message"]


def test_health_names_the_revision(shared):
    health = shared.http.get("/healthz").json()
    assert (health["status"], health["revision"], health["rejected"]) == ("ok", shared.engine.score("hi").revision, [])


def test_metrics_count_turns_and_violations(server, upstream):
    served = server()
    upstream.say(OFFER)
    for way in WAYS:
        way.post(served, TASK)
    eventually(lambda: served.metric('demeanor_turns_total{posture="focused",status="repaired"}') == 4)
    assert served.metric('demeanor_violations_total{rule="generic_offer"}') == 4
    assert served.metric("demeanor_decision_seconds_count") == 4


def test_spans_join_the_callers_trace_and_hold_no_text(shared, monkeypatch):
    exporter, provider, trace_id = InMemorySpanExporter(), TracerProvider(), "ab" * 16
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(chat, "tracer", trace.get_tracer("demeanor", tracer_provider=provider))
    shared.upstream.say("Renamed zebra. Anything else?")
    headers = {"traceparent": f"00-{trace_id}-{'cd' * 8}-01", "X-Demeanor-User": "zebra"}
    response = OPENAI_WHOLE.post(shared, "rename the variable zebra to bar in main.py", headers)
    eventually(lambda: len(exporter.get_finished_spans()) == 3)
    spans = {span.name: span for span in exporter.get_finished_spans()}
    assert spans.keys() == {"demeanor.turn", "demeanor.score", "demeanor.reply"}
    assert spans["demeanor.turn"].attributes["demeanor.contract_id"] == response.headers["x-demeanor-contract-id"]
    assert all(span.context.trace_id == int(trace_id, 16) and "zebra" not in span.to_json() for span in spans.values())


def test_the_library_the_cli_and_http_agree_on_the_whole_suite(shared, cli):
    engine, fields = shared.engine, ("text", "history", "preferences")
    cases = standard_cases(services_of(engine).revisions.policy().rows)
    turns = [{name: case.body[name] for name in fields if name in case.body} for case in cases]
    lines = cli("score", "--batch", "-", input="\n".join(map(json.dumps, turns))).stdout.splitlines()
    assert turns
    for turn, line in zip(turns, lines, strict=True):
        contracts = [engine.score(**turn).to_dict(), json.loads(line), shared.http.post("/v1/score", json=turn).json()]
        library, command, http = ({**contract, "id": ""} for contract in contracts)
        assert library == command == http


def test_schemathesis_finds_no_server_error(server, upstream):
    served = server()
    upstream.say("{}")  # usable as a reply and as sketches; a model that answers badly rightly gives a 502
    document = served.http.get("/openapi.json").json()
    operations = [each.ok() for each in schemathesis.openapi.from_dict(document).get_all_operations()]
    assert {"/v1/score", "/v1/check", "/v1/record", "/v1/feedback"} <= {each.path for each in operations}
    for operation in operations:
        modes = schemathesis.GenerationMode

        @settings(max_examples=12, suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(modes.POSITIVE) | operation.as_strategy(modes.NEGATIVE))
        def answers(case):
            response = case.call(base_url=served.url)
            assert response.status_code < 500, response.text

        answers()


ODD = [None, True, -1, 1e308, 10**30, float("nan"), "", "\0", "\ud800", [], [None], {}, {"": {}}, {"max": "x"}]


def test_no_odd_value_in_a_sound_request_is_a_server_error(server):
    served = server()
    contract = post(served, "/v1/score", text="no emoji from now on")
    post(served, "/v1/record", contract=contract)

    def variants(value):
        yield from ODD
        for key in list(value)[:14] if isinstance(value, dict) and "warmth" not in value else ():
            yield from ({**value, key: each} for each in variants(value[key]))
        if isinstance(value, list) and value:
            yield from ([each] for each in variants(value[0]))

    message = {"role": "user", "content": "hi"}
    small = {**contract, "rules": {"words": {"max": 1}}}
    for path, body in {
        "/v1/score": {"text": "hi", "history": [message], "user": "u", "agent": None, "preferences": {"humor": 1}},
        "/v1/check": {"contract": small, "reply": OFFER, "repair": True, "rewrite": "Done."},
        "/v1/record": {
            "contract": small,
            "result": {"violations": [{"rule": "words"}]},
            "model": "m",
            "user": "u",
            "latency_ms": 1,
        },
        "/v1/feedback": {"contract_id": contract["id"], "rating": "down", "reason": "too_long", "user": "u"},
        "/api/chat": {"model": "m", "messages": [message], "user": "u"},
    }.items():
        failed = [
            sent
            for sent in map(json.dumps, variants(body))
            if served.http.post(path, content=sent, headers={"Connection": "close"}).status_code >= 500
        ]
        assert failed == [], path
