"""The most that is read of a model server's response."""

from collections.abc import AsyncIterable, Iterable

from demeanor._errors import UpstreamError

LARGEST_REPLY = 64 << 20


def whole(pieces: Iterable[bytes]) -> bytes:
    data = bytearray()
    for piece in pieces:
        _add(data, piece)
    return bytes(data)


async def awhole(pieces: AsyncIterable[bytes]) -> bytes:
    data = bytearray()
    async for piece in pieces:
        _add(data, piece)
    return bytes(data)


def _add(data: bytearray, piece: bytes) -> None:
    if len(data) + len(piece) > LARGEST_REPLY:
        data.clear()  # the error's traceback would keep it
        raise UpstreamError(f"the model server's reply is over the limit of {LARGEST_REPLY >> 20} MiB")
    data += piece
