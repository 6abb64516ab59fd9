"""`engine.agents`: create agents, and shape their traits, background and opinions."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from demeanor._agents import opinions
from demeanor._agents.background import merged
from demeanor._agents.character import Complete
from demeanor._agents.persona import summary, view
from demeanor._agents.state import AgentStates, character_of
from demeanor._errors import ConflictError, InputError, NotFoundError, fraction, identifier, shown, suggest
from demeanor._files.built_in import with_built_in
from demeanor._policy.profiles import require
from demeanor._runtime.revisions import Revisions
from demeanor._store.database import Record
from demeanor._text.fold import encodable
from demeanor._vocabulary import MIDPOINT, TRAITS

LONGEST_TEXT = 20_000
MOST_ITEMS = 200

_NUMBERS = (*TRAITS, "bias_strength")


class Agents:
    """Where a method takes `llm`, that is `brain.complete`; without one, rules do the work."""

    def __init__(self, revisions: Revisions, states: AgentStates) -> None:
        self._revisions, self._states, self._store = revisions, states, states.store

    def list(self) -> builtins.list[dict[str, Any]]:
        return [self._summary(self._store.get(agent)) for agent in self._store.ids()]

    def show(self, agent: str) -> dict[str, Any]:
        """The agent, its opinions and its relationships with agents. Those with users are in `users.export`."""
        found, policy = self._summary(self._store.get(agent)), self._revisions.policy()
        related = [row for row in self._store.owned("agent_relationship", agent, "id") if row["type"] == "agent"]
        held = [(each, view(each, policy)) for each in self._states.opinions(agent)]
        return {
            **found,
            "opinions": [
                {**asdict(each), "in_words": f"{words['stance']}, {words['confidence']}"} for each, words in held
            ],
            "relationships": [
                {key: row[key] for key in ("type", "id", "name", "context", "valence", "turns")} for row in related
            ],
        }

    def history(self, agent: str) -> dict[str, builtins.list[Record]]:
        """Every version of the background, and every step of each opinion, oldest first."""
        self._store.get(agent)
        tables = {"background": "agent_background", "opinions": "agent_opinion_event"}
        return {name: self._store.owned(table, agent, "number") for name, table in tables.items()}

    def create(self, agent: str, /, **fields: Any) -> dict[str, Any]:
        """The fields are those of `put`."""
        with self._store.lock(agent):
            if self._store.find(agent):
                raise ConflictError(f"agent {shown(agent)} already exists")
            return self.put(agent, **fields)

    def update(self, agent: str, /, **fields: Any) -> dict[str, Any]:
        with self._store.lock(agent):
            self._store.get(agent)
            return self.put(agent, **fields)

    def put(self, agent: str, /, **fields: Any) -> dict[str, Any]:
        """Create the agent, or change the given fields: `name`, `preset`, `profile`, `goals`, `background` (which
        replaces the old one), the five traits and `bias_strength`. A preset sets the traits that are not given."""
        policy = self._revisions.policy()
        if identifier(agent, "agent").startswith("preset:"):
            raise InputError("an agent's id cannot start with `preset:`, which names a preset in policy rows")
        if "/" in agent:
            raise InputError(f"an agent's id is part of its URL, so it cannot have a slash: {shown(agent)}")
        values = {name: self._checked(name, value) for name, value in fields.items() if value is not None}
        preset = policy.keyed("agent_preset").get(values.get("preset", ""), {})
        with self._store.lock(agent):
            old = self._store.find(agent) or _blank(agent)
            row = {**old, **{name: preset[name] for name in _NUMBERS if preset}, **values}
            if row["background"] != old["background"]:
                row["background"] = merged("", row["background"], policy, None)
            self._save(old, row)
        return self.show(agent)

    def delete(self, agent: str) -> None:
        self._store.delete(agent)

    def add_background(self, agent: str, text: str, llm: Complete | None = None) -> str:
        """New statements replace those that they contradict, and the rest stay. Returns the merged background."""
        policy, text = self._revisions.policy(), _text(text, "the background")
        if not text:
            raise InputError("the background is empty")
        before = self._store.get(agent)["background"]
        background = merged(before, text, policy, llm)
        with self._store.lock(agent):  # the model is not waited for under the lock
            old = self._store.get(agent)
            if old["background"] != before:
                background = merged(old["background"], text, policy, None)
            self._save(old, {**old, "background": _text(background, "the merged background")})
        return background

    def add_evidence(
        self, agent: str, topic: str, evidence: str | Sequence[str | Mapping[str, Any]], relation: str | None = None,
        llm: Complete | None = None,
    ) -> dict[str, Any]:  # fmt: skip
        """Form an opinion from the evidence, or move the one that the agent has, a piece at a time.

        A piece is a text, or `{"text", "stance"}` with a stance from -1 to 1. `relation` is `reinforce`, `weaken` or
        `contradict`; without it the model says which, or else the piece's stance does. However many pieces
        contradict it, the opinion turns once.
        """
        if relation is not None and relation not in opinions.RELATIONS:
            raise InputError(f"relation {shown(relation)} is unknown; {suggest(relation, opinions.RELATIONS)}")
        policy, topic = self._revisions.policy(), _topic(topic)
        character = character_of(self._store.get(agent), policy)
        held = self._opinion(agent, topic)
        pieces = opinions.judged(topic, _evidence(evidence), policy, None if held and relation else llm)
        relations = [relation or (opinions.relation_of(held, piece, policy, llm) if held else "") for piece in pieces]
        with self._store.lock(agent):
            opinion = self._opinion(agent, topic)
            if opinion is None:
                opinion = opinions.formed(topic, pieces, character, policy)
                self._hold(agent, opinion, "form", "\n".join(piece.text for piece in pieces))
                return asdict(opinion)
            against = []
            for piece, known in zip(pieces, relations, strict=True):
                kind = known or opinions.relation_of(opinion, piece, policy, None)
                if kind == "contradict":
                    against.append(piece)
                else:
                    opinion = opinions.revised(opinion, kind, policy)
                    self._hold(agent, opinion, kind, piece.text)
            if against:  # last and together, since every piece was related to the opinion as it stood
                opinion = opinions.turned(opinion, against, character, policy)
                self._hold(agent, opinion, "contradict", "\n".join(piece.text for piece in against))
        return asdict(opinion)

    def remove_opinion(self, agent: str, topic: str) -> None:
        """Erase the opinion, with its evidence and history."""
        topic = _topic(topic)
        with self._store.lock(agent):
            self._store.get(agent)
            held = [each.topic for each in self._states.opinions(agent)]
            if topic not in held:
                hint = suggest(topic, held) if held else "it holds none"
                raise NotFoundError(f"agent {shown(agent)} has no opinion on {shown(topic)}; {hint}")
            for table in ("agent_opinion", "agent_opinion_event"):
                self._store.db.execute(f"DELETE FROM {table} WHERE agent = ? AND topic = ?", agent, topic)

    def persona(
        self, agent: str, observations: str | Sequence[str] = "", memory: Sequence[str] = ()
    ) -> builtins.list[dict[str, str]]:
        """Chat messages: the persona with the last lines of `memory`, then the observations as the user's message."""
        seen = "\n".join(_texts(observations, "observations"))
        lines = _texts(memory[-MOST_ITEMS:] if isinstance(memory, list | tuple) else memory, "memory")
        system = self._states.persona(agent, seen, None, self._revisions.policy(), lines)
        return [{"role": "system", "content": system}, *([{"role": "user", "content": seen}] if seen else [])]

    def _summary(self, row: Record) -> dict[str, Any]:
        policy = self._revisions.policy()
        character = character_of(row, policy)
        shown_fields = {
            name: row[name] for name in ("id", "name", "preset", "profile", *_NUMBERS, "background", "goals")
        }
        return {**shown_fields, "summary": summary(character, policy), "mood": asdict(character.mood)}

    def _checked(self, name: str, value: object) -> Any:
        if name in _NUMBERS:
            return fraction(value, name)
        if name == "preset":
            presets, key = (
                self._revisions.policy().keyed("agent_preset"),
                "_".join(_text(value, name).replace("-", " ").split()),
            )
            if key and key not in presets:
                raise InputError(f"preset {shown(value)} is unknown; {suggest(key, presets)}")
            return key
        if name == "profile":
            return require(with_built_in(self._revisions.policy().rows), value)
        checks = {"name": identifier, "background": _text, "goals": _texts}
        if name not in checks:
            raise InputError(
                f"an agent has no field {shown(name)}; {suggest(name, (*_NUMBERS, 'preset', 'profile', *checks))}"
            )
        return checks[name](value, name)

    def _save(self, old: Record, row: Record) -> None:
        self._store.put(row)
        if row["background"] != old["background"]:
            self._store.append("agent_background", row["id"], text=row["background"])

    def _opinion(self, agent: str, topic: str) -> opinions.Opinion | None:
        return next((each for each in self._states.opinions(agent) if each.topic == topic), None)

    def _hold(self, agent: str, opinion: opinions.Opinion, relation: str, evidence: str) -> None:
        self._store.db.upsert("agent_opinion", ["agent", "topic"], [{"agent": agent, **asdict(opinion)}])
        self._store.append("agent_opinion_event", agent, relation=relation, evidence=evidence, **asdict(opinion))


def _blank(agent: str) -> Record:
    mood = dict.fromkeys(("mood_valence", "mood_arousal", "mood_at"), 0.0)
    return {
        "id": agent,
        "name": agent,
        "preset": "",
        "profile": "",
        "background": "",
        "goals": [],
        **dict.fromkeys(_NUMBERS, MIDPOINT),
        **mood,
    }


def _topic(value: object) -> str:
    return " ".join(identifier(value, "topic").lower().split())


def _text(value: object, name: str) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TEXT or "\0" in value or encodable(value) != value:
        raise InputError(f"{name} must be text of at most {LONGEST_TEXT:,} characters, not {shown(value)}")
    return value.strip()


def _items(value: object, name: str) -> Sequence[object]:
    items = [value] if isinstance(value, str | Mapping) else value
    if not isinstance(items, list | tuple) or len(items) > MOST_ITEMS:
        raise InputError(f"{name} must be a list of at most {MOST_ITEMS} texts, not {shown(value)}")
    return items


def _texts(value: object, name: str) -> list[str]:
    return [text for item in _items(value, name) if (text := _text(item, f"each of {name}"))]


def _evidence(value: object) -> list[opinions.Evidence]:
    pieces = []
    for item in _items(value, "evidence"):
        text, stance = (item.get("text"), item.get("stance")) if isinstance(item, Mapping) else (item, None)
        if stance is not None and (
            isinstance(stance, bool) or not isinstance(stance, int | float) or not -1 <= stance <= 1
        ):
            raise InputError(f"a stance must be a number from -1 to 1, not {shown(stance)}")
        if text := _text(text, "evidence"):
            pieces.append(opinions.Evidence(text, stance))
    if not pieces:
        raise InputError("give at least one piece of evidence")
    return pieces
