"""Is another write to the same thing running, or unconfirmed? This one waits for the first, and not the second."""

from __future__ import annotations

from ...contract.refusals import Refusal, refusal
from ...protocol.execution import ExecutionRow, State
from ...protocol.policy import Policy
from ...protocol.reconcile import Action, Finding, next_step
from ...protocol.replay import could_overwrite_for, still_holds
from ..call.call import Call
from ..call.stored import restored
from ..execution import record
from .check import LOOK_AGAIN, LookAgain
from .turn import busy, take_turn


async def check(call: Call) -> LookAgain | None:
    draft, engine = call.draft, call.engine
    if holder := draft.view.holder:
        at = engine.ledger.sighting(holder, draft.view.now).at
        if still_holds(holder, call.policy, at, by_default=not call.tool.resource):
            return await _wait_for(call, holder, draft.keys.resource)
    if (straggler := draft.view.straggler) and not call.proposal.dry_run:
        at = engine.ledger.sighting(straggler, draft.view.now).at
        if wait := could_overwrite_for(straggler, draft.keys.terms, draft.keys.given, at):
            return await _outwait_straggler(call, wait)
    if draft.keys.resource in engine.queues and not call.proposal.dry_run:
        return await take_turn(call, draft.keys.resource, _time_left(call))
    return None


async def wait_for_twin(call: Call, twin: ExecutionRow) -> LookAgain | None:
    """For an open write that may be the same as this one, whatever their resources."""
    if twin.id in call.engine.work.awaited and twin.task != call.origin.task:
        # Its caller is here and still waiting, so this call is no retry of it.
        return None
    if call.draft.view.holder and call.draft.view.holder.id == twin.id:
        return await _wait_for(call, twin, call.draft.keys.resource)
    return await _wait_for(call, twin, None)


async def _wait_for(call: Call, holder: ExecutionRow, queue: str | None) -> LookAgain | None:
    """None only in a dry run, which doesn't wait."""
    if await _clear(call, holder):
        return LOOK_AGAIN
    if holder.state != State.PENDING:
        raise _unsettled(call, holder)
    if call.proposal.dry_run:
        return None
    if (left := _time_left(call)) <= 0 or call.engine.work.closing:
        raise busy()
    if not (queue and await take_turn(call, queue, left)):
        await call.engine.ledger.await_change(holder, min(call.draft.poll(), left))
    return LOOK_AGAIN


async def _outwait_straggler(call: Call, wait: float) -> LookAgain:
    if wait > _time_left(call) or call.engine.work.closing:
        message = "A lost request to the same thing could still land, and would overwrite this one."
        raise refusal("RESOURCE_BUSY", message, retry_after=round(wait + 0.001, 3))
    await call.engine.work.pause(wait)
    return LOOK_AGAIN


def _time_left(call: Call) -> float:
    return call.draft.waits_from + call.tool.timeout - call.engine.clock.steady()


async def _clear(call: Call, holder: ExecutionRow) -> bool:
    """Takes the holder's next step, if that needs none of its hooks. True if it did."""
    engine = call.engine
    theirs = await restored(engine, holder) if holder.state == State.UNKNOWN else None
    at = engine.ledger.sighting(holder, call.draft.view.now).at
    step = next_step(holder, theirs.policy if theirs else Policy(), at, caller_waits=False, finding=Finding.CANT_TELL)
    if step.action is Action.EXPIRE and not call.proposal.dry_run:
        await record.expire(engine, holder)
        return True
    if step.action is Action.RELEASE and theirs:
        await record.release(theirs, holder)
        return True
    return False


def _unsettled(call: Call, holder: ExecutionRow) -> Refusal:
    same = holder.likeness == call.draft.keys.likeness or holder.terms == call.draft.keys.terms
    what = "The same write was made earlier and" if same else "An earlier write to the same thing"
    return refusal("EARLIER_CALL_UNSETTLED", f"{what} isn't confirmed yet, so this one was not run.")
