"""`callgate worker`: a process that runs plans for a gate whose runner is Temporal."""

import asyncio
import logging
import signal

from .. import internal
from ..gate import Gate
from . import options
from .loader import with_gate
from .options import App, ExitCode
from .output import warn


def worker(app: App) -> None:
    """Run plans from Temporal until stopped. Start as many as you need.

    A dead worker's step moves on after its lease, once any write that it had begun has settled. Tools take deps from
    the worker's gate. The namespace defaults to "default", and the queue to one named after the store.
    """
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    with_gate(app, _work)


async def _work(gate: Gate) -> None:
    if internal.setup(gate).runner is None:
        options.fail('This gate runs its plans itself. Give it runner="temporal://host:port".', ExitCode.USAGE)
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    async with internal.plan_worker(gate) as queue:
        warn(f"Working on {queue}.")
        await stopped.wait()
