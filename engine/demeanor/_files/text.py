"""Bytes to text, whole or line by line: byte-order marks, UTF-16, and limits on size."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from json import detect_encoding
from pathlib import Path
from typing import BinaryIO, cast

from demeanor._errors import InputError

LARGEST_FILE = 64 << 20
LONGEST_LINE = 64_000_000

Source = str | os.PathLike[str]

_LINE_END = re.compile(r"\r\n?|\n")
_BOM, _DOS_END = "\ufeff", "\x1a"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# A byte that does not decode becomes a lone surrogate, in UTF-16 too, so that its line can be named.
MARK_UNDECODED = "demeanor.mark"
codecs.register_error(MARK_UNDECODED, lambda error: ("\udcff", cast(UnicodeDecodeError, error).end))
_NOT_TEXT = re.compile("[\0\udcff]")


def name_of(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source)


def line_at(text: str, index: int) -> int:
    return 1 + text.count("\n", 0, index) + text.count("\r", 0, index) - text.count("\r\n", 0, index)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Errors inside it name the place."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def read_text(source: Source) -> str:
    """A file's content, with its line ends as they are. `-` is standard input."""
    with opened(source) as file:
        return decode(file.read(LARGEST_FILE + 1), name_of(source))


def decode(data: bytes, name: str) -> str:
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name} is over the limit of {LARGEST_FILE >> 20} MiB")
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{name} is a workbook, a document or an archive; save it as CSV or plain text, in UTF-8")
    encoding = detect_encoding(data)
    text = data.decode(encoding, MARK_UNDECODED)
    if bad := _NOT_TEXT.search(text):
        raise _not_text(f"{name}, line {line_at(text, bad.start())}", bad[0], encoding)
    return text.lstrip(_BOM).rstrip(_DOS_END)


def read_lines(source: Source) -> Iterator[tuple[int, str | InputError]]:
    with opened(source) as file:
        yield from lines_in(file)


def lines_in(file: BinaryIO) -> Iterator[tuple[int, str | InputError]]:
    """Each line that is not blank, by number, as soon as it has arrived: its text, or what is wrong with it."""
    head = file.read(2)
    if not head.isascii() or 0 in head:  # otherwise it is UTF-8, and the writer may be waiting for its answer
        head += file.read(2)
    encoding = detect_encoding(head)
    chunks = chain([head], iter(cast(io.BufferedIOBase, file).read1, b""))
    for number, line in enumerate(_split(codecs.iterdecode(chunks, encoding, MARK_UNDECODED)), 1):
        if len(line) > LONGEST_LINE:
            yield number, InputError(f"line {number} is over the limit of {LONGEST_LINE:,} characters; reading stopped")
            return
        if bad := _NOT_TEXT.search(line):
            yield number, _not_text(f"line {number}", bad[0], encoding)
        elif (line := line.strip(_BOM + _DOS_END)).strip():
            yield number, line


def _split(chunks: Iterator[str]) -> Iterator[str]:
    """A line is given at its CR, where a text file would wait to see whether an LF follows."""
    parts, size, after_cr = [], 0, False
    for chunk in chunks:
        *ends, rest = _LINE_END.split(chunk.removeprefix("\n") if after_cr else chunk)
        after_cr = chunk.endswith("\r")
        for end in ends:
            parts.append(end)
            yield "".join(parts)
            parts, size = [], 0
        parts.append(rest)
        size += len(rest)
        if size > LONGEST_LINE:
            break
    yield "".join(parts)


def _not_text(place: str, character: str, encoding: str) -> InputError:
    invalid = f"not valid {encoding.removesuffix('-sig').upper()}"
    cause = "a NUL, as in a binary file or mixed encodings" if character == "\0" else invalid
    return InputError(f"{place}: {cause}; save it as UTF-8")


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    if source == "":
        raise InputError("a file's name is empty")
    try:
        if source != "-":
            with Path(source).open("rb") as file:
                yield file
        elif sys.stdin:
            yield sys.stdin.buffer
        else:
            raise InputError("cannot read standard input: it is closed")
    except OSError as error:
        raise InputError(f"cannot read {name_of(source)}: {error.strerror}") from error


def write_text(path: Source, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from error
