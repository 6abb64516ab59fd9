"""Who is signed in. The cookie is signed with the admin's own key, so any worker accepts it until that key is gone."""

import hmac
import secrets
import time
from dataclasses import dataclass

from demeanor._server.settings import Keys

SESSION_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Session:
    name: str
    token: str  # what every form must send back


def new_cookie(secret: bytes) -> str:
    claim = f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(16)}"
    return f"{claim}.{_signature(secret, 'session', claim)}"


def session_of(cookie: str, keys: Keys) -> Session | None:
    claim, _, signature = cookie.rpartition(".")
    for name, secret in keys.secrets:
        if same(signature, _signature(secret, "session", claim)) and int(claim.partition(".")[0]) > time.time():
            return Session(name, _signature(secret, "form", claim))
    return None


def same(given: str, expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(given.encode(), expected.encode())


def _signature(secret: bytes, purpose: str, claim: str) -> str:
    return hmac.new(secret, f"demeanor admin {purpose} {claim}".encode(), "sha256").hexdigest()
