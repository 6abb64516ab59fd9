"""The chats in which tics are counted: all of them while they fit, and after that a fair sample of each model's."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from demeanor._files.chats import Chat
from demeanor._tuning.audit.identity import digest_of
from demeanor._tuning.audit.replies import Checked

_LEAST_CHATS = 100  # no chat takes more of the room than one part in this many
_OVERHEAD = 100  # what a reply costs in memory beside its text, so that very short ones are bounded too


@dataclass(frozen=True)
class Exchange:
    turn: str
    reply: str
    cut: str  # what the policy leaves of the reply


@dataclass(order=True)
class Talk:
    """One model's part in one chat."""

    lot: str  # a digest of the user's turns. The highest are kept, whatever the order of the input.
    size: int = 0
    host: str = field(default="", compare=False)
    exchanges: list[Exchange] = field(default_factory=list, compare=False)


@dataclass
class _Pile:
    talks: list[Talk] = field(default_factory=list)
    lots: set[str] = field(default_factory=set)
    dropped: str = ""  # the highest lot that did not fit


class Sample:
    def __init__(self, room: int) -> None:
        self._room = self._spare = room
        self._lot = ""
        self._open: dict[str, Talk] = {}
        self._piles: dict[str, _Pile] = defaultdict(_Pile)
        self._sizes: Counter[str] = Counter()

    def begin_chat(self, chat: Chat) -> None:
        self._lot = digest_of(*(said.text for said in chat.messages if said.role == "user"))

    def add(self, reply: Checked) -> None:
        """Chats in which the user said the very same are related, and only one of them is kept."""
        pile, most = self._piles[reply.model], self._room // _LEAST_CHATS
        if self._lot <= pile.dropped or self._lot in pile.lots:
            return
        if reply.model not in self._open:
            host = "\n".join(each["content"] for each in reply.line["history"] if each["role"] == "system")[: most // 2]
            self._open[reply.model] = Talk(self._lot, len(host), host)
        talk = self._open[reply.model]
        if talk.size < most:
            turn, text = reply.turn.text[: most // 2], reply.said.text[:most]
            talk.exchanges.append(Exchange(turn, text, reply.cut[:most]))
            talk.size += len(turn) + len(text) + _OVERHEAD

    def end_chat(self) -> None:
        for model, talk in self._open.items():
            heapq.heappush(self._piles[model].talks, talk)
            self._piles[model].lots.add(talk.lot)
            self._sizes[model] += talk.size
            self._spare -= talk.size
        self._open = {}
        while self._spare < 0:
            model = self._sizes.most_common(1)[0][0]
            pile = self._piles[model]
            talk = heapq.heappop(pile.talks)
            pile.lots.remove(talk.lot)
            pile.dropped = talk.lot
            self._sizes[model] -= talk.size
            self._spare += talk.size

    def models(self) -> Iterator[tuple[str, list[Talk], bool]]:
        """Each with its chats, and whether some were left out."""
        for model, pile in self._piles.items():
            yield model, sorted(pile.talks), bool(pile.dropped)
