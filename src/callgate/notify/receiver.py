"""What every receiver has: its options, and the two things that differ by vendor, the request and the answer."""

from __future__ import annotations

import abc
import difflib
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple
from urllib.parse import urlsplit

from ..contract.errors import DeclarationError
from ..contract.principal import names
from .kinds import DEFAULT_KINDS, TITLES
from .notice import Notice


class Request(NamedTuple):
    """A POST of JSON."""

    url: str
    body: bytes
    headers: Mapping[str, str] = {}


class Response(NamedTuple):
    status: int
    body: bytes
    retry_after: float | None


class Trouble(Enum):
    """Why a request delivered nothing."""

    REFUSED = auto()
    """The cause may be the receiver's or the notice's own."""
    UNREACHABLE = auto()
    TOO_FAST = auto()
    GONE = auto()


class Fault(NamedTuple):
    """A request that delivered nothing."""

    trouble: Trouble
    code: str
    """A status, an error's number or an exception's type. Never the receiver's own text, which may quote the URL."""
    wait: float | None = None
    """For how many seconds the receiver wants to be left alone."""


class Receiver(abc.ABC):
    """Somewhere that notices are sent. It is the type of the items of `Gate(notify=)`; make one of its subclasses."""

    _interval: ClassVar[float] = 0.0
    """Seconds from the end of one request to the start of the next, which keep to the vendor's rate."""
    _most_notices: ClassVar[int] = 1
    """In one request."""
    _answers_in_body: ClassVar[bool] = False

    def __init__(
        self, url: str, *, kinds: Collection[str] | None = None, tenant: str | None = None, language: str = "en"
    ) -> None:
        vendor = type(self).__name__
        self._url = checked_url(f"{vendor}'s url", url)
        self.kinds = DEFAULT_KINDS if kinds is None else _checked_kinds(vendor, kinds)
        if not isinstance(tenant, str | None) or tenant == "":
            raise DeclarationError(f"{vendor}'s tenant is a tenant's name; leave it out to be told of every tenant")
        self.tenant = tenant
        self.language = str(language).lower().replace("_", "-").partition("-")[0]
        if self.language not in ("en", "zh"):
            raise DeclarationError(f"{vendor}'s language is 'en' or 'zh', not {language!r}")

    def __repr__(self) -> str:
        return f"{type(self).__name__}(tenant={self.tenant!r}, language={self.language!r})"

    def _how_many(self, notices: Sequence[Notice]) -> int:
        """How many of these, from the first, one request can hold. At least one."""
        return 1

    @abc.abstractmethod
    def _request(self, notices: Sequence[Notice], now: float) -> Request:
        """The request for these notices, signed as of the Unix time `now`."""

    @abc.abstractmethod
    def _judge(self, response: Response) -> Fault | None:
        """None if the response says that the notices were delivered."""


def http_fault(response: Response) -> Fault:
    """For a status that is no delivery."""
    trouble = Trouble.TOO_FAST if response.status == 429 else Trouble.REFUSED
    return Fault(trouble, f"HTTP {response.status}", response.retry_after)


def checked_url(what: str, url: object) -> str:
    """The URL without the spaces at its ends. The error doesn't quote it, since it may be a secret."""
    text = url.strip() if isinstance(url, str) else ""
    try:
        parts = urlsplit(text)
        is_sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not text.isprintable() or " " in text:
        raise DeclarationError(f"{what} must be a whole URL that starts with https:// or http://, with no spaces")
    return text


def checked_secret(vendor: str, secret: object) -> str | None:
    """The secret without the spaces at its ends. An empty one is most likely a variable that wasn't set."""
    if secret is None:
        return None
    if not isinstance(secret, str) or not secret.strip():
        raise DeclarationError(f"{vendor}'s secret is a string that isn't empty; leave it out to sign nothing")
    return secret.strip()


def _checked_kinds(vendor: str, kinds: Collection[str]) -> frozenset[str]:
    chosen = names(kinds)
    if not chosen:
        raise DeclarationError(f"{vendor}'s kinds is empty, so it would be told nothing; leave it out for the default")
    for kind in chosen:
        if kind not in TITLES:
            near = difflib.get_close_matches(str(kind), TITLES, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"The kinds are {', '.join(sorted(TITLES))}."
            raise DeclarationError(f"{vendor}'s kinds has {kind!r}, which is no kind of notice. {hint}")
    return chosen
