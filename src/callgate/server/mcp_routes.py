"""MCP over streamable HTTP. It keeps no session, so any worker or replica can take any request."""

from __future__ import annotations

import asyncio
import functools
import gc
import time
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.types import Message, Receive, Scope, Send

from ..contract.sizes import is_large
from ..contract.values import dumps
from ..gate import Gate
from ..task import Task
from . import bodies
from .callers import GuardedRoute, HeaderTask, OpenGate, authenticate, guarded_router, header_task, task_named
from .edge import BODY_BYTES
from .responses import Json, Problem

_METADATA = "/.well-known/oauth-protected-resource"
_RECHECK_SECONDS = 15
_MOST_FOR_THE_SDK = 40_000
_Transport = Callable[[Scope, Receive, Send], Awaitable[None]]


class _McpRoute(GuardedRoute):
    async def admit(self, request: Request) -> None:
        """Refuse a foreign web page, and tell a host that has no valid token where to get one."""
        addresses = request.app.state.addresses
        if not all(map(addresses.trusts, request.headers.getlist("origin"))):
            raise Problem(403, "A page of this Origin may not call the server. Its operator can allow the origin.")
        try:
            await authenticate(request)
        except Problem as refused:
            if refused.status_code == 401 and request.app.state.tokens:
                error = ', error="invalid_token"' if "authorization" in request.headers else ""
                metadata = addresses.url(request, f"{_METADATA}/mcp")
                refused.headers = {"WWW-Authenticate": f'Bearer resource_metadata="{metadata}"{error}'}
            raise


router = guarded_router("mcp", _McpRoute)
discovery = APIRouter(include_in_schema=False)


@discovery.get(_METADATA)
@discovery.get(f"{_METADATA}/mcp")
async def resource_metadata(request: Request) -> Response:
    """RFC 9728: who issues the tokens that `/mcp` takes."""
    state = request.app.state
    return Json(
        {
            "resource": state.addresses.url(request, "/mcp"),
            "resource_name": "Callgate",
            "authorization_servers": [state.tokens.issuer],
            "bearer_methods_supported": ["header"],
        }
    )


@router.post("/mcp", include_in_schema=False)
async def mcp(request: Request, gate: OpenGate, task: HeaderTask) -> Response:
    """One MCP message, answered as the caller in the task that the request names."""
    body = await request.body()
    # The SDK's own reading rounds numbers, and takes the last of two keys.
    match message := await bodies.json_of(request, inside="params"):
        case {"params": {"arguments": arguments}}:
            request.state.arguments = arguments
    if is_large(message, _MOST_FOR_THE_SDK):
        body = _without_arguments(message)
    request.state.task, request.state.checked_at = task, time.monotonic()
    state = request.app.state
    if not hasattr(state, "mcp"):
        # The SDK takes a second or so to import, which a server without MCP callers needn't spend.
        state.mcp = await asyncio.to_thread(_transport, gate)
        if gc.get_freeze_count():
            # This process keeps its imports out of full collections, and the SDK would double each one's pause.
            gc.freeze()
    return _HandedOver(state.mcp, body)


def _without_arguments(message: Any) -> bytes:
    """The SDK reads a message on the event loop, several times over. It has no use for a call's arguments."""
    match message:
        case {"method": "tools/call", "params": {"arguments": dict() | str()} as params}:
            message = message | {"params": params | {"arguments": {}}}
    if is_large(message, _MOST_FOR_THE_SDK):
        raise Problem(413, "Apart from a call's arguments, the message is too large, so nothing was run.")
    return dumps(message).encode(errors="replace")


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


async def _still_listening(request: Request) -> None:
    """Raise a Problem if a stream has to end. It lasts for hours, so its credential is checked again now and then."""
    if request.app.state.stopping:
        raise Problem(503, "The server is stopping. Listen again.")
    if time.monotonic() - request.state.checked_at > _RECHECK_SECONDS:
        await authenticate(request)
        request.state.task, request.state.checked_at = await header_task(request), time.monotonic()


def _transport(gate: Gate) -> _Transport:
    from mcp import MCPError, types
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from ..integrations.mcp.server import build_server, task_id

    async def task_of(ctx: Any) -> Task:
        if ctx.method == "subscriptions/listen":
            try:
                await _still_listening(ctx.request)
            except Problem as ended:
                raise MCPError(types.INTERNAL_ERROR, ended.detail) from None
        task: Task = ctx.request.state.task
        return task if task.id else task_named(ctx.request, task_id(ctx))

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
