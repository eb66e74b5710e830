"""Reads an HTTP client's error for what it proves about the effect.

No client is imported: one that has raised is already in `sys.modules`.
"""

import errno
import math
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from traceback import walk_tb
from typing import Any

from .errors import Declined, Inconclusive, Unavailable

__all__ = ["http_errors", "is_transient"]

_Classes = Mapping[str, tuple[str, ...]]


def _httpx(*names: str) -> _Classes:
    return {"httpx": names, "httpx2": names}


_CLIENT_ERRORS: _Classes = {
    **_httpx("HTTPError"),
    "requests": ("RequestException",),
    "aiohttp": ("ClientError",),
}
_NOT_CONNECTED: _Classes = {
    **_httpx("ConnectError", "ConnectTimeout", "PoolTimeout", "ProxyError"),
    "aiohttp": ("ClientConnectorError", "ConnectionTimeoutError", "ClientHttpProxyError"),
    # Beneath requests, whose own ConnectionError also covers a request that was sent and then cut off.
    "urllib3.exceptions": ("NewConnectionError", "ConnectTimeoutError"),
    "ssl": ("SSLCertVerificationError",),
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
_NO_ROUTE = {errno.ENETDOWN, errno.ENETUNREACH, errno.EHOSTDOWN, errno.EHOSTUNREACH}


@dataclass(frozen=True)
class _Answer:
    status: int
    retry_after: float | None
    redirected: bool


@contextmanager
def http_errors() -> Iterator[None]:
    """Translate the errors of httpx, httpx2, requests and aiohttp, around the one request with the effect.

    Not connected and 429 are `Unavailable`, and other 4xx but 408 and 409 are `Declined`. The rest, and any
    error after a redirect, is unknown in a write and retried in a read. Call `raise_for_status()` inside
    the block, and turn the client's own retries off.
    """
    try:
        yield
    except Exception as error:
        # aiohttp's total timeout is a plain TimeoutError.
        if _is_any(error, _CLIENT_ERRORS) or isinstance(error, TimeoutError):
            raise _translate(error) from error
        raise


def is_transient(error: BaseException) -> bool:
    """Whether this is a connection error or a timeout, of the standard library or one of the four clients."""
    if isinstance(error, BaseExceptionGroup):
        return all(is_transient(member) for member in error.exceptions)
    if _is_any(error, {"urllib.error": ("URLError",)}):
        reason = getattr(error, "reason", None)
        return isinstance(reason, BaseException) and is_transient(reason)
    return _is_any(error, _TRANSIENT) or (isinstance(error, OSError) and error.errno in _NO_ROUTE)


def _translate(error: Exception) -> Exception:
    sent = _earlier_requests(error)
    if _is_any(_beneath_requests(error), _NOT_CONNECTED):
        return Unavailable() if sent == 0 else Inconclusive()
    answer = _answer(error)
    if answer is None:
        return Inconclusive()
    # The request that was redirected may have had the effect, whatever became of the next one.
    if sent or answer.redirected or answer.status in (408, 409) or not 400 <= answer.status < 500:
        return Inconclusive(retry_after=answer.retry_after)
    if answer.status == 429:
        return Unavailable(retry_after=answer.retry_after)
    return Declined(f"HTTP_{answer.status}", f"The service refused the request (HTTP {answer.status}).")


def _is_any(error: object, classes: _Classes) -> bool:
    return any(
        isinstance(error, getattr(sys.modules.get(module), name, ()))
        for module, names in classes.items()
        for name in names
    )


def _beneath_requests(error: Exception) -> object:
    """The socket's or urllib3's own error, for an error of requests; any other as it is."""
    if not (_is_any(error, {"requests": ("ConnectionError",)}) and error.args):
        return error
    reason: Any = getattr(error.args[0], "reason", None)
    if _is_any(reason, {"urllib3.exceptions": ("ProxyError", "SSLError")}) and reason.args:
        return reason.args[-1]
    return reason


def _answer(error: Any) -> _Answer | None:
    if _is_any(error, {**_httpx("HTTPStatusError"), "requests": ("HTTPError",)}):
        if (response := error.response) is None:
            return None
        return _Answer(response.status_code, retry_after_in(response.headers), bool(response.history))
    # For a reply that it can't parse aiohttp makes up a 400, with the parser's error as its cause.
    if _is_any(error, {"aiohttp": ("ClientResponseError",)}) and error.__cause__ is None:
        return _Answer(error.status, retry_after_in(error.headers or {}), bool(error.history))
    return None


def _earlier_requests(error: Exception) -> int | None:
    """How many requests the client had sent before the one that failed, or None if there is no telling.

    No client puts this on a connection error, so it is read from the frame of its redirect loop. If a
    release renames that, the answer is None and the write unknown, never wrongly sent again.
    """
    earlier: int | None = None
    for frame, _ in walk_tb(error.__traceback__):
        match frame.f_globals.get("__name__"), frame.f_code.co_name, frame.f_locals:
            case "httpx._client" | "httpx2._client", "_send_handling_redirects", {"history": history}:
                earlier = len(history)
            case "requests.sessions", "send", _:
                # It follows a redirect by calling itself.
                earlier = 0 if earlier is None else earlier + 1
            case "aiohttp.client", "_request", {"history": history, "method": method} as names:
                # It sends these again after a hang-up, and has no public switch for that.
                resent = method in ("PUT", "DELETE") and not names.get("retry_persistent_connection")
                earlier = len(history) + resent
    return earlier


def retry_after_in(headers: Mapping[str, str]) -> float | None:
    text = headers.get("Retry-After", "")
    try:
        date = parsedate_tz(text)
        seconds = mktime_tz(date) - time.time() if date else float(text)
    except (ValueError, OverflowError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
