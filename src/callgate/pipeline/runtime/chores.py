"""Work that a background thread does again and again, for as long as its gate is open."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from ...contract.secrets.redaction import describe
from ...store.sql import Conflict

log = logging.getLogger("callgate")


async def every(
    interval: float,
    chore: Callable[[], Awaitable[None]],
    *,
    name: str = "Upkeep",
    ignored: tuple[type[Exception], ...] = (),
) -> None:
    """Do a chore after each pause, until cancelled. Of its failures in a row, the first is logged under `name`.

    A Conflict is no failure, since another process has come first. Nor is an exception that is `ignored`.
    """
    failing = False
    task = asyncio.current_task()
    # A driver may swallow a cancellation while it cleans up.
    while task and not task.cancelling():
        await asyncio.sleep(interval)
        try:
            with contextlib.suppress(Conflict, *ignored):
                await chore()
            failing = False
        except Exception as fault:
            if not failing:
                log.warning("%s failed, and is being tried again: %s", name, describe(fault))
            failing = True
