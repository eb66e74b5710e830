"""Gates that a test opens as it goes, and that are closed when it ends."""

import asyncio
import contextlib
import dataclasses
import time

from callgate import Gate
from callgate.pipeline.runtime.clock import Clock


class Dial:
    """A worker's clock that a test can turn forward, in place of sleeping."""

    def __init__(self):
        self.ahead = 0
        self.clock = Clock(lambda: time.monotonic() + self.ahead, lambda: time.time() + self.ahead)


async def _past_first_recovery(gate):
    """Recovery makes a pass as the gate opens. On a slow machine that would come late, and take up a test's writes."""
    recovery, passed = gate._opened.recovery, asyncio.Event()
    last_step = recovery._resume_plans

    async def last_step_and_tell(*arguments):
        await last_step(*arguments)
        passed.set()

    recovery._resume_plans = last_step_and_tell
    await asyncio.wait_for(passed.wait(), 30)


@contextlib.asynccontextmanager
async def opener(**setup):
    """Gives a function that opens a gate. On Temporal the gate has a worker, unless `work` is false."""
    opened = []
    async with contextlib.AsyncExitStack() as stack:

        async def open_gate(tools, *, work=True, **options):
            injected = {name: options.pop(name) for name in ("clock", "tuning") if name in options}
            gate = Gate(tools, **setup | options)
            gate._settings = dataclasses.replace(gate._settings, **injected)
            opened.append(await stack.enter_async_context(gate))
            if len(opened) == 1:
                # A later gate's first pass may have work to do, which its test wants to watch.
                await _past_first_recovery(gate)
            if work and gate._runner:
                from callgate.plans.runners.temporal.worker import new_worker

                await stack.enter_async_context(await new_worker(gate._engine, gate._opened.plans.runner.address))
            return gate

        yield open_gate


def impatient(gate, seconds=1.0):
    """The gate, which isn't open yet. Its calls give up on a store that can't be reached sooner than usual."""
    gate._patience = seconds
    return gate
