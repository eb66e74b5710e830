"""The "seen before?" gate: which execution, if any, already answers a call."""

from __future__ import annotations

from ...contract.refusals import Refusal, error, refusal
from ...protocol.execution import FAILED, State
from ...store.tables import approvals, executions
from ...store.tables.executions import ExecutionRow, View
from ..actions import decisions
from ..call.call import Call
from ..call.keys import Keys, intent_under
from ..execution.reports import disputed
from ..execution.wait import reclaimable
from . import approve

REPEAT = "repeat allowed"


async def earlier(call: Call, keys: Keys, view: View) -> ExecutionRow | None:
    proposal = call.proposal
    if view.by_id and not reclaimable(view.by_id):
        return view.by_id
    if proposal.approval_id and (spent_by := await _by_approval(call, proposal.approval_id, view.now)):
        return spent_by
    if view.by_step and not reclaimable(view.by_step):
        return view.by_step
    keyed = view.by_key
    if proposal.key is not None and keyed:
        if keyed.user_id != call.origin.principal.user or keyed.terms != keys.terms:
            raise refusal("KEY_REUSED", "This key has been used for a different write.")
        if keyed.state == State.COMPENSATED:
            raise refusal("ALREADY_COMPENSATED", "The write with this key was done, and has since been undone.")
    if keyed and (keyed.holding or disputed(keyed)):
        return keyed
    if proposal.undoes:
        return await _by_compensation(call, proposal.undoes)
    if proposal.key is not None:
        return keyed if keyed and keyed.state == State.SUCCEEDED and not await _may_repeat(call, keyed) else None
    if (latest := view.by_intent) and latest.freed == REPEAT and not await _may_repeat(call, latest):
        latest = latest._replace(freed=None)
    if latest and _holds_intent(call, latest, view.now):
        await _require_not_being_undone(call, latest)
        return latest
    return await _by_other_version(call, keys)


async def _may_repeat(call: Call, entry: ExecutionRow) -> bool:
    """A keyed write has one repeat, made either under its key, in any task, or without it, in its own."""
    if entry.freed != REPEAT:
        return False
    # Without a key of the application's, a write's key is its intent.
    other_way = entry.key if call.proposal.key is None else entry.intent
    last = (await _view(call, key=other_way)).by_key if entry.key != entry.intent else None
    if last is None or last.state in (*FAILED, State.COMPENSATED):
        return True
    return (last.started_at, last.id) <= (entry.started_at, entry.id)


async def _require_not_being_undone(call: Call, entry: ExecutionRow) -> None:
    """A replay would say that it stands, which nobody knows."""
    undoer = (await _view(call, intent=entry.undo_intent)).by_intent if entry.undo_intent else None
    if undoer and undoer.undoes == entry.id and undoer.state in (State.UNKNOWN, State.ACCEPTED):
        message = "This was done earlier, and undoing it isn't confirmed yet, so it was not run again."
        raise refusal("EARLIER_CALL_UNSETTLED", message)


async def _view(call: Call, *, key: str = "", intent: str = "") -> View:
    return await executions.view(call.engine.store, key=key, intent=intent, resource="")


def _holds_intent(call: Call, entry: ExecutionRow, now: float) -> bool:
    if entry.holding:
        return True
    if entry.state != State.SUCCEEDED or entry.freed or call.tool.idempotent is True:
        return False
    return bool(entry.task) or now - entry.updated_at < call.engine.limits.repeat_window


async def _by_other_version(call: Call, keys: Keys) -> ExecutionRow | None:
    """Another version may have read these same arguments as other values, by another default or type."""
    engine = call.engine
    for other in engine.catalogue.versions(call.tool.name).values():
        intent = None if other is call.tool else intent_under(engine, call.origin, other, call.arguments.given)
        if intent and intent != keys.intent:
            found = await _view(call, intent=intent)
            if (entry := found.by_intent) and entry.version == other.version and _holds_intent(call, entry, found.now):
                return entry
    return None


async def _by_approval(call: Call, approval_id: str, now: float) -> ExecutionRow | None:
    store = call.engine.store
    ticket = await approvals.load(store, approval_id)
    if ticket is None:
        raise approve.invalid(None, "There is no such approval in this task.")
    if ticket.state == "rejected":
        raise approve.rejected(call, ticket)
    if ticket.state in approvals.LIVE:
        return None
    if ticket.execution_id and (found := await executions.load(store, ticket.execution_id)):
        entry, now = found
        again = entry.state == State.FAILED_RETRYABLE and not ticket.closed and ticket.expires_at > now
        return None if again else entry
    raise approve.invalid(ticket.id, f"This approval can't be used: {decisions.describe(ticket)}.")


async def _by_compensation(call: Call, execution_id: str) -> ExecutionRow | None:
    store = call.engine.store
    found = await executions.load(store, execution_id)
    if found and found[0].state == State.SUCCEEDED:
        return None
    if found and found[0].undone_by and (undoer := await executions.load(store, found[0].undone_by)):
        return undoer[0]
    raise not_undoable(found[0] if found else None)


def not_undoable(entry: ExecutionRow | None) -> Refusal:
    if entry is None:
        return refusal("INVALID_ARGUMENTS", "There is no such execution in this task.")
    if entry.state == State.COMPENSATED:
        return refusal("ALREADY_COMPENSATED", "That write has been undone already.")
    if entry.state == State.SUCCEEDED:
        return Refusal(error("DEPENDENCY_FAILED", "That write has no stored compensation, so it can't be undone."))
    if entry.state in FAILED:
        return refusal("DEPENDENCY_FAILED", "That write had no effect, so there is nothing to undo.")
    return refusal("EARLIER_CALL_UNSETTLED", "It isn't known yet whether that write happened, so it can't be undone.")
