"""What a task can do about its earlier calls: commit, look, repeat and undo."""

from __future__ import annotations

import contextlib
import dataclasses

from ...contract.errors import StoreError
from ...contract.refusals import Refusal, error, refusal
from ...contract.result import Result, ToolCall
from ...contract.returns import Answer
from ...protocol.execution import ExecutionRow, State
from ...store.sql import Conflict
from ...store.tables import approvals, executions, names, repeats
from ...store.tables.requests import Origin
from ..call.proposal import Proposal
from ..call.stored import as_stored, restore, secrets_of, stored_audit
from ..execution import record, recovery
from ..execution.report import bare, describe, report
from ..gates import table
from ..gates.replay import not_undoable
from ..propose import NO_STORE, propose, refuse
from ..runtime.engine import Engine
from ..runtime.queues import Backoff
from . import decisions


async def commit(engine: Engine, proposal: Proposal) -> Result:
    """`proposal` has the approval's id, and takes the rest of the call from it."""
    try:
        approval = await decisions.in_task(engine, proposal.origin, proposal.approval_id or "")
        request = approval and approvals.requested(engine.vault, approval)
    except StoreError:
        return await refuse(engine, proposal, NO_STORE)
    if approval is None or request is None:
        return await refuse(engine, proposal, error("APPROVAL_INVALID", "There is no such approval in this task."))
    proposal = dataclasses.replace(
        proposal.under(approval, request),
        name=approval.tool,
        arguments=request.arguments,
        key=request.key,
        undoes=request.undoes,
    )
    tool = engine.catalogue.find(approval.tool, proposal.origin, engine.controls, hidden=bool(request.undoes))
    if tool and tool.version != approval.version:
        if approval.state != "spent":
            why = error("APPROVAL_INVALID", "The tool has a new version since this was asked.")
            return await refuse(engine, proposal, why, approval.id)
        tool = engine.catalogue.versions(approval.tool).get(approval.version, tool)
    return await propose(engine, proposal, tool)


async def compensate(engine: Engine, proposal: Proposal) -> Result:
    """`proposal` names the execution to undo, and takes the rest of the call from it."""
    try:
        write = await _in_task(engine, proposal.origin, proposal.undoes or "")
        undo = await _compensation(engine, write, dry_run=proposal.dry_run) if write else None
    except Refusal as refused:
        return await refuse(engine, proposal, refused.error)
    except StoreError:
        return await refuse(engine, proposal, NO_STORE)
    if not (write and undo):
        return await refuse(engine, dataclasses.replace(proposal, undoes=write and write.id), not_undoable(write).error)
    proposal = dataclasses.replace(
        proposal, name=undo.name, arguments=undo.arguments, secrets=secrets_of(engine, write)
    )
    tool = engine.catalogue.find(undo.name, proposal.origin, engine.controls, hidden=True)
    if tool and (tool.effect == "read" or tool.name in engine.own_tools):
        why = error("INTERNAL_ERROR", f"Its compensation names {tool.name}, which is not a write.")
        return await refuse(engine, proposal, why)
    return await propose(engine, proposal, tool)


async def _compensation(engine: Engine, write: ExecutionRow, *, dry_run: bool) -> ToolCall | None:
    """The call that undoes a write. If its `compensate` hook failed at the time, that is asked again."""
    while (recorded := executions.recorded(engine.vault, write)).undo_failed and write.state == State.SUCCEEDED:
        with contextlib.suppress(Conflict):
            call = restore(engine, write)
            if call and dry_run:
                undo = (await record.success(call, write, recorded.answer or Answer())).undo
            else:
                undo = await record.ask_for_compensation(call, write) if call else None
            if undo is None:
                raise refusal("INTERNAL_ERROR", "The call that would undo that write couldn't be worked out.")
            return undo
        if (seen := await engine.ledger.load(write.id)) is None:
            return None
        write = seen.write
    return recorded.undo


async def standing(engine: Engine, origin: Origin, execution_id: str, wait: float, *, dry_run: bool = False) -> Result:
    give_up, pause = engine.clock.steady() + wait, Backoff(0.02, 1.0)
    write = await _required(engine, origin, execution_id)
    while write.holding and (left := give_up - engine.clock.steady()) > 0 and not engine.work.closing:
        await recovery.advance(engine, write.id, sends=False)
        if (write := await _required(engine, origin, execution_id)).holding:
            await engine.ledger.await_change(write, min(pause(), left))
            write = await _required(engine, origin, execution_id)
    return (await told(engine, origin, [write], dry_run=dry_run))[0]


async def receipts(engine: Engine, origin: Origin, *, dry_run: bool = False) -> list[Result]:
    writes = await executions.of_task(engine.store, origin.principal.tenant, origin.principal.user, origin.task)
    return await told(engine, origin, writes, dry_run=dry_run)


async def told(engine: Engine, origin: Origin, writes: list[ExecutionRow], *, dry_run: bool) -> list[Result]:
    """Where these stand, for a caller who has then heard of those that succeeded."""
    results = [await shown(engine, origin, write) for write in writes]
    if not dry_run and (news := [write.id for write in writes if write.unheard and write.state == State.SUCCEEDED]):
        # If this fails they stay unheard, which can only hold a later call back.
        with contextlib.suppress(StoreError):
            await engine.store.commit([executions.hear(news)])
    return results


async def shown(engine: Engine, origin: Origin, write: ExecutionRow) -> Result:
    """Where an execution stands. Whoever has lost the right to its result still hears its true status."""
    # Once its version is retired, the one that serves says who may see it.
    call = restore(engine, write, engine.catalogue.find(write.tool, origin, engine.controls, hidden=True))
    if call:
        call.origin, call.proposal, call.rights_are_old = origin, Proposal(origin, write.tool, None), False
        with contextlib.suppress(Refusal):
            await table.admit(call)
            return await report(call, write)
    found = as_stored(engine, write).result(**describe(write, bare(executions.recorded(engine.vault, write))))
    return dataclasses.replace(found, tool=write.tool)


async def allow_repeat(engine: Engine, origin: Origin, execution_id: str, *, dry_run: bool) -> None:
    write = await _required(engine, origin, execution_id)
    if write.state not in (State.SUCCEEDED, State.COMPENSATED):
        raise ValueError(f"Only a write that has succeeded can be repeated; this one is {write.state}.")
    if dry_run or write.state == State.COMPENSATED:
        return
    event = stored_audit(engine, write).event("repeat_allowed", write, by=origin.principal.user, task=origin.task)
    # Allowing it twice is the same as once.
    with contextlib.suppress(Conflict):
        await engine.store.commit([repeats.allow(write.id, origin.task), executions.hear([write.id])], [event])


async def _in_task(
    engine: Engine, origin: Origin, execution_id: str, *, or_linked: bool = False
) -> ExecutionRow | None:
    """With `or_linked`, also another task's write from which this one has been answered."""
    seen, who = await engine.ledger.load(str(execution_id)), origin.principal
    if seen is None or (seen.write.tenant, seen.write.user_id) != (who.tenant, who.user):
        return None
    if seen.write.task == origin.task or (
        or_linked and await names.is_linked(engine.store, origin.task, seen.write.id)
    ):
        return seen.write
    return None


async def _required(engine: Engine, origin: Origin, execution_id: str) -> ExecutionRow:
    if (write := await _in_task(engine, origin, execution_id, or_linked=True)) is None:
        raise LookupError("There is no such execution in this task.")
    return write
