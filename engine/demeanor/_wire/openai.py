"""OpenAI's chat completions, which most model servers speak and the Brain uses."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

from demeanor._errors import UpstreamError
from demeanor._messages import Messages
from demeanor._wire.chat import ChatCodec
from demeanor._wire.codec import Json, Part, dumps, loads
from demeanor._wire.frames import EMPTY_LINE

_END = b"[DONE]"
# How llama.cpp, vLLM and SGLang are told to fill a form.
_CONSTRAINTS = {
    "grammar", "json_schema", "structured_outputs", "structural_tag", "guided_json", "guided_regex", "guided_choice",
    "guided_grammar", "regex", "ebnf",
}  # fmt: skip
_FORMS = {*_CONSTRAINTS, "response_format", "modalities", "audio"}
_OUT_OF_TOKENS = ("length", "model_length")
_STOPPED = ("content_filter", "sensitive", "error", "abort", "network_error", "insufficient_system_resource")


class OpenAI(ChatCodec):
    route = "/v1/chat/completions"
    models_route = "/v1/models"
    stream_type = "text/event-stream"
    boundary = EMPTY_LINE

    def request(self, model: str, messages: Messages, options: Mapping[str, Any], *, stream: bool) -> Json:
        return {"model": model, **options, "messages": list(messages), "stream": stream}

    def streams(self, request: Json, content_type: str) -> bool:
        """Some servers ignore `stream`."""
        return bool(request.get("stream")) and content_type != "application/json"

    def wants_prose(self, request: Json) -> bool:
        form, modalities = request.get("response_format"), request.get("modalities")
        structured = isinstance(form, dict) and form.get("type") != "text"
        spoken = isinstance(modalities, list) and "audio" in modalities
        return not (structured or spoken or any(request.get(key) not in (None, "", False) for key in _CONSTRAINTS))

    def own_request(self, like: Json, messages: Messages, model: str, temperature: float | None) -> Json:
        request = self._carried(like, messages, model, _FORMS)
        return request if temperature is None else {**request, "temperature": temperature}

    def parts(self, body: Json) -> list[Part]:
        choices = body.get("choices")
        parts = []
        for position, choice in enumerate(choices if isinstance(choices, list) else ()):
            if isinstance(choice, dict):
                index = choice["index"] if isinstance(choice.get("index"), int) else position
                parts.append(self._part(index, choice.get("delta", choice.get("message")), choice.get("finish_reason")))
        return parts

    def message(self, body: Json) -> Json:
        """The first choice, for a caller that relies on its shape."""
        parts = self.parts(body)
        if not parts or not parts[0].source:
            raise UpstreamError("the model server's reply has no message; is it an OpenAI-compatible server?")
        tool_calls(parts[0].source)
        return parts[0].source

    def model_names(self, body: Json) -> list[str]:
        models = body.get("data") if isinstance(body.get("data"), list) else None
        return [str(model.get("id")) for model in models or () if isinstance(model, dict)]

    def finish_reason(self, body: Json) -> str | None:
        """Of the first choice, in a body that has a `message`."""
        reason = next(each for each in body["choices"] if isinstance(each, dict)).get("finish_reason")
        return reason if isinstance(reason, str) else None

    def cut_short(self, body: Json) -> bool:
        reasons = (each.get("finish_reason") for each in body["choices"] if isinstance(each, dict))
        return any(reason in _OUT_OF_TOKENS + _STOPPED for reason in reasons)

    def error(self, message: str, kind: str) -> Json:
        return {"error": {"message": message, "type": kind, "param": None, "code": None}}

    def event(self, frame: bytes) -> Json | None:
        payload = _payload(frame)
        return loads(payload) if payload and payload != _END else None

    def ends_stream(self, frame: bytes) -> bool:
        return _payload(frame) == _END

    def frame(self, event: Json) -> bytes:
        return b"data: " + dumps(event) + b"\n\n"

    def text_event(self, like: Json, index: int, text: str) -> Json:
        head: Json = {key: like[key] for key in ("id", "object", "created", "model") if key in like}
        return {**head, "choices": [{"index": index, "delta": {"content": text}, "finish_reason": None}]}


OPENAI = OpenAI()


def _payload(frame: bytes) -> bytes:
    lines = frame.removeprefix(BOM_UTF8).splitlines()
    return b"\n".join(line[5:] for line in lines if line.startswith(b"data:")).strip()


def tool_calls(message: Json) -> list[Json]:
    calls = message.get("tool_calls") or []
    if isinstance(calls, list) and all(
        isinstance(call, dict) and isinstance(call.get("function") or {}, dict) for call in calls
    ):
        return calls
    raise UpstreamError("the model server's reply has a malformed tool call")
