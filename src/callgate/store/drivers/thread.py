"""Blocking work, off the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


async def apart(function: Callable[[*Ts], T], *args: *Ts) -> T:
    """On a new thread, since the application may have filled the loop's own executor, or shut it down."""
    thread = ThreadPoolExecutor(1, "callgate-store")
    try:
        return await asyncio.wrap_future(thread.submit(function, *args))
    finally:
        thread.shutdown(wait=False)
