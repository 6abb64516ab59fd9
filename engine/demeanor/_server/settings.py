"""What the operator sets when a server starts. Secrets come from the environment, never from rows or requests."""

import hmac
import ipaddress
from dataclasses import dataclass, field

from demeanor._brain.address import Address
from demeanor._errors import InputError


@dataclass(frozen=True)
class Keys:
    secrets: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)

    @classmethod
    def parse(cls, text: str, default_name: str) -> "Keys":
        """`name:secret` or `secret`, separated by commas."""
        entries = [entry.strip().rpartition(":") for entry in text.split(",") if entry.strip()]
        if not all(secret and secret.isascii() and secret.isprintable() for _, _, secret in entries):
            raise InputError(f"each {default_name} key must be `secret` or `name:secret`, in printable ASCII")
        return cls(tuple((name or default_name, secret.encode()) for name, _, secret in entries))

    def __bool__(self) -> bool:
        return bool(self.secrets)

    def name_of(self, secret: bytes) -> str | None:
        """Every key is compared, so that the time taken tells nothing."""
        names = [name for name, known in self.secrets if hmac.compare_digest(known, secret)]
        return names[0] if names else None


@dataclass(frozen=True)
class Settings:
    upstream: Address
    host: str = "127.0.0.1"
    client_keys: Keys = Keys()
    admin_keys: Keys = Keys()
    run_key: Keys = Keys()  # made for one run when there is no admin key; it opens /admin and nothing else
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    largest_body: int = 64 << 20
    most_requests: int = 1024
    timeout: float = 600

    def __post_init__(self) -> None:
        if not is_loopback(self.host) and not (self.client_keys and self.admin_keys):
            raise InputError(f"listening on {self.host!r} needs keys: set DEMEANOR_CLIENT_KEYS and DEMEANOR_ADMIN_KEYS")
        if any(self.admin_keys.name_of(secret) for _, secret in self.client_keys.secrets):
            raise InputError("a client key is also an admin key; they must differ")


def ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = ip_address(host)
    return address.is_loopback if address else host == "localhost"
