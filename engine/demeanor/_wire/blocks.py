"""What Messages and Responses have in common: a reply is a row of typed blocks, of which some are text."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from demeanor._errors import UpstreamError
from demeanor._messages import Messages
from demeanor._wire.codec import PLACE, Codec, Json, Part, loads
from demeanor._wire.frames import EMPTY_LINE
from demeanor._wire.sse import named_frame, payload

Moved = Callable[[int], int]  # from an offset in the text as it came, to the one in the text as it was sent

_END = b"[DONE]"  # some servers add it
_SENTENCE_END = re.compile(r"[.!?。！？\n][\"”’)*_]*\Z")


class Does(Enum):
    """What an event does to the reply."""

    OPENS = auto()  # a block of text
    WRITES = auto()
    CITES = auto()
    CLOSES = auto()  # any block
    TURNS = auto()  # to something else that is no tool, such as thinking
    CALLS = auto()  # a tool, or opens any other kind of block
    ENDS = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Step:
    does: Does
    text: Part | None = None  # what the event adds
    copies: list[Part] = field(default_factory=list)  # whole texts that it repeats


class BlockCodec(Codec):
    """Each of its `parts` is a passage: one block of text, or several that a sentence runs across."""

    stream_type = "text/event-stream"
    boundary = EMPTY_LINE
    system_field: str
    history_field: str  # a message's PLACE is its index there, or None for the system prompt
    text_type: str  # of a block of text in a request
    cache_mark: str
    of_the_conversation: tuple[str, ...]  # fields that mean nothing without it
    of_the_first_call: tuple[str, ...]
    of_the_model: tuple[str, ...]  # another one may refuse them
    splits_sentences: bool  # whether one can run on into the next block

    @abstractmethod
    def role(self, item: Json) -> object:
        """As OpenAI's chat would have it. Whatever belongs to a tool round is `tool`."""

    @abstractmethod
    def natural_end(self, body: Json) -> bool: ...

    @abstractmethod
    def step(self, event: Json) -> Step: ...

    def history(self, request: Json) -> list[object]:
        items = request.get(self.history_field)
        return items if isinstance(items, list) else []

    def conversation(self, request: Json) -> Messages:
        """System messages come first, so that one after the user's does not make the turn look old."""
        system = request.get(self.system_field)
        host = [self._message("system", system, None)] if system else []
        said = []
        for place, item in enumerate(self.history(request)):
            if isinstance(item, dict) and (role := self.role(item)) in ("system", "developer"):
                host.append(self._message(role, item.get("content"), place))
            elif isinstance(item, dict) and role:
                said.append(self._message(role, None if role == "tool" else item.get("content"), place))
        return [*host, *said]

    def with_conversation(self, request: Json, messages: Messages) -> Json:
        """The messages are those of `conversation`, but for their content."""
        changed = dict(request)
        for before, after in zip(self.conversation(request), messages, strict=True):
            if before == after:
                continue
            if (place := before[PLACE]) is None:
                changed[self.system_field] = self._content(request[self.system_field], after["content"])
            else:
                items = changed[self.history_field] = list(changed[self.history_field])
                items[place] = {**items[place], "content": self._content(items[place].get("content"), after["content"])}
        return changed

    def own_request(self, like: Json, messages: Messages, model: str, temperature: float | None) -> Json:
        if all(PLACE in each for each in messages):
            request = self.with_conversation(like, messages)
        else:
            request = {key: value for key, value in like.items() if key not in self.of_the_conversation}
            request[self.history_field] = list(messages)
        dropped = self.of_the_first_call + (() if model == self.model(like) else self.of_the_model)
        request = {key: value for key, value in request.items() if key not in dropped}
        request = request if temperature is None else {**request, "temperature": temperature}
        return self.with_model(request, model) if model else request

    def model(self, request: Json) -> str:
        model = request.get("model")
        return model if isinstance(model, str) else ""

    def streams(self, request: Json, content_type: str) -> bool:
        return bool(request.get("stream")) and content_type != "application/json"

    def put_text(self, part: Part, text: str) -> None:
        part.text = part.source["text"] = text

    def put_copy(self, event: Json, part: Part, text: str) -> None:
        self.put_text(part, text)

    def cut_short(self, body: Json) -> bool:
        return not self.natural_end(body)

    def text(self, body: Json) -> str:
        return "\n\n".join(part.text for part in self.parts(body))

    def answer(self, body: Json) -> str:
        if any(part.cites for part in self.parts(body)):
            raise UpstreamError("the model's rewrite would lose its citations")
        return super().answer(body)

    def runs_on(self, text: str) -> bool:
        """Whether a block of text that comes straight after this one belongs to the same passage."""
        return self.splits_sentences and bool(text) and not _SENTENCE_END.search(text[-8:])

    def event(self, frame: bytes) -> Json | None:
        data = payload(frame)
        return loads(data) if data and data != _END else None

    def ends_stream(self, frame: bytes) -> bool:
        return payload(frame) == _END

    def frame(self, event: Json) -> bytes:
        return named_frame(event)

    def number(self, event: Json) -> int | None:
        """Its place in the stream, in a protocol that counts events."""
        return None

    def numbered(self, event: Json, number: int) -> Json:
        return event

    def shift_citations(self, holder: Json, moved: Moved) -> None:
        """Make the offsets in a copy's source, or in an event that cites, follow an edit of their text."""

    def _message(self, role: object, content: object, place: int | None) -> Json:
        if isinstance(content, list):
            content = [{**each, "type": "text"} if _is(each, self.text_type) else each for each in content]
        return {"role": role, "content": content, PLACE: place}

    def _content(self, given: object, directed: object) -> object:
        """What lies before a cache mark stays as it is, since the next request will have it without the directive."""
        if not isinstance(given, list) or not isinstance(directed, list):
            return directed
        marked = max((at for at, each in enumerate(given) if field_of(each, self.cache_mark)), default=-1)
        blocks, added = list(given), directed[len(given) :]
        for at, (old, new) in enumerate(zip(given, directed, strict=False)):
            if (text := text_in(new)) != text_in(old) and at > marked:
                blocks[at] = {**old, "text": text}
            elif text != text_in(old):
                added.append({"text": text.replace(text_in(old), "", 1)})
        return [*blocks, *({**each, "type": self.text_type} for each in added)]


def field_of(value: object, *names: str) -> object:
    """None wherever the JSON has another shape."""
    for name in names:
        value = value.get(name) if isinstance(value, Mapping) else None
    return value


def objects(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def text_in(block: object, name: str = "text") -> str:
    text = field_of(block, name)
    return text if isinstance(text, str) else ""


def part_of(source: Json, *, cites: object = False, name: str = "text") -> Part:
    return Part(0, text_in(source, name), finished=False, calls_tools=False, cites=bool(cites), source=source)


def _is(block: object, kind: str) -> bool:
    return field_of(block, "type") == kind
