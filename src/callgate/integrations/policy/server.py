"""What a policy needs of a server, whether that speaks MCP or plain HTTP."""

from __future__ import annotations

import hashlib
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from ...contract.errors import DeclarationError
from ...contract.principal import Context
from ...contract.tool import Tool
from ...contract.values import canonical
from .sections import ToolSection

log = logging.getLogger("callgate.mcp")


class Unreachable(ConnectionError):
    """No call was sent. The message says why, and holds no address or header."""


class Definition(ABC):
    """One tool, as its server or its document describes it."""

    name: str
    description: str

    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of its arguments, as a copy that may be changed."""

    @abstractmethod
    def content(self) -> dict[str, Any]:
        """All that its fingerprint covers."""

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


class Sender(ABC):
    """Sends the calls of one tool to its server."""

    @abstractmethod
    async def check(self, ctx: Context, arguments: Mapping[str, Any]) -> None:
        """Before the claim: raise `Declined` for a call that couldn't be sent as it is."""

    @abstractmethod
    async def send(self, ctx: Context, arguments: Mapping[str, Any], headers: Mapping[str, str]) -> Any:
        """Send it once, and give up at `ctx.deadline`. Returns the answer's data, or raises what the answer proves."""


class Server(ABC):
    """One of a policy's servers. It connects when it is first needed, and again after `close`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.on_listed: Callable[[Definitions], None] = lambda _: None
        """Called whenever it has listed its tools anew."""
        self.unusable: dict[str, str] = {}
        """The tools that the latest listing left out, each with the reason."""

    @property
    @abstractmethod
    def connected(self) -> bool:
        """Whether a connection is open on which its tools may change, so that asking again would start nothing."""

    @abstractmethod
    async def definitions(self) -> Definitions:
        """Its tools, by the names that a policy lists them under. Raises Unreachable."""

    @abstractmethod
    def sender(self, definition: Definition, section: ToolSection) -> Sender:
        """What sends the calls of one of its tools."""

    def decoded(self, data: Any) -> Any:
        """An answer's data as an expression's `result`."""
        return data

    @abstractmethod
    async def close(self) -> None:
        """End every connection."""


def time_left(ctx: Context, share: float = 1.0) -> float | None:
    """That share of the seconds until `ctx.deadline`, or None for a context that has none."""
    return (ctx.deadline - time.time()) * share if 0 < ctx.deadline < math.inf else None
