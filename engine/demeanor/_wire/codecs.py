"""The protocols that the proxy holds to a contract. A new one is a codec, and its name in this list."""

from demeanor._wire.codec import Codec
from demeanor._wire.ollama import OLLAMA
from demeanor._wire.openai import OPENAI

CODECS: tuple[Codec, ...] = (OPENAI, OLLAMA)
STREAM_TYPES = frozenset(codec.stream_type for codec in CODECS)


def codec_for(path: str) -> Codec:
    """Whose errors a client of this path can read: the route's own, or else those of a route beside it."""
    own = (codec for codec in CODECS if codec.route == path)
    beside = (codec for codec in CODECS if codec.route.split("/")[1:2] == path.split("/")[1:2])
    return next(own, None) or next(beside, OPENAI)
