"""Slows the guessing of admin keys, at the sign-in and in the API alike."""

import math
import time

from starlette.types import Scope

from demeanor._server.responses import RefusedError
from demeanor._server.settings import Keys

MOST_WRONG_KEYS = 10
WINDOW_SECONDS = 60


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


class Guesses:
    """A wrong key counts once however often it comes, so that one client with an old key locks nobody out."""

    def __init__(self) -> None:
        self._wrong: dict[str, set[int]] = {}
        self._until = 0.0

    def owner(self, keys: Keys, secret: bytes, address: str) -> str | None:
        """The key's name. An address that has used up its guesses learns nothing, even about a right key."""
        left = math.ceil(self._until - time.monotonic())
        if left <= 0:
            self._wrong.clear()
            self._until = time.monotonic() + WINDOW_SECONDS
        elif len(self._wrong.get(address, ())) >= MOST_WRONG_KEYS:
            raise RefusedError(429, f"too many wrong keys came from this address; try again in {left} seconds", left)
        name = keys.name_of(secret)
        if name is None:
            self._wrong.setdefault(address, set()).add(hash(secret))
        return name
