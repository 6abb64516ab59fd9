"""A model server on loopback that says what a test tells it to, in each protocol."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from dialects import DIALECTS


@dataclass
class Raw:
    """A response given byte for byte. A callable among the pieces is called when its turn comes."""

    pieces: list
    status: int = 200
    content_type: str = "application/json"
    drop: bool = False
    headers: dict = field(default_factory=dict)


def chunk(delta, finish=None, index=0, **extra):
    choice = {"index": index, "delta": delta, "finish_reason": finish}
    return {"id": "c1", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice], **extra}


def sse(*events):
    return [
        each if callable(each) else b"data: %s\n\n" % (each if isinstance(each, bytes) else json.dumps(each).encode())
        for each in events
    ]


def sse_text(*pieces, end=True):
    events = [each if callable(each) else chunk({"content": each}) for each in pieces]
    return Raw(
        sse(*events, *([chunk({}, "stop"), b"[DONE]"] if end else [])), content_type="text/event-stream", drop=not end
    )


def completion(message, **extra):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": "stop"}
    return {"id": "c1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice], **extra}


def whole(body, status=200, **options):
    return Raw([json.dumps(body).encode()], status, **options)


def spoken(dialect, blocks, *, stream, **options):
    """A reply of these blocks, as `dialects.py` describes them."""
    if not stream:
        return whole(dialect.whole(blocks, **options))
    return Raw([*map(dialect.frame, dialect.events(blocks, **options))], content_type=dialect.stream_type)


def _respond(path, request, reply):
    """A reply is a Raw, a text, or the pieces of a text."""
    if isinstance(reply, Raw):
        return reply
    pieces = [reply[start : start + 3] for start in range(0, len(reply), 3)] if isinstance(reply, str) else reply
    if dialect := DIALECTS.get(path.partition("?")[0]):
        return spoken(dialect, [pieces], stream=dialect.streams(request))
    if path != "/api/chat":
        return sse_text(*pieces) if request.get("stream") else whole(completion({"content": "".join(pieces)}))

    def line(text, done):
        body = {"model": "m", "created_at": "2026-01-01T00:00:00Z", "message": {"role": "assistant", "content": text}}
        return (
            json.dumps({**body, "done": done, **({"done_reason": "stop", "eval_count": 7} if done else {})}).encode()
            + b"\n"
        )

    if request.get("stream") is False:
        return Raw([line("".join(pieces), True)])
    lines = [each if callable(each) else line(each, False) for each in pieces]
    return Raw([*lines, line("", True)], content_type="application/x-ndjson")


class Scripted:
    """Replies are used in order, and the last one repeats."""

    def __init__(self):
        self.reset()
        script = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def answer(self):
                data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = json.loads(data) if data else {}
                script.requests.append(request)
                script.calls.append((self.command, self.path, dict(self.headers), data))
                raw = _respond(self.path, request, script.respond(self.path, request))
                try:
                    self.send(raw)
                except OSError:
                    script.hung_up.set()
                    self.close_connection = True

            def send(self, raw):
                self.send_response(raw.status)
                for name, value in {
                    "Content-Type": raw.content_type,
                    "Transfer-Encoding": "chunked",
                    **raw.headers,
                }.items():
                    self.send_header(name, value)
                self.end_headers()
                for piece in raw.pieces:
                    if callable(piece):
                        piece()
                    elif self.command != "HEAD":
                        self.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece))
                self.close_connection = raw.drop
                if not raw.drop and self.command != "HEAD":
                    self.wfile.write(b"0\r\n\r\n")

            do_GET = do_POST = do_HEAD = do_DELETE = answer

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *arguments: None
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def reset(self):
        self.replies = ["Fine."]
        self.requests = []
        self.calls = []
        self.hung_up = threading.Event()

    def respond(self, path, request):
        return self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]

    def say(self, *replies):
        self.replies = list(replies)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
