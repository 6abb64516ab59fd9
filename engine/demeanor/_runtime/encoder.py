"""The frozen sentence encoder: an ONNX model and its tokenizer, from a folder or from Hugging Face."""

import os
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from demeanor._errors import DemeanorError
from demeanor._signals.features import Floats, unit

_MODELS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_CONNECT_SECONDS = 2
_MOST_CHARACTERS_PER_TOKEN = 12
_MODEL_GRAPH, _GRAPH_OUTPUT, _VALUE_NAME, _NODE_OUTPUT = 7, 12, 1, 2  # field numbers in onnx.proto


class EncoderMissingError(DemeanorError):
    """The encoder is not on disk and cannot be fetched, or does not load."""


class Encoder:
    def __init__(self, name: str, folder: Path, tokens: int, layers: tuple[str, ...]) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model = next(path for each in _MODELS if (path := folder / each).is_file())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a second thread does not speed up one short text; callers run several
        options.log_severity_level = 4
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(model.parent))
        body = model.read_bytes()
        inner = [layer for layer in map(str.encode, dict.fromkeys(layers)) if _field(_NODE_OUTPUT, layer) in body]
        # Protobuf merges a message that is appended to another, so this adds outputs without parsing the model.
        outputs = b"".join(_field(_MODEL_GRAPH, _field(_GRAPH_OUTPUT, _field(_VALUE_NAME, layer))) for layer in inner)
        self._session = onnxruntime.InferenceSession(body + outputs, options, providers=["CPUExecutionProvider"])
        self._outputs = [self._session.get_outputs()[0].name, *map(bytes.decode, inner)]
        self._inputs = [each.name for each in self._session.get_inputs()]
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._tokens = tokens
        self.name = name
        middle = len(body) // 2
        self.identity = f"{len(body):x}-{crc32(body[middle : middle + (1 << 16)] + outputs):08x}-{tokens}"

    def encode(self, text: str) -> Floats:
        """One unpadded text a call: quantized vectors depend on their batch. Of a long text, the start and the end."""
        reach = self._tokens * _MOST_CHARACTERS_PER_TOKEN
        ids = self._tokenizer.encode(text if len(text) <= 2 * reach else f"{text[:reach]} {text[-reach:]}").ids
        if len(ids) > self._tokens:
            tail = self._tokens // 3
            ids = [*ids[: self._tokens - tail], *ids[-tail:]]
        batch = np.array([ids], np.int64)
        feed = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": np.zeros_like(batch)}
        layers = self._session.run(self._outputs, {name: feed[name] for name in self._inputs})
        # The last layer was trained to keep the topic. Tone and grammar are clearer in those before it.
        pooled = np.array([states[0].sum(axis=0) if states.ndim == 3 else states[0] for states in layers])
        return unit(unit(pooled).sum(axis=0))


def _field(number: int, content: bytes) -> bytes:
    """A length-delimited protobuf field."""
    head, length = [number << 3 | 2], len(content)
    while length > 0x7F:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*head, length]) + content


@lru_cache(maxsize=2)
def load_encoder(name: str, tokens: int, layers: tuple[str, ...] = ()) -> Encoder:
    """No connection is attempted once the files are on disk."""
    folder = _on_disk(name) or _download(name)
    try:
        encoder = Encoder(name, folder, tokens, layers)
        encoder.encode("")
    except Exception as error:  # onnxruntime and tokenizers have no common base class
        raise EncoderMissingError(f"the encoder in {folder} does not load: {error}") from error
    return encoder


def _complete(folder: Path) -> bool:
    return (folder / _TOKENIZER).is_file() and any((folder / each).is_file() for each in _MODELS)


def _on_disk(name: str) -> Path | None:
    """A folder, or Hugging Face's cache, read directly because its client takes longer to import than a decision."""
    given = Path(name).expanduser()
    if _complete(given):
        return given
    if given.is_dir() or given.is_absolute() or name.startswith("."):
        raise EncoderMissingError(f"the encoder folder {name} lacks {_TOKENIZER} or {_MODELS[-1]}")
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = Path(os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()
    snapshots = sorted((cache / f"models--{name.replace('/', '--')}" / "snapshots").glob("*"))
    return next(filter(_complete, snapshots), None)


def _download(name: str) -> Path:
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise EncoderMissingError(f"the encoder {name} is not on disk, and HF_HUB_OFFLINE is set")
    import httpx
    from huggingface_hub import hf_hub_download, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    try:
        # The hub's client retries for a long time on a machine with no network.
        httpx.head(hf_hub_url(name, _TOKENIZER), timeout=httpx.Timeout(20, connect=_CONNECT_SECONDS))
        folder = Path(hf_hub_download(name, _TOKENIZER)).parent
        for model in _MODELS:
            try:
                hf_hub_download(name, model)
            except EntryNotFoundError:
                continue
            return folder
    except Exception as error:  # the hub's client raises from several HTTP libraries
        reason = next(iter(str(error).splitlines()), type(error).__name__)
        raise EncoderMissingError(f"the encoder {name} is not on disk and could not be fetched ({reason})") from error
    raise EncoderMissingError(f"the encoder {name} has no ONNX file")
