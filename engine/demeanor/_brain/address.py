"""A model server's address, and its failures in plain words."""

import json
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from demeanor._errors import InputError, UpstreamError

_DETAIL_SHOWN = 300


@dataclass(frozen=True)
class Address:
    root: str
    key: str | None = field(repr=False)

    @classmethod
    def parse(cls, upstream: str, key: str | None = None) -> "Address":
        """With or without `/v1`, and with or without the scheme."""
        text = upstream.strip().rstrip("/") if isinstance(upstream, str) else ""
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and text.isprintable()
        except ValueError:
            sound = False
        if not sound or " " in text:
            raise InputError("the upstream must be a model server's address, such as http://127.0.0.1:11434")
        if parts.username or parts.query:
            raise InputError("the upstream's address cannot have a password or a query; set DEMEANOR_UPSTREAM_KEY")
        if key and not (isinstance(key, str) and key.isascii() and key.isprintable()):
            raise InputError("the upstream's key must be printable ASCII")
        root = f"{parts.scheme}://{parts.netloc}{parts.path}".removesuffix("/v1")
        return cls(root, key or None)

    def url(self, route: str) -> str:
        """Where the server has this route of the proxy's, which may end in a query."""
        return self.root + route

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"} if self.key else {}

    def redacted(self, data: bytes) -> bytes:
        """Some servers quote the key back in an error."""
        return data.replace(self.key.encode(), b"[redacted]") if self.key else data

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
        return UpstreamError(f"cannot reach the model server at {self.root}; is it running?")

    def timed_out(self) -> UpstreamError:
        return UpstreamError(f"the model server at {self.root} timed out", 504)

    def dropped(self) -> UpstreamError:
        return UpstreamError(f"the model server at {self.root} dropped the connection before its reply was complete")
