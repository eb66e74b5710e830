"""The facts that an error or a response of httpx, httpx2, requests or aiohttp holds about what was sent.

No client is imported: one that has raised or answered is already in `sys.modules`. Clients don't say all that matters,
so some facts are read from their frames in the traceback. If a release renames one, the fact is "no telling" and the
write is unknown, never wrongly sent again.
"""

from __future__ import annotations

import errno
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any

_Classes = Mapping[str, tuple[str, ...]]


def _httpx(*names: str) -> _Classes:
    return {"httpx": names, "httpx2": names}


_CONNECTING = ("ConnectError", "ConnectTimeout", "PoolTimeout", "ProxyError")
_CLIENT_ERRORS: _Classes = {**_httpx("HTTPError"), "requests": ("RequestException",), "aiohttp": ("ClientError",)}
_NOT_CONNECTED: _Classes = {
    **_httpx(*_CONNECTING),
    "httpcore": _CONNECTING,
    "httpcore2": _CONNECTING,
    "aiohttp": ("ClientConnectorError", "ConnectionTimeoutError", "ClientHttpProxyError"),
    # Beneath requests, whose own ConnectionError also covers a request that was sent and then cut off.
    "urllib3.exceptions": ("NewConnectionError", "ConnectTimeoutError"),
    "ssl": ("SSLCertVerificationError",),
    "socket": ("gaierror",),
    "builtins": ("ConnectionRefusedError",),
}
_TRANSIENT: _Classes = {
    **_httpx("TimeoutException", "NetworkError", "RemoteProtocolError", "ProxyError"),
    "requests.exceptions": ("ConnectionError", "Timeout", "ChunkedEncodingError"),
    "aiohttp": ("ClientConnectionError", "ClientPayloadError"),
    "builtins": ("ConnectionError", "TimeoutError"),
    "socket": ("gaierror",),
    "ssl": ("SSLEOFError",),
    "http.client": ("IncompleteRead",),
}
_HTTPX_RESPONSE = _httpx("Response")
_NO_ROUTE = {errno.ENETDOWN, errno.ENETUNREACH, errno.EHOSTDOWN, errno.EHOSTUNREACH}
# After a hang-up aiohttp sends these again by itself. It has no public switch for that, and the response doesn't say.
_AIOHTTP_RESENDS = ("PUT", "DELETE")


@dataclass(frozen=True)
class Answer:
    """An HTTP response, whichever client received it."""

    status: int
    headers: Mapping[str, str]
    response: object
    """The client's own object, if it can be had."""
    only_request: bool
    """It is known to answer the one request that was sent: there was no redirect, and the client didn't resend."""


def is_client_error(error: BaseException) -> bool:
    """Whether one of the four clients raised this."""
    # aiohttp's total timeout is a plain TimeoutError.
    return _is_any(error, _CLIENT_ERRORS) or isinstance(error, TimeoutError)


def is_transient(error: BaseException) -> bool:
    """Whether this is a connection error or a timeout, of the standard library or one of the four clients."""
    if isinstance(error, BaseExceptionGroup):
        return all(is_transient(member) for member in error.exceptions)
    if _is_any(error, {"urllib.error": ("URLError",)}):
        reason = getattr(error, "reason", None)
        return isinstance(reason, BaseException) and is_transient(reason)
    return _is_any(error, _TRANSIENT) or (isinstance(error, OSError) and error.errno in _NO_ROUTE)


def sent_nothing(error: BaseException) -> bool:
    """Whether the error proves that no request left: the client couldn't connect, and it had sent none before."""
    return _is_any(_underlying(error), _NOT_CONNECTED) and _sent_earlier(error) is False


def answer_of(response: Any) -> Answer | None:
    """None for anything but a response object of one of the four clients."""
    if _is_any(response, _HTTPX_RESPONSE):
        status, resent = response.status_code, _is_over_aiohttp(response) and _aiohttp_resends(response.request)
    elif _is_any(response, {"requests": ("Response",)}):
        status, resent = response.status_code, _urllib3_resent(getattr(response.raw, "retries", None))
    elif _is_any(response, {"aiohttp": ("ClientResponse",)}):
        status, resent = response.status, _aiohttp_resends(response)
    else:
        return None
    return Answer(status, response.headers, response, not (response.history or resent))


def answer_in(error: Any) -> Answer | None:
    """The response that a client's error is about, if it is about one."""
    if _is_any(error, {**_httpx("HTTPStatusError"), "requests": ("HTTPError",)}):
        answer = answer_of(error.response)
        if answer and _sent_earlier(error):
            return Answer(answer.status, answer.headers, answer.response, only_request=False)
        return answer
    # For a reply that it can't parse aiohttp makes up a 400, with the parser's error as its cause.
    if _is_any(error, {"aiohttp": ("ClientResponseError",)}) and error.__cause__ is None:
        # Its own loop, which knows whether it resent, is in the traceback only under `raise_for_status=True`.
        if (earlier := _sent_earlier(error)) is None:
            earlier = _aiohttp_resends(error.request_info)
        raisers = (names.get("self") for module, _, names in _frames(error) if module == "aiohttp.client_reqrep")
        return Answer(error.status, error.headers or {}, next(raisers, None), not (error.history or earlier))
    return None


def _is_any(value: object, classes: _Classes) -> bool:
    return any(
        isinstance(value, getattr(sys.modules.get(module), name, ()))
        for module, names in classes.items()
        for name in names
    )


def _underlying(error: BaseException) -> object:
    """The error of the layer that did the I/O, since a wrapper's name for it may be wrong.

    The transport that puts httpx over aiohttp, for one, calls a hang-up after sending a failure to connect.
    """
    if _is_any(error, _httpx("TransportError")):
        return error.__cause__ or error
    if not (_is_any(error, {"requests": ("ConnectionError",)}) and error.args):
        return error
    reason: Any = getattr(error.args[0], "reason", None)
    if _is_any(reason, {"urllib3.exceptions": ("ProxyError", "SSLError")}) and reason.args:
        return reason.args[-1]
    return reason


def _frames(error: BaseException) -> Iterator[tuple[object, str, Mapping[str, Any]]]:
    """The module, function and local variables of each frame of the error, and then of the error that it wraps."""
    wrapped = error.args[0] if _is_any(error, {"requests": ("RequestException",)}) and error.args else error.__cause__
    for raised in (error, wrapped):
        for frame, _ in walk_tb(getattr(raised, "__traceback__", None)):
            yield frame.f_globals.get("__name__"), frame.f_code.co_name, frame.f_locals


def _sent_earlier(error: BaseException) -> bool | None:
    """Whether the client had sent a request before the one that failed, or None if there is no telling."""
    found: list[bool] = []
    sends = 0
    for frame in _frames(error):
        match frame:
            case "httpx._client" | "httpx2._client", "_send_handling_redirects", {"history": history} as names:
                # With a response in hand, what failed was a hook, which may have made a request of its own.
                in_hand = names.get("response")
                found.append(bool(history) or (in_hand is not None and in_hand is not getattr(error, "response", None)))
            case "requests.sessions", "send", _:
                # It follows a redirect by calling itself.
                sends += 1
                found.append(sends > 1)
            case "urllib3.connectionpool", "urlopen", {"retries": retries}:
                found.append(_urllib3_resent(retries))
            case "aiohttp.client", "_request", {"history": history, "method": method} as names:
                used_its_resend = method in _AIOHTTP_RESENDS and not names.get("retry_persistent_connection")
                found.append(bool(history) or used_its_resend)
    return any(found) if found else None


def _urllib3_resent(retries: object) -> bool:
    """Whether this `Retry` has been used after a try that got further than connecting."""
    return any(not _is_any(earlier.error, _NOT_CONNECTED) for earlier in getattr(retries, "history", ()))


def _aiohttp_resends(request: object) -> bool:
    return getattr(request, "method", None) in _AIOHTTP_RESENDS


def _is_over_aiohttp(response: Any) -> bool:
    """Whether an httpx response came through the aiohttp transport, which some providers' SDKs carry a copy of."""
    stream = getattr(response.stream, "_stream", response.stream)
    return "aiohttp" in type(stream).__module__
