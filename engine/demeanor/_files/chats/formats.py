"""Which format a JSON record is in, told by its keys."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath

from demeanor._errors import InputError
from demeanor._files.chats import chatgpt, claude, open_webui, openai, sharegpt, sillytavern
from demeanor._files.chats.chat import Chat, Draft, Skipped
from demeanor._files.chats.fields import Record, optional
from demeanor._files.chats.finish import finished
from demeanor._files.chats.stream import Records
from demeanor._messages import MOST_MESSAGES

# The most general comes last: others have `messages` too.
_A_CHAT_A_RECORD = {
    "ChatGPT": (chatgpt.matches, chatgpt.read),
    "Claude": (claude.matches, claude.read),
    "Open WebUI": (open_webui.matches, open_webui.read),
    "ShareGPT": (sharegpt.matches, sharegpt.read),
    "OpenAI": (openai.matches, openai.read),
}
_SILLYTAVERN = "SillyTavern"
LLM = "llm"
KNOWN = "ChatGPT, Claude, Open WebUI, ShareGPT, OpenAI-style `messages`, SillyTavern and the logs.db of llm"

_MOST_BEFORE_A_CHAT = 100


class UnknownFormatError(InputError):
    def __init__(self, name: str, fault: str = "") -> None:
        super().__init__(f"{name} is in an unknown format{fault and f' ({fault})'}; the known ones are {KNOWN}")
        self.fault = fault


def chats_in(records: Records, name: str) -> Iterator[Chat | Skipped]:
    """The file is a chat log if one of its first records is in a known format."""
    leading: list[tuple[str, object]] = []
    for position, value in islice(records, _MOST_BEFORE_A_CHAT):
        if _is_known(optional(value)):
            return _items(chain(leading, [(position, value)], records), name)
        leading.append((position, value if isinstance(value, InputError) else None))
    if leading:
        raise UnknownFormatError(name, next((f"{position}: {fault}" for position, fault in leading if fault), ""))
    return iter(())


def _is_known(record: Record) -> bool:
    tests = (sillytavern.is_header, sillytavern.is_message, *(matches for matches, _ in _A_CHAT_A_RECORD.values()))
    return any(test(record) for test in tests)


def _items(records: Records, name: str) -> Iterator[Chat | Skipped]:
    tavern: tuple[Draft, str] | None = None  # its messages are records of their own
    for position, value in records:
        place, record = f"{name}, {position}", optional(value)
        if sillytavern.is_header(record) or (sillytavern.is_message(record) and not tavern):
            if tavern:
                yield _tavern_chat(*tavern)
            tavern = sillytavern.begin(record, PurePath(name).stem), place
        try:
            if isinstance(value, InputError):
                raise value
            if tavern and sillytavern.is_message(record):
                if len(tavern[0].entries) <= MOST_MESSAGES and (entry := sillytavern.entry(record)):
                    tavern[0].entries.append(entry)
            elif not sillytavern.is_header(record):
                yield _chat(record, place)
        except InputError as error:
            yield Skipped(place, str(error))
    if tavern:
        yield _tavern_chat(*tavern)


def _chat(record: Record, place: str) -> Chat:
    for name, (matches, read) in _A_CHAT_A_RECORD.items():
        if matches(record):
            return finished(read(record), name, place)
    raise InputError("it is not a conversation in a known format")


def _tavern_chat(draft: Draft, place: str) -> Chat | Skipped:
    try:
        return finished(draft, _SILLYTAVERN, place)
    except InputError as error:
        return Skipped(place, str(error))
