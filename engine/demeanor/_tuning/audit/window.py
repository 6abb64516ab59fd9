"""The part of a growing conversation that a decision reads, so that a late turn costs no more than an early one."""

from collections import deque
from collections.abc import Sequence

from demeanor._files.chats import Said
from demeanor._policy.compiled import Policy

Placed = tuple[int, Said]


class Window:
    def __init__(self, policies: Sequence[Policy]) -> None:
        """It holds enough for whichever of the policies decides."""
        repeats = [each.engine["check"]["repeats"] for each in policies]
        self._replies: deque[Placed] = deque(maxlen=max(1, *(max(r["replies"], r["in_a_row"]) for r in repeats)))
        self._hosts: deque[Placed] = deque(maxlen=max(each.reading["host"]["messages"] for each in policies))
        # Each of the user's turns, with the replies that stood before it when it was said.
        self._turns: deque[list[Placed]] = deque(maxlen=1 + max(each.engine["history"]["depth"] for each in policies))
        self._before_turn: list[Placed] = []
        self._first: dict[str, Placed] = {}  # the system prompt, and the turn that may have opened a story
        self._host_texts: set[str] = set()
        self._count = 0

    def add(self, said: Said) -> None:
        placed, self._count = (self._count, said), self._count + 1
        if said.role == "assistant":
            self._replies.append(placed)
        elif said.role == "user":
            self._before_turn = [*self._replies]
            self._turns.append([*self._before_turn[-1:], placed])
            self._first.setdefault(said.role, placed)
        elif said.text and said.text not in self._host_texts:
            self._host_texts.add(said.text)
            self._hosts.append(placed)
            self._first.setdefault(said.role, placed)

    @property
    def turn(self) -> Said | None:
        return self._turns[-1][-1][1] if self._turns else None

    def history(self, room: int) -> list[dict[str, str]]:
        """All but the user's last turn, in at most `room` characters. The host's and then the latest go in first."""
        kept = dict([*self._first.values(), *self._hosts, *self._before_turn])
        for each in self._turns:
            kept.update(each)
        del kept[self._turns[-1][-1][0]]
        if sum(len(said.text) for said in kept.values()) > room:
            for place in sorted(kept, key=lambda place: (kept[place].role != "system", -place)):
                if len(kept[place].text) > room:
                    del kept[place]
                else:
                    room -= len(kept[place].text)
        return [{"role": said.role, "content": said.text} for _, said in sorted(kept.items())]
