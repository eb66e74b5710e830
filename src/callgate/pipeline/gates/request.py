"""Asks for the approval that a write still needs, unless the same request is waiting already."""

from __future__ import annotations

from ...contract.options import REQUESTER, Approval
from ...contract.result import Result
from ...protocol.change import Now
from ...store.sql import insert
from ...store.tables import approvals, revisions
from ..call import hooks, keys
from ..call.call import Call
from ..call.kinds import Kind

_STAND_IN = Approval(REQUESTER)


def wanted(call: Call) -> bool:
    """`prepare` never runs the write, even one that has been approved."""
    return bool(call.draft.approver or call.proposal.kind is Kind.PREPARE) and not call.proposal.dry_run


async def check(call: Call) -> Result:
    engine, proposal = call.engine, call.proposal
    call.audit.gates["approval"] = "needs_approval"
    if (approval := call.draft.approval) is None:
        return await _store_request(call)
    if proposal.plan_id and not approval.plan_id:
        # Whoever commits it now makes the plan's write.
        await engine.store.commit([approvals.change(approval, plan_id=proposal.plan_id, step_id=proposal.step_id)])
    return _waiting(call, approval.id, approval.approver, approvals.requested(engine.vault, approval).preview)


async def _store_request(call: Call) -> Result:
    engine, tool, proposal, origin, draft = call.engine, call.tool, call.proposal, call.origin, call.draft
    text, digest = await hooks.preview(call)
    made, ttl = engine.store.ids.new("ap"), float((tool.approval or _STAND_IN).ttl)
    request = call.request(call.arguments.given)._replace(
        key=proposal.key,
        undoes=proposal.undoes,
        preview=text,
        preview_hash=digest,
        undoable=tool._hooks.compensate is not None,
    )
    row = {
        "id": made,
        "revision": 0,
        "scope": keys.scope_of(engine.vault, origin, tool.name),
        "intent": draft.keys.intent,
        "fingerprint": keys.fingerprint(engine.vault, tool, draft.keys, call.arguments),
        "resource": draft.keys.resource,
        "tenant": origin.principal.tenant,
        "user_id": origin.principal.user,
        "task": origin.task,
        "tool": tool.name,
        "version": tool.version,
        "state": "pending",
        "closed": 0,
        "approver": draft.approver,
        "ttl": ttl,
        "created_at": Now(),
        "expires_at": Now(ttl),
        "updated_at": Now(),
        "plan_id": proposal.plan_id,
        "step_id": proposal.step_id,
        "request": request.seal(engine.vault, made),
    }
    result = _waiting(call, made, draft.approver, text)
    event = call.audit.answer(result, "approval_requested", asked=draft.approver, preview=text)
    lock = revisions.advance(draft.keys.resource, draft.view.revision, event.id)
    await engine.store.commit([lock, insert(approvals.TABLE, row)], [event])
    call.answer_is_stored = True
    return result


def _waiting(call: Call, approval_id: str, approver: str | None, text: str | None) -> Result:
    who = "the user's confirmation" if approver == REQUESTER else "approval by someone else"
    return call.result(
        "needs_approval",
        approval_id=approval_id,
        preview=text,
        message=f"Nothing has been done yet: this waits for {who}, which is given outside this conversation.",
        next_actions=("Tell the user what is waiting. Once it is approved, the identical call runs it.",),
    )
