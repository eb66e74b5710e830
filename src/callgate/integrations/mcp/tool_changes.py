"""Telling an MCP client when its tools change: by a kill switch, a rollout, or a server that comes or changes."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from mcp import types
from mcp.server import ServerRequestContext
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from ... import internal
from ...task import Task

# The gate keeps its switches and rollouts in memory, so looking costs no query.
_POLL = 1.0


def listed(task: Task) -> list[tuple[str, int]]:
    """The name and version of each tool that the task is offered now."""
    return [(tool.name, tool.version) for tool in internal.offered(task)]


async def watch(
    known: list[tuple[str, int]], task_now: Callable[[], Awaitable[Task]], tell: Callable[[], Awaitable[None]]
) -> NoReturn:
    """Call `tell` each time that the task's tools change, starting from those `known`."""
    while True:
        await asyncio.sleep(_POLL)
        if (now := listed(await task_now())) != known:
            known = now
            await tell()


async def listen(
    ctx: ServerRequestContext[Any],
    params: types.SubscriptionsListenRequestParams,
    task_now: Callable[[], Awaitable[Task]],
) -> types.SubscriptionsListenResult:
    """Serve one `subscriptions/listen` stream, until the client leaves or `task_now` raises."""
    # Each stream has its own bus, since each caller has its own tools.
    bus = InMemorySubscriptionBus()
    stream = ListenHandler(bus)
    known = listed(await task_now())
    watching = asyncio.create_task(watch(known, task_now, lambda: bus.publish(ToolsListChanged())))
    watching.add_done_callback(lambda _: stream.close())
    try:
        ended = await stream(ctx, params)
        if watching.done():
            watching.result()
        return ended
    finally:
        watching.cancel()
