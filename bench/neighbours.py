"""What one tenant's worst input does to the event loop, and to another tenant's writes."""

import argparse
import asyncio
import contextlib
import gc
import os
import secrets
import sys
import threading
import time
from unittest import mock

import httpx

from bench import calls, shop, stores, timing, worst
from bench.report import ms
from callgate import Gate, Principal, internal
from callgate.contract import pacing
from callgate.server import collector, create_app
from callgate.store.tables import api_keys

_WRITES_A_SECOND = 100
"""About a third of a core. Nearer a whole one, the writes queue behind each other whenever the machine slows."""
_LONGEST_STALL = 0.1
_MOST_SLOWDOWN = 2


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
    running.result()
    return longest


@contextlib.asynccontextmanager
async def sender(gate, name):
    """A function that sends this input in a new task, from a tenant that has sent no other."""
    mallory, made = Principal("mallory", timing.new_name()), worst.INPUTS[name]()
    # Otherwise the collector's next look through the input itself would count as the gate's stall.
    gc.collect()
    if not isinstance(made, worst.Request):
        yield lambda: made(gate.task(timing.new_name(), mallory))
        return
    key, _ = await api_keys.create(internal.store(gate), mallory)
    headers = {"Authorization": f"Bearer {key}", "Accept": "application/json, text/event-stream"}
    app = create_app(gate)
    # As `callgate serve` does.
    collector.tune()
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost", headers=headers)

    async def post():
        response = await client.post(made.path.format(task=timing.new_name()), content=made.body)
        assert response.status_code in (200, 204, 413, 422), response.text[:500]

    async with app.router.lifespan_context(app), client:
        # A first request builds the routes, which is no part of an input's cost.
        await client.post(made.path.format(task="first"), content=b"{}")
        yield post


async def keep_sending(send):
    while True:
        await send()
        await asyncio.sleep(0)


def p99(times):
    return sorted(times)[int(len(times) * 0.99)]


def show(name, figure, *, missed):
    print(f"{name:42}{figure}{'  MISSED' * missed}", flush=True)
    return missed


def new_gate(databases):
    return Gate([*shop.TOOLS, *worst.TOOLS], databases.new())


def without_rests():
    """Resting makes no piece of large work shorter, and the whole several times longer."""
    return mock.patch.object(pacing, "REST", 0)


async def stalls(databases, names):
    """Returns how many inputs missed the limit."""
    print(f"The longest stall of the event loop, at most {ms(_LONGEST_STALL)}", flush=True)
    missed = 0
    async with new_gate(databases) as gate:
        for name in names:
            async with sender(gate, name) as send:
                with without_rests():
                    stall = await longest_stall(send())
            missed += show(name, ms(stall), missed=stall > _LONGEST_STALL)
    return missed


async def writes_beside(databases, name, seconds):
    """In a gate of its own, since an input leaves work behind. With no `name`, the writes are alone."""
    async with new_gate(databases) as gate:
        await steady_writes(gate, 0.3)
        if name is None:
            return await steady_writes(gate, seconds)
        async with sender(gate, name) as send:
            sending = asyncio.create_task(keep_sending(send))
            times = await steady_writes(gate, seconds)
            sending.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await sending
    with without_rests():
        for thread in threading.enumerate():
            if thread.name.startswith("callgate-large"):
                await asyncio.to_thread(thread.join)
    return times


async def slowdowns(databases, names, seconds):
    """Returns how many inputs missed the limit."""
    print(f"Another tenant's P99 beside it ÷ alone, at most {_MOST_SLOWDOWN}", flush=True)
    after, missed = await writes_beside(databases, None, seconds / 2), 0
    for name in names:
        # The machine's speed drifts, so the writes are timed alone both before and after.
        before, beside = after, p99(await writes_beside(databases, name, seconds))
        after = await writes_beside(databases, None, seconds / 2)
        alone = p99(before + after)
        figure = f"{beside / alone:.2f} = {ms(beside)} ÷ {ms(alone)}"
        missed += show(name, figure, missed=beside > _MOST_SLOWDOWN * alone)
    return missed


async def measure(databases, options):
    missed = 0
    if options.only != "p99":
        missed += await stalls(databases, options.input or worst.INPUTS)
    if options.only != "stalls":
        missed += await slowdowns(databases, options.input or worst.OF_EACH_KIND, options.seconds)
    return int(missed > 0)


def main():
    parser = argparse.ArgumentParser(prog="neighbours", description=__doc__)
    parser.add_argument("--store", choices=stores.KINDS, default="sqlite")
    parser.add_argument("--seconds", type=float, default=28, help="of writes beside each input, and as many alone")
    parser.add_argument("--input", action="append", choices=worst.INPUTS, help="only this one; repeat it for more")
    parser.add_argument("--only", choices=("stalls", "p99"))
    options = parser.parse_args()
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    # As `callgate serve` does.
    collector.tune()
    with contextlib.ExitStack() as stack:
        return asyncio.run(measure(stores.KINDS[options.store](stack), options))


if __name__ == "__main__":
    sys.exit(main())
