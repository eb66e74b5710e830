"""What people and time do to a request: approve, reject, withdraw, expire."""

from __future__ import annotations

import contextlib
from typing import Any, Literal

from ...contract.errors import ApprovalError
from ...contract.options import REQUESTER
from ...contract.principal import Principal
from ...protocol.change import Now
from ...store.audit.events import EventRow
from ...store.sql import Conflict
from ...store.tables import approvals
from ...store.tables.approvals import LIVE, ApprovalRequest, ApprovalRow
from ...store.tables.requests import Origin
from ..call.audit_record import AuditRecord
from ..runtime.engine import Engine

_NO_SUCH = "There is no such request for approval."


def may_decide(by: Principal, request: ApprovalRow | ApprovalRequest) -> bool:
    requester = request.user_id if isinstance(request, ApprovalRow) else request.user
    if by.tenant != request.tenant:
        return False
    if request.approver == REQUESTER:
        return by.user == requester
    return by.user != requester and request.approver in by.permissions


async def decide(
    engine: Engine,
    approval_id: str,
    by: Principal,
    verdict: Literal["approved", "rejected"],
    note: str | None,
) -> ApprovalRow:
    while True:
        approval = await approvals.load(engine.store, approval_id)
        # Another tenant mustn't learn that the id exists.
        if approval is None or approval.tenant != by.tenant:
            raise ApprovalError(_NO_SUCH, "missing")
        if not may_decide(by, approval):
            who = "its requester" if approval.approver == REQUESTER else f"someone else who has {approval.approver}"
            raise ApprovalError(f"{by.user} may not decide this request: it is for {who}.", "forbidden")
        if approval.state == verdict:
            raise ApprovalError(f"This request has already been {verdict}, by {approval.decided_by}.")
        if approval.closed or approval.state not in (*LIVE, "rejected"):
            raise ApprovalError(f"This request is closed: {describe(approval)}.")
        change = approvals.change(
            approval,
            in_time=approval.state in LIVE,
            state=verdict,
            decided_by=by.user,
            decided_at=Now(),
            expires_at=Now(approval.ttl),
            note=None if note is None else engine.vault.seal(str(note), approval.id),
        )
        with contextlib.suppress(Conflict):
            event = _event(engine, approval, verdict, note, by=by.user, approver=by.user, was=approval.state)
            await engine.store.commit([change], [event])
            return await approvals.load(engine.store, approval_id) or approval


async def in_task(engine: Engine, origin: Origin, approval_id: str) -> ApprovalRow | None:
    approval = await approvals.load(engine.store, approval_id)
    who = origin.principal
    return (
        approval
        if approval and (approval.tenant, approval.user_id, approval.task) == (who.tenant, who.user, origin.task)
        else None
    )


async def withdraw(engine: Engine, origin: Origin, approval_id: str, *, dry_run: bool) -> None:
    while True:
        approval = await in_task(engine, origin, approval_id)
        if approval is None:
            raise ApprovalError(_NO_SUCH, "missing")
        if approval.state not in LIVE:
            raise ApprovalError(f"This request can't be withdrawn: {describe(approval)}.")
        if dry_run:
            return None
        with contextlib.suppress(Conflict):
            return await close(engine, approval, "withdrawn", "Its requester withdrew it.", by=origin.principal.user)


async def expire(engine: Engine) -> None:
    for approval in await approvals.lapsed(engine.store):
        with contextlib.suppress(Conflict):
            await close(engine, approval, "expired", "Its time ran out.")


async def close(engine: Engine, approval: ApprovalRow, state: str, why: str, **facts: Any) -> None:
    """A rejected or spent request keeps its state, but can't be reversed or tried again."""
    kept = approval.state if approval.state in ("rejected", "spent") else state
    change = approvals.change(approval, state=kept, closed=1)
    await engine.store.commit([change], [_event(engine, approval, state, why, **facts)])


def describe(approval: ApprovalRow) -> str:
    if approval.state == "rejected" and approval.closed:
        return "it was rejected, and a later call has taken its place"
    return {
        "spent": "it has been used",
        "expired": "it has expired",
        "void": "it is void, since things changed after it was approved",
        "superseded": "it was superseded by a later call",
    }.get(approval.state, f"it was {approval.state}")


def _event(engine: Engine, approval: ApprovalRow, state: str, note: str | None, **facts: Any) -> EventRow:
    request = approvals.requested(engine.vault, approval)
    audit = AuditRecord(engine.store, request.origin, approval.tool, request.trace_id)
    audit.tool, audit.arguments = engine.catalogue.versions(approval.tool).get(approval.version), request.shown
    if audit.tool:
        audit.secrets = audit.tool._schema.redactor.secrets(request.arguments)
    note = None if note is None else audit.clean(str(note))
    facts |= {"approval_id": approval.id, "plan_id": approval.plan_id, "version": approval.version}
    return audit.event(f"approval_{state}", note=note, **facts)
