"""The frozen sentence encoder: an ONNX model and its tokenizer."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from demeanor._runtime.encoder_files import MODELS, TOKENIZER, EncoderMissingError
from demeanor._signals.features import Floats, unit

_MOST_CHARACTERS_PER_TOKEN = 12
_MODEL_GRAPH, _GRAPH_OUTPUT, _VALUE_NAME, _NODE_OUTPUT = 7, 12, 1, 2  # field numbers in onnx.proto


class Encoder:
    def __init__(self, name: str, folder: Path, tokens: int, layers: tuple[str, ...]) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read once, as the library loads and writes a device id
        import onnxruntime

        model = next(path for each in MODELS if (path := folder / each).is_file())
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
        self._tokenizer = _tokenizer(folder / TOKENIZER)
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


def _tokenizer(path: Path) -> Any:
    """One that neither pads nor truncates. Both lines of the library work, since LiteLLM and Open WebUI need 0.x."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(path))
    if hasattr(tokenizer, "compile"):
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile()
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _field(number: int, content: bytes) -> bytes:
    """A length-delimited protobuf field."""
    head, length = [number << 3 | 2], len(content)
    while length > 0x7F:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*head, length]) + content


@lru_cache(maxsize=3)
def load_encoder(name: str, folder: Path, tokens: int, layers: tuple[str, ...]) -> Encoder:
    try:
        encoder = Encoder(name, folder, tokens, layers)
        encoder.encode("")
    except Exception as error:  # onnxruntime and tokenizers have no common base class
        raise EncoderMissingError(f"the encoder in {folder} does not load: {error}") from error
    return encoder
