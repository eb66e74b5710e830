"""Where clients reach the server, and which web pages may call it."""

from __future__ import annotations

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.requests import Request

from ..contract.errors import DeclarationError
from ..contract.principal import names

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PORTS = {"http": 80, "https": 443}


class Addresses:
    """The server's public address, if it was given one, and the origins of the pages that it trusts."""

    def __init__(self, public_url: str | None, allowed_origins: Collection[str]) -> None:
        self._public_url = public_url and public_url.rstrip("/")
        self._origins = set()
        for url in filter(None, (public_url, *names(allowed_origins))):
            if (origin := _origin(url)) is None:
                raise DeclarationError(f"{url!r} is not an address such as https://gate.example")
            self._origins.add(origin)

    def url(self, request: Request, path: str = "") -> str:
        """The absolute address of one of the application's paths."""
        own = f"{request.url.scheme}://{request.url.netloc}{request.scope.get('root_path', '')}"
        return (self._public_url or own) + path

    def trusts(self, origin: str) -> bool:
        """Whether a page with this `Origin` may call. The `Host` is no guide, since DNS rebinding makes it match."""
        found = _origin(origin)
        return found is not None and (found in self._origins or found[1] in LOOPBACK)


def _origin(url: str) -> tuple[str, str, int | None] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _PORTS.get(parts.scheme)
    except ValueError:
        return None
    return (parts.scheme, parts.hostname, port) if parts.scheme and parts.hostname else None
