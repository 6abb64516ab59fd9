"""Files that an audit writes. Each is refused before the work if it cannot be written, and is whole or untouched."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from demeanor._errors import InputError
from demeanor._files.chats import Chat, read_chats
from demeanor._files.text import LARGEST_FILE
from demeanor._text.fold import encodable
from demeanor._tuning.audit.replies import Checked

_BESIDE_A_DATABASE = ("", "-wal", "-shm", "-journal")


def refuse_bad_outputs(outputs: Mapping[str, str | None], inputs: Sequence[str], policy_file: str | None) -> None:
    """`outputs` are by option."""
    taken = {_identity(name + end): "an input" for name in inputs for end in _BESIDE_A_DATABASE}
    if policy_file:
        taken |= {_identity(os.path.realpath(policy_file) + end): "the policy database" for end in _BESIDE_A_DATABASE}
    for option, name in outputs.items():
        if name is None:
            continue
        path = Path(os.path.realpath(name))
        if name == "-" or name.endswith(os.sep) or (Path(name).exists() and not Path(name).is_file()):
            raise InputError(f"{option} needs the name of a file, not {name!r}")
        if _identity(name) in taken:
            raise InputError(f"{option} would overwrite {name}, which is {taken[_identity(name)]}")
        if path.exists() and _is_a_chat_log(name):  # in a folder that is an input, or named here by a slip
            raise InputError(f"{option} would overwrite {name}, which is a chat log")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {name}: its folder does not exist")
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise InputError(f"cannot write {name}: it or its folder is read-only")
        taken[_identity(name)] = f"also given to {option}"


def _is_a_chat_log(name: str) -> bool:
    try:
        return isinstance(next(read_chats(name), None), Chat)
    except InputError:
        return False


def _identity(name: str) -> object:
    """The same through any link."""
    path = Path(os.path.realpath(name))
    return (path.stat().st_dev, path.stat().st_ino) if path.exists() else path


@contextmanager
def replacing(name: str) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which takes the name once the block has ended well."""
    path = Path(os.path.realpath(name))
    try:
        file = NamedTemporaryFile(dir=path.parent, prefix=".demeanor-", delete=False)  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error
    try:
        with file:
            yield file
        Path(file.name).replace(path)
    finally:
        Path(file.name).unlink(missing_ok=True)


class SavedTurns:
    """Batch lines with a posture, up to the size that `eval` reads."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._room = file, LARGEST_FILE
        self.count = 0

    def add(self, reply: Checked, chat: Chat, chat_id: str) -> None:
        if self._room > 0:
            line = {
                "text": reply.line["text"],
                "posture": reply.turn.contract.posture,
                "broken": reply.rules,
                "reply": reply.said.text,
                **reply.line,
            }
            data = encodable(json.dumps(line, ensure_ascii=False) + "\n").encode()
            self._room -= len(data)
            if self._room >= 0:
                self._file.write(data)
                self.count += 1
