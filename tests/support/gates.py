"""Gates that a test opens as it goes, and that are closed when it ends."""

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


@contextlib.asynccontextmanager
async def opener(**setup):
    """Gives a function that opens a gate. On Temporal the gate has a worker, unless `work` is false."""
    async with contextlib.AsyncExitStack() as stack:

        async def open_gate(tools, *, work=True, **options):
            injected = {name: options.pop(name) for name in ("clock", "tuning") if name in options}
            gate = Gate(tools, **setup | options)
            gate._settings = dataclasses.replace(gate._settings, **injected)
            await stack.enter_async_context(gate)
            if work and gate._runner:
                from callgate.plans.runners.temporal.worker import new_worker

                await stack.enter_async_context(await new_worker(gate._engine, gate._opened.plans.runner.address))
            return gate

        yield open_gate


def impatient(gate, seconds=1.0):
    """The gate, which isn't open yet. Its calls give up on a store that can't be reached sooner than usual."""
    gate._patience = seconds
    return gate
