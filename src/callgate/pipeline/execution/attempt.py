"""One attempt at a write: claim, run, record. Once begun, it goes on whatever becomes of its caller."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable

from ...contract.errors import Declined, StoreError, Unavailable
from ...contract.refusals import error
from ...protocol import claim as claiming
from ...protocol import outcome
from ...protocol.execution import Attention, Cause, ExecutionRow, State
from ...protocol.outcome import Report
from ...store.sql import Conflict, InDoubt
from ...store.tables.executions import ATTENTION
from ...store.tables.outcomes import Recorded
from ..call.call import Call
from ..call.kinds import Kind
from ..runtime import tracing
from ..runtime.health import is_healthy
from ..runtime.queues import Backoff
from ..runtime.threads import Ending
from ..runtime.timeouts import Running
from . import record
from .claim import CLAIM_TIME, Claim
from .ending import judged, meaning
from .report import UNKNOWN

_NOT_SENT = Recorded(error=error("UNAVAILABLE", "It was stopped before it was sent, so nothing happened."))
_NO_ANSWER = Recorded(error=UNKNOWN)
_FINAL = (State.SUCCEEDED, State.FAILED_FINAL)


class Attempt:
    """It runs in a task of its own, and tells its caller as soon as there is something to tell."""

    def __init__(self, call: Call, claim: Claim, *, answers: bool) -> None:
        """With `answers`, a final outcome's event is also the call's answer."""
        self.call = call
        self.write: ExecutionRow = claim.write
        """The execution as this attempt last saw it."""
        self.request = claim.write.request
        """What it sends. If it fails, another call may take the execution over with a request of its own."""
        self.recorded: Recorded | None = None
        """What was recorded, while that is what `write` holds."""
        self.unrecorded = False
        """The tool has run, but the store couldn't be told before the caller was."""
        self.retry_after: float | None = None
        self._claim, self._answers = claim, answers
        self._engine, self._now = call.engine, call.engine.clock.steady
        self._number = claim.write.attempt
        self._slot = call.take_slot()
        self._told: asyncio.Future[None] = call.engine.loop.create_future()

    async def make(self, on_claimed: Callable[[], None] | None = None) -> None:
        """Returns when there is something to tell. Conflict and StoreError mean that the tool wasn't run."""
        self.call.may_be_sent = True
        self._engine.work.spawn(self._claim_and_run(on_claimed), needs=self.call.tool.timeout)
        awaited = self._engine.work.awaited
        if self._answers:
            awaited.add(self.write.id)
        try:
            await self._told
        finally:
            awaited.discard(self.write.id)
        self.call.rate_taken = False

    def _tell(self, fault: Exception | None = None, *, unrecorded: bool = False) -> None:
        if self._told.done():
            return
        self.unrecorded = unrecorded
        if fault:
            self._told.set_exception(fault)
        else:
            self._told.set_result(None)

    async def _claim_and_run(self, on_claimed: Callable[[], None] | None) -> None:
        engine, began = self._engine, self._now()
        try:
            await engine.store.commit(self._claim.statements, [self._claim.event], alone=engine.work.alone)
        except Exception as fault:
            self._slot.release()
            self._tell(fault)
            if isinstance(fault, StoreError):
                await self._take_back(in_flight=isinstance(fault, InDoubt))
            return
        leased, name = engine.keeper.attempts, (self.write.id, self._number)
        leased[name] = None
        try:
            if on_claimed:
                on_claimed()
            if (timeout := await self._time_to_run(began)) and not self._told.cancelled():
                await self._run(timeout)
            else:
                await self._record(Report(self._number, Cause.UNAVAILABLE), _NOT_SENT)
            self._tell()
        finally:
            # Closing may abandon a thread, which could still send.
            if not ((running := leased.get(name)) and running.in_thread):
                leased.pop(name, None)
                self._slot.release()
            self._tell(unrecorded=True)

    async def _time_to_run(self, began: float) -> float:
        """The body must end by the stored deadline, however slow the claim was or long this process was frozen."""
        lease, timeout = self._engine.limits.lease, self.call.tool.timeout
        for _ in range(4):
            late = self._now() - began
            if late < min(lease / 2, CLAIM_TIME + timeout / 4):
                return min(timeout, timeout + CLAIM_TIME - late)
            began = self._now()
            try:
                change = claiming.restart(self.write, lease, timeout + CLAIM_TIME)
                await self._engine.ledger.commit(change, [])
                self.write = change.applied()
            except (Conflict, StoreError):
                break
        return 0

    async def _take_back(self, *, in_flight: bool) -> None:
        """The claim may have been committed unacknowledged, or may yet be. Only we know that it was never sent."""
        engine = self._engine
        give_up, pause = self._now() + max(engine.limits.lease, 600), Backoff(0.05, engine.limits.lease / 4)
        while self._now() < give_up:
            with contextlib.suppress(StoreError):
                if await engine.store.has_event(self._claim.event.id):
                    await self._record(Report(self._number, Cause.UNAVAILABLE), _NOT_SENT)
                    return
                if not in_flight:
                    return
                give_up = min(give_up, self._now() + engine.tuning.straggling_claim)
            if engine.work.closing:
                return
            await engine.work.pause(pause())

    async def _run(self, timeout: float) -> None:
        """The body isn't cancelled at its timeout: its request may be in a thread, where it would go on unseen."""
        call, tool = self.call, self.call.tool
        self._engine.cache.clear(tool.system)
        try:
            body = tool._bind(call.context(timeout, self.write), call.arguments)
        except Exception as fault:
            return await self._not_entered(fault)
        with tracing.attempt(self._number, traced=call.audit.traced) as span:
            running = Running(self._engine.threads, body, is_async=tool._is_async)
            self._engine.keeper.attempts[self.write.id, self._number] = running
            began = self._now()
            self._slot.begin(began)
            ending = await running.wait(timeout)
            ending = ending and judged(ending)
            tracing.ended(span, ending)
        if ending and ending[1] and not running.entered:
            return await self._not_entered(ending[1])
        self._slot.report(healthy=is_healthy(ending))
        if ending is None and (ending := await self._outwait(running, began)) is None:
            return None
        self._slot.release()
        overran = self._now() - began > timeout + self.write.settle and not tool._fence
        cause, recorded = await meaning(call, self.write, ending)
        self.retry_after = recorded.error.retry_after if recorded.error else None
        return await self._record(Report(self._number, cause, overran=overran), recorded)

    async def _not_entered(self, fault: BaseException) -> None:
        self.call.audit.fault("starting the tool", fault)
        await self._record(Report(self._number, Cause.UNAVAILABLE), _NOT_SENT)

    async def _outwait(self, running: Running, began: float) -> Ending | None:
        """For a body that has timed out, and runs on under its lease. None if it was cancelled in the end."""
        engine, work = self._engine, self._engine.work
        self.call.audit.fault("the tool", TimeoutError(f"still running after {self.call.tool.timeout} s"))
        try:
            await self._record(Report(self._number, Cause.NO_ANSWER, ended=False), _NO_ANSWER)
            self._tell()
            await work.pause_unless(running.task, began + engine.limits.abandon_after - self._now())
            if running.task.done():
                return judged(await running.end())
            ending = await running.give_up()
            if ending and (ending[1] is None or isinstance(ending[1], Declined | Unavailable)):
                return judged(ending)
            # A thread that a closing gate leaves behind keeps its lease. Otherwise nobody could ever settle it.
            ended = ending is not None or not work.closing
            # What is left of a body that can be fenced can do no harm, so no person is needed.
            abandoned = not self.call.tool._fence
            await self._record(Report(self._number, Cause.NO_ANSWER, ended=ended, abandoned=abandoned), _NO_ANSWER)
            return None if ending else judged(await running.end())
        except asyncio.CancelledError:
            running.stop()
            raise

    async def _record(self, report: Report, recorded: Recorded) -> None:
        """Keeps trying for as long as the store is down."""
        call = self.call
        if (cause := outcome.weigh(self._claim.write, report.cause)) is not report.cause:
            call.audit.facts["refused_with"] = recorded.error and recorded.error.code
            report, recorded = report._replace(cause=cause), _NO_ANSWER
        stale = False
        while True:
            try:
                if stale:
                    if (seen := await self._engine.ledger.load(self.write.id)) is None:
                        return self._engine.keeper.store_soon(call.audit.event("late_result", self.write, cause=cause))
                    self.write, self.recorded = seen.write, None
                return await self._store(report, recorded)
            except Conflict:
                pass
            except StoreError as fault:
                if not self._told.done():
                    call.store_failed("recording the outcome", fault)
                self._tell(unrecorded=True)
                await asyncio.sleep(0.2)
            stale = True

    async def _store(self, report: Report, recorded: Recorded) -> None:
        call, ruling = self.call, outcome.of_attempt(self.write, report)
        if ruling is None:
            return
        if ruling.cause is None:
            business_id = recorded.answer and call.audit.business_id(recorded.answer.business_id)
            evidence = {"attempt": self._number, "cause": report.cause, "business_id": business_id}
            self.write = await record.note(call, ruling, "late_result", **evidence)
            return
        answers = self._answers and ruling.change.columns["state"] in _FINAL and not self._told.done()
        if answers and call.proposal.kind is not Kind.APPROVED:
            ruling = outcome.heard(ruling)
        self.write = await record.move(call, ruling, recorded, **(call.audit.timed() if answers else {}))
        self.recorded = recorded
        call.answer_is_stored |= answers
        if ruling.raises is Attention.LATE:
            late = call.audit.event("late_result", self.write, cause=report.cause, note=ATTENTION[ruling.raises])
            self._engine.keeper.store_soon(late)
