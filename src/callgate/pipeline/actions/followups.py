"""What a task can do about its earlier calls: commit, repeat and undo."""

from __future__ import annotations

import contextlib
import dataclasses

from ...contract.errors import StoreError
from ...contract.refusals import Refusal, error, refusal
from ...contract.result import Result, ToolCall
from ...contract.returns import Answer
from ...protocol.execution import ExecutionRow, State
from ...store.sql import Conflict
from ...store.tables import approvals, executions, outcomes, repeats
from ...store.tables.requests import Origin
from ..call.proposal import Proposal
from ..call.stored import restored_for_hooks, secrets_of, stored_audit
from ..execution import record
from ..gates.replay import not_undoable
from ..propose import NO_STORE, propose, refuse
from ..runtime.engine import Engine
from . import decisions, receipts


async def commit(engine: Engine, proposal: Proposal) -> Result:
    """`proposal` has the approval's id, and takes the rest of the call from it."""
    try:
        approval = await decisions.in_task(engine, proposal.origin, proposal.approval_id or "")
        request = approval and approvals.requested(engine.vault, approval)
    except StoreError:
        return await refuse(engine, proposal, NO_STORE)
    if approval is None or request is None:
        return await refuse(engine, proposal, error("APPROVAL_INVALID", "There is no such approval in this task."))
    proposal = dataclasses.replace(proposal.as_stored_with(approval, request), approval_id=approval.id)
    tool = engine.catalogue.find(approval.tool, proposal.origin, engine.controls, hidden=bool(request.undoes))
    if tool and tool.version != approval.version:
        # One that is over is answered by how it ended, which may be that another call has done the same.
        has_ended = approval.state in ("spent", "rejected") or approval.fulfilled_by
        if not has_ended:
            why = error("APPROVAL_INVALID", "The tool has a new version since this was asked.")
            return await refuse(engine, proposal, why, approval.id)
        tool = engine.catalogue.versions(approval.tool).get(approval.version, tool)
    return await propose(engine, proposal, tool)


async def compensate(engine: Engine, proposal: Proposal) -> Result:
    """`proposal` names the execution to undo, and takes the rest of the call from it."""
    try:
        write = await receipts.in_task(engine, proposal.origin, proposal.undoes or "")
        undo = await _compensation(engine, write, dry_run=proposal.dry_run) if write else None
    except Refusal as refused:
        return await refuse(engine, proposal, refused.error)
    except StoreError:
        return await refuse(engine, proposal, NO_STORE)
    if not (write and undo):
        return await refuse(engine, dataclasses.replace(proposal, undoes=write and write.id), not_undoable(write).error)
    proposal = dataclasses.replace(
        proposal, name=undo.name, arguments=undo.arguments, secrets=await secrets_of(engine, write)
    )
    tool = engine.catalogue.find(undo.name, proposal.origin, engine.controls, hidden=True)
    if tool and (tool.effect == "read" or tool.name in engine.own_tools):
        why = error("INTERNAL_ERROR", f"Its compensation names {tool.name}, which is not a write.")
        return await refuse(engine, proposal, why)
    return await propose(engine, proposal, tool)


async def _compensation(engine: Engine, write: ExecutionRow, *, dry_run: bool) -> ToolCall | None:
    """The call that undoes a write. If its `compensate` hook failed at the time, that is asked again."""
    while (recorded := await outcomes.opened(engine.vault, write)).undo_failed and write.state == State.SUCCEEDED:
        with contextlib.suppress(Conflict):
            call = await restored_for_hooks(engine, write)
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


async def allow_repeat(engine: Engine, origin: Origin, execution_id: str, *, dry_run: bool) -> None:
    write = await receipts.required(engine, origin, execution_id)
    if write.state not in (State.SUCCEEDED, State.COMPENSATED):
        raise ValueError(f"Only a write that has succeeded can be repeated; this one is {write.state}.")
    if dry_run or write.state == State.COMPENSATED:
        return
    audit = await stored_audit(engine, write)
    event = audit.event("repeat_allowed", write, by=origin.principal.user, task=origin.task)
    # Allowing it twice is the same as once.
    with contextlib.suppress(Conflict):
        await engine.store.commit([repeats.allow(write.id, origin.task), executions.hear([write.id])], [event])
