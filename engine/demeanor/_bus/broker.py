"""The bus on NATS: topics are subjects, and an agent's workers form one queue group."""

import asyncio
import json
import signal
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from demeanor._bus.envelope import Json
from demeanor._bus.worker import TICK_SECONDS, Worker
from demeanor._errors import DemeanorError, InputError
from demeanor._files.json_ import parse_json
from demeanor._policy.bus import INCOMING, REQUEST, RESPONSE

_FIRST_CONNECTION_SECONDS = 5
_RETRY_SECONDS = 0.25
_PING_SECONDS = 10
_ENFORCES_TLS = (2, 17)


def shown_address(url: str) -> str:
    """Without its password or token."""
    with suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"nats://{url}")
        if parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0 and not parts.path.strip("/"):
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    raise InputError("--nats must be a URL such as nats://127.0.0.1:4222")


def _credentials(url: str) -> dict[str, Any]:
    """nats-py would send them still percent-encoded."""
    parts = urlsplit(url if "://" in url else f"nats://{url}")
    if parts.password is not None:
        return {"user": unquote(parts.username or ""), "password": unquote(parts.password)}
    return {"token": unquote(parts.username)} if parts.username else {}


def _refuse_plaintext(address: str) -> None:
    """The extra asks for a nats-py that is new enough, but an older one may be installed without it."""
    if address.startswith("tls://") and tuple(map(int, version("nats-py").split(".")[:2])) < _ENFORCES_TLS:
        raise DemeanorError(
            f"nats-py {version('nats-py')} may connect to {address} in plaintext; run: pip install --upgrade nats-py"
        )


class Broker:
    def __init__(self, worker: Worker, url: str, report: Callable[[str], None]) -> None:
        self._worker, self._url, self._address, self._report = worker, url, shown_address(url), report
        self._client, self._last_error, self._serving = Client(), "no answer", False

    async def run(self) -> None:
        """Until SIGINT or SIGTERM; the messages already received are then finished."""
        await self._connect()
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        try:
            for topic in INCOMING:
                await self._client.subscribe(topic, f"demeanor.{quote(self._worker.agent, safe='')}", self._receive)
            await self._client.flush()
            self._serving = True
            self._report(f"Agent {self._worker.agent!r} is on {self._address}.")
            while not stop.is_set():
                if self._client.is_closed:
                    raise DemeanorError(f"{self._address} closed the connection: {self._client.last_error}")
                if self._client.is_connected:  # a check-in is taken from the database only when it can be sent
                    await self._send(self._worker.tick())
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), TICK_SECONDS)
        finally:
            self._serving = False
            with suppress(NatsError, OSError):
                await (self._client.drain() if self._client.is_connected else self._client.close())

    async def _connect(self) -> None:
        _refuse_plaintext(self._address)
        connecting = self._client.connect(
            self._address, name="demeanor", no_echo=True, max_reconnect_attempts=-1, ping_interval=_PING_SECONDS,
            reconnect_time_wait=_RETRY_SECONDS,  # type: ignore[arg-type]
            error_cb=self._failed, disconnected_cb=self._lost, reconnected_cb=self._back, **_credentials(self._url),
        )  # fmt: skip
        try:
            await asyncio.wait_for(connecting, _FIRST_CONNECTION_SECONDS)
        except (NatsError, OSError) as error:
            raise DemeanorError(f"cannot connect to {self._address}: {str(error) or self._last_error}") from error

    async def _receive(self, message: Msg) -> None:
        reply = message.reply if message.subject == REQUEST else ""
        try:
            for envelopes in self._worker.stages(parse_json(message.data, "the message"), awaited=bool(reply)):
                await self._send(envelopes, reply)
                await asyncio.sleep(0)  # the client writes its buffer only when the loop runs
        except DemeanorError as error:
            self._report(f"{message.subject}: {error}")
            if reply:
                await self._client.publish(reply, json.dumps({"error": str(error)}).encode())

    async def _send(self, envelopes: list[Json], reply: str = "") -> None:
        for envelope in envelopes:
            topic = envelope["metadata"]["message_type"]
            try:
                await self._client.publish(
                    reply if reply and topic == RESPONSE else topic, json.dumps(envelope).encode()
                )
            except NatsError as error:
                self._report(f"{topic} was not sent: {error}")

    async def _failed(self, error: Exception) -> None:
        self._last_error = str(error) or type(error).__name__
        if self._serving and self._client.is_connected:
            self._report(f"{self._address}: {self._last_error}")

    async def _lost(self) -> None:
        if self._serving:
            self._report(f"Lost {self._address}; reconnecting.")

    async def _back(self) -> None:
        self._report(f"Back on {self._address}.")
        await self._send(self._worker.tick(announce=True))
