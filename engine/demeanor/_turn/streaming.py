"""Mend a reply that comes in pieces: what may be sent now, and what is left to send at the end."""

from fnmatch import fnmatch

from demeanor._check.cutter import Cutter
from demeanor._text.markdown import Kind, Scanner
from demeanor._turn.steps import Steps
from demeanor._turn.turn import Turn

_OVERLAP = 16


class StreamMender:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._heard: list[str] = []
        self._sent: list[str] = []
        self._cutter: Cutter | None = None
        self._leading: Scanner | None = None  # while a buffered reply may still be in its opening reasoning
        self._space = ""
        self._buffers = False
        self._released = False
        self.finished = False
        if turn.edits:
            checker = turn.checker
            unopened = any(fnmatch(turn.request.model, pattern) for pattern in checker.settings["starts_in_reasoning"])
            self._cutter = Cutter(checker, in_reasoning=unopened)
            self._buffers = checker.policy.postures[checker.contract.posture]["delivery"] == "buffer"
            if self._buffers:
                self._leading = Scanner(
                    checker.policy.splitter, checker.settings["reasoning_tags"], in_reasoning=unopened
                )

    @property
    def heard(self) -> str:
        return "".join(self._heard)

    @property
    def sent(self) -> str:
        return "".join(self._sent)

    @property
    def changed(self) -> bool:
        return not self.heard.startswith("".join(self._sent))

    def feed(self, text: str) -> str:
        self._turn.hear(text)
        self._heard.append(text)
        if self._cutter is None or self.finished:
            return self._send(text)
        with self._turn.shielded():
            return self._send(self._reasoning(text) if self._buffers else self._cutter.feed(text))
        return self._let_through()

    def release(self) -> str:
        """Edit no further: what was held back, as it came. The reply is still checked when it is finished."""
        cutter, self._cutter = self._cutter, None
        if cutter is None or self.finished:
            return ""
        self._released = True
        with self._turn.shielded():
            return self._send(self.heard[len(self.sent) :] if self._buffers else cutter.stop(self.heard))
        return self._let_through()

    def finish(self, *, rewrite: bool = True) -> Steps[str]:
        if self.finished:
            return ""
        self.finished, heard = True, self.heard
        if not heard:
            return ""
        if self._buffers and self._cutter:
            mended, sent = (yield from self._turn.mend(heard, rewrite=rewrite)), "".join(self._sent)
            return self._send(mended[len(sent) :]) if mended.startswith(sent) else self._let_through()
        rest = None
        with self._turn.shielded():
            rest = self._send(self._cutter.feed("", final=True)) if self._cutter else ""
        rest = self._let_through() if rest is None else rest
        yield from self._turn.mend(heard, delivered=self.sent if self._cutter or self._released else None)
        return rest

    def abandon(self) -> str:
        """The stream broke. Its finished sentences are delivered; half a sentence may be half an offer."""
        finished, self.finished = self.finished, True
        if self._buffers and self._cutter and not finished:
            with self._turn.shielded():
                return self._send(self._cutter.feed(self.heard).removeprefix("".join(self._sent)))
        return ""

    def _reasoning(self, text: str) -> str:
        ready = ""
        for piece in self._leading.feed(text) if self._leading else ():
            if piece.kind is Kind.REASONING:
                ready, self._space = ready + self._space + piece.text, ""
            elif piece.kind is Kind.SPACE:
                self._space += piece.text
            else:
                self._leading = None
                break
        return ready

    def _send(self, text: str) -> str:
        self._sent.append(text)
        return text

    def _let_through(self) -> str:
        """After a fault: all that was held back, from where the sent text ends."""
        self._cutter = None
        return self._send(held_back(self.heard, "".join(self._sent)))


def held_back(heard: str, sent: str) -> str:
    """What follows the sent text, from which sentences may have been cut."""
    tail = sent[-_OVERLAP:]
    at = heard.find(tail, len(sent) - len(tail))
    return heard[at + len(tail) if at >= 0 else len(sent) :]
