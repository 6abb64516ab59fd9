"""The proxy's connection to the model server. Its address is the operator's; a request chooses only a listed path."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import aiohttp
from starlette.datastructures import Headers

from demeanor._errors import UpstreamError
from demeanor._server.settings import Settings
from demeanor._turn.steps import Ask
from demeanor._wire.anthropic import ANTHROPIC
from demeanor._wire.codec import Codec, Json, dumps, loads
from demeanor._wire.codecs import codec_for
from demeanor._wire.limits import awhole

_FORWARDED = (
    "accept",
    "user-agent",
    "x-request-id",
    "traceparent",
    "tracestate",
    "openai-organization",
    "openai-project",
    "openai-beta",
    "anthropic-version",
    "anthropic-beta",
)
_KEYS = ("authorization", "x-api-key")
_CONNECT_SECONDS = 10
_IDLE_SECONDS = 4  # many servers close a connection after five


class Upstream:
    def __init__(self, settings: Settings) -> None:
        self.address = settings.upstream
        self.unreachable: str | None = None  # the error, if the last try could not connect
        self._settings = settings

    async def open(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=_IDLE_SECONDS),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS, sock_read=self._settings.timeout),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def close(self) -> None:
        await self._session.close()

    def headers(self, incoming: Headers, path: str = "") -> dict[str, str]:
        """A client's own key goes on only to a server that has no keys at all, so that it cannot be one of ours."""
        keyless = not (self._settings.client_keys or self._settings.admin_keys)
        names = (*_FORWARDED, *_KEYS) if keyless and not self.address.key else _FORWARDED
        kept = {name: incoming[name] for name in names if name in incoming}
        if betas := incoming.getlist("anthropic-beta"):
            kept["anthropic-beta"] = ",".join(betas)
        codec = ANTHROPIC if "anthropic-version" in incoming else codec_for(path)  # /v1/models is in both protocols
        return {**codec.headers(self.address.key), **kept, "Content-Type": "application/json", **self.address.headers}

    @asynccontextmanager
    async def call(
        self, method: str, url: str, headers: Mapping[str, str], data: bytes
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """Leaving it early closes the connection, which stops the model."""
        try:
            async with self._session.request(
                method, url, headers=headers, data=data or None, allow_redirects=False, proxy=self.address.proxy
            ) as response:
                self.unreachable = None
                if 300 <= response.status < 400:
                    raise UpstreamError(f"the model server at {self.address.root} redirects; give its final address")
                yield response
        except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, aiohttp.ConnectionTimeoutError) as error:
            self.unreachable = str(self.address.unreachable())
            raise self.address.unreachable() from error
        except TimeoutError as error:
            raise self.address.timed_out() from error
        except aiohttp.ClientError as error:
            raise self.address.dropped() from error

    async def send(self, codec: Codec, headers: Mapping[str, str], request: Json, query: str = "") -> Json:
        async with self.call("POST", self.address.url(codec.route + query), headers, dumps(request)) as response:
            data = await awhole(response.content.iter_any())
        if not response.ok:
            raise self.address.refusal(response.status, data)
        return loads(data)

    async def answer(self, codec: Codec, headers: Mapping[str, str], like: Json, ask: Ask, query: str = "") -> str:
        """A turn's second call, whose first was the request `like`."""
        request = codec.own_request(like, ask.messages, ask.model, ask.temperature)
        return codec.answer(await self.send(codec, headers, request, query))
