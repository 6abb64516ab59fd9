"""The files of a zip or a folder that may hold chats, within limits."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO

from demeanor._errors import InputError

LARGEST_LOG = 16 << 30
MOST_FILES = 100_000
MOST_EXPANSION = 250
_ANY_EXPANSION_BELOW = 64 << 20
_LARGEST_INDEX = 32 << 20
_DEEPEST_FOLDER = 16

_CONVERSATIONS = re.compile(r"conversations(-\d+)?\.json", re.IGNORECASE)
_UPLOAD = re.compile(r"file[-_][0-9A-Za-z]{20}")
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, OverflowError)


def is_conversations(name: str) -> bool:
    return bool(_CONVERSATIONS.fullmatch(PurePath(name).name))


def refuse_oversize(size: int, name: str) -> None:
    if size > LARGEST_LOG:
        raise InputError(f"{name} is over the limit of {LARGEST_LOG >> 30} GiB")


def files_in(folder: str) -> list[str]:
    found: list[str] = []
    for root, folders, names in os.walk(folder, onerror=_raise):
        if len(PurePath(root).relative_to(folder).parts) > _DEEPEST_FOLDER:
            raise InputError(f"{folder} is nested deeper than the limit of {_DEEPEST_FOLDER} levels")
        folders[:] = filter(_is_wanted, folders)
        found += (str(path) for name in filter(_is_wanted, names) if (path := Path(root, name)).is_file())
        _refuse_too_many(found, folder)
    return sorted(found)


@contextmanager
def unzipped(path: str) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    with _SmallReads(io.FileIO(path)) as file:
        try:
            archive = zipfile.ZipFile(file)
        except _DAMAGED as error:
            raise InputError(f"{path} is a damaged zip; was its download cut short?") from error
        _refuse_too_many(archive.infolist(), path)
        members = [
            each
            for each in archive.infolist()
            if each.file_size and all(map(_is_wanted, PurePath(each.filename).parts))
        ]
        size = sum(each.file_size for each in members)
        refuse_oversize(size, f"{path}, unpacked,")
        if size > max(_ANY_EXPANSION_BELOW, MOST_EXPANSION * Path(path).stat().st_size):
            raise InputError(f"{path} unpacks to more than the limit of {MOST_EXPANSION} times its size")
        if any(each.flag_bits & 1 for each in members):
            raise InputError(f"{path} has a password; unpack it first")
        # Python unpacks the other methods without a bound on memory.
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
            raise InputError(f"{path} is not compressed with Deflate; unpack it first")
        yield archive, sorted(members, key=lambda each: each.filename)


@contextmanager
def member_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    try:
        with archive.open(member) as file:
            yield file
    except _DAMAGED as error:
        raise DamagedError(f"the zip is damaged here: {error}") from error


class DamagedError(InputError):
    """Whatever the file was, it cannot be unpacked."""


class _SmallReads(io.BufferedReader):
    """`zipfile` reads a zip's whole index in one call, and parses it before its files can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LARGEST_INDEX:
            raise InputError(f"{self.name} has an index over the limit of {_LARGEST_INDEX >> 20} MiB")
        return super().read(size)


def _is_wanted(name: str) -> bool:
    """Not hidden, and not a file that was attached to a chat, which may itself look like a chat log."""
    return name == ".." or not (name.startswith((".", "__MACOSX")) or _UPLOAD.match(name))


def _refuse_too_many(files: Collection[object], name: str) -> None:
    if len(files) > MOST_FILES:
        raise InputError(f"{name} is over the limit of {MOST_FILES:,} files")


def _raise(error: OSError) -> None:
    raise error
