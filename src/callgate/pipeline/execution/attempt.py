"""One attempt at a write: claim, run, record. Once begun, it goes on whatever becomes of its caller."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any

from ...contract.errors import Declined, StoreError, Unavailable
from ...contract.refusals import error
from ...protocol.execution import FAILED, TRANSITIONS, Cause, State
from ...store.audit.events import EventRow
from ...store.sql import NOW, Conflict, InDoubt, Now, Statement
from ...store.tables import executions
from ...store.tables.executions import ExecutionRow, Recorded
from ..call import hooks
from ..call.call import Call
from ..runtime import tracing
from ..runtime.queues import Backoff
from ..runtime.threads import Ending
from ..runtime.throttles import Slot
from ..runtime.timeouts import Running
from . import outcomes
from .lookups import Verdict, look_up

_NOT_SENT = Recorded(error=error("UNAVAILABLE", "It was stopped before it was sent, so nothing happened."))
_NO_ANSWER = Cause.NO_ANSWER, Recorded(error=outcomes.UNKNOWN)
_ANSWERS = (State.SUCCEEDED, State.FAILED_FINAL)
CLAIM_TIME = 0.1
"""What the stored deadline allows for committing the claim."""
# How long a claim that was cut off is still looked for, once the store answers again.
_STRAGGLES = 60.0


class Unrecorded(Exception):
    """The tool has run, but the store can't be told yet."""


class Attempt:
    def __init__(self, call: Call, entry: ExecutionRow, slot: Slot, *, answers: bool) -> None:
        """With `answers`, a final outcome's event is also the call's answer."""
        self.call, self.entry = call, entry
        self.record: Recorded | None = None
        """What was recorded, while that is what `entry` holds."""
        self.retry_after: float | None = None
        self._engine, self._slot, self._answers = call.engine, slot, answers
        self._number = entry.attempt
        self._overran = False
        self._told: asyncio.Future[None] = call.engine.loop.create_future()

    async def make(self, claim: list[Statement], event: EventRow, claimed: Callable[[], None] | None = None) -> None:
        """Returns when there is something to tell. Conflict and StoreError mean that the tool wasn't run."""
        self._engine.spawn(self._fly(claim, event, claimed), needs=self.call.tool.timeout)
        await self._told

    def _tell(self, fault: Exception | None = None) -> None:
        if self._told.done():
            return
        if fault:
            self._told.set_exception(fault)
        else:
            self._told.set_result(None)

    async def _fly(self, claim: list[Statement], event: EventRow, claimed: Callable[[], None] | None) -> None:
        held, began = self._engine.keeper.attempts, time.monotonic()
        try:
            await self._engine.store.commit(claim, [event], alone=self._engine.callers == 1)
        except Exception as fault:
            self._slot.release()
            self._tell(fault)
            if isinstance(fault, StoreError):
                await self._take_back(event, in_flight=isinstance(fault, InDoubt))
            return
        held[self.entry.id, self._number] = None
        try:
            if claimed:
                claimed()
            if (timeout := await self._time_to_run(began)) and not self._told.cancelled():
                await self._run(timeout)
            else:
                await self._record(Cause.UNAVAILABLE, _NOT_SENT)
            self._tell()
        finally:
            # Closing may abandon a thread, which could still send.
            if not ((running := held.get((self.entry.id, self._number))) and running.in_thread):
                held.pop((self.entry.id, self._number), None)
            self._slot.release()
            self._tell(Unrecorded())

    async def _time_to_run(self, began: float) -> float:
        """The body must end by the stored deadline, however slow the claim was or long this process was frozen."""
        lease, timeout = self._engine.limits.lease, self.call.tool.timeout
        for _ in range(4):
            late = time.monotonic() - began
            if late < min(lease / 2, CLAIM_TIME + timeout / 4):
                return min(timeout, timeout + CLAIM_TIME - late)
            began = time.monotonic()
            times = {"lease_until": Now(lease), "deadline": Now(timeout + CLAIM_TIME)}
            try:
                await self._engine.store.commit([executions.change(self.entry, times)[0]])
            except (Conflict, StoreError):
                break
        return 0

    async def _take_back(self, event: EventRow, *, in_flight: bool) -> None:
        """The claim may have been committed unacknowledged, or may yet be. Only we know that it was never sent."""
        engine = self._engine
        give_up, pause = time.monotonic() + max(engine.limits.lease, 600), Backoff(0.05, engine.limits.lease / 4)
        while time.monotonic() < give_up:
            with contextlib.suppress(StoreError):
                if await engine.store.has_event(event.id):
                    await self._record(Cause.UNAVAILABLE, _NOT_SENT)
                    return
                if not in_flight:
                    return
                give_up = min(give_up, time.monotonic() + _STRAGGLES)
            if engine.closing:
                return
            await engine.changes.wait("closing", pause())

    async def _run(self, timeout: float) -> None:
        call, tool = self.call, self.call.tool
        self._engine.cache.clear(tool.system)
        with tracing.attempt(self._number, traced=call.trail.traced) as span:
            body = tool._bind(call.context(timeout, self.entry), call.arguments)
            running = Running(self._engine.threads, body, is_async=tool._is_async)
            self._engine.keeper.attempts[self.entry.id, self._number] = running
            began = time.monotonic()
            ending = await running.within(timeout)
            tracing.ended(span, ending)
        self._slot.report(healthy=ending is not None and (ending[1] is None or isinstance(ending[1], Declined)))
        if ending is None:
            call.trail.fault("the tool", TimeoutError(f"still running after {tool.timeout} s"))
            await self._record(*_NO_ANSWER, ended=False)
            self._tell()
            ending = await running.end()
        self._slot.release()
        self._overran = time.monotonic() - began > timeout + tool.settle
        await self._record(*await self._meaning(ending))

    async def _meaning(self, ending: Ending) -> tuple[Cause, Recorded]:
        call, (returned, raised) = self.call, ending
        if raised is None:
            return await outcomes.arrival(call, self.entry, returned, Cause.RETURNED)
        self.retry_after = getattr(raised, "retry_after", None) if isinstance(raised, Unavailable) else None
        if isinstance(raised, Unavailable):
            why = error(
                "UNAVAILABLE",
                "The system is unavailable, and nothing happened.",
                retry_after=self.retry_after,
            )
            return Cause.UNAVAILABLE, Recorded(error=why)
        if not isinstance(raised, Declined):
            call.trail.fault("the tool", raised)
            return _NO_ANSWER
        if self.entry.doubted:
            # "Already refunded" may be the downstream's answer to our own straggler.
            verdict, found = await look_up(call, self.entry)
            if verdict is Verdict.FOUND:
                return await outcomes.arrival(call, self.entry, found, Cause.RETURNED)
        return Cause.DECLINED, Recorded(error=hooks.declined(call, raised))

    async def _record(self, cause: Cause, record: Recorded, *, ended: bool = True) -> None:
        """Keeps trying for as long as the store is down."""
        if self.entry.in_doubt and cause in (Cause.DECLINED, Cause.UNAVAILABLE):
            # A refusal of this attempt says nothing about the earlier, unknown one.
            self.call.trail.facts["refused_with"] = record.error and record.error.code
            cause, record = _NO_ANSWER
        stale = False
        while True:
            try:
                if stale:
                    if (found := await executions.load(self._engine.store, self.entry.id)) is None:
                        return self._engine.keeper.trail(self.call.trail.event("late_result", self.entry, cause=cause))
                    self.entry, self.record = found[0], None
                return await self._store(cause, record, ended)
            except Conflict:
                pass
            except StoreError as fault:
                if not self._told.done():
                    self.call.trail.fault("recording the outcome", fault)
                self._tell(Unrecorded())
                await asyncio.sleep(0.2)
            stale = True

    async def _store(self, cause: Cause, record: Recorded, ended: bool) -> None:
        engine, trail, entry = self._engine, self.call.trail, self.entry
        state = TRANSITIONS.get((entry.state, cause)) if entry.attempt == self._number else None
        happened = cause in (Cause.RETURNED, Cause.ACCEPTED)
        if state is None:
            ours, stands = entry.attempt == self._number, entry.state not in FAILED
            # A body that ran on past its settle time may have sent after the lookup, even if it got no answer.
            maybe = happened or (cause is Cause.NO_ANSWER and self._overran)
            surprise = not (ours and stands) if maybe else ours and stands and cause is not Cause.NO_ANSWER
            evidence = {
                "attempt": self._number,
                "cause": cause,
                "business_id": record.answer and record.answer.business_id,
            }
            self.entry = await outcomes.flag(
                engine, trail, entry, "late_result", outcomes.LATE if surprise else None, **evidence
            )
            return
        columns: dict[str, Any] = {"ended_at": NOW} if ended else {}
        facts: dict[str, Any] = {}
        if entry.state in FAILED and happened:
            columns["attention"] = facts["note"] = outcomes.LATE
        if answers := self._answers and state in _ANSWERS and not self._told.done():
            facts |= trail.timed()
        self.entry = await outcomes.move(engine, trail, entry, cause, record, columns=columns, **facts)
        self.record = record
        trail.answered |= answers
        if "attention" in columns:
            engine.keeper.trail(trail.event("late_result", self.entry, cause=cause, note=outcomes.LATE))
