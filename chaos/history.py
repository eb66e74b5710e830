"""One run, and all that is known once it is over."""

import asyncio
import contextlib
import time
from collections import Counter
from dataclasses import dataclass

from callgate import Principal
from chaos import journal, postings, workload
from chaos.downstream import Downstream
from chaos.fleet import Fleet
from chaos.tools import MAY_STAY_UNKNOWN, gate_for
from tests.support.postgres import Postgres

OPEN = ("PENDING", "ACCEPTED", "UNKNOWN")
UNFINISHED = ("running", "waiting")
_ALL = 1_000_000
_RECOVERY_TIME = 60
_BROKEN_RECOVERY_TIME = 3
"""With a safeguard broken, the harm is done by then, and some writes may never settle."""
_OPERATOR = Principal("operator", permissions={"callgate:resolve"})


@dataclass(frozen=True)
class History:
    workload: workload.Workload
    books: list
    journal: list
    executions: list
    raised: list
    """Executions that were raised to an operator, as the operator found them."""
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
        for name in ("books", "executions", "raised", "approvals", "plans", "events"):
            (folder / f"{name}.txt").write_text("".join(f"{record!r}\n" for record in getattr(self, name)))


async def run(kind, seed, writes, kills, sabotage, folder):
    began = time.monotonic()
    wanted = workload.make(seed, writes, kills, kind == "postgres")
    downstream = Downstream(seed, wanted.balances)
    async with contextlib.AsyncExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if kind == "postgres" else None
        store = postgres.url() if postgres else f"sqlite:///{folder / 'gate.db'}"
        postings.create(store)
        url = await stack.enter_async_context(downstream.serving())
        gate = await stack.enter_async_context(gate_for(store, url))
        fleet = Fleet(seed, folder, store, url, postgres, sabotage)
        async with fleet.running():
            await fleet.play(wanted.script)
            await stack.enter_async_context(gate)
            raised, give_up = [], time.monotonic() + (_BROKEN_RECOVERY_TIME if sabotage else _RECOVERY_TIME)
            while time.monotonic() < give_up:
                raised += await _attend(gate, downstream.books + await asyncio.to_thread(postings.books, store))
                if not await _unsettled(gate):
                    break
                await asyncio.sleep(0.1)
        posted = postings.books(store)
        return History(
            workload=wanted,
            books=downstream.books + posted,
            journal=journal.read(folder),
            executions=await gate.executions(limit=_ALL),
            raised=raised,
            approvals=await gate.approvals(limit=_ALL),
            plans=await gate.plans(limit=_ALL),
            chain=await gate.verify_audit(),
            events=await gate.audit(limit=_ALL),
            faults=downstream.faults + fleet.faults,
            requests=downstream.requests + len(posted),
            died=fleet.died,
            seconds=time.monotonic() - began,
        )


async def _attend(gate, books):
    """A worker that was held up for too long may have sent late, so a person is asked to check the books."""
    raised = [each for each in await gate.executions(attention=True, limit=_ALL) if each.state not in OPEN]
    for each in raised:
        happened = any(effect.key == each.idempotency_key for effect in books)
        # If the ledger is wrong, that is for the checker to say.
        with contextlib.suppress(ValueError):
            await gate.resolve(each.id, by=_OPERATOR, happened=happened, note="Checked the books.")
    return raised


async def _unsettled(gate):
    # Plans first: one that has finished makes no more executions.
    for state in (*UNFINISHED, "running"):
        if await gate.plans(state=state, limit=1):
            return True
    # Then approvals, whose calls become executions, and are tried again if those fail.
    if await gate.approvals(state="approved", limit=1):
        return True
    if any(each.outcome != "succeeded" for each in await gate.approvals(state="spent", limit=_ALL)):
        return True
    for state in OPEN:
        found = await gate.executions(state=state, limit=_ALL)
        if any(state != "UNKNOWN" or execution.tool not in MAY_STAY_UNKNOWN for execution in found):
            return True
    return False
