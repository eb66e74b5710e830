"""Is another write to the same thing running, or unconfirmed? This one waits for the first, and not the second."""

from __future__ import annotations

from ...contract.refusals import Refusal, refusal
from ...protocol.execution import ExecutionRow, State
from ...protocol.policy import Policy
from ...protocol.reconcile import Action, Finding, next_step
from ..call.call import Call
from ..call.stored import restore
from ..execution import record
from .check import LOOK_AGAIN, LookAgain
from .turn import busy, take_turn


async def check(call: Call) -> LookAgain | None:
    draft, engine = call.draft, call.engine
    holder, resource = draft.view.holder, draft.keys.resource
    if holder and await _clear(call, holder):
        return LOOK_AGAIN
    if holder and holder.state != State.PENDING:
        raise _unsettled()
    if call.proposal.dry_run or not (holder or resource in engine.queues):
        return None
    left = draft.waits_from + call.tool.timeout - engine.clock.steady()
    if holder and (left <= 0 or engine.work.closing):
        raise busy()
    if waited := await take_turn(call, resource, left):
        return waited
    if holder:
        await engine.ledger.await_change(holder, min(draft.poll(), left))
        return LOOK_AGAIN
    return None


async def _clear(call: Call, holder: ExecutionRow) -> bool:
    """Takes the holder's next step, if that needs none of its hooks. True if it did."""
    engine = call.engine
    theirs = restore(engine, holder) if holder.state == State.UNKNOWN else None
    at = engine.ledger.sighting(holder, call.draft.view.now).at
    step = next_step(holder, theirs.policy if theirs else Policy(), at, caller_waits=False, finding=Finding.CANT_TELL)
    if step.action is Action.EXPIRE and not call.proposal.dry_run:
        await record.expire(engine, holder)
        return True
    if step.action is Action.RELEASE and theirs:
        await record.release(theirs, holder)
        return True
    return False


def _unsettled() -> Refusal:
    message = "An earlier write to the same thing isn't confirmed yet, so this one was not run."
    return refusal("EARLIER_CALL_UNSETTLED", message)
