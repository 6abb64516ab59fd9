"""What one agent's bus workers share: the messages seen, crisis clamps, nudges, and familiarity with users."""

from collections.abc import Mapping
from hashlib import blake2b

from demeanor._store.database import Database, Record

_HOLD_KEY = ("agent", "scope", "topic", "effect")


class BusStore:
    def __init__(self, db: Database, agent: str) -> None:
        self._db, self._agent = db, agent

    def claim(self, topic: str, message_id: str, now: float, seconds: float) -> bool:
        """True for just one of the workers that are given a message."""
        key = blake2b(f"{topic} {message_id}".encode(errors="surrogatepass"), digest_size=16).hexdigest()
        return bool(self._db.execute(
            "INSERT INTO bus_seen VALUES (?, ?, ?) ON CONFLICT (agent, message)"
            " DO UPDATE SET expires = excluded.expires WHERE bus_seen.expires <= ?",
            self._agent, key, now + seconds, now,
        ))  # fmt: skip

    def held(self, scopes: tuple[str, ...], now: float) -> list[Record]:
        sql = f"SELECT * FROM bus_hold WHERE agent = ? AND expires > ? AND scope IN ({','.join('?' * len(scopes))})"
        return self._db.query(sql, self._agent, now, *scopes)

    def hold(self, scope: str, topic: str, amounts: Mapping[str, float], user: str | None, expires: float) -> None:
        shared = {"agent": self._agent, "scope": scope, "topic": topic, "user_id": user, "expires": expires}
        rows = [{**shared, "effect": effect, "amount": amount} for effect, amount in amounts.items()]
        self._db.upsert("bus_hold", _HOLD_KEY, rows)

    def release(self, scope: str, topic: str) -> None:
        self._db.execute("DELETE FROM bus_hold WHERE agent = ? AND scope = ? AND topic = ?", self._agent, scope, topic)

    def has_expired(self, now: float) -> bool:
        tables = ("bus_hold", "bus_seen")
        return any(
            self._db.one(f"SELECT 1 AS found FROM {table} WHERE agent = ? AND expires <= ? LIMIT 1", self._agent, now)
            for table in tables
        )

    def expire(self, now: float) -> list[Record]:
        """Returns the holds that ended, each to just one worker."""
        self._db.execute("DELETE FROM bus_seen WHERE expires <= ?", now)
        return self._db.query("DELETE FROM bus_hold WHERE agent = ? AND expires <= ? RETURNING *", self._agent, now)

    def familiarity(self, user: str) -> float:
        row = self._db.one("SELECT level FROM bus_familiarity WHERE user_id = ? AND agent = ?", user, self._agent)
        return float(row["level"]) if row else 0.0

    def put_familiarity(self, user: str, level: float) -> None:
        row = {"user_id": user, "agent": self._agent, "level": level}
        self._db.upsert("bus_familiarity", ["user_id", "agent"], [row])

    def stated_preferences(self, user: str) -> list[Record]:
        sql = "SELECT preference FROM user_preference WHERE user_id = ? AND source IN ('set', 'request')"
        return self._db.query(sql, user)
