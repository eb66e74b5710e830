"""One process with one gate. It takes intents from a pipe, and says which it has finished with."""

import asyncio
import contextlib
import logging
import random
import traceback

from callgate import StoreError
from chaos.caller import Caller
from chaos.journal import Journal
from chaos.leases import Renewals
from chaos.sabotage import BREAKS
from chaos.tools import gate_for


def main(pipe, path, store, downstream, sabotage):
    logging.basicConfig(filename=path.with_name("workers.log"), format=f"%(created).3f {path.stem} %(message)s")
    if sabotage:
        BREAKS[sabotage]()
    renewals = Renewals()
    renewals.watch()
    asyncio.run(_work(pipe, Journal(path), store, downstream, renewals))


async def _work(pipe, journal, store, downstream, renewals):
    loop, inbox = asyncio.get_running_loop(), asyncio.Queue()

    def receive():
        try:
            inbox.put_nowait(pipe.recv())
        except (EOFError, ConnectionError):
            loop.remove_reader(pipe)
            inbox.put_nowait(None)

    async def pursue(number, intent, seed, first):
        try:
            over = await Caller(gate, journal, intent, random.Random(seed), first).pursue()
        except Exception:
            journal.write("raised", intent.ref, error=traceback.format_exc())
            over = False
        pipe.send((number, over))

    loop.add_reader(pipe, receive)
    async with gate_for(store, downstream, renewals) as gate, contextlib.AsyncExitStack() as stack:
        while True:
            try:
                await stack.enter_async_context(gate)
                break
            except StoreError:
                if not inbox.empty():
                    return
                await asyncio.sleep(0.1)
        pipe.send("open")
        async with asyncio.TaskGroup() as calls:
            while job := await inbox.get():
                calls.create_task(pursue(*job))
    journal.write("closed", "")
