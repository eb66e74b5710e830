"""What a task can do about its earlier calls: commit, look, repeat and undo."""

from __future__ import annotations

import contextlib
import dataclasses
import time

from ...contract.errors import StoreError
from ...contract.refusals import Refusal, error
from ...contract.result import Result
from ...protocol.execution import State
from ...registry.catalogue import permitted
from ...store.sql import Conflict
from ...store.tables import approvals, executions
from ...store.tables.executions import ExecutionRow, Recorded
from ...store.tables.requests import Origin
from ..call.call import Proposal, restore, result, stored_trail
from ..execution import recovery, reports
from ..gates import admit
from ..gates.earlier import REPEAT, not_undoable
from ..propose import NO_STORE, propose, refuse
from ..runtime.engine import Engine
from ..runtime.queues import Backoff
from . import decisions


async def commit(engine: Engine, proposal: Proposal) -> Result:
    """`proposal` has the approval's id, and takes the rest of the call from it."""
    try:
        ticket = await decisions.in_task(engine, proposal.origin, proposal.approval_id or "")
        request = ticket and approvals.requested(engine.vault, ticket)
    except StoreError:
        return await refuse(engine, proposal, NO_STORE)
    if ticket is None or request is None:
        return await refuse(engine, proposal, error("APPROVAL_INVALID", "There is no such approval in this task."))
    proposal = dataclasses.replace(
        proposal.under(ticket, request),
        name=ticket.tool,
        arguments=request.arguments,
        key=request.key,
        undoes=request.undoes,
    )
    tool = engine.catalogue.find(ticket.tool, proposal.origin, engine.controls, hidden=bool(request.undoes))
    if tool and tool.version != ticket.version:
        if ticket.state != "spent":
            why = error("APPROVAL_INVALID", "The tool has a new version since this was asked.")
            return await refuse(engine, proposal, why, ticket.id)
        tool = engine.catalogue.versions(ticket.tool).get(ticket.version, tool)
    return await propose(engine, proposal, tool)


async def compensate(engine: Engine, proposal: Proposal) -> Result:
    """`proposal` names the execution to undo, and takes the rest of the call from it."""
    try:
        entry = await _in_task(engine, proposal.origin, proposal.undoes or "")
        undo = entry and executions.recorded(engine.vault, entry).undo
    except StoreError:
        return await refuse(engine, proposal, NO_STORE)
    if not undo:
        return await refuse(engine, dataclasses.replace(proposal, undoes=entry and entry.id), not_undoable(entry).error)
    proposal = dataclasses.replace(proposal, name=undo.name, arguments=undo.arguments)
    tool = engine.catalogue.find(undo.name, proposal.origin, engine.controls, hidden=True)
    if tool and (tool.effect == "read" or tool.name in engine.own_tools):
        why = error("INTERNAL_ERROR", f"Its compensation names {tool.name}, which is not a write.")
        return await refuse(engine, proposal, why)
    return await propose(engine, proposal, tool)


async def standing(engine: Engine, origin: Origin, execution_id: str, wait: float) -> Result:
    give_up, pause = time.monotonic() + wait, Backoff(0.02, 1.0)
    entry = await _required(engine, origin, execution_id)
    while entry.holding and (left := give_up - time.monotonic()) > 0 and not engine.closing:
        await recovery.advance(engine, entry.id, resend=False)
        if (entry := await _required(engine, origin, execution_id)).holding:
            await engine.changes.wait(entry.resource, min(pause(), left))
            entry = await _required(engine, origin, execution_id)
    return await shown(engine, origin, entry)


async def receipts(engine: Engine, origin: Origin) -> list[Result]:
    entries = await executions.select(
        engine.store,
        "task = :task AND tenant = :tenant AND user_id = :user "
        "AND (state NOT IN ('FAILED_RETRYABLE', 'FAILED_FINAL') OR attention IS NOT NULL) ORDER BY started_at, id",
        task=origin.task,
        tenant=origin.principal.tenant,
        user=origin.principal.user,
    )
    return [await shown(engine, origin, entry) for entry in entries]


async def shown(engine: Engine, origin: Origin, entry: ExecutionRow) -> Result:
    """Where an execution stands. Whoever has lost the right to its result still hears its true status."""
    # Once its version is retired, the one that serves says who may see it.
    call = restore(engine, entry, engine.catalogue.find(entry.tool, origin, engine.controls, hidden=True))
    if call and permitted(origin.principal, call.tool):
        call.origin, call.proposal = origin, Proposal(origin, entry.tool, None)
        with contextlib.suppress(Refusal):
            await admit.authorize(call)
            return await reports.report(call, entry)
    why = executions.recorded(engine.vault, entry).error
    bare = Recorded(error=why and dataclasses.replace(why, message="It had no effect.", suggested_action=None))
    found = result(engine, stored_trail(engine, entry), **reports.describe(entry, bare))
    return dataclasses.replace(found, tool=entry.tool)


async def allow_repeat(engine: Engine, origin: Origin, execution_id: str, *, dry_run: bool) -> None:
    while True:
        entry = await _required(engine, origin, execution_id)
        if entry.state == State.COMPENSATED or entry.freed == REPEAT:
            return None
        if entry.state != State.SUCCEEDED:
            raise ValueError(f"Only a write that has succeeded can be repeated; this one is {entry.state}.")
        if dry_run:
            return None
        event = stored_trail(engine, entry).event("repeat_allowed", entry, by=origin.principal.user)
        with contextlib.suppress(Conflict):
            return await engine.store.commit([executions.change(entry, {"freed": REPEAT})[0]], [event])


async def _in_task(engine: Engine, origin: Origin, execution_id: str) -> ExecutionRow | None:
    found, who = await executions.load(engine.store, str(execution_id)), origin.principal
    if found and (found[0].tenant, found[0].user_id, found[0].task) == (who.tenant, who.user, origin.task):
        return found[0]
    return None


async def _required(engine: Engine, origin: Origin, execution_id: str) -> ExecutionRow:
    if (entry := await _in_task(engine, origin, execution_id)) is None:
        raise LookupError("There is no such execution in this task.")
    return entry
