"""Optional dependencies, and the command that installs one that is missing."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from demeanor._errors import DemeanorError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = shlex.join([*_installer(), *_requirements(extra)])
        raise DemeanorError(
            f"this needs the `{extra}` extra ({error.name} is missing). To install it, run:\n  {command}"
        ) from error


def _requirements(extra: str) -> list[str]:
    """The extra's own packages, and not `demeanor[extra]`.

    On an index that name may be a stranger's, and the wheel, checkout or branch that we came from may have moved on.
    """
    from importlib.metadata import requires

    parts = (line.partition(";") for line in requires("demeanor") or ())
    return [requirement.strip() for requirement, _, marker in parts if f'extra == "{extra}"' in marker]


def _installer() -> list[str]:
    """It names this environment, which need not be the one on the user's PATH."""
    from importlib.util import find_spec

    if Path(sys.prefix, "pipx_metadata.json").exists():
        return ["pipx", "inject", Path(sys.prefix).name]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]
