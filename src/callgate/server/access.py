"""Who may see and decide what. The API and the console both go by these rules.

A principal here has its roles expanded. A refusal is a PermissionError, unless it would show that another tenant's
record exists: then it is as if the record weren't there.
"""

from __future__ import annotations

import dataclasses
from typing import Any, TypeVar, Unpack

from .. import AuditEvent, Execution, PlanRun, internal
from ..contract.errors import ApprovalError
from ..contract.options import REQUESTER
from ..contract.principal import ADMIN, AUDIT, CONFIRM, METRICS, RESOLVE, SWITCH, Principal
from ..contract.sentences import Sentence
from ..gate import Gate
from ..store.pages import Filters, Page
from ..store.tables.approval_requests import ApprovalRequest
from ..store.tables.approvals import LIVE
from ..store.tables.controls import Switch

DELEGATE = "callgate:delegate"
UNSETTLED = ("UNKNOWN", "ACCEPTED")
_SCANNED = 500
Record = TypeVar("Record", Execution, PlanRun, ApprovalRequest)


def holds(who: Principal, *permissions: str) -> bool:
    """Whether `who` has any of these permissions, or is an admin."""
    return any(permission in who.permissions for permission in (ADMIN, *permissions))


def require(who: Principal, *permissions: str) -> None:
    """Raise PermissionError unless the principal holds one of these permissions."""
    if not holds(who, *permissions):
        raise PermissionError(
            Sentence(
                "{user} needs the permission {permission} for this.", user=who.user, permission=" or ".join(permissions)
            )
        )


def tenant_scope(who: Principal, tenant: str | None = None) -> str | None:
    """The tenant to filter by, given the one asked for. None is all of them, and only for an admin."""
    if ADMIN in who.permissions:
        return tenant
    if tenant not in (None, who.tenant):
        raise PermissionError(Sentence("{user} may see only the tenant {tenant}.", user=who.user, tenant=who.tenant))
    return who.tenant


def scope(who: Principal, tenant: str | None = None, user: str | None = None, *, unsettled: bool = False) -> Filters:
    """The `tenant` and `user` filters for a list of calls, executions or plans, given those asked for.

    `unsettled` says that the list holds only what waits for a person, which whoever may resolve it may see.
    """
    tenant = tenant_scope(who, tenant)
    if holds(who, AUDIT) or (unsettled and holds(who, RESOLVE)):
        return {"tenant": tenant, "user": user}
    if user not in (None, who.user):
        raise PermissionError(
            Sentence(
                "{user} needs the permission {permission} to read the calls of others.", user=who.user, permission=AUDIT
            )
        )
    return {"tenant": tenant, "user": who.user}


def metrics_scope(who: Principal, tenant: str | None = None) -> str | None:
    """The tenant whose figures `who` gets, with the names of its agents and plans; None is all of them."""
    require(who, AUDIT, METRICS)
    return tenant_scope(who, tenant)


def may_see(who: Principal, record: Execution | PlanRun | ApprovalRequest) -> bool:
    """Whether the record is the principal's own, or one that they audit, may decide or may have to settle."""
    if ADMIN in who.permissions:
        return True
    if record.tenant != who.tenant:
        return False
    if record.user == who.user or holds(who, AUDIT):
        return True
    if isinstance(record, ApprovalRequest):
        return internal.may_decide(who, record)
    if isinstance(record, PlanRun):
        return holds(who, RESOLVE) and record.state == "needs_attention"
    return holds(who, RESOLVE) and (record.state in UNSETTLED or record.attention is not None)


def as_seen_by(who: Principal, record: Record) -> Record:
    """What other users have done to a request's resource is for those who decide or audit it, not for its agent."""
    if not isinstance(record, ApprovalRequest) or holds(who, AUDIT) or may_decide(who, record):
        return record
    own: dict[str, Any] = {"related": tuple(one for one in record.related if one.user == who.user)}
    return dataclasses.replace(record, **own)


async def may_open(gate: Gate, who: Principal, record: Execution | PlanRun | ApprovalRequest) -> bool:
    """Whether `may_see` holds, or the record is what came of something that `who` may decide or settle."""
    if may_see(who, record):
        return True
    if record.tenant != who.tenant or isinstance(record, ApprovalRequest):
        return False
    if isinstance(record, PlanRun):
        return holds(who, RESOLVE) and await _has_needed_a_person(gate, record)
    for request in await gate.approvals(id=record.approval_id) if record.approval_id else ():
        if internal.may_decide(who, request):
            return True
    if not holds(who, RESOLVE):
        return False
    for plan in await gate.plans(id=record.plan_id) if record.plan_id else ():
        if await _has_needed_a_person(gate, plan):
            return True
    events = await gate.audit(execution_id=record.id, limit=_SCANNED)
    return any(event.kind == "unknown" or "attention" in event.detail or is_verdict(event) for event in events)


async def _has_needed_a_person(gate: Gate, plan: PlanRun) -> bool:
    if plan.state == "needs_attention" or any(step.status == "unknown" for step in plan.steps):
        return True
    for kind in ("plan_needs_attention", "plan_aborting"):
        events = await gate.audit(
            kind=kind, tenant=plan.tenant, user=plan.user, task=plan.task or "", newest_first=True
        )
        if any(event.plan_id == plan.id for event in events):
            return True
    return False


def is_verdict(event: AuditEvent) -> bool:
    """Whether the event is a person's saying that a write did or didn't happen."""
    return event.by is not None and event.kind in ("succeeded", "failed", "acknowledged")


def may_allow_repeat(who: Principal, told: AuditEvent) -> bool:
    """Whether a repeat is wanted is for its user to say, and not their agent; or for someone who settles writes."""
    if (who.tenant, who.user) == (told.tenant, told.user) and CONFIRM in who.permissions:
        return True
    return ADMIN in who.permissions or (RESOLVE in who.permissions and who.tenant == told.tenant)


def require_repeater(who: Principal, told: AuditEvent) -> None:
    """Raise PermissionError unless `may_allow_repeat` holds."""
    if not may_allow_repeat(who, told):
        raise PermissionError(
            Sentence("Allowing a repeat is for its user, with callgate:confirm, or for someone with callgate:resolve.")
        )


def may_decide(who: Principal, request: ApprovalRequest) -> bool:
    """An agent acts as its user, so the user's own confirmation takes a permission that the agent lacks."""
    if not internal.may_decide(who, request):
        return False
    return CONFIRM in who.permissions if request.user == who.user else DELEGATE not in who.permissions


def require_confirm(who: Principal) -> None:
    """Raise PermissionError unless the credential is the user's own, rather than that of an agent acting for them."""
    if CONFIRM not in who.permissions:
        raise PermissionError(
            Sentence("Only the user can say this, so it needs the permission {permission}.", permission=CONFIRM)
        )


def require_delegate(who: Principal) -> None:
    """Raise PermissionError unless the credential may name the user whom it acts for. Being an admin isn't enough."""
    if DELEGATE not in who.permissions:
        raise PermissionError(f"{who.user} needs the permission {DELEGATE} to name a user.")


async def require_decider(gate: Gate, who: Principal, approval_id: str) -> None:
    """Call it before `gate.approve` and `gate.reject`, which check all the rest."""
    found = await gate.approvals(id=approval_id, tenant=who.tenant)
    if not found:
        raise ApprovalError("There is no such request for approval.", "missing")
    # Whichever yes it needs next. If it needs none of theirs, the gate says that they may not decide it.
    if found[0].user == who.user and REQUESTER in found[0].needed:
        require_confirm(who)
    elif DELEGATE in who.permissions:
        # It could ask in one user's name and approve in another's.
        raise PermissionError(
            Sentence(
                "A credential with {permission} can't decide a request that needs a second person.", permission=DELEGATE
            )
        )


async def approvals(gate: Gate, who: Principal, **filters: Unpack[Filters]) -> Page[ApprovalRequest]:
    """`gate.approvals`, less those that `who` may not see."""
    filters["tenant"] = tenant_scope(who, filters.get("tenant"))
    if holds(who, AUDIT):
        return await gate.approvals(**filters)
    approvers = {one.approver for tool in internal.setup(gate).catalogue for one in tool.approvals}
    # Spares an agent the reading of every request ever made. Open ones are few, and may name a former approver.
    if approvers.isdisjoint(who.permissions) and (filters.get("state") or "").lower() not in LIVE:
        filters["user"] = filters.get("user") or who.user
    limit, filters["limit"] = filters.get("limit", 1000), _SCANNED
    seen: list[ApprovalRequest] = []
    while True:
        page = await gate.approvals(**filters)
        seen += [as_seen_by(who, request) for request in page if may_see(who, request)]
        if len(seen) > limit or page.next is None:
            return Page(seen[:limit], seen[limit - 1].id if len(seen) > limit else None)
        filters["after"] = page.next


async def switches(gate: Gate, who: Principal) -> list[Switch]:
    """The switches that bear on the tenant of `who`."""
    require(who, SWITCH, AUDIT)
    tenant = tenant_scope(who)
    return [switch for switch in await gate.switches() if tenant is None or switch.tenant in (None, tenant)]
