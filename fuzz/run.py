"""Fuzz one target with atheris: `python fuzz/run.py TARGET [libFuzzer's options]`. `make fuzz` runs each in turn.

The corpus and any failing input are kept in build/fuzz/. A failure prints the text, to be copied into a test.
Targets that need a policy use the database that DEMEANOR_DB names, or else your own, and record nothing.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inputs import WIRE, spelled

try:
    import atheris
except ImportError:
    sys.exit("fuzzing needs atheris, on x86-64 Linux: pip install --editable '.[fuzz]'")

with atheris.instrument_imports(include=["demeanor", "markdown_it"]):
    import targets

    from demeanor import Engine

FOLDER = Path(__file__).parent.parent / "build" / "fuzz"

# For each target: how bytes become its text, the most bytes, and whether it needs a policy.
TARGETS: dict[str, tuple[Callable[[bytes], str], int, bool]] = {
    "folding": (lambda data: data.decode(errors="surrogateescape"), 32, False),
    "sentences": (spelled, 64, False),
    "markdown": (spelled, 64, False),
    "masking": (spelled, 48, False),
    "cost": (spelled, 8, False),
    "cutting": (spelled, 24, True),
    "streams": (partial(spelled, words=WIRE), 48, True),
    "relaying": (spelled, 24, True),
}


def main(name: str, *options: str) -> None:
    read, longest, needs_policy = TARGETS[name]
    (corpus := FOLDER / name).mkdir(parents=True, exist_ok=True)
    target = getattr(targets, name)
    if needs_policy:
        target = partial(target, engine=Engine(require_encoder=True))

    def attempt(data: bytes) -> None:
        try:
            target(read(data))
        except Exception:
            print(f"text: {read(data)!r}", file=sys.stderr)
            raise

    limits = [f"-max_len={longest}", "-len_control=0", "-timeout=20", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, "-verbosity=0", "-print_final_stats=1", *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    main(*sys.argv[1:])
