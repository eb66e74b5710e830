"""Does this write need a person's yes, and does it have one?

If it has, the claim will spend it. If it hasn't, the `request` gate asks for it.
"""

from __future__ import annotations

from typing import NamedTuple

from ...contract.options import REQUESTER
from ...contract.refusals import Refusal, error
from ...contract.secrets.redaction import hide
from ...store.sql import Conflict
from ...store.tables import approvals
from ...store.tables.approvals import LIVE, ApprovalRow
from ..actions import decisions
from ..call import hooks, keys
from ..call.call import Call
from ..call.draft import UNREAD
from ..call.kinds import Kind
from . import quota
from .check import LOOK_AGAIN, LookAgain


class _Need(NamedTuple):
    """Whose yes a call needs, or else the part of the allowance by which it needs nobody's."""

    approver: str | None = None
    allowance: quota.Share | None = None


def concerned(call: Call) -> bool:
    """A request advances its resource's revision, so without one there is no request about this write."""
    if call.tool.approval or call.proposal.kind in (Kind.PREPARE, Kind.COMMIT):
        return True
    view = call.draft.view
    # A request of format 1 has advanced the resource as it was spelt, whose revision a view doesn't have.
    is_respelt = view is not UNREAD and call.draft.keys.resource != call.draft.keys.spelt_resource
    return view.revision is not None or is_respelt or not call.draft.keys.intent_fixes_resource


async def check(call: Call) -> LookAgain | None:
    proposal, draft, policy = call.proposal, call.draft, call.tool.approval
    found = await _concerning(call)
    rejections = [approval for approval in found if approval.state == "rejected"]
    for approval in rejections:
        if approval.intent == draft.keys.intent:
            raise rejected(call, approval)
    mine = await _own(call, found)
    if not (proposal.dry_run or proposal.kind is Kind.COMMIT or draft.sent):
        await _supersede(call, [other for other in found if other is not mine and other.resource in _resources(call)])
    if mine and mine.state == "pending":
        draft.approver = mine.approver
        _adopt(call, mine)
        return None
    if mine and call.engine.settings.identity and not call.identified:
        # Its approval may have taken hours.
        call.rights_are_old = True
        return LOOK_AGAIN
    need = _Need() if mine and policy and mine.approver == policy.approver else await _needed(call, rejections)
    if mine:
        await _use(call, mine, need)
    else:
        draft.approver = need.approver or (REQUESTER if proposal.kind is Kind.PREPARE else None)
    if need.allowance:
        draft.spendings.append(need.allowance.take)
    return None


async def _concerning(call: Call) -> list[ApprovalRow]:
    engine, origin, draft = call.engine, call.origin, call.draft
    scope = keys.scope_of(engine.vault, origin, call.tool.name)
    found = await approvals.concerning(engine.store, scope, _resources(call), draft.keys.intent)
    if origin.task:
        return found
    since = draft.view.now - engine.limits.repeat_window
    return [one for one in found if one.state != "rejected" or (one.decided_at or draft.view.now) > since]


def _resources(call: Call) -> tuple[str, str]:
    return call.draft.keys.resource, call.draft.keys.spelt_resource


async def _own(call: Call, found: list[ApprovalRow]) -> ApprovalRow | None:
    """The request that was made for this very call."""
    draft, wanted = call.draft, call.proposal.approval_id
    fingerprint = keys.fingerprint(call.engine.vault, call.tool, draft.keys, call.arguments)
    for approval in found:
        spent_on_it = draft.reclaimed is not None and approval.execution_id == draft.reclaimed.id
        usable = approval.state in LIVE or (approval.state == "spent" and spent_on_it)
        if usable and approval.fingerprint == fingerprint and wanted in (None, approval.id):
            return approval
    if wanted is None:
        return None
    latest = await approvals.load(call.engine.store, wanted)
    if latest and latest.fingerprint == fingerprint and latest not in found:
        # It was spent, closed or reversed a moment ago.
        raise Conflict
    raise invalid(wanted, "The tool has changed since this was approved.")


async def _needed(call: Call, rejections: list[ApprovalRow]) -> _Need:
    policy, when = call.tool.approval, call.tool._hooks.when
    if rejections:
        return _Need(policy.approver if policy else rejections[0].approver)
    if policy is None:
        return _Need()
    if await hooks.demand(call, when, bool) if when else policy.allowance is None:
        return _Need(policy.approver)
    if policy.allowance is None:
        return _Need()
    share = await quota.share(call, policy.allowance, "allowance")
    return _Need(allowance=share) if share.fits else _Need(policy.approver)


async def _use(call: Call, approval: ApprovalRow, need: _Need) -> None:
    """Sets an approval aside for the claim, or voids it if it no longer covers what would run."""
    engine, draft = call.engine, call.draft
    if need.approver not in (None, approval.approver):
        why = "It now needs approval by someone else."
    elif (await hooks.preview(call))[1] != approvals.requested(engine.vault, approval).preview_hash:
        why = "What it would do has changed since it was approved."
    else:
        call.audit.facts |= {"approval_id": approval.id, "approver": approval.decided_by}
        call.audit.gates["approval"] = "approved"
        _adopt(call, approval)
        draft.spendings.append(lambda execution_id, _: [approvals.spend(approval, execution_id)])
        return
    if not call.proposal.dry_run:
        await decisions.close(engine, approval, "void", why)
    if call.proposal.kind is Kind.COMMIT:
        raise invalid(approval.id, why)
    draft.approver = need.approver or approval.approver


def _adopt(call: Call, approval: ApprovalRow) -> None:
    call.draft.approval = approval
    if approval.plan_id and not call.proposal.plan_id:
        # The identical call makes the step's write, as a commit does.
        call.proposal = call.proposal.under(approval, approvals.requested(call.engine.vault, approval))
        call.audit.facts |= {"plan_id": approval.plan_id, "step": approval.step_id}
        call.conceal(call.proposal.secrets)


async def _supersede(call: Call, others: list[ApprovalRow]) -> None:
    plan = call.proposal.plan_id
    for approval in others:
        if not approval.closed and (plan is None or approval.plan_id != plan):
            await decisions.close(call.engine, approval, "superseded", "A later, different call took its place.")


def rejected(call: Call, approval: ApprovalRow) -> Refusal:
    reason = hide(approvals.note(call.engine.vault, approval), call.secrets)
    return Refusal(error("APPROVAL_REJECTED", f"This was rejected: {reason}"), approval_id=approval.id)


def invalid(approval_id: str | None, why: str) -> Refusal:
    return Refusal(error("APPROVAL_INVALID", why), approval_id=approval_id)
