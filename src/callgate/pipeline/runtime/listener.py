"""Telling the application's `on_event` of stored events, in order, where it can't affect a call."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import inspect
from collections.abc import Callable, Sequence

from ...contract.secrets.redaction import describe
from ...store.audit.events import AuditEvent, EventRow, public
from .keeper import log
from .threads import Threads
from .timeouts import finish

_BACKLOG = 50_000


class Listener:
    def __init__(self, on_event: Callable[[AuditEvent], object], threads: Threads, timeout: float) -> None:
        self._on_event, self._threads, self._timeout = on_event, threads, timeout
        self._loop = asyncio.get_running_loop()
        self._events: asyncio.Queue[EventRow] = asyncio.Queue(_BACKLOG)
        self._task = asyncio.create_task(self._deliver())

    def hear(self, events: Sequence[EventRow]) -> None:
        """From any thread."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._queue, events)

    def _queue(self, events: Sequence[EventRow]) -> None:
        try:
            for event in events:
                self._events.put_nowait(event)
        except asyncio.QueueFull:
            log.warning("on_event is %d events behind and is missing some. They are in the audit trail.", _BACKLOG)

    async def _deliver(self) -> None:
        is_async = inspect.iscoroutinefunction(self._on_event)
        while True:
            tell = functools.partial(self._on_event, public(await self._events.get()))
            _, error = await finish(
                self._threads, tell, self._timeout, is_async=is_async, is_gate=False, room="on_event"
            )
            if error:
                log.warning("on_event failed: %s", describe(error))
            self._events.task_done()

    async def close(self) -> None:
        await asyncio.sleep(0)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._events.join(), self._timeout)
        self._task.cancel()
        await asyncio.wait((self._task,))
