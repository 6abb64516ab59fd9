"""Where an encoder's files are: a folder, Hugging Face's cache, or Hugging Face itself."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from demeanor._errors import DemeanorError

MODELS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"

_SOURCES = ("config.json", "model.safetensors", TOKENIZER)
_CONNECT_SECONDS = 2
_RATE_LIMITED = 429


class EncoderMissingError(DemeanorError):
    """The encoder is not on disk and cannot be fetched, or does not load."""


def encoder_folder(name: str, progress: Callable[[int, int], None]) -> Path:
    """No connection is attempted once the files are on disk."""
    return _on_disk(name) or _download(name, progress)


def _complete(folder: Path) -> bool:
    return (folder / TOKENIZER).is_file() and any((folder / each).is_file() for each in MODELS)


def _on_disk(name: str) -> Path | None:
    """A folder, or Hugging Face's cache, read directly because its client takes longer to import than a decision."""
    given = Path(name).expanduser()
    if _complete(given):
        return given
    if given.is_dir() or given.is_absolute() or name.startswith("."):
        raise EncoderMissingError(f"the encoder folder {name} lacks {TOKENIZER} or {MODELS[-1]}")
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = Path(os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()
    snapshots = sorted((cache / f"models--{name.replace('/', '--')}" / "snapshots").glob("*"))
    return next(filter(_complete, snapshots), None)


def made_folder(name: str, progress: Callable[[int, int], None]) -> Path:
    """For a model that is published as weights. Its graph is made once, and kept in the user's cache."""
    from platformdirs import user_cache_path

    given, folder = Path(name).expanduser(), user_cache_path("demeanor") / "encoders" / quote(name, safe="")
    if ready := next(filter(_complete, (given, folder)), None):
        return ready
    if given.is_dir() or given.is_absolute() or name.startswith("."):
        sources = [given / each for each in _SOURCES]
    else:
        with _hub(name, progress, len(_SOURCES)) as fetch:
            sources = list(map(fetch, _SOURCES))
    from demeanor._runtime.bert_graph import bert_graph

    try:
        graph = bert_graph(*sources[:2])
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(sources[2], folder / TOKENIZER)
        unfinished = folder / f"{os.getpid()}.tmp"  # another process may be looking for the graph
        unfinished.write_bytes(graph)
        unfinished.replace(folder / MODELS[-1])
    except Exception as error:  # safetensors has no base class in common with the rest
        raise EncoderMissingError(f"the encoder {name} could not be converted ({error})") from error
    return folder


def _download(name: str, progress: Callable[[int, int], None]) -> Path:
    with _hub(name, progress, 2) as fetch:
        from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

        folder = fetch(TOKENIZER).parent
        for model in MODELS:
            try:
                fetch(model)
            except LocalEntryNotFoundError:  # the hub failed, which says nothing of the file
                raise
            except EntryNotFoundError:
                continue
            return folder
    raise EncoderMissingError(f"the encoder {name} has no ONNX file")


@contextmanager
def _hub(name: str, progress: Callable[[int, int], None], files: int) -> Iterator[Callable[[str], Path]]:
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise EncoderMissingError(f"the encoder {name} is not on disk, and HF_HUB_OFFLINE is set")
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_XET_TELEMETRY_ENABLED="0")  # both are read at import
    import httpx
    from huggingface_hub import hf_hub_download, hf_hub_url
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    fetched: list[Path] = []

    def fetch(file: str) -> Path:
        progress(len(fetched), files)
        fetched.append(Path(hf_hub_download(name, file)))
        return fetched[-1]

    try:
        # The hub's client retries for a long time on a machine with no network, or when it is turned away.
        patience = httpx.Timeout(20, connect=_CONNECT_SECONDS)
        answer = httpx.head(hf_hub_url(name, TOKENIZER), headers=build_hf_headers(), timeout=patience)
        if answer.status_code == _RATE_LIMITED:
            answer.raise_for_status()
        yield fetch
    except Exception as error:  # the hub's client raises from several HTTP libraries
        reason = _reason(error)
        raise EncoderMissingError(f"the encoder {name} is not on disk and could not be fetched ({reason})") from error
    finally:
        progress(files, files)


def _reason(error: BaseException) -> str:
    """The hub's client blames the connection for a refusal, and keeps the status only in the cause."""
    for each in (error, error.__cause__):
        status = getattr(getattr(each, "response", None), "status_code", 0)
        if status == _RATE_LIMITED:
            return f"the model hub is rate-limiting with status {status}; try again later, or set HF_TOKEN"
        if status >= 500:
            return f"the model hub answered {status}; try again later"
    return next(iter(str(error).splitlines()), type(error).__name__)
