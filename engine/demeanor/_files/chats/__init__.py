"""Chat logs as other programs save them, read one conversation at a time."""

from collections.abc import Callable, Iterator

from demeanor._errors import InputError
from demeanor._files.chats.chat import Chat, Said, Skipped
from demeanor._files.json_ import parse_json
from demeanor._files.text import name_of, read_lines
from demeanor._messages import text_of

__all__ = ["Chat", "Said", "Skipped", "read_chats"]


def read_chats(path: str, progress: Callable[[int, int], None] | None = None) -> Iterator[Chat | Skipped]:
    for number, line in read_lines(path):
        place = f"{name_of(path)}, line {number}"
        try:
            if isinstance(line, InputError):
                raise line
            record = parse_json(line, "it")
            if not isinstance(record, dict) or not isinstance(record.get("messages"), list):
                raise InputError("it has no `messages`")
            messages = [
                Said(each["role"], text_of(each.get("content")), record.get("model"), record.get("created"))
                for each in record["messages"]
                if each.get("role") in ("system", "user", "assistant")
            ]
            yield Chat(record.get("id"), record.get("title", ""), "OpenAI", place, messages)
        except InputError as error:
            yield Skipped(place, str(error))
