"""The fields that OpenAI's and Ollama's chat protocols have in common."""

from demeanor._messages import Messages
from demeanor._wire.codec import Codec, Json, Part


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
        part.text = part.source["content"] = text

    def drop_citations(self, part: Part) -> None:
        del part.source["annotations"]

    def failed(self, body: Json) -> bool:
        return bool(body.get("error"))

    @staticmethod
    def _part(index: int, given: object, finished: object) -> Part:
        message = given if isinstance(given, dict) else {}
        content = message.get("content")
        return Part(
            index=index,
            text=content if isinstance(content, str) else "",
            finished=bool(finished),
            calls_tools=bool(message.get("tool_calls") or message.get("function_call")),
            cites=bool(message.get("annotations")),
            source=message,
        )
