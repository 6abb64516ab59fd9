"""The two chat protocols: where the prose is in each, and how a stream is framed. Nothing else is interpreted."""

import json
import re
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from demeanor._errors import UpstreamError

Json = dict[str, Any]

LONGEST_FRAME = 64 << 20


@dataclass(frozen=True)
class Part:
    """One choice of a response, or its share of one event. `message` is edited in place."""

    index: int
    message: Json
    finished: bool

    @property
    def text(self) -> str:
        content = self.message.get("content")
        return content if isinstance(content, str) else ""

    @property
    def calls_tools(self) -> bool:
        return bool(self.message.get("tool_calls") or self.message.get("function_call"))


class Protocol(ABC):
    path: str
    stream_type: str
    streams_by_default: bool
    boundary: re.Pattern[bytes]

    @abstractmethod
    def wants_prose(self, request: Json) -> bool: ...

    @abstractmethod
    def parts(self, body: Json) -> list[Part]: ...

    @abstractmethod
    def payload(self, frame: bytes) -> bytes: ...

    @abstractmethod
    def frame(self, event: Json) -> bytes: ...

    @abstractmethod
    def text_event(self, like: Json, index: int, text: str) -> Json:
        """An event that carries only this text, in the stream that `like` belongs to."""

    @abstractmethod
    def plain_request(self, request: Json, messages: list[dict[str, str]], model: str, temperature: float) -> Json:
        """A request of Demeanor's own, such as for a rewrite, to the server that took `request`."""

    @abstractmethod
    def error(self, message: str, kind: str) -> Json: ...

    @abstractmethod
    def cut_short(self, body: Json) -> bool: ...

    def streams(self, request: Json) -> bool:
        return bool(self.streams_by_default if request.get("stream") is None else request["stream"])

    def answer(self, body: Json) -> str:
        """The text of a rewrite."""
        parts = self.parts(body)
        if not parts or self.cut_short(body):
            raise UpstreamError("the model's rewrite was empty or cut short")
        return parts[0].text


class _OpenAI(Protocol):
    path = "/chat/completions"
    stream_type = "text/event-stream"
    streams_by_default = False
    boundary = re.compile(rb"\n\r?\n|\n\r(?=[^\n])|\r\r")  # an empty line, with any mix of line ends

    def wants_prose(self, request: Json) -> bool:
        form, modalities = request.get("response_format"), request.get("modalities")
        structured = isinstance(form, dict) and form.get("type") != "text"
        spoken = isinstance(modalities, list) and "audio" in modalities
        return not (structured or spoken or request.get("grammar") or request.get("json_schema"))

    def parts(self, body: Json) -> list[Part]:
        choices = body.get("choices")
        parts = []
        for position, choice in enumerate(choices if isinstance(choices, list) else ()):
            if isinstance(choice, dict):
                message = choice.get("delta", choice.get("message"))
                index = choice["index"] if isinstance(choice.get("index"), int) else position
                parts.append(
                    Part(index, message if isinstance(message, dict) else {}, bool(choice.get("finish_reason")))
                )
        return parts

    def payload(self, frame: bytes) -> bytes:
        lines = frame.removeprefix(BOM_UTF8).splitlines()
        return b"\n".join(line[5:] for line in lines if line.startswith(b"data:")).strip()

    def frame(self, event: Json) -> bytes:
        return b"data: " + dumps(event) + b"\n\n"

    def text_event(self, like: Json, index: int, text: str) -> Json:
        head: Json = {key: like[key] for key in ("id", "object", "created", "model") if key in like}
        return {**head, "choices": [{"index": index, "delta": {"content": text}, "finish_reason": None}]}

    def plain_request(self, request: Json, messages: list[dict[str, str]], model: str, temperature: float) -> Json:
        return {"model": model, "messages": messages, "temperature": temperature, "stream": False}

    def error(self, message: str, kind: str) -> Json:
        return {"error": {"message": message, "type": kind, "param": None, "code": None}}

    def cut_short(self, body: Json) -> bool:
        return any(isinstance(each, dict) and each.get("finish_reason") == "length" for each in body["choices"])


class _Ollama(Protocol):
    path = "/api/chat"
    stream_type = "application/x-ndjson"
    streams_by_default = True
    boundary = re.compile(rb"\n")

    def wants_prose(self, request: Json) -> bool:
        return not request.get("format")

    def parts(self, body: Json) -> list[Part]:
        message = body.get("message")
        if not isinstance(message, dict) and not body.get("done"):
            return []
        return [Part(0, message if isinstance(message, dict) else {}, bool(body.get("done")))]

    def payload(self, frame: bytes) -> bytes:
        return frame.strip()

    def frame(self, event: Json) -> bytes:
        return dumps(event) + b"\n"

    def text_event(self, like: Json, index: int, text: str) -> Json:
        head: Json = {key: like[key] for key in ("model", "created_at") if key in like}
        return {**head, "message": {"role": "assistant", "content": text}, "done": False}

    def plain_request(self, request: Json, messages: list[dict[str, str]], model: str, temperature: float) -> Json:
        # Other options, such as another context size, would make Ollama load the model again.
        like = request if model == request.get("model") else {}
        kept: Json = {key: like[key] for key in ("keep_alive", "think") if key in like}
        options = {**(like["options"] if isinstance(like.get("options"), dict) else {}), "temperature": temperature}
        return {"model": model, "messages": messages, "options": options, "stream": False, **kept}

    def error(self, message: str, kind: str) -> Json:
        return {"error": message}

    def cut_short(self, body: Json) -> bool:
        return body.get("done_reason") == "length"


OPENAI: Protocol = _OpenAI()
OLLAMA: Protocol = _Ollama()


def tool_calls(message: Json) -> list[Json]:
    """The calls of a message, or their shares in a delta, for a caller that relies on their shape."""
    calls = message.get("tool_calls") or []
    if isinstance(calls, list) and all(
        isinstance(call, dict) and isinstance(call.get("function") or {}, dict) for call in calls
    ):
        return calls
    raise UpstreamError("the model server's reply has a malformed tool call")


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


class Frames:
    """Whole frames, each with its terminator, from bytes that arrive in any pieces."""

    def __init__(self, protocol: Protocol) -> None:
        self._boundary = protocol.boundary
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        resume = max(0, len(self._buffer) - 3)
        self._buffer += data
        ends = [boundary.end() for boundary in self._boundary.finditer(self._buffer, resume)]
        frames = [bytes(self._buffer[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        del self._buffer[: ends[-1] if ends else 0]
        if len(self._buffer) > LONGEST_FRAME:
            raise UpstreamError(f"the model server sent an event of over {LONGEST_FRAME >> 20} MiB")
        return iter(frames)

    def rest(self) -> bytes:
        rest, self._buffer = bytes(self._buffer), bytearray()
        return rest
