"""Storing what the protocol has ruled about an execution, in one transaction with its audit event."""

from __future__ import annotations

import contextlib
import functools
from typing import Any

from ...contract.arguments.parser import parse
from ...contract.errors import StoreError
from ...contract.pacing import paced_if
from ...contract.refusals import Refusal
from ...contract.result import Outcome, ToolCall
from ...contract.returns import Answer
from ...contract.sizes import is_large
from ...protocol import outcome
from ...protocol.change import Change
from ...protocol.execution import Attention, Cause, ExecutionRow, State
from ...protocol.outcome import Ruling
from ...store.audit.events import EventRow
from ...store.sql import Conflict, Statement
from ...store.tables import executions, outcomes
from ...store.tables.executions import ATTENTION, STATUS
from ...store.tables.outcomes import Recorded
from ..call import hooks, keys
from ..call.call import Call
from ..call.kinds import Kind
from ..call.stored import as_stored, restored, stored_audit
from ..runtime.engine import Engine
from . import history
from .report import UNKNOWN

# Like a plan's steps, these count as heard: their outcome is read from the write that they undo.
_NO_CALLERS_OWN = {kind.value for kind in (Kind.COMPENSATION, Kind.PLAN_COMPENSATION)}


async def success(call: Call, write: ExecutionRow, answer: Answer, returned: object = None) -> Recorded:
    """A result together with the call that would undo it."""
    hook = call.tool._hooks.compensate
    if hook is None:
        return Recorded(answer)
    raw = returned.data if isinstance(returned, Outcome) else returned
    result = await call.revived(answer) if answer.readable else raw
    undo, fault = await hooks.ask(call, hook, result, write)
    if isinstance(undo, ToolCall):
        try:
            repairs: list[str] = []
            arguments = await call.compute_from(undo.arguments, parse, undo.arguments, call.engine.limits, repairs)
            return Recorded(answer, undo=ToolCall(str(undo.name), arguments))
        except Refusal as refused:
            fault = ValueError(refused.error.message)
    if fault or undo is not None:
        hooks.broken(call, hook, undo, fault)
        return Recorded(answer, undo_failed=True)
    return Recorded(answer)


async def arrival(call: Call, write: ExecutionRow, returned: object, cause: Cause) -> tuple[Cause, Recorded]:
    """What to record for a result that the tool returned or its lookup found."""
    answer = await call.answer(returned)
    if call.tool._hooks.verify:
        return Cause.ACCEPTED, Recorded(answer)
    return cause, await success(call, write, answer, returned)


async def found(call: Call, write: ExecutionRow, result: object) -> ExecutionRow:
    """The write's lookup has found it."""
    cause, recorded = await arrival(call, write, result, Cause.FOUND)
    return await move(call, outcome.move(write, cause), recorded)


def as_expired(write: ExecutionRow) -> ExecutionRow:
    """The row as `expire` would leave it."""
    return outcome.move(write, Cause.LEASE_EXPIRED).change.applied()


async def expire(engine: Engine, write: ExecutionRow) -> ExecutionRow:
    return await move(await as_stored(engine, write), outcome.move(write, Cause.LEASE_EXPIRED), Recorded(error=UNKNOWN))


async def release(call: Call, write: ExecutionRow) -> ExecutionRow:
    return await note(call, outcome.release(write), "released", status="unknown")


async def note(call: Call, ruling: Ruling, kind: str, **facts: Any) -> ExecutionRow:
    """For a ruling that leaves the state as it is. Raises Conflict if the execution has moved on."""
    noted = ruling.change.applied()
    await call.engine.ledger.commit(ruling.change, [call.audit.event(kind, noted, **_raised(ruling.raises), **facts)])
    return noted


async def move(call: Call, ruling: Ruling, recorded: Recorded, **facts: Any) -> ExecutionRow:
    """For a ruling that gives a new state. Raises Conflict if the execution has moved on."""
    engine, write, state = call.engine, ruling.change.seen, ruling.change.columns["state"]
    change = ruling.change.also(
        outcome=await outcomes.sealed(engine.vault, recorded, write.id),
        business_id=recorded.answer and call.audit.business_id(recorded.answer.business_id),
    )
    raises, undoer = ruling.raises or _fault_in(state, recorded), None
    if state == State.SUCCEEDED and (write.step_id or write.kind in _NO_CALLERS_OWN):
        change = change.also(unheard=0)
    if state == State.SUCCEEDED and (undo_keys := await _undo_keys(call, recorded.undo)):
        intent, likeness = undo_keys
        change = change.also(undo_intent=intent, undo_likeness=likeness)
        # Until now nobody knew that such a call would be this write's compensation.
        if write.state != State.PENDING:
            undoer = await executions.succeeded_since(engine.store, intent, likeness, write)
        if undoer:
            raises = Attention.CROSSED
    if raises:
        change, facts = change.also(attention=raises.value), facts | _raised(raises)
    more: list[Statement] = []
    moved = change.applied()
    if why := recorded.error:
        facts |= {"code": why.code, "message": call.audit.clean(why.message)}
    kind = "failed" if STATUS[state] == "failed" else state.lower()
    events = [call.audit.event(kind, moved, status=STATUS[state], cause=ruling.cause, **facts)]
    if state == State.SUCCEEDED and write.undoes and (undoing := await _undoing(engine, write.undoes, write)):
        more.append(executions.change(undoing))
        events.append(await _compensated(engine, undoing))
    await engine.ledger.commit(change, events, more)
    if call.named:
        engine.cache.clear(call.named.system)
    # A plan's writes may yet be undone, and then nothing has changed.
    if state == State.SUCCEEDED and not write.plan_id:
        engine.guard.changed(call.origin)
    if (
        undoer
        and outcome.came_second(undoer, write._replace(ended_at=moved.ended_at))
        and await _is_exact(call, recorded, undoer)
    ):
        return await _undone_already(engine, moved, undoer)
    return moved


async def ask_for_compensation(call: Call, write: ExecutionRow) -> ToolCall | None:
    """For a write whose `compensate` hook failed when it succeeded. Raises Conflict if the execution has moved on."""
    answer = (await outcomes.opened(call.engine.vault, write)).answer or Answer()
    recorded = await success(call, write, answer)
    if not recorded.undo_failed:
        change = Change(write, {"outcome": await outcomes.sealed(call.engine.vault, recorded, write.id)})
        intent, likeness = await _undo_keys(call, recorded.undo) or (None, None)
        change = change.also(undo_intent=intent, undo_likeness=likeness)
        mended = change.also(attention=None) if write.attention == Attention.NO_COMPENSATION else change
        await note(call, Ruling(mended), "compensation_stored")
    return recorded.undo


def _raised(why: Attention | None) -> dict[str, str]:
    """What an event says if it raises its write to an operator."""
    return {"attention": why.value, "note": ATTENTION[why]} if why else {}


def _fault_in(state: str, recorded: Recorded) -> Attention | None:
    if recorded.undo_failed:
        return Attention.NO_COMPENSATION
    if state == State.ACCEPTED and recorded.answer and not recorded.answer.readable:
        return Attention.UNVERIFIABLE
    return None


async def _is_exact(call: Call, recorded: Recorded, undoer: ExecutionRow) -> bool:
    """Whether a write that has the intent of this one's compensation is that call in every argument."""
    theirs = await restored(call.engine, undoer)
    if theirs is None or recorded.undo is None:
        return False
    return await theirs.compute(history.is_call, theirs, recorded.undo)


async def _undone_already(engine: Engine, write: ExecutionRow, by: ExecutionRow) -> ExecutionRow:
    """If this fails, the write stays raised to an operator, which is true too."""
    with contextlib.suppress(Conflict, StoreError):
        if undoing := await _undoing(engine, write.id, by):
            undoing = undoing.also(attention=None)
            await engine.ledger.commit(undoing, [await _compensated(engine, undoing)])
            return undoing.applied()
    return write


async def _undo_keys(call: Call, undo: ToolCall | None) -> tuple[str, str] | None:
    """The intent and the likeness of a compensation."""
    engine = call.engine
    tool = engine.catalogue.find(undo.name, call.origin, engine.controls, hidden=True) if undo else None
    if not (undo and tool):
        return None
    # If it doesn't validate, that is reported when it is run; the write has succeeded all the same.
    keys_of = functools.partial(keys.intent_and_likeness, engine.vault, engine.limits, call.origin, tool)
    return await paced_if(is_large(undo.arguments), (id(call),), keys_of, undo.arguments)


async def _undoing(engine: Engine, execution_id: str, by: ExecutionRow) -> Change | None:
    seen = await engine.ledger.load(execution_id)
    return outcome.undo(seen.write, by) if seen else None


async def _compensated(engine: Engine, undoing: Change) -> EventRow:
    undone = undoing.applied()
    audit = await stored_audit(engine, undone)
    return audit.event("compensated", undone, status="compensated", compensated_by=undone.undone_by)
