"""Work on a large value, done beside the event loop and at a pace that leaves the process to other callers.

A thread alone isn't enough. The loop lets go of the interpreter at each system call, and a busy thread then keeps it
for 5 ms, so a call that makes twenty takes 100 ms. This thread hands it back several times a millisecond, and rests
whenever another has used it.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextvars
import sys
import threading
import time
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

REST = 0.002
"""Seconds for which large work stands back between two pieces."""
_PIECE = 0.0003
_OTHERS_ARE_BUSY = 0.0001
_WARY = 0.02
"""Seconds for which it goes on resting after others were busy, since more of their calls are likely to come."""
_turns: weakref.WeakValueDictionary[Hashable, asyncio.Lock] = weakref.WeakValueDictionary()
_serving = threading.local()


async def paced(whose: Hashable, function: Callable[[*Ts], T], *args: *Ts) -> T:
    """Call a function that only computes. Those with the same `whose` take turns, so one caller has one thread."""
    loop = asyncio.get_running_loop()
    async with _turns.setdefault((loop, whose), asyncio.Lock()):
        thread = concurrent.futures.ThreadPoolExecutor(1, "callgate-large")
        try:
            run: Callable[..., T] = contextvars.copy_context().run
            try:
                running = thread.submit(run, _at_pace, loop, lambda: function(*args))
            except RuntimeError:
                # The process can start no more threads. A stall is better than a write's result lost.
                return function(*args)
            return await asyncio.wrap_future(running)
        finally:
            thread.shutdown(wait=False)


def on_loop(function: Callable[[Any], T], value: Any) -> T:
    """Call a function on the event loop even from paced work. The application's code may be tied to that thread."""
    loop: asyncio.AbstractEventLoop | None = getattr(_serving, "loop", None)
    if loop is None:
        return function(value)
    done: concurrent.futures.Future[T] = concurrent.futures.Future()

    def call() -> None:
        try:
            done.set_result(function(value))
        except BaseException as fault:
            done.set_exception(fault)

    loop.call_soon_threadsafe(call)
    while not concurrent.futures.wait([done], timeout=1).done:
        if not loop.is_running():
            raise RuntimeError("The event loop has stopped.")
    return done.result()


def _at_pace(loop: asyncio.AbstractEventLoop, work: Callable[[], T]) -> T:
    _serving.loop = loop
    until, others, wary_until = time.perf_counter() + _PIECE, _others_time(), 0.0

    def give_way(frame: object, event: str, argument: object) -> None:
        nonlocal until, others, wary_until
        if (now := time.perf_counter()) > until:
            before, others = others, _others_time()
            if others - before > _OTHERS_ARE_BUSY:
                wary_until = now + _WARY
            time.sleep(REST if now < wary_until else 0)
            until = time.perf_counter() + _PIECE

    # Python calls it as each function of this thread begins, so the work itself needs to know nothing of pauses.
    sys.settrace(give_way)
    try:
        return work()
    finally:
        sys.settrace(None)


def _others_time() -> float:
    """The CPU time that the process's other threads have had."""
    return time.process_time() - time.thread_time()
