"""An outage that only one function sees: to it, every downstream is down.

While the function runs, the methods by which clients reach their services are wrapped. A wrapper acts only within that
function's context, so the gate's store and the application's other work carry on. Nothing is closed or sent, so a
connection that the application keeps is as good afterwards as before. No client is imported: one that the function
uses is in `sys.modules` already.
"""

from __future__ import annotations

import asyncio
import contextlib
import errno
import inspect
import io
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from email.message import Message
from types import FrameType
from typing import Any, Literal, NoReturn
from unittest import mock
from urllib.response import addinfourl

Kind = Literal["unreachable", "503"]
"""Nothing can be reached; or HTTP services answer 503, as a proxy does for a service that is down."""

_WHY = "injected: the downstream is down"
_BODY = b'{"error": "Service Unavailable"}'
_HEADERS = {"Content-Type": "application/json"}
# Drivers whose classes are written in C and can't be wrapped, each with its error for a database that doesn't answer.
_C_DRIVERS = {"sqlite3": "OperationalError", "psycopg2": "OperationalError", "apsw": "BusyError"}
_CURRENT: ContextVar[Outage | None] = ContextVar("callgate_outage", default=None)


@dataclass
class Outage:
    """One outage. Make it with `outage`."""

    kind: Kind
    met: bool = False
    """Whether the function tried to reach anything."""
    over: bool = False
    """A task that the function started keeps its context, and mustn't stay cut off for ever."""

    def call(self, function: Callable[[], Any]) -> Any:
        """Call a sync or async function inside the outage. For an async one, await what this returns."""
        with self._inside():
            value = function()
        return self._finish(value) if inspect.isawaitable(value) else value

    async def _finish(self, value: Awaitable[Any]) -> Any:
        with self._inside():
            return await value

    @contextlib.contextmanager
    def _inside(self) -> Iterator[None]:
        token, profiles = _CURRENT.set(self), self.kind == "unreachable" and sys.getprofile() is None
        if profiles:
            sys.setprofile(_fail_c_drivers)
        try:
            yield
        finally:
            if profiles:
                sys.setprofile(None)
            _CURRENT.reset(token)


@dataclass(frozen=True)
class _Cut:
    """A method, in a class and its subclasses, and what happens in its place: `instead(method, self, *arguments)`."""

    module: str
    owner: str
    method: str
    instead: Callable[..., Any]


@contextlib.asynccontextmanager
async def outage(kind: Kind) -> AsyncIterator[Outage]:
    """An outage that lasts as long as the block, for the functions that are given to its `call`."""
    made = Outage(kind)
    async with contextlib.AsyncExitStack() as stack:
        if kind == "503":
            server = await asyncio.start_server(_answer_503, "127.0.0.1", 0)
            stack.callback(server.close)
            cuts = _answering_503(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/")
        else:
            cuts = _unreachable()
        for cut in cuts:
            for owner in _implementations(cut):
                stack.enter_context(mock.patch.object(owner, cut.method, _wrapped(made, owner, cut)))
        try:
            yield made
        finally:
            made.over = True


def _implementations(cut: _Cut) -> set[type]:
    base = getattr(sys.modules.get(cut.module), cut.owner, None)
    if base is None or not hasattr(base, cut.method):
        return set()
    found, waiting = {base}, base.__subclasses__()
    while waiting:
        waiting += (subclass := waiting.pop()).__subclasses__()
        if cut.method in vars(subclass):
            found.add(subclass)
    return found


def _wrapped(made: Outage, owner: type, cut: _Cut) -> Callable[..., Any]:
    method = getattr(owner, cut.method)

    def wrapper(*arguments: Any, **options: Any) -> Any:
        if _CURRENT.get() is not made or made.over:
            return method(*arguments, **options)
        made.met = True
        return cut.instead(method, *arguments, **options)

    return wrapper


def _fail_c_drivers(frame: FrameType, event: str, called: Any) -> None:
    """A profile function is told before each call into C, and what it raises is raised in that call's place."""
    if event != "c_call" or called.__name__ != "execute" or not (current := _CURRENT.get()) or current.over:
        return
    for owner in type(called.__self__).__mro__:
        if (driver := owner.__module__.partition(".")[0]) in _C_DRIVERS:
            current.met = True
            raise getattr(sys.modules[driver], _C_DRIVERS[driver])(_WHY)


def _unreachable() -> Iterator[_Cut]:
    # Any other client or driver that is written in Python meets this when it needs a new connection.
    yield _Cut("socket", "socket", "connect", _refuse)
    yield _Cut("http.client", "HTTPConnection", "putrequest", _refuse)
    for name in ("httpx", "httpx2"):
        yield _Cut(name, "BaseTransport", "handle_request", _raising(name, "ConnectError"))
        yield _Cut(name, "AsyncBaseTransport", "handle_async_request", _raising(name, "ConnectError"))
    yield _Cut("requests.adapters", "BaseAdapter", "send", _raising("requests", "ConnectionError"))
    yield _Cut("aiohttp", "ClientSession", "_request", _raising("aiohttp", "ClientOSError"))
    for cursor in ("Cursor", "AsyncCursor"):
        yield _Cut("psycopg", cursor, "execute", _raising("psycopg", "OperationalError"))
    for method in ("execute", "fetch", "fetchrow", "fetchval"):
        yield _Cut("asyncpg", "Connection", method, _refuse)
    yield _Cut("sqlalchemy.engine.default", "DefaultDialect", "do_execute", _fail_dialect)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise ConnectionRefusedError(errno.ECONNREFUSED, _WHY)


def _raising(module: str, error: str) -> Callable[..., NoReturn]:
    def fail(*_: object, **__: object) -> NoReturn:
        raise getattr(sys.modules[module], error)(_WHY)

    return fail


def _fail_dialect(method: object, dialect: Any, *_: object, **__: object) -> NoReturn:
    raise dialect.loaded_dbapi.OperationalError(_WHY)


def _answering_503(url: str) -> Iterator[_Cut]:
    def redirect(request: Callable[..., Any], session: object, method: str, _: object, **options: Any) -> Any:
        # An aiohttp response can't be made without a connection, so it gets a real one.
        return request(session, method, url, **options | {"proxy": None})

    for name in ("httpx", "httpx2"):
        yield from _httpx_503(name)
    yield _Cut("requests.adapters", "BaseAdapter", "send", _requests_503)
    yield _Cut("urllib.request", "AbstractHTTPHandler", "do_open", _urllib_503)
    yield _Cut("aiohttp", "ClientSession", "_request", redirect)


def _httpx_503(name: str) -> Iterator[_Cut]:
    def answer(*_: object, **__: object) -> Any:
        return sys.modules[name].Response(503, headers=_HEADERS, content=_BODY)

    async def answer_async(*_: object, **__: object) -> Any:
        return answer()

    yield _Cut(name, "BaseTransport", "handle_request", answer)
    yield _Cut(name, "AsyncBaseTransport", "handle_async_request", answer_async)


def _requests_503(method: object, adapter: object, request: Any, *_: object, **__: object) -> Any:
    response = sys.modules["requests"].Response()
    response.status_code, response.raw, response.request, response.url = 503, io.BytesIO(_BODY), request, request.url
    response.headers.update(_HEADERS)
    return response


def _urllib_503(method: object, handler: object, connection: object, request: Any, **_: object) -> Any:
    response: Any = addinfourl(io.BytesIO(_BODY), Message(), request.full_url, 503)
    response.msg = "Service Unavailable"
    return response


async def _answer_503(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    head = f"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nContent-Length: {len(_BODY)}\r\n"
    with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(f"{head}Connection: close\r\n\r\n".encode() + _BODY)
        # Closing on a body that hasn't been read would reset the connection.
        await reader.read()
