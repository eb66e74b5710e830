"""A scripted stand-in for the providers' APIs, on loopback. It refuses a request that breaks their rules."""

import json
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.wire import rules
from tests.wire.replies import build, call, chunk, fragment, reasoning_in

REASONING = "先查订单"
CLOSING = "订单已发货。"


class Provider:
    """Calls the first tool twice, without ids; then, once it has the answers, ends with text."""

    def __init__(self):
        self.turns, self.requests = [], []
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                provider.requests.append((self.path, self.headers, body))
                try:
                    status, (kind, text) = 200, provider.respond(self.path, json.loads(body.decode()))
                except Exception:
                    error = {"error": {"code": 400, "message": traceback.format_exc()}}
                    status, kind, text = 400, "application/json", json.dumps(error)
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(text.encode())))
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def respond(self, path, request):
        routes = {"/chat/completions": "openai", "/responses": "openai-responses", "/messages": "anthropic"}
        routes |= {"/interactions": "gemini-interactions", "/converse": "bedrock"}
        format = next((format for route, format in routes.items() if path.endswith(route)), "gemini")
        name = rules.definitions(format, request.get("toolConfig", request)["tools"])[0][0]
        _, *turn = request.get("messages") or request.get("input") or request["contents"]
        calls = [call(name, {"order_id": order}, id="") for order in ("A1024", "A2048")]
        first = build(format, *calls, text="稍等", reasoning=REASONING)
        if turn:
            # Google's SDK sends signatures in the other base64 alphabet.
            kept = [text.replace("-", "+").replace("_", "/") for text in reasoning_in(turn)]
            assert kept == reasoning_in(first), "reasoning or a signature was changed"
            self.turns.append((format, rules.check_turn(format, turn)))
        reply = build(format, text=CLOSING) if turn else first
        # OpenAI's SDK refuses a stream whose calls it can't tell apart.
        for index, item in enumerate(reply["output"] if format == "openai-responses" and request.get("stream") else ()):
            item |= {"call_id": f"call_{index}"} if "call_id" in item else {}
        if not (request.get("stream") or "streamGenerateContent" in path):
            return "application/json", json.dumps(reply)
        lines = (
            (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
            for event in STREAMS[format](reply)
        )
        return "text/event-stream", "".join(lines) + ("data: [DONE]\n\n" if format == "openai" else "")


def chat_stream(reply):
    message = reply["choices"][0]["message"]
    yield chunk(role="assistant")
    for key in ("reasoning_content", "content"):
        yield from (chunk(**{key: letter}) for letter in message.get(key, ""))
    for index, one in enumerate(message["tool_calls"]):
        yield chunk(fragment(index, f"call_{index}", one["function"]["name"], "") | {"type": "function"})
        yield from (chunk(fragment(index, arguments=letter)) for letter in one["function"]["arguments"])
    yield chunk(finish="stop")


def responses_stream(reply):
    yield {"type": "response.created", "response": reply | {"status": "in_progress", "output": []}}
    for index, item in enumerate(reply["output"]):
        at = {"output_index": index, "item_id": item.get("id")}
        start = item | {"arguments": ""} if "arguments" in item else item
        yield {"type": "response.output_item.added", "item": start} | at
        for letter in item.get("arguments", ""):
            yield {"type": "response.function_call_arguments.delta", "delta": letter} | at
        yield {"type": "response.output_item.done", "item": item} | at
    yield {"type": f"response.{reply['status']}", "response": reply}


def anthropic_stream(reply):
    usage = {"input_tokens": 1, "output_tokens": 1}
    yield {"type": "message_start", "message": reply | {"content": [], "stop_reason": None, "usage": usage}}
    for index, block in enumerate(reply["content"]):
        empty = {"input": {}, "text": "", "thinking": "", "signature": ""}
        start = {key: empty.get(key, value) for key, value in block.items()}
        yield {"type": "content_block_start", "index": index, "content_block": start}
        for key in ("text", "thinking", "signature"):
            for piece in [block[key]] if key == "signature" and key in block else block.get(key, ""):
                yield {"type": "content_block_delta", "index": index, "delta": {"type": f"{key}_delta", key: piece}}
        for letter in json.dumps(block["input"]) if "input" in block else "":
            delta = {"type": "input_json_delta", "partial_json": letter}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": {"stop_reason": reply["stop_reason"]}, "usage": usage}
    yield {"type": "message_stop"}


def gemini_stream(reply):
    for part in [*reply["candidates"][0]["content"]["parts"], {"text": ""}]:
        finish = {"finishReason": "STOP"} if part == {"text": ""} else {}
        yield {"candidates": [{"content": {"role": "model", "parts": [part]}} | finish]}


def interactions_stream(reply):
    yield {"event_type": "interaction.created", "interaction": {"id": reply["id"], "status": "in_progress"}}
    for index, step in enumerate(reply["steps"]):
        start = step | {"arguments": {}} if "arguments" in step else {"type": step["type"]}
        deltas = [{"type": "thought_summary", "content": part} for part in step.get("summary", ())]
        deltas += [{"type": "text", "text": letter} for part in step.get("content", ()) for letter in part["text"]]
        if "signature" in step:
            deltas.append({"type": "thought_signature", "signature": step["signature"]})
        if "arguments" in step:
            deltas += [{"type": "arguments_delta", "arguments": letter} for letter in json.dumps(step["arguments"])]
        yield {"event_type": "step.start", "index": index, "step": start}
        yield from ({"event_type": "step.delta", "index": index, "delta": delta} for delta in deltas)
        yield {"event_type": "step.stop", "index": index}
    yield {"event_type": "interaction.completed", "interaction": {"id": reply["id"], "status": reply["status"]}}


def bedrock_stream(reply):
    yield {"messageStart": {"role": "assistant"}}
    for index, block in enumerate(reply["output"]["message"]["content"]):
        at = {"contentBlockIndex": index}
        deltas = [{"text": letter} for letter in block.get("text", "")]
        thought = block.get("reasoningContent", {}).get("reasoningText", {})
        deltas += [{"reasoningContent": {key: value}} for key, value in thought.items()]
        if use := block.get("toolUse"):
            yield {"contentBlockStart": {"start": {"toolUse": {key: use[key] for key in ("toolUseId", "name")}}} | at}
            deltas += [{"toolUse": {"input": letter}} for letter in json.dumps(use["input"])]
        yield from ({"contentBlockDelta": {"delta": delta} | at} for delta in deltas)
        yield {"contentBlockStop": at}
    yield {"messageStop": {"stopReason": reply["stopReason"]}}
    yield {"metadata": {"usage": {}}}


STREAMS = {
    "gemini-interactions": interactions_stream,
    "bedrock": bedrock_stream,
    "openai": chat_stream,
    "openai-responses": responses_stream,
    "anthropic": anthropic_stream,
    "gemini": gemini_stream,
}
