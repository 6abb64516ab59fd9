"""Calls to a model server through httpx, with every failure as an UpstreamError."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import cached_property
from typing import Any

import httpx

from demeanor._brain.address import Address
from demeanor._brain.steps import Ask
from demeanor._brain.wire import OPENAI, Json, Protocol, dumps, loads
from demeanor._errors import InputError

_LISTING_SECONDS = 10


class Client:
    def __init__(self, address: Address, protocol: Protocol, seconds: float) -> None:
        self.address, self._protocol, self.seconds = address, protocol, seconds
        self._url = httpx.URL(address.url(protocol))

    def send(self, ask: Ask) -> Json:
        with self._failing():
            return self._body(self._http.post(self._url, content=_content(ask.request), timeout=ask.seconds))

    async def asend(self, ask: Ask) -> Json:
        with self._failing():
            async with self._async_http() as http:
                return self._body(await http.post(self._url, content=_content(ask.request), timeout=ask.seconds))

    @contextmanager
    def stream(self, request: Json) -> Iterator[Iterator[bytes]]:
        with self._failing(), self._http.stream("POST", self._url, content=_content(request)) as response:
            if not response.is_success:
                raise self.address.refusal(response.status_code, response.read())
            yield response.iter_bytes()

    @asynccontextmanager
    async def astream(self, request: Json) -> AsyncIterator[AsyncIterator[bytes]]:
        with self._failing():
            async with (
                self._async_http() as http,
                http.stream("POST", self._url, content=_content(request)) as response,
            ):
                if not response.is_success:
                    raise self.address.refusal(response.status_code, await response.aread())
                yield response.aiter_bytes()

    def complete(self, like: Json, prompt: str, temperature: float) -> str:
        """The answer to one prompt, from the model that the request `like` names."""
        messages = [{"role": "user", "content": prompt}]
        request = self._protocol.plain_request(like, messages, like.get("model", ""), temperature)
        parts = self._protocol.parts(self.send(Ask(request, self.seconds)))
        return parts[0].text if parts else ""

    def get(self, url: str) -> Json:
        with self._failing():
            return self._body(self._http.get(url))

    def close(self) -> None:
        if http := vars(self).pop("_http", None):
            http.close()

    @cached_property
    def _settings(self) -> dict[str, Any]:
        headers = {**self.address.headers, "Content-Type": "application/json"}
        return {"headers": headers, "timeout": self.seconds, "verify": httpx.create_ssl_context()}

    @cached_property
    def _http(self) -> httpx.Client:
        return httpx.Client(**self._settings)

    def _async_http(self) -> httpx.AsyncClient:
        """One for each call, since it belongs to an event loop."""
        return httpx.AsyncClient(**self._settings)

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise self.address.unreachable() from error
        except httpx.TimeoutException as error:
            raise self.address.timed_out() from error
        except httpx.HTTPError as error:
            raise self.address.dropped() from error

    def _body(self, response: httpx.Response) -> Json:
        if not response.is_success:
            raise self.address.refusal(response.status_code, response.content)
        body = loads(response.content)
        if body.get("error"):
            raise self.address.refusal(None, response.content)
        return body


def model_names(address: Address) -> list[str]:
    with closing(Client(address, OPENAI, _LISTING_SECONDS)) as client:
        models = client.get(f"{address.v1}/models").get("data")
    return [str(model.get("id")) for model in models if isinstance(model, dict)] if isinstance(models, list) else []


def complete(address: Address, protocol: Protocol, like: Json, seconds: float, prompt: str, temperature: float) -> str:
    """`Client.complete`, on a connection of its own."""
    with closing(Client(address, protocol, seconds)) as client:
        return client.complete(like, prompt, temperature)


def _content(request: Json) -> bytes:
    try:
        return dumps(request)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the messages and options for the model must be JSON: {error}") from error
