"""The way of a write: read the ledger, pass the gates, claim, run, answer.

The gates decide from one view of the ledger, and the claim commits only if that view still stands. If it doesn't, the
write reads again and passes the gates again. So no lock is held while a hook runs.
"""

from __future__ import annotations

import asyncio
import dataclasses
import random

from ..contract.errors import StoreError
from ..contract.options import Keyed
from ..contract.refusals import Refusal, refusal
from ..contract.result import Result
from ..protocol.execution import FAILED, ExecutionRow, State
from ..protocol.replay import View
from ..store.sql import Conflict, InDoubt
from ..store.tables import approvals, plans
from .actions import decisions
from .call import keys
from .call.call import Call
from .call.draft import UNREAD, Draft
from .call.kinds import ASKING, COUNTED, Kind
from .call.preview import preview
from .call.view import made_before, read_view
from .execution import claim
from .execution.attempt import Attempt
from .execution.report import UNKNOWN
from .execution.wait import Follower
from .gates import table
from .gates.check import LOOK_AGAIN, Stop
from .gates.turn import busy
from .runtime.queues import Turns


async def write(call: Call) -> Result:
    """For a call that has been admitted. Raises a Refusal or a StoreError only if nothing was sent."""
    engine = call.engine
    if call.proposal.approved is None and any(approval.editable for approval in call.tool.approvals):
        await _follow_edit(call)
    its_keys = await call.compute(keys.of, engine.store, call.tool, call.proposal, call.arguments)
    call.draft = draft = Draft(its_keys, Turns(engine.queues), engine.clock.steady())
    follower = Follower(call)
    try:
        view = UNREAD if _probably_new(call) else await read_view(call)
        while (answer := await _round(call, follower, view)) is None:
            view = await read_view(call)
        return answer
    except (Refusal, StoreError) as fault:
        return await follower.stopped(fault)
    finally:
        draft.turns.leave_all()


async def _follow_edit(call: Call) -> None:
    """If an approver has changed this very call, and the changed one hasn't run yet, this commits that instead."""
    engine, tool, proposal = call.engine, call.tool, call.proposal
    its_keys = await call.compute(keys.of, engine.store, tool, proposal, call.arguments)
    fingerprint = await call.compute(keys.fingerprint, engine.vault, tool, its_keys, call.arguments)
    if (original := await approvals.last_edited(engine.store, its_keys.intent, fingerprint)) is None:
        return
    edited = await approvals.as_edited(engine.store, original)
    if await decisions.still_decides(engine, edited):
        proposal = proposal.as_stored_with(edited, approvals.requested(engine.vault, edited))
        kind = proposal.kind if proposal.kind in ASKING else Kind.COMMIT
        call.proposal, call.validated = dataclasses.replace(proposal, kind=kind, approval_id=edited.id), False
        await table.admit(call)


async def answer_refused(call: Call) -> Result | None:
    """For a write that a validator or `authorize` has refused: how it stands, if this caller has made it before.

    The object may have been deleted, or the date have passed, by that very write. "Refused" would then be untrue.
    """
    if (its_keys := await made_before(call)) is None:
        return None
    call.draft = Draft(its_keys, Turns(call.engine.queues), call.engine.clock.steady())
    try:
        call.draft.begin_round(await read_view(call))
        earlier = await table.run(call, table.REPLAY)
    except (Refusal, Conflict):
        return None
    finally:
        call.draft.turns.leave_all()
    if isinstance(earlier, ExecutionRow):
        return None if earlier.state in FAILED and not earlier.disputed else await Follower(call).report(earlier)
    return earlier if isinstance(earlier, Result) and not call.proposal.dry_run else None


async def _round(call: Call, follower: Follower, view: View) -> Result | None:
    """The answer, or None if the write must read the ledger again."""
    try:
        stop = await _pass_gates(call, view)
        if isinstance(stop, ExecutionRow):
            return await _join(call, follower, stop)
        if stop is not None:
            return stop if isinstance(stop, Result) else None
        return await _preview(call) if call.proposal.dry_run else await _attempt(call, follower)
    except Conflict:
        await _lose_race(call)
        return None
    finally:
        call.release_slot()


async def _pass_gates(call: Call, view: View) -> Stop | None:
    call.draft.begin_round(view)
    call.guesses = view is UNREAD
    if (earlier := await table.run(call, table.REPLAY)) is not None:
        return earlier
    try:
        if call.rights_are_old:
            await table.admit(call)
        return await table.run(call, table.DECISION, table.ATTEMPT)
    except Refusal:
        if view is UNREAD:
            return LOOK_AGAIN
        # An identical call may have run meanwhile, and be the very reason for this refusal.
        call.draft.begin_round(await read_view(call))
        if (earlier := await table.run(call, table.REPLAY)) is not None:
            return earlier
        raise


async def _attempt(call: Call, follower: Follower) -> Result | None:
    if call.engine.work.closing:
        raise StoreError("The gate is closing.")
    attempt = Attempt(call, claim.of_draft(call), answers=True)
    try:
        await attempt.make(on_claimed=call.draft.turns.leave_all)
    except InDoubt as fault:
        if not isinstance(call.tool.idempotent, Keyed):
            raise
        # If the claim stands and this process dies before taking it back, recovery will send it.
        call.store_failed("the store", fault)
        return call.result("unknown", error=UNKNOWN)
    follower.made(attempt)
    call.budget_checked = True
    return await _follow(call, follower, attempt.write, None)


async def _join(call: Call, follower: Follower, earlier: ExecutionRow) -> Result | None:
    call.draft.turns.leave_all()
    if earlier.reclaimable:
        # Its approval has run out, so this is all that it will ever come to.
        return await follower.report(earlier)
    return await _follow(call, follower, earlier, call.draft.view.now)


async def _follow(call: Call, follower: Follower, write: ExecutionRow, now: float | None) -> Result | None:
    """None if the call is to be judged again: another call's write has succeeded, or there was no effect."""
    draft, write = call.draft, await follower.follow(write, now)
    if write.state == State.SUCCEEDED and not follower.sent(write):
        draft.joined, draft.claimed = write.id, None
        return None
    if not (write.reclaimable and await follower.pause_for_retry()):
        if write.state == State.FAILED_RETRYABLE and draft.approval and draft.approval.due_at is not None:
            call.remark("retry", "It has been approved, so it will be tried again by itself until the approval lapses.")
        return await follower.report(write)
    draft.waits_from, draft.ruled_at, call.rights_are_old = call.engine.clock.steady(), None, True
    return None


def _probably_new(call: Call) -> bool:
    """A task's first write needn't read the ledger, unless a gate says so. Its claim fails if the guess was wrong."""
    proposal = call.proposal
    wrote, call.memory.wrote = call.memory.wrote, True
    if wrote or proposal.kind not in COUNTED or proposal.key is not None or proposal.dry_run or not call.origin.task:
        return False
    return not (call.memory.others or table.needs_ledger(call))


async def _lose_race(call: Call) -> None:
    engine, draft, plan = call.engine, call.draft, call.proposal.plan_id
    draft.turns.leave(draft.quota_queue)
    draft.races_lost += draft.view is not UNREAD
    if edit := call.proposal.edit:
        latest = await approvals.load(engine.store, edit.of.id)
        if latest is None or (latest.revision, latest.state) != (edit.of.revision, edit.of.state):
            raise refusal(approvals.INVALID, "The request has changed meanwhile.")
    if plan and not await plans.goes(engine.store, plan, claim.direction(call)):
        raise refusal("DEPENDENCY_FAILED", "The plan has stopped, so this step was not run.")
    if engine.clock.steady() > draft.waits_from + call.tool.timeout + engine.tuning.racing:
        raise busy()
    if draft.races_lost > 2:
        await asyncio.sleep(random.uniform(0, min(0.002 * draft.races_lost, 0.05)))


async def _preview(call: Call) -> Result:
    approver = next(iter(call.draft.needed), None)
    would = "need approval first" if approver else "run at once"
    return call.result(
        "previewed",
        preview=(await preview(call)).for_model,
        message=f"Nothing was done: this is a dry run. For real, it would {would}.",
        data={"needs_approval": True, "approver": approver} if approver else None,
    )
