"""What people and time do to a request: approve, reject, withdraw, expire. None of it runs a tool."""

from __future__ import annotations

import contextlib
from typing import Any, Literal

from ...contract.errors import ApprovalError, StoreError
from ...contract.options import REQUESTER
from ...contract.pacing import paced_if
from ...contract.principal import Principal
from ...contract.sizes import LARGE_REQUEST
from ...contract.values import dumps
from ...protocol.execution import FAILED, ExecutionRow, State
from ...protocol.places import Yes, unfilled
from ...store.audit.events import EventRow
from ...store.sql import Conflict, Statement
from ...store.tables import approvals, outcomes
from ...store.tables.approval_requests import ApprovalRequest
from ...store.tables.approvals import LIVE, ApprovalRow
from ...store.tables.requests import Origin
from ..call.audit_record import AuditRecord
from ..call.kinds import Kind
from ..call.proposal import Edit
from ..runtime.engine import Engine
from . import typed_values

Verdict = Literal["approved", "rejected"]
_NO_SUCH = "There is no such request for approval."
# A program that approves and then commits gets the first go, so its commit is answered as the call that ran.
_HEAD_START = 0.25


def places_of(by: Principal, request: ApprovalRow | ApprovalRequest) -> tuple[str, ...]:
    """Which of the request's places this principal could fill. The requester can fill only their own."""
    requester = request.user_id if isinstance(request, ApprovalRow) else request.user
    if by.tenant != request.tenant:
        return ()
    holds = {REQUESTER} if by.user == requester else set(by.permissions) - {REQUESTER}
    return tuple(place for place in dict.fromkeys(request.needed) if place in holds)


async def decide(
    engine: Engine, approval_id: str, by: Principal, verdict: Verdict, note: str | None, revision: int | None
) -> ApprovalRow:
    """Raises ApprovalError if that changes nothing."""
    while True:
        approval = await open_to(engine, approval_id, by, verdict, revision)
        if verdict == "approved":
            changed, kind = _with_yes(approval, by)
        else:
            changed, kind = {"state": "rejected", "agreed": (), "execution_id": None, "due_at": None}, "rejected"
        changed |= _signed_by(engine, approval, by, note) | {"code": None}
        change = approvals.change(engine.vault, approval, in_time=approval.state != "rejected", **changed)
        # The first notice named only the first approver who was needed.
        facts = {"by": by.user, "approver": by.user, "was": approval.state, "asked": changed.get("approver")}
        event = await _event(engine, approval, kind, note, **facts)
        with contextlib.suppress(Conflict):
            await engine.store.commit([change], [event])
            return await approvals.load(engine.store, approval_id) or approval


async def open_to(
    engine: Engine, approval_id: str, by: Principal, verdict: Verdict, revision: int | None
) -> ApprovalRow:
    """The request, if this principal may now give it this verdict."""
    approval = await approvals.load(engine.store, approval_id)
    # Another tenant mustn't learn that the id exists.
    if approval is None or approval.tenant != by.tenant:
        raise ApprovalError(_NO_SUCH, "missing")
    if approval.needed and not places_of(by, approval):
        who = "its requester" if approval.approver == REQUESTER else f"someone else who has {approval.approver}"
        raise ApprovalError(f"{by.user} may not decide this request: it is for {who}.", "forbidden")
    said_yes = any(yes.user == by.user for yes in approval.agreed)
    if approval.state == verdict or (verdict == "approved" and said_yes and approval.state == "pending"):
        who = by.user if approval.state == "pending" else approval.decided_by or ""
        raise ApprovalError(f"This request has already been {verdict}, by {who}.")
    is_open = approval.state in (*LIVE, "rejected") or (
        verdict == "rejected" and await _had_no_effect(engine, approval)
    )
    if approval.closed or not is_open:
        raise ApprovalError(f"This request is closed: {describe(approval)}.")
    is_anothers = approval.state != "pending" and not (said_yes or approval.decided_by == by.user)
    if revision is None and is_anothers:
        did = "rejected" if approval.state == "rejected" else "approved"
        message = f"{approval.decided_by} has {did} this request. To reverse that, pass its present revision."
        raise ApprovalError(message, "stale")
    if revision is not None and revision != approval.revision:
        by_whom = f", last by {approval.decided_by}" if approval.decided_by else ""
        raise ApprovalError(f"This request has changed since it was read{by_whom}: it is {approval.state}.", "stale")
    return approval


def _with_yes(approval: ApprovalRow, by: Principal) -> tuple[dict[str, Any], str]:
    """What one more yes changes, and the kind of its event."""
    agreed, now = (*approval.agreed, Yes(by.user, list(places_of(by, approval)))), approval.read_at
    if missing := unfilled(approval.needed, agreed):
        # One whose rejection is reversed waits afresh.
        expires_at = now + approval.waits if approval.state == "rejected" else approval.expires_at
        return {"state": "pending", "agreed": agreed, "approver": missing[0], "expires_at": expires_at}, "agreed"
    # A requester who confirms is still there, and is answered by their own commit.
    runs = int(bool(approval.runs) and by.user != approval.user_id)
    changed = {"state": "approved", "agreed": agreed, "runs": runs, "expires_at": now + approval.ttl}
    return changed | {"due_at": now + min(_HEAD_START, approval.ttl / 10) if runs else None}, "approved"


def _signed_by(engine: Engine, approval: ApprovalRow, by: Principal, note: str | None) -> dict[str, Any]:
    sealed = None if note is None else engine.vault.seal(str(note), approval.id)
    return {"decided_by": by.user, "decided_at": approval.read_at, "note": sealed}


async def edited(engine: Engine, edit: Edit, new: ApprovalRow) -> tuple[ApprovalRow, Statement, list[EventRow]]:
    """The request for a changed call with its editor's yes, what closes the old one, and their events."""
    old, by = edit.of, edit.by
    closing = approvals.change(
        engine.vault, old, in_time=True, state="superseded", closed=1, replaced_by=new.id, due_at=None
    )
    facts: dict[str, Any] = {"by": by.user, "approver": by.user}
    # The note may name the new values, which the old request knows nothing of.
    note = (await _audit(engine, new)).clean(edit.note and str(edit.note))
    events = [await _event(engine, old, "edited", note, edited=list(edit.names), replaced_by=new.id, **facts)]
    new = new._replace(replaces=old.id)
    # Otherwise the editor hasn't seen what would run, and has to say yes to that.
    if places_of(by, new) and typed_values.runs_as_typed(approvals.requested(engine.vault, new), edit.names):
        changed, kind = _with_yes(new, by)
        new = new._replace(**changed, **_signed_by(engine, new, by, edit.note))
        events.append(await _event(engine, new, kind, edit.note, was="pending", asked=changed.get("approver"), **facts))
    return new, closing, events


async def _had_no_effect(engine: Engine, approval: ApprovalRow) -> bool:
    """Whether an approval that has been spent could be spent again, and so can still be taken back."""
    if approval.state != "spent" or approval.closed or approval.expires_at <= approval.read_at:
        return False
    seen = await engine.ledger.load(approval.execution_id or "")
    if seen is None:
        return False
    return seen.write.approval_id != approval.id or (seen.write.state in FAILED and not seen.write.disputed)


async def still_decides(engine: Engine, approval: ApprovalRow) -> bool:
    """Whether this request is still what its call is answered by, rather than an execution or a new request."""
    if approval.state == "rejected":
        return bool(approval.task) or approval.read_at - (approval.decided_at or 0) < engine.limits.repeat_window
    if approval.state != "spent" or (seen := await engine.ledger.load(approval.execution_id or "")) is None:
        return approval.state in LIVE
    if seen.write.holding:
        # Its attempt may yet fail, and is then made again under this approval.
        return seen.write.approval_id == approval.id
    if seen.write.state == State.FAILED_RETRYABLE:
        return await _had_no_effect(engine, approval)
    return failed_unheard(engine, approval, seen.write)


def failed_unheard(engine: Engine, approval: ApprovalRow, write: ExecutionRow) -> bool:
    """Whether its call ran by itself and failed for good, and its requester has yet to be told."""
    if approval.closed or write.approval_id != approval.id or write.kind != Kind.APPROVED.value:
        return False
    # The standing task never ends, and a call that is made there much later is a new one.
    is_recent = bool(approval.task) or approval.read_at - write.updated_at < engine.limits.repeat_window
    return is_recent and write.state == State.FAILED_FINAL and not write.disputed


async def hear_failure(engine: Engine, approval: ApprovalRow, write: ExecutionRow) -> None:
    """Its requester is being told of this write. If it failed unheard, the next identical call is then a new one."""
    if failed_unheard(engine, approval, write):
        why = outcomes.error_of(engine.vault, write)
        change = approvals.change(engine.vault, approval, closed=1, due_at=None, code=why.code if why else None)
        # If this fails, they are only told once more.
        with contextlib.suppress(Conflict, StoreError):
            await engine.store.commit([change])


async def in_task(engine: Engine, origin: Origin, approval_id: str) -> ApprovalRow | None:
    """The task's request with this id, or the one that an approver's edit has put in its place."""
    approval, who = await approvals.load(engine.store, approval_id), origin.principal
    if approval is None or (approval.tenant, approval.user_id, approval.task) != (who.tenant, who.user, origin.task):
        return None
    return await approvals.as_edited(engine.store, approval)


async def withdraw(engine: Engine, origin: Origin, approval_id: str, *, dry_run: bool) -> None:
    while True:
        approval = await in_task(engine, origin, approval_id)
        if approval is None:
            raise ApprovalError(_NO_SUCH, "missing")
        if approval.state not in LIVE and not await _had_no_effect(engine, approval):
            raise ApprovalError(f"This request can't be withdrawn: {describe(approval)}.")
        if dry_run:
            return None
        changed = {"state": "withdrawn", "closed": 1, "execution_id": None, "code": None, "due_at": None}
        with contextlib.suppress(Conflict):
            why = "Its requester withdrew it."
            return await _change(engine, approval, changed, "withdrawn", why, by=origin.principal.user)


async def expire(engine: Engine) -> None:
    for approval in await approvals.lapsed(engine.store):
        was = "approved" if approval.code else "pending"
        with contextlib.suppress(Conflict):
            await close(engine, approval, "expired", "Its time ran out.", was=was)


async def close(engine: Engine, approval: ApprovalRow, state: str, why: str, **facts: Any) -> None:
    """A rejected or spent request keeps its state, but can't be reversed or tried again."""
    kept = approval.state if approval.state in ("rejected", "spent") else state
    changed = {"state": kept, "closed": 1, "due_at": None}
    await _change(
        engine, approval, changed | ({"code": approvals.INVALID} if state == "void" else {}), state, why, **facts
    )


async def reopen(engine: Engine, approval: ApprovalRow) -> None:
    """An approved request that is waiting for its commit has to be approved again."""
    changed = {
        **dict.fromkeys(("decided_by", "decided_at", "note", "execution_id", "code")),
        "state": "pending",
        "agreed": (),
        "approver": approval.needed[0],
        "expires_at": approval.read_at + approval.waits,
    }
    why = "A different call of its tool was made before it was committed, so it has to be approved again."
    # The stored preview is the approver's, and may hold what the audit trail must not.
    preview = f"{approval.tool}({dumps(approvals.requested(engine.vault, approval).shown)})"
    await _change(engine, approval, changed, "requested", why, asked=approval.needed[0], preview=preview)


async def fulfilled(engine: Engine, approval: ApprovalRow, by: str) -> None:
    """The execution `by`, of another call, has done what was asked."""
    if not approval.closed and approval.state in (*LIVE, "spent"):
        changed = {"state": "void", "closed": 1, "execution_id": None, "due_at": None, "code": None, "fulfilled_by": by}
        why = "Another call has done the same meanwhile, so this one was not run."
        await _change(engine, approval, changed, "void", why, fulfilled_by=by)


async def overtaken(engine: Engine, approval: ApprovalRow, why: str) -> None:
    """Its call hasn't had an effect, and is no longer wanted."""
    changed = {"state": "void", "closed": 1, "execution_id": None, "due_at": None, "code": approvals.INVALID}
    await _change(engine, approval, changed, "void", why)


async def came_to_nothing(engine: Engine, approval: ApprovalRow, code: str, why: str) -> None:
    """Its call isn't tried by itself again. While the approval lasts, a commit may still try it."""
    await _change(engine, approval, {"code": code, "due_at": None}, "refused", why, code=code)


def describe(approval: ApprovalRow) -> str:
    if approval.state == "rejected" and approval.closed:
        return "it was rejected, and a later call has taken its place"
    if approval.replaced_by:
        return f"an approver has changed it, and it is now {approval.replaced_by}"
    return {
        "spent": "it has been used",
        "expired": "it has expired",
        "void": "it is void, since things changed after it was asked",
        "superseded": "it was superseded by a later call",
    }.get(approval.state, f"it was {approval.state}")


async def _change(
    engine: Engine, approval: ApprovalRow, changed: dict[str, Any], kind: str, why: str, **facts: Any
) -> None:
    change = approvals.change(engine.vault, approval, **changed)
    await engine.store.commit([change], [await _event(engine, approval, kind, why, **facts)])


async def _audit(engine: Engine, approval: ApprovalRow) -> AuditRecord:
    # In a turn of its own, so that a tenant's large inputs can't keep its approvers waiting.
    return await paced_if(len(approval.request) > LARGE_REQUEST, (approval.id,), _with_secrets, engine, approval)


def _with_secrets(engine: Engine, approval: ApprovalRow) -> AuditRecord:
    request = approvals.requested(engine.vault, approval)
    audit = AuditRecord(engine.store, request.origin, approval.tool, request.trace_id)
    audit.tool = engine.catalogue.versions(approval.tool).get(approval.version)
    audit.arguments, audit.searchable = request.shown, request.searchable
    redactor = audit.tool._schema.redactor if audit.tool else engine.catalogue.redactor
    audit.secrets = [
        *redactor.secrets(request.arguments),
        *redactor.secrets(request.for_approver or {}),
        *request.secrets,
    ]
    return audit


async def _event(engine: Engine, approval: ApprovalRow, kind: str, note: str | None, **facts: Any) -> EventRow:
    audit = await _audit(engine, approval)
    facts |= {"approval_id": approval.id, "plan_id": approval.plan_id, "version": approval.version}
    return audit.event(f"approval_{kind}", note=None if note is None else audit.clean(str(note)), **facts)
