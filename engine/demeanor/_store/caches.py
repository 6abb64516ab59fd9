"""Example vectors and fitted detectors. They live in the database so that every worker decides alike."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from demeanor._errors import StorageError
from demeanor._store.database import Database

_KEPT_PER_FAMILY = 4

log = logging.getLogger("demeanor")


class Caches:
    def __init__(self, db: Database) -> None:
        self._db = db

    def vectors(self, encoder: str, hashes: Sequence[str]) -> dict[str, bytes]:
        sql = "SELECT text_hash, vector FROM vector_cache WHERE encoder = ? AND text_hash IN"
        return {row["text_hash"]: row["vector"] for row in self._db.query_in(sql, hashes, encoder)}

    def put_vectors(self, encoder: str, vectors: Mapping[str, bytes]) -> None:
        rows = [{"encoder": encoder, "text_hash": key, "vector": vector} for key, vector in vectors.items()]
        with _optional(), self._db.transaction(lock="cache"):
            self._db.insert("vector_cache", rows, "ON CONFLICT DO NOTHING")

    def detector(self, key: str) -> bytes | None:
        row = self._db.one("SELECT body FROM detector_cache WHERE key = ?", key)
        return row["body"] if row else None

    def put_detector(self, key: str, family: str, body: bytes) -> None:
        with _optional(), self._db.transaction(lock="cache"):
            row = {"key": key, "family": family, "at": time.time(), "body": body}
            self._db.upsert("detector_cache", ["key"], [row])
            self._db.execute(
                "DELETE FROM detector_cache WHERE family = ? AND key NOT IN"
                " (SELECT key FROM detector_cache WHERE family = ? ORDER BY at DESC LIMIT ?)",
                family, family, _KEPT_PER_FAMILY,
            )  # fmt: skip


@contextmanager
def _optional() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        log.warning("what was compiled could not be cached, so the next start will be slow too: %s", error)
