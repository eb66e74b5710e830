"""The approval gate: does this call need a person's yes, and does it have one?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...contract.options import REQUESTER, Approval
from ...contract.refusals import Refusal, error
from ...contract.result import Result
from ...contract.returns import hide
from ...contract.secrets.redaction import scrub
from ...contract.values import dumps, printable
from ...store.sql import Conflict, Now, Statement, insert
from ...store.tables import approvals, revisions
from ...store.tables.approvals import LIVE, ApprovalRow
from ...store.tables.executions import View
from ...store.tables.requests import Request
from ..actions import decisions
from ..call import hooks
from ..call import keys as keying
from ..call.call import Call
from ..call.keys import Keys
from . import admit, quotas

_STAND_IN = Approval(REQUESTER)


@dataclass(frozen=True, slots=True)
class Consent:
    """Either the call may run, by `ticket` or `allowance` or freely, or it waits for `approver`."""

    approver: str | None = None
    ticket: ApprovalRow | None = None
    allowance: quotas.Share | None = None

    def spend(self, execution_id: str, revision: str) -> list[Statement]:
        statements = self.allowance.take(execution_id, revision) if self.allowance else []
        if self.ticket:
            statements.append(approvals.change(self.ticket, in_time=True, state="spent", execution_id=execution_id))
        return statements


FREE = Consent()


async def consent(call: Call, keys: Keys, view: View, holder: str, *, retrying: bool) -> Consent:
    """`holder` is the execution that would be claimed again, if there is one."""
    proposal, policy = call.proposal, call.tool.approval
    unasked = view.revision is None and keys.intent_fixes_resource
    if proposal.by_rule or (unasked and not (policy or proposal.prepare or proposal.approval_id)):
        return FREE
    with call.trail.gate("approval"):
        tickets = await _concerning(call, keys, view.now)
        rejections = [ticket for ticket in tickets if ticket.state == "rejected"]
        for ticket in rejections:
            if ticket.intent == keys.intent:
                raise rejected(call, ticket)
        mine = await _own(call, keys, tickets, holder)
        if not (proposal.dry_run or proposal.approval_id or retrying):
            await _supersede(call, [t for t in tickets if t is not mine and t.resource == keys.resource])
        if mine and mine.state == "pending":
            return Consent(mine.approver, mine)
        if mine and policy and mine.approver == policy.approver:
            needed = FREE
        else:
            needed = await _needed(call, rejections, holder)
        if mine:
            return await _granted(call, mine, needed)
        return Consent(needed.approver or REQUESTER) if proposal.prepare else needed


async def _concerning(call: Call, keys: Keys, now: float) -> list[ApprovalRow]:
    engine, origin = call.engine, call.origin
    scope = keying.scope_of(engine.vault, origin, call.tool.name)
    tickets = await approvals.concerning(engine.store, scope, keys.resource, keys.intent)
    if origin.task:
        return tickets
    window = engine.limits.repeat_window
    return [t for t in tickets if t.state != "rejected" or now - (t.decided_at or now) < window]


async def _own(call: Call, keys: Keys, tickets: list[ApprovalRow], holder: str) -> ApprovalRow | None:
    fingerprint, wanted = keying.fingerprint(call, keys), call.proposal.approval_id
    for ticket in tickets:
        usable = ticket.state in LIVE or (ticket.state == "spent" and ticket.execution_id == holder)
        if usable and ticket.fingerprint == fingerprint and wanted in (None, ticket.id):
            return ticket
    if wanted is None:
        return None
    ticket_now = await approvals.load(call.engine.store, wanted)
    if ticket_now and ticket_now.fingerprint == fingerprint and ticket_now not in tickets:
        # It was spent, closed or reversed a moment ago.
        raise Conflict
    raise invalid(wanted, "The tool has changed since this was approved.")


async def _needed(call: Call, rejections: list[ApprovalRow], holder: str) -> Consent:
    policy, when = call.tool.approval, call.tool._hooks.when
    if rejections:
        return Consent(policy.approver if policy else rejections[0].approver)
    if policy is None:
        return FREE
    if await hooks.demand(call, when, bool) if when else policy.allowance is None:
        return Consent(policy.approver)
    if policy.allowance is None:
        return FREE
    share = await quotas.share(call, policy.allowance, "allowance", holder)
    return Consent(allowance=share) if share.fits else Consent(policy.approver)


async def _granted(call: Call, ticket: ApprovalRow, needed: Consent) -> Consent:
    engine = call.engine
    if not call.proposal.deferred and engine.settings.identity:
        await admit.readmit(call)
    if needed.approver not in (None, ticket.approver):
        why = "It now needs approval by someone else."
    elif (await preview(call))[1] != approvals.requested(engine.vault, ticket).preview_hash:
        why = "What it would do has changed since it was approved."
    else:
        call.trail.facts |= {"approval_id": ticket.id, "approver": ticket.decided_by}
        call.trail.gates["approval"] = "approved"
        return Consent(ticket=ticket, allowance=needed.allowance)
    if not call.proposal.dry_run:
        await decisions.close(engine, ticket, "void", why)
    if call.proposal.approval_id:
        raise invalid(ticket.id, why)
    return Consent(needed.approver or ticket.approver)


async def _supersede(call: Call, tickets: list[ApprovalRow]) -> None:
    plan = call.proposal.plan_id
    for ticket in tickets:
        if not ticket.closed and (plan is None or ticket.plan_id != plan):
            await decisions.close(call.engine, ticket, "superseded", "A later, different call took its place.")


async def preview(call: Call) -> tuple[str, str]:
    """The text for a person, and a hash of the hook's own words by which a change is seen."""
    if hook := call.tool._hooks.preview:
        text = await hooks.demand(call, hook, str)
        return printable(scrub(text, call.trail.secrets)), call.engine.vault.hash("preview", text)
    listed = ", ".join(f"{name}={dumps(value)}" for name, value in call.trail.arguments.items())
    purpose = call.tool.description.strip().partition("\n")[0]
    return printable(f"{call.tool.name}({listed})" + (f"\n{purpose}" if purpose else "")), ""


def request_of(call: Call, arguments: dict[str, Any]) -> Request:
    tool, trail = call.tool, call.trail
    resource = tool.resource and keying.resource_name(tool.resource, trail.arguments)
    return Request(call.origin, arguments, trail.arguments, resource, trail.trace_id, secrets=call.proposal.secrets)


async def ask(call: Call, keys: Keys, view: View, needed: Consent) -> Result:
    """Store a request, unless the same one is waiting already."""
    engine, tool, proposal, origin = call.engine, call.tool, call.proposal, call.origin
    call.trail.gates["approval"] = "needs_approval"
    if ticket := needed.ticket:
        if proposal.plan_id and not ticket.plan_id:
            # Whoever commits it now makes the plan's write.
            await engine.store.commit([approvals.change(ticket, plan_id=proposal.plan_id, step_id=proposal.step_id)])
        return _waiting(call, ticket.id, ticket.approver, approvals.requested(engine.vault, ticket).preview)
    text, digest = await preview(call)
    made, ttl = engine.store.ids.new("ap"), float((tool.approval or _STAND_IN).ttl)
    request = request_of(call, call.arguments.given)._replace(
        key=proposal.key,
        undoes=proposal.undoes,
        preview=text,
        preview_hash=digest,
        undoable=tool._hooks.compensate is not None,
    )
    row = {
        "id": made,
        "revision": 0,
        "scope": keying.scope_of(engine.vault, origin, tool.name),
        "intent": keys.intent,
        "fingerprint": keying.fingerprint(call, keys),
        "resource": keys.resource,
        "tenant": origin.principal.tenant,
        "user_id": origin.principal.user,
        "task": origin.task,
        "tool": tool.name,
        "version": tool.version,
        "state": "pending",
        "closed": 0,
        "approver": needed.approver,
        "ttl": ttl,
        "created_at": Now(),
        "expires_at": Now(ttl),
        "updated_at": Now(),
        "plan_id": proposal.plan_id,
        "step_id": proposal.step_id,
        "request": request.seal(engine.vault, made),
    }
    result = _waiting(call, made, needed.approver, text)
    event = call.trail.answer(result, "approval_requested", asked=needed.approver, preview=text)
    await engine.store.commit(
        [revisions.advance(keys.resource, view.revision, event.id), insert(approvals.TABLE, row)], [event]
    )
    call.trail.answered = True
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


def rejected(call: Call, ticket: ApprovalRow) -> Refusal:
    reason = hide(approvals.note(call.engine.vault, ticket), call.trail.secrets)
    return Refusal(error("APPROVAL_REJECTED", f"This was rejected: {reason}"), approval_id=ticket.id)


def invalid(approval_id: str | None, why: str) -> Refusal:
    return Refusal(error("APPROVAL_INVALID", why), approval_id=approval_id)
