"""A stand-in for a model: it sends the Chat Completions replies that its script tells it to."""

from __future__ import annotations

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, Self

from ..contract.result import ToolCall
from ..contract.values import dumps, loads, plain

__all__ = ["ScriptedModel"]

SCRIPTED = "scripted"
"""The `model` of every reply, whatever was asked for, so that it can't pass for a real one's."""

Request = dict[str, Any]
Line = str | ToolCall | Sequence[str | ToolCall] | Mapping[str, Any] | int
Script = Iterable[Line | Callable[[Request], Line]] | Callable[[Request], Line]


class ScriptedModel:
    """Answers each request with the next line of `script`, or with what the function `script(request)` returns.

    A line is text; a `ToolCall`; a list of those, sent as one reply; a dict, which is a whole response or an
    assistant message and is sent as it is; an HTTP status to fail with; or a function from the request to a line.
    Inside `with`, it is also an OpenAI-compatible endpoint on loopback, at `url`.
    """

    def __init__(self, script: Script) -> None:
        if isinstance(script, str | Mapping | ToolCall):
            raise TypeError("A script is a list with a line for each reply, or a function of the request.")
        self.requests: list[Request] = []
        """The body of each request, oldest first."""
        self.headers: list[dict[str, str]] = []
        """The headers of each request that came over HTTP, with their names in lower case."""
        self._function = script if callable(script) else None
        self._lines = deque(() if callable(script) else script)
        self._lock = threading.Lock()
        self._server: _Server | None = None

    def reply(self, messages: Iterable[Any] = (), **request: Any) -> dict[str, Any]:
        """The next response, in process. Raises LookupError if the script has ended, OSError for a failing status."""
        response = self._respond(plain({"messages": list(messages), **request}))
        if isinstance(response, int):
            raise OSError(f"The script fails this request with HTTP {response}.")
        return response

    @property
    def url(self) -> str:
        """The `base_url` for a client."""
        if self._server is None:
            raise RuntimeError("The scripted model isn't serving: use it inside `with model:`.")
        return f"http://127.0.0.1:{self._server.server_address[1]}/v1"

    def __enter__(self) -> Self:
        if self._server:
            raise RuntimeError("The scripted model is serving already.")
        self._server = _Server(self)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        server, self._server = self._server, None
        if server:
            server.shutdown()
            server.server_close()

    def _respond(self, request: Request, headers: dict[str, str] | None = None) -> dict[str, Any] | int:
        with self._lock:
            self.requests.append(request)
            if headers is not None:
                self.headers.append(headers)
            number = len(self.requests)
            if not (self._function or self._lines):
                raise LookupError(f"The script has ended: it has no reply for request {number}.")
            upcoming = self._function or self._lines.popleft()
        line = upcoming(request) if callable(upcoming) else upcoming
        return line if isinstance(line, int) else completion(line, number)


def completion(line: str | ToolCall | Sequence[str | ToolCall] | Mapping[str, Any], number: int) -> dict[str, Any]:
    """One line of a script as a response. As with a real model, a call that repeats another has a new id."""
    if isinstance(line, Mapping) and "choices" in line:
        return {**plain(line), "model": SCRIPTED}
    message = {"role": "assistant", **plain(line)} if isinstance(line, Mapping) else _message(line, number)
    finish = "tool_calls" if message.get("tool_calls") else "stop"
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": SCRIPTED,
        "choices": [{"index": 0, "finish_reason": finish, "message": message}],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
    }


def _message(line: str | ToolCall | Sequence[str | ToolCall], number: int) -> dict[str, Any]:
    parts = [line] if isinstance(line, str | ToolCall) else list(line)
    if not all(isinstance(part, str | ToolCall) for part in parts):
        raise TypeError("A reply in a script is made of text and ToolCall(name, arguments).")
    text = "".join(part for part in parts if isinstance(part, str))
    calls = [
        {"id": f"call_{number}_{place}", "type": "function", "function": _function(call)}
        for place, call in enumerate(part for part in parts if isinstance(part, ToolCall))
    ]
    if not calls:
        return {"role": "assistant", "content": text}
    return {"role": "assistant", "content": text or None, "tool_calls": calls}


def _function(call: ToolCall) -> dict[str, str]:
    # Text is sent as it is, so that a script can send arguments that don't parse.
    arguments: object = call.arguments
    if isinstance(arguments, str):
        return {"name": call.name, "arguments": arguments}
    try:
        return {"name": call.name, "arguments": dumps(arguments)}
    except TypeError:
        return {"name": call.name, "arguments": dumps(plain(arguments))}


def _chunks(response: dict[str, Any], *, usage: bool) -> Iterator[dict[str, Any]]:
    """The response as a stream, with each call's arguments in two fragments."""
    envelope = {key: response.get(key) for key in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
    for choice in response["choices"]:
        message = dict(choice["message"])
        calls = message.pop("tool_calls", None) or []
        deltas = [message]
        for index, call in enumerate(calls):
            text = call["function"].get("arguments", "")
            half = len(text) // 2
            deltas.append({"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]})
            for part in (text[:half], text[half:]):
                deltas.append({"tool_calls": [{"index": index, "function": {"arguments": part}}]})
        for delta in [*deltas, {}]:
            finish = None if delta else choice.get("finish_reason")
            yield envelope | {"choices": [{"index": choice.get("index", 0), "delta": delta, "finish_reason": finish}]}
    if usage:
        yield envelope | {"choices": [], "usage": response.get("usage")}


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, model: ScriptedModel) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        try:
            request = loads(self.rfile.read(max(0, int(self.headers.get("Content-Length", 0)))).decode())
            if not self.path.partition("?")[0].endswith("/chat/completions"):
                return self._fail(404, "The scripted model answers POST /v1/chat/completions only.")
            if not isinstance(request, dict):
                return self._fail(400, "The request must be a JSON object.")
            headers = {name.lower(): value for name, value in self.headers.items()}
            response = self.server.model._respond(request, headers)  # noqa: SLF001 (the handler is part of the model)
            if isinstance(response, int):
                return self._fail(response, f"The script fails this request with HTTP {response}.")
            if not request.get("stream"):
                return self._send(200, "application/json", dumps(response))
            usage = bool((request.get("stream_options") or {}).get("include_usage"))
            events = [*map(dumps, _chunks(response, usage=usage)), "[DONE]"]
        except Exception as fault:
            # 400, which no client retries: a retry would use up the script's next line.
            return self._fail(400, f"{type(fault).__name__}: {fault}")
        return self._send(200, "text/event-stream", "".join(f"data: {event}\n\n" for event in events))

    def _fail(self, status: int, message: str) -> None:
        self._send(status, "application/json", dumps({"error": {"message": message, "type": SCRIPTED}}))

    def _send(self, status: int, kind: str, text: str) -> None:
        body = text.encode()
        # The client may have given up waiting.
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            if status != 200:
                self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
