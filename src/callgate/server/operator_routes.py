"""The routes of approvers, auditors and people on call."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Query, Request, Response

from .. import ApprovalRequest, AuditEvent, Execution, PlanRun
from ..contract.principal import ADMIN, RESOLVE, Principal
from ..contract.sizes import LARGE_RESULT, is_large
from ..gate import Gate
from ..store.audit.chain import AuditCheck
from ..store.pages import Page
from ..store.tables.controls import Switch
from . import access, feed, shapes
from .access import Record
from .callers import Caller, OpenGate, authenticate, guarded_router
from .responses import Json, Problem, explained, json_for
from .task_routes import plan_json

router = guarded_router("operators")


async def _page(gate: Gate, who: Principal, page: Page[Any]) -> Response:
    return await _listed(gate, who, page, next=page.next)


async def _listed(gate: Gate, who: Principal, records: Sequence[Any], **members: Any) -> Response:
    large = is_large(records, LARGE_RESULT)
    return await json_for(gate, who, lambda: {"items": list(map(_fields, records)), **members}, large=large)


def _fields(record: Any) -> dict[str, Any]:
    # Only these hold other records, and asdict would copy every value of a thousand events.
    return dataclasses.asdict(record) if isinstance(record, PlanRun | ApprovalRequest) else vars(record)


def _scoped(who: Principal, wanted: shapes.PlansQuery, *, unsettled: bool = False) -> dict[str, Any]:
    return {**vars(wanted), **access.scope(who, wanted.tenant, wanted.user, unsettled=unsettled)}


async def _seen(gate: Gate, who: Principal, found: Sequence[Record], what: str) -> Record:
    if not found or not await access.may_open(gate, who, found[0]):
        raise Problem(404, f"There is no such {what} that {who.user} may see.")
    return access.as_seen_by(who, found[0])


@router.get("/v1/approvals", response_model=shapes.Page[ApprovalRequest])
async def list_approvals(gate: OpenGate, who: Caller, wanted: Annotated[shapes.ApprovalsQuery, Query()]) -> Response:
    """The caller's own requests and those that the caller may decide; with `callgate:audit`, all of the tenant's."""
    with explained():
        return await _page(gate, who, await access.approvals(gate, who, **vars(wanted)))


@router.get("/v1/approvals/{id}", response_model=ApprovalRequest)
async def get_approval(gate: OpenGate, who: Caller, id: str) -> Response:
    """One request for approval, if the caller may see it."""
    return Json(await _seen(gate, who, await gate.approvals(id=id), "request for approval"))


@router.post("/v1/approvals/{id}/approve", response_model=ApprovalRequest)
async def approve(gate: OpenGate, who: Caller, id: str, body: shapes.Approve | None = None) -> Response:
    """Say yes. With `arguments`, the answer is the new request. A requester's own yes needs `callgate:confirm`."""
    await access.require_decider(gate, who, id)
    body = body or shapes.Approve.model_validate({})
    return Json(
        await gate.approve(id, by=who, note=body.note or None, arguments=body.arguments, revision=body.revision)
    )


@router.post("/v1/approvals/{id}/reject", response_model=ApprovalRequest)
async def reject(gate: OpenGate, who: Caller, id: str, body: shapes.Reject) -> Response:
    """The model hears the reason, and nobody is asked about that intent again in that task."""
    await access.require_decider(gate, who, id)
    return Json(await gate.reject(id, by=who, reason=body.reason, revision=body.revision))


@router.get("/v1/executions", response_model=shapes.Page[Execution])
async def list_executions(gate: OpenGate, who: Caller, wanted: Annotated[shapes.ExecutionsQuery, Query()]) -> Response:
    """Writes in the ledger. Those of others need `callgate:audit` or, while unsettled, `callgate:resolve`."""
    unsettled = bool(wanted.attention) or (wanted.state or "").upper() in access.UNSETTLED
    with explained():
        return await _page(gate, who, await gate.executions(**_scoped(who, wanted, unsettled=unsettled)))


@router.get("/v1/executions/{id}", response_model=Execution)
async def get_execution(gate: OpenGate, who: Caller, id: str) -> Response:
    """One write, if the caller may see it."""
    return Json(await _seen(gate, who, await gate.executions(id=id), "execution"))


@router.post("/v1/executions/{id}/resolve", response_model=Execution)
async def resolve(gate: OpenGate, who: Caller, id: str, body: shapes.Resolve) -> Response:
    """Settle an unknown or accepted write. Needs `callgate:resolve`."""
    access.require(who, RESOLVE)
    if not await gate.executions(id=id, tenant=access.tenant_scope(who)):
        raise Problem(404, "There is no such execution.")
    with explained(409):
        return Json(await gate.resolve(id, by=who, **vars(body)))


@router.get("/v1/plans", response_model=shapes.Page[PlanRun])
async def list_plans(gate: OpenGate, who: Caller, wanted: Annotated[shapes.PlansQuery, Query()]) -> Response:
    """Those of others need `callgate:audit` or, while they need attention, `callgate:resolve`."""
    unsettled = (wanted.state or "").lower() == "needs_attention"
    with explained():
        return await _page(gate, who, await gate.plans(**_scoped(who, wanted, unsettled=unsettled)))


@router.get("/v1/plans/{id}", response_model=PlanRun)
async def get_plan(gate: OpenGate, who: Caller, id: str) -> Response:
    """One plan, if the caller may see it."""
    return Json(await _seen(gate, who, await gate.plans(id=id), "plan"))


async def _require_plan(gate: Gate, who: Principal, id: str) -> None:
    access.require(who, RESOLVE)
    if not await gate.plans(id=id, tenant=access.tenant_scope(who)):
        raise Problem(404, "There is no such plan.")


@router.post("/v1/plans/{id}/retry", response_model=shapes.PlanResult)
async def retry_plan(gate: OpenGate, who: Caller, id: str, body: shapes.Retry | None = None) -> Response:
    """Try again what stopped a plan. Needs `callgate:resolve`."""
    await _require_plan(gate, who, id)
    with explained(409):
        return Json(plan_json(await gate.retry_plan(id, by=who, **dict(body or ()))))


@router.post("/v1/plans/{id}/abort", response_model=shapes.PlanResult)
async def abort_plan(gate: OpenGate, who: Caller, id: str, body: shapes.Decision | None = None) -> Response:
    """Give a plan up, undoing it if all of it can be. Needs `callgate:resolve`."""
    await _require_plan(gate, who, id)
    with explained(409):
        return Json(plan_json(await gate.abort_plan(id, by=who, revision=body.revision if body else None)))


@router.get("/v1/switches", response_model=list[Switch])
async def list_switches(gate: OpenGate, who: Caller) -> Response:
    """The kill switches that are on for the caller's tenant. Needs `callgate:switch` or `callgate:audit`."""
    return Json([vars(switch) for switch in await access.switches(gate, who)])


@router.post("/v1/switches/disable", response_model=Switch)
async def disable(gate: OpenGate, who: Caller, body: shapes.Disable) -> Response:
    """Switch off the calls that match all that is given. Needs `callgate:switch`."""
    with explained():
        return Json(await gate.disable(by=who, **vars(body)))


@router.post("/v1/switches/enable", response_model=list[Switch])
async def enable(gate: OpenGate, who: Caller, body: shapes.Enable) -> Response:
    """Lift the switches that were made with this scope, and return them. Needs `callgate:switch`."""
    return Json([vars(switch) for switch in await gate.enable(by=who, **vars(body))])


@router.get("/v1/audit", response_model=shapes.Page[AuditEvent])
async def list_audit(gate: OpenGate, who: Caller, wanted: Annotated[shapes.AuditQuery, Query()]) -> Response:
    """The audit trail. The events of others need `callgate:audit`."""
    with explained():
        return await _page(gate, who, await gate.audit(**_scoped(who, wanted)))


@router.get("/v1/events", response_model=shapes.Feed[AuditEvent])
async def follow_events(
    request: Request, gate: OpenGate, who: Caller, wanted: Annotated[shapes.EventsQuery, Query()]
) -> Response:
    """The audit trail as a feed without gaps, from all processes. The events of others need `callgate:audit`."""
    scope = access.scope(who, wanted.tenant, wanted.user)
    with explained():
        found = await feed.following(
            gate, wanted.after, wanted.wait, wanted.limit, tenant=scope["tenant"], user=scope["user"]
        )
    if wanted.wait:
        # The credential may have been revoked, or have lost its rights, during the wait.
        await authenticate(request)
        if access.scope(request.state.principal, wanted.tenant, wanted.user) != scope:
            raise PermissionError(f"The rights of {who.user} have changed. Ask again.")
    return await _listed(gate, who, found.items, next=found.next, more=found.more)


@router.get("/v1/audit/verify", response_model=AuditCheck)
async def verify_audit(gate: OpenGate, who: Caller, head: shapes.Name | None = None) -> Response:
    """Check every tenant's events, and that a `head` kept earlier is still in the chain. Needs `callgate:admin`."""
    access.require(who, ADMIN)
    with explained():
        return Json(await gate.verify_audit(head))
