"""The `worker` command."""

import asyncio
import logging
import signal

from ..gate import Gate
from . import options
from .loading import with_gate
from .options import App, ExitCode
from .output import warn


def worker(app: App) -> None:
    """Run plans from Temporal until stopped. Start as many as you need."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    with_gate(app, _work)


async def _work(gate: Gate) -> None:
    if gate._runner is None:
        options.fail('This gate runs its plans itself. Give it runner="temporal://host:port".', ExitCode.USAGE)
    from ..plans.runners.temporal.address import address as address_of
    from ..plans.runners.temporal.worker import new_worker

    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    address = address_of(gate._runner, gate._engine.vault)
    async with await new_worker(gate._engine, address):
        warn(f"Working on queue {address.queue} in namespace {address.namespace} at {address.host}.")
        await stopped.wait()
