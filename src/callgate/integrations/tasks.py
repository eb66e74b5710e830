"""From an application's gate and run context to a task, whether the gate blocks or not."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from .. import internal
from ..blocking import BlockingGate, BlockingTask
from ..gate import Gate
from ..task import Task

T = TypeVar("T")
AnyGate = Gate | BlockingGate
AnyTask = Task | BlockingTask


def require_task(gate: AnyGate, found: object, mend: str) -> AnyTask:
    """`found` is what a run's context gave, and `mend` how that framework takes one."""
    if not isinstance(found, AnyTask):
        raise TypeError(
            f"This run has no Callgate task: its context gave a {type(found).__name__}. "
            f"Pass {mend}, or give task= a function that returns one."
        )
    if internal.gate_of(found) is not internal.async_gate(gate):
        raise ValueError("This run's task is another gate's. Make it with the gate that these tools came from.")
    return found


async def on_gate(task: AnyTask, work: Callable[..., Awaitable[T]], *arguments: Any) -> T:
    """`work(task, *arguments)`, on the event loop that the task's gate was opened on."""
    if isinstance(task, Task):
        return await work(task, *arguments)
    return await asyncio.wrap_future(internal.start_on_gate(task, work, *arguments))


def wait_on_gate(task: BlockingTask, work: Callable[..., Awaitable[T]], *arguments: Any) -> T:
    """The same from a thread. If the wait is interrupted, so is the work."""
    started = internal.start_on_gate(task, work, *arguments)
    try:
        return started.result()
    finally:
        started.cancel()
