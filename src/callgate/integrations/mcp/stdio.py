"""Serving one principal over this process's standard input and output."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import AsyncIterator
from typing import Any, cast

import anyio
from mcp import stdio_server, types
from mcp.server import NotificationOptions, ServerRequestContext

from ...contract.principal import Principal
from ...gate import Gate
from ...task import Task
from . import tool_changes
from .raw_arguments import preserved
from .server import build_server, task_id


async def serve(gate: Gate, principal: Principal) -> None:
    """Until the client hangs up or a signal comes. Either way, running writes finish first."""
    server = build_server(gate, lambda ctx: gate.task(task_id(ctx), principal))
    loop = asyncio.get_running_loop()
    signals: asyncio.Queue[int] = asyncio.Queue()
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda number, _: loop.call_soon_threadsafe(signals.put_nowait, number))

    async def standing_task() -> Task:
        return gate.task(None, principal)

    watchers: list[asyncio.Task[Any]] = []

    async def initialized(ctx: ServerRequestContext[Any], _: object) -> None:
        """A client of a revision with a handshake doesn't ask to hear of changes: it is told on its connection."""
        if not watchers:
            known = tool_changes.listed(await standing_task())
            watching = tool_changes.watch(known, standing_task, ctx.session.send_tool_list_changed)
            watchers.append(asyncio.create_task(watching))

    server.add_notification_handler("notifications/initialized", types.NotificationParams, initialized)

    async def run() -> None:
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        async with stdio_server(cast(Any, _messages())) as (read, write):
            with contextlib.redirect_stdout(sys.stderr):
                try:
                    await server.run(read, write, options)
                finally:
                    for watcher in watchers:
                        watcher.cancel()

    async with gate:
        serving, signalled = asyncio.create_task(run()), asyncio.create_task(signals.get())
        await asyncio.wait([serving, signalled], return_when=asyncio.FIRST_COMPLETED)
    if not serving.done():
        # A thread is still waiting for input, and would keep the process alive.
        signal.signal(signalled.result(), signal.SIG_DFL)
        signal.raise_signal(signalled.result())
    await serving


async def _messages() -> AsyncIterator[str]:
    # A tool, or a process that it starts, mustn't read the client's messages.
    with open(os.dup(0), encoding="utf-8-sig", errors="surrogateescape") as private:
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        async for line in anyio.wrap_file(private):
            yield preserved(line)
