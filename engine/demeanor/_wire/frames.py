"""Whole frames, each with its terminator, from bytes that arrive in any pieces."""

import re
from collections.abc import Iterator

from demeanor._errors import UpstreamError
from demeanor._wire.limits import LARGEST_REPLY

LINE = re.compile(rb"\n")
EMPTY_LINE = re.compile(rb"\n\r?\n|\n\r(?=[^\n])|\r\r")  # with any mix of line ends


class Frames:
    def __init__(self, boundary: re.Pattern[bytes]) -> None:
        self._boundary = boundary
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        resume = max(0, len(self._buffer) - 3)
        self._buffer += data
        ends = [boundary.end() for boundary in self._boundary.finditer(self._buffer, resume)]
        frames = [bytes(self._buffer[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        del self._buffer[: ends[-1] if ends else 0]
        if len(self._buffer) > LARGEST_REPLY:
            self._buffer.clear()
            raise UpstreamError(f"the model server sent an event of over {LARGEST_REPLY >> 20} MiB")
        return iter(frames)

    def rest(self) -> bytes:
        rest, self._buffer = bytes(self._buffer), bytearray()
        return rest
