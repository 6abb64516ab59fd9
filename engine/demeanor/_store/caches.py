"""Vectors and detectors other than the default policy's. In the database, they make every worker decide alike."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from demeanor._errors import StorageError
from demeanor._store.database import Database

_KEPT_PER_FAMILY = 2  # and the live one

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

    def vector_hashes(self, encoder: str) -> list[str]:
        rows = self._db.query("SELECT text_hash FROM vector_cache WHERE encoder = ?", encoder)
        return [row["text_hash"] for row in rows]

    def drop_vectors(self, encoder: str, hashes: Sequence[str]) -> None:
        if hashes:
            with _optional(), self._db.transaction(lock="cache"):
                sql = "DELETE FROM vector_cache WHERE encoder = ? AND text_hash = ?"
                self._db.execute_many(sql, [(encoder, each) for each in hashes])

    def detector(self, key: str) -> bytes | None:
        row = self._db.one("SELECT body FROM detector_cache WHERE key = ?", key)
        return row["body"] if row else None

    def put_detector(self, key: str, family: str, body: bytes, live: Sequence[str]) -> None:
        with _optional(), self._db.transaction(lock="cache"):
            sql = "SELECT key FROM detector_cache WHERE family = ? AND key <> ? ORDER BY at DESC"
            older = [row["key"] for row in self._db.query(sql, family, key)][_KEPT_PER_FAMILY - 1 :]
            gone = [(each,) for each in older if each not in live]
            self._db.execute_many("DELETE FROM detector_cache WHERE key = ?", gone)  # first, so its space is used again
            self._db.upsert(
                "detector_cache", ["key"], [{"key": key, "family": family, "at": time.time(), "body": body}]
            )

    def tidy(self) -> None:
        with suppress(StorageError):
            self._db.shrink()


@contextmanager
def _optional() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        log.warning("what was compiled could not be cached, so the next start will be slow too: %s", error)
