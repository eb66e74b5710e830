"""What a task can do about its earlier calls: commit, look, repeat and undo."""

from __future__ import annotations

import contextlib
import dataclasses

from ...contract.errors import StoreError
from ...contract.refusals import Refusal, error
from ...contract.result import Result
from ...protocol.change import Change
from ...protocol.execution import ExecutionRow, Freed, State
from ...store.sql import Conflict
from ...store.tables import approvals, executions
from ...store.tables.executions import Recorded
from ...store.tables.requests import Origin
from ..call.proposal import Proposal
from ..call.stored import as_stored, restore, secrets_of, stored_audit
from ..execution import recovery
from ..execution.report import describe, report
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
        undo = write and executions.recorded(engine.vault, write).undo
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


async def standing(engine: Engine, origin: Origin, execution_id: str, wait: float) -> Result:
    give_up, pause = engine.clock.steady() + wait, Backoff(0.02, 1.0)
    write = await _required(engine, origin, execution_id)
    while write.holding and (left := give_up - engine.clock.steady()) > 0 and not engine.work.closing:
        await recovery.advance(engine, write.id, sends=False)
        if (write := await _required(engine, origin, execution_id)).holding:
            await engine.ledger.await_change(write, min(pause(), left))
            write = await _required(engine, origin, execution_id)
    return await shown(engine, origin, write)


async def receipts(engine: Engine, origin: Origin) -> list[Result]:
    writes = await executions.of_task(engine.store, origin.principal.tenant, origin.principal.user, origin.task)
    return [await shown(engine, origin, write) for write in writes]


async def shown(engine: Engine, origin: Origin, write: ExecutionRow) -> Result:
    """Where an execution stands. Whoever has lost the right to its result still hears its true status."""
    # Once its version is retired, the one that serves says who may see it.
    call = restore(engine, write, engine.catalogue.find(write.tool, origin, engine.controls, hidden=True))
    if call:
        call.origin, call.proposal, call.rights_are_old = origin, Proposal(origin, write.tool, None), False
        with contextlib.suppress(Refusal):
            await table.admit(call)
            return await report(call, write)
    why = executions.recorded(engine.vault, write).error
    bare = Recorded(error=why and dataclasses.replace(why, message="It had no effect.", suggested_action=None))
    found = as_stored(engine, write).result(**describe(write, bare))
    return dataclasses.replace(found, tool=write.tool)


async def allow_repeat(engine: Engine, origin: Origin, execution_id: str, *, dry_run: bool) -> None:
    while True:
        write = await _required(engine, origin, execution_id)
        if write.state == State.COMPENSATED or write.freed == Freed.REPEAT:
            return None
        if write.state != State.SUCCEEDED:
            raise ValueError(f"Only a write that has succeeded can be repeated; this one is {write.state}.")
        if dry_run:
            return None
        event = stored_audit(engine, write).event("repeat_allowed", write, by=origin.principal.user)
        with contextlib.suppress(Conflict):
            return await engine.ledger.commit(Change(write, {"freed": Freed.REPEAT.value}), [event])


async def _in_task(engine: Engine, origin: Origin, execution_id: str) -> ExecutionRow | None:
    found, who = await executions.load(engine.store, str(execution_id)), origin.principal
    if found and (found[0].tenant, found[0].user_id, found[0].task) == (who.tenant, who.user, origin.task):
        return found[0]
    return None


async def _required(engine: Engine, origin: Origin, execution_id: str) -> ExecutionRow:
    if (write := await _in_task(engine, origin, execution_id)) is None:
        raise LookupError("There is no such execution in this task.")
    return write
