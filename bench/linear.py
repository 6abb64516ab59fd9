"""Does the cost of repair grow in step with the reply? Ten times the text should take about ten times as long."""

import sys
import time
from collections.abc import Callable
from itertools import count

from demeanor import Contract, Engine
from demeanor._check.checker import Checker
from demeanor._check.cutter import Cutter
from demeanor._engine import services_of

SMALL, LARGE = 20_000, 200_000
WORST_RATIO = 25
NOISE_SECONDS = 0.05

# A {} takes a running number, so that no sentence is remembered from an earlier one.
SHAPES = {
    "prose": "Step {} copies the file to the second disk. ",
    "one endless line": "word{} ",
    "one endless word": "a",
    "long sentences": "Step {} " + "goes on and on, " * 110 + "then stops. ",
    "offers": "Let me know if you need more. ",
    "facts and offers": "It is {}. Hope this helps! ",
    "offers in one sentence": "It is {}" + ", and let me know if you need more" * 50 + ". ",
    "emoji": "🎉",
    "emoji in sentences": "Done {} " + "🎉 " * 200 + "now. ",
    "spaces": " ",
    "blank lines": "\n",
    "bullets": "- ",
    "open brackets": "[`'\"(",
    "code": "```\nx = {}\n```\n",
    "reasoning": "<think>{} ",
}


def text_of(shape: str, length: int) -> str:
    parts, numbers = [], count()
    while length > 0:
        parts.append(shape.format(next(numbers))[:length])
        length -= len(parts[-1])
    return "".join(parts)


def whole(engine: Engine, contract: Contract, reply: str) -> None:
    engine.repair(contract, reply)


def streamed(engine: Engine, contract: Contract, reply: str) -> None:
    cutter = Cutter(Checker(services_of(engine).revisions.current(), contract))
    for character in reply:
        cutter.feed(character)
    cutter.feed("", final=True)


def seconds(run: Callable[[Engine, Contract, str], None], engine: Engine, contract: Contract, reply: str) -> float:
    start = time.process_time()
    run(engine, contract, reply)
    return time.process_time() - start


def main() -> int:
    linear = True
    with Engine() as engine:
        contract = engine.score("How do I copy a file?")
        engine.repair(contract, "Warm up. Holler if you need me.")
        print(f"{'shape':24}{'fed':10}{SMALL:>9,}{LARGE:>9,}  ratio (CPU seconds)")
        for name, shape in SHAPES.items():
            for run in (whole, streamed):
                small, large = (seconds(run, engine, contract, text_of(shape, size)) for size in (SMALL, LARGE))
                linear &= large < WORST_RATIO * max(small, NOISE_SECONDS)
                print(f"{name:24}{run.__name__:10}{small:9.3f}{large:9.3f}{large / max(small, 1e-6):7.1f}", flush=True)
    return 0 if linear else 1


if __name__ == "__main__":
    sys.exit(main())
