"""MCP over streamable HTTP. It keeps no session, so any worker or replica can take any request."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Request, Response
from starlette.types import Message, Receive, Scope, Send

from ..gate import Gate
from ..task import Task
from . import bodies
from .callers import HeaderTask, OpenGate, guarded_router, task_named
from .edge import BODY_BYTES

router = guarded_router("mcp")
_Transport = Callable[[Scope, Receive, Send], Awaitable[None]]


@router.post("/mcp", include_in_schema=False)
async def mcp(request: Request, gate: OpenGate, task: HeaderTask) -> Response:
    """One MCP message, answered as the caller in the task that the request names."""
    body = await request.body()
    # The SDK's own reading rounds numbers, and takes the last of two keys.
    match await bodies.json_of(body, inside="params"):
        case {"params": {"arguments": arguments}}:
            request.state.arguments = arguments
    request.state.task = task
    state = request.app.state
    if not hasattr(state, "mcp"):
        # The SDK takes a second or so to import, which a server without MCP callers needn't spend.
        state.mcp = await asyncio.to_thread(_transport, gate)
    return _HandedOver(state.mcp, body)


class _HandedOver(Response):
    """Whatever the SDK answers to a request whose body has been read already."""

    def __init__(self, transport: _Transport, request_body: bytes) -> None:
        super().__init__()
        self._transport = transport
        self._unread: list[Message] = [{"type": "http.request", "body": request_body}]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def again() -> Message:
            return self._unread.pop() if self._unread else await receive()

        await self._transport(scope, again, send)


def _transport(gate: Gate) -> _Transport:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from ..integrations.mcp.server import build_server, task_id

    def task_of(ctx: Any) -> Task:
        task: Task = ctx.request.state.task
        return task if task.id else task_named(ctx.request, task_id(ctx))

    # No check of Origin: it guards servers that trust whoever reaches them, and a page can't send our bearer.
    sessions = functools.partial(
        StreamableHTTPSessionManager,
        build_server(gate, task_of),
        json_response=True,
        stateless=True,
        max_request_body_size=BODY_BYTES,
    )

    async def exchange(scope: Scope, receive: Receive, send: Send) -> None:
        # One for each request, so that it needs no lifespan, which a mounted application isn't given.
        async with (one := sessions()).run():
            await one.handle_request(scope, receive, send)

    return exchange
