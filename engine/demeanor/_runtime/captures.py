"""Turns kept for replay. This is the one place that stores what users say, and it is off unless policy turns it on."""

import json
import random
import time
import uuid

from demeanor._decide.situation import Situation
from demeanor._messages import as_messages
from demeanor._policy.compiled import Policy
from demeanor._store.database import Database, Record, timestamp


def captured(situation: Situation, user: str | None, agent: str | None, policy: Policy) -> Record | None:
    """The row for a turn, if policy wants one. It is stored only if the turn is recorded."""
    settings = policy.telemetry["capture"]
    if not settings["enabled"] or random.random() >= settings["sample_rate"]:
        return None
    recent = situation.history[max(0, len(situation.history) - 2 * policy.engine["history"]["depth"]) :]
    history = as_messages(situation.host, recent)
    body = {"text": situation.text, "history": history, "user": user, "agent": agent, "profile": policy.profile}
    return {"id": uuid.uuid4().hex, "user_id": user, "day": timestamp()[:10], "body": json.dumps(body)}


def capture(db: Database, row: Record) -> None:
    db.upsert("captured_turn", ["id"], [row])


def expire_captures(db: Database, policy: Policy) -> None:
    db.execute("DELETE FROM captured_turn WHERE day < ?", first_day_kept(policy.telemetry["capture"]["retention_days"]))


def first_day_kept(days: int) -> str:
    return timestamp(time.time() - days * 86_400)[:10]
