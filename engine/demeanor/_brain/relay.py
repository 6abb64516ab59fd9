"""A model server's response, whole or streamed, with its prose mended and all else as it came."""

import re

from demeanor._brain.exchange import Exchange
from demeanor._brain.steps import Steps
from demeanor._brain.voice import Voice
from demeanor._brain.wire import Json, Part, loads
from demeanor._errors import UpstreamError

_END = b"[DONE]"
_MAY_END_SENTENCE = re.compile(r"[^\w ,'-]")


def relay_whole(exchange: Exchange, body: Json) -> Steps[bool]:
    """Mends the body in place, and says whether anything changed."""
    changed = False
    for part in exchange.protocol.parts(body):
        if part.text:
            # Annotations point into the text by offset, so such a reply is checked but left as it is.
            edit = not part.message.get("annotations")
            mended = yield from exchange.mend(part.text, rewrite=not part.calls_tools, edit=edit)
            changed = changed or mended != part.text
            part.message["content"] = mended
    return changed


class StreamRelay:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange, self._protocol = exchange, exchange.protocol
        self._last: Json = {}
        self._tail = ""
        self._ended = False
        self.voices: dict[int, Voice] = {}

    @property
    def complete(self) -> bool:
        return self._ended or (bool(self.voices) and all(voice.finished for voice in self.voices.values()))

    def parse(self, frame: bytes) -> Json | None:
        """The frame's event. Comments and the end marker have none."""
        payload = self._protocol.payload(frame)
        self._ended = self._ended or payload == _END
        return loads(payload) if payload and payload != _END else None

    def is_quick(self, event: Json | None) -> bool:
        """Whether the event can end no sentence, so that `take` will need neither the encoder nor the model."""
        parts = self._protocol.parts(event) if event else []
        if len(parts) != 1 or parts[0].finished or parts[0].calls_tools:
            return not parts and not self._ended
        return not _MAY_END_SENTENCE.search(self._tail + parts[0].text) and len(self.voices) < 2

    def take(self, frame: bytes, event: Json | None) -> Steps[list[bytes | Json]]:
        """What to send for a frame: the frame itself where nothing in it changed, or else events."""
        if event is None:
            return [*((yield from self.flush()) if self._ended else ()), frame]
        if event.get("error"):
            self._exchange.fault, self._ended = UpstreamError.__name__, True
            return [*self.abandon(), frame]
        self._last = event
        before: list[bytes | Json] = []
        changed = False
        for part in self._protocol.parts(event):
            if part.index not in self.voices:
                self.voices[part.index] = Voice(self._exchange)
            voice, heard = self.voices[part.index], part.text
            self._tail = (self._tail + heard)[-1:]
            text = voice.feed(heard) if heard else ""
            if part.finished or part.calls_tools:
                text += yield from voice.finish(rewrite=not part.calls_tools)
            changed |= self._drop_stale_offsets(part, voice)
            if text != heard and heard:
                part.message["content"], changed = text, True
            elif text != heard:
                before.append(self._protocol.text_event(event, part.index, text))
        return [*before, event if changed else frame]

    def flush(self) -> Steps[list[Json]]:
        """For a server that ends its stream without finishing each choice."""
        events = []
        for index, voice in self.voices.items():
            if text := (yield from voice.finish()):
                events.append(self._protocol.text_event(self._last, index, text))
        return events

    def abandon(self) -> list[Json]:
        texts = {index: voice.abandon() for index, voice in self.voices.items()}
        return [self._protocol.text_event(self._last, index, text) for index, text in texts.items() if text]

    @staticmethod
    def _drop_stale_offsets(part: Part, voice: Voice) -> bool:
        if part.message.get("annotations") and voice.changed:
            del part.message["annotations"]
            return True
        return False
