"""A real process is killed while it holds a tool's seats. `make limits` does the same to a server under load."""

import asyncio
import contextlib
import multiprocessing
import os
import signal

from callgate import Gate, Limits, tool
from tests.gate.shop import ALICE, code


def gate_for(store, enter):
    @tool(effect="read", permission=None, concurrency=2, rate="4/hour", timeout=60)
    async def fetch():
        await enter()

    return Gate([fetch], store, limits=Limits(lease=1))


def hold_both_seats(store, pipe):
    async def enter():
        pipe.send("entered")
        await asyncio.Event().wait()

    async def main():
        async with gate_for(store, enter) as gate:
            await asyncio.gather(*(gate.task("t", ALICE).call("fetch") for _ in range(2)))

    asyncio.run(main())


async def test_a_dead_workers_seats_come_back_and_its_part_of_the_rate_doesnt(store):
    processes, entered, both_in = multiprocessing.get_context("spawn"), [], asyncio.Barrier(2)
    ours, theirs = processes.Pipe()
    worker = processes.Process(target=hold_both_seats, args=(store, theirs), daemon=True)

    async def enter():
        entered.append(1)
        await both_in.wait()

    async with gate_for(store, enter) as gate:
        worker.start()
        try:
            for _ in range(2):
                assert await asyncio.to_thread(ours.poll, 60)
                ours.recv()
            waiting = asyncio.gather(*(gate.task("u", ALICE).call("fetch") for _ in range(2)))
            await asyncio.sleep(0.3)
            assert not entered
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.kill(worker.pid, signal.SIGKILL)
            worker.join()
        assert [code(result) for result in await waiting] == ["succeeded"] * 2
        assert code(await gate.task("u", ALICE).call("fetch")) == "RATE_LIMITED"
