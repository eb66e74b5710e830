"""Finding out what became of an open write: the steps of `protocol.reconcile` that send nothing."""

from __future__ import annotations

from ...contract.errors import Declined, RequestDeclined
from ...contract.refusals import error
from ...contract.returns import Answer
from ...protocol import outcome
from ...protocol.execution import Attention, Cause, ExecutionRow
from ...protocol.reconcile import Action, Finding, Step, next_step
from ...store.tables import executions
from ...store.tables.executions import Recorded
from ..call import hooks
from ..call.call import Call
from ..runtime.ledger import Sighting
from . import record
from .lookup import look_up

_NOT_THERE = Recorded(error=error("UNAVAILABLE", "No answer came, and a check has shown that it did not happen."))


async def inquire(call: Call, seen: Sighting, *, caller_waits: bool) -> ExecutionRow | Step:
    """Takes the write's next step, and gives the row as that left it. Raises Conflict if the row has moved on.

    A step that waits, or sends, is given back instead: a caller and recovery each go about those in their own way.
    """
    write, at = seen
    step, result = next_step(write, call.policy, at, caller_waits=caller_waits), None
    if step.action is Action.LOOK_UP:
        finding, result = await look_up(call, write)
        step = next_step(write, call.policy, at, caller_waits=caller_waits, finding=finding)
    elif step.action is Action.VERIFY:
        if verified := await _verify(call, write):
            return verified
        step = next_step(write, call.policy, at, caller_waits=caller_waits, finding=Finding.CANT_TELL)
    if step.action is Action.RECORD_NOT_THERE and call.tool._fence:
        # A worker that is only frozen could still commit. Fencing any sooner would undo one that is only slow.
        finding, result = await look_up(call, write, fence=True)
        step = next_step(write, call.policy, at, caller_waits=caller_waits, finding=finding)
    match step.action:
        case Action.EXPIRE:
            return await record.expire(call.engine, write)
        case Action.RECORD_FOUND:
            return await record.found(call, write, result)
        case Action.RECORD_NOT_THERE:
            refused = executions.recorded(call.engine.vault, write).refusal
            ruling = outcome.not_there(write, was_refused=refused is not None)
            return await record.move(call, ruling, Recorded(error=refused) if refused else _NOT_THERE)
        case Action.RELEASE:
            return await record.release(call, write)
        case Action.RAISE_OVERDUE:
            return await record.note(call, outcome.raising(outcome.note(write), Attention.OVERDUE), "overdue")
    return step


async def _verify(call: Call, write: ExecutionRow) -> ExecutionRow | None:
    """None unless the hook has said that it is done, or never will be."""
    if (hook := call.tool._hooks.verify) is None:
        return None
    answer = executions.recorded(call.engine.vault, write).answer or Answer()
    done, raised = await hooks.ask(call, hook, call.tool._returns.revive(answer.for_hooks), write)
    # A refused request, such as a poll with an expired token, says nothing of the write.
    if isinstance(raised, Declined) and not isinstance(raised, RequestDeclined):
        declined = Recorded(answer.only_its_id(), hooks.declined(call, raised))
        return await record.move(call, outcome.move(write, Cause.DECLINED), declined)
    if done is True:
        return await record.move(call, outcome.move(write, Cause.VERIFIED), await record.success(call, write, answer))
    if done is not False:
        hooks.broken(call, hook, done, raised)
    return None
