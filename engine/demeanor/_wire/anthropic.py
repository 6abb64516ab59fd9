"""Anthropic's Messages."""

from demeanor._messages import Messages
from demeanor._wire.blocks import BlockCodec, Does, Step, field_of, objects, part_of, text_in
from demeanor._wire.codec import Json, Part

_THINKING = ("thinking", "redacted_thinking")
_VERSION = "2023-06-01"


class Anthropic(BlockCodec):
    route = "/v1/messages"
    system_field, history_field, text_type, cache_mark = "system", "messages", "text", "cache_control"
    of_the_conversation = ("system", "tools", "tool_choice", "mcp_servers", "container", "context_management")
    of_the_first_call = ("stream",)
    of_the_model = ("thinking", "output_config")
    splits_sentences = True  # a citation belongs to a whole block

    def headers(self, key: str | None) -> dict[str, str]:
        return {"anthropic-version": _VERSION, **({"x-api-key": key} if key else {})}

    def role(self, item: Json) -> object:
        answers = any(each.get("type") == "tool_result" for each in objects(item.get("content")))
        return "tool" if answers else item.get("role")

    def user(self, request: Json) -> object:
        return field_of(request, "metadata", "user_id")

    def wants_prose(self, request: Json) -> bool:
        return not (field_of(request, "output_config", "format") or request.get("output_format"))

    def allows_edits(self, request: Json) -> bool:
        return True

    def own_request(self, like: Json, messages: Messages, model: str, temperature: float | None) -> Json:
        """Newer models refuse a temperature, and so does any that is thinking."""
        takes_one = "temperature" in like and field_of(like, "thinking", "type") in (None, "disabled")
        return super().own_request(like, messages, model, temperature if takes_one else None)

    def parts(self, body: Json) -> list[Part]:
        parts: list[Part] = []
        blocks, runs_on = objects(body.get("content")), False
        for block in blocks:
            if block.get("type") == "text" and runs_on:
                parts[-1].text += text_in(block)
                parts[-1].cites = True
            elif block.get("type") == "text":
                parts.append(part_of(block, cites=block.get("citations")))
            runs_on = block.get("type") == "text" and self.runs_on(parts[-1].text)
        calls = any(block.get("type") not in ("text", *_THINKING) for block in blocks)
        for part in parts:
            part.calls_tools = calls
        return parts

    def drop_citations(self, part: Part) -> None:
        del part.source["citations"]

    def natural_end(self, body: Json) -> bool:
        return body.get("stop_reason") == "end_turn"

    def failed(self, body: Json) -> bool:
        return body.get("type") == "error" or bool(body.get("error"))

    def error(self, message: str, kind: str) -> Json:
        return {"type": "error", "error": {"type": "api_error" if kind == "server_error" else kind, "message": message}}

    def refusal(self, message: str, kind: str, status: int) -> Json:
        return self.error(message, {413: "request_too_large", 504: "timeout_error"}.get(status, kind))

    def step(self, event: Json) -> Step:
        match event:
            case {"type": "content_block_start", "content_block": {"type": "text"} as block}:
                return Step(Does.OPENS, part_of(block, cites=block.get("citations")))
            case {"type": "content_block_start"}:
                return Step(Does.TURNS if field_of(event, "content_block", "type") in _THINKING else Does.CALLS)
            case {"type": "content_block_delta", "delta": {"type": "text_delta"} as delta}:
                return Step(Does.WRITES, part_of(delta))
            case {"type": "content_block_delta", "delta": {"type": "citations_delta"}}:
                return Step(Does.CITES)
            case {"type": "content_block_stop"}:
                return Step(Does.CLOSES)
            case {"type": "message_delta", "delta": {"stop_reason": str()}} | {"type": "message_stop"}:
                return Step(Does.ENDS)
        return Step(Does.NOTHING)

    def text_event(self, like: Json, index: int, text: str) -> Json:
        delta = {"type": "text_delta", "text": text}
        return {"type": "content_block_delta", "index": like.get("index", index), "delta": delta}


ANTHROPIC = Anthropic()
