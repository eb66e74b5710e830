"""Storing what the protocol has ruled about an execution, in one transaction with its audit event."""

from __future__ import annotations

import contextlib
from typing import Any

from ...contract.arguments.parser import parse
from ...contract.errors import StoreError
from ...contract.refusals import Refusal
from ...contract.result import Outcome, ToolCall
from ...contract.returns import Answer
from ...protocol import outcome
from ...protocol.change import Change
from ...protocol.execution import Attention, Cause, ExecutionRow, State
from ...protocol.outcome import Ruling
from ...store.audit.events import EventRow
from ...store.sql import Conflict, Statement
from ...store.tables import executions
from ...store.tables.executions import Recorded
from ..call import hooks, keys
from ..call.call import Call
from ..call.stored import as_stored, stored_audit
from ..runtime.engine import Engine
from .report import STATUS, UNKNOWN


async def success(call: Call, write: ExecutionRow, answer: Answer, returned: object = None) -> Recorded:
    """A result together with the call that would undo it."""
    hook = call.tool._hooks.compensate
    if hook is None:
        return Recorded(answer)
    raw = returned.data if isinstance(returned, Outcome) else returned
    result = call.tool._returns.revive(answer.for_hooks) if answer.readable else raw
    undo, fault = await hooks.ask(call, hook, result, write)
    if isinstance(undo, ToolCall):
        try:
            return Recorded(answer, undo=ToolCall(str(undo.name), parse(undo.arguments, call.engine.limits, [])))
        except Refusal as refused:
            fault = ValueError(refused.error.message)
    if fault or undo is not None:
        hooks.broken(call, hook, undo, fault)
    return Recorded(answer)


async def arrival(call: Call, write: ExecutionRow, returned: object, cause: Cause) -> tuple[Cause, Recorded]:
    """What to record for a result that the tool returned or its lookup found."""
    answer = call.tool._returns.answer(returned, list(call.secrets))
    if call.tool._hooks.verify:
        return Cause.ACCEPTED, Recorded(answer)
    return cause, await success(call, write, answer, returned)


async def found(call: Call, write: ExecutionRow, result: object) -> ExecutionRow:
    """The write's lookup has found it."""
    cause, recorded = await arrival(call, write, result, Cause.FOUND)
    return await move(call, outcome.move(write, cause), recorded)


async def expire(engine: Engine, write: ExecutionRow) -> ExecutionRow:
    return await move(as_stored(engine, write), outcome.move(write, Cause.LEASE_EXPIRED), Recorded(error=UNKNOWN))


async def release(call: Call, write: ExecutionRow) -> ExecutionRow:
    return await note(call, outcome.release(write), "released", status="unknown")


async def note(call: Call, ruling: Ruling, kind: str, **facts: Any) -> ExecutionRow:
    """For a ruling that leaves the state as it is. Raises Conflict if the execution has moved on."""
    noted = ruling.change.applied()
    await call.engine.ledger.commit(ruling.change, [call.audit.event(kind, noted, **{"note": ruling.raises, **facts})])
    return noted


async def move(call: Call, ruling: Ruling, recorded: Recorded, **facts: Any) -> ExecutionRow:
    """For a ruling that gives a new state. Raises Conflict if the execution has moved on."""
    engine, write, state = call.engine, ruling.change.seen, ruling.change.columns["state"]
    change = ruling.change.also(
        outcome=recorded.seal(engine.vault, write.id),
        business_id=recorded.answer and call.audit.business_id(recorded.answer.business_id),
    )
    more: list[Statement] = []
    undoer = None
    if state == State.SUCCEEDED and (intent := _undo_intent(call, recorded.undo)):
        change = change.also(undo_intent=intent)
        more.append(executions.free_intent(intent, write))
        # Until now nobody knew that such a call would be this write's compensation.
        if write.state != State.PENDING and (undoer := await executions.succeeded_since(engine.store, intent, write)):
            change = change.also(attention=Attention.CROSSED.value)
    moved = change.applied()
    if why := recorded.error:
        facts |= {"code": why.code, "message": call.audit.clean(why.message)}
    if ruling.raises:
        facts["note"] = ruling.raises
    kind = "failed" if STATUS[state] == "failed" else state.lower()
    events = [call.audit.event(kind, moved, status=STATUS[state], cause=ruling.cause, **facts)]
    if state == State.SUCCEEDED and write.undoes and (undoing := await _undoing(engine, write.undoes, write)):
        more.append(executions.change(undoing))
        events.append(_compensated(engine, undoing))
    await engine.ledger.commit(change, events, more)
    if call.named:
        engine.cache.clear(call.named.system)
    # A plan's writes may yet be undone, and then nothing has changed.
    if state == State.SUCCEEDED and not write.plan_id:
        engine.guard.changed(call.origin)
    if undoer and outcome.came_second(undoer, write._replace(ended_at=moved.ended_at)):
        return await _undone_already(engine, moved, undoer)
    return moved


async def _undone_already(engine: Engine, write: ExecutionRow, by: ExecutionRow) -> ExecutionRow:
    """If this fails, the write stays raised to an operator, which is true too."""
    with contextlib.suppress(Conflict, StoreError):
        if undoing := await _undoing(engine, write.id, by):
            undoing = undoing.also(attention=None)
            await engine.ledger.commit(undoing, [_compensated(engine, undoing)])
            return undoing.applied()
    return write


def _undo_intent(call: Call, undo: ToolCall | None) -> str | None:
    engine = call.engine
    tool = engine.catalogue.find(undo.name, call.origin, engine.controls, hidden=True) if undo else None
    # If it doesn't validate, that is reported when it is run; the write has succeeded all the same.
    return keys.intent_under(engine.vault, engine.limits, call.origin, tool, undo.arguments) if undo and tool else None


async def _undoing(engine: Engine, execution_id: str, by: ExecutionRow) -> Change | None:
    seen = await engine.ledger.load(execution_id)
    return outcome.undo(seen.write, by) if seen else None


def _compensated(engine: Engine, undoing: Change) -> EventRow:
    undone = undoing.applied()
    audit = stored_audit(engine, undone)
    return audit.event("compensated", undone, status="compensated", compensated_by=undone.undone_by)
