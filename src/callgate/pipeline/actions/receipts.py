"""What a task is told of its earlier calls, when it asks: one write, one request, or all that it has changed."""

from __future__ import annotations

import contextlib
import dataclasses

from ...contract.errors import StoreError
from ...contract.refusals import CODES, Refusal, error
from ...contract.result import Error, Result, Status
from ...contract.secrets.redaction import hide
from ...protocol.execution import ExecutionRow, State
from ...registry.catalogue import permitted
from ...store.audit import search
from ...store.tables import approvals, executions, names, outcomes
from ...store.tables.approvals import ApprovalRow
from ...store.tables.requests import Origin
from ..call import sources
from ..call.call import begin
from ..call.proposal import Proposal
from ..call.stored import as_stored, restored
from ..execution import recovery
from ..execution.report import bare, describe, report
from ..gates import table
from ..gates.approval import rejected
from ..gates.request import waiting
from ..runtime.engine import Engine
from ..runtime.queues import Backoff
from . import decisions


async def standing(engine: Engine, origin: Origin, execution_id: str, wait: float, *, dry_run: bool = False) -> Result:
    give_up, pause = engine.clock.steady() + wait, Backoff(0.02, 1.0)
    write = await required(engine, origin, execution_id)
    while write.holding and (left := give_up - engine.clock.steady()) > 0 and not engine.work.closing:
        await recovery.advance(engine, write.id, sends=False)
        if (write := await required(engine, origin, execution_id)).holding:
            await engine.ledger.await_change(write, min(pause(), left))
            write = await required(engine, origin, execution_id)
    return (await told(engine, origin, [write], dry_run=dry_run))[0]


async def receipts(engine: Engine, origin: Origin, *, dry_run: bool = False) -> list[Result]:
    who = origin.principal
    writes = await executions.of_task(engine.store, who.tenant, who.user, origin.task)
    results = await told(engine, origin, writes, dry_run=dry_run)
    timed = [(write.started_at, result) for write, result in zip(writes, results, strict=True)]
    for approval in await approvals.come_to_nothing(engine.store, who.tenant, who.user, origin.task):
        timed.append((approval.decided_at or approval.created_at, await _of_request(engine, origin, approval)))
    return [result for _, result in sorted(timed, key=lambda pair: pair[0])]


async def wait(engine: Engine, origin: Origin, approval_id: str, timeout: float, *, dry_run: bool) -> Result:
    """What has come of a request, as soon as something has. It runs nothing."""
    give_up, pause = engine.clock.steady() + timeout, Backoff(0.02, 0.25)
    while True:
        if (approval := await decisions.in_task(engine, origin, approval_id)) is None:
            raise LookupError("There is no such request for approval in this task.")
        seen = await engine.ledger.load(approval.execution_id) if approval.execution_id else None
        write = seen.write if seen and seen.write.approval_id == approval.id else None
        will_be_tried = approval.due_at is not None and (write is None or write.state == State.FAILED_RETRYABLE)
        if approval.state == "spent":
            goes_on = will_be_tried or (write is not None and bool(write.holding))
        else:
            goes_on = approval.state in approvals.LIVE and not approval.code
        if goes_on and (left := give_up - engine.clock.steady()) > 0 and not engine.work.closing:
            await engine.work.pause(min(pause(), left))
        elif write and not will_be_tried:
            if not dry_run:
                await decisions.hear_failure(engine, approval, write)
            return (await told(engine, origin, [write], dry_run=dry_run))[0]
        else:
            return await _of_request(engine, origin, approval)


async def _of_request(engine: Engine, origin: Origin, approval: ApprovalRow) -> Result:
    """For a request that has no write to show."""
    request = approvals.requested(engine.vault, approval)
    tool = engine.catalogue.versions(approval.tool).get(approval.version)
    call = begin(engine, Proposal(origin, approval.tool, None), tool, request.trace_id)
    redactor = tool._schema.redactor if tool else engine.catalogue.redactor
    call.show(request.shown, [*redactor.screen(request.arguments).secrets, *request.secrets])
    call.remark_on_edit(request)
    preview = hide(request.preview, call.secrets)
    if approval.fulfilled_by:
        message = "It was not run, since another call had done the same meanwhile."
        result = call.result("duplicate", execution_id=approval.fulfilled_by, replayed=True, message=message)
    elif approval.state == "rejected":
        result = call.result("refused", error=rejected(call, approval).error)
    elif approval.code and (approval.code != approvals.INVALID or approval.state == "approved"):
        reason = await _reason(engine, origin, approval) if tool and permitted(origin.principal, tool) else None
        said = ("It was approved, but its call came to nothing.", reason)
        why = Error(approval.code, "business", " ".join(filter(None, said)))
        if why.code in CODES:
            why = error(why.code, why.message)
        status: Status = "failed" if approval.execution_id else "refused"
        result = call.result(status, error=why, preview=preview, execution_id=approval.execution_id)
    elif approval.state in approvals.LIVE or (approval.state == "spent" and approval.due_at is not None):
        result = waiting(call, approval, preview)
    else:
        why = error(approvals.INVALID, f"It has not run, and its request is closed: {decisions.describe(approval)}.")
        result = call.result("refused", error=why, preview=preview)
    return dataclasses.replace(result, tool=approval.tool, approval_id=approval.id)


async def _reason(engine: Engine, origin: Origin, approval: ApprovalRow) -> str | None:
    """The words that go with a request's code. Its row has only the code."""
    if approval.execution_id and (seen := await engine.ledger.load(approval.execution_id)):
        why = (await shown(engine, origin, seen.write)).error if seen.write.approval_id == approval.id else None
        if why and why.code == approval.code:
            return why.message
    whose = {"tenant": approval.tenant, "user": approval.user_id, "task": approval.task, "tool": approval.tool}
    events = await search.listed(engine.store, {**whose, "kind": "approval_refused", "newest_first": True, "limit": 50})
    return next((one.note for one in events if (one.approval_id, one.code) == (approval.id, approval.code)), None)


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
    call = await restored(engine, write, engine.catalogue.find(write.tool, origin, engine.controls, hidden=True))
    if call:
        call.origin, call.proposal, call.rights_are_old = origin, Proposal(origin, write.tool, None), False
        with contextlib.suppress(Refusal):
            await table.admit(call)
            result = await report(call, write)
            if engine.catalogue.keeps_sources:
                await sources.try_to_keep(engine, await sources.of_answer(call, result))
            return result
    found = (await as_stored(engine, write)).result(**describe(write, bare(await outcomes.opened(engine.vault, write))))
    return dataclasses.replace(found, tool=write.tool)


async def in_task(engine: Engine, origin: Origin, execution_id: str, *, or_linked: bool = False) -> ExecutionRow | None:
    """With `or_linked`, also another task's write from which this one has been answered."""
    seen, who = await engine.ledger.load(str(execution_id)), origin.principal
    if seen is None or (seen.write.tenant, seen.write.user_id) != (who.tenant, who.user):
        return None
    if seen.write.task == origin.task or (
        or_linked and await names.is_linked(engine.store, origin.task, seen.write.id)
    ):
        return seen.write
    return None


async def required(engine: Engine, origin: Origin, execution_id: str) -> ExecutionRow:
    if (write := await in_task(engine, origin, execution_id, or_linked=True)) is None:
        raise LookupError("There is no such execution in this task.")
    return write
