"""Access tokens for a server that takes OAuth 2 client credentials."""

from __future__ import annotations

import asyncio
import math
import time
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client

from .errors import Unreachable
from .sections import OAuthSection

_TIMEOUT = 10.0
_RENEWED_AHEAD = 60.0


class Tokens:
    """Holds one token in memory, and gets another shortly before it expires or when a server has refused it."""

    def __init__(self, section: OAuthSection) -> None:
        self._section = section
        self._header, self._good_until = "", 0.0
        self._fetching: asyncio.Task[str] | None = None

    @property
    def held(self) -> str | None:
        """The `Authorization` header, if a token is at hand."""
        return self._header if time.monotonic() < self._good_until else None

    def secrets(self) -> list[str]:
        """What no answer may repeat."""
        return [self._section.client_secret, self._header]

    async def header(self) -> str:
        """The `Authorization` header. Callers share one request for a new token. Raises Unreachable."""
        if held := self.held:
            return held
        task = self._fetching
        if task is None or task.done() or task.get_loop() is not asyncio.get_running_loop():
            task = self._fetching = asyncio.create_task(self._fetch())
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    def refused(self, header: str | None) -> None:
        """A server answered this header with 401."""
        if header == self._header:
            self._good_until = 0.0

    async def _fetch(self) -> str:
        section, began = self._section, time.monotonic()
        client = AsyncOAuth2Client(
            section.client_id,
            section.client_secret,
            token_endpoint_auth_method=section.auth_method,
            scope=" ".join(section.scope) or None,
            timeout=_TIMEOUT,
        )
        audience: dict[str, Any] = {"audience": section.audience} if section.audience else {}
        try:
            async with client:
                token = await client.fetch_token(section.token_url, grant_type="client_credentials", **audience)
            header, lasts = f"Bearer {token['access_token']}", float(token.get("expires_in") or math.inf)
        except AuthlibBaseError as fault:
            raise Unreachable(f"its token_url answered {str(fault.error)[:80]!r}") from None
        except (httpx2.HTTPError, KeyError, TypeError, ValueError) as fault:
            raise Unreachable(f"its token_url gave no token ({type(fault).__name__})") from None
        self._header, self._good_until = header, began + lasts - min(_RENEWED_AHEAD, lasts / 2)
        return header
