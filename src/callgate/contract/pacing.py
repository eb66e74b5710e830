"""Work on a large value, done beside the event loop and at a pace that leaves the process to other callers.

A thread alone isn't enough. The loop lets go of the interpreter at each system call, and a busy thread then keeps it
for 5 ms, so a call that makes twenty takes 100 ms. This thread hands it back several times a millisecond, and rests
whenever another has used it.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import contextvars
import sys
import threading
import time
import types
import weakref
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Hashable, Iterable, Iterator
from typing import Any, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Whose = tuple[Hashable, ...]
"""Usually a tenant and a user."""
Report = Callable[[float], None]
"""Is told for how many seconds some work has held everything else up, beyond what goes unnoticed."""

REST = 0.002
"""Seconds for which large work stands back between two pieces."""
_PIECE = 0.0003
_OTHERS_ARE_BUSY = 0.0001
_WARY = 0.02
"""Seconds for which it goes on resting after others were busy, since more of their calls are likely to come."""
_UNNOTICED = 0.0015
"""About what an ordinary call takes."""
_LONGEST_RUN = 0.005
_turns: weakref.WeakValueDictionary[Hashable, asyncio.Lock] = weakref.WeakValueDictionary()
_serving = threading.local()
_report: contextvars.ContextVar[Report | None] = contextvars.ContextVar("report", default=None)
_watched_task: contextvars.ContextVar[object] = contextvars.ContextVar("watched_task", default=None)


@contextlib.asynccontextmanager
async def turn(whose: Whose) -> AsyncIterator[None]:
    """One at a time for each tenant. Each user has only one place in that line, so none keeps the rest out."""
    loop = asyncio.get_running_loop()
    async with contextlib.AsyncExitStack() as held:
        for length in range(len(whose), 0, -1):
            await held.enter_async_context(_turns.setdefault((loop, whose[:length]), asyncio.Lock()))
        yield


def is_taken(whose: Whose) -> bool:
    """Whether anything has this turn now."""
    lock = _turns.get((asyncio.get_running_loop(), whose))
    return lock is not None and lock.locked()


async def paced(whose: Whose, function: Callable[[*Ts], T], *args: *Ts, urgent: bool = False) -> T:
    """Call a function that only computes, in its `turn`. So a tenant has one thread, however many users it has.

    `urgent` is for work under a timeout. It gives way as often but never rests, which would make it several times
    longer in a busy process.
    """
    loop = asyncio.get_running_loop()
    async with turn(whose):
        thread = concurrent.futures.ThreadPoolExecutor(1, "callgate-large")
        holds: list[float] = []
        try:
            run: Callable[..., T] = contextvars.copy_context().run
            rest = 0 if urgent else REST
            try:
                running = thread.submit(run, _at_pace, loop, lambda: function(*args), holds.append, rest)
            except RuntimeError:
                # The process can start no more threads. A stall is better than a write's result lost.
                return function(*args)
            return await asyncio.wrap_future(running)
        finally:
            thread.shutdown(wait=False)
            if holds and (report := _report.get()):
                report(sum(holds))


async def paced_if(is_large: bool, whose: Whose, function: Callable[[*Ts], T], *args: *Ts, urgent: bool = False) -> T:
    """As `paced` for large work. Small work is done at once, since it takes less time than starting a thread."""
    return await paced(whose, function, *args, urgent=urgent) if is_large else function(*args)


async def unhurried(items: Iterable[T]) -> AsyncIterator[T]:
    """For a loop on the event loop whose every round is short, but which may have many. It rests now and then."""
    rested_at = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - rested_at > _LONGEST_RUN:
            await asyncio.sleep(REST)
            rested_at = time.perf_counter()


async def watched(work: Coroutine[Any, Any, T], report: Report) -> T:
    """Await `work`, and `report` each time that it holds everything else up, on the event loop or in paced work."""
    if _watched_task.get() is (task := asyncio.current_task()):
        return await work
    outer = _report.get(), _watched_task.get()
    _report.set(report)
    _watched_task.set(task)
    try:
        return await _in_timed_steps(work, report)
    finally:
        _report.set(outer[0])
        _watched_task.set(outer[1])


@types.coroutine
def _in_timed_steps(work: Coroutine[Any, Any, T], report: Report) -> Generator[Any, None, T]:
    """What `await work` does, with the CPU time taken from each suspension to the next."""
    thrown: BaseException | None = None
    while True:
        began = time.thread_time()
        try:
            awaited = work.send(None) if thrown is None else work.throw(thrown)
        except StopIteration as end:
            return cast(T, end.value)
        finally:
            thrown = None
            if (held := time.thread_time() - began - _UNNOTICED) > 0:
                report(held)
        try:
            yield awaited
        except BaseException as fault:
            thrown = fault


def pausable(items: Iterable[T]) -> Iterator[T]:
    """For a long loop that calls no Python function, since paced work pauses only where one begins or resumes."""
    return (item for item in items)


@contextlib.contextmanager
def pausing_by_hand() -> Iterator[None]:
    """Inside it, paced work pauses only at `may_pause`. Work that is mostly tiny calls is then three times quicker."""
    give_way = getattr(_serving, "give_way", None)
    if give_way:
        sys.settrace(None)
    try:
        yield
    finally:
        if give_way:
            sys.settrace(give_way)


def may_pause() -> None:
    """Give way to the event loop, if this is paced work whose piece is over."""
    if give_way := getattr(_serving, "give_way", None):
        give_way(None, "call", None)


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


def _at_pace(loop: asyncio.AbstractEventLoop, work: Callable[[], T], report: Report, rest: float) -> T:
    _serving.loop = loop
    if sys.gettrace():
        # A debugger or a coverage tool is following this thread, and is left to.
        return work()
    until, wary_until = time.perf_counter() + _PIECE, 0.0
    own, others = time.thread_time(), _others_time()

    def end_piece() -> None:
        nonlocal own
        before, own = own, time.thread_time()
        if (held := own - before - _UNNOTICED) > 0:
            report(held)

    def give_way(frame: object, event: str, argument: object) -> None:
        nonlocal until, others, wary_until
        if (now := time.perf_counter()) > until:
            end_piece()
            before, others = others, _others_time()
            if others - before > _OTHERS_ARE_BUSY:
                wary_until = now + _WARY
            time.sleep(rest if now < wary_until else 0)
            until = time.perf_counter() + _PIECE

    # Python calls it as each function or generator of this thread begins or resumes. So the work needs no pauses of its
    # own, which would slow small calls too and which libraries don't have. Only a long loop may need `pausable`.
    _serving.give_way = give_way
    sys.settrace(give_way)
    try:
        return work()
    finally:
        sys.settrace(None)
        end_piece()


def _others_time() -> float:
    """The CPU time that the process's other threads have had."""
    return time.process_time() - time.thread_time()
