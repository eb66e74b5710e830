"""One request to a receiver. Its URL is a secret, so nothing that the HTTP library says of it is let out."""

from __future__ import annotations

import asyncio
import contextvars
import logging
import time
from collections.abc import Sequence

import httpx2

from ..contract.http import retry_after_in
from .notice import Notice
from .receiver import Fault, Receiver, Response, Trouble

_MOST_BYTES = 65_536
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
_sending = contextvars.ContextVar("callgate_sending_a_notice", default=False)

# These log each request's URL, host or headers. The application's own requests are still logged.
for _logger in ("httpx2", "httpcore2.connection", "httpcore2.http11", "httpcore2.proxy", "httpcore2.socks"):
    logging.getLogger(_logger).addFilter(lambda record: not _sending.get())


async def send(receiver: Receiver, notices: Sequence[Notice], timeout: float) -> Fault | None:
    """None if the notices were delivered. A redirect is not followed, and is no delivery."""
    token = _sending.set(True)
    try:
        async with asyncio.timeout(timeout):
            return receiver._judge(await _post(receiver, notices, timeout))
    except Exception as error:
        return Fault(Trouble.UNREACHABLE if isinstance(error, _NEVER_SENT) else Trouble.REFUSED, type(error).__name__)
    finally:
        _sending.reset(token)


async def _post(receiver: Receiver, notices: Sequence[Notice], timeout: float) -> Response:
    request = receiver._request(notices, time.time())
    headers = {"content-type": "application/json; charset=utf-8", "user-agent": "callgate", **request.headers}
    # Notices are few and far between, so a kept connection would mostly be found closed.
    async with (
        httpx2.AsyncClient(timeout=httpx2.Timeout(None, connect=timeout / 2)) as client,
        client.stream("POST", request.url, content=request.body, headers=headers) as response,
    ):
        body = b""
        if receiver._answers_in_body:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > _MOST_BYTES:
                    break
        return Response(response.status_code, body, retry_after_in(response.headers))
