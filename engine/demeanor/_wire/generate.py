"""Ollama's plain generation: one prompt, with any history in `context` as tokens."""

from demeanor._messages import Messages
from demeanor._wire.codec import PLACE, Json, Part
from demeanor._wire.ollama import Ollama

# With these the prompt is no message to a chat model: it is templated by the client, code to fill in, or a picture's.
_NO_CHAT = ("raw", "suffix", "template", "width", "height", "steps")
_OF_THE_CONVERSATION = ("system", "context", "images")


class Generate(Ollama):
    route = "/api/generate"

    def conversation(self, request: Json) -> Messages:
        prompt, system = request.get("prompt"), request.get("system")
        if not isinstance(prompt, str) or not prompt or any(map(request.get, _NO_CHAT)):
            return []
        host = [{"role": "system", "content": system, PLACE: "system"}] if system and isinstance(system, str) else []
        return [*host, {"role": "user", "content": prompt, PLACE: "prompt"}]

    def with_conversation(self, request: Json, messages: Messages) -> Json:
        return {**request, **{each.get(PLACE, "prompt"): each["content"] for each in messages}}

    def own_request(self, like: Json, messages: Messages, model: str, temperature: float | None) -> Json:
        dropped: tuple[str, ...] = () if all(PLACE in each for each in messages) else _OF_THE_CONVERSATION
        if model != self.model(like):  # it has other tokens, and refuses to think if it cannot
            dropped += ("context", "think") if like.get("think") else ("context",)
        request = {key: value for key, value in like.items() if key not in (*dropped, "format")}
        if temperature is not None:
            options = like["options"] if isinstance(like.get("options"), dict) else {}
            request["options"] = {**options, "temperature": temperature}
        return {**self.with_conversation(request, messages), "model": model, "stream": False}

    def parts(self, body: Json) -> list[Part]:
        text = body.get("response")
        if not isinstance(text, str) and not body.get("done"):
            return []
        text = text if isinstance(text, str) else ""
        return [Part(0, text, bool(body.get("done")), bool(body.get("tool_calls")), cites=False, source=body)]

    def put_text(self, part: Part, text: str) -> None:
        part.text = part.source["response"] = text

    def cut_short(self, body: Json) -> bool:
        return body.get("done_reason", "stop") != "stop" or not body.get("done")

    def text_event(self, like: Json, index: int, text: str) -> Json:
        head: Json = {key: like[key] for key in ("model", "created_at") if key in like}
        return {**head, "response": text, "done": False}


GENERATE = Generate()
