"""The message that a stream of OpenAI's chat completions adds up to."""

from typing import Any

from demeanor._wire.codec import Json, dumps
from demeanor._wire.openai import OPENAI, tool_calls

_IN_PIECES = ("refusal", "reasoning", "reasoning_content", "thinking", "text", "summary", "arguments")
_IN_BLOCKS = ("reasoning_details", "thinking_blocks", "thinking", "content")
_APART = ("role", "index", "tool_calls")


class StreamedMessage:
    """The first choice, with its tool calls, reasoning, refusal and citations put back together."""

    def __init__(self) -> None:
        self._calls: dict[int, Json] = {}
        self._fields: Json = {}
        self._listed = False  # the content came as a list of parts

    def add(self, event: Json) -> None:
        """An event as it was delivered."""
        for part in OPENAI.parts(event):
            if part.index == 0:
                delta = {key: value for key, value in part.source.items() if key not in _APART}
                if isinstance(delta.get("content"), list):
                    self._listed = True
                else:
                    delta["content"] = [{"type": "text", "text": part.text}] if part.text else []
                _merge(self._fields, delta)
                for call in tool_calls(part.source):
                    self._add_call(call)

    def with_text(self, text: str) -> Json:
        calls = {"tool_calls": list(self._calls.values())} if self._calls else {}
        content = self._fields.get("content", text) if self._listed else text
        return {"role": "assistant", **self._fields, "content": content, **calls}

    def _add_call(self, delta: Json) -> None:
        function, index = delta.get("function") or {}, delta.get("index")
        if not isinstance(index, int):  # from a server that numbers no calls, an id opens the next one
            continues = bool(self._calls) and not delta.get("id")
            index = len(self._calls) - 1 if continues else len(self._calls)
        call = self._calls.setdefault(index, {**delta, "function": {**function, "arguments": ""}})
        call.update({key: value for key, value in delta.items() if value and not call.get(key)})
        arguments = function.get("arguments") or ""
        call["function"]["arguments"] += arguments if isinstance(arguments, str) else dumps(arguments).decode()


def _merge(whole: Json, delta: Json) -> None:
    for key, value in delta.items():
        before = whole.get(key)
        if value in (None, "", []):
            continue
        if isinstance(value, list):
            items = whole[key] = before if isinstance(before, list) else []
            for item in value:
                if key in _IN_BLOCKS and items and _continues(items[-1], item):
                    _merge(items[-1], item)
                elif key in _IN_BLOCKS or item not in items:  # some servers repeat their sources in every event
                    items.append(item)
        elif isinstance(value, dict) and isinstance(before, dict):
            _merge(before, value)
        else:
            joins = key in _IN_PIECES and isinstance(before, str) and isinstance(value, str)
            whole[key] = f"{before}{value}" if joins else value


def _continues(block: Any, piece: Any) -> bool:
    """A signature holds only for its block's whole text, and ends it. An encrypted block comes whole."""
    return (
        isinstance(block, dict)
        and isinstance(piece, dict)
        and any(key in block for key in _IN_PIECES)
        and not block.get("signature")
        and all(block.get(key) == piece.get(key) for key in ("type", "index"))
    )
