"""One run, and all that is known once it is over."""

import asyncio
import contextlib
import time
from collections import Counter
from dataclasses import dataclass

from chaos import journal, workload
from chaos.downstream import Downstream
from chaos.fleet import Fleet
from chaos.tools import WITHOUT_LOOKUP, gate_for
from tests.support.postgres import Postgres

OPEN = ("PENDING", "ACCEPTED", "UNKNOWN")
UNFINISHED = ("running", "waiting")
_ALL = 1_000_000
_RECOVERY_TIME = 60


@dataclass(frozen=True)
class History:
    workload: workload.Workload
    books: list
    journal: list
    executions: list
    approvals: list
    plans: list
    events: list
    chain: object
    faults: Counter
    requests: int
    died: list
    seconds: float

    def save(self, folder):
        """One line a record, so that grep can follow an intent or an execution."""
        for name in ("books", "executions", "approvals", "plans", "events"):
            (folder / f"{name}.txt").write_text("".join(f"{record!r}\n" for record in getattr(self, name)))


async def run(kind, seed, writes, kills, sabotage, folder):
    began = time.monotonic()
    wanted = workload.make(seed, writes, kills, kind == "postgres")
    downstream = Downstream(seed, wanted.balances)
    async with contextlib.AsyncExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if kind == "postgres" else None
        store = postgres.url() if postgres else f"sqlite:///{folder / 'gate.db'}"
        url = await stack.enter_async_context(downstream.serving())
        gate = await stack.enter_async_context(gate_for(store, url))
        fleet = Fleet(seed, folder, store, url, postgres, sabotage)
        async with fleet.running():
            await fleet.play(wanted.script)
            await stack.enter_async_context(gate)
            give_up = time.monotonic() + _RECOVERY_TIME
            while await _unsettled(gate) and time.monotonic() < give_up:
                await asyncio.sleep(0.1)
        return History(
            workload=wanted,
            books=downstream.books,
            journal=journal.read(folder),
            executions=await gate.executions(limit=_ALL),
            approvals=await gate.approvals(limit=_ALL),
            plans=await gate.plans(limit=_ALL),
            chain=await gate.verify_audit(),
            events=await gate.audit(limit=_ALL),
            faults=downstream.faults + fleet.faults,
            requests=downstream.requests,
            died=fleet.died,
            seconds=time.monotonic() - began,
        )


async def _unsettled(gate):
    # Plans first: one that has finished makes no more executions.
    for state in (*UNFINISHED, "running"):
        if await gate.plans(state=state, limit=1):
            return True
    for state in OPEN:
        found = await gate.executions(state=state, limit=_ALL)
        if any(state != "UNKNOWN" or execution.tool != WITHOUT_LOOKUP for execution in found):
            return True
    return False
