"""The peers' environments, and the processes that are timed in them."""

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENTS = HERE.parents[1] / ".bench"
RELEASE = "ffe8862"
REQUIREMENTS = {
    "semantic_router": ["semantic-router[fastembed]==1.1.1", "torch==2.13.0", "transformers>=5"],
    # Keep this pin exact: its makers' advisory says that the release 0.10.1 was malicious.
    "guardrails": ["guardrails-ai==0.11.0"],
    "nemoguardrails": ["nemoguardrails==0.24.1"],
    "release": [f"demeanor[server] @ git+file://localhost{HERE.parents[1]}@{RELEASE}"],
}
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "NEMO_GUARDRAILS_NO_USAGE_STATS": "1",
    "OTEL_SDK_DISABLED": "true",
}
ROUND = 25


def python(name):
    """The interpreter for a side, installed on first use."""
    if name == "demeanor":
        return sys.executable
    folder, wanted = ENVIRONMENTS / name, "\n".join(REQUIREMENTS[name])
    stamp = folder / "requirements.txt"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {REQUIREMENTS[name][0]}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", *REQUIREMENTS[name]], check=True)
        stamp.write_text(wanted)
    return str(folder / "bin/python")


@dataclass
class Timings:
    seconds: list
    results: list

    @property
    def median(self):
        return statistics.median(self.seconds)

    def take(self, count):
        """Split off the earliest."""
        taken = Timings(self.seconds[:count], self.results[:count])
        del self.seconds[:count], self.results[:count]
        return taken


class Side(Timings):
    def __init__(self, name, job, environment=None, **setup):
        super().__init__([], [])
        self.command = [python(name), HERE / f"side_{name}.py", job]
        self.environment, self.setup = environment or {}, setup

    def start(self, stack):
        with (ENVIRONMENTS / "stderr.log").open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log, "text": True}
            environment = {**os.environ, **NO_TELEMETRY, **self.environment}
            self._process = stack.enter_context(subprocess.Popen(self.command, env=environment, **pipes))
        print(json.dumps(self.setup), file=self._process.stdin, flush=True)

    def ask(self, inputs):
        print(json.dumps(inputs), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            sys.exit(f"{self.command[1].name} failed; see {ENVIRONMENTS / 'stderr.log'}")
        return json.loads(line)


def race(sides, warm_up, inputs):
    """The sides take turns, so that a change in the machine's speed meets them all. Each sees each input once."""
    with ExitStack() as stack:
        for side in sides:
            side.start(stack)
            side.ask(warm_up)
        for start in range(0, len(inputs), ROUND):
            for side in sides:
                for seconds, result in side.ask(inputs[start : start + ROUND]):
                    side.seconds.append(seconds)
                    side.results.append(result)


def start_times(commands, runs):
    """The median seconds from start to exit of each command, given as its arguments and its input."""
    times = [[] for _ in commands]
    for _ in range(runs + 1):
        for (command, given), seconds in zip(commands, times, strict=True):
            started = time.perf_counter()
            subprocess.run(
                command, input=given, text=True, check=True, capture_output=True, env={**os.environ, **NO_TELEMETRY}
            )
            seconds.append(time.perf_counter() - started)
    return [statistics.median(seconds[1:]) for seconds in times]
