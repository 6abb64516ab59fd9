"""The records of a JSON file, one at a time: an array's items, its lines, or its one object."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from json import detect_encoding
from string import ascii_letters
from typing import Any

from demeanor._errors import InputError
from demeanor._files.json_ import DEEPEST, parse_json
from demeanor._files.text import LONGEST_LINE, MARK_UNDECODED, lines_in

Records = Iterator[tuple[str, Any]]  # a position, and the value there or an InputError

CHUNK = 1 << 16
_HOPELESSLY_DEEP = 10_000
_SIZE_OF_A_VALUE = 16  # so that a mass of tiny values reaches the limit too

_LINE_OF_JSON = re.compile(r"^\{.*\}[ \t]*$", re.MULTILINE)
_SURROGATES = re.compile(r"\\u[dD](?:([89abAB]\w\w\\u[dD][c-fC-F]\w\w)|[89a-fA-F]\w\w)")
_NOT_A_NUMBER = re.compile("NaN|-?Infinity|[-0-9][-+.0-9eE]{99,}")
_NOT_TEXT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_DAMAGE = "\ufdd0\ufdef"  # noncharacters, which carry the news of a bad byte through the parser


def records_in(file: "io.BufferedReader[Any]") -> Records | None:
    """None if it is not JSON. The file's buffer must hold a whole chunk."""
    start = file.peek(CHUNK)
    encoding = detect_encoding(start)
    head = start.decode(encoding, "replace").lstrip("\ufeff \t\r\n").replace("\r", "\n")
    line, ended, _ = head.partition("\n")
    spread = ended and (line.rstrip().endswith(("{", "[")) or not _LINE_OF_JSON.search(head))
    if head.startswith("[") or (head.startswith("{") and spread):
        return _values(codecs.iterdecode(iter(file.read1, b""), encoding, MARK_UNDECODED))
    return _lines(file) if head.startswith("{") or _LINE_OF_JSON.search(head) else None


def _lines(file: "io.BufferedReader[Any]") -> Records:
    for number, line in lines_in(file):
        position = f"line {number}"
        if isinstance(line, InputError):
            yield position, InputError(str(line).removeprefix(f"{position}: ").replace(position, "it"))
            continue
        try:
            yield position, parse_json(line, "it")
        except InputError as error:
            yield position, error


def _values(chunks: Iterator[str]) -> Records:
    """Built from the parser's events, so that one past a limit can be passed over without being kept."""
    import ijson

    number, depth, floor, size, fault, builder = 1, 0, 0, 0, "", ijson.ObjectBuilder()
    try:
        for event, value in _events(chunks):
            if event == "start_map" or event == "start_array":
                depth += 1
                if depth == 1 and (floor := event == "start_array"):
                    continue
                if depth - floor > DEEPEST:
                    fault = f"it is nested deeper than the limit of {DEEPEST} levels"
                    if depth > _HOPELESSLY_DEEP:
                        raise InputError(fault)
            elif event == "end_map" or event == "end_array":
                depth -= 1
                if depth < floor:
                    floor = 0
                    continue
            elif event == "string" or event == "map_key":
                size += len(value)
                if _DAMAGE in value:
                    fault = "it has bytes that are not text; save it as UTF-8"
            elif event == "number" and not isinstance(value, int):
                value = float(value)  # the parser's own floats would make a long integer an error
            if (size := size + _SIZE_OF_A_VALUE) > LONGEST_LINE:
                fault = _too_long()
            if not fault:
                builder.event(event, value)
            if depth == floor:
                yield f"conversation {number}", InputError(fault) if fault else builder.value
                builder.containers.clear()  # they refer to the builder, which would keep the value until a collection
                number, size, fault, builder = number + 1, 0, "", ijson.ObjectBuilder()
    except InputError as error:
        yield f"conversation {number}", InputError(f"{error}; reading stopped")


def _events(chunks: Iterator[str]) -> Iterator[tuple[str, Any]]:
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    for text in chain(filter(None, map(_mended, _whole_tokens(chunks))), [None]):
        try:
            if text:
                parser.send(text.encode())
            else:
                parser.close()
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            yield from events
            cause = re.split(r"\.?(?:\n|\\n)", str(error))[0].rpartition("error: ")[2]
            raise InputError(f"it is not valid JSON: {cause}" if text else "the file is cut short") from error
        yield from events
        events.clear()


def _whole_tokens(chunks: Iterator[str]) -> Iterator[str]:
    """Pieces that end outside any string or word. Quotes and backslashes in strings are respelled as `\\u` escapes."""
    held: list[str] = []
    size, carried, in_string = 0, "", False
    for chunk in chunks:
        text = (carried + chunk).replace("\\\\", "\\u005c").replace('\\"', "\\u0022")
        carried = "\\" if text.endswith("\\") else ""
        text = text.removesuffix(carried)
        in_string ^= text.count('"') % 2 == 1
        end = text.rfind('"') if in_string else len(text.rstrip(ascii_letters + "-+.0123456789\x1a"))
        if end > 0:
            yield "".join([*held, text[:end]])
            held, size, text = [], 0, text[end:]
        held.append(text)
        if (size := size + len(text)) > LONGEST_LINE:
            raise InputError(_too_long())
    yield '"' if in_string else "".join(held).rstrip("\x1a")


def _mended(text: str) -> str:
    """Replaces what Python and JavaScript write and the parser would stop at: NaN, endless numbers, half an emoji."""
    text = _SURROGATES.sub(lambda match: match[0] if match[1] else "\ufffd", _NOT_TEXT.sub(_DAMAGE, text))
    pieces = text.split('"')
    pieces[::2] = _NOT_A_NUMBER.sub("null", '"'.join(pieces[::2])).split('"')
    return '"'.join(pieces)


def _too_long() -> str:
    return f"it is over the limit of {LONGEST_LINE:,} characters"
