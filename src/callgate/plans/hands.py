"""A plan's steps as ordinary calls of its task."""

from __future__ import annotations

import contextlib
import dataclasses
import time
from collections.abc import Awaitable, Callable
from typing import Any

from ..contract.errors import StoreError
from ..contract.refusals import error
from ..contract.result import Result, result_from
from ..pipeline import decisions, followups
from ..pipeline.call import Proposal
from ..pipeline.engine import Engine
from ..pipeline.propose import propose, refuse
from ..pipeline.trail import Trail
from ..store import approvals, executions, plans
from ..store.executions import Entry
from ..store.plans import BACK, FORWARD, PlanRow
from ..store.requests import Origin
from ..store.sql import Conflict
from . import progress, wording
from .deciding import Board, Mark, Move
from .plan import references, resolved, source
from .progress import Script, mark_of

# How long a step that is turned away waits in place before the plan is left to recovery.
_PATIENCE = {"RATE_LIMITED": 60.0, "RESOURCE_BUSY": 2.0, "EARLIER_CALL_UNSETTLED": 2.0}


class GateHands:
    def __init__(self, engine: Engine, row: PlanRow, caller: Origin | None = None) -> None:
        """Without a `caller`, the steps are deferred work for the stored principal."""
        self._engine, self._store, self._id = engine, engine.store, row.id
        self._script = Script.of(engine.vault, row)
        self._origin, self._deferred = caller or self._script.origin, caller is None

    async def look(self) -> Board | None:
        row = await plans.load(self._store, self._id)
        if row is None or row.state not in plans.UNFINISHED:
            return None
        return (await progress.read(self._engine, row, self._script)).board

    async def run(self, step: str) -> Mark:
        record = await self._record(FORWARD, step)
        if record is not None and mark_of(record) in (Mark.DONE, Mark.FAILED):
            return mark_of(record)
        asked = record.approval_id if record is not None and record.status == "needs_approval" else None
        result = await self._patiently(lambda: self._call(step, asked))
        if _turned_away(result):
            return Mark.WAITING
        found = (
            await executions.load(self._store, result.execution_id)
            if result.ok and result.replayed and result.execution_id
            else None
        )
        if (
            result.ok
            and result.execution_id
            and (found is None or (found[0].plan_id == self._id and found[0].step_id == step))
        ):
            # The claim has recorded it.
            return Mark.DONE
        put = plans.put_step(self._store, self._id, step, FORWARD, result.execution_id, progress.as_record(result))
        maker = found and found[0].plan_id
        relies = (
            [plans.hold_forward(maker)] if maker and maker != self._id and await plans.load(self._store, maker) else []
        )
        try:
            await self._store.commit([plans.fence(self._id, FORWARD), *relies, put])
        except Conflict:
            # This plan has stopped, or the one that made the write is undoing it.
            return Mark.WAITING
        return mark_of(result)

    async def undo(self, step: str) -> Mark:
        made = await self._made(step)
        proposal = Proposal(self._origin, "", None, undoes=made and made.id, plan_id=self._id)
        result = await self._patiently(lambda: followups.compensate(self._engine, proposal))
        if _turned_away(result):
            return Mark.WAITING
        if not result.ok:
            put = plans.put_step(self._store, self._id, step, BACK, result.execution_id, progress.as_record(result))
            with contextlib.suppress(Conflict):
                await self._store.commit([plans.fence(self._id, BACK), put])
        return mark_of(result)

    async def conclude(self, revision: int, move: Move, **facts: Any) -> bool:
        row = await plans.load(self._store, self._id)
        if row is None or row.revision != revision:
            return False
        now = await progress.read(self._engine, row, self._script)
        trail = Trail(self._store, self._script.origin, "", "")
        note = trail.clean(wording.explain(now, move))
        state = move.state or "running"
        if move.turn or state != row.state or note != wording.stored_note(self._engine.vault, row):
            direction = BACK if move.turn else row.direction
            change = plans.change(row, state=state, direction=direction, note=self._engine.vault.seal(note, row.id))
            kind = "plan_undoing" if move.turn else f"plan_{state}"
            event = trail.event(kind, tool=None, trace_id=None, plan_id=row.id, plan=row.name, message=note, **facts)
            try:
                await self._store.commit([change], [event])
            except Conflict:
                return False
        if move.turn or state not in plans.UNFINISHED:
            await self._withdraw()
        return True

    async def _call(self, step: str, asked: str | None) -> Result:
        engine, written = self._engine, self._script.steps[step]
        proposal = Proposal(self._origin, written.tool, None, plan_id=self._id, step_id=step, deferred=self._deferred)
        if asked:
            return await followups.commit(engine, dataclasses.replace(proposal, approval_id=asked))
        sources = {source(found) for _, found in references(written.arguments)}
        try:
            proposal.arguments = resolved(written.arguments, {name: await self._data(name) for name in sources})
        except LookupError as missing:
            why = error("INVALID_ARGUMENTS", f"The reference {missing} leads to no field of that step's result.")
            return await refuse(engine, proposal, why)
        return await propose(engine, proposal)

    async def _patiently(self, call: Callable[[], Awaitable[Result]]) -> Result:
        began = time.monotonic()
        while not self._engine.closing:
            result = await call()
            why = result.error if _turned_away(result) else None
            pause = (why and why.retry_after) or 0.25
            if why is None or time.monotonic() + pause > began + _PATIENCE.get(why.code, 0):
                return result
            await self._engine.changes.wait("closing", pause)
        raise StoreError("The gate is closing; the plan will be resumed.")

    async def _data(self, step: str) -> object:
        if made := await self._made(step):
            return (await followups.shown(self._engine, self._origin, made)).data
        record = await self._record(FORWARD, step)
        return None if record is None else record.data

    async def _made(self, step: str) -> Entry | None:
        found = await executions.view(self._store, key="", intent="", resource="", plan_id=self._id, step_id=step)
        return found.by_step

    async def _record(self, direction: str, step: str) -> Result | None:
        facts = (await plans.steps(self._store, self._id, step)).get((direction, step))
        return None if facts is None else result_from(facts)

    async def _withdraw(self) -> None:
        """Nobody should be left to approve a step that will never run."""
        live = "state IN ('pending', 'approved') AND plan_id = :id"
        for ticket in await approvals.select(self._store, live, long=True, id=self._id):
            with contextlib.suppress(Conflict):
                await decisions.close(self._engine, ticket, "withdrawn", "Its plan has stopped.")


def _turned_away(result: Result) -> bool:
    return result.status == "refused" and mark_of(result) is Mark.WAITING
