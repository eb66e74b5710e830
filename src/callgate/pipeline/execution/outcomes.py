"""Moving an execution to its next state, in one transaction with its audit event."""

from __future__ import annotations

import contextlib
from typing import Any

from ...contract.arguments.parser import parse
from ...contract.errors import StoreError
from ...contract.refusals import Refusal, error
from ...contract.result import Error, Outcome, Status, ToolCall
from ...contract.returns import Answer
from ...protocol.execution import OPEN, TRANSITIONS, Cause, State
from ...store.audit.events import EventRow
from ...store.sql import NOW, Conflict, Statement
from ...store.tables import executions
from ...store.tables.executions import ExecutionRow, Recorded
from ..call import hooks, keys
from ..call.audit_record import AuditRecord
from ..call.call import Call, stored_trail
from ..runtime.engine import Engine

LATE = "A result arrived after the execution had moved on. Check the downstream for a second effect."
CROSSED = "The call that undoes it ran while it was unsettled. Check the downstream for which came first."
OVERDUE = "It was accepted, but has not been verified in time."
UNKNOWN = error("OUTCOME_UNKNOWN", "It isn't known whether this happened. It won't be done a second time.")

STATUS: dict[str, Status] = {
    State.PENDING: "pending",
    State.ACCEPTED: "pending",
    State.SUCCEEDED: "succeeded",
    State.FAILED_RETRYABLE: "failed",
    State.FAILED_FINAL: "failed",
    State.UNKNOWN: "unknown",
    State.COMPENSATED: "compensated",
}


async def success(call: Call, entry: ExecutionRow, answer: Answer, returned: object = None) -> Recorded:
    """A result together with the call that would undo it."""
    hook = call.tool._hooks.compensate
    if hook is None:
        return Recorded(answer)
    raw = returned.data if isinstance(returned, Outcome) else returned
    result = call.tool._returns.revive(answer.for_hooks) if answer.readable else raw
    undo, fault = await hooks.ask(call, hook, result, entry)
    if isinstance(undo, ToolCall):
        try:
            return Recorded(answer, undo=ToolCall(str(undo.name), parse(undo.arguments, call.engine.limits, [])))
        except Refusal as refused:
            fault = ValueError(refused.error.message)
    if fault or undo is not None:
        hooks.broken(call, hook, undo, fault)
    return Recorded(answer)


async def arrival(call: Call, entry: ExecutionRow, returned: object, cause: Cause) -> tuple[Cause, Recorded]:
    """What to record for a result that the tool returned or its lookup found."""
    answer = call.tool._returns.answer(returned, call.trail.secrets)
    if call.tool._hooks.verify is not None:
        return Cause.ACCEPTED, Recorded(answer)
    return cause, await success(call, entry, answer, returned)


async def move(
    engine: Engine,
    trail: AuditRecord,
    entry: ExecutionRow,
    cause: Cause,
    record: Recorded,
    *,
    columns: dict[str, Any] | None = None,
    same_end: bool = False,
    **facts: Any,
) -> ExecutionRow:
    """Raises Conflict if the execution is no longer as `entry` has it."""
    state = TRANSITIONS[entry.state, cause]
    changes: dict[str, Any] = {
        "state": state.value,
        "holding": int(state in OPEN),
        "updated_at": NOW,
        "outcome": record.seal(engine.vault, entry.id),
        "business_id": record.answer.business_id if record.answer else None,
    }
    if state is State.UNKNOWN:
        changes["doubted"] = 1
    if state in OPEN:
        changes["due_at"] = NOW
    elif entry.attention == OVERDUE:
        changes["attention"] = None
    more: list[Statement] = []
    events: list[EventRow] = []
    undoer = None
    if state is State.SUCCEEDED and (intent := _undo_intent(engine, trail, record.undo)):
        changes["undo_intent"] = intent
        more.append(executions.free_intent(intent, entry))
        # Until now nobody knew that such a call would be this write's compensation.
        if entry.state != State.PENDING and (undoer := await executions.succeeded_since(engine.store, intent, entry)):
            columns = (columns or {}) | {"attention": CROSSED}
    statement, moved = executions.change(entry, changes | (columns or {}), same_end=same_end)
    kind = "failed" if STATUS[state] == "failed" else state.lower()
    events.append(
        trail.event(kind, moved, status=STATUS[state], cause=cause.value, **_why(trail, record.error), **facts)
    )
    if state is State.SUCCEEDED and entry.undoes:
        await _undo(engine, entry.undoes, entry, more, events)
    await engine.store.commit([statement, *more], events, alone=engine.callers == 1)
    engine.changes.announce(entry.resource)
    if trail.tool:
        engine.cache.clear(trail.tool.system)
    # A plan's writes may yet be undone, and then nothing has changed.
    if state is State.SUCCEEDED and not entry.plan_id:
        engine.guard.changed(trail.origin)
    if undoer and undoer.started_at >= moved.ends_at + entry.settle and entry.state == State.UNKNOWN:
        return await _undone_already(engine, moved, undoer)
    return moved


async def _undone_already(engine: Engine, entry: ExecutionRow, by: ExecutionRow) -> ExecutionRow:
    """`by` was sent after the write had settled, so it came second."""
    statements: list[Statement] = []
    events: list[EventRow] = []
    with contextlib.suppress(Conflict, StoreError):
        if undone := await _undo(engine, entry.id, by, statements, events, attention=None):
            await engine.store.commit(statements, events)
            return undone
    return entry


async def flag(
    engine: Engine, trail: AuditRecord, entry: ExecutionRow, kind: str, attention: str | None, **facts: Any
) -> ExecutionRow:
    """Keep evidence; with `attention`, also raise the execution to an operator."""
    statement, flagged = executions.change(entry, {"attention": attention or entry.attention, "updated_at": NOW})
    await engine.store.commit([statement], [trail.event(kind, entry, note=attention, **facts)])
    return flagged


async def expire(engine: Engine, entry: ExecutionRow) -> ExecutionRow:
    """An expired lease means unknown, never "free to run"."""
    trail = stored_trail(engine, entry)
    return await move(engine, trail, entry, Cause.LEASE_EXPIRED, Recorded(error=UNKNOWN), same_end=True)


def _why(trail: AuditRecord, why: Error | None) -> dict[str, Any]:
    return {"code": why.code, "message": trail.clean(why.message)} if why else {}


def _undo_intent(engine: Engine, trail: AuditRecord, undo: ToolCall | None) -> str | None:
    tool = engine.catalogue.find(undo.name, trail.origin, engine.controls, hidden=True) if undo else None
    # If it doesn't validate, that is reported when it is run; the write has succeeded all the same.
    return keys.intent_under(engine, trail.origin, tool, undo.arguments) if undo and tool else None


async def _undo(
    engine: Engine, write: str, by: ExecutionRow, statements: list[Statement], events: list[EventRow], **columns: Any
) -> ExecutionRow | None:
    found = await executions.load(engine.store, write)
    if not (found and (state := TRANSITIONS.get((found[0].state, Cause.UNDONE)))):
        return None
    columns |= {"state": state.value, "undone_by": by.id, "updated_at": NOW}
    statement, undone = executions.change(found[0], columns)
    statements.append(statement)
    events.append(stored_trail(engine, undone).event("compensated", undone, status="compensated", compensated_by=by.id))
    return undone
