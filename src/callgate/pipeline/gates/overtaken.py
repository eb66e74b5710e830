"""Has a later write set the state that this approved call would set? The approval gate asks this.

An approved call can be held up for minutes, as by an outage. If a newer value gets through meanwhile, the older one
would overwrite it, though its caller has been told that it stands. So the older approval is void, and that is told.
"""

from __future__ import annotations

from ...protocol.execution import ExecutionRow, State
from ...store.tables import approvals, executions
from ...store.tables.approvals import ApprovalRow
from ..call.call import Call
from ..call.kinds import Kind

_RUNS_WITHIN = 2.0
_MOST_WRITES = 50


async def is_overtaken(call: Call, approval: ApprovalRow) -> bool:
    """Never for a commit or the identical call, whose caller wants this value now."""
    keys, approved_at = call.draft.keys, approval.decided_at or 0
    if not (call.proposal.kind is Kind.APPROVED and call.policy.sets_state and call.tool.resource):
        return False
    alike = {"resource": keys.resource, "likeness": keys.likeness}
    for write in await executions.recent(call.engine.store, approved_at, _MOST_WRITES, **alike):
        if write.tool == approval.tool and await _was_wanted_later(call, write, approval, approved_at):
            return True
    return False


async def _was_wanted_later(call: Call, write: ExecutionRow, approval: ApprovalRow, approved_at: float) -> bool:
    if write.state == State.COMPENSATED or (approval.plan_id and write.plan_id == approval.plan_id):
        return False
    if write.approval_id and (its := await approvals.load(call.engine.store, write.approval_id)):
        return its.id != approval.id and (its.decided_at or 0) > approved_at
    # A call that is made before this one's first try is told that this one runs as well.
    return approval.state == "spent" or write.started_at > approved_at + _RUNS_WITHIN
