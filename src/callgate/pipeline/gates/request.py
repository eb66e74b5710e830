"""Asks for the approval that a write still needs, unless the same request is waiting already."""

from __future__ import annotations

from collections.abc import Sequence

from ...contract.options import REQUESTER, Approval
from ...contract.result import Result
from ...contract.secrets.redaction import hide
from ...protocol.places import unfilled
from ...store.audit.events import EventRow
from ...store.sql import Statement
from ...store.tables import approvals, names, revisions
from ...store.tables.approvals import ApprovalRow
from ...store.tables.requests import Request
from ..actions import decisions
from ..call import keys
from ..call.call import Call
from ..call.kinds import ASKING, Kind
from ..call.preview import Preview, preview

_WAITS_FOR_OTHERS = 3 * 86400.0
_WAITS_FOR_REQUESTER = _LASTS = 900.0


def wanted(call: Call) -> bool:
    return bool(call.draft.needed or call.proposal.kind in ASKING) and not call.proposal.dry_run


async def check(call: Call) -> Result:
    engine, proposal = call.engine, call.proposal
    call.audit.gates["approval"] = "needs_approval"
    if (approval := call.draft.approval) is None:
        return await _store_request(call)
    changed: dict[str, object] = {}
    if proposal.plan_id and not approval.plan_id:
        # Whoever commits it now makes the plan's write.
        changed |= {"plan_id": proposal.plan_id, "step_id": proposal.step_id}
    if proposal.kind is Kind.PREPARE and approval.runs and approval.state == "pending":
        changed["runs"] = 0
    statements = [approvals.change(engine.vault, approval, in_time=False, **changed)] if changed else []
    if statements := statements + _naming(call, approval):
        await engine.store.commit(statements)
    text = hide(approvals.requested(engine.vault, approval).preview, call.secrets)
    return waiting(call, approval._replace(runs=0) if "runs" in changed else approval, text)


async def _store_request(call: Call) -> Result:
    engine, draft, edit = call.engine, call.draft, call.proposal.edit
    words = await preview(call)
    approval = _row(call, await call.compute(keys.fingerprint, engine.vault, call.tool, draft.keys, call.arguments))
    request = await call.compute(_request, call, words)
    approval = approval._replace(request=await call.compute(request.seal, engine.vault, approval.id))
    more = _naming(call, approval)
    events: list[EventRow] = []
    if edit:
        approval, closing, events = await decisions.edited(engine, edit, approval)
        more += [closing, names.pass_on(approval.task, edit.of.id, approval.id)]
    result = waiting(call, approval, words.for_model)
    if approval.state == "pending":
        asked = call.audit.answer(result, "approval_requested", asked=approval.approver, preview=words.for_trail)
    else:
        asked = call.audit.answer(result, preview=words.for_trail)
    lock = revisions.advance(draft.keys.resource, draft.view.revision, asked.id)
    await engine.store.commit([lock, approvals.create(engine.vault, approval), *more], [asked, *events])
    call.answer_is_stored = True
    return result


def _naming(call: Call, approval: ApprovalRow) -> list[Statement]:
    """The request may run by itself. If this very call then arrives again, that write is its answer, however late."""
    delivery = call.delivery
    return [names.bind(call.origin.task, delivery.name, approval.id, delivery.detail)] if delivery else []


def _row(call: Call, fingerprint: str) -> ApprovalRow:
    vault, tool, proposal, origin, draft = call.engine.vault, call.tool, call.proposal, call.origin, call.draft
    # An edit that brings a call below every threshold has been decided by its editor all the same.
    needed = draft.needed or (decisions.places_of(proposal.edit.by, proposal.edit.of)[:1] if proposal.edit else ())
    waits, lasts = _times(draft.applying or tool.approvals, needed)
    on_commit = proposal.kind is Kind.PREPARE or any(one.run == "on_commit" for one in draft.applying)
    if proposal.edit and not proposal.edit.of.runs:
        on_commit = True
    return ApprovalRow(
        id=call.engine.store.ids.new("ap"),
        scope=keys.scope_of(vault, origin, tool.name),
        intent=draft.keys.intent,
        likeness=draft.keys.likeness,
        fingerprint=fingerprint,
        resource=draft.keys.resource,
        tenant=origin.principal.tenant,
        user_id=origin.principal.user,
        task=origin.task,
        tool=tool.name,
        version=tool.version,
        needed=needed,
        approver=needed[0],
        waits=waits,
        ttl=lasts,
        runs=int(not on_commit and needed != (REQUESTER,)),
        created_at=draft.view.now,
        expires_at=draft.view.now + waits,
        plan_id=proposal.plan_id,
        step_id=proposal.step_id,
        read_at=draft.view.now,
    )


def _times(applying: Sequence[Approval], needed: Sequence[str]) -> tuple[float, float]:
    """For how long a request waits, and for how long its approval lasts."""
    if declared := [float(one.ttl) for one in applying if one.ttl is not None]:
        return min(declared), min(declared)
    return _WAITS_FOR_REQUESTER if set(needed) == {REQUESTER} else _WAITS_FOR_OTHERS, _LASTS


def _request(call: Call, words: Preview) -> Request:
    tool, proposal, arguments = call.tool, call.proposal, call.arguments
    editable: dict[str, list[str]] = {}
    # A compensation with other arguments wouldn't undo its write, and yet would mark it as undone.
    for one in () if proposal.undoes else call.draft.applying:
        editable.setdefault(one.approver, []).extend(one.editable)
    request = call.request(arguments.given)._replace(
        resource=tool.resource and keys.resource_name(tool.resource, words.arguments),
        key=proposal.key,
        undoes=proposal.undoes,
        preview=words.for_approver,
        preview_hash=words.digest,
        undoable=tool._hooks.compensate is not None,
        for_approver=words.arguments,
        pinned=None if arguments.pinned == arguments.given else arguments.pinned,
        editable=editable,
    )
    if not (proposal.edit and (before := proposal.approved)):
        return request
    of = proposal.edit.of
    terms = keys.terms_of(call.engine.vault, tool, tool._schema.check(before.arguments, call.engine.limits, []).steady)
    edited = list(dict.fromkeys([*before.edited, *proposal.edit.names]))
    return request._replace(edited=edited, edited_from=before.edited_from or [of.intent, of.likeness, terms])


def waiting(call: Call, approval: ApprovalRow, text: str | None) -> Result:
    """The answer to a call whose request is open."""
    if approval.state == "pending":
        who = "the user's confirmation" if approval.approver == REQUESTER else "approval by someone else"
        message = f"Nothing has been done yet: this waits for {who}, which is given outside this conversation."
    else:
        message = "Nothing has been done yet: this has been approved, and is waiting to be run."
    if approval.runs and REQUESTER in unfilled(approval.needed, approval.agreed):
        # It doesn't run by itself if the user's yes is the last.
        then = "Once it is approved, make the identical call: that runs it, or tells you how it went."
    elif approval.runs:
        then = "Once it is approved it runs by itself, and the identical call then tells you how it went."
    else:
        then = "Once it is approved, the identical call runs it."
    return call.result(
        "needs_approval",
        approval_id=approval.id,
        preview=text,
        message=message,
        next_actions=(f"Tell the user what is waiting. {then}",),
    )
