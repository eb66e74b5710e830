"""A plan's steps as ordinary calls of its task."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Awaitable, Callable
from typing import Any

from ...contract.errors import StoreError
from ...contract.pacing import paced_if
from ...contract.refusals import Refusal
from ...contract.result import Result, result_from
from ...contract.sizes import is_large
from ...pipeline.actions import decisions, followups, receipts
from ...pipeline.call.audit_record import AuditRecord
from ...pipeline.call.kinds import Kind
from ...pipeline.call.proposal import Proposal
from ...pipeline.propose import propose, refuse
from ...pipeline.runtime.engine import Engine
from ...pipeline.runtime.queues import Backoff
from ...protocol.execution import FAILED, ExecutionRow, State
from ...store.sql import Conflict, Statement
from ...store.tables import approvals, executions, plans
from ...store.tables.approvals import ApprovalRow
from ...store.tables.plans import BACK, FORWARD, TAKEN, PlanRow
from ...store.tables.requests import Origin
from ..core.decision import Board, Mark, Move
from ..core.step import sources
from ..stored import progress, wording
from ..stored.progress import mark_of, turned_away
from ..stored.script import Script
from .references import brought_secrets, filled
from .sources import needs_any, of_step

_TAKEN_AS_DONE = "Nothing new was done: an operator has taken the same call, made earlier, for this step."


class GateHands:
    """What a driver does to a stored plan."""

    def __init__(self, engine: Engine, row: PlanRow, caller: Origin | None = None) -> None:
        """Without a `caller`, the steps are deferred work for the stored principal."""
        self._engine, self._store, self._id = engine, engine.store, row.id
        self._script = Script.of(engine.vault, row)
        self._origin, self._deferred = caller or self._script.origin, caller is None
        self._is_large = is_large(self._script.steps)

    async def look(self) -> Board | None:
        row = await plans.load(self._store, self._id)
        if row is None or row.state not in plans.UNFINISHED:
            return None
        return (await progress.read(self._engine, row, self._script)).board

    async def run(self, step: str) -> Mark:
        running = self._run(step)
        return await (self._engine.fairness.take(self._origin.caller, running) if self._is_large else running)

    async def _run(self, step: str) -> Mark:
        record = await self._record(FORWARD, step)
        if record is not None and mark_of(record) is Mark.DONE:
            return Mark.DONE
        if record is not None and mark_of(record) is Mark.FAILED and not await self._made(step):
            return Mark.FAILED
        asked = record.approval_id if record is not None and record.status == "needs_approval" else None
        result = await self._patiently(lambda: self._call(step, asked))
        if result.status == "duplicate" and await self._record(TAKEN, step) is not None:
            result = dataclasses.replace(result, status="succeeded", message=_TAKEN_AS_DONE, next_actions=())
        if turned_away(result) and record is not None:
            # The record may name the approval or execution that the step is bound to.
            return Mark.WAITING
        found = await executions.load(self._store, result.execution_id) if result.execution_id else None
        write = found[0] if found else None
        if write and result.ok and (write.plan_id, write.step_id) == (self._id, step):
            # The claim has recorded it.
            return Mark.DONE
        relies = []
        counts = write and write.state not in (*FAILED, State.COMPENSATED) and result.status != "duplicate"
        maker = write.plan_id if write and counts and write.step_id else None
        # The plan that made the write may have been purged.
        if maker and maker != self._id and await plans.exists(self._store, maker):
            relies.append(plans.hold_forward(maker))
        return await self._keep(FORWARD, step, result, *relies)

    async def undo(self, step: str) -> Mark:
        made = await self._made(step)
        proposal = Proposal(self._origin, "", None, Kind.PLAN_COMPENSATION, undoes=made and made.id, plan_id=self._id)
        result = await self._patiently(lambda: followups.compensate(self._engine, proposal))
        if turned_away(result) and await self._record(BACK, step) is not None:
            return Mark.WAITING
        return Mark.DONE if result.ok else await self._keep(BACK, step, result)

    async def conclude(self, revision: int, move: Move, **facts: Any) -> bool:
        row = await plans.load(self._store, self._id)
        if row is None or row.revision != revision:
            return False
        now = await progress.read(self._engine, row, self._script)
        audit = AuditRecord(self._store, self._script.origin, "", "")
        reasons = tuple(reason.cleaned(audit.clean) for reason in wording.explain(now, move))
        state = move.state or "running"
        if move.turn or state != row.state or reasons != wording.stored_reasons(self._engine.vault, row):
            direction = BACK if move.turn else row.direction
            note = wording.seal(self._engine.vault, row, reasons)
            change = plans.change(row, state=state, direction=direction, note=note)
            facts |= {"message": wording.in_english(reasons), "reasons": list(map(vars, reasons)) or None}
            kind = "plan_undoing" if move.turn else f"plan_{state}"
            event = audit.event(kind, tool=None, trace_id=None, plan_id=row.id, plan=row.name, **facts)
            try:
                await self._store.commit([change], [event])
            except Conflict:
                return False
        if move.turn or row.aborting or state not in plans.UNFINISHED:
            await self._withdraw()
        return True

    async def _call(self, step: str, asked: str | None) -> Result:
        engine, written = self._engine, self._script.steps[step]
        proposal = Proposal(
            self._origin, written.tool, None, Kind.PLAN_STEP, plan_id=self._id, step_id=step, deferred=self._deferred
        )
        proposal.in_proposed_plan = self._script.proposed
        if asked:
            return await followups.commit(engine, dataclasses.replace(proposal, kind=Kind.COMMIT, approval_id=asked))
        earlier = {name: await self._answer(name) for name in sources(written)}
        large, caller = is_large([result.data for result in earlier.values()]), self._origin.caller
        proposal.secrets = await paced_if(large, caller, brought_secrets, engine, self._origin, written, earlier)
        try:
            proposal.arguments = await paced_if(large, caller, filled, engine, self._script, written, earlier)
        except Refusal as refused:
            return await refuse(engine, proposal, refused.error)
        if needs_any(engine, self._script, written):
            further = {name for one in earlier for name in sources(self._script.steps[one])} - earlier.keys()
            earlier |= {name: await self._answer(name) for name in further}
            proposal.vouched = await of_step(engine, self._script, written, earlier)
        return await propose(engine, proposal)

    async def _patiently(self, call: Callable[[], Awaitable[Result]]) -> Result:
        engine, began, backoff = self._engine, self._engine.clock.steady(), Backoff(0.1, 1.0)
        while not engine.work.closing:
            result = await call()
            why = result.error
            if why and why.retryable and engine.work.closing:
                # Closing cut its retries short, so it hasn't failed for good.
                break
            if why is None or not turned_away(result):
                return result
            pause = why.retry_after or backoff()
            if engine.clock.steady() + pause > began + engine.tuning.step_patience.get(why.code, 0):
                return result
            await engine.work.pause(pause)
        raise StoreError("The gate is closing; the plan will be resumed.")

    async def _keep(self, direction: str, step: str, result: Result, *also: Statement) -> Mark:
        record = progress.as_record(result)
        put = await plans.put_step(
            self._store, self._origin.caller, self._id, step, direction, result.execution_id, record
        )
        try:
            await self._store.commit([plans.fence(self._id, direction), *also, put])
        except Conflict:
            # This plan has stopped, or the one that made the write is undoing it.
            if result.status == "needs_approval" and not await plans.goes(self._store, self._id, FORWARD):
                await self._withdraw()
            return Mark.WAITING
        return mark_of(result)

    async def _answer(self, step: str) -> Result:
        if made := await self._made(step):
            return await receipts.shown(self._engine, self._origin, made)
        record = await self._record(FORWARD, step)
        return Result("refused") if record is None else record

    async def _made(self, step: str) -> ExecutionRow | None:
        return await executions.of_step(self._store, self._id, step)

    async def _record(self, direction: str, step: str) -> Result | None:
        facts = (await plans.steps(self._store, self._origin.caller, self._id, step)).get((direction, step))
        return None if facts is None else result_from(facts)

    async def _withdraw(self) -> None:
        """Nobody should be left to approve a step that will never run."""
        for approval in await approvals.live_in_plan(self._store, self._id):
            with contextlib.suppress(Conflict):
                approval = await self._with_refusal_told(approval)
                await decisions.close(self._engine, approval, "withdrawn", "Its plan has stopped.")

    async def _with_refusal_told(self, approval: ApprovalRow) -> ApprovalRow:
        """If the plan itself tried an approved step and was refused, its approver is owed the reason."""
        if approval.state != "approved" or approval.code:
            return approval
        record = await self._record(FORWARD, approval.step_id or "")
        if record is None or record.error is None:
            return approval
        await decisions.came_to_nothing(self._engine, approval, record.error.code, record.error.message)
        return await approvals.load(self._store, approval.id) or approval
