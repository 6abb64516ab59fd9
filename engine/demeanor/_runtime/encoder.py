"""The frozen sentence encoder: an ONNX model and its tokenizer, from a folder or from Hugging Face."""

import os
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from demeanor._errors import DemeanorError
from demeanor._signals.features import Floats

_MODELS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_CONNECT_SECONDS = 2
_MOST_CHARACTERS_PER_TOKEN = 12


class EncoderMissingError(DemeanorError):
    """The encoder is not on disk and cannot be fetched, or does not load."""


class Encoder:
    def __init__(self, name: str, folder: Path, tokens: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model = next(path for each in _MODELS if (path := folder / each).is_file())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a second thread does not speed up one short text; callers run several
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._tokens = tokens
        self.name = name
        with model.open("rb") as file:
            file.seek(model.stat().st_size // 2)
            self.identity = f"{model.stat().st_size:x}-{crc32(file.read(1 << 16)):08x}-{tokens}"

    def encode(self, text: str) -> Floats:
        """One unpadded text a call: quantized vectors depend on their batch. Of a long text, the start and the end."""
        reach = self._tokens * _MOST_CHARACTERS_PER_TOKEN
        ids = self._tokenizer.encode(text if len(text) <= 2 * reach else f"{text[:reach]} {text[-reach:]}").ids
        if len(ids) > self._tokens:
            tail = self._tokens // 3
            ids = [*ids[: self._tokens - tail], *ids[-tail:]]
        batch = np.array([ids], np.int64)
        feed = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": np.zeros_like(batch)}
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        vector = states.sum(axis=0) if states.ndim == 2 else states
        unit: Floats = vector / np.sqrt(vector @ vector)
        return unit


@lru_cache(maxsize=2)
def load_encoder(name: str, tokens: int) -> Encoder:
    """No connection is attempted once the files are on disk."""
    folder = _on_disk(name) or _download(name)
    try:
        encoder = Encoder(name, folder, tokens)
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
