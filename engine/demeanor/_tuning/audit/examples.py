"""The worst replies: a few are kept for each rule, and a varied choice is made from those at the end."""

import heapq
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from demeanor._files.chats import Chat
from demeanor._tuning.audit.identity import digest_of
from demeanor._tuning.audit.replies import Checked

_TO_CHOOSE_FROM = 3  # times as many as are shown


@dataclass(frozen=True, order=True)
class _Candidate:
    badness: tuple[int, int, int]
    content: str  # a digest, so that the order of the input breaks no tie
    chat: str = field(compare=False)
    title: str = field(compare=False)
    place: str = field(compare=False)
    reply: Checked = field(compare=False)

    @property
    def traits(self) -> list[tuple[str, str]]:
        return [("posture", self.reply.turn.contract.posture), ("model", self.reply.model)]


class Examples:
    def __init__(self, shown: int) -> None:
        self._shown = shown
        self._heaps: dict[str, list[_Candidate]] = defaultdict(list)

    def add(self, reply: Checked, chat: Chat, chat_id: str) -> None:
        if not reply.rules:
            return
        # Of equally bad ones, a short one is the easiest to read.
        badness = (len(reply.rules), len({each.rule for each in reply.cuttable}), -len(reply.said.text))
        content = digest_of(reply.said.text)
        candidate = _Candidate(badness, content, chat_id, chat.title, chat.place, reply)
        for rule in reply.rules:
            heap = self._heaps[rule]
            if twin := next((each for each in heap if each.chat == chat_id or each.content == content), None):
                heap[heap.index(twin)] = max(twin, candidate)
                heapq.heapify(heap)
            elif len(heap) < self._shown * _TO_CHOOSE_FROM:
                heapq.heappush(heap, candidate)
            else:
                heapq.heappushpop(heap, candidate)

    def chosen(self) -> list[dict[str, Any]]:
        """Each from another chat. A rule, a posture or a model counts for less each time that it has been shown."""
        left = [each for heap in self._heaps.values() for each in heap]
        shown: Counter[object] = Counter()

        def novelty(each: _Candidate) -> tuple[float, _Candidate]:
            return sum(1 / (1 + shown[name]) for name in (*each.reply.rules, *each.traits)), each

        examples: list[dict[str, Any]] = []
        while left and len(examples) < self._shown:
            best = max(left, key=novelty)
            shown.update([*best.reply.rules, *best.traits])
            left = [each for each in left if each.chat != best.chat and each.content != best.content]
            examples.append(_example(best))
        return examples


def _example(candidate: _Candidate) -> dict[str, Any]:
    reply = candidate.reply
    repaired = reply.turn.repair(reply.said.text)
    return {
        "title": candidate.title,
        "place": candidate.place,
        "model": reply.model,
        "at": reply.at,
        "posture": reply.turn.contract.posture,
        "text": reply.turn.text,
        "reply": reply.said.text,
        "rules": reply.rules,
        "violations": [asdict(each) for each in reply.violations],
        "cut": repaired.reply,
        "remaining": sorted({each.rule for each in repaired.remaining}),
    }
