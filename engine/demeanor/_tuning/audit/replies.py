"""Each reply of a chat, checked under the contract of the turn before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from demeanor._check.cutter import cut
from demeanor._check.results import Violation
from demeanor._files.chats import Chat, Said
from demeanor._messages import LONGEST_TEXT
from demeanor._signals.families import Revision
from demeanor._store.database import timestamp
from demeanor._tuning.audit.identity import Seen, message_ids
from demeanor._tuning.audit.window import Window
from demeanor._turn.begin import Turns
from demeanor._turn.lines import request_of
from demeanor._turn.turn import Turn

UNKNOWN = "unknown"

_LONGEST_NAME = 200


class Unchecked(StrEnum):
    REPEATED = "repeated"
    NO_TURN = "no_turn"
    TOO_LONG = "too_long"


@dataclass(frozen=True)
class Checked:
    id: str
    position: int  # among the chat's messages, from 1
    said: Said
    line: dict[str, Any]  # the turn, as a batch line
    turn: Turn
    violations: list[Violation]

    @property
    def model(self) -> str:
        return (self.said.model or UNKNOWN)[:_LONGEST_NAME]

    @cached_property
    def at(self) -> str | None:
        return time_of(self.said)

    @cached_property
    def rules(self) -> list[str]:
        return sorted({each.rule for each in self.violations})

    @cached_property
    def cut(self) -> str:
        return cut(self.said.text, self.turn.checker) if self.violations else self.said.text

    @property
    def cuttable(self) -> list[Violation]:
        rules = self.turn.checker.policy.style_rules
        return [each for each in self.violations if rules[each.rule]["repair"] == "cut"]


def time_of(said: Said) -> str | None:
    try:
        return None if said.at is None else timestamp(said.at)
    except (OverflowError, OSError, ValueError):
        return None


class Checking:
    """One revision decides every turn, whatever is edited meanwhile."""

    def __init__(self, turns: Turns, revision: Revision, profile: str | None, seen: Seen) -> None:
        self._turns, self._revision, self._seen = turns, revision, seen
        self._policies = [revision.in_profile(profile, held=held).policy for held in (False, True)]
        self._profile = {"profile": name} if (name := self._policies[0].profile) else {}

    def replies(self, chat: Chat, chat_id: str) -> Iterator[Checked | Unchecked]:
        window = Window(self._policies)
        standing: dict[str, float] = {}  # they outlast the window, as a user's stored preferences would
        begun: tuple[dict[str, Any], Turn] | None = None
        for position, (said, id_) in enumerate(zip(chat.messages, message_ids(chat, chat_id), strict=True), 1):
            if said.role != "assistant":
                begun = None
            elif window.turn is None or len(window.turn.text) + len(said.text) > LONGEST_TEXT:
                reason = Unchecked.NO_TURN if window.turn is None else Unchecked.TOO_LONG
                yield Unchecked.REPEATED if self._seen.note(id_) else reason
            else:
                if begun is None:  # for a repeated reply too, since a later export may go on from it
                    begun = self._begin(window.turn.text, window, said, standing)
                    standing = standing | begun[1].contract.context.get("standing_requests", {})
                line, turn = begun
                if self._seen.note(id_):
                    yield Unchecked.REPEATED
                else:
                    yield Checked(id_, position, said, line, turn, turn.check(said.text).violations)
            window.add(said)

    def _begin(self, text: str, window: Window, reply: Said, standing: dict[str, float]) -> tuple[dict[str, Any], Turn]:
        history = window.history(LONGEST_TEXT - len(text) - len(reply.text))
        line = {"text": text, "history": history, **self._profile, **({"preferences": standing} if standing else {})}
        return line, self._turns.begin(request_of(line), self._revision)
