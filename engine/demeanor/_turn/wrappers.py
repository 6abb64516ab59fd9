"""The person's own words and the host's, out of the text that a chat UI or a coding agent puts around them."""

from collections.abc import Sequence
from dataclasses import dataclass

from demeanor._decide.tone import Read
from demeanor._messages import Message
from demeanor._policy.compiled import Policy
from demeanor._policy.conditions import Facts
from demeanor._text.fold import Span, blank, fold

# The signals whose patterns find each kind of text. One that a database lacks finds nothing.
_WRAPPER = "wrapper"  # somebody else's text, in any message
_NOTE = "client_note"  # the client's own text in a user's message, which a person could have typed as well
_HOST_WRAPPER = "host_wrapper"
_JOB = "background_job"
_HOST_JOB = "host_job"
_QUOTED = "quoted_chat"  # the part of a job that quotes the conversation


@dataclass(frozen=True)
class Words:
    text: str
    history: tuple[Message, ...]
    teaches: bool  # the person has just said this, and nothing of the client's is left in it


class Unwrapper:
    """For one turn."""

    def __init__(self, policy: Policy, read: Read) -> None:
        self._policy, self._read = policy, read
        self._depth: int = policy.engine["history"]["depth"]
        self._notes_read = 0

    def words(self, said: Sequence[Message]) -> Words:
        """`said` ends with a user's message. One that is all the client's is no turn, so the one before it decides.

        Only as far back as a decision reads.
        """
        if self._is_shaped_as_job(said[-1].text):
            return Words(said[-1].text, tuple(said[:-1]), teaches=True)
        newest_first: list[Message] = []
        turns, teaches = 0, False
        for place, message in enumerate(reversed(said)):
            if message.role == "user" and turns <= self._depth:
                own, may_teach = self._own(message)
                if own is None:
                    continue
                newest_first.append(Message(message.role, own))
                turns += 1
                teaches = teaches or (place == 0 and may_teach)
            elif turns:
                newest_first.append(message)
        if not any(each.text for each in newest_first if each.role == "user") and (said[-1].text or not turns):
            return Words(said[-1].text, (), teaches=False)  # there is nothing else to go by
        return Words(newest_first[0].text, tuple(newest_first[:0:-1]), teaches)

    def host(self, texts: Sequence[str]) -> tuple[str, ...]:
        own = (_without(text, self._spans(fold(text), _WRAPPER, _HOST_WRAPPER)) for text in texts)
        return tuple(dict.fromkeys(filter(None, own)))

    def is_job(self, words: Words, host: Sequence[str], *, seems_one: bool) -> bool:
        """A person can type a job's markers, so danger outside the chat that it quotes makes it a turn."""
        if any(self._spans(fold(text), _HOST_JOB) for text in host):
            return True
        if not seems_one:
            return False
        if words.history:
            return not self._alarms(words.text)
        quoted = self._spans(fold(words.text), _QUOTED)
        return not (quoted and self._alarms(_without(words.text, quoted)))

    def _is_shaped_as_job(self, text: str) -> bool:
        """A job may quote a wrapper, and a retrieved document may quote a job. What comes first tells which."""
        folded = fold(text)
        if not self._spans(folded, _JOB):
            return False
        wrappers, quoted = self._spans(folded, _WRAPPER), self._spans(folded, _QUOTED)
        return not wrappers or bool(quoted and min(quoted) < min(wrappers))

    def _own(self, message: Message) -> tuple[str | None, bool]:
        """Its words, or None if it is all the client's; and whether they may teach."""
        notes: list[str] = []
        own, with_notes, is_wrapped = [], [], False
        for part in message.parts or (message.text,):
            folded = fold(part)
            wrappers, noted = self._spans(folded, _WRAPPER), self._spans(folded, _NOTE)
            is_wrapped = is_wrapped or bool(wrappers or noted)
            own.append(_without(part, wrappers + noted))
            with_notes.append(_without(part, wrappers))
            unwrapped = blank(part, wrappers)
            notes += filter(None, (" ".join(unwrapped[start:end].split()) for start, end in noted))
        if not is_wrapped:
            return message.text, True
        if notes and self._notes_read <= self._depth:
            self._notes_read += 1
            if self._alarms(_joined(notes)):
                return _joined(with_notes), False
        if text := _joined(own):
            return text, True
        return None if notes else "", False  # a file that is sent without a word is a turn, as an image is

    def _alarms(self, text: str) -> bool:
        policy, facts = self._policy, Facts()
        policy.put_signals(facts, "signal", self._read(text).strengths)
        return any(clamp["key"] in policy.stakes["held"] for clamp in policy.holding("clamp", facts))

    def _spans(self, folded: str, *signals: str) -> list[Span]:
        return [(hit.start, hit.end) for signal in signals for hit in self._policy.matcher_of(signal).find(folded)]


def _without(text: str, spans: list[Span]) -> str:
    return blank(text, spans, filler="").strip() if spans else text


def _joined(texts: list[str]) -> str:
    return "\n".join(dict.fromkeys(text for text in texts if text.strip()))
