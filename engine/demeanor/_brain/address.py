"""A model server's address, the way to it, and its failures in plain words."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import SplitResult, quote, quote_plus, unquote_plus, urlsplit
from urllib.request import getproxies, proxy_bypass

from demeanor._errors import InputError, UpstreamError

_DETAIL_SHOWN = 300
_SHORTEST_SECRET = 8  # of a query's values; a shorter one would be found in any text
_VERSION, _CHAT = "/v1", "/chat/completions"
# A path that ends so is the base of an API. Any other is a prefix, with `/v1` still to come.
_BASE = re.compile(r"/v\d+((alpha|beta)\d*)?(/openai)?$|/openai/deployments/[^/]+$")


@dataclass(frozen=True)
class Address:
    root: str  # safe to show
    key: str | None = field(repr=False)
    given: str = field(repr=False)
    version: str  # between the root and a route under `/v1`
    query: str = field(repr=False)
    proxy: str | None = field(repr=False)

    @classmethod
    def parse(cls, upstream: str, key: str | None = None) -> "Address":
        """A host, a prefix, the base of an API or its whole address for chat, with or without the scheme."""
        text = upstream.strip() if isinstance(upstream, str) else ""
        try:
            parts = urlsplit(text if "://" in text.partition("?")[0] else f"http://{text}")
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and text.isprintable()
        except ValueError:
            sound = False
        if not sound or " " in text:
            raise InputError("the upstream must be a model server's address, such as http://127.0.0.1:11434")
        if "@" in parts.netloc:
            raise InputError("the upstream's address cannot have a password; set DEMEANOR_UPSTREAM_KEY")
        if key and not (isinstance(key, str) and key.isascii() and key.isprintable()):
            raise InputError("the upstream's key must be printable ASCII")
        whole = parts.path.rstrip("/")
        path = whole.removesuffix(_CHAT)
        is_base = path != whole or _BASE.search(path) or (path and parts.query)
        version = "" if is_base and not path.endswith(_VERSION) else _VERSION
        root = f"{parts.scheme}://{parts.netloc}{path.removesuffix(_VERSION)}"
        return cls(root, key or None, text, version, parts.query, _proxy_for(parts))

    def url(self, route: str) -> str:
        """Where the server has this route of the proxy's. The route's own query cannot override the address's."""
        path, _, query = route.partition("?")
        if path.startswith(f"{_VERSION}/"):
            path = self.version + path.removeprefix(_VERSION)
        taken = set(map(_name, self.query.split("&")))
        query = "&".join(filter(None, [self.query, *(pair for pair in query.split("&") if _name(pair) not in taken)]))
        return self.root + path + (f"?{query}" if query else "")

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"} if self.key else {}

    @cached_property
    def secrets(self) -> list[bytes]:
        """The key and what the query holds, however a server may spell it. The longest is first."""
        pairs = self.query.split("&")
        values = [pair.split("=", 1)[-1] for pair in pairs]
        plain = [unquote_plus(value) for value in values]
        spelled = [*values, *plain, *map(quote, plain), *map(quote_plus, plain)]
        found = {self.key, *(pair for pair in pairs if "=" in pair)}
        found |= {each for each in spelled if len(each) >= _SHORTEST_SECRET}
        return sorted((each.encode() for each in found if each), key=len, reverse=True)

    def redacted(self, data: bytes) -> bytes:
        """Some servers quote the key or the address back in an error."""
        for secret in self.secrets:
            data = data.replace(secret, b"[redacted]")
        return data

    def refusal(self, status: int | None, body: bytes) -> UpstreamError:
        text = self.redacted(body).decode(errors="replace")
        try:
            error = json.loads(text)["error"]
            text = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError, RecursionError):
            text = " ".join(text.split())
        what = {None: "reported an error", 429: "is rate-limiting (429)"}.get(status, f"answered {status}")
        return UpstreamError(f"the model server {what}: {text[:_DETAIL_SHOWN]}", status)

    def unreachable(self) -> UpstreamError:
        way = f" through the proxy {urlsplit(self.proxy).netloc.rpartition('@')[2]}" if self.proxy else ""
        return UpstreamError(f"cannot reach the model server at {self.root}{way}; is it running?")

    def timed_out(self) -> UpstreamError:
        return UpstreamError(f"the model server at {self.root} timed out", 504)

    def dropped(self) -> UpstreamError:
        return UpstreamError(f"the model server at {self.root} dropped the connection before its reply was complete")


def _name(pair: str) -> str:
    return unquote_plus(pair.partition("=")[0])


def _proxy_for(server: SplitResult) -> str | None:
    """Decided here for both HTTP libraries, which read the environment differently."""
    proxies, host = getproxies(), server.hostname or ""
    name = server.scheme if server.scheme in proxies else "all"
    if name not in proxies or _is_local(host) or proxy_bypass(server.netloc) or proxy_bypass(host):
        return None
    proxy = proxies[name] if "://" in proxies[name] else f"http://{proxies[name]}"
    with suppress(ValueError):
        parts = urlsplit(proxy)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and proxy.isprintable():
            return proxy
    raise InputError(f"{name.upper()}_PROXY must be an http:// or https:// proxy; or add {host} to NO_PROXY")


def _is_local(host: str) -> bool:
    try:
        number = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified
