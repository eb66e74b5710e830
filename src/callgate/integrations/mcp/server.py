"""A gate as an MCP server."""

from __future__ import annotations

import inspect
import re
from collections.abc import Awaitable, Callable
from importlib import metadata
from typing import Any, get_args

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from ... import internal, wire
from ...contract.pacing import paced_if
from ...contract.principal import require_name
from ...contract.result import Result, Status
from ...contract.sizes import LARGE_RESULT, is_large
from ...contract.tool import AnyTool
from ...gate import Gate
from ...task import Task
from ..policy.proxy import Proxy
from . import tool_changes
from .confirmation import Dialogue
from .content import tool_result

__all__ = ["build_server", "task_id"]

_TASK = "callgate/task"
# A JSON-RPC id can't stand in for it: those start again with each connection, and a retry has a new one.
_CALL = "callgate/call"
_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
_RESULT = {"type": "object", "properties": {"status": {"enum": list(get_args(Status))}}, "required": ["status"]}
_INSTRUCTIONS = (
    "Every result has a status. Only `succeeded` means that it happened. `refused` and `failed` mean that it did not. "
    "`duplicate` means that it was done earlier and not again now: tell the user so. "
    "After `unknown`, `pending` or `needs_approval`, tell the user so, and don't try another way."
)


def task_id(ctx: ServerRequestContext[Any]) -> str | None:
    """The task that a request names in `_meta["callgate/task"]`, if it names one."""
    return _named(ctx, _TASK)


def _named(ctx: ServerRequestContext[Any], key: str) -> str | None:
    given = (ctx.meta or {}).get(key)
    try:
        return None if given is None else require_name(f'_meta["{key}"]', given)
    except (TypeError, ValueError) as fault:
        raise MCPError(types.INVALID_PARAMS, str(fault)) from None


def build_server(gate: Gate, task_of: Callable[[ServerRequestContext[Any]], Task | Awaitable[Task]]) -> Server[Any]:
    """The SDK's low-level server over a gate, which must be open while it serves.

    `task_of` makes the task for each request, and again each second for a client that listens for changes to its tools.
    Over HTTP, only a principal with `callgate:confirm` is asked to confirm.
    """
    catalogue = internal.setup(gate).catalogue

    async def task_for(ctx: ServerRequestContext[Any]) -> Task:
        made = task_of(ctx)
        return await made if inspect.isawaitable(made) else made

    async def list_tools(ctx: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        task = await task_for(ctx)
        if isinstance(gate, Proxy):
            await gate.refresh()
        return types.ListToolsResult(tools=list(map(_definition, internal.offered(task))))

    async def call_tool(
        ctx: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        task = await task_for(ctx)
        dialogue = Dialogue(task, ctx, params, _named(ctx, _CALL))
        with internal.joined_trace(ctx.meta or {}):
            result = await dialogue.call()
        if result.error and result.error.code == "UNKNOWN_TOOL" and result.tool is None:
            raise MCPError(types.INVALID_PARAMS, result.error.message)
        answer = await dialogue.settled(result)
        if not isinstance(answer, Result):
            return answer
        caller = task.principal.tenant, task.principal.user
        return await paced_if(is_large(answer.data, LARGE_RESULT), caller, tool_result, answer)

    async def listen(
        ctx: ServerRequestContext[Any], params: types.SubscriptionsListenRequestParams
    ) -> types.SubscriptionsListenResult:
        return await tool_changes.listen(ctx, params, lambda: task_for(ctx))

    def schema_of(name: str) -> dict[str, Any] | None:
        """Without this, the SDK would list every tool before each call over HTTP."""
        versions = list(catalogue.versions(name).values())
        return internal.schema_of(versions[0]).document if len(versions) == 1 else None

    server: Server[Any] = Server(
        "callgate",
        version=metadata.version("callgate"),
        instructions=_INSTRUCTIONS,
        get_tool_input_schema=schema_of,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_subscriptions_listen=listen,
    )
    # The SDK's spans would carry errors unredacted, and the gate makes its own.
    server.middleware.clear()
    return server


def _definition(tool: AnyTool) -> types.Tool:
    schema: dict[str, Any] = {**tool.schema, "type": "object"}
    for name, field in schema.get("properties", {}).items():
        if isinstance(field, bool):
            # Clients on the earlier revision refuse the whole list over one `true`.
            schema["properties"][name] = {} if field else {"not": {}}
    return types.Tool(
        name=tool.name if _NAME.fullmatch(tool.name) else wire.alias(tool.name),
        description=tool.description,
        input_schema=schema,
        output_schema=_RESULT,
        annotations=types.ToolAnnotations(
            read_only_hint=tool.effect == "read",
            # False promises that a tool only adds, which no declaration says: a write that can be undone may delete.
            destructive_hint=tool.effect != "read",
            idempotent_hint=tool.effect == "read" or bool(tool.idempotent),
        ),
    )
