"""The fields that OpenAI's and Ollama's chat protocols have in common."""

from typing import Any

from demeanor._errors import UpstreamError
from demeanor._messages import Messages
from demeanor._wire.codec import Codec, Json, Part

# What a call of Demeanor's own leaves out. It wants one whole answer in prose, to a conversation that ends with a user.
_DELIVERY = {"stream_options", "n", "best_of", "logprobs", "top_logprobs", "prompt_logprobs", "prediction"}
_PREFILL = {"continue_final_message", "add_generation_prompt", "echo"}
_TOOL_USE = {"tool_choice", "function_call", "parallel_tool_calls", "tool_stream", "web_search_options"}
_TOOLS = {"tools", "functions"}
# Another model has other tokens, and refuses to reason if it cannot.
_TOKEN_IDS = {"logit_bias", "stop_token_ids", "allowed_token_ids"}
_REASONING = {"think", "reasoning_effort"}


class ChatCodec(Codec):
    def conversation(self, request: Json) -> Messages:
        messages = request.get("messages")
        return messages if isinstance(messages, list) else []

    def with_conversation(self, request: Json, messages: Messages) -> Json:
        return {**request, "messages": list(messages)}

    def model(self, request: Json) -> str:
        model = request.get("model")
        return model if isinstance(model, str) else ""

    def user(self, request: Json) -> object:
        user = request.get("safety_identifier") or request.get("user")
        return user.get("id") if isinstance(user, dict) else user

    def allows_edits(self, request: Json) -> bool:
        """Log probabilities describe the text as the model wrote it."""
        return not request.get("logprobs")

    def put_text(self, part: Part, text: str) -> None:
        """In a list, the first text part takes all the text, and parts of other types stay."""
        part.text, content = text, part.source.get("content")
        if not isinstance(content, list):
            part.source["content"] = text
        elif text != _text(content):
            first = next(filter(_is_text, content))
            first["text"] = text
            content[:] = [each for each in content if each is first or not _is_text(each)]

    def drop_citations(self, part: Part) -> None:
        part.source.pop("annotations", None)

    def move_citations(self, part: Part, heard: str, sent: str) -> None:
        """One whose words were cut keeps its source, and points at nothing."""
        annotations = part.source.get("annotations")
        for each in annotations if isinstance(annotations, list) else ():
            span = each.get("url_citation", each) if isinstance(each, dict) else None
            start, end = (span.get("start_index"), span.get("end_index")) if isinstance(span, dict) else (None, None)
            if span and isinstance(start, int) and isinstance(end, int):
                words = heard[start:end]
                at = sent.rfind(words, 0, end)
                at = at if at >= 0 else sent.find(words)
                span["start_index"], span["end_index"] = (at, at + len(words)) if at >= 0 else (0, 0)

    def answer(self, body: Json) -> str:
        if any(part.calls_tools or part.source.get("refusal") for part in self.parts(body)):
            raise UpstreamError("the model called a tool or refused, instead of rewriting")
        return super().answer(body)

    def failed(self, body: Json) -> bool:
        return bool(body.get("error"))

    def _carried(self, like: Json, messages: Messages, model: str, forms: set[str]) -> Json:
        """Every setting of `like` that can apply to a second call, known or not. `forms` ask for other than prose."""
        left_out = _DELIVERY | _PREFILL | _TOOL_USE | (set() if self.wants_prose(like) else forms)
        # Some servers refuse a history of tool calls without the tools.
        if not any(each.get("tool_calls") or each.get("function_call") for each in messages if isinstance(each, dict)):
            left_out |= _TOOLS
        if model != self.model(like):
            left_out |= _TOKEN_IDS | {key for key in _REASONING if like.get(key) not in (False, "none")}
        kept = {key: value for key, value in like.items() if key not in left_out}
        return {**kept, "model": model, "messages": list(messages), "stream": False}

    @staticmethod
    def _part(index: int, given: object, finished: object) -> Part:
        message = given if isinstance(given, dict) else {}
        content = message.get("content")
        parts = content if isinstance(content, list) else ()
        return Part(
            index=index,
            text=_text(content),
            finished=bool(finished),
            calls_tools=bool(message.get("tool_calls") or message.get("function_call")),
            cites=bool(message.get("annotations")) or "reference" in map(_type, parts),
            source=message,
        )


def _type(part: object) -> object:
    return part.get("type") if isinstance(part, dict) else None


def _is_text(part: Any) -> bool:
    return _type(part) == "text" and isinstance(part.get("text"), str)


def _text(content: object) -> str:
    """Mistral's reasoning models give a list of `thinking` and `text` parts."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if _is_text(part))
    return content if isinstance(content, str) else ""
