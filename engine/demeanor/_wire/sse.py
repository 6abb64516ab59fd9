"""Server-sent events that are named for their `type`."""

from codecs import BOM_UTF8

from demeanor._wire.codec import Json, dumps


def payload(frame: bytes) -> bytes:
    lines = frame.removeprefix(BOM_UTF8).splitlines()
    return b"\n".join(line[5:] for line in lines if line.startswith(b"data:")).strip()


def named_frame(event: Json) -> bytes:
    name = event.get("type")
    head = f"event: {name}\n".encode() if isinstance(name, str) and name.isprintable() else b""
    return head + b"data: " + dumps(event) + b"\n\n"
