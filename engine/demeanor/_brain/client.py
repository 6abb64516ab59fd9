"""Calls to a model server through httpx, with every failure as an UpstreamError."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager
from functools import cached_property
from typing import Any

import httpx

from demeanor._brain.address import Address
from demeanor._errors import InputError
from demeanor._turn.steps import Ask
from demeanor._wire.codec import Codec, Json, dumps, loads
from demeanor._wire.limits import awhole, whole
from demeanor._wire.openai import OPENAI

_LISTING_SECONDS, _GREETING_SECONDS = 10, 3
_UNREACHABLE = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)


class Client:
    def __init__(
        self, address: Address, codec: Codec, seconds: float, headers: Mapping[str, str] | None = None
    ) -> None:
        self._headers = headers or {**address.headers, "Content-Type": "application/json"}
        self.address, self._codec, self.seconds = address, codec, seconds
        self._url = httpx.URL(address.url(codec.route))

    def send(self, request: Json, seconds: float | None = None) -> Json:
        options: dict[str, Any] = {"content": _content(request), "timeout": seconds or self.seconds}
        with self._failing(), self._http.stream("POST", self._url, **options) as response:
            return self._body(response, whole(response.iter_bytes()))

    async def asend(self, request: Json, seconds: float | None = None) -> Json:
        options: dict[str, Any] = {"content": _content(request), "timeout": seconds or self.seconds}
        with self._failing():
            async with self._async_http() as http, http.stream("POST", self._url, **options) as response:
                return self._body(response, await awhole(response.aiter_bytes()))

    def answer(self, like: Json, ask: Ask) -> str:
        """A turn's second call, whose first was the request `like`."""
        request = self._codec.own_request(like, ask.messages, ask.model, ask.temperature)
        return self._codec.answer(self.send(request, ask.seconds))

    async def aanswer(self, like: Json, ask: Ask) -> str:
        request = self._codec.own_request(like, ask.messages, ask.model, ask.temperature)
        return self._codec.answer(await self.asend(request, ask.seconds))

    @contextmanager
    def stream(self, request: Json) -> Iterator[Iterator[bytes]]:
        with self._failing(), self._http.stream("POST", self._url, content=_content(request)) as response:
            if not response.is_success:
                raise self.address.refusal(response.status_code, whole(response.iter_bytes()))
            yield response.iter_bytes()

    @asynccontextmanager
    async def astream(self, request: Json) -> AsyncIterator[AsyncIterator[bytes]]:
        with self._failing():
            async with (
                self._async_http() as http,
                http.stream("POST", self._url, content=_content(request)) as response,
            ):
                if not response.is_success:
                    raise self.address.refusal(response.status_code, await awhole(response.aiter_bytes()))
                yield response.aiter_bytes()

    def complete(self, like: Json, prompt: str, temperature: float | None) -> str:
        """The answer to one prompt, with the model and the settings of the request `like`."""
        messages = [{"role": "user", "content": prompt}]
        request = self._codec.own_request(like, messages, self._codec.model(like), temperature)
        return self._codec.text(self.send(request))

    def appraise(self, like: Json, prompt: str, temperature: float) -> str:
        """A judgement of the turn that `like` began. It keeps that request's temperature, as a model may refuse any."""
        return self.complete(like, prompt, None)

    def get(self, url: str) -> Json:
        with self._failing(), self._http.stream("GET", url) as response:
            return self._body(response, whole(response.iter_bytes()))

    def answers(self) -> bool:
        """Any answer will do, a refusal too, and so will a server that is only slow."""
        try:
            self._http.options(self._url)
        except httpx.HTTPError as error:
            return not isinstance(error, _UNREACHABLE)
        return True

    def close(self) -> None:
        if http := vars(self).pop("_http", None):
            http.close()

    @cached_property
    def _settings(self) -> dict[str, Any]:
        way = {"proxy": self.address.proxy, "trust_env": False, "verify": httpx.create_ssl_context()}
        return {"headers": self._headers, "timeout": self.seconds, **way}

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
        except _UNREACHABLE as error:
            raise self.address.unreachable() from error
        except httpx.TimeoutException as error:
            raise self.address.timed_out() from error
        except httpx.HTTPError as error:
            raise self.address.dropped() from error

    def _body(self, response: httpx.Response, data: bytes) -> Json:
        if not response.is_success:
            raise self.address.refusal(response.status_code, data)
        body = loads(data)
        if self._codec.failed(body):
            raise self.address.refusal(None, data)
        return body


def answers(address: Address) -> bool:
    with closing(Client(address, OPENAI, _GREETING_SECONDS)) as client:
        return client.answers()


def model_names(address: Address) -> list[str]:
    with closing(Client(address, OPENAI, _LISTING_SECONDS)) as client:
        return OPENAI.model_names(client.get(address.url(OPENAI.models_route)))


def appraise(
    address: Address,
    codec: Codec,
    headers: Mapping[str, str],
    like: Json,
    seconds: float,
    prompt: str,
    temperature: float,
) -> str:
    """`Client.appraise`, on a connection of its own."""
    with closing(Client(address, codec, seconds, headers)) as client:
        return client.appraise(like, prompt, temperature)


def _content(request: Json) -> bytes:
    try:
        return dumps(request)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the messages and options for the model must be JSON: {error}") from error
