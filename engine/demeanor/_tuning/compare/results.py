"""The results file: a JSON line for each reply and verdict, appended as it finishes, by which a run resumes."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from demeanor._errors import InputError
from demeanor._policy.rows import digest, serialized

Result = dict[str, Any]

REPLY, VERDICT = "reply", "verdict"

_START = b'{"key": "'
_ELSEWHERE = "name another file with --save"
# What is read back from a line that has no error.
_FIELDS: dict[str, dict[str, Any]] = {
    REPLY: {"reply": str, "cut_off": bool, "calls": int, "seconds": int | float, "added_seconds": int | float},
    VERDICT: {"answer": str},
}


def key_of(*parts: object) -> str:
    return digest(serialized(parts))


class Results:
    """Of several lines with one key, the last counts."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._latest: dict[str, Result] = {}
        with self._failing("read"):
            data = path.read_bytes() if path.is_file() else b""
        self._unended = bool(data) and not data.endswith(b"\n")
        self._torn_at: int | None = None
        lines = data.split(b"\n")
        for number, line in enumerate(lines, 1):
            if result := _parsed(line):
                self._latest[result["key"]] = result
            elif line and number == len(lines) and _is_torn(line):
                self._torn_at, self._unended = len(data) - len(line), False
            elif line.strip():
                raise InputError(f"{path}, line {number} is not a result of `demeanor compare`; {_ELSEWHERE}")

    def __len__(self) -> int:
        return len(self._latest)

    def __getitem__(self, key: str) -> Result:
        return self._latest[key]

    def is_done(self, key: str) -> bool:
        return key in self._latest and not self._latest[key].get("error")

    def open(self) -> None:
        """Before any model is asked, so that no reply is paid for that cannot be kept."""
        if self._torn_at is not None:
            with self._failing("write"):
                os.truncate(self.path, self._torn_at)
        self._append(b"\n" if self._unended else b"")
        self._torn_at, self._unended = None, False

    def add(self, result: Result) -> None:
        self._append(json.dumps(result).encode() + b"\n")
        self._latest[result["key"]] = result

    def _append(self, data: bytes) -> None:
        with self._failing("write"), open(self.path, "ab", opener=_for_the_owner) as file:
            file.write(data)

    @contextmanager
    def _failing(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot {verb} {self.path}: {error.strerror}; {_ELSEWHERE}") from error


def _for_the_owner(path: str, flags: int) -> int:
    """The file holds conversations."""
    return os.open(path, flags, 0o600)


def _parsed(line: bytes) -> Result | None:
    try:
        result: Result = json.loads(line)
        fields = _FIELDS[result["kind"]]
        is_whole = result.get("error") or all(isinstance(result[name], kind) for name, kind in fields.items())
        return result if is_whole and isinstance(result["key"], str) else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _is_torn(line: bytes) -> bool:
    """The start of a line of ours, whose writing was cut short by a full disk or a kill."""
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return _START.startswith(line[: len(_START)])
    return False
