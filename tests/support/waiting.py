"""Polls for a condition, so that no test depends on the length of a sleep.

A check passes by returning something true, which is handed back. One that fails an `assert` is tried
again, and its last failure is reported.
"""

import asyncio
import inspect
import time


async def eventually(check, within=20):
    deadline = time.monotonic() + within
    while True:
        try:
            value = check()
            if inspect.isawaitable(value):
                value = await value
            assert value, f"still {value!r} after {within} seconds"
            return value
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.02)


def eventually_sync(check, within=20):
    deadline = time.monotonic() + within
    while True:
        try:
            value = check()
            if inspect.iscoroutine(value):
                value = asyncio.run(value)
            assert value, f"still {value!r} after {within} seconds"
            return value
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.02)
