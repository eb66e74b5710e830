"""Has this write been made before? Then that execution is its answer."""

from __future__ import annotations

from ...contract.refusals import Refusal, error, refusal
from ...protocol.execution import FAILED, ExecutionRow, Freed, State
from ...protocol.replay import holds_intent, uses_repeat
from ...store.tables import approvals, executions
from ...store.tables.executions import View
from ..actions import decisions
from ..call.call import Call
from ..call.keys import Keys, intent_under
from .approval import invalid, rejected


async def check(call: Call) -> ExecutionRow | None:
    if earlier := await _earlier(call, call.draft.keys, call.draft.view):
        call.audit.gates["replay"] = "seen before"
    return earlier


async def _earlier(call: Call, keys: Keys, view: View) -> ExecutionRow | None:
    proposal = call.proposal
    if view.by_id and not view.by_id.reclaimable:
        return view.by_id
    if proposal.approval_id and (spent_by := await _by_approval(call, proposal.approval_id, view.now)):
        return spent_by
    if view.by_step and not view.by_step.reclaimable:
        return view.by_step
    keyed = view.by_key
    if proposal.key is not None and keyed:
        if keyed.user_id != call.origin.principal.user or keyed.terms != keys.terms:
            raise refusal("KEY_REUSED", "This key has been used for a different write.")
        if keyed.state == State.COMPENSATED:
            raise refusal("ALREADY_COMPENSATED", "The write with this key was done, and has since been undone.")
    if keyed and (keyed.holding or keyed.disputed):
        return keyed
    if proposal.undoes:
        return await _by_compensation(call, proposal.undoes)
    if proposal.key is not None:
        return keyed if keyed and keyed.state == State.SUCCEEDED and not await _may_repeat(call, keyed) else None
    if (latest := view.by_intent) and latest.freed == Freed.REPEAT and not await _may_repeat(call, latest):
        latest = latest._replace(freed=None)
    if latest and holds_intent(latest, call.policy, view.now):
        await _require_not_being_undone(call, latest)
        return latest
    return await _by_other_version(call, keys)


async def _may_repeat(call: Call, write: ExecutionRow) -> bool:
    """A keyed write has one repeat, made either under its key, in any task, or without it, in its own."""
    if write.freed != Freed.REPEAT:
        return False
    # Without a key of the application's, a write's key is its intent.
    other_way = write.key if call.proposal.key is None else write.intent
    last = (await _view(call, key=other_way)).by_key if write.key != write.intent else None
    return not uses_repeat(last, write)


async def _require_not_being_undone(call: Call, write: ExecutionRow) -> None:
    """A replay would say that it stands, which nobody knows."""
    undoer = (await _view(call, intent=write.undo_intent)).by_intent if write.undo_intent else None
    if undoer and undoer.undoes == write.id and undoer.state in (State.UNKNOWN, State.ACCEPTED):
        message = "This was done earlier, and undoing it isn't confirmed yet, so it was not run again."
        raise refusal("EARLIER_CALL_UNSETTLED", message)


async def _view(call: Call, *, key: str = "", intent: str = "") -> View:
    return await executions.view(call.engine.store, key=key, intent=intent, resource="")


async def _by_other_version(call: Call, keys: Keys) -> ExecutionRow | None:
    """Another version may have read these same arguments as other values, by another default or type."""
    engine = call.engine
    for other in engine.catalogue.versions(call.tool.name).values():
        intent = (
            None
            if other is call.tool
            else intent_under(engine.vault, engine.limits, call.origin, other, call.arguments.given)
        )
        if intent and intent != keys.intent:
            found = await _view(call, intent=intent)
            if (
                (write := found.by_intent)
                and write.version == other.version
                and holds_intent(write, call.policy, found.now)
            ):
                return write
    return None


async def _by_approval(call: Call, approval_id: str, now: float) -> ExecutionRow | None:
    store = call.engine.store
    approval = await approvals.load(store, approval_id)
    if approval is None:
        raise invalid(None, "There is no such approval in this task.")
    if approval.state == "rejected":
        raise rejected(call, approval)
    if approval.state in approvals.LIVE:
        return None
    if approval.execution_id and (found := await executions.load(store, approval.execution_id)):
        write, now = found
        again = write.state == State.FAILED_RETRYABLE and not approval.closed and approval.expires_at > now
        return None if again else write
    raise invalid(approval.id, f"This approval can't be used: {decisions.describe(approval)}.")


async def _by_compensation(call: Call, execution_id: str) -> ExecutionRow | None:
    store = call.engine.store
    found = await executions.load(store, execution_id)
    if found and found[0].state == State.SUCCEEDED:
        return None
    if found and found[0].undone_by and (undoer := await executions.load(store, found[0].undone_by)):
        return undoer[0]
    raise not_undoable(found[0] if found else None)


def not_undoable(write: ExecutionRow | None) -> Refusal:
    if write is None:
        return refusal("INVALID_ARGUMENTS", "There is no such execution in this task.")
    if write.state == State.COMPENSATED:
        return refusal("ALREADY_COMPENSATED", "That write has been undone already.")
    if write.state == State.SUCCEEDED:
        return Refusal(error("DEPENDENCY_FAILED", "That write has no stored compensation, so it can't be undone."))
    if write.state in FAILED:
        return refusal("DEPENDENCY_FAILED", "That write had no effect, so there is nothing to undo.")
    return refusal("EARLIER_CALL_UNSETTLED", "It isn't known yet whether that write happened, so it can't be undone.")
