"""Finding out what became of an open write: the steps of `protocol.reconcile` that send nothing."""

from __future__ import annotations

from collections.abc import Callable

from ...contract.errors import Declined, RequestDeclined
from ...contract.refusals import error
from ...contract.returns import Answer
from ...protocol import outcome
from ...protocol.execution import Attention, Cause, ExecutionRow
from ...protocol.reconcile import Action, Finding, Step, next_step
from ...store.sql import Conflict
from ...store.tables import outcomes
from ...store.tables.outcomes import Recorded
from ..call import hooks
from ..call.call import Call
from ..runtime.ledger import Sighting
from . import record
from .lookup import ask_lookup, sole_lookup

_NOT_THERE = Recorded(error=error("UNAVAILABLE", "No answer came, and a check has shown that it did not happen."))
_SETTLING = (Action.RECORD_FOUND, Action.RECORD_NOT_THERE, Action.RELEASE)
"""These are never taken on another's answer: a miss from before the write had settled proves nothing."""


async def inquire(
    call: Call, seen: Sighting, *, caller_waits: bool, asked_at: float | None = None
) -> ExecutionRow | Step:
    """Takes the write's next step, and gives the row as that left it. Raises Conflict if the row has moved on.

    A step that waits, or sends, is given back instead: a caller and recovery each go about those in their own way.
    One hook is asked at a time. Its answer serves all who were waiting for it, and all who last had an answer before
    it, which is at `asked_at` on the worker's steady clock.
    """
    engine, (write, at) = call.engine, seen

    def given(finding: Finding) -> Step:
        return next_step(write, call.policy, at, caller_waits=caller_waits, finding=finding)

    step = given(Finding.NOT_ASKED)
    if step.action not in (Action.LOOK_UP, Action.VERIFY):
        return await _take(call, write, step)
    asked_at, queue = asked_at or engine.clock.steady(), f"{write.id} inquiry"
    # The one before may wait for another process's hook, and then for its own.
    if not await engine.queues.join(queue, 2 * engine.limits.hook_timeout):
        return await _take(call, write, given(Finding.CANT_TELL))
    try:
        if (shared := engine.findings.since(write, asked_at)) and given(shared).action not in _SETTLING:
            return await _take(call, write, given(shared))
        if step.action is Action.VERIFY:
            return await _ask_verify(call, seen) or await _take(call, write, given(Finding.CANT_TELL))
        return await _ask_lookup(call, seen, given)
    finally:
        engine.queues.leave(queue)


async def _ask_lookup(call: Call, seen: Sighting, given: Callable[[Finding], Step]) -> ExecutionRow | Step:
    await _require_unchanged(call, seen.write)
    async with sole_lookup(call, seen.write) as ours:
        await _require_unchanged(call, seen.write)
        finding, result = await ask_lookup(call, seen.write) if ours else (Finding.CANT_TELL, None)
        if given(finding).action is Action.RECORD_NOT_THERE and call.tool._fence:
            # A worker that is only frozen could still commit. Fencing any sooner would undo one that is only slow.
            finding, result = await ask_lookup(call, seen.write, fence=True)
        call.engine.findings.note(seen.write, finding)
        return await _take(call, seen.write, given(finding), result)


async def _ask_verify(call: Call, seen: Sighting) -> ExecutionRow | None:
    await _require_unchanged(call, seen.write)
    if (verified := await _verify(call, seen.write)) is None:
        call.engine.findings.note(seen.write, Finding.CANT_TELL)
    return verified


async def _require_unchanged(call: Call, write: ExecutionRow) -> None:
    """Whoever was waited for may have settled it."""
    now = await call.engine.ledger.load(write.id)
    if now is None or now.write.revision != write.revision:
        raise Conflict


async def _take(call: Call, write: ExecutionRow, step: Step, result: object = None) -> ExecutionRow | Step:
    match step.action:
        case Action.EXPIRE:
            return await record.expire(call.engine, write)
        case Action.RECORD_FOUND:
            return await record.found(call, write, result)
        case Action.RECORD_NOT_THERE:
            refused = outcomes.recorded(call.engine.vault, write).refusal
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
    answer = (await outcomes.opened(call.engine.vault, write)).answer or Answer()
    done, raised = await hooks.ask(call, hook, await call.revived(answer), write)
    # A refused request, such as a poll with an expired token, says nothing of the write.
    if isinstance(raised, Declined) and not isinstance(raised, RequestDeclined):
        named = hooks.declined_id(call, raised)
        declined = Recorded(Answer(business_id=named) if named else answer.only_its_id(), hooks.declined(call, raised))
        return await record.move(call, outcome.move(write, Cause.DECLINED), declined)
    if done is True:
        return await record.move(call, outcome.move(write, Cause.VERIFIED), await record.success(call, write, answer))
    if done is not False:
        hooks.broken(call, hook, done, raised)
    return None
