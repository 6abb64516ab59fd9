"""One request on its way to the model server, and the response on its way back to the client."""

import re
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, suppress

import aiohttp
from starlette.requests import Request
from starlette.types import Send

from demeanor._errors import UpstreamError
from demeanor._server.upstream import Upstream
from demeanor._wire.codecs import STREAM_TYPES
from demeanor._wire.frames import LINE, Frames
from demeanor._wire.limits import awhole

# What can go wrong while a stream is read.
BROKEN_OFF = (UpstreamError, aiohttp.ClientError, TimeoutError)

_NOT_RETURNED = {
    b"connection", b"content-encoding", b"content-length", b"date", b"keep-alive", b"server", b"set-cookie",
    b"trailer", b"transfer-encoding", b"upgrade",
}  # fmt: skip
_HELD = 4 << 20
_ERROR = re.compile(rb'"error"(?!\s*:\s*null)')


class Call:
    """`data` is the body that goes to `path`, with the client's own query."""

    def __init__(self, upstream: Upstream, path: str, request: Request, data: bytes, send: Send) -> None:
        self.upstream, self.request, self.data = upstream, request, data
        self.headers = upstream.headers(request.headers, path)
        query = request.scope["query_string"].decode("latin-1")
        self.query = f"?{query}" if query else ""
        self._url, self._send, self._address = upstream.address.url(path + self.query), send, upstream.address

    def open(self) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        return self.upstream.call(self.request.method, self._url, self.headers, self.data)

    async def forward(self) -> None:
        """Both ways untouched."""
        async with self.open() as response:
            if not response.ok:
                await self.whole(response, await awhole(response.content.iter_any()), {})
                return
            if response.content_type not in STREAM_TYPES:
                await self._pass(response)
                return
            await self.start(response, {})
            lines = Frames(LINE)  # in every protocol, an error is one line
            try:
                async for data in response.content.iter_any():
                    await self.write(b"".join(map(self.without_key, lines.feed(data))))
            except BROKEN_OFF:
                return  # an unfinished response tells the client that it was cut off
        await self.write(self.without_key(lines.rest()), last=True)

    async def _pass(self, response: aiohttp.ClientResponse) -> None:
        """A large body, such as a batch of embeddings, goes on as it comes, so it needs no limit."""
        head = bytearray()
        while len(head) < _HELD:
            if not (piece := await response.content.readany()):
                await self.whole(response, bytes(head), {})
                return
            head += piece
        await self.start(response, {})
        await self.write(self.without_key(bytes(head)))
        with suppress(*BROKEN_OFF):
            async for piece in response.content.iter_any():
                await self.write(piece)
            await self.write(b"", last=True)

    async def start(self, response: aiohttp.ClientResponse, extra: Mapping[str, str]) -> None:
        """Begin the client's response with the model server's status and headers."""
        headers = [
            (lower, self._address.redacted(value))
            for name, value in response.raw_headers
            if (lower := name.lower()) not in _NOT_RETURNED and not lower.startswith(b"access-control-")
        ]
        headers += [(name.encode(), value.encode()) for name, value in extra.items()]
        await self._send({"type": "http.response.start", "status": response.status, "headers": headers})

    async def write(self, data: bytes, *, last: bool = False) -> None:
        if data or last:
            await self._send({"type": "http.response.body", "body": data, "more_body": not last})

    async def whole(self, response: aiohttp.ClientResponse, data: bytes, extra: Mapping[str, str]) -> None:
        data = self.without_key(data) if response.ok else self._address.redacted(data)
        await self.start(response, {**extra, "content-length": str(len(data))})
        await self.write(data, last=True)

    def without_key(self, data: bytes) -> bytes:
        """An error can come with status 200. Other data is left alone, since a key may be a common word."""
        return self._address.redacted(data) if self._address.secrets and _ERROR.search(data) else data
