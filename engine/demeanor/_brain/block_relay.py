"""The stream of a reply that comes in blocks, with its passages of text mended one after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from demeanor._brain.relay import MAY_END_SENTENCE, StreamRelay, keeping_the_worst
from demeanor._text.offsets import mover
from demeanor._turn.steps import Steps, run
from demeanor._turn.streaming import StreamMender
from demeanor._turn.turn import Turn
from demeanor._wire.blocks import BlockCodec, Does, Moved, Step
from demeanor._wire.codec import Codec, Json, Part


@dataclass
class _Frame:
    event: Json | None
    data: bytes | None = None  # as it came, while nothing in it has changed
    added: bool = False


@dataclass
class _Mended:
    heard: str
    sent: str

    @cached_property
    def moved(self) -> Moved:
        return mover(self.heard, self.sent)


def stream_relay(turn: Turn, codec: Codec) -> StreamRelay:
    return BlockRelay(turn, codec) if isinstance(codec, BlockCodec) else StreamRelay(turn, codec)


class BlockRelay(StreamRelay):
    """The events that close a block of text wait for the next block, which tells how the passage is to end."""

    _codec: BlockCodec

    def __init__(self, turn: Turn, codec: BlockCodec) -> None:
        super().__init__(turn, codec)
        self._open: StreamMender | None = None
        self._held: list[_Frame] = []
        self._finished: list[_Mended] = []
        self._cited: _Mended | None = None  # the open passage, as it stood when it first cited
        self._calls = False
        self._next_number: int | None = None
        self._added = 0

    @property
    def complete(self) -> bool:
        return self._ended

    def is_quick(self, event: Json | None) -> bool:
        step = self._codec.step(event or {})
        if step.does is Does.WRITES and step.text and self._open and not self._held:
            return not MAY_END_SENTENCE.search(self._tail + step.text.text)
        return step.does is Does.NOTHING and not self._ended and not self._codec.failed(event or {})

    def take(self, frame: bytes, event: Json | None) -> Steps[list[bytes | Json]]:
        return self._numbered((yield from self._take(_Frame(event, frame))))

    def flush(self) -> Steps[list[Json]]:
        return _events(self._numbered((yield from self._finish(last=True)), as_events=True))

    def abandon(self) -> list[Json]:
        return _events(self._numbered(self._break_off(), as_events=True))

    def fail(self, message: str) -> list[Json]:
        error = _Frame(self._codec.stream_error(message), added=True)
        return _events(self._numbered([*self._break_off(), error], as_events=True))

    def _take(self, frame: _Frame) -> Steps[list[_Frame]]:
        step, ready = self._codec.step(frame.event or {}), []
        if frame.event and self._codec.failed(frame.event):
            self._turn.model_failed()
            self._ended, ready = True, self._break_off()
        elif step.does is Does.ENDS or self._ended:
            self._ended, ready = True, (yield from self._finish(last=True))
        elif step.does in (Does.TURNS, Does.CALLS):
            self._calls |= step.does is Does.CALLS
            ready = yield from self._finish(last=False)
        elif step.text:
            return (yield from self._write(frame, step, step.text))
        elif self._open and (self._held or step.does is Does.CLOSES):
            self._held.append(frame)
            return []
        elif self._open and step.does is Does.CITES:
            ready = self._release()
        yield from self._align(frame, step)
        return [*ready, frame]

    def _write(self, frame: _Frame, step: Step, part: Part) -> Steps[list[_Frame]]:
        ready: list[_Frame] = []
        if self._open and (self._held or step.does is Does.OPENS):
            if self._codec.runs_on(self._open.heard):
                ready, self._held = [*self._release(), *self._held], []
            else:
                ready = yield from self._finish(last=False)
        self._open, self._last = self._open or StreamMender(self._turn), frame.event or {}
        if part.cites:
            ready += self._release()
        self._tail = (self._tail + part.text)[-1:]
        if part.text and (text := self._open.feed(part.text)) != part.text:
            self._codec.put_text(part, text)
            frame.data = None
        return [*ready, frame]

    def _release(self) -> list[_Frame]:
        """From here on the passage is left as it is, as it would be in a whole reply."""
        if not self._open or self._cited:
            return []
        text = self._open.release()
        self._cited = _Mended(self._open.heard, self._open.sent)
        return self._text(text)

    def _finish(self, *, last: bool) -> Steps[list[_Frame]]:
        """Only a reply's one passage may be rewritten."""
        if not (mender := self._open):
            return []
        steps = [self._codec.step(each.event or {}) for each in self._held]
        cites = any(step.does is Does.CITES or any(each.cites for each in step.copies) for step in steps)
        ready = self._release() if cites else []
        rewrite = last and not self._calls and not any(each.heard for each in self._finished)
        ready += self._text((yield from keeping_the_worst(self._turn, mender.finish(rewrite=rewrite))))
        self._close(mender)
        held, self._held = self._held, []
        for frame, step in zip(held, steps, strict=True):
            yield from self._align(frame, step)
        return [*ready, *held]

    def _break_off(self) -> list[_Frame]:
        """A block that was closed is whole, whatever happened after it."""
        if self._held or not (mender := self._open):
            return run(self._finish(last=False), lambda ask: "")
        text = mender.abandon()
        self._close(mender)
        return self._text(text)

    def _close(self, mender: StreamMender) -> None:
        self._finished.append(_Mended(mender.heard, mender.sent))
        self._open = self._cited = None

    def _align(self, frame: _Frame, step: Step) -> Steps[None]:
        """Make what an event repeats or points at agree with what was sent."""
        event = frame.event or {}
        cited = self._cited or (self._finished[-1] if self._finished else None)
        if step.does is Does.CITES and cited and cited.sent != cited.heard:
            self._codec.shift_citations(event, cited.moved)
            frame.data = None
        # Copies are known by their text, since some servers number their blocks anew in the last event.
        unmatched = list(self._finished)
        for copy in reversed(step.copies):
            alike = [at for at, each in enumerate(unmatched) if each.heard == copy.text]
            mended = unmatched.pop(alike[-1]) if alike else (yield from self._unheard(copy))
            if mended.sent != copy.text:
                self._codec.shift_citations(copy.source, mended.moved)
                self._codec.put_copy(event, copy, mended.sent)
                frame.data = None

    def _unheard(self, copy: Part) -> Steps[_Mended]:
        """A text that came in no pieces."""
        steps = self._turn.mend(copy.text, rewrite=False, edit=not copy.cites)
        sent = (yield from keeping_the_worst(self._turn, steps)) if copy.text else ""
        self._finished.append(_Mended(copy.text, sent))
        return self._finished[-1]

    def _text(self, text: str) -> list[_Frame]:
        return [_Frame(self._codec.text_event(self._last, 0, text), added=True)] if text else []

    def _numbered(self, frames: Sequence[_Frame], *, as_events: bool = False) -> list[bytes | Json]:
        """Each added event moves the later ones up by one."""
        items: list[bytes | Json] = []
        for frame in frames:
            event, data = frame.event, None if as_events else frame.data
            if event and frame.added and self._next_number is not None:
                event = self._codec.numbered(event, self._next_number)
                self._next_number, self._added = self._next_number + 1, self._added + 1
            elif event and (number := self._codec.number(event)) is not None:
                self._next_number = number + self._added + 1
                if self._added:
                    event, data = self._codec.numbered(event, number + self._added), None
            items.append(data or event or b"")
        return items


def _events(items: Sequence[bytes | Json]) -> list[Json]:
    return [item for item in items if isinstance(item, dict)]
