"""Ids that follow from content, so that a chat is known again in another export and in another run."""

import sqlite3
from collections.abc import Iterator
from hashlib import blake2b

from demeanor._files.chats import Chat


def digest_of(*parts: object) -> str:
    return blake2b("\0".join(map(str, parts)).encode(errors="surrogatepass"), digest_size=10).hexdigest()


class Seen:
    """How often each id has come up. A temporary database holds them, since a set would grow with the input."""

    def __init__(self) -> None:
        self._ids = sqlite3.connect("")
        self._ids.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID")

    def note(self, id_: str) -> int:
        """How many times it came up before."""
        (times,) = self._ids.execute("SELECT times FROM seen WHERE id = ?", [id_]).fetchone() or (0,)
        self._ids.execute("REPLACE INTO seen VALUES (?, ?)", [id_, times + 1])
        return int(times)

    def close(self) -> None:
        self._ids.close()


def chat_id(chat: Chat, file: int, seen: Seen) -> str:
    """It rests on the chat's opening, which stays as the chat goes on. An export's own id may be a mere row number.

    Chats of one file that have no id and open alike are different chats, and are told apart by their order.
    """
    opening: list[object] = []
    answers = False
    for said in chat.messages:
        opening += [said.role, said.text]
        if answers and said.role == "assistant":
            opening += [] if chat.id else [said.model, said.at]
            break
        answers = answers or said.role == "user"
    name = digest_of(chat.id or "", *opening)
    return name if chat.id else digest_of(name, seen.note(digest_of("in file", file, name)))


def message_ids(chat: Chat, id_: str) -> Iterator[str]:
    """Each depends on all that was said up to it, so two branches of a chat share only what they have in common."""
    for said in chat.messages:
        yield (id_ := digest_of(id_, said.role, said.text))
