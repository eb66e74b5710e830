"""An HTTP service as one of a policy's servers: sending a request once, and what its answer proves."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import re
from collections.abc import Collection, Mapping
from contextvars import ContextVar
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx2

from ...contract.errors import DeclarationError, Inconclusive, RequestDeclined, Unavailable
from ...contract.http import http_errors
from ...contract.principal import Context
from ...contract.secrets.redaction import hide
from ...contract.sizes import dumps_in_pieces, loads_in_pieces
from ..policy.errors import Unreachable, Unreadable
from ..policy.large import on_answer
from ..policy.reasons import is_page, reason_in, secrets_in
from ..policy.sections import ServerSection, ToolSection
from ..policy.server import Cursor, Definition, Definitions, Sender, Server, log, time_left
from . import document as documents
from .bodies import essence
from .openapi import operations
from .operation import Operation, described_in_policy
from .request import build

_ANSWER_BYTES = 16_000_000
# A shorter secret may be an ordinary word of an answer.
_TELLING = 8
_CONNECTING = 10.0
_FETCHING = 30.0
# Shorter than servers keep an idle connection. A write on one that is just being closed would be unknown.
_KEEP_ALIVE = 1.5
_JSON_LINES = re.compile(r"nd-?json|jsonl|json-(seq|lines)|stream\+json")
_TOTALS = {
    "x-total-count": "([0-9]{1,18})",
    "x-total": "([0-9]{1,18})",
    "x-pagination-total-count": "([0-9]{1,18})",
    "x-pagination": r'"total_?(?:count|items|item_?count|records)?": *([0-9]{1,18})',
    "content-range": "/([0-9]{1,18})",
}

_is_sending = ContextVar("is_sending", default=False)
# The client logs each request's whole URL, and a query may hold a sensitive argument or a key.
logging.getLogger("httpx2").addFilter(lambda record: not _is_sending.get())


class Service(Server):
    """Its tools are the operations of its document, which is read once, and those that the policy describes."""

    def __init__(self, name: str, section: ServerSection, folder: Path) -> None:
        super().__init__(name, section)
        self._folder = folder
        self._definitions: dict[str, Operation] | None = None
        self._clients: dict[asyncio.AbstractEventLoop, httpx2.AsyncClient] = {}
        self.title = ""
        """What its document calls it."""
        self.schemes: list[dict[str, Any]] = []
        """The ways in which its document says that it takes credentials."""
        self._documents_url: str | None = None
        self.documents_path = ""
        """What its document puts before the path of each operation, such as `/api/v1`."""

    @property
    def connected(self) -> bool:
        return False

    async def definitions(self) -> Definitions:
        if self._definitions is None:
            found: dict[str, Operation] = {}
            if self.section.openapi:
                document = await self._document(self.section.openapi)
                found, self.unusable = operations(document)
                self.api_keys = {name for _, name in document.api_keys}
                self.schemes, self.documents_path = document.schemes, document.base_path()
                self._documents_url = document.base_url()
                info = document.root.get("info")
                self.title = str(info.get("title") or "") if isinstance(info, dict) else ""
            own = {name: described_in_policy(name, tool) for name, tool in self.section.tools.items() if tool.path}
            self._definitions = found | own
        return self._definitions

    def base_url(self, operation: Operation) -> str:
        """The policy's `url`, or else the document's. Raises DeclarationError if there is neither."""
        if url := self.section.url or operation.base_url or self._documents_url:
            return url
        raise DeclarationError("the document doesn't say where the service is: give its url=")

    def sender(self, definition: Definition, section: ToolSection) -> Sender:
        assert isinstance(definition, Operation)
        return _Sender(self, definition, section)

    async def close(self) -> None:
        if client := self._clients.pop(asyncio.get_running_loop(), None):
            await client.aclose()

    async def exchange(self, request: httpx2.Request, most: int) -> tuple[httpx2.Response, bytes | None]:
        """Send a request, with no retry and no redirect. The answer's body is None if it has more than `most` bytes."""
        # Left to itself, the client would put a URL's own user and password in the place of the caller's header.
        as_it_is: dict[str, Any] = {"auth": httpx2.Auth()} if "authorization" in request.headers else {}
        was_sending = _is_sending.set(True)
        try:
            response = await self._client().send(request, stream=True, **as_it_is)
        finally:
            _is_sending.reset(was_sending)
        body = bytearray()
        try:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > most:
                    return response, None
        finally:
            await response.aclose()
        return response, bytes(body)

    def _client(self) -> httpx2.AsyncClient:
        # A copy of a gate has the same tools, and may be open on another loop.
        loop = asyncio.get_running_loop()
        if loop not in self._clients:
            self._clients = {other: client for other, client in self._clients.items() if not other.is_closed()}
            # One user's session cookie must never go out with another's request.
            no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=_KEEP_ALIVE)
            self._clients[loop] = httpx2.AsyncClient(cookies=no_cookies, limits=limits, follow_redirects=False)
        return self._clients[loop]

    async def _document(self, location: str) -> documents.ApiDocument:
        if not location.startswith(("http://", "https://")):
            path = self._folder / Path(location).expanduser()
            try:
                with path.open("rb") as stream:
                    return documents.ApiDocument(stream.read(documents.MAX_BYTES + 1), str(path))
            except OSError as fault:
                raise DeclarationError(f"openapi= names {path}, which can't be read: {fault.strerror}") from None
        parts = urlsplit(location)
        # The gate's credentials are for the service, and the document may lie elsewhere.
        is_its_own = self.section.url is not None and urlsplit(self.section.url)[:2] == parts[:2]
        response, body = await self._fetch(location, with_credentials=is_its_own)
        if self.section.url is None and response.status_code in (401, 403):
            response, body = await self._fetch(location, with_credentials=True)
        if not response.is_success:
            raise Unreachable(f"its document's URL answered HTTP {response.status_code}")
        if body is None:
            raise DeclarationError(f"openapi= names a document of more than {documents.MAX_BYTES // 1_000_000} MB")
        if body.lstrip().startswith(b"<"):
            raise DeclarationError(
                "openapi= names a web page: give the URL of the document that it shows, such as /v3/api-docs"
            )
        return documents.ApiDocument(body, f"{parts.hostname}{parts.path}", location)

    async def _fetch(self, location: str, *, with_credentials: bool) -> tuple[httpx2.Response, bytes | None]:
        headers = httpx2.Headers({"accept": "application/json, application/yaml, */*;q=0.5"})
        if with_credentials:
            headers.update(self.section.headers)
            headers.update({"authorization": await self.tokens.header()} if self.tokens else {})
        try:
            async with asyncio.timeout(_FETCHING):
                request = httpx2.Request("GET", location, headers=headers, extensions=_timeouts(_CONNECTING))
                return await self.exchange(request, documents.MAX_BYTES)
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as fault:
            raise Unreachable(f"its document couldn't be fetched: {type(fault).__name__}") from None


class _Sender(Sender):
    def __init__(self, service: Service, operation: Operation, section: ToolSection) -> None:
        self._service, self._operation, self._section = service, operation, section
        try:
            self._base = httpx2.URL(service.base_url(operation))
        except httpx2.InvalidURL:
            raise DeclarationError("url= isn't a URL") from None

    def fills(self) -> Collection[str]:
        headers = [*self._service.section.headers, *self._section.user_headers, self._section.key_header or ""]
        filled = {("header", name.lower()) for name in headers} | {
            ("query", name.lower()) for name in self._base.params
        }
        return [one.argument for one in self._operation.parameters if (one.place, one.name.lower()) in filled]

    async def check(self, ctx: Context, arguments: Mapping[str, Any]) -> None:
        # The key doesn't exist yet, so a path that is to hold it would look empty.
        by_policy = {*self._section.set, *self._service.section.set, self._section.key_argument}
        standing_in = {name: "key" for name, value in arguments.items() if value == "" and name in by_policy}
        build(self._operation, self._base, {**arguments, **standing_in}, {})

    async def send(self, ctx: Context, arguments: Mapping[str, Any], headers: Mapping[str, str]) -> Any:
        return await self.send_for_page(ctx, arguments, headers, Cursor())

    async def send_for_page(
        self, ctx: Context, arguments: Mapping[str, Any], headers: Mapping[str, str], cursor: Cursor
    ) -> Any:
        service, operation = self._service, self._operation
        sent = {name.lower(): value for name, value in service.section.headers.items()}
        if operation.key_header and operation.needs_key:
            sent[operation.key_header.lower()] = ctx.idempotency_key or ctx.trace_id
        tokens = None if "authorization" in headers else service.tokens
        old_token = tokens and tokens.held
        if tokens:
            sent["authorization"] = await self._token(ctx)
        request = build(operation, self._base, arguments, sent | dict(headers))
        if cursor.query is not None:
            request.url = request.url.copy_merge_params(cursor.query)
        # Connecting, and then TLS, both give up ahead of the deadline. Until then, nothing has been sent.
        request.extensions |= _timeouts(min(_CONNECTING, time_left(ctx, 0.45) or _CONNECTING))
        # The gate masks a user's own credentials too, but only in what is left of a reason after it has been cut.
        secrets = [*service.secrets(), *secrets_in([headers.get("authorization", "")])]
        try:
            async with asyncio.timeout(time_left(ctx)):
                response, body = await self._exchange(ctx, request, secrets)
        except RequestDeclined as refusal:
            if tokens and refusal.code == "HTTP_401":
                tokens.refused(sent["authorization"])
                if old_token:
                    raise Unavailable from None  # The next attempt has a new one.
            raise
        # An answer that has come in time counts, however long it takes to read.
        return await on_answer(ctx, body, self._read, response, body, secrets, cursor)

    async def _token(self, ctx: Context) -> str:
        assert self._service.tokens
        try:
            async with asyncio.timeout(time_left(ctx, 0.8)):
                return await self._service.tokens.header()
        except (Unreachable, TimeoutError) as fault:
            log.warning("%s can't be called: %s", self._service.name, str(fault) or "no token came in time")
            raise Unavailable from None

    async def _exchange(
        self, ctx: Context, request: httpx2.Request, secrets: list[str]
    ) -> tuple[httpx2.Response, bytes | None]:
        """A response that is a success, and its body. Any other is raised as what it proves."""
        reason: str | None = None
        with http_errors(self._section.declined_statuses, lambda response: reason):
            response, body = await self._service.exchange(request, _ANSWER_BYTES)
            if response.is_redirect and self._section.effect == "read":
                status = response.status_code
                raise RequestDeclined(f"HTTP_{status}", f"The service answered HTTP {status}, which isn't followed.")
            if response.is_client_error or response.status_code in self._section.declined_statuses:
                reason = await on_answer(ctx, body, _reason, response, body, secrets)
            response.raise_for_status()
        return response, body

    def _read(self, response: httpx2.Response, body: bytes | None, secrets: list[str], cursor: Cursor) -> Any:
        # Only its query is taken, so that an answer can never send the gate's credentials to another place.
        following = response.links.get("next", {}).get("url")
        cursor.query = None if following is None else following.partition("#")[0].partition("?")[2]
        cursor.total = _total(response.headers)
        data = _data(response, body, secrets)
        if self._operation.answers_with_data and is_page(data):
            # A sign-in form answers 200 to any request, and so does a web application at a path that it doesn't know.
            log.warning("%s answered with a web page: check its url and its credentials.", self._service.name)
            if self._section.effect == "read":
                raise Unreadable("it is a web page, perhaps a sign-in form, and not the service's own answer")
            raise Inconclusive from ValueError("the answer is a web page")
        # Many services name what they have made, or the job that will make it, in no other way.
        if data is None and response.status_code in (201, 202) and "location" in response.headers:
            return hide({"location": response.headers["location"]}, [one for one in secrets if len(one) >= _TELLING])
        return data


def _total(headers: httpx2.Headers) -> int | None:
    """The number of rows in a whole list, by the headers in which frameworks give it."""
    for name, pattern in _TOTALS.items():
        if found := re.search(pattern, headers.get(name, ""), re.IGNORECASE):
            return int(found[1])
    return None


def _timeouts(connecting: float) -> dict[str, Any]:
    return {"timeout": httpx2.Timeout(None, connect=connecting).as_dict()}


def _reason(response: httpx2.Response, body: bytes | None, secrets: list[str]) -> str | None:
    """A body that can't be read mustn't turn a refusal into an unknown write."""
    with contextlib.suppress(Exception):
        return reason_in(_data(response, body, secrets), secrets)
    return None


def _data(response: httpx2.Response, body: bytes | None, secrets: list[str]) -> Any:
    """An answer as JSON values, text, or None. It is never held to the document's schema. Raises Unreadable."""
    if body is None:
        raise Unreadable(f"it has more than {_ANSWER_BYTES // 1_000_000} MB")
    try:
        text = body.decode(response.charset_encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise Unreadable("it isn't text in UTF-8, or in the charset that it names") from None
    if not text.strip():
        return None
    data: Any = text
    # Many services call their JSON plain text, and some call plain text JSON.
    media_type = essence(response.headers.get("content-type", ""))
    says_json = "json" in media_type and not _JSON_LINES.search(media_type)
    if says_json or text.lstrip()[0] in "{[":
        with contextlib.suppress(ValueError, RecursionError):
            data = loads_in_pieces(text)
        if says_json and data is text and text.lstrip()[0] in "{[":
            raise Unreadable("it is broken JSON")
    # PHP escapes a `/`, Gson an `=` and .NET a `+`, all of which are common in tokens.
    searched = dumps_in_pieces(data) if "\\" in text else ""
    repeated = [secret for secret in secrets if len(secret) >= _TELLING and (secret in text or secret in searched)]
    return hide(data, repeated)
