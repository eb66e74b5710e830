"""Replies from a provider's endpoint."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

import anyio.to_thread

from ...contract.errors import DeclarationError
from ...contract.http import retry_after_in
from ...contract.secrets.redaction import scrub
from ...contract.values import dumps, plain
from .apis import Api, Prompt
from .replies import Json, NoReply

_ATTEMPTS = 3
_LONGEST_PAUSE = 60.0
_MOST_BYTES = 8_000_000


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the key along."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


class _Failure(Exception):
    def __init__(self, why: str, *, again: bool = False, setup: bool = False, wait: float | None = None) -> None:
        super().__init__(why)
        self.again, self.setup, self.wait = again, setup, wait


class Endpoint:
    """A live model behind the URL of one of the `APIS`."""

    def __init__(
        self, api: Api, base_url: str, model: str, *, key: str | None, timeout: float, parameters: Mapping[str, Any]
    ) -> None:
        try:
            parts = urlsplit(base_url.strip())
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not (base_url.isascii() and base_url.strip().isprintable()) or " " in base_url.strip():
            raise DeclarationError("--base-url must be an http:// or https:// URL, such as http://localhost:8000/v1.")
        if "@" in parts.netloc:
            raise DeclarationError("--base-url can't hold a password: name the key's variable with --api-key-env.")
        self._key = (key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise DeclarationError("The API key holds a character that a header can't: copy it again.")
        self._api, self.format = api, api.format
        route = api.route.format(model=quote(model.removeprefix("models/"), safe=""))
        base = parts.path.rstrip("/").removesuffix(route)
        # Anthropic's and Google's clients take a base URL without the version, and OpenAI's takes one with it.
        if api.format != "openai" and not re.search(r"/v\d\w*(?:/|$)", base):
            base += api.version
        self.url: str | None = f"{parts.scheme}://{parts.netloc}{base}"
        self._target = parts._replace(path=base + route, fragment="").geturl()
        self._model, self._timeout, self._parameters = model, timeout, parameters
        self._opener = build_opener(_NoRedirects)
        self._has_answered = False

    async def reply(self, case: str, number: int, prompt: Prompt) -> Json:
        """The endpoint's response to this prompt, which is sent again after a passing failure."""
        body = dumps(self._api.body(self._model, prompt, self._parameters)).encode()
        attempt = 0
        while True:
            attempt += 1
            try:
                response = await anyio.to_thread.run_sync(self._post, body, abandon_on_cancel=True)
            except _Failure as failure:
                why = scrub(f"{self.url} {failure}", filter(None, [self._key]))[:500]
                # Every other case would fail the same way, and that is no score.
                if failure.setup and not self._has_answered:
                    raise DeclarationError(why) from None
                if not failure.again or attempt == _ATTEMPTS:
                    raise NoReply(why) from None
                await asyncio.sleep(min(attempt if failure.wait is None else failure.wait, _LONGEST_PAUSE))
            else:
                self._has_answered = True
                named = response.get("model") or response.get("modelVersion")
                return response | {"model": named if named and isinstance(named, str) else self._model}

    def _post(self, body: bytes) -> Json:
        headers = {"Content-Type": "application/json", "Accept": "application/json", "User-Agent": "callgate"}
        headers |= {name: value for name, value in self._api.headers(self._key).items() if value}
        try:
            try:
                with self._opener.open(Request(self._target, body, headers), timeout=self._timeout) as answer:
                    data = answer.read(_MOST_BYTES + 1)
            except HTTPError as answer:
                with answer:
                    raise self._refusal(answer) from None
        except (OSError, HTTPException) as fault:
            cause = fault.reason if isinstance(fault, URLError) else fault
            if isinstance(cause, TimeoutError):
                why = f"didn't answer in {self._timeout:g} s (--timeout)"
            else:
                why = f"can't be reached: {cause}"
            raise _Failure(why, again=True, setup=isinstance(fault, URLError)) from None
        if len(data) > _MOST_BYTES:
            raise _Failure(f"sent more than {_MOST_BYTES // 1_000_000} MB")
        try:
            response = plain(json.loads(data))
        except (ValueError, RecursionError):
            raise _Failure("didn't answer with JSON: check --base-url", setup=True) from None
        if not (isinstance(response, dict) and self._api.is_response(response)):
            raise _Failure(f"didn't answer with {self._api.title}: {dumps(response)[:2000]}", setup=True)
        return response

    def _refusal(self, answer: HTTPError) -> _Failure:
        status = answer.code
        said = " ".join(answer.read(4000).decode(errors="replace").split())
        advice = ""
        # Gemini answers a wrong key with 400.
        if status in (401, 403) or "API_KEY_INVALID" in said:
            advice = " (check the key)" if self._key else " (no key was sent: see --api-key-env)"
        elif status in (404, 405) or status < 400:
            advice = f" (check --base-url, which usually ends in {self._api.version}, and --model)"
        again = status in (408, 409, 429) or status >= 500
        wait = retry_after_in({"Retry-After": answer.headers.get("Retry-After", "")})
        return _Failure(f"answered HTTP {status}{advice}: {said}", again=again, setup=bool(advice), wait=wait)
