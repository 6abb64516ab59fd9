"""What the rest of Demeanor may ask of a protocol. Whatever a codec does not name passes through unread."""

import json
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from demeanor._errors import UpstreamError
from demeanor._messages import Messages

Json = dict[str, Any]

PLACE = "place"  # in a message that a codec has made from another shape: where in the request it came from


@dataclass
class Part:
    """One choice of a response, or its share of one event."""

    index: int
    text: str
    finished: bool
    calls_tools: bool
    cites: bool  # something points into the text by offset
    source: Json  # where the text is in the body; only the codec looks inside


class Codec(ABC):
    route: str  # the same path at the proxy and at the model server
    stream_type: str
    boundary: re.Pattern[bytes]  # between the frames of a stream

    # The request

    def headers(self, key: str | None) -> dict[str, str]:
        """What the protocol wants besides the model server's key as a bearer token."""
        return {}

    @abstractmethod
    def conversation(self, request: Json) -> Messages:
        """As OpenAI-style messages; empty if the request has none."""

    @abstractmethod
    def with_conversation(self, request: Json, messages: Messages) -> Json: ...

    @abstractmethod
    def model(self, request: Json) -> str: ...

    def with_model(self, request: Json, model: str) -> Json:
        return {**request, "model": model}

    @abstractmethod
    def user(self, request: Json) -> object:
        """Whatever the client gave as the user's id."""

    @abstractmethod
    def streams(self, request: Json, content_type: str) -> bool:
        """Whether the response, which has this type, is to be read as a stream."""

    @abstractmethod
    def wants_prose(self, request: Json) -> bool: ...

    @abstractmethod
    def allows_edits(self, request: Json) -> bool: ...

    @abstractmethod
    def own_request(self, like: Json, messages: Messages, model: str, temperature: float | None) -> Json:
        """A request of Demeanor's own, such as for a rewrite, to the server that took `like`."""

    # The response, or one event of it

    @abstractmethod
    def parts(self, body: Json) -> list[Part]: ...

    @abstractmethod
    def put_text(self, part: Part, text: str) -> None: ...

    def put_whole(self, body: Json, part: Part, text: str) -> None:
        """In every place where the body has it."""
        self.put_text(part, text)

    @abstractmethod
    def drop_citations(self, part: Part) -> None: ...

    def move_citations(self, part: Part, heard: str, sent: str) -> None:
        """They point into `heard`, but the client has `sent`."""
        self.drop_citations(part)

    @abstractmethod
    def cut_short(self, body: Json) -> bool: ...

    @abstractmethod
    def failed(self, body: Json) -> bool:
        """An error can come with status 200."""

    @abstractmethod
    def error(self, message: str, kind: str) -> Json: ...

    def refusal(self, message: str, kind: str, status: int) -> Json:
        return self.error(message, kind)

    # The stream

    def stream_error(self, message: str) -> Json:
        return self.error(message, "server_error")

    @abstractmethod
    def event(self, frame: bytes) -> Json | None:
        """Comments and the end marker have none."""

    @abstractmethod
    def ends_stream(self, frame: bytes) -> bool: ...

    @abstractmethod
    def frame(self, event: Json) -> bytes: ...

    @abstractmethod
    def text_event(self, like: Json, index: int, text: str) -> Json:
        """An event that carries only this text, in the stream that `like` belongs to."""

    def text(self, body: Json) -> str:
        parts = self.parts(body)
        return parts[0].text if parts else ""

    def answer(self, body: Json) -> str:
        """The text of a rewrite, which is of no use unless it is whole."""
        if not self.parts(body) or self.cut_short(body):
            raise UpstreamError("the model's rewrite was empty or cut short")
        return self.text(body)


def dumps(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def loads(data: bytes) -> Json:
    """A model server's JSON object."""
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise UpstreamError("the model server's reply is not a JSON object")
    return body
