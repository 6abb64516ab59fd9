"""The default policy's vectors and detectors, which come with the package so that a first start need not make them.

`make generate` writes them. Each is named by what it was made from, so one that no longer fits the rows is never used.
"""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import numpy as np

from demeanor._signals.detector import Detector, Names
from demeanor._signals.rounding import Bytes

FOLDER = Path(str(files("demeanor.policies") / "revision.txt")).with_name("fit")


def shipped_detector(key: str) -> bytes | None:
    path = FOLDER / f"{key}.npz"
    return path.read_bytes() if path.exists() else None


def shipped_vectors(encoder: str) -> tuple[Names, Bytes] | None:
    """The names are sorted."""
    names, vectors = _vector_files(encoder)
    return (np.load(names), np.load(vectors, mmap_mode="r")) if names.exists() else None


def ship(encoder: str, detectors: Mapping[str, Detector]) -> None:
    """A detector that is already there stays as it is, since a new fit may differ in its last digits."""
    names, first = np.unique(np.concatenate([each.sources for each in detectors.values()]), return_index=True)
    vectors = np.concatenate([each.vectors for each in detectors.values()])[first]
    wanted = {FOLDER / f"{key}.npz": detector for key, detector in detectors.items()}
    FOLDER.mkdir(exist_ok=True)
    for path in {*FOLDER.iterdir()} - wanted.keys():
        path.unlink()
    for path, array in zip(_vector_files(encoder), (names, vectors), strict=True):
        np.save(path, array)
    for path, detector in wanted.items():
        if not path.exists():
            path.write_bytes(detector.to_bytes())


def _vector_files(encoder: str) -> tuple[Path, Path]:
    return FOLDER / f"names-{encoder}.npy", FOLDER / f"vectors-{encoder}.npy"
