"""A scripted model server for the benchmarks. It prints its port, and ends when its standard input closes."""

import asyncio
import json
import socket
import sys
from itertools import count

from aiohttp import web

# Every sentence has a running number, so that none is remembered from an earlier reply.
SENTENCES = (
    "The usual cause is setting {0}, which is read only once at the start. ",
    "Open the file, look near line {0}, and compare it with the copy that works. ",
    "After that, attempt {0} should go through as it did before. ",
)
# The reply suits the turn, as a model's does once it has the directive.
SYMPATHY = {
    "shipped": "Congratulations on release {0}! Those {0} changes were a lot of work. ",
    "tired": "That sounds exhausting, with ticket {0} back again. No wonder you are worn out after {0} rounds. ",
}
OFFER = "Let me know if you need anything else!"
numbers = count()


def body(kind: str, **choice: object) -> bytes:
    return json.dumps(
        {"id": "c", "object": kind, "created": 1, "model": "m", "choices": [{"index": 0, **choice}]}
    ).encode()


async def chat(request: web.Request) -> web.StreamResponse:
    asked, number = await request.json(), next(numbers)
    said = asked["messages"][-1]["content"].splitlines()[0]
    text = next((text for cue, text in SYMPATHY.items() if cue in said), "".join(SENTENCES))
    reply = text.format(number) + (OFFER if number % 4 == 0 else "")
    if not asked.get("stream"):
        message = {"role": "assistant", "content": reply.strip()}
        return web.Response(
            body=body("chat.completion", message=message, finish_reason="stop"), content_type="application/json"
        )
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    # With `ticks`, each event is a whole sentence, so that a gap at the client is not a sentence being held.
    pieces = [f"Step {number}x{tick} is done. " for tick in range(asked.get("ticks", 0))]
    for piece in pieces or [f"{word} " for word in reply.split()]:
        await response.write(
            b"data: %s\n\n" % body("chat.completion.chunk", delta={"content": piece}, finish_reason=None)
        )
        await asyncio.sleep(asked.get("pause", 0))
    await response.write(
        b"data: %s\n\ndata: [DONE]\n\n" % body("chat.completion.chunk", delta={}, finish_reason="stop")
    )
    return response


async def main() -> None:
    app = web.Application()
    app.router.add_post("/v1/chat/completions", chat)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    listener = socket.create_server(("127.0.0.1", 0))
    await web.SockSite(runner, listener, backlog=2048).start()
    print(listener.getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await runner.cleanup()


if __name__ == "__main__":
    asyncio.run(main())
