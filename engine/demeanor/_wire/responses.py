"""OpenAI's Responses."""

from demeanor._messages import Messages
from demeanor._wire.blocks import BlockCodec, Does, Moved, Step, field_of, objects, part_of
from demeanor._wire.codec import Json, Part
from demeanor._wire.openai import OPENAI

_DELTA = "response.output_text.delta"
_OFFSETS = ("start_index", "end_index", "index")


class Responses(BlockCodec):
    route = "/v1/responses"
    system_field, history_field, text_type = "instructions", "input", "input_text"
    cache_mark = "prompt_cache_breakpoint"
    of_the_conversation = (
        "instructions", "prompt", "previous_response_id", "context_management", "tools", "tool_choice",
        "parallel_tool_calls", "max_tool_calls",
    )  # fmt: skip
    of_the_first_call = ("stream", "stream_options", "conversation")  # a stored conversation would get the turn twice
    of_the_model = ("reasoning", "include")
    splits_sentences = False

    def history(self, request: Json) -> list[object]:
        """A background request is answered before there is any text."""
        if request.get("background"):
            return []
        given = request.get("input")
        return [{"role": "user", "content": given}] if given and isinstance(given, str) else super().history(request)

    def role(self, item: Json) -> object:
        return item.get("role") if item.get("type") in (None, "message") and "role" in item else "tool"

    def with_conversation(self, request: Json, messages: Messages) -> Json:
        if not isinstance(request.get("input"), str):
            return super().with_conversation(request, messages)
        changed = super().with_conversation({**request, "input": self.history(request)}, messages)
        return {**changed, "input": changed["input"][0]["content"]}

    def user(self, request: Json) -> object:
        return OPENAI.user(request)

    def wants_prose(self, request: Json) -> bool:
        constrained = request.get("structured_outputs") or request.get("grammar") or request.get("json_schema")
        return field_of(request, "text", "format", "type") in (None, "text") and not constrained

    def allows_edits(self, request: Json) -> bool:
        """Log probabilities describe the text as the model wrote it."""
        include = request.get("include")
        included = isinstance(include, list) and "message.output_text.logprobs" in include
        return not (included or request.get("top_logprobs"))

    def parts(self, body: Json) -> list[Part]:
        items = objects(body.get("output"))
        parts = [part for item in items for part in _texts(item)]
        calls = any(item.get("type") not in ("message", "reasoning") for item in items)
        for part in parts:
            part.calls_tools = calls
        return parts

    def put_text(self, part: Part, text: str) -> None:
        part.text = part.source["delta" if part.source.get("type") == _DELTA else "text"] = text

    def put_whole(self, body: Json, part: Part, text: str) -> None:
        """Some servers repeat the reply in `output_text`."""
        if isinstance(joined := body.get("output_text"), str):
            body["output_text"] = joined.replace(part.text, text, 1)
        self.put_text(part, text)

    def drop_citations(self, part: Part) -> None:
        part.source["annotations"] = []

    def shift_citations(self, holder: Json, moved: Moved) -> None:
        for each in objects([holder.get("annotation")]) + objects(holder.get("annotations")):
            each.update({name: moved(each[name]) for name in _OFFSETS if isinstance(each.get(name), int)})

    def natural_end(self, body: Json) -> bool:
        """Ollama says `completed` of a reply that ran into the limit."""
        limit, used = body.get("max_output_tokens"), field_of(body, "usage", "output_tokens")
        at_limit = isinstance(limit, int) and isinstance(used, int) and used >= limit > 0
        refuses = any(
            each.get("type") == "refusal"
            for item in objects(body.get("output"))
            for each in objects(item.get("content"))
        )
        calls = any(part.calls_tools for part in self.parts(body))
        return body.get("status") == "completed" and not (at_limit or refuses or calls)

    def failed(self, body: Json) -> bool:
        reported = body.get("type") in ("error", "response.failed") or bool(body.get("error"))
        return reported or (body.get("status") == "failed" and "type" not in body)

    def error(self, message: str, kind: str) -> Json:
        return OPENAI.error(message, kind)

    def stream_error(self, message: str) -> Json:
        """The event's fields are at its top, but the official client raises only for `error`."""
        fields = {"type": "error", "code": "server_error", "message": message, "param": None}
        return {**fields, **self.error(message, "server_error")}

    def step(self, event: Json) -> Step:
        match event:
            case {"type": "response.content_part.added", "part": {"type": "output_text"} as part}:
                return Step(Does.OPENS, part_of(part, cites=part.get("annotations")))
            case {"type": "response.output_text.delta"}:
                return Step(Does.WRITES, part_of(event, name="delta"))
            case {"type": "response.output_text.annotation.added"}:
                return Step(Does.CITES)
            case {"type": "response.output_text.done"}:
                return Step(Does.CLOSES, copies=[part_of(event)])
            case {"type": "response.content_part.done", "part": {"type": "output_text"} as part}:
                return Step(Does.CLOSES, copies=[part_of(part, cites=part.get("annotations"))])
            case {"type": "response.output_item.done", "item": dict() as item}:
                return Step(Does.CLOSES, copies=_texts(item))
            case {"type": "response.output_item.added", "item": {"type": "message" | "reasoning"}}:
                return Step(Does.TURNS)
            case {"type": "response.output_item.added"}:
                return Step(Does.CALLS)
            case {"type": "response.completed" | "response.incomplete" | "response.failed"}:
                response = event.get("response")
                return Step(Does.ENDS, copies=self.parts(response) if isinstance(response, dict) else [])
        return Step(Does.NOTHING)

    def put_copy(self, event: Json, part: Part, text: str) -> None:
        response = event.get("response")
        self.put_whole(response if isinstance(response, dict) else event, part, text)

    def text_event(self, like: Json, index: int, text: str) -> Json:
        head: Json = {key: like[key] for key in ("item_id", "output_index", "content_index") if key in like}
        return {"type": _DELTA, **head, "delta": text, "logprobs": []}

    def number(self, event: Json) -> int | None:
        number = event.get("sequence_number")
        return number if isinstance(number, int) else None

    def numbered(self, event: Json, number: int) -> Json:
        return {**event, "sequence_number": number}


def _texts(item: Json) -> list[Part]:
    blocks = objects(item.get("content")) if item.get("type") == "message" else []
    return [part_of(each, cites=each.get("annotations")) for each in blocks if each.get("type") == "output_text"]


RESPONSES = Responses()
