"""Does this write need people's yes, and does it have it?

If it has, the claim will spend the approval. If it hasn't, the `request` gate asks for it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ...contract.options import REQUESTER, Approval
from ...contract.refusals import Refusal, error, refusal
from ...contract.secrets.redaction import hide
from ...protocol.places import unfilled
from ...store.sql import Conflict
from ...store.tables import approvals
from ...store.tables.approvals import LIVE, ApprovalRow
from ..actions import decisions
from ..call import hooks, keys
from ..call.adoption import adopt
from ..call.call import Call
from ..call.kinds import ASKING, COMMITTING, Kind
from ..call.preview import preview
from . import quota
from .check import LOOK_AGAIN, LookAgain
from .overtaken import is_overtaken
from .supersession import make_way


def concerned(call: Call) -> bool:
    """A request advances its resource's revision, so without one there is no request about this write."""
    if call.tool.approvals or call.proposal.kind in ASKING or call.proposal.kind in COMMITTING:
        return True
    view = call.draft.view
    return bool(view.revision or view.spelt_revision) or not call.draft.keys.intent_fixes_resource


async def check(call: Call) -> LookAgain | None:
    proposal, draft = call.proposal, call.draft
    found = await _concerning(call)
    rejections = [approval for approval in found if approval.state == "rejected"]
    for approval in rejections:
        if draft.keys.intent in _intents(call, approval):
            raise rejected(call, approval)
    mine = None if proposal.edit else await _own(call, found)
    if mine is None and proposal.approved is None and any(one.editable for one in call.tool.approvals):
        await _require_unedited(call)
    if not (proposal.dry_run or proposal.edit or proposal.kind in COMMITTING or draft.sent):
        await make_way(call, [other for other in found if other is not mine], is_new=mine is None)
    if mine is None:
        await _ask_afresh(call, rejections)
        return None
    _join_plan(call, mine)
    if mine.state == "pending":
        draft.approval, draft.needed = mine, tuple(unfilled(mine.needed, mine.agreed))
        return None
    if await call.compute(_must_start_over, call, mine):
        return LOOK_AGAIN
    await _use(call, mine, rejections)
    return None


def _intents(call: Call, approval: ApprovalRow) -> tuple[str, ...]:
    """A request's own intent and, if it is an approver's edit, that of the call as the model made it."""
    original = approvals.requested(call.engine.vault, approval).edited_from[:1] if approval.replaces else ()
    return approval.intent, *original


async def _require_unedited(call: Call) -> None:
    """An edit may have closed the call's request since the call began. Asking again would go behind the editor."""
    engine, its_keys = call.engine, call.draft.keys
    fingerprint = await call.compute(keys.fingerprint, engine.vault, call.tool, its_keys, call.arguments)
    if original := await approvals.last_edited(engine.store, its_keys.intent, fingerprint):
        edited = await approvals.as_edited(engine.store, original)
        if await decisions.still_decides(engine, edited):
            message = "An approver has just changed this call. The identical call will tell you how that stands."
            raise refusal("RESOURCE_BUSY", message, retry_after=1)


async def request_for(call: Call) -> ApprovalRow | None:
    """The open request that was made for this very call, if there is one."""
    return await _own(call, await _concerning(call))


async def _concerning(call: Call) -> list[ApprovalRow]:
    engine, origin, draft = call.engine, call.origin, call.draft
    scope = keys.scope_of(engine.vault, origin, call.tool.name)
    # The standing task never ends, so a rejection there mustn't hold for ever.
    rejected_since = 0 if origin.task else draft.view.now - engine.limits.repeat_window
    resources = draft.keys.resource, draft.keys.spelt_resource
    return await approvals.concerning(engine.store, scope, resources, draft.keys.intent, rejected_since)


async def _own(call: Call, found: list[ApprovalRow]) -> ApprovalRow | None:
    """The request that was made for this very call."""
    draft, wanted = call.draft, call.proposal.approval_id
    fingerprint = await call.compute(keys.fingerprint, call.engine.vault, call.tool, draft.keys, call.arguments)
    for approval in found:
        spent_on_it = draft.reclaimed is not None and approval.execution_id == draft.reclaimed.id
        usable = approval.state in LIVE or (approval.state == "spent" and spent_on_it)
        if usable and approval.fingerprint == fingerprint and wanted in (None, approval.id):
            return approval
    if wanted is None:
        return None
    latest = await approvals.load(call.engine.store, wanted)
    if latest is None or latest.fingerprint != fingerprint:
        raise invalid(wanted, "The tool has changed since this was approved.")
    if any(approval.id == wanted for approval in found):
        raise invalid(wanted, "Its attempt failed, and a later call has taken its place.")
    # It was spent, closed or reversed a moment ago.
    raise Conflict


async def _ask_afresh(call: Call, rejections: list[ApprovalRow]) -> None:
    """Works out whose yes a call needs that has no request yet."""
    draft, declared = call.draft, call.tool.approvals
    draft.applying = await _applying(call, range(len(declared)))
    if rejections and not draft.applying:
        # Otherwise a refund that was refused could be made in smaller parts.
        draft.applying = declared[:1] or (Approval(rejections[0].approver),)
    if call.proposal.kind in (Kind.PREPARE, Kind.ASK) and not draft.applying:
        draft.applying = (Approval(REQUESTER),)
    draft.needed = _places(draft.applying)


async def _applying(call: Call, indexes: Iterable[int]) -> tuple[Approval, ...]:
    """Which of the tool's approvals, of those at these indexes, are needed. For the rest, allowances are set aside."""
    needed = []
    for index in indexes:
        approval, when = call.tool.approvals[index], call.tool._hooks.when.get(index)
        if await hooks.demand(call, when, bool) if when else approval.allowance is None:
            needed.append(approval)
        elif approval.allowance:
            share = await quota.share(call, approval.allowance, f"allowance {index}" if index else "allowance")
            if share.fits:
                call.draft.spendings.append(share.take)
            else:
                needed.append(approval)
    return tuple(needed)


def _places(applying: Iterable[Approval]) -> tuple[str, ...]:
    """A permission for each person whom these approvals ask for."""
    places = [approval.approver for approval in applying for _ in range(approval.count)]
    # There is only one requester, whose one yes meets every approval that asks for it.
    return tuple(one for at, one in enumerate(places) if one != REQUESTER or at == places.index(REQUESTER))


def _must_start_over(call: Call, approval: ApprovalRow) -> bool:
    """Whether the earlier gates have judged something else than what was approved, or a principal who may be gone."""
    draft, engine = call.draft, call.engine
    changed = call.approved is None and adopt(call, approvals.requested(engine.vault, approval))
    if changed:
        draft.keys, draft.ruled_at = keys.of(engine.store, call.tool, call.proposal, call.arguments), None
    call.rights_are_old = changed or (engine.settings.identity is not None and not call.identified)
    return call.rights_are_old


async def _use(call: Call, approval: ApprovalRow, rejections: list[ApprovalRow]) -> None:
    """Sets an approval aside for the claim, or voids it if it no longer covers what would run."""
    engine, draft, declared = call.engine, call.draft, call.tool.approvals
    if await is_overtaken(call, approval):
        why = "A later write has set the same thing, and this one would have overwritten it."
        await decisions.overtaken(engine, approval, why)
        raise invalid(approval.id, why)
    given = Counter(approval.needed)
    short_of = Counter(_places(declared)) - given
    others = await _applying(call, [index for index, one in enumerate(declared) if one.approver in short_of])
    if Counter(_places(others)) - given:
        why = "It now needs approval by someone else."
    elif (await preview(call)).digest != approvals.requested(engine.vault, approval).preview_hash:
        why = "What it would do has changed since it was approved."
    else:
        call.audit.facts |= {"approval_id": approval.id, "approver": approval.decided_by}
        if len(approval.agreed) > 1:
            call.audit.facts["approvers"] = [yes.user for yes in approval.agreed]
        call.audit.gates["approval"] = "approved"
        draft.approval = approval
        draft.spendings.append(lambda execution_id, _: [approvals.spend(engine.vault, approval, execution_id)])
        return
    if not call.proposal.dry_run:
        await decisions.close(engine, approval, "void", why)
    if call.proposal.kind in COMMITTING:
        raise invalid(approval.id, why)
    await _ask_afresh(call, rejections)
    if not draft.needed:
        draft.needed = approval.needed


def _join_plan(call: Call, approval: ApprovalRow) -> None:
    if approval.plan_id and not call.proposal.plan_id:
        # The identical call makes the step's write, as a commit does.
        call.proposal = call.proposal.under(approval, approvals.requested(call.engine.vault, approval))
        call.audit.facts |= {"plan_id": approval.plan_id, "step": approval.step_id}
        call.conceal(call.proposal.secrets)


def rejected(call: Call, approval: ApprovalRow) -> Refusal:
    reason = hide(approvals.note(call.engine.vault, approval), call.secrets)
    return Refusal(error("APPROVAL_REJECTED", f"This was rejected: {reason}"), approval_id=approval.id)


def invalid(approval_id: str | None, why: str) -> Refusal:
    return Refusal(error(approvals.INVALID, why), approval_id=approval_id)
