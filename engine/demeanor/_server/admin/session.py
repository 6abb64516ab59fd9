"""Who is signed in. The cookie is signed with the admin's own key, so any worker accepts it until that key is gone."""

import hmac
import secrets
import time
from dataclasses import dataclass

from demeanor._server.settings import Keys
from demeanor._store.database import Database

COOKIE = "demeanor_admin"
SESSION_SECONDS = 12 * 3600
STALE_FORM = "this form has expired or came from another site, so nothing was changed; reload the page and try again"


@dataclass(frozen=True)
class Session:
    id: str
    expires: int
    name: str
    token: str  # what every form must send back

    def end(self, db: Database) -> None:
        """For every worker, and for any copy of the cookie."""
        db.execute("DELETE FROM ended_session WHERE expires < ?", int(time.time()))
        db.upsert("ended_session", ["id"], [{"id": self.id, "expires": self.expires}])

    def has_ended(self, db: Database) -> bool:
        return db.one("SELECT id FROM ended_session WHERE id = ?", self.id) is not None


def new_cookie(secret: bytes) -> str:
    claim = f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(16)}"
    return f"{claim}.{_signature(secret, 'session', claim)}"


def session_of(cookie: str, keys: Keys) -> Session | None:
    claim, _, signature = cookie.rpartition(".")
    expires, _, session_id = claim.partition(".")
    for name, secret in keys.secrets:
        if same(signature, _signature(secret, "session", claim)) and int(expires) > time.time():
            return Session(session_id, int(expires), name, _signature(secret, "form", claim))
    return None


def same(given: str, expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(given.encode(), expected.encode())


def _signature(secret: bytes, purpose: str, claim: str) -> str:
    return hmac.new(secret, f"demeanor admin {purpose} {claim}".encode(), "sha256").hexdigest()
