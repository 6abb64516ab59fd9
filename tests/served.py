"""The real server under uvicorn, on a loopback port in a thread, and the official clients pointed at it."""

import json
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass

import anthropic
import httpx
import ollama
import openai
import uvicorn

from demeanor._brain.address import Address
from demeanor._cli.serve import _listen
from demeanor._server.app import create_app
from demeanor._server.settings import Keys, Settings

PATIENCE = 30


def eventually(condition):
    """The condition's first true value, for what a server does after it has answered."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


class Served:
    """Keywords are those of `Settings`, but keys are given as text. It always listens on 127.0.0.1."""

    def __init__(self, engine, upstream_url, *, upstream_key=None, client_keys="", admin_keys="", **settings):
        keys = {"client_keys": Keys.parse(client_keys, "client"), "admin_keys": Keys.parse(admin_keys, "admin")}
        self.engine = engine
        self.app = create_app(engine, Settings(Address.parse(upstream_url, upstream_key), **keys, **settings))
        listener = _listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = uvicorn.Config(self.app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=2)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started
        self._clients = ExitStack()
        # Plain HTTP needs no certificates, and loading them is slow.
        self._options = {"timeout": PATIENCE, "trust_env": False, "verify": False}
        self.http = self._clients.enter_context(httpx.Client(base_url=self.url, **self._options))

    def openai(self, api_key="unused", max_retries=0, **options):
        http_client = openai.DefaultHttpxClient(**self._options)
        return self._clients.enter_context(
            openai.OpenAI(
                base_url=f"{self.url}/v1", api_key=api_key, max_retries=max_retries, http_client=http_client, **options
            )
        )

    def anthropic(self, api_key="unused", **options):
        http_client = anthropic.DefaultHttpxClient(**self._options)
        client = anthropic.Anthropic(
            base_url=self.url, api_key=api_key, max_retries=0, http_client=http_client, **options
        )
        return self._clients.enter_context(client)

    def ollama(self, **options):
        return self._clients.enter_context(ollama.Client(self.url, **self._options, **options))

    def metric(self, name):
        """A sample's value, such as `demeanor_refused_total{status="413"}`."""
        samples = dict(line.rsplit(" ", 1) for line in self.http.get("/metrics").text.splitlines())
        return float(samples.get(name, 0))

    def close(self):
        self._clients.close()
        self._server.should_exit = True
        self._thread.join()


def user(text):
    return [{"role": "user", "content": text}]


@dataclass(frozen=True)
class Way:
    """A protocol, streamed or not."""

    protocol: str
    stream: bool

    def __str__(self):
        return f"{self.protocol}-{'stream' if self.stream else 'whole'}"

    @property
    def path(self):
        return "/api/chat" if self.protocol == "ollama" else "/v1/chat/completions"

    def body(self, turn, **fields):
        messages = user(turn) if isinstance(turn, str) else turn
        return {"model": "m", "messages": messages, "stream": self.stream, **fields}

    def post(self, served, turn, headers=None, **fields):
        return served.http.post(self.path, json=self.body(turn, **fields), headers=headers)

    def pieces(self, served, turn, model="m", **options):
        """The reply's text, as the official client reads it."""
        messages = user(turn) if isinstance(turn, str) else turn
        if self.protocol == "ollama":
            answer = served.ollama().chat(model, messages, stream=self.stream, **options)
            return (each.message.content or "" for each in (answer if self.stream else [answer]))
        answer = served.openai().chat.completions.create(model=model, messages=messages, stream=self.stream, **options)
        if not self.stream:
            return iter([answer.choices[0].message.content])
        return (choice.delta.content or "" for each in answer for choice in each.choices)

    def ask(self, served, turn, **options):
        return "".join(self.pieces(served, turn, **options))

    def events(self, response):
        lines = (line.removeprefix("data: ") for line in response.text.splitlines())
        return [json.loads(line) for line in lines if line and line != "[DONE]"]

    def text(self, response):
        assert response.status_code == 200, response.text
        parts = [part for event in self.events(response) for part in event.get("choices", [event])]
        return "".join(part.get("delta", part.get("message", {})).get("content") or "" for part in parts)


WAYS = [Way(protocol, stream) for protocol in ("openai", "ollama") for stream in (False, True)]
STREAMS = [way for way in WAYS if way.stream]
OPENAI_WHOLE, OPENAI_STREAM, OLLAMA_WHOLE, OLLAMA_STREAM = WAYS
