"""What people and time do to a request: approve, reject, withdraw, expire."""

from __future__ import annotations

import contextlib
from typing import Any, Literal

from ...contract.errors import ApprovalError
from ...contract.options import REQUESTER
from ...contract.principal import Principal
from ...store.audit.events import EventRow
from ...store.sql import Conflict, Now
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
        ticket = await approvals.load(engine.store, approval_id)
        # Another tenant mustn't learn that the id exists.
        if ticket is None or ticket.tenant != by.tenant:
            raise ApprovalError(_NO_SUCH, "missing")
        if not may_decide(by, ticket):
            who = "its requester" if ticket.approver == REQUESTER else f"someone else who has {ticket.approver}"
            raise ApprovalError(f"{by.user} may not decide this request: it is for {who}.", "forbidden")
        if ticket.state == verdict:
            raise ApprovalError(f"This request has already been {verdict}, by {ticket.decided_by}.")
        if ticket.closed or ticket.state not in (*LIVE, "rejected"):
            raise ApprovalError(f"This request is closed: {describe(ticket)}.")
        change = approvals.change(
            ticket,
            in_time=ticket.state in LIVE,
            state=verdict,
            decided_by=by.user,
            decided_at=Now(),
            expires_at=Now(ticket.ttl),
            note=None if note is None else engine.vault.seal(str(note), ticket.id),
        )
        with contextlib.suppress(Conflict):
            event = _event(engine, ticket, verdict, note, by=by.user, approver=by.user, was=ticket.state)
            await engine.store.commit([change], [event])
            return await approvals.load(engine.store, approval_id) or ticket


async def in_task(engine: Engine, origin: Origin, approval_id: str) -> ApprovalRow | None:
    ticket = await approvals.load(engine.store, approval_id)
    who = origin.principal
    return (
        ticket
        if ticket and (ticket.tenant, ticket.user_id, ticket.task) == (who.tenant, who.user, origin.task)
        else None
    )


async def withdraw(engine: Engine, origin: Origin, approval_id: str, *, dry_run: bool) -> None:
    while True:
        ticket = await in_task(engine, origin, approval_id)
        if ticket is None:
            raise ApprovalError(_NO_SUCH, "missing")
        if ticket.state not in LIVE:
            raise ApprovalError(f"This request can't be withdrawn: {describe(ticket)}.")
        if dry_run:
            return None
        with contextlib.suppress(Conflict):
            return await close(engine, ticket, "withdrawn", "Its requester withdrew it.", by=origin.principal.user)


async def expire(engine: Engine) -> None:
    for ticket in await approvals.lapsed(engine.store):
        with contextlib.suppress(Conflict):
            await close(engine, ticket, "expired", "Its time ran out.")


async def close(engine: Engine, ticket: ApprovalRow, state: str, why: str, **facts: Any) -> None:
    """A rejected or spent request keeps its state, but can't be reversed or tried again."""
    kept = ticket.state if ticket.state in ("rejected", "spent") else state
    change = approvals.change(ticket, state=kept, closed=1)
    await engine.store.commit([change], [_event(engine, ticket, state, why, **facts)])


def describe(ticket: ApprovalRow) -> str:
    if ticket.state == "rejected" and ticket.closed:
        return "it was rejected, and a later call has taken its place"
    return {
        "spent": "it has been used",
        "expired": "it has expired",
        "void": "it is void, since things changed after it was approved",
        "superseded": "it was superseded by a later call",
    }.get(ticket.state, f"it was {ticket.state}")


def _event(engine: Engine, ticket: ApprovalRow, state: str, note: str | None, **facts: Any) -> EventRow:
    request = approvals.requested(engine.vault, ticket)
    trail = AuditRecord(engine.store, request.origin, ticket.tool, request.trace_id)
    trail.tool, trail.arguments = engine.catalogue.versions(ticket.tool).get(ticket.version), request.shown
    if trail.tool:
        trail.secrets = trail.tool._schema.redactor.secrets(request.arguments)
    note = None if note is None else trail.clean(str(note))
    facts |= {"approval_id": ticket.id, "plan_id": ticket.plan_id, "version": ticket.version}
    return trail.event(f"approval_{state}", note=note, **facts)
