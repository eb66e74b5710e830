"""What a policy needs of a server, whether that speaks MCP or plain HTTP."""

from __future__ import annotations

import hashlib
import logging
import math
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from ...contract.errors import DeclarationError
from ...contract.principal import Context
from ...contract.tool import Tool
from ...contract.values import canonical
from .reasons import holds_secret, secrets_in
from .sections import ServerSection, ToolSection

if TYPE_CHECKING:
    from .oauth import Tokens

log = logging.getLogger("callgate.mcp")


class Definition(ABC):
    """One tool, as its server or its document describes it."""

    name: str
    description: str
    is_alias = False
    """Whether this is a second name for a tool that is also listed under its own."""

    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of its arguments, as a copy that may be changed."""

    @abstractmethod
    def content(self) -> dict[str, Any]:
        """All that its fingerprint covers."""

    def spellings(self) -> list[str]:
        """What a person may know it by, for the patterns of `callgate init --only`."""
        return [self.name]

    def fingerprint(self) -> str:
        """Policy files hold these, so the recipe must never change."""
        return "sha256:" + hashlib.sha256(canonical(self.content()).encode()).hexdigest()

    def why_unusable(self) -> str | None:
        """Why no policy could offer this tool, or None if one can."""
        try:
            Tool.from_schema("tool", "", self.schema(), lambda ctx, arguments: None, effect="read", permission=None)
        except DeclarationError as fault:
            return str(fault).removeprefix("Tool 'tool': ")
        except RecursionError:
            return "its schema is nested too deeply"
        return None


Definitions = Mapping[str, Definition]


@dataclass
class Cursor:
    """Where a reader is in a list that comes in pages."""

    query: str | None = None
    """What asks for the next page. It is None before the first page, and after the last."""
    total: int | None = None
    """How many rows the whole list has, if that was said beside the latest page."""


class Sender(ABC):
    """Sends the calls of one tool to its server."""

    def fills(self) -> Collection[str]:
        """The definition's arguments that the policy's own headers or URL give a value."""
        return ()

    @abstractmethod
    async def check(self, ctx: Context, arguments: Mapping[str, Any]) -> None:
        """Before the claim: raise `Declined` for a call that couldn't be sent as it is."""

    @abstractmethod
    async def send(self, ctx: Context, arguments: Mapping[str, Any], headers: Mapping[str, str]) -> Any:
        """Send it once, and give up at `ctx.deadline`. Returns the answer's data, or raises what the answer proves."""

    async def send_for_page(
        self, ctx: Context, arguments: Mapping[str, Any], headers: Mapping[str, str], cursor: Cursor
    ) -> Any:
        """The same for the cursor's page, which it moves on. Only HTTP has a standard way to name a next page."""
        return await self.send(ctx, arguments, headers)


class Server(ABC):
    """One of a policy's servers. It connects when it is first needed, and again after `close`."""

    def __init__(self, name: str, section: ServerSection) -> None:
        self.name, self.section = name, section
        self.tokens: Tokens | None = None
        if section.oauth:
            # Imported here, since it is slow to load and most servers have no `oauth`.
            from . import oauth

            self.tokens = oauth.Tokens(section.oauth)
        self.on_listed: Callable[[Definitions], None] = lambda _: None
        """Called whenever it has listed its tools anew."""
        self.unusable: dict[str, str] = {}
        """The tools that the latest listing left out, each with the reason."""
        self.api_keys: Collection[str] = ()
        """The names under which it says that it takes credentials, in lower case."""

    @property
    @abstractmethod
    def connected(self) -> bool:
        """Whether a connection is open on which its tools may change, so that asking again would start nothing."""

    @abstractmethod
    async def definitions(self) -> Definitions:
        """Its tools, by the names that a policy lists them under. Raises Unreachable."""

    @abstractmethod
    def sender(self, definition: Definition, section: ToolSection) -> Sender:
        """What sends the calls of one of its tools. `section` has what it inherits from the server's."""

    def secrets(self) -> list[str]:
        """The gate's own credentials for this server, which no answer may repeat."""
        url, headers = urlsplit(self.section.url or ""), self.section.headers
        cookies = "; ".join(value for name, value in headers.items() if name.lower() == "cookie")
        given = [*headers.items(), *parse_qsl(url.query), *re.findall(r"([^=; ]+)=([^;]*)", cookies)]
        values = [value for name, value in given if holds_secret(name, {"key", *self.api_keys})]
        return secrets_in([*values, unquote(url.password or ""), *(self.tokens.secrets() if self.tokens else ())])

    def decoded(self, data: Any) -> Any:
        """An answer's data as an expression's `result`."""
        return data

    @abstractmethod
    async def close(self) -> None:
        """End every connection."""


def time_left(ctx: Context, share: float = 1.0) -> float | None:
    """That share of the seconds until `ctx.deadline`, or None for a context that has none."""
    return (ctx.deadline - time.time()) * share if 0 < ctx.deadline < math.inf else None
