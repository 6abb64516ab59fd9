"""Between a codec and a turn: a client's request in, and the response out, with only its prose mended."""

import re
from typing import Any

from demeanor._turn.request import Request
from demeanor._turn.steps import Steps
from demeanor._turn.streaming import StreamMender
from demeanor._turn.turn import Turn
from demeanor._wire.blocks import BlockCodec
from demeanor._wire.codec import Codec, Json, Part

MAY_END_SENTENCE = re.compile(r"[^\w ,'-]")


def request_in(codec: Codec, body: Json, **fields: Any) -> Request:
    return Request(
        messages=codec.conversation(body),
        model=codec.model(body),
        wants_prose=codec.wants_prose(body),
        allows_edits=codec.allows_edits(body),
        **fields,
    )


def directed_body(codec: Codec, body: Json, turn: Turn) -> Json:
    """The same object if nothing changes."""
    body = body if turn.model == turn.request.model else codec.with_model(body, turn.model)
    return codec.with_conversation(body, turn.messages) if turn.is_directed else body


def relay_whole(turn: Turn, codec: Codec, body: Json) -> Steps[bool]:
    """Mends the body in place, and says whether anything changed."""
    changed, parts = False, [part for part in codec.parts(body) if part.text]
    are_passages = isinstance(codec, BlockCodec) and len(parts) > 1  # of one reply, and none is the whole of it
    for part in parts:
        turn.hear(part.text)
    for part in parts:
        # An edit would move what citations point at, so such a reply is checked but left as it is.
        steps = turn.mend(part.text, rewrite=not (part.calls_tools or are_passages), edit=not part.cites)
        mended = yield from (keeping_the_worst(turn, steps) if are_passages else steps)
        if mended != part.text:
            codec.put_whole(body, part, mended)
            changed = True
    return changed


def keeping_the_worst(turn: Turn, mending: Steps[str]) -> Steps[str]:
    """Of a reply's passages, the turn records the one that broke the most rules."""
    earlier, turn.result = turn.result, None
    text = yield from mending
    results = [each for each in (earlier, turn.result) if each is not None]
    turn.result = max(results, key=lambda each: len(each.violations), default=None)
    return text


class StreamRelay:
    def __init__(self, turn: Turn, codec: Codec) -> None:
        self._turn, self._codec = turn, codec
        self._last: Json = {}
        self._tail = ""
        self._ended = False
        self.menders: dict[int, StreamMender] = {}  # one for each choice

    @property
    def complete(self) -> bool:
        return self._ended or (bool(self.menders) and all(each.finished for each in self.menders.values()))

    def parse(self, frame: bytes) -> Json | None:
        event = self._codec.event(frame)
        self._ended = self._ended or (event is None and self._codec.ends_stream(frame))
        return event

    def is_quick(self, event: Json | None) -> bool:
        """Whether the event can end no sentence, so that `take` will need neither the encoder nor the model."""
        parts = self._codec.parts(event) if event else []
        if len(parts) != 1 or parts[0].finished or parts[0].calls_tools or parts[0].cites:
            return not parts and not self._ended
        return not MAY_END_SENTENCE.search(self._tail + parts[0].text) and len(self.menders) < 2

    def take(self, frame: bytes, event: Json | None) -> Steps[list[bytes | Json]]:
        """What to send for a frame: the frame itself where nothing in it changed, or else events."""
        if event is None:
            return [*((yield from self.flush()) if self._ended else ()), frame]
        if self._codec.failed(event):
            self._turn.model_failed()
            self._ended = True
            return [*self.abandon(), frame]
        self._last = event
        before: list[bytes | Json] = []
        changed = False
        for part in self._codec.parts(event):
            if part.index not in self.menders:
                self.menders[part.index] = StreamMender(self._turn)
            mender, heard = self.menders[part.index], part.text
            self._tail = (self._tail + heard)[-1:]
            text = mender.feed(heard) if heard else ""
            # A citation needs the text before it settled.
            if part.finished or part.calls_tools or (part.cites and mender.heard):
                text += yield from mender.finish(rewrite=not (part.calls_tools or part.cites))
            changed |= self._move_stale_citations(part, mender)
            if text != heard and heard:
                self._codec.put_text(part, text)
                changed = True
            elif text != heard:
                before.append(self._codec.text_event(event, part.index, text))
        return [*before, event if changed else frame]

    def flush(self) -> Steps[list[Json]]:
        """For a server that ends its stream without finishing each choice."""
        events = []
        for index, mender in self.menders.items():
            if text := (yield from mender.finish()):
                events.append(self._codec.text_event(self._last, index, text))
        return events

    def abandon(self) -> list[Json]:
        texts = {index: mender.abandon() for index, mender in self.menders.items()}
        return [self._codec.text_event(self._last, index, text) for index, text in texts.items() if text]

    def fail(self, message: str) -> list[Json]:
        """The last events of a stream that broke."""
        return [*self.abandon(), self._codec.stream_error(message)]

    def _move_stale_citations(self, part: Part, mender: StreamMender) -> bool:
        if stale := part.cites and mender.changed:
            self._codec.move_citations(part, mender.heard, mender.sent)
        return stale
