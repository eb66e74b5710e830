"""Threads for sync tools and hooks.

Each system has room for so many, so one that hangs can't take them all. A caller waits for that room before it is
committed to anything, and its function then starts at once or not at all. They are daemons, so one that hangs doesn't
keep the process from ending. None of this holds for ThreadPoolExecutor.
"""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import queue
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any

_IDLE = 30.0
Ending = tuple[Any, BaseException | None]
_Work = tuple[Callable[[], Any], contextvars.Context, asyncio.Future[Ending]]


class Room:
    """Space for a number of threads, given first come, first served."""

    def __init__(self, size: int) -> None:
        self._free = asyncio.Semaphore(size)

    async def enter(self, timeout: float) -> bool:
        """False if none came free in time. After True, `leave` once the thread's function has really ended."""
        try:
            async with asyncio.timeout(timeout) if self._free.locked() else contextlib.nullcontext():
                return await self._free.acquire()
        except TimeoutError:
            return False

    def leave(self) -> None:
        self._free.release()


class Threads:
    def __init__(self, room_size: int) -> None:
        self._rooms: defaultdict[str, Room] = defaultdict(lambda: Room(room_size))
        self._idle: list[queue.SimpleQueue[_Work | None]] = []
        self._closed = False

    def room(self, name: str) -> Room:
        return self._rooms[name]

    def run(self, function: Callable[[], Any]) -> asyncio.Future[Ending]:
        """The future holds what was returned and what was raised."""
        done: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        try:
            inbox = self._idle.pop()
        except IndexError:
            inbox = queue.SimpleQueue()
            threading.Thread(target=self._serve, args=(inbox,), name="callgate-tool", daemon=True).start()
        inbox.put((function, contextvars.copy_context(), done))
        return done

    def _serve(self, inbox: queue.SimpleQueue[_Work | None]) -> None:
        while work := self._next(inbox):
            function, context, done = work
            try:
                ending: Ending = context.run(function), None
            except BaseException as error:
                ending = None, error
            self._idle.append(inbox)
            with contextlib.suppress(RuntimeError):
                done.get_loop().call_soon_threadsafe(_finish, done, ending)
            del work, function, context, done, ending

    def _next(self, inbox: queue.SimpleQueue[_Work | None]) -> _Work | None:
        with contextlib.suppress(queue.Empty):
            return inbox.get(timeout=0 if self._closed else _IDLE)
        try:
            self._idle.remove(inbox)
        except ValueError:
            # Someone has just taken this thread.
            return inbox.get()
        return None

    def close(self) -> None:
        self._closed = True
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop().put(None)


def _finish(done: asyncio.Future[Ending], ending: Ending) -> None:
    if not done.done():
        done.set_result(ending)
