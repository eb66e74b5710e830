"""The gate that each worker of the limits run serves. Its tool notes when each attempt begins and ends."""

import asyncio
import os
import time

from callgate import Gate, Limits, tool

RATE, CONCURRENCY, LEASE = 20, 6, 2


def note(what):
    # The monotonic clock is the same in all processes of a machine, and one short append is never torn.
    with open(os.environ["LIMITS_LOG"], "a") as log:
        log.write(f"{time.monotonic()} {os.getpid()} {what}\n")


@tool(effect="write", permission=None, intent="all", rate=f"{RATE}/second", concurrency=CONCURRENCY)
async def send(number: int, seconds: float) -> None:
    """Send a message, which takes so many seconds."""
    note("began")
    await asyncio.sleep(seconds)
    note("ended")


def gate():
    return Gate([send], os.environ["LIMITS_STORE"], limits=Limits(lease=LEASE))
