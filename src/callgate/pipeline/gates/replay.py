"""Has this write been made before? `protocol.replay` says what that means for the call."""

from __future__ import annotations

from ...contract.refusals import Refusal, refusal
from ...contract.result import Result
from ...protocol.execution import FAILED, ExecutionRow, State
from ...protocol.replay import Asking, Match, Verdict, View, judge, matches
from ...store.tables import approvals, executions, repeats
from ...store.tables.approvals import ApprovalRow
from ...store.tables.repeats import RepeatRow
from ..actions import decisions
from ..call import keys
from ..call.call import Call
from ..call.draft import UNREAD
from ..call.kinds import Kind
from ..call.preview import preview
from ..execution import history, repetition
from ..execution.history import History
from . import resource
from .approval import invalid, rejected
from .check import Stop

_RUNS = (Verdict.RUN, Verdict.RUN_AS_REPEAT)


async def check(call: Call) -> Stop | None:
    view, proposal = call.draft.view, call.proposal
    may_be_edited = any(one.editable for one in call.tool.approvals)
    if view is UNREAD or not (view.has_writes or proposal.approval_id or proposal.undoes or may_be_edited):
        return None
    asking, approval = _asking(call), None
    if proposal.key is not None and view.by_key:
        _require_same_write(call, view.by_key, asking)
    if proposal.approval_id:
        approval = await approvals.load(call.engine.store, proposal.approval_id)
        view = view._replace(by_approval=await _spender(call, approval))
        asking = asking._replace(asked_at=approval.created_at if approval else 0)
        if view.by_approval and view.by_approval.reclaimable:
            # Its approval has run out, so this is all that it will ever come to.
            return view.by_approval
    if view.unheard is None and may_be_edited:
        view = view._replace(unheard=await _unheard_edit(call))
    if proposal.undoes:
        view = await _for_compensation(call, view, proposal.undoes)
    elif await history.is_compensation_of(call, view.undoable):
        call.draft.undoes = view.undoable and view.undoable.id

    runs = False
    for match in matches(view, asking):
        past = await history.read(call, match)
        at = call.engine.ledger.sighting(match.write, view.now).at
        verdict = judge(match, past.since, view, asking, call.policy, at)
        if verdict is Verdict.WAIT:
            if waited := await resource.wait_for_twin(call, match.write):
                return waited
        elif runs or verdict is Verdict.PASS:
            continue
        elif verdict in _RUNS:
            runs = True
            if verdict is Verdict.RUN_AS_REPEAT and past.repeat:
                _set_aside(call, past.repeat)
        else:
            call.audit.gates["replay"] = "seen before"
            if verdict is Verdict.DUPLICATE and approval and not proposal.dry_run:
                await decisions.fulfilled(call.engine, approval, match.write.id)
            if approval and proposal.kind is not Kind.APPROVED and not proposal.dry_run:
                await decisions.hear_failure(call.engine, approval, match.write)
            return await _answer(call, match, past, verdict)
    return None if runs else await _failed_unheard(call)


async def _unheard_edit(call: Call) -> ExecutionRow | None:
    """The write that an approver has made of this call in another task, if its user may not know of it yet."""
    for edited in await approvals.edits_of(call.engine.store, call.draft.keys.likeness):
        if edited.task != call.origin.task and edited.execution_id:
            seen = await call.engine.ledger.load(edited.execution_id)
            if seen and seen.write.unheard and (seen.write.holding or seen.write.state == State.SUCCEEDED):
                return seen.write
    return None


async def _failed_unheard(call: Call) -> ExecutionRow | None:
    """This very call's write, if that ran by itself and failed. Asking for approval again would hide the failure."""
    engine, write = call.engine, call.draft.view.by_key
    if not (write and write.approval_id and write.state == State.FAILED_FINAL and write.task == call.origin.task):
        return None
    if call.proposal.kind not in (Kind.PROPOSAL, Kind.ASK, Kind.COMPENSATION) or call.proposal.dry_run:
        return None
    approval = await approvals.load(engine.store, write.approval_id)
    if approval is None or not decisions.failed_unheard(engine, approval, write):
        return None
    fingerprint = await call.compute(keys.fingerprint, engine.vault, call.tool, call.draft.keys, call.arguments)
    if approval.fingerprint != fingerprint:
        return None
    await decisions.hear_failure(engine, approval, write)
    return write


def _asking(call: Call) -> Asking:
    draft, proposal, its = call.draft, call.proposal, call.draft.keys
    return Asking(
        task=call.origin.task,
        terms=_edited_into(call) or its.terms,
        given=its.given,
        verbatim=its.verbatim,
        with_nulls=its.with_nulls,
        has_key=its.key != its.intent,
        has_reply_id=proposal.reply_id is not None,
        commits=proposal.approval_id,
        joined=draft.joined,
        retrying=draft.sent > 0,
        compensates=proposal.undoes is not None,
    )


def _edited_into(call: Call) -> str | None:
    """The terms of the write that an approver has made of this call, which then stands for it."""
    view, terms = call.draft.view, call.draft.keys.terms
    for write in (view.by_link, view.by_key):
        if write and write.approval_id and terms in executions.requested(call.engine.vault, write).edited_from:
            return write.terms
    return None


async def _answer(call: Call, match: Match, past: History, verdict: Verdict) -> Result | ExecutionRow:
    if call.proposal.edit:
        raise refusal("INVALID_ARGUMENTS", "The changed call has been made already.")
    call.remark_on_edit(past.request)
    if verdict is Verdict.UNDONE:
        raise refusal(
            "ALREADY_COMPENSATED", "This very call was done, and has since been undone. It was not run again."
        )
    if verdict is Verdict.BEING_UNDONE:
        message = "This was done earlier, and undoing it isn't confirmed yet, so it was not run again."
        raise refusal("EARLIER_CALL_UNSETTLED", message)
    if call.proposal.dry_run:
        would = "be a duplicate, and wouldn't run" if verdict is Verdict.DUPLICATE else "only be told how that went"
        message = f"Nothing was done. The same call was made earlier, so this one would {would}."
        text = (await preview(call)).for_model if call.admitted else None
        return call.result("previewed", preview=text, message=message, execution_id=match.write.id)
    if verdict is Verdict.FOLLOW:
        return match.write
    if verdict is Verdict.REPLAY:
        return await repetition.replay(call, match, past)
    return await repetition.duplicate(call, match, past)


def _set_aside(call: Call, repeat: RepeatRow) -> None:
    call.draft.spendings.append(lambda execution_id, _: [repeats.use(repeat, execution_id)])


def _require_same_write(call: Call, keyed: ExecutionRow, asking: Asking) -> None:
    if keyed.user_id != call.origin.principal.user or not asking.means(keyed):
        raise refusal("KEY_REUSED", "This key has been used for a different write.")


async def _spender(call: Call, approval: ApprovalRow | None) -> ExecutionRow | None:
    """The execution that a commit is answered by. None if the approval can still be spent, or spent again."""
    engine = call.engine
    if approval is None:
        raise invalid(None, "There is no such approval in this task.")
    if approval.state == "rejected":
        raise rejected(call, approval)
    if approval.state in approvals.LIVE:
        return None
    if approval.fulfilled_by and (seen := await engine.ledger.load(approval.fulfilled_by)):
        return seen.write
    if approval.execution_id and (seen := await engine.ledger.load(approval.execution_id)):
        write, in_time = seen.write, not approval.closed and approval.expires_at > seen.at.now
        if write.state == State.FAILED_RETRYABLE and in_time:
            return None
        if write.approval_id == approval.id or write.state not in FAILED:
            return write
    raise invalid(approval.id, f"This approval can't be used: {decisions.describe(approval)}.")


async def _for_compensation(call: Call, view: View, execution_id: str) -> View:
    """A compensation is known by the write that it undoes, and by nothing else."""
    ledger = call.engine.ledger
    view = view._replace(by_intent=None, by_likeness=None, by_link=None, unheard=None)
    if view.under_key and not view.under_key.reclaimable:
        return view
    seen = await ledger.load(execution_id)
    if seen and seen.write.state == State.SUCCEEDED:
        call.draft.undoes = execution_id
        return view
    # The same call may have been made by hand.
    if seen and seen.write.undone_by and (undoer := await ledger.load(seen.write.undone_by)):
        return view._replace(under_key=undoer.write)
    raise not_undoable(seen and seen.write)


def not_undoable(write: ExecutionRow | None) -> Refusal:
    if write is None:
        return refusal("INVALID_ARGUMENTS", "There is no such execution in this task.")
    if write.state == State.COMPENSATED:
        return refusal("ALREADY_COMPENSATED", "That write has been undone already.")
    if write.state == State.SUCCEEDED:
        return refusal("DEPENDENCY_FAILED", "That write has no stored compensation, so it can't be undone.")
    if write.state in FAILED:
        return refusal("DEPENDENCY_FAILED", "That write had no effect, so there is nothing to undo.")
    return refusal("EARLIER_CALL_UNSETTLED", "It isn't known yet whether that write happened, so it can't be undone.")
