"""What an open gate has under way, so that closing can wait for it."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from ...contract.secrets.redaction import describe
from .clock import Clock
from .keeper import log
from .queues import Changes

T = TypeVar("T")
_CLOSING = "closing"


class Work:
    """Counts the calls that are being answered, and holds the background tasks that outlive their callers."""

    def __init__(self, clock: Clock, changes: Changes) -> None:
        self.callers = 0
        self.awaited: set[str] = set()
        """The executions whose attempts are running here with a caller waiting."""
        self.closing = False
        self._clock, self._changes = clock, changes
        self._needed_until: dict[asyncio.Task[Any], float] = {}

    @property
    def alone(self) -> bool:
        """Whether only one call is under way, so that the store has no other to commit together with it."""
        return self.callers == 1

    def spawn(self, work: Coroutine[Any, Any, T], *, needs: float = 0.0) -> asyncio.Task[T]:
        """Closing waits for it: `needs` seconds from now, and then a grace."""
        task = asyncio.create_task(work)
        self._needed_until[task] = self._clock.steady() + needs
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[Any]) -> None:
        del self._needed_until[task]
        if not task.cancelled() and (fault := task.exception()):
            log.warning("Work in the background failed: %s", describe(fault))

    async def pause(self, seconds: float) -> None:
        """Sleeps, but not once the gate is closing."""
        due = self._clock.steady() + seconds
        while not self.closing and (left := due - self._clock.steady()) > 0:
            await self._changes.wait(_CLOSING, left)

    async def pause_unless(self, task: asyncio.Task[Any], seconds: float) -> None:
        """The same, which also ends when `task` does."""
        pause = asyncio.create_task(self.pause(seconds))
        try:
            await asyncio.wait((task, pause), return_when=asyncio.FIRST_COMPLETED)
        finally:
            pause.cancel()

    def begin_closing(self) -> None:
        self.closing = True
        self._changes.announce_all()

    async def drain(self, grace: float) -> None:
        """Waits for what is under way, and cancels what takes too long. That becomes unknown when its lease ends."""
        now, running = self._clock.steady, self._needed_until
        try:
            began = now()
            while (running or self.callers) and now() < max([began, *running.values()]) + grace:
                await asyncio.sleep(0.005)
        finally:
            for task in list(running):
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)
