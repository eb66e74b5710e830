"""A worker process whose writes all stop at chosen points, so that a test can kill or freeze it just there."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading

import apsw

from callgate import Approval, Context, Gate, Limits, Retry, tool
from callgate.demo.payments import PaymentsClient
from tests.gate.shop import ALICE

LEASE = 2.0
_PATIENCE = 90


def gate_for(store, url, pause=None):
    """`pause(order_id, point)` is called "before" and "after" the request, and for one tool in its hooks too."""
    client, pause = PaymentsClient(url), pause or (lambda order_id, point: None)

    def refund(ctx: Context, order_id: str):
        pause(order_id, "before")
        made = client.refund(order_id, 10, ctx.idempotency_key)
        pause(order_id, "after")
        return made

    async def blocking(ctx: Context, order_id: str):
        return refund(ctx, order_id)

    def find(ctx: Context):
        return client.find(ctx.idempotency_key)

    common = {"effect": "write", "permission": None, "intent": "all", "resource": "{order_id}", "business_id": "id"}
    common |= {"timeout": 2, "settle": 0.1, "retry": Retry(attempts=10, delay=0.01), "breaker": None}
    on_commit = Approval("approve", run="on_commit")
    by_itself = tool(name="by_itself", approval=Approval("approve"), **common)(refund)
    by_itself.rule(lambda order_id: pause(order_id, "rule"))
    by_itself.compensate(lambda order_id: pause(order_id, "outcome"))
    tools = [
        by_itself,
        tool(name="plain", **common)(refund),
        tool(name="blocking", **common)(blocking),
        tool(name="approved", approval=on_commit, **common)(refund),
    ]
    for each in tools:
        each.lookup(find)
    tools.append(tool(name="blind", approval=on_commit, **common)(refund))
    return Gate(tools, store, limits=Limits(lease=LEASE))


def _work(store, url, stops, pipe, go):
    sending = threading.Lock()

    def pause(order_id, point):
        if stops[order_id][1] == point:
            with sending:
                pipe.send(order_id)
            while not go.poll(0.05):
                pass

    async def main():
        async with gate_for(store, url, pause) as gate:
            if {name for name, _ in stops.values()} == {"by_itself"}:
                # Nobody calls: the gate finds the approved requests.
                await asyncio.Event().wait()
            calls = (gate.task(order, ALICE).call(name, {"order_id": order}) for order, (name, _) in stops.items())
            results = await asyncio.gather(*calls)
        pipe.send({order: result.status for order, result in zip(stops, results, strict=True)})

    asyncio.run(main())


class Victim:
    """`stops` maps each order to a tool and a point. Entering returns once every write stands at its point."""

    def __init__(self, store, url, stops):
        spawn = multiprocessing.get_context("spawn")
        (self._pipe, theirs), (go, self._go) = spawn.Pipe(duplex=False), spawn.Pipe(duplex=False)
        self._process = spawn.Process(target=_work, args=(store, url, stops, theirs, go), daemon=True)
        self._store, self._stops = store, stops

    async def __aenter__(self):
        self._process.start()
        assert {await self._hear() for _ in self._stops} == set(self._stops)
        return self

    async def __aexit__(self, *error):
        self.kill()

    def kill(self):
        self._process.kill()
        self._process.join()

    def freeze(self):
        with contextlib.ExitStack() as stack:
            if self._store.startswith("sqlite:///"):
                # Frozen with SQLite's write lock, it would stop every other process too.
                ours = stack.enter_context(contextlib.closing(apsw.Connection(self._store.removeprefix("sqlite:///"))))
                ours.set_busy_timeout(_PATIENCE * 1000)
                ours.execute("BEGIN IMMEDIATE")
            os.kill(self._process.pid, signal.SIGSTOP)
            os.waitpid(self._process.pid, os.WUNTRACED)

    async def finish(self):
        """Lets its writes go on, and returns what each caller was told."""
        self._go.send(None)
        os.kill(self._process.pid, signal.SIGCONT)
        return await self._hear()

    async def _hear(self):
        assert await asyncio.to_thread(self._pipe.poll, _PATIENCE)
        return self._pipe.recv()
