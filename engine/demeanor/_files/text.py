"""Bytes to text: byte-order marks, UTF-16, and a limit on size."""

import codecs
import os
import sys
from pathlib import Path

from demeanor._errors import InputError

LARGEST_FILE = 64 << 20

Source = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def name_of(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source)


def read_bytes(source: Source) -> bytes:
    """A file's content; `-` is standard input."""
    try:
        if source == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with Path(source).open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read {name_of(source)}: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name_of(source)} is over the limit of {LARGEST_FILE >> 20} MiB")
    return data


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:4:2] == b"\0\0" and data[0]:
        return "utf-16-le"
    return "utf-16-be" if data[0:3:2] == b"\0\0" and data[1:2].strip(b"\0") else "utf-8"


def decode(data: bytes, name: str) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: not valid {encoding.removesuffix('-sig').upper()}; save it as UTF-8"
        ) from error


def read_text(source: Source) -> str:
    return decode(read_bytes(source), name_of(source))


def write_text(path: Source, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from error
