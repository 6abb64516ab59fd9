"""Conditioning requests at a steady rate, through a NATS server and workers that this starts on loopback.

Run it on a scratch database: `python bench/bus.py DB`. Latency counts from when a request was due, so a stall is not
hidden, and every text is new, so the encoder reads each one.
"""

import argparse
import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import time
import uuid
from collections import Counter
from contextlib import ExitStack

import nats
import numpy as np
from nats.aio.msg import Msg

from demeanor import Engine
from demeanor._engine import services_of

TOPIC = "llm.prompt.conditioning.request"
PATIENCE_SECONDS = 3


def request(number: int, text: str) -> bytes:
    metadata = {"message_id": uuid.uuid4().hex, "timestamp": "", "source": "bench", "version": "1.0"}
    payload = {"request_id": str(number), "conversation_id": f"c{number % 500}", "user_id": f"u{number % 500}"}
    payload["user_message"] = f"{text} ({number})"
    return json.dumps({"metadata": {**metadata, "message_type": TOPIC}, "payload": payload}).encode()


async def load(url: str, texts: list[str], rate: float) -> dict[str, float]:
    client, answers, latencies = await nats.connect(url), Counter[int](), []

    async def answered(message: Msg) -> None:
        number = int(json.loads(message.data)["payload"]["request_id"])
        answers[number] += 1
        latencies.append(1000 * (time.perf_counter() - start - number / rate))

    await client.subscribe("answers", cb=answered)
    start = time.perf_counter()
    for number, text in enumerate(texts):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        await client.publish(TOPIC, request(number, text), "answers")
    seen = -1
    while seen < len(answers) < len(texts):  # a backlog is waited for while it shrinks
        seen = len(answers)
        await asyncio.sleep(PATIENCE_SECONDS)
    await client.close()
    return {
        "sent": len(texts),
        "answered_once": sum(count == 1 for count in answers.values()),
        **{f"p{share}_ms": round(float(np.percentile(latencies, share)), 1) for share in (50, 95, 99, 100)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=100)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    with Engine(options.db) as engine:
        examples = [row["text"] for row in services_of(engine).revisions.policy().rows["signal_example"]]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"nats://127.0.0.1:{port}"
    with ExitStack() as running:

        def start(ready: str, *command: str) -> None:
            child = running.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            running.callback(child.terminate)
            if not any(ready in line for line in child.stderr or ()):
                sys.exit(f"{command[0]} did not start")

        start("Server is ready", "nats-server", "-a", "127.0.0.1", "-p", str(port))
        for _ in range(options.workers):
            start("is on", sys.executable, "-m", "demeanor", "--db", options.db, "bus", "--nats", url)
        before = os.getloadavg()[0]
        result = asyncio.run(load(url, random.Random(0).choices(examples, k=options.requests), options.rate))
    print(json.dumps({**result, "load_before": round(before, 2), "load_after": round(os.getloadavg()[0], 2)}))


if __name__ == "__main__":
    main()
