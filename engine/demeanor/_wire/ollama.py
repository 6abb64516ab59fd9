"""Ollama's own chat protocol."""

from demeanor._messages import Messages
from demeanor._wire.chat import ChatCodec
from demeanor._wire.codec import Json, Part, dumps, loads
from demeanor._wire.frames import LINE


class Ollama(ChatCodec):
    route = "/api/chat"
    stream_type = "application/x-ndjson"
    boundary = LINE

    def streams(self, request: Json, content_type: str) -> bool:
        """It does by default. A server that ignores that sends one line, which reads the same either way."""
        return request.get("stream") is None or bool(request["stream"])

    def wants_prose(self, request: Json) -> bool:
        return not request.get("format")

    def own_request(self, like: Json, messages: Messages, model: str, temperature: float | None) -> Json:
        request = self._carried(like, messages, model, {"format"})
        if temperature is not None:
            options = like["options"] if isinstance(like.get("options"), dict) else {}
            request["options"] = {**options, "temperature": temperature}
        return request

    def parts(self, body: Json) -> list[Part]:
        if not isinstance(body.get("message"), dict) and not body.get("done"):
            return []
        return [self._part(0, body.get("message"), body.get("done"))]

    def cut_short(self, body: Json) -> bool:
        return body.get("done_reason") == "length"

    def error(self, message: str, kind: str) -> Json:
        return {"error": message}

    def event(self, frame: bytes) -> Json | None:
        return loads(frame) if frame.strip() else None

    def ends_stream(self, frame: bytes) -> bool:
        """Its last event says so itself."""
        return False

    def frame(self, event: Json) -> bytes:
        return dumps(event) + b"\n"

    def text_event(self, like: Json, index: int, text: str) -> Json:
        head: Json = {key: like[key] for key in ("model", "created_at") if key in like}
        return {**head, "message": {"role": "assistant", "content": text}, "done": False}


OLLAMA = Ollama()
