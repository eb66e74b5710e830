"""What one tenant's worst input does to the event loop, and to another tenant's writes."""

import argparse
import asyncio
import contextlib
import os
import secrets
import sys
import time

from bench import calls, report, shop, stores, timing, worst
from bench.report import Figure, ms
from callgate import Gate, Principal

MALLORY = Principal("mallory", "another-tenant")
_WRITES_A_SECOND = 200


async def steady_writes(gate, seconds):
    """Each write's time from when it was due, so that a stall counts against every write that it holds up."""
    write, began = calls.write(gate).call, time.perf_counter()

    async def timed(due):
        await write(timing.new_name())
        return time.perf_counter() - due

    running = []
    for number in range(int(seconds * _WRITES_A_SECOND)):
        due = began + number / _WRITES_A_SECOND
        await asyncio.sleep(max(due - time.perf_counter(), 0))
        running.append(asyncio.create_task(timed(due)))
    return await asyncio.gather(*running)


async def longest_stall(work):
    """In CPU time of any thread, since one that keeps the interpreter stops the loop too."""
    running, longest = asyncio.ensure_future(work), 0.0
    while not running.done():
        began = time.process_time()
        await asyncio.sleep(0.002)
        longest = max(longest, time.process_time() - began)
    return longest


async def keep_sending(gate, send, stop):
    while not stop.is_set():
        await send(gate.task(timing.new_name(), MALLORY))
        await asyncio.sleep(0)


def p99(times):
    return sorted(times)[int(len(times) * 0.99)]


async def measure(databases, inputs, seconds):
    figures = []
    async with Gate([*shop.TOOLS, *worst.TOOLS], databases.new()) as gate:
        await steady_writes(gate, 0.5)
        for name, send in inputs.items():
            stall = await longest_stall(send(gate.task(timing.new_name(), MALLORY)))
            alone, stop = p99(await steady_writes(gate, seconds)), asyncio.Event()
            sending = asyncio.create_task(keep_sending(gate, send, stop))
            beside = p99(await steady_writes(gate, seconds))
            stop.set()
            await sending
            figures += [
                Figure(f"{name}: longest stall, ms", stall * 1000, "", 100, 20),
                Figure(f"{name}: P99 beside it ÷ alone", beside / alone, f"{ms(beside)} ÷ {ms(alone)}", 2, 1.2),
            ]
    return figures


def main():
    parser = argparse.ArgumentParser(prog="neighbours", description=__doc__)
    parser.add_argument("--store", choices=stores.KINDS, default="sqlite")
    parser.add_argument("--seconds", type=float, default=5, help="of writes alone, and then beside each input")
    parser.add_argument("--input", action="append", choices=worst.INPUTS, help="only this one; repeat it for more")
    options = parser.parse_args()
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    inputs = {name: worst.INPUTS[name] for name in options.input or worst.INPUTS}
    with contextlib.ExitStack() as stack:
        return report.show(asyncio.run(measure(stores.KINDS[options.store](stack), inputs, options.seconds)))


if __name__ == "__main__":
    sys.exit(main())
