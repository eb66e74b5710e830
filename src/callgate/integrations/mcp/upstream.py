"""The connection to one upstream server. It opens when it is needed, and again after it is lost."""

from __future__ import annotations

import asyncio
import codecs
import contextlib
import math
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from ...contract.secrets.redaction import scrub
from ..policy.errors import Unreachable
from ..policy.sections import ServerSection
from ..policy.server import Definitions, Server, log
from .schemas import McpDefinition, sorted_out

# A first `npx` or `uvx` downloads the server.
_START = 60.0
_ANSWER = 10.0
_PAGES = 1000
# What MCP says that a server with only the SSE transport answers to a POST.
_OLDER_TRANSPORT = (400, 404, 405)
_EVENT_BYTES = 64_000_000
# How the SDK says it: over standard output, and in an HTTP body.
_UNDECODABLE = re.compile("undecodable text|invalid unicode")
NOT_UTF8 = "its answer isn't UTF-8, which MCP requires"


# The SDK sends each request in the context of the task that made it, and has no other way to give one its own headers.
_call_headers: ContextVar[Mapping[str, str] | None] = ContextVar("call_headers", default=None)


class _Link:
    """One connection. It has a task of its own, since the SDK's client must be left by the task that entered it."""

    def __init__(self, connect: Callable[[], contextlib.AbstractAsyncContextManager[Client]], after: _Link | None):
        self.client: Client | None = None
        self.fault = "it was closed"
        self.calls = 0
        self.retired = False
        self.settled = asyncio.Event()
        self._idle = asyncio.Event()
        # Not asyncio's cancellation, which would break off the SDK's killing of a server that hangs.
        self.scope = anyio.CancelScope()
        self.task = asyncio.create_task(self._hold(connect, after))

    async def _hold(
        self, connect: Callable[[], contextlib.AbstractAsyncContextManager[Client]], after: _Link | None
    ) -> None:
        try:
            with self.scope:
                if after:
                    await asyncio.wait([after.task])
                    del after
                with anyio.fail_after(_START) as limit:
                    async with connect() as self.client:
                        limit.deadline = math.inf
                        self.settled.set()
                        await self._idle.wait()
                        limit.deadline = anyio.current_time() + _ANSWER
        except Exception as fault:
            self.fault = _why(fault)
        finally:
            self.retired = True
            self.settled.set()

    def retire(self) -> None:
        """It takes no more calls, and closes when those that it has are over."""
        self.retired = True
        if not self.calls:
            self._idle.set()


class Upstream(Server):
    """One MCP server, as a process that the gate starts or an address that it calls. `McpServer` completes it."""

    def __init__(self, name: str, section: ServerSection, folder: Path, environment: Mapping[str, str]) -> None:
        super().__init__(name, section)
        self._folder, self._environment = folder, environment
        self._mode = "auto"
        self._may_be_sse = False
        self._link: _Link | None = None
        self._links: set[_Link] = set()
        self._listing: asyncio.Task[Definitions] | None = None
        self._listed: tuple[_Link | None, float, Definitions] = (None, 0.0, {})

    @property
    def connected(self) -> bool:
        """Whether a connection is open now, so that asking would start nothing."""
        return bool(self._link and self._link.client and not self._link.retired)

    async def definitions(self, *, within: float = 0.0) -> Definitions:
        """Its tools, as listed at most `within` seconds ago. Raises Unreachable.

        Asking before a call also finds a dead process or a lapsed session while nothing is at stake.
        """
        link, at, tools = self._listed
        if link is self._link and self.connected and time.monotonic() - at < within:
            return tools
        if self._listing is None or self._listing.done():
            self._listing = asyncio.create_task(self._ask())
            self._listing.add_done_callback(lambda task: task.cancelled() or task.exception())
        # It outlasts an impatient caller, or a server that hangs would never be found out.
        return await asyncio.shield(self._listing)

    async def _ask(self) -> Definitions:
        while True:
            was_open = self.connected
            link = await self._open()
            try:
                tools = await self._list(link)
                break
            except Exception as fault:
                # A server that answers one request at a time is only busy.
                if isinstance(fault, TimeoutError) and link.calls and not link.retired:
                    continue
                link.retire()
                if not was_open:
                    raise Unreachable(f"its tools couldn't be listed: {_why(fault)}") from None
        self._listed = (link, time.monotonic(), tools)
        self.on_listed(tools)
        return tools

    async def call(
        self, name: str, arguments: dict[str, Any], meta: Any, headers: Mapping[str, str], *, writes: bool
    ) -> types.CallToolResult:
        """Sends once, straight after `definitions`. After any exception but Unreachable, it may have arrived."""
        link = self._link
        if not (link and link.client) or link.retired:
            raise Unreachable("the connection has closed")
        link.calls += 1
        headers_before = _call_headers.set(headers)
        try:
            return await link.client.session.call_tool(name, arguments, meta=meta)
        except BaseException as fault:
            self._listed = (None, 0.0, {})
            if writes and isinstance(fault, asyncio.CancelledError):
                log.warning("%s didn't answer a write in time, and will be restarted.", self.name)
                link.retired = True
            raise
        finally:
            _call_headers.reset(headers_before)
            link.calls -= 1
            if link.retired:
                link.retire()

    async def close(self) -> None:
        """End every connection. A later call opens a new one."""
        if listing := self._listing:
            self._listing = None
            listing.cancel()
            await asyncio.wait([listing])
        links, self._link = list(self._links), None
        for link in links:
            link.retire()
            if link.calls or not link.settled.is_set():
                link.scope.cancel()
        await asyncio.gather(*(link.task for link in links), return_exceptions=True)

    async def _open(self) -> _Link:
        link = self._link
        if link is None or link.retired:
            # The old process must be gone first, or it could still make a write that a lookup has just missed.
            self._link = link = made = _Link(self._connect, link if self.section.command else None)
            self._links.add(made)
            made.task.add_done_callback(lambda _: self._links.discard(made))
        await link.settled.wait()
        if link.client is None:
            raise Unreachable(link.fault)
        return link

    async def _list(self, link: _Link) -> Definitions:
        assert link.client
        tools: dict[str, types.Tool] = {}
        cursor, self.unusable = None, {}
        for _ in range(_PAGES):
            async with asyncio.timeout(_ANSWER):
                page = await link.client.list_tools(cursor=cursor)
            for tool in page.tools:
                if tools.setdefault(tool.name, tool) != tool:
                    self.unusable[tool.name] = "the server defines it twice"
            if not page.next_cursor:
                return {name: McpDefinition(tool) for name, tool in tools.items() if name not in self.unusable}
            if page.next_cursor == cursor:
                break
            cursor = page.next_cursor
        raise Unreachable("its pages never end")

    @contextlib.asynccontextmanager
    async def _connect(self) -> AsyncIterator[Client]:
        async with contextlib.AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(self._client(self._mode))
            except Exception as fault:
                # Some older servers exit at the newer revision's first request. At a URL they refuse it, and offer
                # only the older transport.
                if self._mode == "legacy" or (self.section.url and not self._may_be_sse):
                    raise
                try:
                    client = await stack.enter_async_context(self._client("legacy"))
                except Exception:
                    if self.section.url:
                        raise Unreachable(f"it speaks neither streamable HTTP nor SSE there: {_why(fault)}") from None
                    raise
                self._mode = "legacy"
            yield client

    def _client(self, mode: str) -> Client:
        if not (url := self.section.url):
            transport = self._stdio()
        elif mode == "legacy":
            transport = sse_client(url, httpx_client_factory=self._http_client, max_sse_event_size=_EVENT_BYTES)
        else:
            transport = self._http(url)
        # A write that returns the wrong shape has happened all the same.
        return Client(transport, mode=mode, cache=None, validate_tool_results=False, middleware=[self._sort_out])

    async def _sort_out(self, message: Any, send: Callable[[Any], Awaitable[dict[str, Any]]]) -> dict[str, Any]:
        """Sees each result before the SDK has checked it."""
        result = await send(message)
        if message.method == "tools/list":
            result, faults = sorted_out(result, message.context.protocol_version)
            self.unusable |= faults
        return result

    def _stdio(self) -> contextlib.AbstractAsyncContextManager[Any]:
        program, *arguments = (self.section.command or []) + self.section.args
        # So that `python` is found even where a host starts Callgate with a bare PATH.
        path = os.pathsep.join([os.environ.get("PATH") or os.defpath, str(Path(sys.executable).parent)])
        server = StdioServerParameters(
            command=os.path.expanduser(program),
            args=arguments,
            env={**self._environment, "PATH": path, **self.section.env},
            cwd=self._folder / Path(self.section.cwd or "").expanduser(),
            # By default the SDK replaces what isn't UTF-8, and garbled text would pass for an answer.
            encoding_error_handler="strict",
        )
        return stdio_client(server, sys.__stderr__ or sys.stderr)

    @contextlib.asynccontextmanager
    async def _http(self, url: str) -> AsyncIterator[Any]:
        self._may_be_sse = False
        async with (
            self._http_client() as http,
            streamable_http_client(
                url, http_client=http, max_sse_event_size=_EVENT_BYTES, keep_open_on_network_error=True
            ) as streams,
        ):
            yield streams

    def _http_client(self, *_: Any, **__: Any) -> httpx2.AsyncClient:
        # Each tool's own timeout bounds the wait for an answer.
        timeout = httpx2.Timeout(_ANSWER, read=None)
        hooks: dict[str, list[Any]] = {"request": [self._sign], "response": [self._note_refusal, _require_utf8]}
        return httpx2.AsyncClient(headers=self.section.headers, timeout=timeout, event_hooks=hooks)

    async def _sign(self, request: httpx2.Request) -> None:
        headers = _call_headers.get() or {}
        if self.tokens and "authorization" not in headers:
            request.headers["authorization"] = await self.tokens.header()
        if headers and "cookie" not in httpx2.Headers(self.section.headers):
            request.headers.pop("cookie", None)  # It may be the session of whichever user called last.
        request.headers.update([(name.encode(), value.encode()) for name, value in headers.items()])

    async def _note_refusal(self, response: httpx2.Response) -> None:
        # The SDK's error doesn't give the status.
        self._may_be_sse |= response.status_code in _OLDER_TRANSPORT
        if response.status_code == 401 and self.tokens:
            self.tokens.refused(response.request.headers.get("authorization"))
        if response.status_code in (401, 403):
            log.warning("%s answered HTTP %d: check the credentials in its headers.", self.name, response.status_code)


async def _require_utf8(response: httpx2.Response) -> None:
    """Make an event stream fail at text that isn't UTF-8, which the client would replace. JSON bodies fail anyway."""
    if response.headers.get("content-type", "").startswith("text/event-stream"):
        chunks = response.aiter_bytes

        async def text(chunk_size: int | None = None) -> AsyncIterator[str]:
            decoder = codecs.getincrementaldecoder("utf-8")()
            async for chunk in chunks(chunk_size):
                try:
                    yield decoder.decode(chunk)
                except UnicodeDecodeError:
                    log.warning("A server sent an event that isn't UTF-8.")
                    raise httpx2.DecodingError(NOT_UTF8) from None

        response.aiter_text = text  # type: ignore[method-assign]


def is_undecodable(fault: BaseException) -> bool:
    """Whether a server's answer came, but in another encoding."""
    return isinstance(fault, MCPError) and fault.code == types.PARSE_ERROR and bool(_UNDECODABLE.search(fault.message))


def _why(fault: BaseException) -> str:
    while isinstance(fault, BaseExceptionGroup):
        fault = fault.exceptions[0]
    if is_undecodable(fault):
        return NOT_UTF8
    if isinstance(fault, TimeoutError):
        return "it didn't answer in time"
    if isinstance(fault, OSError) and fault.filename:
        return f"{fault.filename}: {fault.strerror}"
    return scrub(str(fault))[:300] if isinstance(fault, MCPError | Unreachable) else type(fault).__name__
