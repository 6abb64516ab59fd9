"""From a name to its chats, whether it is a file, a pipe, a zip or a folder."""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from demeanor._errors import InputError
from demeanor._files.chats import archive, llm
from demeanor._files.chats.chat import Chat, Skipped
from demeanor._files.chats.formats import KNOWN, UnknownFormatError, chats_in
from demeanor._files.chats.stream import CHUNK, records_in
from demeanor._files.text import name_of, opened

Progress = Callable[[int, int], None]
Items = Iterator[Chat | Skipped]

_ZIP, _SQLITE = (b"PK\x03\x04", b"PK\x05\x06"), b"SQLite format 3\0"
_LIKELY_LOGS = (".json", ".jsonl", ".zip", ".db")


def read_chats(path: str, progress: Progress | None = None) -> Items:
    """`progress` gets the bytes or rows done, and their total, which is 0 for a pipe. `-` is standard input."""
    progress = progress or (lambda done, total: None)
    if path in ("", "-") or not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        yield from _file(path, progress)
        return
    try:
        files = [(name, Path(name).stat().st_size, partial(_file, name)) for name in archive.files_in(path)]
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
    yield from _several(path, files, progress)


def _file(path: str, progress: Progress) -> Items:
    with opened(path) as file:
        if path == "-" or not Path(path).is_file():
            yield from _streamed(file, name_of(path), 0, progress)
            return
        size = Path(path).stat().st_size
        archive.refuse_oversize(size, path)
        head = file.read(len(_SQLITE))
        file.seek(0)
        if head == _SQLITE:
            yield from llm.read(path, progress)
        elif head.startswith(_ZIP):
            yield from _zip(path, progress)
        else:
            yield from _streamed(file, path, size, progress)


def _zip(path: str, progress: Progress) -> Items:
    with archive.unzipped(path) as (zipped, members):

        def read(member: Any, progress: Progress) -> Items:
            with archive.member_of(zipped, member) as file:
                yield from _streamed(file, f"{path}/{member.filename}", member.file_size, progress)

        files = [(f"{path}/{each.filename}", each.file_size, partial(read, each)) for each in members]
        yield from _several(path, files, progress)


def _several(name: str, files: Sequence[tuple[str, int, Callable[[Progress], Items]]], progress: Progress) -> Items:
    """An export has other files beside its chats. One that fails is reported only if it looks like a chat log."""
    total, before, found = sum(size for _, size, _ in files), 0, False
    faults: list[Skipped] = []
    for place, size, read in files:
        try:
            for item in read(partial(_share, progress, before, size, total)):
                found = True
                yield item
        except InputError as error:
            other = isinstance(error, UnknownFormatError) and not error.fault
            likely = place.lower().endswith(_LIKELY_LOGS) and not other
            if likely or archive.is_conversations(place) or isinstance(error, archive.DamagedError):
                faults.append(Skipped(place, str(error).replace(place, "it", 1)))
        else:
            found = found or archive.is_conversations(place)
        progress(before := before + size, total)
    if not found:
        cause = f" ({faults[0].place}: {faults[0].reason.partition('; the known')[0]})" if faults else ""
        raise InputError(f"{name} has no chat log in a known format{cause}; the known ones are {KNOWN}")
    yield from faults


def _share(progress: Progress, before: int, size: int, total: int, done: int, of: int) -> None:
    progress(before + size * done // max(of, 1), total)


def _streamed(source: IO[bytes], name: str, size: int, progress: Progress) -> Items:
    file = io.BufferedReader(_Counted(source, name, size, progress), CHUNK)
    head = file.peek(CHUNK)
    if head.startswith((*_ZIP, _SQLITE)):
        raise InputError(f"{name} is a zip or a database, which must be a file of its own; save or unpack it first")
    if len(head) < CHUNK and not head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise InputError(f"{name} is empty")
    if (records := records_in(file)) is None:
        raise UnknownFormatError(name)
    yield from chats_in(records, name)


class _Counted(io.RawIOBase):
    """Reports progress, and holds a pipe to the limit on a file."""

    def __init__(self, source: IO[bytes], name: str, size: int, progress: Progress) -> None:
        self._source, self._name, self._size, self._progress, self._done = source, name, size, progress, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        self._done += len(data)
        archive.refuse_oversize(self._done, self._name)
        self._progress(self._done, self._size and max(self._size, self._done))
        return len(data)
