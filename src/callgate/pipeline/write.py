"""The way of a write, from "seen before?" to its answer.

The gates decide from one view of the ledger, and the claim commits only if that view still stands.
If it doesn't, the write reads again and passes the gates again. So no lock is held while a hook runs.
"""

from __future__ import annotations

import asyncio
import random
import time

from ..contract.errors import StoreError
from ..contract.options import Keyed
from ..contract.refusals import Refusal, refusal
from ..contract.result import Result
from ..protocol.execution import FAILED, State
from ..store.sql import Conflict, InDoubt
from ..store.tables import executions, plans
from ..store.tables.executions import ExecutionRow, View
from .call import keys as keying
from .call.call import Call, restore
from .execution import claims, outcomes, reconcile, reports
from .execution.attempt import Attempt, Unrecorded
from .execution.wait import Follower, reclaimable
from .gates import admit, approve, quotas
from .gates.earlier import earlier
from .runtime.queues import Backoff

# Races are lost quickly, so they get longer than a tool with a short timeout would allow.
_RACING = 30.0
_SWITCH_AGE = 1.0
_PACING = ("RATE_LIMITED", "CIRCUIT_OPEN", "RESOURCE_BUSY", "STORE_UNAVAILABLE")


class _LookAgain(Exception):
    """The write has waited, so its view is old."""


class Write:
    def __init__(self, call: Call) -> None:
        self._call, self._engine = call, call.engine
        self._keys = keying.of(call)
        self._follower = Follower(call)
        self._turns: list[str] = []
        self._poll = Backoff(0.005, 0.1)
        self._waits_from = self._follower.began
        self._races = 0
        self._ruled: tuple[str | None] | None = None
        self._paid = False

    async def run(self) -> Result:
        guessed = self._probably_new()
        try:
            while True:
                try:
                    if (result := await (self._unread() if guessed else self._round(await self._view()))) is not None:
                        return result
                except _LookAgain:
                    pass
                except Conflict:
                    await self._lost_race(guessed=guessed)
                guessed = False
        except (Refusal, StoreError) as fault:
            return await self._stopped(fault)
        finally:
            self._leave()

    def _probably_new(self) -> bool:
        """A first write with nothing to check skips the read, and its claim fails if the ledger knew better."""
        call, tool, proposal = self._call, self._call.tool, self._call.proposal
        wrote, call.memory.wrote = call.memory.wrote, True
        checked = tool._hooks.rules or tool.approval or tool.quota or self._engine.throttles.binds(tool)
        special = proposal.key is not None or proposal.dry_run or proposal.prepare or proposal.blocked
        alone = self._keys.intent_fixes_resource and len(self._engine.catalogue.versions(tool.name)) == 1
        return alone and proposal.counted and not (wrote or checked or special)

    async def _unread(self) -> Result | None:
        """The gates that have anything to decide for it. Its claim stands in for those that read the ledger."""
        call = self._call
        try:
            call.trail.gates["replay"] = "passed"
            admit.require_enabled(call)
            admit.require_budget(call)
            call.trail.gates["resource"] = "passed"
            return await self._attempt(claims.UNREAD, approve.FREE, None)
        except Refusal:
            # It may have been seen before, and a replay comes before any refusal.
            call.trail.gates.pop("resource", None)
            raise _LookAgain from None

    async def _view(self) -> View:
        keys, proposal, followed = self._keys, self._call.proposal, self._follower.entry
        return await executions.view(
            self._engine.store,
            key=keys.key,
            intent=keys.intent,
            resource=keys.resource,
            plan_id=proposal.step_id and proposal.plan_id,
            step_id=proposal.step_id,
            id=followed and followed.id,
        )

    async def _round(self, view: View) -> Result | None:
        with self._call.trail.gate("replay"):
            seen = await earlier(self._call, self._keys, view)
        if seen:
            self._call.trail.gates["replay"] = "seen before"
            return await self._follow(seen, view.now)
        try:
            return await self._pass_gates(view)
        except Refusal:
            # A twin may have run meanwhile, and be the very reason for this refusal.
            if seen := await earlier(self._call, self._keys, view := await self._view()):
                return await self._follow(seen, view.now)
            raise

    async def _follow(self, entry: ExecutionRow, now: float | None) -> Result | None:
        self._leave()
        call, follower = self._call, self._follower
        if call.proposal.dry_run:
            message = "Nothing was done. The same call was made earlier, so this one would only be told how that went."
            return call.result(
                "previewed", preview=(await approve.preview(call))[0], message=message, execution_id=entry.id
            )
        if now is not None and reclaimable(entry):
            # Its approval has run out, so this is all that it will ever come to.
            return await follower.report(entry)
        if (result := await follower.follow(entry, now)) is not None:
            return result
        if not await follower.pause_for_retry():
            return await follower.report(follower.entry or entry)
        self._waits_from, self._paid, self._ruled = time.monotonic(), False, None
        return None

    async def _pass_gates(self, view: View) -> Result | None:
        call, engine, tool, proposal = self._call, self._engine, self._call.tool, self._call.proposal
        retrying = self._follower.entry is not None
        if retrying:
            await admit.readmit(call)
        if proposal.blocked:
            raise Refusal(proposal.blocked)
        admit.require_enabled(call)
        if not retrying:
            admit.require_budget(call)
        await self._require_resource(view)
        await self._clear_old_key(view)
        if self._ruled != (view.revision,):
            await admit.require_rules(call)
            self._ruled = (view.revision,)
        await self._queue_for_shares()
        holder = again.id if (again := claims.reclaimed(view)) else ""
        consent = await approve.consent(call, self._keys, view, holder, retrying=self._follower.sent > 0)
        if consent.ticket and consent.ticket.plan_id and not proposal.plan_id:
            # The identical call makes the step's write, as a commit does.
            proposal = call.adopt(consent.ticket)
        quota = await quotas.require(call, tool.quota, holder) if tool.quota and not proposal.by_rule else None
        if proposal.dry_run:
            return await self._previewed(consent)
        if consent.approver or (proposal.prepare and consent.ticket):
            return await approve.ask(call, self._keys, view, consent)
        if engine.throttles.binds(tool):
            await self._take_turn(self._keys.key + " claim", tool.timeout)
        return await self._attempt(view, consent, quota)

    async def _attempt(self, view: View, consent: approve.Consent, quota: quotas.Share | None) -> Result | None:
        call, engine = self._call, self._engine
        with call.trail.gate("limits"):
            if not self._paid:
                engine.throttles.check(call.tool, take=True)
                self._paid = True
            slot = await engine.throttles.enter(call.tool)
        try:
            if time.monotonic() - engine.keeper.controls_at > _SWITCH_AGE:
                await engine.keeper.read_controls(engine.store)
            admit.require_enabled(call)
            if engine.closing:
                raise StoreError("The gate is closing.")
            statements, entry, event = claims.claim(call, self._keys, view, consent, quota)
        except BaseException:
            slot.release()
            raise
        attempt = Attempt(call, entry, slot, answers=True)
        try:
            await attempt.make(statements, event, self._leave)
        except Unrecorded:
            return self._follower.unrecorded(entry)
        except InDoubt as fault:
            if not isinstance(call.tool.idempotent, Keyed):
                raise
            # If the claim stands and this process dies before taking it back, recovery will send it.
            call.trail.fault("the store", fault)
            return call.result("unknown", error=outcomes.UNKNOWN)
        self._follower.made(attempt)
        if attempt.entry.state == State.SUCCEEDED:
            return await reports.report(call, attempt.entry, record=attempt.record)
        return await self._follow(attempt.entry, None)

    async def _require_resource(self, view: View) -> None:
        holder, resource = view.holder, self._keys.resource
        with self._call.trail.gate("resource"):
            if holder and holder.state != State.PENDING:
                raise await self._unsettled(holder, view.now)
            if self._call.proposal.dry_run:
                return
            if holder and holder.lease_until < view.now:
                await outcomes.expire(self._engine, holder)
                raise _LookAgain
            left = self._waits_from + self._call.tool.timeout - time.monotonic()
            if holder and (left <= 0 or self._engine.closing):
                raise _busy()
            if holder or resource in self._engine.queues:
                await self._take_turn(resource, left)
            if holder:
                await self._engine.changes.wait(resource, min(self._poll(), left))
                raise _LookAgain

    async def _unsettled(self, holder: ExecutionRow, now: float) -> Exception:
        if holder.state == State.UNKNOWN and reconcile.settled(holder, now):
            theirs = restore(self._engine, holder)
            if theirs and theirs.tool.idempotent is True:
                await reconcile.let_go(theirs, holder)
                return _LookAgain()
        message = "An earlier write to the same thing isn't confirmed yet, so this one was not run."
        return refusal("EARLIER_CALL_UNSETTLED", message)

    async def _clear_old_key(self, view: View) -> None:
        old = view.by_key
        if old and old.state == State.FAILED_FINAL and old.doubted and not self._call.proposal.dry_run:
            theirs = restore(self._engine, old)
            if (
                theirs
                and theirs.tool._hooks.lookup is not None
                and await reconcile.look_once_more(theirs, old, view.now) is not old
            ):
                raise _LookAgain

    async def _queue_for_shares(self) -> None:
        """Calls that keep losing a quota to each other line up for it."""
        tool = self._call.tool
        quota = tool.quota or (tool.approval and tool.approval.allowance)
        if quota and self._races and not any(turn.endswith(" share") for turn in self._turns):
            name = quotas.bucket(self._call, quota, "quota") + " share"
            if not await self._engine.queues.join(name, _RACING):
                raise _busy()
            self._turns.append(name)

    async def _take_turn(self, name: str, timeout: float) -> None:
        if name in self._turns:
            return
        self._leave_shares()
        waits = name in self._engine.queues
        if not await self._engine.queues.join(name, timeout):
            raise _busy()
        self._turns.append(name)
        if waits:
            raise _LookAgain

    def _leave_shares(self) -> None:
        for name in [turn for turn in self._turns if turn.endswith(" share")]:
            self._turns.remove(name)
            self._engine.queues.leave(name)

    def _leave(self) -> None:
        while self._turns:
            self._engine.queues.leave(self._turns.pop())

    async def _lost_race(self, *, guessed: bool) -> None:
        self._leave_shares()
        self._races += not guessed
        plan = self._call.proposal.plan_id
        if plan and not await plans.goes(self._engine.store, plan, claims.direction(self._call)):
            raise refusal("DEPENDENCY_FAILED", "The plan has stopped, so this step was not run.")
        if time.monotonic() > self._waits_from + self._call.tool.timeout + _RACING:
            raise _busy()
        if self._races > 2:
            await asyncio.sleep(random.uniform(0, min(0.002 * self._races, 0.05)))

    async def _previewed(self, consent: approve.Consent) -> Result:
        call = self._call
        with call.trail.gate("limits"):
            self._engine.throttles.check(call.tool, take=False)
        waits = consent.approver is not None
        would = "need approval first" if waits else "run at once"
        return call.result(
            "previewed",
            preview=(await approve.preview(call))[0],
            message=f"Nothing was done: this is a dry run. For real, it would {would}.",
            data={"needs_approval": True, "approver": consent.approver} if waits else None,
        )

    async def _stopped(self, fault: Refusal | StoreError) -> Result:
        """Once the tool has been tried, or an earlier attempt is in doubt, "refused" would be untrue."""
        follower, entry = self._follower, self._follower.entry
        if entry is None or (entry.state in FAILED and not follower.sent):
            raise fault
        if entry.state in FAILED and isinstance(fault, Refusal) and fault.error.code not in _PACING:
            return self._call.result("failed", error=fault.error, execution_id=entry.id)
        return await follower.report(entry)


def _busy() -> Refusal:
    return refusal("RESOURCE_BUSY", "Another write to the same thing is still running.", retry_after=1)
