"""A caller waiting on an execution, its own or a duplicate's, until there is something true to say."""

from __future__ import annotations

import contextlib
import time

from ...contract.errors import StoreError
from ...contract.refusals import Refusal
from ...contract.result import Result
from ...protocol.execution import State
from ...store.sql import Conflict
from ...store.tables import executions
from ...store.tables.executions import ExecutionRow
from ..call.call import Call, restore
from ..runtime.queues import Backoff
from . import outcomes, reconcile, reports
from .attempt import Attempt, Unrecorded


class Follower:
    """Keeps count of one proposal's attempts and time."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.began = time.monotonic()
        self.sent = 0
        self.entry: ExecutionRow | None = None
        """The execution being followed, as it was last seen."""
        self._last: Attempt | None = None
        self._engine = call.engine

    def made(self, attempt: Attempt) -> None:
        self.sent += 1
        self._last, self.entry = attempt, attempt.entry

    async def pause_for_retry(self) -> bool:
        """Waits until another attempt is due; False if there is to be none."""
        retry = self.call.tool.retry
        if not self.sent:
            return True
        pause = retry._pause(self.sent, self._last.retry_after if self._last else None)
        if self.sent >= retry.attempts or pause > self._left(retry.within):
            return False
        if not (self.call.proposal.undoes or self.call.memory.may_retry()):
            return False
        due = time.monotonic() + pause
        while not self._engine.closing and (left := due - time.monotonic()) > 0:
            await self._engine.changes.wait("closing", left)
        return not self._engine.closing

    async def follow(self, entry: ExecutionRow, now: float | None) -> Result | None:
        """None if the execution has had no effect and holds nothing, so that the call may pass the gates again."""
        self.entry = entry
        poll, ask = Backoff(0.01, 0.2), Backoff(0.05, 2.0)
        waited_from = time.monotonic()
        try:
            while self.entry.holding:
                if now is None:
                    if (found := await executions.load(self._engine.store, entry.id)) is None:
                        return None
                    self.entry, now = found
                    continue
                with contextlib.suppress(Conflict):
                    if self.entry.state == State.PENDING:
                        going_on = await self._await_outcome(self.entry, now, waited_from, poll)
                    elif self.entry.state == State.ACCEPTED:
                        going_on = await self._verify(self.entry, now)
                    else:
                        going_on = await self._settle(self.entry, now, ask)
                    if not going_on:
                        return await self.report(self.entry)
                now = None
        except Unrecorded:
            return self.unrecorded(entry)
        except StoreError as fault:
            self.call.trail.fault("following the execution", fault)
            return await self.report(self.entry)
        return None if reclaimable(self.entry) else await self.report(self.entry)

    async def report(self, entry: ExecutionRow) -> Result:
        record = self._last.record if self._last and self._last.entry is entry else None
        return await reports.report(self.call, entry, replayed=not self.sent, record=record)

    def unrecorded(self, entry: ExecutionRow) -> Result:
        return self.call.result("unknown", error=outcomes.UNKNOWN, execution_id=entry.id)

    async def _await_outcome(self, entry: ExecutionRow, now: float, since: float, poll: Backoff) -> bool:
        if entry.lease_until < now:
            await outcomes.expire(self._engine, entry)
            return True
        return await self._wait(entry, poll(), since + self.call.tool.timeout - time.monotonic())

    async def _verify(self, entry: ExecutionRow, now: float) -> bool:
        if call := self._call_of(entry):
            self.entry = await reconcile.verify(call, entry, now)
        return False

    async def _settle(self, entry: ExecutionRow, now: float, ask: Backoff) -> bool:
        call = self._call_of(entry)
        if call is None:
            return False
        asked_at = time.monotonic()
        self.entry, _ = await reconcile.look(call, entry, now)
        if self.entry is not entry:
            return True
        hope = call.tool._hooks.lookup is not None
        if call.tool.idempotent is True and reconcile.settled(entry, now):
            self.entry = await reconcile.let_go(call, entry)
            return True
        if reconcile.resendable(call, entry, now, caller=True) and self.sent < call.tool.retry.attempts:
            if now < entry.ends_at:
                hope = True
            elif await self.pause_for_retry():
                with contextlib.suppress(Refusal):
                    self.made(await reconcile.resend(call, entry, now + time.monotonic() - asked_at, caller=True))
                    return True
        until_settled = entry.ends_at + entry.settle - now
        pause = (
            min(ask(), max(until_settled - (time.monotonic() - asked_at), 0) + 0.002) if until_settled > 0 else ask()
        )
        return hope and await self._wait(entry, pause, self._left(self.call.tool.retry.within))

    async def _wait(self, entry: ExecutionRow, pause: float, left: float) -> bool:
        if left <= 0 or self._engine.closing:
            return False
        await self._engine.changes.wait(entry.resource, min(pause, left))
        return True

    def _left(self, allowed: float) -> float:
        return self.began + allowed - time.monotonic()

    def _call_of(self, entry: ExecutionRow) -> Call | None:
        """Hooks and resends take the arguments that were sent, not a duplicate's."""
        last = self._last
        if last and last.entry.id == entry.id and last.entry.request == entry.request:
            return last.call
        return restore(self._engine, entry)


def reclaimable(entry: ExecutionRow) -> bool:
    """Whether a new proposal of it is another attempt of this execution, under the same downstream key."""
    if entry.state == State.UNKNOWN:
        return not entry.holding
    return entry.state == State.FAILED_RETRYABLE and not reports.disputed(entry)
