"""A caller waiting on an execution, its own or an identical call's, until there is something true to say."""

from __future__ import annotations

import contextlib

from ...contract.errors import StoreError
from ...contract.refusals import Refusal
from ...contract.result import Error, Result
from ...protocol.execution import FAILED, ExecutionRow, State
from ...protocol.reconcile import Action, Step
from ...store.sql import Conflict
from ...store.tables import executions
from ..call.call import Call
from ..call.kinds import Kind
from ..call.stored import restored_for_hooks
from ..runtime.ledger import Sighting
from ..runtime.queues import Backoff
from .attempt import Attempt
from .inquiry import inquire
from .repetition import tell
from .report import UNKNOWN, report
from .resend import resend

# A refusal with one of these says nothing about the call itself, so the attempt's own failure is the better answer.
_PACING = ("RATE_LIMITED", "CIRCUIT_OPEN", "RESOURCE_BUSY", "STORE_UNAVAILABLE")


def _is_pacing(why: Error) -> bool:
    return why.kind != "business" and why.code in _PACING


class Follower:
    """Keeps count of one call's attempts and time."""

    def __init__(self, call: Call) -> None:
        self._call, self._draft, self._engine = call, call.draft, call.engine
        self._now = call.engine.clock.steady
        self._began = self._now()
        self._last: Attempt | None = None
        self._sent_request: bytes | None = None

    def made(self, attempt: Attempt) -> None:
        self._last, self._draft.followed = attempt, attempt.write
        self._draft.claimed, self._sent_request = attempt.write.id, attempt.request
        self._draft.sent += 1

    async def follow(self, write: ExecutionRow, now: float | None) -> ExecutionRow:
        """Waits until the execution is settled, or waiting would tell no more. Gives it as it then stands.

        `now` is when `write` was read from the store, if it was.
        """
        draft, ledger = self._draft, self._engine.ledger
        draft.followed, seen = write, None if now is None else ledger.sighting(write, now)
        if not write.holding:
            return write
        pauses = _Pauses(self._now())
        try:
            while draft.followed.holding and not self._unrecorded:
                if (seen := seen or await ledger.load(write.id)) is None:
                    break
                draft.followed = seen.write
                with contextlib.suppress(Conflict):
                    if seen.write.holding and not await self._take_step(seen, pauses):
                        break
                seen = None
        except StoreError as fault:
            self._call.store_failed("following the execution", fault)
        return draft.followed

    def sent(self, write: ExecutionRow) -> bool:
        """Whether the execution's present arguments are the ones that this call sent."""
        return self._last is not None and (self._last.write.id, self._sent_request) == (write.id, write.request)

    async def report(self, write: ExecutionRow) -> Result:
        if self._unrecorded:
            return self._call.result("unknown", error=UNKNOWN, execution_id=write.id)
        recorded = self._last.recorded if self._last and self._last.write is write else None
        result = await report(self._call, write, replayed=not self._draft.sent, recorded=recorded)
        is_news = write.state == State.SUCCEEDED and write.unheard and self._call.proposal.kind is not Kind.APPROVED
        return await tell(self._call, write, result, [executions.hear([write.id])] if is_news else [])

    async def stopped(self, fault: Refusal | StoreError) -> Result:
        """Once the tool has been tried, or an earlier attempt is in doubt, "refused" would be untrue."""
        write = self._draft.followed
        if write is None or not (self._draft.sent or write.state == State.UNKNOWN):
            raise fault
        if write.state == State.SUCCEEDED and not self.sent(write):
            # Its own attempt had no effect, and this is another call's success.
            raise fault
        if write.state in FAILED and isinstance(fault, Refusal) and not _is_pacing(fault.error):
            return self._call.result("failed", error=fault.error, execution_id=write.id)
        return await self.report(write)

    async def pause_for_retry(self) -> bool:
        """Waits until another attempt is due; False if there is to be none."""
        call, retry, sent = self._call, self._call.tool.retry, self._draft.sent
        if not sent:
            return True
        pause = retry._pause(sent, self._last.retry_after if self._last else None)
        if sent >= retry.attempts or pause > self._time_left:
            return False
        # A compensation is owed, however many retries the task has had.
        if not (call.proposal.undoes or call.memory.may_retry()):
            return False
        await self._engine.work.pause(pause)
        return not self._engine.work.closing

    async def _take_step(self, seen: Sighting, pauses: _Pauses) -> bool:
        """False if waiting any longer would tell the caller nothing."""
        write, seen_at, tool = seen.write, self._now(), self._call.tool
        # A running attempt is waited for whichever version of the tool it has.
        theirs = self._call if write.state == State.PENDING else await self._call_of(write)
        if theirs is None:
            return False
        step = await inquire(theirs, seen, caller_waits=True, asked_at=pauses.asked_at)
        pauses.asked_at = self._now()
        if not isinstance(step, Step):
            self._draft.followed = step
            # What has been accepted may take days, so its `verify` hook is asked only once.
            return write.state != State.ACCEPTED
        if write.state == State.ACCEPTED:
            return False
        if write.state == State.PENDING:
            return await self._wait(write, pauses.poll(), pauses.since + tool.timeout - self._now())
        may_send = self._draft.sent < theirs.tool.retry.attempts and not theirs.lacks_values
        if step.action is Action.RESEND and may_send and await self.pause_for_retry():
            with contextlib.suppress(Refusal):
                self.made(await resend(theirs, seen, seen_at, caller_waits=True))
                return True
        if step.action is Action.ASK_PERSON:
            return False
        if not (theirs.policy.has_lookup or (step.action is Action.AWAIT_ATTEMPT and may_send)):
            return False
        pause = pauses.ask()
        if (to_settle := write.settles_at - seen.at.now) > 0:
            pause = min(pause, max(to_settle - (self._now() - seen_at), 0) + 0.002)
        return await self._wait(write, pause, self._time_left)

    async def _wait(self, write: ExecutionRow, pause: float, left: float) -> bool:
        if left <= 0 or self._engine.work.closing:
            return False
        await self._engine.ledger.await_change(write, min(pause, left))
        return True

    @property
    def _time_left(self) -> float:
        return self._began + self._call.tool.retry.within - self._now()

    @property
    def _unrecorded(self) -> bool:
        return self._last is not None and self._last.unrecorded

    async def _call_of(self, write: ExecutionRow) -> Call | None:
        """Hooks and resends take the arguments that were sent, not those of a later call with the same intent."""
        last = self._last
        if last and self.sent(write):
            return last.call
        return await restored_for_hooks(self._engine, write)


class _Pauses:
    """How often one wait reads the ledger, and how often it asks the lookup."""

    def __init__(self, since: float) -> None:
        self.since = self.asked_at = since
        self.poll, self.ask = Backoff(0.01, 0.2), Backoff(0.05, 2.0)
