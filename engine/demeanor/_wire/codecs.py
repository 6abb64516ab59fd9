"""The protocols that the proxy holds to a contract. A new one is a codec, and its name in this list."""

from demeanor._wire.anthropic import ANTHROPIC
from demeanor._wire.codec import Codec
from demeanor._wire.generate import GENERATE
from demeanor._wire.ollama import OLLAMA
from demeanor._wire.openai import OPENAI
from demeanor._wire.responses import RESPONSES

CODECS: tuple[Codec, ...] = (OPENAI, OLLAMA, ANTHROPIC, RESPONSES, GENERATE)
STREAM_TYPES = frozenset(codec.stream_type for codec in CODECS)


def codec_for(path: str) -> Codec:
    """Whose errors a client of this path can read: those of the route that it begins with, or of one beside it."""
    own = (codec for codec in CODECS if f"{path}/".startswith(f"{codec.route}/"))
    beside = (codec for codec in CODECS if codec.route.split("/")[1:2] == path.split("/")[1:2])
    return next(own, None) or next(beside, OPENAI)
