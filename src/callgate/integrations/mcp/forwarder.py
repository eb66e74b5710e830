"""An upstream tool as the body of a gate's tool: what each kind of answer proves."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from mcp import MCPError, types

from ...contract.errors import Declined, Inconclusive, Unavailable
from ...contract.principal import Context
from ...contract.secrets.redaction import hide
from ..policy.errors import Unreachable
from ..policy.large import on_answer
from ..policy.sections import ToolSection
from ..policy.server import Definition, Definitions, Sender, log, time_left
from .content import data_of, decoded, text_of, with_fields
from .upstream import NOT_UTF8, Upstream, is_undecodable

# The listing that a call's own check has just made serves for sending it.
_JUST_NOW = 0.25
_ERROR_CHARS = 2000
_NOT_RUN = (types.INVALID_PARAMS, types.METHOD_NOT_FOUND)


class UpstreamError(Exception):
    """The server answered a write with an error, which doesn't say how much of the write it had made."""


class McpServer(Upstream):
    """An MCP server as one of a policy's servers."""

    def sender(self, definition: Definition, section: ToolSection) -> Sender:
        errors = section.errors if isinstance(section.errors, str) else self.section.errors
        return Forward(
            self,
            definition.name,
            definition.fingerprint(),
            writes=section.effect != "read",
            errors_mean_nothing=section.effect == "read" or errors == "nothing_happened",
            decodes=section.business_id is not None,
        )

    def decoded(self, data: Any) -> Any:
        return decoded(data)


@dataclass(frozen=True)
class Forward(Sender):
    """Sends calls to one tool of an upstream server, for as long as its definition is the one that was accepted."""

    upstream: Upstream
    name: str
    fingerprint: str
    writes: bool
    errors_mean_nothing: bool
    decodes: bool

    async def check(self, ctx: Context, arguments: Mapping[str, Any]) -> None:
        """Before the claim, so that a changed tool is refused, and a restart isn't taken out of the timeout."""
        _require_sendable(arguments)
        # Whether the server is there at all is for the attempts to find out.
        with contextlib.suppress(Unreachable, TimeoutError):
            async with asyncio.timeout(time_left(ctx, 0.8)):
                self._require_unchanged(await self.upstream.definitions())

    async def send(self, ctx: Context, arguments: Mapping[str, Any], headers: Mapping[str, str]) -> Any:
        _require_sendable(arguments)
        try:
            # It ends ahead of the deadline, so that the gate hears in time that nothing was sent.
            async with asyncio.timeout(time_left(ctx, 0.9)):
                self._require_unchanged(await self.upstream.definitions(within=_JUST_NOW))
                if self.upstream.tokens:
                    await self.upstream.tokens.header()
        except Unreachable as fault:
            log.warning("%s can't be reached: %s", self.upstream.name, fault)
            raise Unavailable from None
        except (TimeoutError, asyncio.CancelledError):
            raise Unavailable from None
        try:
            async with asyncio.timeout(time_left(ctx)):
                result = await self.upstream.call(self.name, dict(arguments), _caller(ctx), headers, writes=self.writes)
        except Unreachable:
            raise Unavailable from None
        except MCPError as fault:
            if is_undecodable(fault):
                log.warning("%s can't be read: %s.", self.upstream.name, NOT_UTF8)
                # Asking again would get the same. A write may have been made all the same, so it stays in doubt.
                if not self.writes:
                    raise Declined("UPSTREAM_ERROR", f"The server can't be read: {NOT_UTF8}.") from None
            # The SDK reports a lost connection or a gateway's 502 as an MCPError too, under other codes.
            if fault.code in _NOT_RUN:
                raise self._error(fault.message) from None
            raise Inconclusive from fault
        if result.is_error:
            raise self._error(text_of(result))
        return await on_answer(ctx, result, self._data, result)

    def _data(self, result: types.CallToolResult) -> Any:
        data = data_of(result)
        return with_fields(data) if self.decodes else data

    def _error(self, text: str) -> Exception:
        text = hide(text, self.upstream.secrets())[:_ERROR_CHARS] or "The server answered with an error."
        return Declined("UPSTREAM_ERROR", text) if self.errors_mean_nothing else UpstreamError(text)

    def _require_unchanged(self, definitions: Definitions) -> None:
        if self.name not in definitions or definitions[self.name].fingerprint() != self.fingerprint:
            why = "This tool's definition has changed, so it is withheld until an operator accepts it."
            raise Declined("TOOL_DISABLED", why, "Tell the user. Don't try another way.")


def _caller(ctx: Context) -> dict[str, str]:
    """The request's `_meta`, by which a server can tell whom a call is for."""
    meta = {"callgate/user": ctx.principal.user, "callgate/tenant": ctx.principal.tenant}
    return meta if ctx.task_id is None else meta | {"callgate/task": ctx.task_id}


def _require_sendable(value: Any) -> None:
    # The SDK writes numbers as doubles, and a rounded amount isn't the one that was approved.
    if isinstance(value, Decimal):
        raise Declined("INVALID_ARGUMENTS", "A number has more digits than can be sent to this tool exactly.")
    if isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            _require_sendable(item)
