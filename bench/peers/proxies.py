"""Several installs' proxies in one run, each on its own default policy. They take turns, as the other sides do."""

import statistics
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import aiohttp

sys.path.append(str(Path(__file__).resolve().parents[1]))
from serve_rig import CLIENTS, Chat, Tally, chat_while, server, upstream

ROUNDS, TURNS = 5, 200


class Figures(NamedTuple):
    latency: float  # added to the model's, in seconds
    rate: float  # turns a second


async def beside(pythons, folder):
    with ExitStack() as stack:
        model = stack.enter_context(upstream())
        urls = [stack.enter_context(server(f"{folder}/{name}.db", model, each)).url for name, each in pythons.items()]
        async with aiohttp.ClientSession() as http:

            async def load(url):
                started = time.monotonic()
                tally = await chat_while(http, url, CLIENTS, lambda tally: len(tally.seconds) < TURNS)
                assert not tally.errors, tally.errors
                return len(tally.seconds) / (time.monotonic() - started)

            rates = [[await load(url) for url in urls] for _ in range(ROUNDS + 1)][1:]
            tallies = [Tally() for _ in (model, *urls)]
            for _ in range(ROUNDS):
                for url, tally in zip((model, *urls), tallies, strict=True):
                    chat = Chat(http, url, tally)
                    for _ in range(TURNS // 2):
                        await chat.turn()
    assert not any(tally.errors for tally in tallies)
    direct, *proxied = (statistics.median(tally.seconds) for tally in tallies)
    return [
        Figures(seconds - direct, statistics.median(each))
        for seconds, each in zip(proxied, zip(*rates, strict=True), strict=True)
    ]
