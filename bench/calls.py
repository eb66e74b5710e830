"""Callgate as a contender: in this process, in others, and over HTTP."""

import asyncio
import contextlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import aiohttp

from bench import shop, timing
from bench.timing import Contender
from callgate import Gate, Plan, Step, internal
from callgate.store.tables import api_keys
from tests.server.replica import Replica
from tests.support.waiting import eventually


def _settling(gate):
    """Stores, chains and tallies the audit events, which the gate would do within its next quarter second."""
    return lambda: internal.chain_audit(gate)


def write(gate, tool="refund", *, times=1, earlier=0):
    """A write in a task of its own, which has made so many `earlier` writes, each to another order."""

    async def refund(task, order):
        result = await gate.task(task, shop.ALICE).call(tool, shop.arguments(order, times=times))
        assert result.ok and not result.replayed, result

    async def prepare(name):
        for number in range(earlier):
            await refund(name, f"{name}-{number}")

    return Contender(lambda name: refund(name, name), _settling(gate), prepare)


def read(gate):
    async def call(name):
        result = await gate.task(name, shop.ALICE).call("get_order", {"order_id": name})
        assert result.ok, result

    return Contender(call, _settling(gate))


def plan(gate, steps):
    """A chain of writes, each needing the one before."""

    async def call(name):
        chain = [Step(f"s{n}", "refund", shop.arguments(f"{name}-{n}"), [f"s{n - 1}"][:n]) for n in range(steps)]
        result = await gate.task(name, shop.ALICE).run(Plan(name, chain))
        assert result.status == "succeeded", result

    return Contender(call, _settling(gate))


@contextlib.asynccontextmanager
async def over_http(url):
    async with Gate([], url) as gate:
        key, _ = await api_keys.create(internal.store(gate), shop.ALICE)
    with Replica("bench.shop:gate", BENCH_STORE=url) as server:
        await eventually(server.ready, 60)
        async with aiohttp.ClientSession(server.url, headers={"Authorization": f"Bearer {key}"}) as session:

            async def call(name):
                body = {"name": "refund", "arguments": shop.arguments(name)}
                async with session.post(f"/v1/tasks/{name}/calls", json=body) as response:
                    assert (await response.json())["status"] == "succeeded"

            yield Contender(call)


def _rate_of_one_process(url, barrier, callers, seconds):
    async def measure():
        async with Gate(shop.TOOLS, url) as gate:
            await asyncio.to_thread(barrier.wait)
            return await timing.rates({"write": write(gate)}, 1, callers, seconds)

    return asyncio.run(measure())["write"]


async def rate_of_processes(url, processes, callers, seconds):
    """Writes a second, with the callers shared among processes that start together."""
    spawn, loop = multiprocessing.get_context("spawn"), asyncio.get_running_loop()
    with spawn.Manager() as shared, ProcessPoolExecutor(processes, spawn) as pool:
        work = _rate_of_one_process, url, shared.Barrier(processes), callers // processes, seconds
        return sum(await asyncio.gather(*(loop.run_in_executor(pool, *work) for _ in range(processes))))
