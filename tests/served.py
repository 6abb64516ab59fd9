"""The real server under uvicorn, on a loopback port in a thread, and the official clients pointed at it."""

import threading
import time
from contextlib import ExitStack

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
