"""Messages, Responses and Ollama's generation, as a server writes them and as the official client reads them.

A reply is a list of blocks: a text, the pieces of a text, `Cited`, THINKING or CALL.
"""

import json
from dataclasses import dataclass

THINKING, CALL = object(), object()
THOUGHT = "Great question! Let me know if you need more."  # it would be cut, if it were taken for the reply
ARGUMENTS = {"say": THOUGHT}


@dataclass
class Cited:
    pieces: list
    words: str


def pieces_of(block):
    if isinstance(block, Cited):
        return block.pieces
    return [block[at : at + 3] for at in range(0, len(block), 3)] if isinstance(block, str) else block


def joined(block):
    return "".join(each for each in pieces_of(block) if not callable(each))


class Dialect:
    stream_type = "text/event-stream"

    def __str__(self):
        return self.path.rpartition("/")[2]

    def streams(self, request):
        return bool(request.get("stream"))

    def frame(self, event):
        if callable(event):
            return event
        return f"event: {event['type']}\ndata: {json.dumps(event, ensure_ascii=False)}\n\n".encode()

    def read(self, data):
        """The events of a stream, each of which must be named for its type."""
        events = []
        for frame in filter(None, data.decode().split("\n\n")):
            name, data = frame.split("\n")
            events.append(json.loads(data.removeprefix("data:")))
            assert name == f"event: {events[-1]['type']}"
        return events


class Messages(Dialect):
    path = "/v1/messages"

    def body(self, turn, **fields):
        messages = [{"role": "user", "content": turn}] if isinstance(turn, str) else turn
        return {"model": "m", "max_tokens": 60, "messages": messages, **fields}

    def _block(self, block):
        if block is THINKING:
            return {"type": "thinking", "thinking": THOUGHT, "signature": "c2ln"}
        if block is CALL:
            return {"type": "tool_use", "id": "t1", "name": "note", "input": ARGUMENTS}
        citation = {"type": "char_location", "document_index": 0, "start_char_index": 0, "end_char_index": 5}
        cites = {"citations": [{**citation, "cited_text": block.words}]} if isinstance(block, Cited) else {}
        return {"type": "text", "text": joined(block), **cites}

    def whole(self, blocks, cut=False):
        reason = "max_tokens" if cut else "tool_use" if CALL in blocks else "end_turn"
        head = {"id": "m1", "type": "message", "role": "assistant", "model": "m", "novel": 1}
        usage = {"input_tokens": 3, "output_tokens": 7}
        return {**head, "content": [*map(self._block, blocks)], "stop_reason": reason, "usage": usage}

    def events(self, blocks, cut=False):
        whole = self.whole(blocks, cut)
        yield {"type": "message_start", "message": {**whole, "content": [], "stop_reason": None}}
        for index, (block, made) in enumerate(zip(blocks, whole["content"], strict=True)):
            if block is THINKING:
                start = {**made, "thinking": "", "signature": ""}
                deltas = [{"type": f"{name}_delta", name: made[name]} for name in ("thinking", "signature")]
            elif block is CALL:
                start = {**made, "input": {}}
                deltas = [{"type": "input_json_delta", "partial_json": json.dumps(ARGUMENTS)}]
            else:
                start = {"type": "text", "text": ""}
                deltas = [{"type": "citations_delta", "citation": each} for each in made.get("citations", ())]
                deltas += [
                    each if callable(each) else {"type": "text_delta", "text": each} for each in pieces_of(block)
                ]
            yield {"type": "content_block_start", "index": index, "content_block": start}
            for each in deltas:
                yield each if callable(each) else {"type": "content_block_delta", "index": index, "delta": each}
            yield {"type": "content_block_stop", "index": index}
            yield {"type": "ping"}
        yield {"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": whole["usage"]}
        yield {"type": "message_stop"}

    def piece(self, event):
        return event["delta"].get("text") if event["type"] == "content_block_delta" else None

    def answer(self, served, turn, stream, client=None, **fields):
        messages = (client or served.anthropic()).messages
        if not stream:
            return messages.create(**self.body(turn, **fields))
        with messages.stream(**self.body(turn, **fields)) as events:
            return events.get_final_message()

    def texts(self, answer):
        return [each.text for each in answer.content if each.type == "text"]


class Responses(Dialect):
    path = "/v1/responses"

    def body(self, turn, **fields):
        return {"model": "m", "input": turn, **fields}

    def _item(self, index, block):
        if block is THINKING:
            summary = [{"type": "summary_text", "text": THOUGHT}]
            return {"type": "reasoning", "id": "r1", "summary": summary, "encrypted_content": "c2ln"}
        if block is CALL:
            return {
                "type": "function_call",
                "id": "f1",
                "call_id": "t1",
                "name": "note",
                "arguments": json.dumps(ARGUMENTS),
            }
        part = {"type": "output_text", "text": joined(block), "annotations": []}
        if isinstance(block, Cited):
            start = part["text"].index(block.words)
            span = {"start_index": start, "end_index": start + len(block.words)}
            part["annotations"] = [{"type": "url_citation", "url": "https://a.example", "title": "A", **span}]
        head = {"type": "message", "id": f"m{index}", "role": "assistant", "status": "completed"}
        return {**head, "phase": "final_answer", "content": [part]}

    def whole(self, blocks, cut=False):
        output = [self._item(*each) for each in enumerate(blocks)]
        head = {"id": "resp_1", "object": "response", "model": "m", "error": None, "novel": 1}
        return {**head, "status": "incomplete" if cut else "completed", "output": output}

    def events(self, blocks, cut=False):
        number = 0
        for each in self._events(blocks, self.whole(blocks, cut)):
            yield each if callable(each) else {"type": f"response.{each[0]}", **each[1], "sequence_number": number}
            number += not callable(each)

    def _events(self, blocks, whole):
        yield "created", {"response": {**whole, "status": "in_progress", "output": []}}
        for index, (block, item) in enumerate(zip(blocks, whole["output"], strict=True)):
            empty = {"content": []} if "content" in item else {}
            yield "output_item.added", {"output_index": index, "item": {**item, **empty}}
            for part in item.get("content", ()):
                at = {"item_id": item["id"], "output_index": index, "content_index": 0}
                yield "content_part.added", {**at, "part": {**part, "text": "", "annotations": []}}
                for each in pieces_of(block):
                    yield each if callable(each) else ("output_text.delta", {**at, "delta": each, "logprobs": []})
                for each in part["annotations"]:
                    yield "output_text.annotation.added", {**at, "annotation_index": 0, "annotation": each}
                yield "output_text.done", {**at, "text": part["text"], "logprobs": []}
                yield "content_part.done", {**at, "part": part}
            yield "output_item.done", {"output_index": index, "item": item}
        yield whole["status"], {"response": whole}

    def piece(self, event):
        return event["delta"] if event["type"] == "response.output_text.delta" else None

    def answer(self, served, turn, stream, client=None, **fields):
        """Of a stream, all copies of each text must agree, and no number may be skipped."""
        responses = (client or served.openai()).responses
        if not stream:
            return responses.create(**self.body(turn, **fields))
        with responses.stream(**self.body(turn, **fields)) as reading:
            events = list(reading)
            final = reading.get_final_response()
        assert [each.sequence_number for each in events] == list(range(len(events)))

        def of(kind):
            return [each for each in events if each.type == f"response.{kind}"]

        assert (
            self.texts(final)
            == list({each.item_id: each.snapshot for each in of("output_text.delta")}.values())
            == [each.text for each in of("output_text.done")]
            == [each.part.text for each in of("content_part.done")]
            == [each.item.content[0].text for each in of("output_item.done") if each.item.type == "message"]
        )
        return final

    def texts(self, answer):
        return [part.text for item in answer.output if item.type == "message" for part in item.content]


class Generate(Dialect):
    path = "/api/generate"
    stream_type = "application/x-ndjson"

    def body(self, turn, **fields):
        return {"model": "m", "prompt": turn, **fields}

    def streams(self, request):
        return request.get("stream") is not False

    def frame(self, event):
        return event if callable(event) else json.dumps(event, ensure_ascii=False).encode() + b"\n"

    def read(self, data):
        return [json.loads(line) for line in data.splitlines()]

    def whole(self, blocks, cut=False):
        thinking = {"thinking": THOUGHT} if THINKING in blocks else {}
        text = "".join(joined(each) for each in blocks if each is not THINKING)
        end = {"done": True, "done_reason": "length" if cut else "stop", "context": [1, 2, 3]}
        return {"model": "m", "response": text, **thinking, **end}

    def events(self, blocks, cut=False):
        for block in blocks:
            if block is THINKING:
                yield {"model": "m", "response": "", "thinking": THOUGHT, "done": False}
                continue
            for each in pieces_of(block):
                yield each if callable(each) else {"model": "m", "response": each, "done": False}
        yield self.whole([], cut)

    def piece(self, event):
        return event["response"] if not event.get("done", True) and "thinking" not in event else None

    def answer(self, served, turn, stream, client=None, **fields):
        answer = (client or served.ollama()).generate(**self.body(turn, stream=stream, **fields))
        return list(answer) if stream else [answer]

    def texts(self, answer):
        return ["".join(each.response for each in answer)]


MESSAGES, RESPONSES, GENERATE = Messages(), Responses(), Generate()
DIALECTS = {each.path: each for each in (MESSAGES, RESPONSES, GENERATE)}
