"""What every request meets first: the bounds on load and on its body, and the caller's trace."""

from __future__ import annotations

import asyncio
import contextlib
from collections import Counter

from opentelemetry import trace
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import internal
from ..contract.secrets.redaction import describe
from ..internal import log
from .responses import Problem, unavailable

BODY_BYTES = 10_000_000
_BODY_SECONDS = 30
_AGENTS = ("/v1/tasks/", "/v1/tools", "/mcp")


class Edge:
    """ASGI middleware that turns away excess requests and oversized bodies, and joins the caller's trace."""

    def __init__(self, app: ASGIApp, max_requests: int) -> None:
        self._app, self._most = app, max_requests
        self._running: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        audience = _audience(scope, headers)
        length = headers.get("content-length", "")
        if length.isdecimal() and (len(length) > 20 or int(length) > BODY_BYTES):
            return await _too_large().response()(scope, receive, send)
        if self._running[audience] >= self._most:
            busy = unavailable("The server is at its limit of requests, so this one was not run.")
            return await busy.response()(scope, receive, send)
        # An application that mounts this one may have joined already.
        joins = "traceparent" in headers and not trace.get_current_span().get_span_context().is_valid
        self._running[audience] += 1
        try:
            with internal.joined_trace(headers) if joins else contextlib.nullcontext():
                await self._answer(scope, _bounded(receive), send)
        finally:
            self._running[audience] -= 1

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def watched(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, receive, watched)
        except ClientDisconnect:
            pass
        except Exception as fault:
            # Logged here, redacted, since the ASGI server would print the exception as it is.
            log.error("A %s request failed: %s", scope["method"], describe(fault))
            if not started:
                broken = Problem(500, "The server failed. A write may have run: send the same request again to learn.")
                await broken.response()(scope, receive, send)


def _audience(scope: Scope, headers: Headers) -> str:
    """Each has its own limit, so that agents can't crowd out the kill switch or a health check."""
    path = scope["path"].removeprefix(scope.get("root_path", ""))
    # These are held open, and would otherwise use up the places of requests that do something.
    if path == "/v1/events" or (path == "/mcp" and headers.get("mcp-method") == "subscriptions/listen"):
        return "listeners"
    return "agents" if path.startswith(_AGENTS) else path if path in ("/healthz", "/readyz") else "people"


def _bounded(receive: Receive) -> Receive:
    room = BODY_BYTES
    deadline: float | None = asyncio.get_running_loop().time() + _BODY_SECONDS

    async def bounded() -> Message:
        nonlocal room, deadline
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise Problem(408, f"The body took more than {_BODY_SECONDS} seconds.", {"Connection": "close"}) from None
        room -= len(message.get("body", b""))
        if room < 0:
            raise _too_large()
        if not message.get("more_body"):
            deadline = None
        return message

    return bounded


def _too_large() -> Problem:
    return Problem(413, f"The body is longer than {BODY_BYTES:,} bytes, so nothing was run.")
