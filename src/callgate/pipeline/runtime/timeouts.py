"""Running an application's function, sync or async, against a timeout."""

from __future__ import annotations

import asyncio
import functools
import inspect
import time
from collections.abc import Callable
from typing import Any

from .threads import Ending, Threads

# How long a cancelled body gets to clean up before it counts as running on.
_GRACE = 0.1


class Running:
    """It has a task of its own, so that neither side's cancellation is mistaken for the other's."""

    def __init__(self, threads: Threads, function: Callable[[], Any], *, is_async: bool) -> None:
        self.stopped = False
        self._awaits_thread = not is_async
        self.in_thread = False
        """Whether a thread is inside the function. Unlike the task, that can outlive the event loop."""
        self.entered = False
        """Whether the function has been called. It isn't if no thread can be started."""
        self.task = asyncio.create_task(self._run(threads, function))

    async def _run(self, threads: Threads, function: Callable[[], Any]) -> Ending:
        try:
            if self._awaits_thread:
                value, error = await threads.run(functools.partial(self._watched, function))
                self._awaits_thread = False
                if error is not None:
                    return None, error
            else:
                self.entered = True
                value = function()
            while inspect.isawaitable(value):
                if self.stopped and inspect.iscoroutine(value):
                    value.close()
                    raise TimeoutError
                value = await value
            if inspect.isgenerator(value) and not value.gi_suspended and value.gi_code.co_name != "<genexpr>":
                raise TypeError("a generator was returned, so its body never ran")
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            return None, raised
        return value, None

    def _watched(self, function: Callable[[], Any]) -> Any:
        self.entered = self.in_thread = True
        try:
            return function()
        finally:
            self.in_thread = False

    def stop(self) -> None:
        """An async body is cancelled; a sync one runs on."""
        self.stopped = True
        if not self._awaits_thread:
            self.task.cancel()

    async def wait(self, timeout: float) -> Ending | None:
        """How it ended, or None if it is still running. It is stopped only if this wait is cancelled."""
        try:
            # Most hooks end in their first step, and then need no timer.
            began = time.monotonic()
            await asyncio.sleep(0)
            if not self.task.done():
                await asyncio.wait((self.task,), timeout=timeout - (time.monotonic() - began))
        except asyncio.CancelledError:
            self.stop()
            raise
        return self._ending() if self.task.done() else None

    async def within(self, timeout: float) -> Ending | None:
        """How it ended, or None if it has been stopped and is still running."""
        return await self.wait(timeout) or await self.give_up()

    async def give_up(self) -> Ending | None:
        """Stops it if it can be stopped. None if it runs on."""
        self.stop()
        return None if self._awaits_thread else await self.wait(_GRACE)

    async def end(self) -> Ending:
        await asyncio.wait((self.task,))
        return self._ending()

    def _ending(self) -> Ending:
        value, error = (None, asyncio.CancelledError()) if self.task.cancelled() else self.task.result()
        return (None, TimeoutError()) if self.stopped and isinstance(error, asyncio.CancelledError) else (value, error)


async def finish(
    threads: Threads,
    function: Callable[[], Any],
    timeout: float,
    *,
    is_async: bool,
    is_gate: bool = True,
    room: str = "the application's functions",
) -> Ending:
    """For functions that aren't waited for past their timeout. A sync one waits for a thread of `room` within that."""
    began = time.monotonic()
    if not (is_async or await threads.room(room).enter(timeout)):
        return None, TimeoutError(f"no thread came free in {timeout} s")
    running = Running(threads, function, is_async=is_async)
    if not is_async:
        running.task.add_done_callback(lambda _: threads.room(room).leave())
    ending = await running.within(timeout - (time.monotonic() - began))
    # An async function that blocks can't be stopped, and answers late instead. A gate's answer is then too old.
    if ending is None or running.stopped or (is_gate and time.monotonic() - began > timeout):
        return None, TimeoutError(f"no answer in {timeout} s")
    return ending
