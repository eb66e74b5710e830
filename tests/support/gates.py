"""Gates that a test opens as it goes, and that are closed when it ends."""

import contextlib

from callgate import Gate


@contextlib.asynccontextmanager
async def opener(**setup):
    """Gives a function that opens a gate. On Temporal the gate has a worker, unless `work` is false."""
    async with contextlib.AsyncExitStack() as stack:

        async def open_gate(tools, *, work=True, **options):
            gate = await stack.enter_async_context(Gate(tools, **setup | options))
            if work and gate._runner:
                from callgate.plans.runners.temporal.worker import new_worker

                await stack.enter_async_context(await new_worker(gate._engine, gate._opened.plans.runner.address))
            return gate

        yield open_gate


def impatient(gate, seconds=1.0):
    """The gate, which isn't open yet. Its calls give up on a store that can't be reached sooner than usual."""
    gate._patience = seconds
    return gate
